import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

from srnlab.analysis.intervals import count_reliably_above, summarise
from srnlab.verdicts import Claim, claim_tables, direction, fact, pattern, value

SAMPLE = pd.Series(np.random.default_rng(1).normal(0.6, 0.1, 20))


def test_a_value_is_compared_with_the_prediction_interval():
    half = 2.093024 * SAMPLE.std() * (1 + 1 / 20) ** 0.5  # t with 19 degrees of freedom
    judged = value({"a": SAMPLE}, 0.6)
    assert (judged.low, judged.high) == pytest.approx((SAMPLE.mean() - half, SAMPLE.mean() + half))
    verdicts = [value({"a": SAMPLE}, x).verdict for x in (judged.low - 1e-6, judged.low + 1e-6, 1)]
    assert verdicts == ["differs", "replicates", "differs"]


def test_the_prediction_interval_covers_one_more_network_95_times_in_100():
    draws = np.tanh(np.random.default_rng(0).normal(2, 0.5, (1500, 11)))
    verdicts = [value({"a": pd.Series(d[1:])}, d[0], correlation=True).verdict for d in draws]
    assert verdicts.count("replicates") / 1500 == pytest.approx(0.95, abs=0.015)


def test_correlations_are_compared_on_fishers_z():
    on_z = value({"a": np.arctanh(SAMPLE)}, 0)
    judged = value({"a": SAMPLE}, 0.6, correlation=True)
    assert (judged.low, judged.high) == pytest.approx(np.tanh([on_z.low, on_z.high]))


def test_a_one_sided_value_only_fails_upward():
    bound = SAMPLE.mean() + 1.729133 * SAMPLE.std() * (1 + 1 / 20) ** 0.5
    verdicts = [
        value({"a": SAMPLE}, x, at_most=True).verdict for x in (-5, bound - 1e-4, bound + 1e-4)
    ]
    assert verdicts == ["replicates", "replicates", "differs"]


@pytest.mark.parametrize(
    ("threshold", "above", "verdict"),
    [
        (0, True, "replicates"),
        (0, False, "differs"),
        (1, True, "differs"),
        (1, False, "replicates"),
        (SAMPLE.mean(), True, "inconclusive"),
    ],
)
def test_a_direction_needs_the_whole_interval_on_one_side(threshold, above, verdict):
    assert direction({"a": SAMPLE}, above=above, threshold=threshold).verdict == verdict


def test_intervals_agree_with_scipy():
    other = pd.Series(np.random.default_rng(2).normal(0.4, 0.3, 12))
    one, welch = direction({"a": SAMPLE}), direction({"a": SAMPLE, "b": other})
    assert (one.low, one.high) == pytest.approx(stats.ttest_1samp(SAMPLE, 0).confidence_interval())
    expected = stats.ttest_ind(SAMPLE, other, equal_var=False).confidence_interval()
    assert (welch.low, welch.high, welch.n) == pytest.approx((*expected, 12))
    row = summarise(pd.DataFrame({"g": 0, "x": SAMPLE}), ["g"], "x").iloc[0]
    assert (row.low, row.high) == pytest.approx((one.low, one.high))
    low, five = (
        stats.ttest_1samp(SAMPLE, 0).confidence_interval(0.99).low,
        np.tile(SAMPLE, (5, 1)).T,
    )
    assert [count_reliably_above(five, low + nudge) for nudge in (-1e-9, 1e-9)] == [5, 0]


@pytest.mark.parametrize(
    ("count", "verdict"),
    [(20, "replicates"), (19, "inconclusive"), (2, "inconclusive"), (1, "differs")],
)
def test_a_pattern_needs_half_and_fails_under_one_in_twenty(count, verdict):
    judged = pattern({"a": pd.Series(np.arange(40) < count)})
    assert judged.verdict == verdict
    assert (judged.low, judged.high) == pytest.approx(
        proportion_confint(count, 40, method="wilson")
    )


RULES = [lambda g: value(g, 0.6), direction, lambda g: fact(True, 1, "", g), pattern]


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("count", [0, 1, 9])
def test_under_ten_networks_nothing_is_decided(rule, count):
    judged = rule({"mixed": SAMPLE[:count]})
    assert (judged.verdict, judged.n) == ("inconclusive", count)
    assert f"{count} usable mixed networks" in judged.reason
    assert rule({"mixed": SAMPLE[:10]}).verdict == "replicates"


@pytest.mark.parametrize("rule", RULES[:3])
def test_an_undefined_statistic_decides_nothing(rule):
    judged = rule({"a": SAMPLE.mask(SAMPLE.index == 3)})
    assert (judged.verdict, "undefined for 1" in judged.reason) == ("inconclusive", True)


def test_a_fact_holds_or_differs():
    assert [fact(holds, 0, "").verdict for holds in (True, False)] == ["replicates", "differs"]


def would_repeat(judgement, seeds=20):
    return claim_tables([Claim("c", "", "", (), judgement)], "", "", (), seeds)[
        "claims"
    ].would_repeat[0]


def test_a_patterns_chance_of_repeating_is_the_beta_binomials():
    for count, same in ((0, [0]), (3, range(1, 10)), (12, range(10, 21))):
        expected = stats.betabinom.pmf(list(same), 20, count + 0.5, 20 - count + 0.5).sum()
        judged = pattern({"a": pd.Series(np.arange(20) < count)})
        assert would_repeat(judged) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("mean", "least", "most"), [(0.47, 0.35, 0.65), (2, 0.99, 1), (0, 0.9, 0.99)]
)
def test_a_verdict_at_its_border_repeats_half_of_the_time(mean, least, most):
    values = np.random.default_rng(0).normal(size=20)
    values = pd.Series((values - values.mean()) / values.std(ddof=1))
    assert least <= would_repeat(direction({"a": values + mean})) <= most
    assert (
        0.3 < would_repeat(value({"a": values}, 2.1)) < 0.7 < would_repeat(value({"a": values}, 0))
    )


def test_a_verdict_on_barely_enough_networks_is_a_close_call():
    values = pd.Series(np.linspace(5, 6, 10))
    assert would_repeat(direction({"a": values}), seeds=10) == 1
    assert would_repeat(direction({"a": values}), seeds=20) == pytest.approx(0.588, abs=1e-3)
    assert would_repeat(direction({"a": values[:5]}), seeds=5) == 1
    assert np.isnan(would_repeat(fact(True, 1, "a count")))
