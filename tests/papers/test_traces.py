"""The traces, the linear copy and the test of fading, on systems whose answers are known."""

from itertools import product

import numpy as np
import pandas as pd
import pytest

import srnlab
from srnlab import InputError, measure, plot
from srnlab.analysis.memory import influence
from srnlab.analysis.subjects import grid
from srnlab.kirov_frank.extensions.controls.our_claims import CASES, our_claims
from srnlab.kirov_frank.probes.cantor import cantor_network
from srnlab.kirov_frank.probes.systems import Register
from srnlab.kirov_frank.probes.traces import fading, stored_traces, traces_by_step
from srnlab.kirov_frank.probes.trials import Trials


@pytest.fixture(scope="module")
def net():
    return srnlab.train("kirov_frank/author/mixed", 0, max_epochs=20)


def test_the_digits_of_a_number_halve_on_one_line_and_slots_stand_at_right_angles():
    systems = {"queue": srnlab.machine("queue"), "slots": Register(2, 4)}
    rows = stored_traces(systems, Trials(2, 4, "forward")).set_index("seed")
    assert rows.relative["queue"].tolist() == [1, 1 / 2, 1 / 4, 1 / 8]
    assert rows.cosine["queue"].tolist() == pytest.approx([1, 1, 1, 1])
    assert rows.relative["slots"].tolist() == [1, 1, 1, 1]
    assert rows.cosine["slots"].tolist() == [1, 0, 0, 0]


@pytest.mark.parametrize("most", [81, 50])
def test_traces_agree_with_running_each_changed_string_whether_or_not_all_are_listed(most):
    machine, trials = srnlab.machine("independent", 3), Trials(3, 4, "backward", most)
    expected = influence(machine, trials.inputs, 4, 3).ravel()
    np.testing.assert_allclose(traces_by_step({0: machine}, trials).influence, expected)


def test_a_pointer_leaves_a_recalled_symbol_and_the_other_machines_remove_it():
    names = ("pointer", "depleting", "independent")
    left = fading({name: srnlab.machine(name) for name in names}, 2).set_index("seed").left
    assert left["pointer"].tolist() == pytest.approx([1, 1])
    assert left["depleting"].tolist() == [0, 0]
    assert (left["independent"] < 0.01).all()  # the other store has it in its last digit


def test_fading_is_that_of_flipping_each_string_by_hand(net):
    def trace(position, cue):
        state = {s: net.run("".join(s) + cue * 3).hidden[-1] for s in product("01", repeat=8)}
        flipped = {
            s: (*s[: position - 1], "10"[int(s[position - 1])], *s[position:]) for s in state
        }
        return np.mean([np.linalg.norm(state[s] - state[flipped[s]]) for s in state])

    forward = trace(1, "F") / trace(1, "B") / (trace(4, "F") / trace(4, "B"))
    backward = trace(8, "B") / trace(8, "F") / (trace(5, "B") / trace(5, "F"))
    assert fading({0: net}, 2).left.tolist() == pytest.approx([forward, backward])


@pytest.mark.parametrize("cue", ["F", "B"])
def test_the_linear_copy_is_that_of_fitting_each_unit_by_hand(net, cue):
    strings = ["".join(each) for each in product("01", repeat=5)]
    hidden = np.array([net.run(string + cue * 5).hidden for string in strings])
    copy, copy_answers = np.zeros((32, 20)), []
    for step in range(10):
        units = [net.inputs.index((string + cue * 5)[step]) for string in strings]
        drive = net.w_input.T[units].astype(float) + net.b_hidden + copy @ net.w_recurrent.T
        lines = [np.polyfit(np.arctanh(unit), unit, 1) for unit in hidden[:, step].T]
        copy = np.column_stack(
            [np.polyval(line, x) for line, x in zip(lines, drive.T, strict=True)]
        )
        copy_answers.append((copy @ net.w_output.T)[:, :2].argmax(axis=1))
    targets = np.array([list(map(int, s if cue == "F" else s[::-1])) for s in strings])
    wrong = np.transpose(copy_answers[5:]) != targets
    error = ((hidden[:, 6:] @ net.w_output.T)[..., :2].argmax(axis=-1) != targets[:, 1:]).mean()
    row = measure.linear_recall(net, "forward" if cue == "F" else "backward", lengths=[5]).iloc[0]
    assert (row.error, row.linear_error) == pytest.approx((error, wrong[:, 1:].mean()))
    assert row.kept == pytest.approx((0.5 - wrong[:, 1:].mean()) / (0.5 - error))
    assert row.linear_accuracy == 1 - wrong.any(axis=1).mean()


@pytest.mark.parametrize("direction", ["forward", "backward"])
def test_a_network_that_folds_loses_its_recall_in_the_copy(direction):
    row = measure.linear_recall(cantor_network(direction), direction).iloc[0]
    assert (row.error, row.accuracy) == (0, 1)
    assert abs(row.kept) < 0.1


def test_the_order_of_a_networks_symbols_does_not_matter(net):
    reordered = net.replace(
        inputs=net.inputs[::-1],
        w_input=net.w_input[:, ::-1],
        outputs=net.outputs[::-1],
        w_output=net.w_output[::-1],
    )
    rows = measure.linear_recall({"usual": net, "reordered": reordered}).set_index("seed")
    assert rows.kept["reordered"].tolist() == pytest.approx(rows.kept["usual"].tolist())
    assert len(plot.linear_recall(rows.reset_index(), by="seed").axes) == 2


def test_nothing_is_kept_without_recall_and_only_a_simple_network_has_a_copy():
    untrained = srnlab.train("kirov_frank/author/mixed", 0, max_epochs=0)
    assert measure.linear_recall(untrained).kept.isna().all()
    fed_back = untrained.replace(w_feedback=np.zeros((20, 3)), cues="FB")
    for model in (srnlab.machine("stack"), fed_back):
        with pytest.raises(InputError, match="only a simple network"):
            measure.linear_recall(model)


def made_up(true):
    """Tables in which all our claims hold, or in which none does."""

    def noisy(values):
        return values * np.random.default_rng(0).uniform(0.99, 1.01, len(values))

    seeds = range(10)
    cases = pd.DataFrame(CASES.values(), columns=["task", "direction"])
    trained = cases.merge(grid(state=["trained"], seed=seeds), how="cross")
    traces = grid(task=["forward", "backward"], state=["trained"], seed=seeds, position=range(1, 7))
    sizes = [1, 1, 1, 0.5, 2, 1] if true else [1, 1, 1, 2, 0.5, 1]
    recalls = pd.concat([trained, cases[:2].assign(state="cantor", seed=0)], ignore_index=True)
    kept = np.where(recalls.state == "cantor", 0, 0.9 if true else 0.2)
    left = grid(direction=["forward", "backward"], state=["trained", "pointer"], seed=seeds)
    flips = trained.merge(grid(position=range(1, 8), changed=range(1, 8)), how="cross")
    apart = (flips.position - flips.changed).abs()
    blurred = np.where(flips.direction == "forward", flips.changed == 7, apart == 2)
    second = grid(task=["mixed"], recall=[2], length=[5], seed=seeds)
    return {
        "traces": traces.assign(
            relative=noisy(np.tile(sizes, 20)), cosine=noisy(np.full(120, 0.2 if true else 0.9))
        ),
        "linear_recall": recalls.assign(kept=noisy(kept), accuracy=0.5, linear_accuracy=0.3),
        "fading": left.assign(
            task="mixed",
            left=np.where(left.state == "pointer", 1, noisy(np.full(40, 0.4 if true else 1.5))),
        ),
        "flips": flips.assign(share=noisy(blurred if true else apart < 2)),
        "errors": second.assign(error=noisy(np.full(10, 0.45 if true else 0.1)), repeat_error=0.4),
        "regression_by_seed": grid(seed=seeds).assign(
            model_error=noisy(np.full(10, 0.01 if true else 0.3)), zero_error=0.1
        ),
    }


def judged(tables):
    return {claim.name: claim.judgement for claim in our_claims(tables.get)}


def test_each_of_our_claims_can_pass_and_can_fail():
    assert {each.verdict for each in judged(made_up(True)).values()} == {"replicates"}
    tables = made_up(False)
    passing = [name for name, each in judged(tables).items() if each.verdict != "differs"]
    assert passing == ["traces.forward_slowly"]  # traces that grow do not shrink fast either
    tables["traces"].loc[tables["traces"].position == 4, "relative"] /= 20
    assert judged(tables)["traces.forward_slowly"].verdict == "differs"


def test_ratios_are_judged_by_their_logarithms():
    tables = made_up(True)
    is_trained = tables["fading"].state == "trained"
    tables["fading"].loc[is_trained, "left"] = [0.25, 4] * 10
    fades = judged(tables)["fading.forward"]
    assert (fades.estimate, fades.low * fades.high) == pytest.approx((1, 1))
    assert fades.verdict == "inconclusive"


def test_a_claim_is_withheld_if_its_control_passes_too():
    tables = made_up(True)
    tables["linear_recall"]["kept"] += 0.6
    tables["fading"]["left"] *= 0.5
    withheld = [name for name, each in judged(tables).items() if each.verdict == "inconclusive"]
    assert withheld == [*(f"linear.{case}" for case in CASES), "fading.forward", "fading.backward"]
