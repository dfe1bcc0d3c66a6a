"""Training a study's networks without the workflow, through the functions that its steps call."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from srnlab.config import Config
from srnlab.corpora import training as on_corpus
from srnlab.corpora.plan import UserCorpus
from srnlab.engine.outcome import Outcome
from srnlab.engine.training import Progress, no_progress
from srnlab.errors import InputError, unknown
from srnlab.papers.harris_elman import training as on_script
from srnlab.papers.harris_elman.corpus import item_table
from srnlab.papers.harris_elman.script import PAPER_SCRIPT, read_script
from srnlab.papers.kirov_frank import training as on_recall
from srnlab.papers.kirov_frank.settings import TASKS
from srnlab.papers.kirov_frank.tasks import task_examples
from srnlab.settings.model import checked


def train_study(
    config: Config,
    study: str,
    seeds: Iterable[int],
    changes: Mapping[str, Any],
    progress: Progress = no_progress,
) -> list[Outcome]:
    """Any reading and task will do, also those that the config does not build."""
    readings = {
        f"kirov_frank/{name}/{task}": reading
        for name, reading in config.sections["kirov_frank"].known.items()
        for task in TASKS
    }
    readings |= {f"harris_elman/{n}": r for n, r in config.sections["harris_elman"].known.items()}
    readings |= {f"corpora/{name}": each.reading for name, each in config.corpora.items()}
    if study not in readings:
        raise InputError(unknown("study", study, readings))
    given = readings[study].settings
    settings = checked(type(given), given.model_dump() | dict(changes), study)
    training, (paper, *_, last) = settings.training(), study.split("/")
    if paper == "kirov_frank":
        examples = task_examples(last, training)
        return on_recall.train_seeds(training | {"task": last}, examples, seeds, progress)
    if paper == "harris_elman":
        items = item_table(read_script(Path(settings.script or PAPER_SCRIPT)))
        return on_script.train_seeds(training, items, seeds, progress)
    corpus = UserCorpus.from_config(last, settings.model_dump(), {})
    return on_corpus.train_seeds(training, corpus.training.examples, seeds, progress)
