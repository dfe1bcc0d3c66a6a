"""Which jobs a user's corpus needs, and which of them each one reads."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from srnlab.corpora.reader import Table, read_tables
from srnlab.corpora.settings import CorpusSettings
from srnlab.engine.corpus import alphabets
from srnlab.jobs.plan import Job, for_each_block, in_blocks, training_cost
from srnlab.jobs.study import Study
from srnlab.settings.model import checked
from srnlab.settings.readings import CONFIG, Reading

NAME = "corpora"
_DEFAULT = ("default", "")


def _job(name: str, **fields: Any) -> Job:
    return Job(f"{NAME}_{name}", f"srnlab.{NAME}.steps.{name}", **fields)


@dataclass(frozen=True)
class UserCorpus:
    """A checked entry of `corpora:`, with its tables read so that faults show before any job."""

    name: str
    reading: Reading[CorpusSettings]
    training: Table
    test: Table

    @classmethod
    def from_config(
        cls, name: str, given: Mapping[str, Any], defaults: Mapping[str, Any]
    ) -> "UserCorpus":
        settings = checked(CorpusSettings, {**defaults, **given}, f"{NAME}.{name}")
        sources = {key: (CONFIG, "") if key in given else _DEFAULT for key, _ in settings}
        test_file = Path(settings.test_file) if settings.test_file else None
        tables = read_tables(Path(settings.file), test_file, settings.model_dump())
        return cls(name, Reading(settings, sources), *tables)

    def study(self, seeds: int, block_size: int) -> Study:
        settings, here = self.reading.settings, {"name": self.name}
        steps = self.training.steps + self.test.steps
        size = {"seconds": 2e-5 * steps, "megabytes": 4e-4 * steps}
        how = settings.model_dump(include={"symbols", "no_target", "encoding", "sheet"})
        files = [Path(file) for file in (settings.file, settings.test_file) if file]
        corpus, test = (
            _job(
                "corpus",
                wildcards=here | {"split": split},
                settings={"split": split, "digest": table.digest},
                options=how,
                files=files[:count],
                **size,
            )
            for split, table, count in (("train", self.training, 1), ("test", self.test, 2))
        )
        examples = settings.max_epochs * (settings.epoch_examples + settings.test_examples)
        cost = training_cost(
            examples * max(len(example.input) for example in self.training.examples),
            settings.hidden_units,
            len(alphabets(self.training.examples, settings.no_target)[1]),
            settings.max_epochs,
        )
        cost["megabytes"] += size["megabytes"] / block_size
        train = _job("train", wildcards=here, settings=settings.training(), after=[corpus], **cost)
        blocks = in_blocks(train, seeds, block_size)
        size["seconds"] *= 1 + settings.hidden_units**2 / 1e4
        measure = _job("measure", wildcards=here, after=[corpus, test], **size)
        pooled: dict[str, Any] = {
            "wildcards": here,
            "seconds": 0.02 * seeds,
            "megabytes": 0.5 * seeds,
        }
        tables = _job(
            "tables", settings={"seeds": seeds}, after=for_each_block(measure, blocks), **pooled
        )
        figures = _job("figures", settings={"corpus": self.name}, after=[tables], **pooled)
        named = {f"{NAME}/{self.name}": blocks}
        return Study(NAME, self.name, self.reading, named, None, [tables, figures])
