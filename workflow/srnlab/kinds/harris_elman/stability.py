"""The step that judges one reading's claims on further sets of seeds."""

from srnlab.kinds.harris_elman.claims import all_claims
from srnlab.steps.blocks import FURTHER_SETS
from srnlab.steps.files import Files
from srnlab.steps.stability import verdicts_by_set
from srnlab.steps.tables import gather, input_tables, write_tables

_JUDGED = (
    *("activations", "overview", "margins", "curves"),
    *("clusters", "trees", "gaps", "later_gaps"),
)


def run(files: Files, seeds: int, fitted: list[str]) -> None:
    by_seed = {name: gather(files, name, (FURTHER_SETS + 1) * seeds) for name in _JUDGED}
    by_seed["pronouns"] = by_seed["margins"].query("group == 'pronouns'")
    given = input_tables(files)
    judged = verdicts_by_set(by_seed, given, seeds, lambda t: all_claims(t, bool(fitted)))
    write_tables(files, {"stability": judged})
