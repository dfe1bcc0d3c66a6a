"""Checking users' measures while a run is planned, so that most mistakes show before training."""

import sys
from collections.abc import Callable
from pathlib import Path

from srnlab.corpora.claims.checks import misfit
from srnlab.corpora.studies import Corpora
from srnlab.corpora.user_code.calling import summary_of
from srnlab.corpora.user_code.mistakes import blaming
from srnlab.corpora.user_code.processes import in_user_process
from srnlab.errors import InputError
from srnlab.store.readable import Scope


def load_measures(corpora: Corpora) -> dict[str, dict[str, str]]:
    """Load every measure, and give by entry and name how its docstring defines it."""
    definitions: dict[str, dict[str, str]] = {entry: {} for entry in corpora.built}
    for entry in corpora.built:
        for name, call in corpora.shared_settings(entry).measures.items():
            with blaming(entry, f"measures.{name}"):
                definitions[entry][name] = in_user_process(summary_of, call, ["network"])
    return definitions


def _try_on(study: str, entry: str, corpora: Corpora, data: Path) -> None:
    from srnlab.corpora.user_code.scoring import try_untrained

    settings = corpora.settings(study)
    network = corpora.start(study, settings, 0).outcome().with_history()
    for name, call in settings.measures.items():
        with blaming(entry, f"measures.{name}"):
            trial = in_user_process(try_untrained, call, network, Scope(str(data.absolute())))
        if trial.warning:
            print(f"Warning: corpora.{entry}.measures.{name} {trial.warning}", file=sys.stderr)
        for claim_name, claim in settings.claims.items():
            if claim.measure == name and (problem := misfit(claim, trial.score)):
                raise InputError(f"corpora.{entry}.claims.{claim_name}: {name} {problem}")


def try_measures(corpora: Corpora, data: Path, is_trained: Callable[[str], bool]) -> None:
    """Where training lies ahead, try the measures on a network before it."""
    for entry in corpora.built:
        if corpora.shared_settings(entry).measures:
            untrained = [study for study in corpora.cells_in(entry) if not is_trained(study)]
            if untrained:
                _try_on(untrained[0], entry, corpora, data)
