"""The paper's claims about the shapes of the error curves (Figures 3, 6, 9 and 13)."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from srnlab.analysis.similarity import pearson
from srnlab.verdicts import REPLICATES, TOLERANCE, Claim, Judgement, bound, direction, with_remark

LENGTHS = (5, 6, 7)
_ERRORS = ("errors.csv",)
_BOW = "the mean error at positions 4–5 minus the higher of the two ends"
_RISE = (
    "the largest rise of the mean error from one position to the next, against our tolerance of "
    f"{TOLERANCE}. The error must also end lower than it starts."
)
_ALIKE = 0.5  # the correlation from which two curves count as resembling each other


def _curves(
    errors: pd.DataFrame, task: str, way: str, length: int, recall: int = 1
) -> pd.DataFrame:
    """Give the errors at one length as a table of seeds × positions."""
    is_case = (errors.task == task) & (errors.direction == way) & (errors.recall == recall)
    table = errors[is_case & (errors.length == length)].pivot(
        index="seed", columns="position", values="error"
    )
    return table.reindex(columns=range(1, length + 1))


def _shapes(
    errors: pd.DataFrame, task: str, way: str, recall: int = 1, first: int = 1
) -> pd.DataFrame:
    """Put a seed's three curves side by side, each less its own mean, so that only shape counts."""
    curves = [_curves(errors, task, way, length, recall).loc[:, first:] for length in LENGTHS]
    return pd.concat([curve.sub(curve.mean(axis=1), axis=0) for curve in curves], axis=1)


def _bow(errors: pd.DataFrame, task: str, length: int = 7) -> pd.Series:
    curves, middle = _curves(errors, task, "forward", length), (length + 1) // 2
    return curves[[middle, middle + 1]].mean(axis=1) - curves[[1, length]].max(axis=1)


def _dip(errors: pd.DataFrame, task: str, length: int) -> pd.Series:
    curves = _curves(errors, task, "backward", length)
    return curves[3] - curves[[1, 2]].mean(axis=1)


def _falls_steadily(errors: pd.DataFrame, task: str, first: int) -> Judgement:
    """Judge the backward curves from position `first` on by their largest rise.

    A flat curve has no rise either, so the curves must also end lower than they start.
    """
    curves = [_curves(errors, task, "backward", length).loc[:, first:] for length in LENGTHS]
    rises = [curve.diff(axis=1).iloc[:, 1:] for curve in curves]
    steady = bound(task, pd.concat(rises, axis=1, ignore_index=True), TOLERANCE)
    falls = pd.concat([curve.iloc[:, 0] - curve.iloc[:, -1] for curve in curves], axis=1)
    overall = direction({task: falls.mean(axis=1)})
    if steady.verdict == REPLICATES and overall.verdict != REPLICATES:
        steady = replace(steady, verdict=overall.verdict)
        return with_remark(steady, "but the error does not reliably end lower than it starts")
    return steady


def single_task_claims(errors: pd.DataFrame) -> Iterator[Claim]:
    yield Claim(
        "errors.forward_bowed",
        "In forward recall of longer strings, the middle is recalled worst.",
        f"Length 7: {_BOW}.",
        _ERRORS,
        direction({"forward": _bow(errors, "forward")}),
    )
    yield Claim(
        "errors.forward_bow_emerges",
        "That bow in the forward curve emerges as strings get longer.",
        f"At length 7, {_BOW}; less the same at length 5, for positions 3–4.",
        _ERRORS,
        direction({"forward": _bow(errors, "forward") - _bow(errors, "forward", 5)}),
    )
    yield Claim(
        "errors.backward_monotonic",
        "In backward recall, error falls steadily toward the newest symbol.",
        f"Lengths 5–7: {_RISE}",
        _ERRORS,
        _falls_steadily(errors, "backward", 1),
    )


def mixed_claims(errors: pd.DataFrame) -> Iterator[Claim]:
    yield Claim(
        "errors.mixed_forward_more_bowed",
        "The forward curve is more bowed in mixed networks than in forward ones.",
        f"Length 7: {_BOW}, in mixed minus forward networks.",
        _ERRORS,
        direction({task: _bow(errors, task) for task in ("mixed", "forward")}),
    )
    for length in LENGTHS:
        yield Claim(
            f"errors.mixed_backward_dip.{length}",
            "Mixed networks' backward error dips at the first two positions more than backward "
            f"networks' does (length {length}).",
            "Error at position 3 minus the mean of positions 1–2, in mixed minus backward "
            "networks. So Figure 9 can show a dip where this differs.",
            _ERRORS,
            direction({task: _dip(errors, task, length) for task in ("mixed", "backward")}),
        )
    yield Claim(
        "errors.mixed_backward_monotonic",
        "From position 3 on, mixed networks' backward error falls steadily.",
        f"Lengths 5–7, from position 3 on: {_RISE}",
        _ERRORS,
        _falls_steadily(errors, "mixed", 3),
    )
    # The paper sets the first two positions of the backward curve aside.
    for way, first in (("forward", 1), ("backward", 3)):
        single = _shapes(errors, way, way, first=first).mean().to_numpy()
        mixed = _shapes(errors, "mixed", way, first=first)
        fits = pd.Series([pearson(row, single) for row in mixed.to_numpy()], mixed.index, float)
        aside = ", apart from positions 1 and 2" if first == 3 else ""
        yield Claim(
            f"errors.mixed_resembles.{way}",
            f"Mixed networks' {way} curves resemble those of {way} networks{aside}.",
            f"Lengths 5–7, from position {first} on, each curve less its mean: r between a mixed "
            f"network's curves and the mean curves of the {way} networks, against {_ALIKE}.",
            _ERRORS,
            direction({"mixed": fits}, threshold=_ALIKE),
        )


def second_curve_claims(errors: pd.DataFrame) -> Iterator[Claim]:
    first, second = (
        pd.concat(
            [_shapes(errors, "mixed", way, recall) for way in ("forward", "backward")], axis=1
        )
        for recall in (1, 2)
    )
    yield Claim(
        "extended.second_flatter",
        "The second recall's curves seem slightly flatter than the first's.",
        "Lengths 5–7, both directions, each curve less its mean: the SD of the first recall's "
        "points minus that of the second's.",
        _ERRORS,
        direction({"mixed": first.std(axis=1) - second.std(axis=1)}),
    )
    fits = [pearson(*pair) for pair in zip(first.to_numpy(), second.to_numpy(), strict=True)]
    yield Claim(
        "extended.second_same_shape",
        "The second recall's curves seem to keep the shape of the first's.",
        "Lengths 5–7, both directions, each curve less its mean: r between the first and the "
        f"second recall under the same cue, against {_ALIKE}.",
        _ERRORS,
        direction({"mixed": pd.Series(fits, first.index, float)}, threshold=_ALIKE),
    )
