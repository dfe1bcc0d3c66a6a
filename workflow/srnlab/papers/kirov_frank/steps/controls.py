"""Join and summarise one reading's controls, and draw the conclusions from them."""

import pandas as pd

from srnlab.analysis.intervals import summarise, summarise_columns
from srnlab.analysis.subjects import labelled
from srnlab.jobs.tables import gather, input_tables, write_tables
from srnlab.jobs.workspace import Workspace
from srnlab.papers.kirov_frank.answers import answers
from srnlab.papers.kirov_frank.probes import STATISTICS
from srnlab.papers.kirov_frank.state_claims import add_published, published_values, state_claims
from srnlab.verdicts import claim_tables

_UNTRAINED = ("untrained_similarity", "untrained_model_fit", "untrained_depletion")
_CASE = ["task", "state", "direction"]


def run(job: Workspace) -> None:
    given, settings = input_tables(job), job.settings
    names = (*_UNTRAINED, "memory", "memory_maps", "interleaved", "switch_cost", "trees")
    made = {name: gather(job, name) for name in names}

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
        "memory_summary": summarise_columns(made["memory"], _CASE, STATISTICS),
        "memory_maps_summary": summarise_columns(
            made["memory_maps"], [*_CASE, "position", "step"], ["influence", "decoding"]
        ),
        "interleaved_summary": summarise(made["interleaved"], ["task", "switches"], "error"),
        "switch_cost_summary": summarise(made["switch_cost"], ["task"], "switch_cost"),
    }
    made["answers"] = answers(
        lambda name: made[name] if name in made else given(name), settings["alphabet_size"]
    )
    published = published_values(given) if settings["judged"] else {}
    add_published(made["model_fit_summary"], made["depletion_summary"], published)
    claims = state_claims(lambda name: made[f"untrained_{name}"], published) if published else []
    judged = claim_tables(claims, "kirov_frank", settings["reading"], settings["fitted"])
    made["untrained_claims"] = judged["claims"].drop(columns="tables")
    write_tables(job, made)
