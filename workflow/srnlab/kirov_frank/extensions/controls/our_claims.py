"""Our own claims about the networks, judged by the rule that the paper's are judged by.

Each remark gives the same number for the controls: systems whose answer is known.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from srnlab.analysis.intervals import welch_interval
from srnlab.kirov_frank.curve_claims import LENGTHS
from srnlab.kirov_frank.probes.flips import FLIP_LENGTH
from srnlab.store.tables import Tables
from srnlab.verdicts import INCONCLUSIVE, Claim, Judgement, direction, with_remark

# The four ways in which the paper's networks recall, as (task, direction).
CASES = {
    "forward": ("forward", "forward"),
    "backward": ("backward", "backward"),
    "mixed_forward": ("mixed", "forward"),
    "mixed_backward": ("mixed", "backward"),
}
JUDGED_TABLES = ("traces", "linear_recall", "fading", "flips")
MOST_KEPT = 0.5  # the share of recall from which a linear copy keeps most of it
_PARALLEL = 0.5  # the cosine from which two traces count as lying on one line

Places = Sequence[tuple[int, int]]  # in a flip map, as (position asked for, position changed)


def _apart(distance: int, asked: Sequence[int]) -> Places:
    heard = range(1, FLIP_LENGTH + 1)
    return [(t, i) for t in asked for i in heard if abs(i - t) == distance]


# For each case, the places of its map that should be stronger, and those they are set against.
_LAST_SYMBOL = [(4, FLIP_LENGTH), (5, FLIP_LENGTH)], [(4, 4), (5, 5)]
COMPARED: dict[str, tuple[Places, Places]] = {
    "forward": _LAST_SYMBOL,
    "backward": (_apart(2, [1, 2, 3]), _apart(1, [1, 2, 3])),
    "mixed_forward": _LAST_SYMBOL,
    "mixed_backward": ([(3, 1)], [(3, 3)]),
}
_FLIP_STATEMENTS = {
    "forward": "In forward networks, answers 4 and 5 depend on the last symbol more than on "
    "their own.",
    "backward": "In backward networks, the answers for positions 1 to 3 depend on symbols two "
    "places away more than on their neighbours.",
    "mixed_forward": "In mixed networks' forward recall, answers 4 and 5 depend on the last symbol "
    "more than on their own.",
    "mixed_backward": "In mixed networks' backward recall, the answer for position 3 depends on "
    "symbol 1 more than on its own.",
}


def case_title(task: str, way: str) -> str:
    return f"{task} networks" if task == way else f"{task} networks, recalling {way}"


def of_case(rows: pd.DataFrame, task: str, way: str, state: str = "trained") -> pd.DataFrame:
    return rows[(rows.state == state) & (rows.task == task) & (rows.direction == way)]


def _logarithms(ratios: pd.Series) -> np.ndarray:
    with np.errstate(divide="ignore"):
        return np.log(ratios.to_numpy(float))


def _ratio(task: str, ratios: pd.Series, *, above: bool, threshold: float = 1) -> Judgement:
    """Judge the mean of the ratios' logarithms, and give it as a ratio again: a geometric mean."""
    estimate, low, high = np.exp(welch_interval(_logarithms(ratios))).tolist()
    judgement = direction({task: ratios}, above=above, threshold=threshold, interval=(low, high))
    return replace(judgement, estimate=estimate)


def _geometric_mean(ratios: pd.Series) -> str:
    mean = np.exp(pd.Series(_logarithms(ratios)).mean())
    if np.isnan(mean):
        return "no number"
    if mean < 0.005:
        return "about 0"
    return "over 100" if mean > 100 else f"{mean:.2f}"


def _unless_control_passes(judgement: Judgement, passes: bool) -> Judgement:
    if not passes:
        return judgement
    return replace(judgement, verdict=INCONCLUSIVE, reason="a control that must fail passes too")


def _trace_claims(traces: pd.DataFrame) -> Iterator[Claim]:
    def of_position(task: str, state: str, position: int) -> pd.DataFrame:
        is_chosen = (traces.task == task) & (traces.state == state) & (traces.position == position)
        return traces[is_chosen].set_index("seed")

    def sizes(
        name: str, statement: str, task: str, pair: tuple[int, int], above: bool, threshold: float
    ) -> Claim:
        machine = "queue" if task == "forward" else "stack"
        trained, untrained, ideal = (
            of_position(task, state, pair[0]).relative / of_position(task, state, pair[1]).relative
            for state in ("trained", "untrained", machine)
        )
        return Claim(
            f"traces.{name}",
            statement,
            f"The trace of symbol {pair[0]} divided by that of symbol {pair[1]}, once a string of "
            f"six has been read, against {threshold:g}. The mean over networks is geometric.",
            ("traces.csv",),
            with_remark(
                _ratio(task, trained, above=above, threshold=threshold),
                f"the paper's {machine} gives {_geometric_mean(ideal)}, and untrained networks "
                f"{_geometric_mean(untrained)}",
            ),
        )

    statement = "In forward networks, the fourth symbol's trace is smaller than the first's."
    yield sizes("forward_shrink", statement, "forward", (4, 1), False, 1)
    statement = "Those traces shrink more slowly than in the paper's queue, which halves each."
    yield sizes("forward_slowly", statement, "forward", (4, 1), True, 2**-3)
    statement = "In forward networks, the last symbol's trace is larger than the fourth's."
    yield sizes("forward_last", statement, "forward", (6, 4), True, 1)
    statement = "In backward networks, the first symbol's trace is smaller than the fifth's."
    yield sizes("backward_shrink", statement, "backward", (1, 5), False, 1)
    cosines = of_position("forward", "trained", 4).cosine
    yield Claim(
        "traces.forward_apart",
        "In forward networks, the first and the fourth trace point in different directions.",
        f"The cosine of the angle between them, without its sign, against {_PARALLEL}. It is 0 "
        "for a right angle.",
        ("traces.csv",),
        with_remark(
            direction({"forward": cosines}, above=False, threshold=_PARALLEL),
            f"the paper's queue gives {of_position('forward', 'queue', 4).cosine.mean():.2f}",
        ),
    )


def _linear_claims(recalls: pd.DataFrame) -> Iterator[Claim]:
    for case, (task, way) in CASES.items():
        rows = of_case(recalls, task, way).set_index("seed")
        control = of_case(recalls, way, way, "cantor").kept.mean()
        judgement = direction({task: rows.kept.dropna()}, threshold=MOST_KEPT)
        judgement = with_remark(
            _unless_control_passes(judgement, not control < MOST_KEPT),
            f"the networks get {rows.accuracy.mean():.0%} of whole strings right and their copies "
            f"{rows.linear_accuracy.mean():.0%}; the control keeps {control:z.2f}",
        )
        if missing := rows.kept.isna().sum():
            judgement = with_remark(judgement, f"{missing} that recall too little are left out")
        yield Claim(
            f"linear.{case}",
            f"Most of their recall needs no fold ({case_title(task, way)}).",
            "The share of a network's lead over chance that its linear copy keeps, against "
            f"{MOST_KEPT}. It is for strings of four to six, without the first answer. The control "
            "is a network built on the paper's equations.",
            ("linear_recall.csv",),
            judgement,
        )


def _fading_claims(fading: pd.DataFrame) -> Iterator[Claim]:
    for way in ("forward", "backward"):
        trained, untrained, pointer, depleting = (
            of_case(fading, "mixed", way, state).set_index("seed").left
            for state in ("trained", "untrained", "pointer", "depleting")
        )
        judgement = _ratio("mixed", trained, above=False)
        yield Claim(
            f"fading.{way}",
            f"In mixed networks' {way} recall, a symbol's trace fades once it has been recalled.",
            "The share of the trace that is left two steps after its recall, compared with the "
            "other cue, against 1. The mean over networks is geometric.",
            ("fading.csv",),
            with_remark(
                _unless_control_passes(judgement, not np.isclose(pointer.mean(), 1)),
                f"a machine that only moves a pointer gives {_geometric_mean(pointer)}, one that "
                f"erases {_geometric_mean(depleting)}, and untrained networks "
                f"{_geometric_mean(untrained)}",
            ),
        )


def _mean_share(flips: pd.DataFrame, places: Places) -> pd.Series:
    is_chosen = pd.MultiIndex.from_frame(flips[["position", "changed"]]).isin(places)
    return flips[is_chosen].groupby("seed").share.mean()


def _flip_claims(flips: pd.DataFrame) -> Iterator[Claim]:
    for case, (task, way) in CASES.items():
        stronger, weaker = (_mean_share(of_case(flips, task, way), p) for p in COMPARED[case])
        yield Claim(
            f"flips.{case}",
            _FLIP_STATEMENTS[case],
            f"How much more often those answers change, in strings of {FLIP_LENGTH}.",
            ("flips.csv",),
            direction({task: stronger - weaker}),
        )


def _second_recall_claims(errors: pd.DataFrame, fits: pd.DataFrame) -> Iterator[Claim]:
    second = errors[(errors.task == "mixed") & (errors.recall == 2) & errors.length.isin(LENGTHS)]
    means = second.groupby("seed")[["error", "repeat_error"]].mean()
    yield Claim(
        "extended.loses_to_repeating",
        "The second recall is worse than just repeating the last answer of the first.",
        "Mixed networks, lengths 5–7: the error rate of the second recall, minus that of "
        "repeating.",
        ("../errors.csv",),
        direction({"mixed": means.error - means.repeat_error}),
    )
    yield Claim(
        "extended.regression_predicts",
        "The paper's regression predicts the second recall better than assuming that nothing is "
        "left.",
        "Lengths 5–7, each network fitted apart: the model's mean squared error on the second "
        "recall's mutual information, minus that of always predicting 0.",
        ("../regression_by_seed.csv",),
        direction({"mixed": fits.model_error - fits.zero_error}, above=False),
    )


def our_claims(tables: Tables) -> list[Claim]:
    """Judge our claims, from tables that have the rows of the machines too."""
    return [
        *_trace_claims(tables("traces")),
        *_linear_claims(tables("linear_recall")),
        *_fading_claims(tables("fading")),
        *_second_recall_claims(tables("errors"), tables("regression_by_seed").set_index("seed")),
        *_flip_claims(tables("flips")),
    ]
