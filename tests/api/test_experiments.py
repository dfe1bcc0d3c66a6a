"""Stimuli, grids and their statistics, each against an independent computation."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats.anova import AnovaRM

import srnlab
from srnlab import InputError, UnknownSymbolWarning, measure, plot
from srnlab.analysis.factorial import Design
from srnlab.analysis.stimuli import effects
from srnlab.analysis.subjects import grid
from srnlab.config.loading import load_config
from srnlab.paths import EXAMPLES

TEXT = {"task": "predict", "file": EXAMPLES / "recursion/nested.txt"}
ITEMS = pd.DataFrame(
    [
        (1, "good", "cat", "sees", "one"),
        (1, "bad", "cat", "see", "one"),
        (2, "good", "", "dogs see </s>", "two"),
        (2, "bad", None, "dogs sees </s>", "two"),
    ],
    columns=["item", "condition", "context", "critical", "kind"],
)


@pytest.fixture(scope="module")
def network():
    return srnlab.train("corpora/x", config={"corpora": {"x": TEXT}}, max_epochs=3)


def test_a_region_has_the_sum_of_its_symbols_surprisal(network):
    lines = measure.surprisal(network, ["cat sees", "cat see", "dogs see", "dogs sees"])
    wanted = lines[(lines.sequence > 2) | (lines.position == 2)].groupby("sequence").bits.sum()
    scores = measure.stimuli({"a": network}, ITEMS)
    assert list(scores) == ["seed", *ITEMS, "bits", "unknown"]
    assert scores.bits.tolist() == pytest.approx(wanted.tolist())
    by_kind = effects(scores, ["kind"]).set_index("level")
    assert by_kind.effect_bits["two"] == pytest.approx(wanted[4] - wanted[3])
    assert by_kind.preferred[""] == 1
    assert plot.stimuli(scores, by="kind").axes[0].get_xticklabels()[1].get_text() == "two"


def test_an_item_with_an_unknown_critical_word_is_named_and_left_out(network):
    table = ITEMS.replace({"critical": {"see": "wug"}})
    with pytest.warns(UnknownSymbolWarning, match=r"1 item \(1\).*'wug'"):
        scores = measure.stimuli(network, table)
    assert scores.unknown.tolist() == [False, True, False, False]
    assert effects(scores)["items"].tolist() == [1]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([0, 1, 2], "row 4: item 2 lacks the condition 'bad'"),
        ([0, 1, 1], "row 4: item 1 has a second row"),
    ],
)
def test_an_unbalanced_table_is_refused_by_its_row(tmp_path, network, rows, message):
    ITEMS.iloc[rows].to_csv(tmp_path / "items.csv", index=False)
    with pytest.raises(InputError, match=message):
        load_config(overrides=[{"corpora": {"x": TEXT | {"stimuli": tmp_path / "items.csv"}}}])
    with pytest.raises(InputError, match=message.partition(": ")[2]):
        measure.stimuli(network, ITEMS.iloc[rows])


CELLS = grid(a=list("xyz"), b=["1", "2"], c=list("pqrs"))


def scores(seeds=6):
    rows = grid(seed=range(seeds)).merge(CELLS, how="cross")
    noise = np.random.default_rng(0).normal(size=len(rows))
    return rows.assign(value=noise + rows.seed + (rows.a == "z") * (1 + (rows.b == "2")))


def test_the_analysis_of_variance_is_that_of_statsmodels_for_cells_in_any_order():
    ours = Design(CELLS.sample(frac=1, random_state=1), scores(), 6).anova().set_index("term")
    theirs = AnovaRM(scores(), "value", "seed", list(CELLS)).fit().anova_table
    np.testing.assert_allclose(
        ours.loc[theirs.index, ["F", "df", "df_error", "p"]], theirs, rtol=1e-6
    )
    assert ours.p_corrected["b"] == pytest.approx(ours.p["b"])
    assert ours.p_corrected["a"] > ours.p["a"]


def test_a_contrast_is_a_paired_test_of_means_over_the_other_factors():
    means = scores().groupby(["a", "seed"]).value.mean()
    test = stats.ttest_rel(means["z"], means["x"])
    table = Design(CELLS, scores(), 6).contrasts()
    row = table[table.level == "z"].iloc[0]
    assert [row.low, row.high, row.p] == pytest.approx([*test.confidence_interval(), test.pvalue])
    assert row.p_holm == pytest.approx(len(table) * row.p)


@pytest.mark.parametrize(
    ("rows", "seeds", "reason", "is_tested"),
    [
        (scores(1), 1, "needs two seeds", False),
        (scores().assign(value=0.1), 6, "same for every seed", False),
        (scores().iloc[1:], 6, "1 of 6 seeds left out", True),
        (scores().query("not (a == 'x' and b == '1')"), 6, "In 4 cells, all", False),
        (scores().query("b == '1'"), 6, "In 12 cells, all", False),
    ],
)
def test_what_cannot_be_tested_has_a_reason(rows, seeds, reason, is_tested):
    design = Design(CELLS, rows, seeds)
    assert design.anova().p.notna().all() == is_tested
    assert design.anova().reason.str.contains(reason).all()
    assert design.contrasts().reason.str.contains(reason).all()


@pytest.mark.parametrize(
    ("axes", "message"),
    [
        ({"hidden_unit": [1]}, "Did you mean 'hidden_units'"),
        ({"seed": {"a": {}, "b": {}}}, "cannot name a column"),
        ({"hidden_units": list(range(1, 452))}, "450 cells"),
        ({"hidden_units": [5, 5.0]}, "listed twice"),
    ],
)
def test_a_grid_that_cannot_work_is_refused_at_once(axes, message):
    with pytest.raises(InputError, match=message):
        load_config(overrides=[{"corpora": {"x": TEXT | {"grid": axes}}}])


def test_levels_that_are_no_safe_folder_names_stay_apart():
    levels = {name: {} for name in ("a/b", "a b", "A-B", "a-b", "..")}
    config = load_config(
        overrides=[{"papers": [], "corpora": {"x": TEXT | {"grid": {"kind": levels}}}}]
    )
    folders = {name.removeprefix("corpora/x/cells/").lower() for name in config.study_names()}
    assert len(folders) == 5
    assert not any("/" in name or name.endswith(".") for name in folders)
