"""The predictions' measures and rules, on systems whose answers are known."""

import numpy as np
import pandas as pd
import pytest

import srnlab
from srnlab import InputError, measure
from srnlab.analysis.subjects import grid
from srnlab.config.loading import default_config
from srnlab.kirov_frank.catalogue import PEOPLE
from srnlab.kirov_frank.corpus import task_examples
from srnlab.kirov_frank.extensions.predictions import lists, refill, units
from srnlab.kirov_frank.probes.lists import transposition_shares
from srnlab.store.tables import read_table


@pytest.mark.parametrize("stores", [True, False])
def test_only_a_machine_that_stores_what_it_hears_has_an_echo(stores):
    listener = refill.Listener(stores)
    assert "".join(listener.run("011010FFFFFFBBBBBB").symbols[6:]) == "011010010110"
    assert refill.echo(listener) == stores


def test_the_control_tasks_need_one_store_and_two():
    cells = {
        c.settings.task: c.settings for c in default_config().kirov_frank.predictions.cells["units"]
    }
    targets = {
        (task, "".join(each.input)): "".join(each.target)
        for task in ("twin", "split")
        for each in task_examples(task, cells[task].model_copy(update={"max_length": 3}))
    }
    assert targets["twin", "001BBB"] == targets["twin", "001FFF"] == "NNN001"
    assert (targets["split", "132FFF"], targets["split", "132BBB"]) == ("NNN011", "NNN011")
    assert (targets["split", "300FFF"], targets["split", "300BBB"]) == ("NNN100", "NNN001")


def test_the_index_of_cost_runs_from_the_dearer_task_to_the_sum():
    needs = {"forward": 10, "backward": 4, "mixed": 11, "twin": 10, "split": 14.4}
    rows = grid(case=["trained"], task=needs, hidden_units=[2, 4, 8, 16], seed=range(10))
    rows["accuracy"] = 0.8 * rows.hidden_units / rows.task.map(needs) + 0.001 * (rows.seed - 4.5)
    assert units.cost_index(rows, "mixed", 0.8)[0].mean == pytest.approx(0.25)
    assert [units.rule(rows, case)[0] for case in ("trained", "positive", "negative")] == [
        "no",
        "yes",
        "no",
    ]


def test_transpositions_count_symbols_of_the_list_at_other_places():
    shares = transposition_shares(
        np.array([[0, 1, 2, 3]] * 2), np.array([[1, 0, 2, 9], [3, 1, 0, 3]])
    )
    assert shares.tolist() == [0.5, 0.25, 0.25]


def test_a_queue_that_is_asked_for_backward_recall_mirrors_the_list():
    class Stubborn:
        """Recalls forward, whatever the cue."""

        queue = srnlab.machine("queue", 4)
        inputs, outputs, initial_state, read_out = (
            "0123BF",
            queue.outputs,
            queue.initial_state,
            queue.read_out,
        )

        def step(self, states, inputs):
            return self.queue.step(
                states, np.minimum(inputs, 4) + (inputs >= 4) * (self.queue.inputs.index("F") - 4)
            )

    table = measure.transpositions(Stubborn(), "backward", 4)
    assert table.share.tolist() == [0.5, 0, 0.5]
    with pytest.raises(InputError, match="needs more than 4 symbols"):
        measure.transpositions(Stubborn(), "backward", 5)


def test_lists_without_repeats_have_none():
    pairs = srnlab.examples("forward", 3, alphabet_size=4, repeats=False)
    assert len(pairs) == 24
    assert all(len(set(given[:3])) == 3 for given, _ in pairs)


def test_people_show_every_mark_and_random_answers_none():
    people = read_table(PEOPLE).rename(columns={"presentation": "system"})
    assert lists.rule(people.assign(seed=0, case="positive"), "positive")[0] == "yes"
    draw = np.random.default_rng(1)
    shown = np.tile(np.arange(8), (500, 1))
    parts = [
        lists.measure({n: draw.permuted(shown, axis=1) for n in range(10)}, shown).assign(
            direction=way
        )
        for way in ("forward", "backward")
    ]
    dice = pd.concat(parts).assign(system="dice")
    assert lists.rule(dice.assign(case="negative"), "negative")[0] == "no"
    # They lie on the threshold itself, so networks like them are not reliably on either side.
    assert lists.rule(dice.assign(case="trained"), "trained")[0] == "undecided"
