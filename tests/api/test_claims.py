"""A user's claims on cells and stimuli, from their scores to their verdicts."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from srnlab import InputError
from srnlab.analysis.estimates import Observations, Scale, Strata
from srnlab.analysis.subjects import grid
from srnlab.config.loading import load_config
from srnlab.corpora.claims.settings import ClaimSettings
from srnlab.corpora.claims.verdicts import judge_claim
from srnlab.paths import EXAMPLES

DIFFERENCE = {"cell": {"a": "x"}, "versus": {"a": "y"}}


def judged(observations, **claim):
    return judge_claim(ClaimSettings(says="It is so.", measure="m", **claim), observations)


def over_items(values):
    items = np.arange(len(values))
    return Observations(pd.DataFrame(index=items), values, items, Scale.SHARE)


def two_cells(first, second, scale):
    return Observations(grid(a="xy"), np.array([first, second], float), scale=scale)


def test_a_wrong_pair_never_helps_a_claim():
    values = np.ones((10, 20))
    perfect = judged(over_items(values), above=0.9)
    # The imaginary 0 gives a sum of squares of 1, and the lower end goes 2/12 of its way to ½.
    low = 1 - stats.t.ppf(0.975, 9) * (1 / 90) ** 0.5
    assert (perfect.low, perfect.high) == pytest.approx((low - (low - 0.5) / 6, 1))
    values[0, 0] = 0
    slipped = judged(over_items(values), above=0.9)
    assert (perfect.verdict, slipped.verdict) == ("inconclusive", "inconclusive")
    assert slipped.low < perfect.low
    assert "over seeds and 10 items" in perfect.reason
    assert judged(over_items(np.ones((48, 20))), above=0.9).verdict == "replicates"
    assert judged(over_items(np.zeros((10, 20))), below=0.1).high == pytest.approx(1 - perfect.low)


def test_one_item_gives_no_verdict():
    judgement = judged(over_items(np.ones((1, 20))), above=0.5)
    assert (judgement.verdict, "two items" in judgement.reason) == ("inconclusive", True)


def test_a_paired_difference_over_items_gets_imaginary_items_at_both_extremes():
    rows = grid(a="xy", item=range(12))
    cells = Observations(rows[["a"]], np.ones((24, 10)), rows["item"].to_numpy(), Scale.SHARE)
    half = stats.t.ppf(0.975, 11) * (2 / (12 * 11)) ** 0.5
    judgement = judged(cells, above=0, **DIFFERENCE)
    assert (judgement.low, judgement.high) == pytest.approx((-half, half))


@pytest.mark.parametrize(
    ("counts", "interval"),
    [
        ((36, 12, 2, 0), (0.0569, 0.3404)),
        ((20, 12, 2, 16), (0.0562, 0.3292)),
        ((1, 97, 1, 1), (0.8736, 0.9850)),
        ((54, 0, 0, 0), (-0.0664, 0.0664)),
    ],
)
def test_a_difference_of_yes_or_no_gets_newcombes_interval(counts, interval):
    """The counts are of yes in both cells, in the first, in the second and in neither."""
    first, second = np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], counts, axis=1)
    judgement = judged(two_cells(first, second, Scale.YES_OR_NO), above=0, **DIFFERENCE)
    assert (judgement.low, judgement.high) == pytest.approx(interval, abs=1e-4)


def test_the_p_of_a_yes_or_no_agrees_with_its_interval_also_over_several_cells():
    rng, decided = np.random.default_rng(0), []
    weights = {("w",): 0.5, ("x",): 0.5, ("y",): -0.5, ("z",): -0.5}
    for _ in range(50):
        values = rng.random((4, 12)) < rng.random((4, 1))
        cells = Observations(grid(a="wxyz"), values * 1.0, scale=Scale.YES_OR_NO)
        found = Strata(cells, ["a"]).estimate(weights)
        assert -1 <= found.low <= found.mean <= found.high <= 1
        assert (found.p < 0.05) == (found.low > 0 or found.high < 0)
        decided.append(found.p < 0.05)
    assert 0 < sum(decided) < 50


def test_a_difference_of_shares_stays_within_its_range():
    cells = two_cells([1] * 9 + [0.1], [0] * 10, Scale.SHARE)
    assert judged(cells, above=0, **DIFFERENCE).high == 1


def test_a_difference_that_is_only_rounding_error_is_none():
    judgement = judged(two_cells([0.1 + 0.2] * 20, [0.3] * 20, Scale.SHARE), above=0, **DIFFERENCE)
    assert (judgement.kind, judgement.count, judgement.verdict) == ("pattern", 0, "differs")


def test_differences_of_0_and_1_are_no_yes_or_no():
    cells = two_cells([5] * 19 + [6], [5] * 20, Scale.NUMBER)
    assert judged(cells, above=0, **DIFFERENCE).verdict == "inconclusive"


def planned(claim, seeds=20):
    claims = f"{{c: {{says: So., {claim}}}}}"
    entry = f"corpora={{x: {{file: '{EXAMPLES}/anbn.csv', claims: {claims}}}}}"
    return load_config(overrides=["papers=[]", f"seeds={seeds}", entry]).corpora


def test_a_config_keeps_the_decimals_as_they_were_typed():
    claim = planned("measure: train_accuracy, published: 0.830").claims["x"]["c"]
    assert claim.printed == (0.83, 0.8295, 0.8305)


def test_planning_says_how_many_networks_a_published_count_needs():
    claim = "measure: converged, published: 8 of 50"
    [note] = planned(claim).notes("x")
    assert "about 200 networks, and `seeds` is 20" in note
    assert planned(claim, 200).notes("x") == []


@pytest.mark.parametrize(
    ("claim", "message"),
    [
        ("measure: converged, published: 0.16", "like `published: 8 of 50`"),
        ("measure: epochs, published: 8 of 50", "needs a yes or no"),
        ("measure: converged, published: 50 of 8", "no possible count"),
        ("measure: epochs, published: 16%", "a number like 0.83, or a count"),
        ("measure: converged, published: 8 of 50, versus: {a: b}", "needs `above` or `below`"),
    ],
)
def test_a_published_value_that_cannot_be_judged_is_refused_before_training(claim, message):
    with pytest.raises(InputError, match=message):
        planned(claim)
