"""The step that joins and summarises one reading's controls, and draws the conclusions."""

import pandas as pd

from srnlab.analysis.intervals import summarise, summarise_columns
from srnlab.analysis.subjects import labelled
from srnlab.steps.files import Files
from srnlab.steps.tables import gather, input_tables, write_tables
from srnlab.studies.kirov_frank.controls.answers import answers
from srnlab.studies.kirov_frank.controls.probes import MemoryStatistics
from srnlab.studies.kirov_frank.replication.state_claims import (
    add_published,
    published_values,
    state_claims,
)
from srnlab.studies.kirov_frank.settings import Shape
from srnlab.verdicts import claim_tables

_UNTRAINED = ("untrained_similarity", "untrained_model_fit", "untrained_depletion")
_CASE = ["task", "state", "direction"]


def run(
    files: Files, reading: str, fitted: list[str], judged: bool, shape: Shape, seeds: int
) -> None:
    given = input_tables(files)
    names = (*_UNTRAINED, "memory", "memory_maps", "interleaved", "switch_cost", "trees")
    made = {name: gather(files, name, seeds) for name in names}

    def both_states(name: str) -> pd.DataFrame:
        trained = labelled(given(name), state="trained")
        untrained = labelled(made[f"untrained_{name}"], state="untrained")
        return pd.concat([trained, untrained] if len(trained) else [untrained])

    trees = made["trees"]
    made["trees"] = trees[trees.seed == trees.groupby(["task", "state"]).seed.transform("min")]
    made |= {
        "model_fit_summary": summarise_columns(
            both_states("model_fit"), ["task", "state", "model"], ["r", "r_off_diagonal"]
        ),
        "depletion_summary": summarise_columns(
            both_states("depletion"), _CASE, ["onset", "matched"]
        ),
        "memory_summary": summarise_columns(made["memory"], _CASE, MemoryStatistics._fields),
        "memory_maps_summary": summarise_columns(
            made["memory_maps"], [*_CASE, "position", "step"], ["influence", "decoding"]
        ),
        "interleaved_summary": summarise(made["interleaved"], ["task", "switches"], "error"),
        "switch_cost_summary": summarise(made["switch_cost"], ["task"], "switch_cost"),
    }
    made["answers"] = answers(
        lambda name: made[name] if name in made else given(name), shape.alphabet_size
    )
    published = published_values(given) if judged else {}
    add_published(made["model_fit_summary"], made["depletion_summary"], published)
    claims = state_claims(lambda name: made[f"untrained_{name}"], published) if published else []
    verdicts = claim_tables(claims, "kirov_frank", reading, fitted)
    made["untrained_claims"] = verdicts["claims"].drop(columns="tables")
    write_tables(files, made)
