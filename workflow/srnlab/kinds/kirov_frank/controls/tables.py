"""The step that joins and summarises one reading's controls, and draws the conclusions."""

from collections.abc import Mapping

import pandas as pd

from srnlab.analysis.intervals import summarise, summarise_columns, summarise_correlations
from srnlab.analysis.subjects import labelled
from srnlab.kinds.kirov_frank.controls.answers import answers
from srnlab.kinds.kirov_frank.controls.probes import MemoryStatistics
from srnlab.kinds.kirov_frank.controls.questions import Questions, joined_parts
from srnlab.kinds.kirov_frank.controls.rates import PHASES
from srnlab.kinds.kirov_frank.machines import PROPOSED
from srnlab.kinds.kirov_frank.replication.state_claims import (
    add_published,
    published_values,
    state_claims,
)
from srnlab.kinds.kirov_frank.settings import Shape
from srnlab.steps.files import Files
from srnlab.steps.tables import gather, input_tables, write_tables
from srnlab.verdicts import claim_tables

_GATHERED = (
    *("untrained_similarity", "untrained_model_fit", "untrained_depletion"),
    *("memory", "memory_maps", "interleaved", "switch_cost", "trees"),
)
_CASE = ["task", "state", "direction"]


def best_fits(model_fit: pd.DataFrame) -> pd.DataFrame:
    """Count the networks that fit the paper's machine for their task better than any other."""
    ranked = model_fit.dropna(subset="r").sort_values("r", kind="stable")
    best = ranked.drop_duplicates(["task", "state", "seed"], keep="last")
    best = best.assign(proposed=best.task.map(PROPOSED))
    groups = best.assign(hit=best.model == best.proposed).groupby(["task", "state", "proposed"])
    return groups.hit.agg(best="sum", n="size").reset_index()


def _question_summaries(made: Mapping[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    bits = ["bits", "whole_bits", "searched_bits"]
    rates = made["rates"].assign(ratio=lambda rows: rows.recalled / rows.waiting)
    recalls = ["error", "repeat_error", "advantage"]
    checks = [*_CASE, "subspace", "length"]
    return {
        "packing_summary": summarise_columns(made["packing"], [*_CASE, "dimensions"], bits),
        "packing_checks_summary": summarise(made["packing_checks"], checks, "density"),
        "additivity_summary": summarise(made["additivity"], _CASE, "explained"),
        "rates_summary": summarise_columns(rates, [*_CASE, "length"], [*PHASES, "ratio"]),
        "separation_summary": summarise(made["separation"], ["state", "delay"], "score"),
        "second_recall_summary": summarise_columns(made["second_recall"], ["state"], recalls),
    }


def _with_glued(files: Files, own: pd.DataFrame, name: str, seeds: int) -> pd.DataFrame:
    """Add the glued networks to a table of switching cues, as if they were one more task."""
    glued = labelled(gather(files, f"glued_{name}", seeds), task="glued")
    return pd.concat([own, glued]) if len(glued) else own


def run(
    files: Files, reading: str, fitted: list[str], judged: bool, shape: Shape, seeds: int
) -> None:
    given = input_tables(files)
    made = {name: gather(files, name, seeds) for name in _GATHERED}
    of_machines = joined_parts(Questions(shape).of_machines())
    made["separation"] = gather(files, "separation", seeds)
    for name, machines in of_machines.items():
        networks = gather(files, name, seeds)
        made[name] = pd.concat([networks, machines]) if len(networks) else machines

    def both_states(name: str) -> pd.DataFrame:
        trained = labelled(given(name), state="trained")
        untrained = labelled(made[f"untrained_{name}"], state="untrained")
        return pd.concat([trained, untrained] if len(trained) else [untrained], ignore_index=True)

    trees, fits = made["trees"], both_states("model_fit")
    interleaved = _with_glued(files, made["interleaved"], "interleaved", seeds)
    switch_cost = _with_glued(files, made["switch_cost"], "switch_cost", seeds)
    made |= _question_summaries(made) | {
        "trees": trees[trees.seed == trees.groupby(["task", "state"]).seed.transform("min")],
        "best_fits": best_fits(fits),
        "model_fit_summary": summarise_correlations(
            fits, ["task", "state", "model"], ["r", "r_off_diagonal"]
        ),
        "depletion_summary": summarise_correlations(
            both_states("depletion"), _CASE, ["onset", "matched"]
        ),
        "memory_summary": summarise_columns(made["memory"], _CASE, MemoryStatistics._fields),
        "memory_maps_summary": summarise_columns(
            made["memory_maps"], [*_CASE, "position", "step"], ["influence", "decoding"]
        ),
        "interleaved_summary": summarise(interleaved, ["task", "switches"], "error"),
        "switch_cost_summary": summarise(switch_cost, ["task"], "switch_cost"),
    }
    made["answers"] = answers(lambda name: made[name] if name in made else given(name), shape)
    published = published_values(given) if judged else {}
    add_published(made["model_fit_summary"], made["depletion_summary"], published)
    claims = state_claims(lambda name: made[f"untrained_{name}"], published) if published else []
    verdicts = claim_tables(claims, "kirov_frank", reading, fitted)
    made["untrained_claims"] = verdicts["claims"].drop(columns="tables")
    for name in ("model_fit_summary", "depletion_summary"):  # new columns go at the end
        for column in ("predicted_low", "predicted_high"):
            made[name][column] = made[name].pop(column)
    write_tables(files, made)
