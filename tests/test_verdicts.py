import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

from srnlab.analysis.intervals import summarise
from srnlab.verdicts import Claim, bound, claim_tables, direction, fact, pattern, value, with_remark

SAMPLE = pd.Series(np.random.default_rng(1).normal(0.6, 0.1, 20))


def test_a_value_shows_the_prediction_interval_and_is_judged_by_its_distance():
    half = 2.093024 * SAMPLE.std() * (1 + 1 / 20) ** 0.5  # t with 19 degrees of freedom
    judged = value({"a": SAMPLE}, SAMPLE.mean() - 2 * SAMPLE.std())
    assert (judged.low, judged.high) == pytest.approx((SAMPLE.mean() - half, SAMPLE.mean() + half))
    # 2 ± 1.96 √(1/20 + 4/38)
    assert (judged.z, judged.z_low, judged.z_high) == pytest.approx((2, 1.2277, 2.7723), abs=1e-4)
    verdicts = [value({"a": SAMPLE}, SAMPLE.mean() + z * SAMPLE.std()).verdict for z in (1, 2, -4)]
    assert verdicts == ["replicates", "inconclusive", "differs"]


def test_a_value_at_the_threshold_is_decided_about_one_time_in_twenty():
    draws = np.random.default_rng(0).normal(size=(1500, 20))
    verdicts = [value({"a": pd.Series(each)}, 1.96).verdict for each in draws]
    assert verdicts.count("inconclusive") / 1500 == pytest.approx(0.95, abs=0.015)


def test_networks_that_all_agree_decide_a_value():
    alike = {"a": pd.Series([0.1] * 20)}
    assert [value(alike, x).verdict for x in (0.1, 0.2)] == ["replicates", "differs"]


def test_correlations_are_compared_on_fishers_z():
    on_z = value({"a": np.arctanh(SAMPLE)}, np.arctanh(0.7))
    judged = value({"a": SAMPLE}, 0.7, correlation=True)
    assert (judged.low, judged.high) == pytest.approx(np.tanh([on_z.low, on_z.high]))
    assert judged.z == pytest.approx(on_z.z)


def test_a_one_sided_value_only_fails_upward():
    points = [SAMPLE.mean() + z * SAMPLE.std() for z in (-9, 2, 4)]
    verdicts = [value({"a": SAMPLE}, x, at_most=True).verdict for x in points]
    assert verdicts == ["replicates", "inconclusive", "differs"]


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


def test_a_bound_takes_the_largest_of_bonferronis_intervals():
    points = pd.DataFrame({n: SAMPLE - n for n in range(5)})
    low, high = stats.ttest_1samp(SAMPLE, 0).confidence_interval(0.99)
    judged = bound("a", points, 1)
    assert (judged.estimate, judged.low, judged.high) == pytest.approx((SAMPLE.mean(), low, high))
    verdicts = [bound("a", points, x).verdict for x in (low - 1e-6, low + 1e-6, high + 1e-6)]
    assert verdicts == ["differs", "inconclusive", "replicates"]


@pytest.mark.parametrize(
    ("count", "verdict"),
    [(15, "replicates"), (14, "inconclusive"), (6, "inconclusive"), (5, "differs"), (0, "differs")],
)
def test_a_pattern_is_typical_from_15_of_20_and_not_up_to_5(count, verdict):
    judged = pattern({"a": pd.Series(np.arange(20) < count)})
    assert (judged.verdict, judged.count, judged.total) == (verdict, count, 20)
    assert (judged.low, judged.high) == pytest.approx(
        proportion_confint(count, 20, method="wilson")
    )


def as_points(groups):
    [(name, values)] = groups.items()
    return name, values.to_frame()


RULES = [
    lambda g: value(g, SAMPLE[:10].mean()),
    direction,
    lambda g: bound(*as_points(g), 1),
    lambda g: pattern({name: values > 0 for name, values in g.items()}),
]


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


def test_a_claim_with_a_group_of_no_networks_has_no_estimate():
    judged = pattern({"a": SAMPLE > 0, "b": SAMPLE[:0] > 0})
    assert (judged.n, judged.count) == (0, None)
    assert np.isnan([judged.estimate, judged.low, judged.high]).all()


def test_a_fact_holds_or_differs():
    assert [fact(holds, 0, "").verdict for holds in (True, False)] == ["replicates", "differs"]


def test_the_table_has_a_column_for_each_part_of_the_reason():
    pooled = pattern({"a": SAMPLE > 0, "b": SAMPLE[:12] < 0})
    claim = Claim("c", "", "", (), with_remark(pooled, "otherwise, none"))
    row = claim_tables([claim], "", "", ())["claims"].iloc[0]
    assert row[["count", "total", "n", "remark"]].tolist() == [20, 32, 12, "otherwise, none"]
    assert row.reason == "20 of 32 networks show it; otherwise, none"
