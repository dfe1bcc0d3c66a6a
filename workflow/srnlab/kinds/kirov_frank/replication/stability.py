"""The step that judges one reading's claims on further sets of seeds."""

from srnlab.kinds.kirov_frank.replication.claims import LENGTHS, all_claims
from srnlab.kinds.kirov_frank.replication.regression import regression_by_seed
from srnlab.kinds.kirov_frank.replication.state_claims import published_values
from srnlab.steps.blocks import FURTHER_SETS
from srnlab.steps.files import Files
from srnlab.steps.stability import verdicts_by_set
from srnlab.steps.tables import gather, input_tables, write_tables

_JUDGED = ("training", "errors", "similarity", "model_fit", "depletion", "information")


def run(files: Files, seeds: int, max_epochs: int) -> None:
    given = input_tables(files)
    by_seed = {name: gather(files, name, (FURTHER_SETS + 1) * seeds) for name in _JUDGED}
    information = by_seed.pop("information").query("task == 'mixed'")
    by_seed["regression_by_seed"] = regression_by_seed(information, 2, LENGTHS)
    published = published_values(given)
    judged = verdicts_by_set(by_seed, given, seeds, lambda t: all_claims(t, published, max_epochs))
    write_tables(files, {"stability": judged})
