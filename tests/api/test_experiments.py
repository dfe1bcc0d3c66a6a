"""Stimuli and grids: what is scored, what is set against what, and what is refused."""

import pandas as pd
import pytest

import srnlab
from srnlab import InputError, UnknownSymbolWarning, measure, plot
from srnlab.analysis.effects import ScoredTable, effects_by_seed, effects_of
from srnlab.config.loading import load_config
from srnlab.engine import learners
from srnlab.engine.learner import Learner
from srnlab.paths import EXAMPLES
from tests.project import ROOT

pytestmark = pytest.mark.usefixtures("general_kernel")
CASES = ROOT / "tests/fixtures/stimuli"
BAKER = {"task": "predict", "file": CASES / "text.txt", "max_epochs": 30}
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


@pytest.fixture(scope="module")
def baker():
    return srnlab.train("corpora/x", config={"corpora": {"x": BAKER}})


def scored(scores, **levels):
    return ScoredTable(levels, scores, scores[["bits"]].to_numpy(), scores.unknown.to_numpy())


def effects(scores, factors=()):
    return effects_by_seed(effects_of([scored(scores)], factors), [], factors)


def corpora(entry):
    return load_config(overrides=[{"papers": [], "corpora": {"x": entry}}]).corpora


def cell_settings(entry):
    return [cell.settings for cell in corpora(entry).cells_in("x").values()]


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


def test_items_that_unknown_words_make_a_tie_are_left_out(baker):
    with pytest.warns(UnknownSymbolWarning, match=r"2 items \(3, 4\).*only in unknown"):
        found = effects(measure.stimuli(baker, pd.read_csv(CASES / "unknown-subject.csv")))
    assert found[["preferred", "items"]].to_numpy().tolist() == [[1, 2]]


def test_a_two_by_two_design_is_paired_within_its_factor(baker):
    table = pd.read_csv(CASES / "two-by-two.csv")
    scores = measure.stimuli(baker, table)
    means, found = scores.groupby("condition").bits.mean(), effects(scores).set_index("condition")
    assert found.preferred.to_dict() == {"sg_bad": 1, "pl_bad": 1}
    assert found.effect_bits["pl_bad"] == pytest.approx(means["pl_bad"] - means["pl_good"])
    with pytest.raises(InputError, match="number and right split the items in different ways"):
        effects(scores.assign(right=table.condition.str.endswith("good")))


def test_all_cells_have_one_reference_and_the_same_items(baker):
    good, bad = (
        measure.stimuli(baker, pd.read_csv(CASES / f"{name}-first.csv")) for name in ("good", "bad")
    )
    bad["unknown"] = bad["item"] == 2
    both = effects_of([scored(good, order="good"), scored(bad, order="bad")], [])
    found = effects_by_seed(both, ["order"], [])
    assert found.effect_bits[0] == pytest.approx(found.effect_bits[1])
    assert found[["condition", "items"]].to_numpy().tolist() == [["bad", 3]] * 2


def test_nullable_columns_are_scored(baker):
    table = pd.read_csv(CASES / "whole-sentences.csv").convert_dtypes()
    good, bad = measure.stimuli(baker, table).bits
    assert good < bad


def test_the_end_marker_is_one_symbol_among_letters():
    entry = BAKER | {"symbols": "characters", "max_epochs": 1}
    letters = srnlab.train("corpora/x", config={"corpora": {"x": entry}})
    table = pd.DataFrame(
        {"item": [1], "condition": "a", "context": "the bak", "critical": "es</s>"}
    )
    wanted = measure.surprisal(letters, ["the bakes"]).bits[-3:].sum()
    assert measure.stimuli(letters, table).bits.item() == pytest.approx(wanted)


def test_the_named_sheet_of_stimuli_is_read():
    entry = BAKER | {"stimuli": CASES / "two-sheets.xlsx"}
    rows = len(pd.read_excel(entry["stimuli"], "Exp1"))
    assert corpora(entry | {"sheet": "Exp1"}).stimuli["x"].rows == rows
    with pytest.raises(InputError, match="Pick one"):
        corpora(entry)


@pytest.mark.parametrize(
    "axes",
    [{"architecture": ["srn", "lstm"]}, {"optimizer": ["sgd", "adam"]}, {"momentum": [0, 0.5]}],
)
@pytest.mark.parametrize("task", ["transduce", "aligned"])
def test_an_axis_changes_what_it_names_and_nothing_else(axes, task, tmp_path):
    (tmp_path / "t.csv").write_text("input,target\nab,ba\n")
    first, second = cell_settings({"file": tmp_path / "t.csv", "task": task, "grid": axes})
    assert [key for key, value in first if value != getattr(second, key)] == list(axes)


def test_train_resolves_a_cell_as_the_pipeline_does():
    entry = TEXT | {"max_epochs": 1, "grid": {"architecture": ["srn", "lstm"]}}
    cell = srnlab.train("corpora/x/cells/architecture-srn", config={"corpora": {"x": entry}})
    alike = {"optimizer": "adam", "max_epochs": 1}
    alone = srnlab.train("corpora/x", config={"corpora": {"x": TEXT | alike}})
    assert cell.weight_hash() == alone.weight_hash()


def test_a_tiny_momentum_changes_next_to_nothing(monkeypatch):
    config = {"corpora": {"x": TEXT | {"max_epochs": 1}}}
    monkeypatch.setattr(learners, "Learner", Learner)
    plain, tiny = (srnlab.train("corpora/x", config=config, momentum=m) for m in (0, 1e-9))
    assert abs(plain.w_recurrent - tiny.w_recurrent).max() < 1e-4


@pytest.mark.parametrize(
    ("written", "clips"),
    [({}, (None, 1)), ({"gradient_clip": None}, (None, None)), ({"gradient_clip": 2}, (2, None))],
)
def test_a_written_gradient_clip_turns_the_automatic_error_clip_off(written, clips):
    [settings] = cell_settings(TEXT | written)
    assert (settings.gradient_clip, settings.error_clip) == clips


def test_converged_means_that_the_whole_table_is_right(tmp_path):
    strings = [f"{number:07b}" for number in range(128)]
    labels = ["odd" if text == "0110100" else text[-1] for text in strings]
    pd.DataFrame({"input": strings, "target": labels}).to_csv(tmp_path / "t.csv", index=False)
    entry = {"file": tmp_path / "t.csv", "task": "classify", "test_examples": 5, "max_epochs": 600}
    network = srnlab.train("corpora/x", config={"corpora": {"x": entry}}, learning_rate=0.05)
    assert (
        network.training.points.test_accuracy[:-1] == 1
    ).any()  # that alone would have stopped it
    assert network.training.status == "converged"
    assert [network.run([*text, "</s>"]).symbols[-1] for text in strings] == labels


@pytest.mark.parametrize(
    ("axes", "message"),
    [
        ({"hidden_unit": [1]}, "Did you mean 'hidden_units'"),
        ({"seed": {"a": {}, "b": {}}}, "cannot name a column"),
        ({"hidden_units": list(range(1, 452))}, "450 cells"),
        ({"hidden_units": [5, 5.0]}, "listed twice"),
        ({"architecture": {"srn": None, "lstm": None}}, "go in square brackets"),
        ({"size": {"small": {}, "large": {"hidden_units": 20}}}, "size: this axis changes nothing"),
        ({"max_epochs": [1, 2], "plan": {"p": {"stages": [{"max_epochs": 3}]}}}, "changes nothing"),
        ({"test_examples": [10, 20]}, "changes nothing"),
    ],
)
def test_a_grid_that_cannot_work_is_refused_at_once(axes, message):
    with pytest.raises(InputError, match=message):
        load_config(overrides=[{"corpora": {"x": TEXT | {"grid": axes}}}])


def test_levels_that_are_no_safe_folder_names_stay_apart():
    levels = {
        name: {"hidden_units": units}
        for units, name in enumerate(("a/b", "a b", "A-B", "a-b", ".."), 1)
    }
    config = load_config(
        overrides=[{"papers": [], "corpora": {"x": TEXT | {"grid": {"kind": levels}}}}]
    )
    folders = {name.removeprefix("corpora/x/cells/").lower() for name in config.study_names()}
    assert len(folders) == 5
    assert not any("/" in name or name.endswith(".") for name in folders)


def test_a_factor_that_differs_within_pairs_is_pointed_out(tmp_path):
    ITEMS.assign(length=[4, 3, 5, 6]).to_csv(tmp_path / "items.csv", index=False)
    [note] = corpora(TEXT | {"stimuli": tmp_path / "items.csv"}).notes("x")
    assert "length differs within pairs" in note


def test_the_users_own_defaults_count_as_config():
    config = load_config(
        overrides=[{"corpora": {"x": TEXT}, "corpus_defaults": {"hidden_units": 8}}]
    )
    sources = config.corpora.known["x"].sources
    assert (sources["hidden_units"][0], sources["momentum"][0]) == ("config", "default")


def test_weights_in_a_text_are_refused_unless_they_are_to_be_ignored(tmp_path):
    (tmp_path / "t.csv").write_text("text,weight\na b,100\nb a,0\n")
    entry = {"task": "predict", "file": tmp_path / "t.csv"}
    with pytest.raises(InputError, match="cannot have weights"):
        corpora(entry | {"columns": {"input": "text"}})
    assert corpora(entry | {"columns": {"input": "text", "weight": None}}).summaries["x"].steps == 6


def test_a_diverged_network_has_no_flip_map_and_no_vote():
    nets = {seed: srnlab.train("kirov_frank/author/backward", seed) for seed in range(3)}
    broken = nets[0].replace(w_output=nets[0].w_output * float("nan"))
    assert measure.flips(broken, "backward").share.isna().all()
    healthy, mixed = (measure.span(each, "backward") for each in (nets, nets | {9: broken}))
    assert mixed.majority_kappa[:3].tolist() == healthy.majority_kappa.tolist()
