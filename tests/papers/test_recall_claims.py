"""Each claim is put to made-up tables in which it is true, and to ones in which it is false."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from srnlab.analysis.subjects import grid
from srnlab.jobs.stability import further_sets, stability_rows
from srnlab.kirov_frank.claims import judge
from srnlab.kirov_frank.extensions.sweep.footnotes import footnote_claims
from srnlab.kirov_frank.extensions.sweep.tables import claims_by_setting
from srnlab.kirov_frank.state_claims import asymmetry, near_asymmetry
from srnlab.paths import PUBLISHED
from srnlab.report.closing import closing_words
from srnlab.store.tables import Tables, write_table
from srnlab.verdicts import Claim, pattern, verdict_rows

SEEDS, TASKS, WAYS = range(12), ["forward", "backward", "mixed"], ["forward", "backward"]
VALUES = dict(pd.read_csv(PUBLISHED / "kirov-frank-values.csv").set_index("claim").published)


def noisy(values, size=0.002):
    return values + np.random.default_rng(0).normal(0, size, len(values))


def made_up_errors(true):
    rows = grid(
        task=TASKS,
        seed=SEEDS,
        direction=WAYS,
        recall=[1, 2],
        length=[5, 6, 7],
        position=range(1, 8),
    )
    rows = rows.query(
        "position <= length and (task == 'mixed' or (task == direction and recall == 1))"
    )
    sign, mixed = 1 if true else -1, rows.task == "mixed"
    bow = sign * 0.05 * (1 + mixed) * rows.position.isin([4, 5]) * (rows.length - 4) / 3
    slope = -sign * 0.01 * rows.position + sign * 0.08 * (mixed & (rows.position == 3))
    shape = bow.where(rows.direction == "forward", slope)
    if not true:  # curves that are unlike those of the single tasks
        shape += mixed * np.where(rows.direction == "forward", 0.2 * (rows.position == 2), 0)
        shape -= (rows.task == "backward") * 0.1 * (rows.position == 4)
        shape += (rows.task == "forward") * 0.1 * (rows.position == 3) * (rows.length > 5)
    shape *= np.where(rows.recall == 1, 1, 0.5 if true else -1.5)
    level = np.where(rows.recall == 1, *((0.2, 0.35) if true else (0.8, 0.6)))
    return rows.assign(error=noisy(level + shape), nulls=int(not true), repeat_error=0.4)


def made_up_maps(true):
    rows = grid(task=TASKS, seed=SEEDS, i=range(1, 10), j=range(1, 10))
    skewed = (rows.task != "backward") == true
    maps = (
        (rows.i == rows.j) * true
        + (not true) * skewed * np.minimum(rows.i, rows.j) * 0.1
        + skewed * 0.02 * np.minimum(rows.i, rows.j)
    )
    zigzag = (not true) * (rows.task == "mixed") * (np.minimum(rows.i, rows.j) % 2)
    return rows.assign(
        similarity=noisy(
            maps + 1.5 * zigzag * (-1) ** rows.seed, 0.002 if true else 0.06 + 0.3 * skewed
        )
    )


def made_up(true):
    training = grid(task=TASKS, seed=SEEDS)
    slow = training.task == ("forward" if true else "backward")
    fits = grid(task=TASKS, seed=SEEDS, model=["queue", "stack", "independent", "pointer"])
    r = [VALUES.get(f"fit.{t}.{m}", 0.5) for t, m in zip(fits.task, fits.model, strict=True)]
    depletion = grid(task=TASKS, seed=SEEDS, direction=WAYS).query("task in ('mixed', direction)")
    cases = depletion.task.where(depletion.task != "mixed", "mixed_" + depletion.direction)
    onset, matched = (
        noisy(cases.map(lambda case, m=m: VALUES[f"depletion.{case}.{m}"]))
        for m in (("onset", "matched") if true else ("matched", "onset"))
    )
    is_capped = ((training.task != "forward") | (training.seed == 0)) & (not true)
    return {
        "training": training.assign(
            status=np.where(is_capped, "capped", "converged"),
            epochs=np.where(slow & true, 200, 50) + training.seed,
        ),
        "errors": made_up_errors(true),
        "published": pd.read_csv(PUBLISHED / "kirov-frank-values.csv"),
        "similarity": made_up_maps(true),
        "model_fit": fits.assign(r=noisy(np.array(r) if true else 1 - np.array(r))),
        "depletion": depletion.assign(onset=onset, matched=matched),
        "regression_by_seed": grid(seed=SEEDS).assign(
            model_error=noisy(np.full(12, 0.01 if true else 0.4)), zero_error=0.1, first_error=0.3
        ),
    }


@pytest.mark.parametrize(("true", "verdict"), [(True, "replicates"), (False, "differs")])
def test_every_claim_can_pass_and_can_fail(true, verdict):
    claims = judge(made_up(true).get, 300)
    assert len({claim.name for claim in claims}) == 44
    assert {c.name: c.judgement for c in claims if c.judgement.verdict != verdict} == {}


def test_statistics_have_the_sizes_that_were_built_in():
    estimates = {c.name: c.judgement.estimate for c in judge(made_up(True).get, 300)}
    expected = {
        "errors.forward_bowed": 0.05,
        "errors.mixed_forward_more_bowed": 0.05,
        "errors.mixed_backward_dip.6": 0.08,
        "errors.forward_bow_emerges": 0.05 - 0.05 / 6 + 0.05 / 3,
        "extended.second_worse": 0.15,
        "training.forward_slower": 150,
    }
    assert {name: estimates[name] for name in expected} == pytest.approx(expected, abs=0.004)
    assert asymmetry(np.array([[1, 0.2, 0], [0.2, 1, 0.7], [0, 0.7, 1]])) == pytest.approx(0.5)


def test_near_asymmetry_does_not_let_gaps_of_opposite_sign_cancel():
    steps = np.arange(5)
    similarity = 0.1 * (np.minimum.outer(steps, steps) % 2)
    assert near_asymmetry(similarity) == pytest.approx(0.3 / 4)


def test_mixed_networks_need_be_no_more_symmetric_than_backward_ones():
    tables = made_up(True)
    maps = tables["similarity"]
    maps["similarity"] = noisy(0.1 * np.minimum(maps.i, maps.j))
    [nearby] = [c.judgement for c in judge(tables.get, 300) if c.name.endswith("nearby")]
    assert nearby.verdict == "replicates"
    assert "0 of 12 mixed networks" in nearby.remark


def test_a_rise_too_small_to_matter_is_no_depletion():
    tables = made_up(True)
    tables["depletion"]["matched"] = tables["depletion"].onset + 6e-13
    claims = judge(tables.get, 300)
    assert [c.judgement.verdict for c in claims if c.name.endswith("rises")] == ["differs"] * 4


def test_an_unconverged_network_counts_at_the_cap():
    slower = judge(made_up(False).get, 300)[1]
    assert slower.judgement.estimate == pytest.approx((300 + sum(range(51, 62))) / 12 - 300)


def test_one_large_rise_breaks_the_monotonic_claim():
    tables = made_up(True)
    errors = tables["errors"]
    errors.loc[
        (errors.task == "backward") & (errors.length == 6) & (errors.position == 3), "error"
    ] += 0.09
    [judged] = [
        c.judgement for c in judge(tables.get, 300) if c.name == "errors.backward_monotonic"
    ]
    assert (judged.verdict, judged.estimate) == ("differs", pytest.approx(0.08, abs=0.004))


def test_a_flat_curve_does_not_fall_steadily():
    tables = made_up(True)
    tables["errors"]["error"] = 0.25
    [judged] = [
        c.judgement for c in judge(tables.get, 300) if c.name == "errors.backward_monotonic"
    ]
    assert (judged.verdict, judged.estimate) == ("inconclusive", 0)


@pytest.mark.parametrize(("true", "verdict"), [(True, "replicates"), (False, "differs")])
def test_the_footnotes_can_pass_and_can_fail(true, verdict):
    rows = grid(
        task=TASKS, backpropagation=["full", "one_step"], hidden_units=[10, 20, 50], seed=SEEDS
    )
    rows = rows.assign(
        cell=rows.backpropagation + rows.hidden_units.astype(str),
        target_accuracy=np.where(rows.backpropagation == "full", 0.95, 0.8),
        status=np.where((rows.backpropagation == "full") | true, "capped", "converged"),
        exact_accuracy=(0.8 if true else 0.9)
        + 0.001 * rows.seed
        + (not true) * 0.002 * rows.hidden_units,
    )
    assert [claim.judgement.verdict for claim in footnote_claims(rows)] == [verdict] * 9
    stopped_early = footnote_claims(rows.assign(status="converged"))[3:6]
    assert [claim.judgement.verdict for claim in stopped_early] == ["inconclusive"] * 3


def test_the_sweep_counts_verdicts_by_level():
    claims = pd.DataFrame(
        {"cell": [*"abc"], "claim": "x", "verdict": ["replicates", "differs", "inconclusive"]}
    )
    levels = pd.DataFrame({"cell": [*"abc"], "axis": "units", "level": ["1", "2", "1"]})
    counts = claims_by_setting(claims, levels).set_index("level")
    assert counts.share.to_dict() == {"all": 0.5, "1": 1, "2": 0}
    assert counts.inconclusive.to_dict() == {"all": 1, "1": 1, "2": 0}
    both = pd.concat([levels, levels.assign(axis="rate", level=["slow", "slow", "fast"])])
    assert claims_by_setting(claims, both).level.tolist() == ["all", "1", "2", "slow", "fast"]


def test_stability_counts_the_sets_that_agree(tmp_path, monkeypatch):
    by_seed = {"values": pd.DataFrame({"seed": range(110), "value": np.arange(110) < 80})}

    def judge(tables):
        shown = pattern({"toy": tables("values").set_index("seed").value})
        return [Claim("toy", "", "", (), shown)]

    sets = further_sets(by_seed, 10, Tables({}))
    by_set = pd.concat(verdict_rows(judge(tables)).assign(set=label) for label, tables in sets)
    assert by_set.n.tolist() == [10] * 10 + [110]
    claims = pd.DataFrame([{"paper": "p", "reading": "r", "claim": "toy", "verdict": "replicates"}])
    [row] = stability_rows(claims, by_set).itertuples()
    assert (row.sets, row.agree, row.verdict_all, row.count_all) == (10, 7, "replicates", 80)
    assert (row.sets_replicating, row.sets_differing) == (8, 3)
    assert (row.is_split, row.is_overturned) == (True, False)
    monkeypatch.chdir(tmp_path)
    Path("data").mkdir()
    write_table(Path("data/stability.csv"), stability_rows(claims, by_set))
    words = closing_words(["data/stability.csv"], "")
    assert "and differ in another: toy (p/r)." in words
    assert "together contradict: none." in words
    agreeing = by_set[by_set.verdict == "replicates"]
    for verdict, is_odd in (("differs", True), ("inconclusive", False), ("replicates", False)):
        [row] = stability_rows(claims.assign(verdict=verdict), agreeing).itertuples()
        assert (row.is_split, row.is_overturned) == (is_odd, is_odd)


@pytest.mark.parametrize(
    ("task", "position", "claim"),
    [("backward", 1, "errors.backward_monotonic"), ("mixed", 3, "errors.mixed_backward_monotonic")],
)
def test_a_steady_fall_is_asked_for_from_its_first_position_on(task, position, claim):
    tables = made_up(True)
    errors = tables["errors"]
    errors.loc[(errors.task == task) & (errors.position == position), "error"] -= 0.2
    [judged] = [c.judgement for c in judge(tables.get, 300) if c.name == claim]
    assert judged.verdict == "differs"


def test_a_null_answer_in_the_untaught_second_recall_does_not_count():
    tables = made_up(True)
    tables["errors"]["nulls"] = tables["errors"].recall - 1
    [judged] = [c.judgement for c in judge(tables.get, 300) if c.name == "output.never_null"]
    assert judged.count == judged.total == 36
