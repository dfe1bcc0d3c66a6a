import numpy as np
import pytest
from scipy import stats

import srnlab

SCORES = np.random.default_rng(0).normal(2, 1, 20)


def test_a_mean_gets_the_t_interval():
    judgement = srnlab.judge(dict(enumerate(SCORES)), above=1)
    expected = stats.ttest_1samp(SCORES, 0).confidence_interval()
    assert (judgement.low, judgement.high) == pytest.approx(expected)
    assert (judgement.verdict, judgement.n) == ("replicates", 20)
    assert srnlab.judge(SCORES, below=1).verdict == "differs"
    assert srnlab.judge(SCORES, below=SCORES.mean()).verdict == "inconclusive"
    assert srnlab.judge(SCORES[:9], above=-5).verdict == "inconclusive"
    assert srnlab.judge([], above=0).verdict == "inconclusive"


def test_a_published_number_must_be_an_ordinary_one():
    verdicts = [srnlab.judge(SCORES, published=number).verdict for number in (2, 9)]
    assert verdicts == ["replicates", "differs"]


@pytest.mark.parametrize("claim", [{}, {"above": 0.5}])
@pytest.mark.parametrize(
    ("count", "verdict"), [(15, "replicates"), (14, "inconclusive"), (5, "differs")]
)
def test_a_yes_or_no_gets_wilsons_interval(claim, count, verdict):
    judgement = srnlab.judge(np.arange(20) < count, **claim)
    expected = stats.binomtest(count, 20).proportion_ci(method="wilson")
    assert (judgement.low, judgement.high) == pytest.approx(expected)
    assert judgement.verdict == verdict


@pytest.mark.parametrize("claim", [{"above": 0.5}, {"published": 0.99}])
def test_the_interval_of_a_share_stays_within_0_and_1(claim):
    assert srnlab.judge([1.0] * 19 + [0.5], **claim).high == 1


@pytest.mark.parametrize("score", [0.1, np.float32(0.1), 0.3 - 0.2])
def test_networks_that_all_agree_are_counted(score):
    at_threshold = srnlab.judge([score] * 20, above=0.1)
    assert (at_threshold.kind, at_threshold.verdict) == ("pattern", "differs")
    assert "no t interval" in at_threshold.reason
    assert "0 of 20 lie above 0.1" in at_threshold.reason
    assert srnlab.judge([score] * 20, below=0.1).verdict == "differs"
    assert srnlab.judge([score] * 20, below=0.11).verdict == "replicates"
    assert srnlab.judge([score] * 9, below=0.11).verdict == "inconclusive"


@pytest.mark.parametrize(
    ("score", "published", "verdict"),
    [
        (5 / 6, 0.83, "replicates"),
        (5 / 6, "0.830", "differs"),
        (5 / 6, 0.8, "differs"),
        (0.825, 0.83, "replicates"),
        (0.996, 1, "replicates"),
        (0.99, 1, "differs"),
    ],
)
def test_a_published_number_stands_for_all_that_round_to_it(score, published, verdict):
    judgement = srnlab.judge([score] * 20, published=published)
    assert (judgement.verdict, judgement.published) == (verdict, float(published))
    assert "inf" not in judgement.reason


def test_the_nearest_value_that_rounds_to_the_published_one_counts():
    scores = 0.84 + SCORES / 1000
    expected = (scores.mean() - 0.835) / scores.std(ddof=1)
    assert srnlab.judge(scores, published=0.83).z == pytest.approx(expected)


@pytest.mark.parametrize("kind", [bool, int])
@pytest.mark.parametrize(
    ("count", "total", "verdict"),
    [(8, 50, "replicates"), (32, 200, "replicates"), (3, 20, "inconclusive"), (35, 50, "differs")],
)
def test_a_published_count_is_compared_by_wilsons_intervals(kind, count, total, verdict):
    judgement = srnlab.judge((np.arange(total) < count).astype(kind), published="8 of 50")
    expected = stats.binomtest(count, total).proportion_ci(method="wilson")
    assert (judgement.low, judgement.high) == pytest.approx(expected)
    assert (judgement.verdict, judgement.published) == (verdict, 0.16)


def test_zeros_and_ones_are_a_yes_or_no():
    judgement = srnlab.judge([1] * 35 + [0] * 15, published=0.16)
    assert (judgement.verdict, "8 of 50" in judgement.reason) == ("inconclusive", True)
    as_numbers, as_answers = (srnlab.judge([t(1)] * 19 + [t(0)], above=0.8) for t in (int, bool))
    assert (as_numbers.low, as_numbers.verdict) == (as_answers.low, "inconclusive")


def test_a_false_among_numbers_is_not_averaged_as_zero():
    epochs = [seed < 12 and 30 + seed for seed in range(20)]
    with pytest.raises(srnlab.InputError, match="True or False, and others a number like 30"):
        srnlab.judge(epochs, below=25)
    assert srnlab.judge([n or None for n in epochs], below=25).estimate == 35.5
    assert srnlab.judge([False] * 5 + [1] * 15, above=0.5).estimate == 0.75


def test_one_network_shows_that_a_network_can():
    one, none = (srnlab.judge(np.arange(20) < count, above=0) for count in (1, 0))
    assert (one.verdict, none.verdict) == ("replicates", "inconclusive")
    assert one.reason == "at least one network shows it: 1 of 20"


def test_networks_without_a_score_are_left_out_and_counted():
    judgement = srnlab.judge([True] * 10 + [None] * 30)
    assert judgement.reason == "10 of 10 networks show it; of 40 networks, 30 had no score"
    nothing = srnlab.judge([None] * 20, published=0.5)
    assert (nothing.n, nothing.verdict, np.isnan(nothing.estimate)) == (0, "inconclusive", True)


@pytest.mark.parametrize(
    ("values", "claim"),
    [
        (SCORES, {}),
        (SCORES, {"above": 0, "below": 1}),
        (SCORES, {"above": "0"}),
        ([1, np.nan], {"above": 0}),
        ([True, False], {"published": 0.5}),
        (0.5, {"above": 0}),
        (SCORES, {"published": "8 of 50"}),
        (SCORES, {"published": np.inf}),
    ],
)
def test_what_cannot_be_judged_is_refused(values, claim):
    with pytest.raises(srnlab.InputError):
        srnlab.judge(values, **claim)
