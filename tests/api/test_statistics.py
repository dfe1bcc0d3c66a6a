"""An experiment's statistics: against textbook computations, and on simulated scores."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats.anova import AnovaRM
from statsmodels.stats.multitest import multipletests

from srnlab.analysis.anova import anova
from srnlab.analysis.contrasts import EACH_CELL, Comparison
from srnlab.analysis.estimates import Observations, Scale, Strata
from srnlab.analysis.failures import Failures
from srnlab.analysis.subjects import grid
from srnlab.corpora.experiments.design import Member
from srnlab.corpora.experiments.page import ExperimentPage
from srnlab.corpora.experiments.scores import network_scores
from srnlab.corpora.experiments.tables import score_tables, statistics
from srnlab.store.tables import Tables

CELLS = grid(a=list("xyz"), b=["1", "2"], c=list("pqrs"))
VALUES = np.random.default_rng(0).normal(size=(len(CELLS), 6)) + np.arange(6)
VALUES += ((CELLS.a == "z") * (1 + (CELLS.b == "2"))).to_numpy()[:, None]


def compared(values):
    return Comparison(Observations(CELLS, values), list(CELLS))


def means(query):
    return VALUES[CELLS.eval(query)].mean(axis=0)


def test_the_analysis_of_variance_is_that_of_statsmodels_for_cells_in_any_order():
    shuffled = CELLS.sample(frac=1, random_state=1)
    ours = anova(shuffled, VALUES[shuffled.index]).set_index("term")
    tall = CELLS.merge(grid(seed=range(6)), how="cross").assign(value=VALUES.ravel())
    theirs = AnovaRM(tall, "value", "seed", list(CELLS)).fit().anova_table
    np.testing.assert_allclose(
        ours.loc[theirs.index, ["F", "df", "df_error", "p"]], theirs, rtol=1e-6
    )
    assert ours.p_corrected["b"] == pytest.approx(ours.p["b"])
    assert ours.p_corrected["a"] > ours.p["a"]
    np.testing.assert_allclose(ours.p_holm, multipletests(ours.p_corrected, method="holm")[1])


def assert_is_paired_test(row, first, second):
    test = stats.ttest_rel(first, second)
    assert [row.low, row.high, row.p] == pytest.approx([*test.confidence_interval(), test.pvalue])


def test_contrasts_and_interactions_are_paired_tests_of_means_over_the_other_factors():
    table = compared(VALUES).contrasts().set_index(["level", "by", "by_level"]).sort_index()
    assert_is_paired_test(table.loc["z", "", ""], means("a == 'z'"), means("a == 'x'"))
    assert table.p_holm["z", "", ""] == pytest.approx(6 * table.p["z", "", ""])
    at = {b: [means(f"a == '{a}' and b == '{b}'") for a in "zx"] for b in "12"}
    assert_is_paired_test(table.loc["z", "b", "2"], *at["2"])
    crossed = compared(VALUES).interactions().set_index(["level", "by_level"])
    for key in (("z", "2"), ("2", "z")):
        assert_is_paired_test(crossed.loc[key], np.subtract(*at["2"]), np.subtract(*at["1"]))


def with_missing(query, seeds=slice(None)):
    values = VALUES.copy()
    values[CELLS.eval(query).to_numpy(), seeds] = np.nan
    return values


@pytest.mark.parametrize(
    ("values", "reason", "is_tested"),
    [
        (VALUES[:, :1], "needs two seeds", False),
        (VALUES * 0 + 0.1, "same for every seed", False),
        (with_missing("a == 'x' and b == '1'", 0), "1 of 6 seeds left out", True),
    ],
)
def test_what_cannot_be_tested_has_a_reason(values, reason, is_tested):
    for table in (anova(CELLS, values), compared(values).contrasts().query("by == ''")):
        assert table.p.notna().all() == is_tested
        assert table.reason.str.contains(reason).all()


def test_healthy_levels_are_compared_when_the_first_diverges():
    found = statistics({"train_bits": Observations(CELLS, with_missing("a == 'x'"))}, CELLS)
    rows = found["contrasts"].query("factor == 'a' and by == ''").set_index("level")
    assert rows.reference["z"] == "y"
    assert_is_paired_test(rows.loc["z"], means("a == 'z'"), means("a == 'y'"))
    assert "In 8 cells, all networks diverged" in rows.reason["x"]
    assert found["anova"].p.notna().all()


def test_a_cell_with_a_capped_network_has_no_epochs_but_a_share_that_converged():
    same = {"varied": {}, "is_text": False, "has_target": True, "stimulus_columns": []}
    cells = [Member(study=name, levels={"a": name}, **same) for name in "xy"]
    endings = (["converged"] * 3, ["converged", "capped", "converged"])
    trainings = [
        pd.DataFrame({"seed": range(3), "status": e, "epochs": [4, 9, 5]}) for e in endings
    ]
    scores = network_scores(cells, trainings, [pd.DataFrame({"split": []})] * 2, 3)
    found = score_tables(scores, ["a"])["scores_summary"].set_index(["measure", "a"])["mean"]
    wanted = {("converged", "x"): 1, ("converged", "y"): 2 / 3, ("epochs", "x"): 6}
    assert found.to_dict() == pytest.approx(wanted)
    tests = statistics(scores, grid(a="xy"))["contrasts"].set_index("measure")
    assert np.isnan(tests.p["epochs"])
    assert "never reached a target" in tests.reason["epochs"]


def simulated(rng, seeds, items, effect=0.0):
    """Two cells score the same items, half of them deep. Seeds, items and noise all have SD 1."""
    rows = grid(a="xy", item=range(items))
    rows["depth"] = np.where(rows["item"] % 2, "deep", "shallow")
    strata = rows.groupby(["a", "depth"]).ngroup()
    values = rng.normal(size=(4, seeds))[strata] + rng.normal(size=(len(rows), 1))
    values += rng.normal(size=values.shape) + effect * (rows.a == "y").to_numpy()[:, None]
    return Observations(rows[["a", "depth"]], values, rows["item"].to_numpy())


def min_f(by_seed, *by_item):
    """Clark's test, from the differences by seeds and the scores of each sample of items."""
    samples = [by_seed, *by_item]
    variances = np.array([stats.sem(each) ** 2 for each in samples])
    df = variances.sum() ** 2 / (variances**2 / [len(each) - 1 for each in samples]).sum()
    return stats.f.sf(by_seed.mean() ** 2 / variances.sum(), 1, df)


def test_stimuli_get_clarks_test_for_the_same_items_and_for_different_ones():
    observations = simulated(np.random.default_rng(0), 5, 8)
    p = Comparison(observations, ["a"]).contrasts().query("by == ''").set_index("factor").p
    x, y = observations.values.reshape(2, 8, 5)
    assert p["a"] == pytest.approx(min_f((y - x).mean(axis=0), (y - x).mean(axis=1)))
    deep, shallow = (x + y)[1::2] / 2, (x + y)[::2] / 2
    by_seed = deep.mean(axis=0) - shallow.mean(axis=0)
    assert p["depth"] == pytest.approx(min_f(by_seed, deep.mean(axis=1), shallow.mean(axis=1)))


def sentences(observations, axes):
    """Tell which kinds of sentence the report would write."""
    comparison = Comparison(observations, axes)
    reliable = comparison.contrasts().query("p_holm < 0.05")
    strata = Strata(observations, axes)
    no_effect = 0.5 if observations.scale is Scale.SHARE else 0
    return {
        "effect": strata.estimate({next(iter(strata)): 1}, no_effect).p < 0.05,
        "difference": (reliable["by"] == "").any(),
        "within": (reliable["by"] != "").any(),
        "interaction": (comparison.interactions().p_holm < 0.05).any(),
    }


RUNS, MOST = 150, 0.09  # a true rate of 5% passes this once in 50 times


@pytest.mark.slow
@pytest.mark.parametrize("is_share", [False, True])
def test_noise_in_stimuli_seldom_gives_a_sentence(is_share):
    rng, found = np.random.default_rng(1), []
    for _ in range(RUNS):
        noise = simulated(rng, 10, 12)
        if is_share:
            noise = Observations(noise.levels, (noise.values > 0) * 1.0, noise.items, Scale.SHARE)
        found.append(sentences(noise, ["a"]))
    assert pd.DataFrame(found).mean().max() < MOST


@pytest.mark.slow
def test_noise_on_three_axes_seldom_gives_a_sentence():
    rng, cells = np.random.default_rng(2), grid(a="xy", b="12", c="pq")
    runs = [Observations(cells, rng.normal(size=(8, 10))) for _ in range(RUNS)]
    assert pd.DataFrame([sentences(each, list(cells)) for each in runs]).mean().max() < MOST


def test_an_effect_of_one_and_a_half_sd_is_found_with_20_seeds_and_24_items():
    rng = np.random.default_rng(3)
    tables = [Comparison(simulated(rng, 20, 24, 1.5), ["a"]).contrasts() for _ in range(30)]
    assert np.mean([table.p_holm[0] < 0.05 for table in tables]) > 0.8


def test_a_cells_interval_does_not_depend_on_the_items_of_another():
    whole = simulated(np.random.default_rng(4), 5, 9)
    kept = ((whole.levels.a == "x") | (whole.items >= 3)).to_numpy()
    cut = Observations(whole.levels[kept], whole.values[kept], whole.items[kept])
    alone, beside = (Strata(each, ["a"]).estimate({("x",): 1}) for each in (whole, cut))
    assert beside == alone
    reasons = statistics({"effect_bits": cut}, grid(a="xy"))["contrasts"].reason
    assert reasons.str.contains("share only some of their items").all()


def page_of(measures, cells):
    tables = statistics(measures, cells) | score_tables(measures, list(cells))
    tables["cells"] = cells.assign(diverged=0, capped=0, collapsed=0)
    tables["cells"].insert(0, "study", "")
    tables["references"] = pd.DataFrame({"condition": ["bad"], "reference": ["good"]})
    return ExperimentPage(Tables(tables))


def test_an_axis_whose_effect_a_share_at_its_ceiling_hides_opens_the_page():
    rows = grid(a="xy", item=range(8))
    bits = np.random.default_rng(6).normal(size=(len(rows), 6)) + 2
    bits[rows.a == "y"] += 5
    levels, items = rows[["a"]], rows["item"].to_numpy()
    effects = {
        "effect_bits": Observations(levels, bits, items),
        "preferred": Observations(levels, (bits > 0) * 1.0, items, Scale.SHARE),
    }
    told = {name: sentences for name, sentences, _ in page_of(effects, grid(a="xy")).opening()}
    assert "no reliable difference" in told["preferred"][0]
    assert told["effect_bits"][0].startswith("Higher with a y than with x")


@pytest.mark.parametrize("axes", [{"a": "xy"}, {"a": "xy", "b": "12"}])
def test_an_item_factor_has_its_contrast_in_each_cell_and_opens_the_page(axes):
    rows = grid(**axes, attractor=["no", "yes"], item=range(8))
    values = np.random.default_rng(5).normal(size=(len(rows), 6))
    values[rows.attractor == "yes"] -= 3
    levels = rows.drop(columns="item")
    effects = {"effect_bits": Observations(levels, values, rows["item"].to_numpy())}
    page = page_of(effects, grid(**axes))
    _, in_cells, others = page.contrasts("effect_bits")
    assert len(in_cells) == len(grid(**axes))
    assert EACH_CELL not in set(others["by"])
    without, with_attractor = values[-16:].reshape(2, 8, 6)
    attraction = with_attractor - without
    last = in_cells.iloc[-1]
    assert last.by_level == ("a y, b 2" if "b" in axes else "y")
    assert last.difference == pytest.approx(attraction.mean())
    assert last.p == pytest.approx(min_f(attraction.mean(axis=0), attraction.mean(axis=1)))
    [(_, opening, _)] = page.opening()
    assert opening[-1].startswith("Lower with attractor yes than with no")
    assert page.rows("anova", "effect_bits").empty


def test_an_interval_that_excludes_0_beside_no_reliable_difference_is_explained():
    noise = stats.zscore(np.arange(10.0), ddof=1)
    values = np.array([noise * 0, noise + 0.75, noise])  # t = 2.37, and p = .042 before Holm
    page = page_of({"mine": Observations(grid(a="xyz"), values)}, grid(a="xyz"))
    excludes, includes = page.sentences("mine")
    assert "no reliable difference" in excludes
    assert "not corrected for the number of tests, and the corrected p is .084" in excludes
    assert "corrected" not in includes


def test_each_mean_and_test_counts_the_failures_of_its_own_cells():
    cells = grid(a="xyz")
    failures = {("x",): Failures(6, 6), ("y",): Failures(6, 3, 2, 1), ("z",): Failures(6, 6)}
    values = VALUES[:3].copy()
    values[1, :3] = np.nan
    measures = {"mine": Observations(cells, values, failures=failures)}
    counts = "Of {0} networks, 2 diverged, 1 had no score and 1 of the {0} collapsed".format
    x, y, z = score_tables(measures, ["a"])["scores_summary"].remark
    assert (x, y.startswith(counts(6)), z) == ("", True, "")
    tables = statistics(measures, cells)
    y, z = tables["contrasts"].reason
    assert (counts(12) in y, z) == (True, "")
    assert counts(18) in tables["anova"].reason.item()
