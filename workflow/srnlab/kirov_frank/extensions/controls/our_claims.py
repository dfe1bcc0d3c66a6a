"""Our own claims about the networks, judged by the rule that the paper's are judged by."""

from collections.abc import Iterator, Sequence

import pandas as pd

from srnlab.kirov_frank.probes.flips import FLIP_LENGTH
from srnlab.store.tables import Tables
from srnlab.verdicts import Claim, direction

# The four ways in which the paper's networks recall, as (task, direction).
CASES = {
    "forward": ("forward", "forward"),
    "backward": ("backward", "backward"),
    "mixed_forward": ("mixed", "forward"),
    "mixed_backward": ("mixed", "backward"),
}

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


def _mean_share(flips: pd.DataFrame, places: Places) -> pd.Series:
    is_chosen = pd.MultiIndex.from_frame(flips[["position", "changed"]]).isin(places)
    return flips[is_chosen].groupby("seed").share.mean()


def flip_claims(flips: pd.DataFrame) -> Iterator[Claim]:
    for case, (task, way) in CASES.items():
        stronger, weaker = (_mean_share(of_case(flips, task, way), p) for p in COMPARED[case])
        yield Claim(
            f"flips.{case}",
            _FLIP_STATEMENTS[case],
            f"How much more often those answers change, in strings of {FLIP_LENGTH}.",
            ("flips.csv",),
            direction({task: stronger - weaker}),
        )


def span_claims(span: pd.DataFrame) -> Iterator[Claim]:
    for case, (task, way) in CASES.items():
        fits = of_case(span, task, way).dropna(subset="kappa").set_index("seed")
        yield Claim(
            f"span.{case}",
            "The span formula foresees a network's mistakes better than the other networks' "
            f"majority does ({case_title(task, way)}).",
            "Cohen's κ on strings that were kept back: the formula's less the majority's.",
            ("span.csv",),
            direction({task: fits.kappa - fits.majority_kappa}),
        )


def _regression_claim(fits: pd.DataFrame) -> Claim:
    return Claim(
        "extended.regression_predicts",
        "The paper's regression predicts the second recall better than assuming that nothing is "
        "left.",
        "Lengths 5–7, each network fitted apart: the model's mean squared error on the second "
        "recall's mutual information, minus that of always predicting 0.",
        ("../regression_by_seed.csv",),
        direction({"mixed": fits.model_error - fits.zero_error}, above=False),
    )


def our_claims(tables: Tables) -> list[Claim]:
    return [
        *flip_claims(tables("flips")),
        *span_claims(tables("span")),
        _regression_claim(tables("regression_by_seed").set_index("seed")),
    ]
