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


@pytest.mark.parametrize(
    ("values", "claim"),
    [
        (SCORES, {}),
        (SCORES, {"above": 0, "below": 1}),
        (SCORES, {"above": "0"}),
        ([1, np.nan], {"above": 0}),
        ([True, False], {"published": 0.5}),
        (0.5, {"above": 0}),
    ],
)
def test_what_cannot_be_judged_is_refused(values, claim):
    with pytest.raises(srnlab.InputError):
        srnlab.judge(values, **claim)
