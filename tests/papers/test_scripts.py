import numpy as np
import pandas as pd
import pytest
from scipy import stats

import srnlab
from srnlab.analysis.geometry import forms_subtree, has_subtree, leading_plane
from srnlab.analysis.subjects import grid
from srnlab.config.loading import load_config
from srnlab.harris_elman import table1
from srnlab.harris_elman.activations import activations, overview
from srnlab.harris_elman.claims import judge
from srnlab.harris_elman.clusters import clusters
from srnlab.harris_elman.corpus import item_table, view_tables
from srnlab.harris_elman.evaluation import Items
from srnlab.harris_elman.extensions.forgetting import forgetting_tables, pronouns_behind_fillers
from srnlab.harris_elman.extensions.regimes import checkpoints, fragments
from srnlab.harris_elman.script import paper_script
from srnlab.harris_elman.stream import stream_order, vocabulary, with_one_setting
from srnlab.harris_elman.training import scripts_in_order, untrained_network
from srnlab.harris_elman.trajectories import trajectories
from srnlab.paths import PUBLISHED
from tests.engine.twin import Twin

ITEMS, VIEWS = item_table(paper_script()), view_tables(paper_script())
TABLE1 = pd.read_csv(PUBLISHED / "harris-elman-table1.csv")
SETTINGS = load_config().harris_elman.training("fitted")
PRONOUNS = [5, 16, 20, 23, 30, 32, 36, 39, 44]
SEEDS = range(12)


def test_the_corpus_is_the_papers():
    assert (ITEMS.word.nunique(), len(ITEMS)) == (40, 3780)
    assert ITEMS.groupby("script").size().value_counts().to_dict() == {53: 54, 51: 18}
    shown = ITEMS[ITEMS.script == paper_script().activations]
    assert shown.word.tolist() == TABLE1.drop_duplicates("slot").target.tolist()
    assert shown.slot.tolist() == list(range(1, 52))
    assert TABLE1.activation.count() == 59


def test_each_pronoun_finds_its_last_cue():
    pronouns = ITEMS[ITEMS.group == "pronouns"].drop_duplicates("slot")
    assert pronouns.slot.tolist() == PRONOUNS
    assert pronouns.cue_slot.tolist() == [3, 5, 16, 20, 25, 30, 32, 38, 39]
    distance = Items(ITEMS).slots.set_index("slot").distance
    assert distance[[16, 23, 32, 39]].tolist() == [12.5, 3, 2, 1]
    assert distance[[1, 3, 11]].isna().all()


def test_each_seed_has_its_own_order_of_whole_scripts():
    orders = [stream_order(ITEMS, 0), stream_order(ITEMS, 1), stream_order(ITEMS, 0, fresh=True)]
    assert len({tuple(order) for order in orders}) == 3
    whole = ITEMS.groupby("script").word.agg(list)
    assert sorted(scripts_in_order(ITEMS, 0)) == sorted(whole)


@pytest.mark.parametrize("rule", ["one_step", "full"])
def test_training_on_the_stream_agrees_with_the_twin(rule):
    trained = srnlab.train("harris_elman/fitted", seed=2, items=3780, backpropagation=rule)
    words = vocabulary(ITEMS)
    twin = Twin(untrained_network(SETTINGS, words, 2))
    scripts = scripts_in_order(ITEMS, 2)
    stream = np.array([words.index(word) for script in scripts for word in script])
    ends = np.cumsum([len(script) for script in scripts])[:-1]
    examples = zip(np.split(stream, ends), np.split(np.roll(stream, -1), ends), strict=True)
    twin.train(examples, 0.02, one_step=rule == "one_step", carry=True)
    for name, expected in twin.w.items():
        np.testing.assert_allclose(getattr(trained, name), expected, atol=1e-4)


def test_the_measures_agree_with_running_the_stream_word_by_word():
    network, items = srnlab.train("harris_elman/fitted", items=200_000), Items(ITEMS)
    runs, (script, *versions) = {0: items.run(network, 0)}, VIEWS["shown"].script
    tables = {
        "margins": items.margins(runs),
        "activations": activations(runs, items, script),
        "overview": overview(runs, items, script),
        **trajectories(runs, items, versions),
    }
    stream = ITEMS.iloc[stream_order(ITEMS, 0)].reset_index(drop=True)
    output = pd.DataFrame(network.run([*stream.word] * 2).output[3779:-1], columns=network.outputs)
    rows = stream[stream.slot == 39]
    margin = (output.he - output.she)[rows.index] * np.where(rows.word == "he", 1, -1)
    found = tables["margins"].set_index("slot").loc[39]
    test = stats.ttest_1samp(margin, 0)
    assert (found.margin, found.t, found.p) == pytest.approx(
        (margin.mean(), test.statistic, test.pvalue)
    )
    shown = stream.script == paper_script().activations
    np.testing.assert_allclose(tables["activations"].activation, output[shown].to_numpy().ravel())
    constant = stream.role == ""
    right = (output.idxmax(axis=1) == stream.word)[constant].mean()
    highest = output[["Ralph", "John", "Jeff", "Mary", "Sue", "Laura"]].max(axis=None)
    assert tables["overview"].loc[0, ["constants_right", "highest_name"]].tolist() == pytest.approx(
        [right, highest]
    )
    words = tables["trajectories"].groupby("version").word.agg(" ".join)
    assert words[2] == "Ralph asked Mary if she wanted to go to a record store end1"


def test_a_class_is_a_subtree_only_if_nothing_else_is_in_it():
    merges = np.array([[0, 1, 1, 2], [4, 2, 2, 3], [5, 3, 3, 4]])  # (((a b) c) d)
    assert forms_subtree(merges, "abcd", "ab", "")
    assert not forms_subtree(merges, "abcd", "ac", "")
    assert forms_subtree(merges, "abcd", "ac", "b")
    tree = pd.DataFrame(
        {"node": range(7), "parent": [4, 4, 5, 6, 5, 6, -1], "symbol": [*"abcd", "", "", ""]}
    )
    assert [has_subtree(tree, members, "") for members in ("ab", "ac", "abc")] == [
        True,
        False,
        True,
    ]


def test_the_leading_plane_agrees_with_the_singular_vectors():
    states = np.random.default_rng(0).normal(size=(50, 4)) * [1, 5, 0.2, 3] + 7
    project, share = leading_plane(states)
    left, values, _ = np.linalg.svd(states - states.mean(axis=0), full_matrices=False)
    np.testing.assert_allclose(np.abs(project(states)), np.abs(left * values)[:, :2])
    assert share == pytest.approx((values[:2] ** 2).sum() / (values**2).sum())


def test_the_count_model_knows_three_words():
    counted = (
        table1.count_model(ITEMS, paper_script().activations)
        .set_index(["slot", "unit"])
        .count_model
    )
    assert counted[5, "he"] == 1
    assert counted[16, "he"] == counted[47, "get"] == 0.5


def made_up(true):
    rng = np.random.default_rng(0)
    printed = TABLE1.dropna().rename(columns={"activation": "published"})
    activations = grid(seed=SEEDS).merge(printed, how="cross")
    activations["activation"] = activations.published + rng.normal(
        0.3 * (not true), 0.05, len(activations)
    )
    margins = grid(seed=SEEDS).merge(Items(ITEMS).slots, how="cross")
    carried = margins.slot.isin([5, 23, 39])
    margin = (
        np.where(carried, 0.5, 0.02 / margins.distance)
        if true
        else np.where(carried, -0.1, 0.3 + 0.01 * margins.distance)
    )
    margins = margins.assign(
        margin=margin + rng.normal(0, 1e-4, len(margins)),
        top_in_class=1 if true else 0.99,
        same_winner=1 if true else 0.9,
        p=0.2 if true else 0.01,
    )
    gaps, later = grid(seed=SEEDS, step=range(1, 14)), grid(seed=SEEDS, slot=range(13, 23))
    curves = grid(seed=SEEDS, epoch=range(1, 101))
    symbols = ["a", *(["the", "go"] if true else ["go", "the"]), "", ""]
    tree = pd.DataFrame({"node": range(5), "parent": [3, 3, 4, 4, -1], "symbol": symbols})
    return {
        "corpus": ITEMS if true else ITEMS[:-1],
        "shown": VIEWS["shown"],
        "published": TABLE1,
        "table1": printed.assign(count_model=0.0),
        "activations": activations,
        "overview": grid(seed=SEEDS).assign(
            constants_right=1 if true else 0.999,
            constants_contested=4 if true else 5,
            highest_name=0.19 if true else 0.21,
        ),
        "margins": margins,
        "trees": grid(seed=SEEDS).merge(tree, how="cross"),
        "later_gaps": later.assign(gap=1 + later.slot.isin([16, 20]) * (0.5 if true else -0.5)),
        "curves": curves.assign(
            loss=(0.999 if true else 0.99) ** curves.epoch + 1e-4 * curves.seed
        ),
        "pronouns": margins[margins.group == "pronouns"],
        "clusters": grid(seed=SEEDS, word_class=paper_script().classes).assign(subtree=float(true)),
        "gaps": gaps.assign(
            gap=np.where(gaps.step == (4 if true else 5), 1, 0.09 if true else 0.11)
        ),
    }


@pytest.mark.parametrize(("true", "verdict"), [(True, "replicates"), (False, "differs")])
def test_every_claim_can_pass_and_can_fail(true, verdict):
    claims = judge(made_up(true).get, circular=true)
    assert len({claim.name for claim in claims}) == 24
    assert {c.name: c.judgement for c in claims if c.judgement.verdict != verdict} == {}
    assert ("circular" in claims[1].judgement.reason) == true


def test_one_known_exception_does_not_hide_the_rest_of_a_claim():
    tables = made_up(True)
    margins = tables["margins"]
    margins.loc[margins.slot == 49, "top_in_class"] = 0
    margins.loc[margins.slot == 32, "margin"] += 0.4
    margins["p"] = 1e-9  # as a t-test over all the scripts gives for the least lead
    judged = {claim.name: claim.judgement for claim in judge(tables.get, circular=False)}
    failing = [name for name, each in judged.items() if each.verdict != "replicates"]
    assert failing == ["fillers.right_category_at_49", "pronouns.lost_at_32"]
    for name in ("fillers.right_category", "pronouns.lost_elsewhere", "trajectory.parts_again"):
        assert " 0 of 12 " in judged[name].remark  # the stricter rule's count


def test_a_lead_too_small_to_count_elsewhere_carries_no_gender():
    tables = made_up(True)
    tables["margins"].loc[tables["margins"].slot == 23, "margin"] -= 0.48
    [carried] = [c.judgement for c in judge(tables.get, False) if c.name == "pronouns.carried"]
    assert (carried.verdict, carried.remark) == ("differs", "if any lead counts, 12 of 12 do")


def test_distances_from_table_1_are_means_over_pairs():
    tables = made_up(False)
    ours, paper, counted = table1.distances(tables["activations"], tables["table1"])
    cells = tables["activations"].activation.to_numpy().reshape(12, 59)
    assert ours[3] == pytest.approx(np.abs(np.delete(cells, 3, axis=0) - cells[3]).mean())
    assert paper == pytest.approx(np.abs(cells - TABLE1.activation.dropna().to_numpy()).mean())
    assert counted == pytest.approx(TABLE1.activation.mean())


def test_the_curriculum_starts_with_adjacent_dependencies():
    adjacent = {" ".join(words) for words in fragments(ITEMS, 0, 0)}
    assert {"Ralph he", "Mary she", "restaurant sandwich", "sofa chair"} < adjacent
    assert {len(words.split()) for words in adjacent} == {2}
    assert ["sofa", "get", "a", "chair"] in fragments(ITEMS, 0, 2)
    kept = list(checkpoints(SETTINGS.model_copy(update={"items": 1000}), "curriculum", ITEMS, 0))
    assert [each.curve.presented[-1] for each in kept] == [10, 20, 50, *range(100, 1001, 100)]
    assert len({each.network.weight_hash() for each in kept}) == 13


@pytest.mark.parametrize(
    ("one_step", "adam", "answer"),
    [(0.1, 0.9, "the training"), (0.1, 0.1, "undecided"), (0.9, 0.9, "nothing reliably lost")],
)
def test_the_cause_of_forgetting_follows_the_data(one_step, adam, answer):
    assert forgotten(one_step, adam, 0.9)[0] == f"{answer} for pronouns"


@pytest.mark.parametrize(("fixed", "answer"), [(0.5, "yes"), (0.11, "no")])
def test_fillers_are_blamed_only_if_fixing_them_helps(fixed, answer):
    assert forgotten(0.1, 0.9, fixed)[1] == answer


def forgotten(one_step, adam, fixed):
    margin = {
        "one_step": one_step,
        "curriculum": one_step,
        "whole_script": one_step,
        "adam": adam,
        "fixed_setting": fixed,
    }
    rows = grid(regime=margin, seed=SEEDS, checkpoint=[1, 2, 3], slot=[5])
    rows = rows.assign(group="pronouns", distance=2, presented=rows.checkpoint, top_is_target=1)
    rows["margin"] = rows.regime.map(margin) * (rows.checkpoint > 1) + 0.001 * rows.seed
    return forgetting_tables(rows, budget=2, behind=[5])["answers"].answer


def test_the_regime_adam_trains_the_papers_network_in_another_way():
    scripts = load_config(
        overrides=[{"harris_elman": {"forgetting": {"items": 1000}}}]
    ).harris_elman
    *_, kept = checkpoints(scripts.regime_study("adam").settings, "adam", ITEMS, 0)
    *_, plain = checkpoints(scripts.regime_study("whole_script").settings, "whole_script", ITEMS, 0)
    assert kept.network.architecture == "srn"
    assert kept.network.weight_hash() != plain.network.weight_hash()


def test_one_setting_makes_the_fillers_predictable():
    kept = with_one_setting(ITEMS)
    assert kept.script.nunique() == 18
    assert set(kept.word[kept.group == "fillers"]) == {"restaurant", "sandwich", "salad"}
    assert pronouns_behind_fillers(ITEMS) == [16, 20, 30, 44]


@pytest.mark.parametrize(
    ("claim", "table", "column", "spoiled", "slots"),
    [
        ("fillers.not_the_target", "margins", "margin", 0.06, [15, 19, 27, 42, 49]),
        ("fillers.same_winner", "margins", "same_winner", 0.9, [15, 19, 42]),
        ("pronouns.lost_elsewhere", "margins", "margin", 0.06, [16, 20, 30, 36, 44]),
        ("trajectory.parts_again", "later_gaps", "gap", 0.5, [16, 20]),
    ],
)
def test_any_one_of_its_slots_can_spoil_a_claim(claim, table, column, spoiled, slots):
    sound = made_up(True)
    for slot in slots:
        rows = sound[table].astype({column: float})
        rows.loc[rows.slot == slot, column] = spoiled
        claims = judge((sound | {table: rows}).get, circular=False)
        assert [c.judgement.verdict for c in claims if c.name == claim] == ["differs"], slot


@pytest.mark.parametrize(("peak", "verdict"), [(2, "differs"), (3, "replicates")])
def test_the_paths_must_differ_most_after_the_second_name_and_not_before(peak, verdict):
    """`made_up` tries the steps 4 and 5."""
    tables = made_up(True)
    tables["gaps"]["gap"] = np.where(tables["gaps"].step == peak, 1, 0.09)
    [judged] = [c.judgement for c in judge(tables.get, False) if c.name == "trajectory.diverges"]
    assert judged.verdict == verdict


def test_table_1_shows_the_rivals_of_the_first_network_alone():
    rows = grid(seed=[0, 1], slot=[1], part=[1], target=["he"], unit=["he", "she", "it"])
    rows["activation"] = [0.1, 0.21, 0.19, 0.1, 0.1, 0.9]
    shown = table1.table1(rows, table1.count_model(ITEMS, 0), TABLE1[:0])
    assert list(shown.unit) == ["he", "she"]


def test_a_word_that_is_left_out_does_not_break_up_a_class():
    words = pd.DataFrame({"word": [*"abcd"], "word_class": ["x", "", "x", ""]})
    weights = {"w_input": [[0, 0.1, 0.3, 2]], "w_recurrent": [[0]], "w_output": [[0]]}
    networks = {0: srnlab.Network(**weights, inputs="abcd", outputs="a")}
    for left_out, is_subtree in (("b", True), ("d", False)):
        found = clusters(networks, words.assign(left_out=words.word == left_out))
        assert list(found.subtree) == [is_subtree]
