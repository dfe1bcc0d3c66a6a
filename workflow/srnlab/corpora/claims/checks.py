"""Checking an entry's claims against its measures and cells, before anything trains."""

import os
import re
from collections.abc import Mapping

from srnlab.config.strict_yaml import TRUTH_WORDS
from srnlab.corpora.claims.published import Count, RoundedNumber
from srnlab.corpora.claims.settings import ClaimSettings
from srnlab.corpora.experiments.design import MEASURES, Cells, measures_of
from srnlab.corpora.settings import CorpusSettings
from srnlab.corpora.user_code.record import Curve, Score
from srnlab.errors import InputError, listing, unknown

_NEEDS_A_NUMBER = "gives a number, and no yes or no. Add `above`, `below` or `published`."
TAKES_NO_CURVE = (
    "gives a curve, and a claim is about one number. Add a measure that gives that number, such as "
    "the difference between two of the curve's points."
)
_TAKES_NO_COUNT = "gives a number, and a count like 8 of 50 needs a yes or no from each network."
_TAKES_NO_VALUE = (
    "gives a yes or no. Give the paper's count of networks, like `published: 8 of 50`."
)


def misfit(claim: ClaimSettings, score: Score) -> str | None:
    """Say why a measure that gives such a score cannot judge a claim, if that is so."""
    if score is None:
        return None
    if isinstance(score, Curve):
        return TAKES_NO_CURVE
    if not claim.numbers and score not in (0, 1):
        return _NEEDS_A_NUMBER
    if isinstance(claim.printed, Count) and score not in (0, 1):
        return _TAKES_NO_COUNT
    if isinstance(score, bool) and isinstance(claim.printed, RoundedNumber) and not claim.versus:
        return _TAKES_NO_VALUE
    return None


def too_few_seeds(entry: str, claims: Mapping[str, ClaimSettings], seeds: int) -> list[str]:
    """Warn of each published count that so few networks are unlikely to replicate."""
    return [
        f"corpora.{entry}.claims.{name}: to replicate {count}, our interval must lie within the "
        f"paper's. That usually takes about {count.networks_needed:,} networks, and `seeds` is "
        f"{seeds:,}."
        for name, claim in claims.items()
        if isinstance(count := claim.printed, Count) and seeds < count.networks_needed
    ]


def _absent(measure: str, settings: CorpusSettings) -> str:
    """The nearest name would be bad advice for a built-in measure: `train_bits` for `test_bits`."""
    for key, value in (("test_file", "any"), ("stimuli", "any"), ("target_accuracy", 1)):
        if measure in measures_of(settings.model_copy(update={key: value})):
            return f"the measure {measure} needs `{key}`"
    return unknown("measure", measure, measures_of(settings))


def _is_level(written: str, level: str) -> bool:
    """A grid names its levels by their checked values: `1` may be `1.0` by now, and `no` false."""
    if written.lower() in TRUTH_WORDS:
        return TRUTH_WORDS[written.lower()] == TRUTH_WORDS.get(level.lower())
    try:
        return float(written) == float(level)
    except ValueError:
        return level in (written, os.path.basename(written))


def _levels(place: str, written: Mapping[str, str], cells: Cells) -> dict[str, str]:
    """Give the levels of the one cell that is meant."""
    matching = [cell.levels for cell in cells.values()]
    axes = list(matching[0])
    for axis, wanted in written.items():
        if not axes:
            raise InputError(f"{place}: this entry has no grid")
        if axis not in axes:
            raise InputError(f"{place}: {unknown('axis', axis, axes)}")
        known = list(dict.fromkeys(levels[axis] for levels in matching))
        found = [level for level in known if level in (wanted, wanted.lower())]
        found = found or [level for level in known if _is_level(wanted, level)]
        if not found:
            raise InputError(f"{place}: {unknown(f'level of {axis}', wanted, known)}")
        level = wanted if wanted in known else found[0]
        matching = [levels for levels in matching if levels[axis] == level]
    if len(matching) > 1:
        open_axes = [axis for axis in axes if len({levels[axis] for levels in matching}) > 1]
        raise InputError(
            f"{place}: a claim is about one cell. Name a level of {listing(open_axes)}"
        )
    return {axis: matching[0][axis] for axis in axes}  # the grids of a list may differ in order


def _checked(place: str, claim: ClaimSettings, cells: Cells) -> ClaimSettings:
    levels, versus = _levels(f"{place}.cell", claim.cell, cells), {}
    if claim.versus:
        kept = {axis: level for axis, level in levels.items() if axis not in claim.versus}
        versus = _levels(f"{place}.versus", kept | claim.versus, cells)
        if versus == levels:
            raise InputError(f"{place}.versus: this is the same cell as `cell`")
    for cell in cells.values():
        if cell.levels in (levels, versus) and claim.measure not in measures_of(cell.settings):
            raise InputError(f"{place}: {_absent(claim.measure, cell.settings)}")
    typical_score = True if claim.measure == "converged" else 0.5
    if claim.measure in MEASURES and (problem := misfit(claim, typical_score)):
        raise InputError(f"{place}: {claim.measure} {problem}")
    return claim.model_copy(update={"cell": levels, "versus": versus})


def checked_claims(entry: str, cells: Cells) -> dict[str, ClaimSettings]:
    """Give an entry's claims, each with all the levels of its cells as the tables write them."""
    place, claims = f"corpora.{entry}.claims", next(iter(cells.values())).settings.claims
    for name in claims:
        if not re.fullmatch(r"\w[\w.-]*", name):
            raise InputError(f"{place}: {name!r} is no name. Use letters, digits, '.', '-' and '_'")
    return {name: _checked(f"{place}.{name}", claim, cells) for name, claim in claims.items()}
