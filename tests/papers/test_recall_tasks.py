import math
from collections import Counter
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy.stats import entropy

from srnlab.analysis.learning import responses, right_examples
from srnlab.analysis.similarity import similarity_maps
from srnlab.config.loading import load_config
from srnlab.kirov_frank import corpus as tasks
from srnlab.kirov_frank.correlations import depletion
from srnlab.kirov_frank.errors import mutual_information, recall_tables
from srnlab.kirov_frank.ideal_distances import (
    as_maps,
    ideal_maps,
    identity_fit,
    map_strings,
)
from srnlab.kirov_frank.machines import AUTOMATA, machine
from srnlab.kirov_frank.regression import (
    design,
    pooled_regression,
    regression_by_seed,
)
from srnlab.kirov_frank.section import PAPER_SHAPE
from srnlab.kirov_frank.training import untrained_network

READINGS = load_config().kirov_frank.known
PAPER = READINGS["printed"].settings


def corpus(task, **changes):
    settings = PAPER.model_copy(update=changes)
    return tasks.recall_corpus(tasks.task_examples(task, settings), settings.alphabet_size)


@pytest.mark.parametrize(
    ("task", "count", "pair"),
    [
        ("forward", 1022, ("0101FFFF", "NNNN0101")),
        ("backward", 1022, ("0101BBBB", "NNNN1010")),
        ("mixed", 2044, ("0011BBBB", "NNNN1100")),
        ("extended", 2044, ("0101BBBBFFFF", "NNNN10100101")),
        ("interleaved", 5460 + 3 * 4096, ("0011FBFB", "NNNN0101")),
    ],
)
def test_the_corpora_hold_the_papers_mappings_with_its_weights(task, count, pair):
    examples = corpus(task).examples
    pairs = {("".join(e.input), "".join(e.target)) for e in examples}
    assert len(pairs) == len(examples) == count
    assert pair in pairs
    by_length = Counter()
    for example in examples:
        by_length[example.target.count("N")] += example.weight
    assert sum(by_length.values()) == pytest.approx(1)
    assert by_length[7] / by_length[2] == pytest.approx(math.exp(-5 / 4.5))


def test_a_large_corpus_is_sampled_by_its_seed_and_can_hold_lengths_out():
    shape = {"alphabet_size": 12, "max_length": 4, "max_strings": 50, "held_out_lengths": [3]}
    examples = corpus("forward", **shape).examples
    assert Counter(len(e.input) // 2 for e in examples) == {1: 12, 2: 50, 3: 50, 4: 50}
    assert {len(e.input) // 2 for e in examples if e.weight == 0} == {3}
    assert examples == corpus("forward", **shape).examples
    assert examples != corpus("forward", **shape, corpus_seed=1).examples


def test_the_readings_start_from_their_stated_weights():
    printed, author = (untrained_network(r.settings, "mixed", 0) for r in READINGS.values())
    assert 0.9 < np.abs(printed.w_recurrent).max() <= 1
    assert 0.02 < np.abs(author.w_recurrent).max() <= 0.025
    assert 0.4 < np.abs(author.w_input).max() <= 0.5
    assert (author.b_hidden == -1).all()
    assert printed.b_hidden.std() > 0.3
    assert not printed.b_output.any()


@pytest.mark.parametrize("shape", [{}, {"alphabet_size": 3, "max_length": 5}])
@pytest.mark.parametrize("name", AUTOMATA)
def test_each_machine_recalls_every_string(name, shape):
    base = shape.get("alphabet_size", 2)
    for direction in machine(name).directions:
        strings = corpus(direction, **shape)
        chosen = responses(machine(name, base), strings)
        assert np.array_equal(chosen == base, strings.steps.targets < 0)
        assert right_examples(chosen, strings).all()


@pytest.mark.parametrize(
    ("name", "symbols", "state"),
    [
        ("stack", "0101B", (Fraction(1, 4),)),
        ("queue", "0101F", (Fraction(5, 8), Fraction(1, 16))),
        ("pointer_queue", "01F", (Fraction(1, 2), 4)),
        ("independent", "011BF", (Fraction(1, 2), Fraction(3, 4), Fraction(1, 8))),
        ("depleting", "011B", (Fraction(1, 4), 4, 8)),
    ],
)
def test_the_automata_follow_the_papers_equations_exactly(name, symbols, state):
    assert list(AUTOMATA[name]().walk(symbols))[-1] == state


@pytest.mark.parametrize("name", ["independent", "pointer", "depleting"])
def test_only_equation_14_has_nothing_left_for_a_second_recall(name):
    twice = corpus("extended")
    chosen = responses(machine(name), twice)
    for _, steps in twice.by_length():
        second = steps[:, -steps.shape[1] // 3 :]
        assert np.array_equal(chosen[second], twice.steps.targets[second] * (name != "depleting"))


@pytest.mark.parametrize(
    ("model", "cells"),
    [
        ("queue", [0.739503, 0.564525, 0.997645]),
        ("stack", [0.778801, 0.687961, 0.778801]),
        ("independent", [0.662169, 0.489088, 0.778772]),
        ("pointer", [0.132236, 0, 0]),
    ],
)
def test_the_idealized_maps_have_their_known_cells(model, cells):
    found = as_maps(ideal_maps(2, 9), "model")[model]
    assert [found[0, 1], found[0, 8], found[7, 8]] == pytest.approx(cells, abs=1e-6)


def test_the_identity_matrix_is_fitted_like_any_map():
    maps = ideal_maps(2, 9)
    naive = np.corrcoef(np.eye(9).ravel(), maps.query("model == 'stack'").similarity)[0, 1]
    assert identity_fit(maps).set_index("model").r["stack"] == pytest.approx(naive)


def test_repeating_the_last_output_is_right_at_the_turn_and_at_chance_elsewhere():
    errors = recall_tables({0: machine("independent")}, corpus("extended", max_length=3))["errors"]
    second = errors.query("recall == 2 and length == 3").set_index(["direction", "position"])
    assert second.repeat_error["forward"].tolist() == [0, 0.5, 0.5]
    assert second.repeat_error["backward"].tolist() == [0.5, 0.5, 0]
    assert errors.query("recall == 1").repeat_error.isna().all()


@pytest.fixture(scope="module")
def network():
    return untrained_network(PAPER, "mixed", 0)


def test_the_similarity_map_is_the_mean_over_all_strings_with_both_steps(network):
    found = as_maps(similarity_maps({0: network}, [map_strings(2, 5)]), "seed")[0]
    strings = [[str(s) for s in row] for n in (4, 5) for row in tasks.strings(2, n, 99)]
    naive = np.mean([np.corrcoef(network.run(string).hidden)[1, 3] for string in strings])
    assert found[1, 3] == found[3, 1] == pytest.approx(naive)


def test_errors_go_by_position_in_the_input_string(network):
    errors = recall_tables({0: network}, corpus("extended", max_length=3))["errors"]
    strings = ["".join(map(str, row)) for row in tasks.strings(2, 3, 8)]
    for cues, direction, recall, step in (
        ("BBBFFF", "backward", 1, 5),
        ("BBBFFF", "forward", 2, 6),
    ):
        outputs = [network.run(string + cues).symbols[step] for string in strings]
        row = errors.query(
            f"direction == '{direction}' and recall == {recall} and length == 3"
        ).iloc[0]
        assert row.position == 1
        assert row.error == np.mean([o != s[0] for o, s in zip(outputs, strings, strict=True)])
        assert row.nulls == outputs.count("N")


def test_depletion_correlates_the_papers_eight_strings(network):
    found = depletion({0: network}, "mixed", 2).set_index("direction")
    for direction, form in (("forward", "{:03b}111FFFF"), ("backward", "111{:03b}BBBB")):
        states = np.array([network.run(form.format(x)).hidden for x in range(8)])
        for column, step in (("onset", -4), ("matched", -1)):
            naive = (np.corrcoef(states[:, step]).sum() - 8) / 56
            assert found.loc[direction, column] == pytest.approx(naive)


def test_mutual_information_has_its_textbook_values():
    counts = np.array(
        [[[8, 0, 0], [0, 8, 0]], [[0, 8, 0], [8, 0, 0]], [[4, 4, 0]] * 2, [[9, 1, 0], [1, 9, 0]]]
    )
    assert mutual_information(counts) == pytest.approx([1, 1, 0, 1 - entropy([0.9, 0.1], base=2)])


def test_the_regression_predicts_a_second_recall_that_follows_its_law():
    points = recall_tables({0: machine("pointer")}, corpus("extended", max_length=7))["information"]
    at = pd.DataFrame(
        {"direction": ["forward", "backward"], "recall": [2, 1], "length": 5, "position": 2}
    )
    assert design(at)[:, -1].tolist() == [12, 9]
    lag = design(points)[:, -1] - points.position
    law = 1 / (1 + np.exp(-(4 - 0.3 * lag - 0.1 * points.length)))
    fit = regression_by_seed(
        points.assign(information=law + 1e-4 * (points.position % 2), task="mixed"), PAPER_SHAPE
    )
    assert fit.model_error[0] < 1e-6 < fit.zero_error[0]
    lost = points.assign(information=(law + 1e-4 * (points.position % 2)) * (points.recall == 1))
    scores = regression_by_seed(lost.assign(task="mixed"), PAPER_SHAPE).iloc[0]
    assert scores.first_error > scores.model_error > scores.zero_error == 0
    assert scores.predicted == pytest.approx(
        (scores.forward_predicted + scores.backward_predicted) / 2
    )


def test_a_perfect_recall_leaves_nothing_to_regress():
    confusions = recall_tables({0: machine("depleting")}, corpus("extended", max_length=4))[
        "confusions"
    ]
    tables, summary = pooled_regression(confusions, 2)
    points = tables["regression_predictions"]
    assert np.allclose(points.information, points.recall == 1)
    assert points.predicted.isna().all()
    assert summary.startswith("No regression")
