"""What the main process does for users' measures: it checks them, and finds which must run again.

Only running a measure shows which files it reads. So its job stores their hashes with the scores,
and has a *stamp* among its params, which stays the same until one of those files changes.
"""

import sys
import warnings
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from srnlab.corpora.claims.checks import misfit
from srnlab.corpora.studies import Corpora
from srnlab.corpora.user_code.calling import CodeError, blaming, function_of
from srnlab.corpora.user_code.reads import content_hash
from srnlab.corpora.user_code.record import MeasuredBlock
from srnlab.errors import InputError
from srnlab.files import digest

# What no training would mend. A division by zero, say, may come from the network's ignorance.
_SURE_MISTAKES = (NameError, ImportError, AttributeError, TypeError)
_LACKS_SEED = "If it draws random numbers, give it a seed, or its results cannot be repeated."


def _try_untrained(corpora: Corpora, entry: str, study: str) -> None:
    from srnlab.corpora.user_code.measures import NotFiniteError, scores_of

    settings = corpora.settings(study)
    network = corpora.start(study, settings, 0).outcome().with_history()
    for name, call in settings.measures.items():
        place = f"corpora.{entry}.measures.{name}"
        with blaming(entry, f"measures.{name}"), warnings.catch_warnings(action="ignore"):
            try:
                score, again = scores_of(call, {0: network, 1: network}).values()
            except NotFiniteError:
                continue
            except CodeError as error:
                if error.__cause__ is None or isinstance(error.__cause__, _SURE_MISTAKES):
                    raise CodeError(f"{error} (This was a try on an untrained network.)") from None
                print(f"Warning: {place} fails before training: {error}", file=sys.stderr)
                continue
        if score != again:
            print(f"Warning: {place} gave one network two scores. {_LACKS_SEED}", file=sys.stderr)
        for claim_name, claim in settings.claims.items():
            if claim.measure == name and (problem := misfit(claim, score)):
                raise InputError(f"corpora.{entry}.claims.{claim_name}: {name} {problem}")


def check_measures(corpora: Corpora, is_trained: Callable[[str], bool]) -> None:
    """Load every measure. Where training lies ahead, try them on a network before it."""
    for entry in corpora.built:
        measures = corpora.shared_settings(entry).measures
        for name, call in measures.items():
            with blaming(entry, f"measures.{name}"), function_of(call, ["network"]):
                pass
        untrained = [
            study for study in corpora.cells_in(entry) if measures and not is_trained(study)
        ]
        if untrained:
            _try_untrained(corpora, entry, untrained[0])


def stamps_of(files: Iterable[Path]) -> dict[str, str]:
    """Give the stamp for the job of each file of scores."""
    hash_now, stamps = cache(content_hash), {}
    for file in files:
        try:
            record = MeasuredBlock.read(file)
        except InputError:
            stamps[str(file)] = "damaged" if file.exists() else "first"
            continue
        now = {name: hash_now(name) for name in record.reads}
        stamps[str(file)] = record.stamp if now == record.reads else digest([record.stamp, now])
    return stamps
