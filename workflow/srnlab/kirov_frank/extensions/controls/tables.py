"""The job that joins and summarises one reading's controls, and draws the conclusions."""

import pandas as pd

from srnlab.analysis.intervals import summarise_correlations
from srnlab.analysis.subjects import labelled
from srnlab.jobs.files import Files
from srnlab.jobs.tables import gathered, input_tables, summaries, write_tables
from srnlab.kirov_frank.catalogue import CONTROLS
from srnlab.kirov_frank.extensions.controls.answers import answers
from srnlab.kirov_frank.extensions.controls.our_claims import our_claims
from srnlab.kirov_frank.extensions.controls.questions import Questions, joined_parts, with_machines
from srnlab.kirov_frank.machines import PROPOSED
from srnlab.kirov_frank.settings import Shape
from srnlab.kirov_frank.state_claims import (
    add_published,
    published_values,
    state_claims,
)
from srnlab.store.tables import Tables
from srnlab.verdicts import claim_tables

_CASE = ["task", "state", "direction"]


def best_fits(model_fit: pd.DataFrame) -> pd.DataFrame:
    """Count the networks that fit the paper's machine for their task better than any other."""
    ranked = model_fit.dropna(subset="r").sort_values("r", kind="stable")
    best = ranked.drop_duplicates(["task", "state", "seed"], keep="last")
    best = best.assign(proposed=best.task.map(PROPOSED))
    groups = best.assign(hit=best.model == best.proposed).groupby(["task", "state", "proposed"])
    return groups.hit.agg(best="sum", n="size").reset_index()


def run(
    files: Files,
    reading: str,
    fitted: list[str],
    judged: bool,
    shape: Shape,
    seeds: int,
    repeats: bool,
) -> None:
    given = input_tables(files)
    made = gathered(files, CONTROLS, seeds)
    every = with_machines(Tables(made), joined_parts(Questions(shape).of_machines()))
    made = {name: every(name) for name in made}
    made |= summaries(made, CONTROLS)

    def both_states(name: str) -> pd.DataFrame:
        trained = labelled(given(name), state="trained")
        untrained = labelled(made[f"untrained_{name}"], state="untrained")
        return pd.concat([trained, untrained] if len(trained) else [untrained], ignore_index=True)

    fits = both_states("model_fit")
    made |= {
        "best_fits": best_fits(fits),
        "model_fit_summary": summarise_correlations(
            fits, ["task", "state", "model"], ["r", "r_off_diagonal"]
        ),
        "depletion_summary": summarise_correlations(
            both_states("depletion"), _CASE, ["onset", "matched"]
        ),
    }
    made["answers"] = answers(Tables(made, given), shape, repeats)
    ours = our_claims(Tables(made, given)) if judged else []
    for name, rows in claim_tables(ours, "kirov_frank", reading, fitted).items():
        made[f"our_{name}"] = rows
    published = published_values(given) if judged else {}
    add_published(made["model_fit_summary"], made["depletion_summary"], published)
    untrained = Tables({}, lambda name: made[f"untrained_{name}"])
    claims = state_claims(untrained, published) if published else []
    verdicts = claim_tables(claims, "kirov_frank", reading, fitted)
    made["untrained_claims"] = verdicts["claims"].drop(columns="tables")
    for name in ("model_fit_summary", "depletion_summary"):  # new columns go at the end
        for column in ("predicted_low", "predicted_high"):
            made[name][column] = made[name].pop(column)
    write_tables(files, made)
