"""Figures 1 to 14 show the numbers that the weights and the paper's equations give."""

import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.text import Annotation

from srnlab.kirov_frank import figures, ideal_figures
from srnlab.kirov_frank.settings import Shape
from tests.published import naive
from tests.published.artists import assert_curve, assert_curve_and_band, assert_map, draw, legend_of

WAYS, LENGTHS = ["forward", "backward"], [5, 6, 7]


def of_machines(built, number):
    folder = "kirov_frank/ideal/2-symbols-length-9"
    return draw(built, ideal_figures.FIGURES, f"Figure {number}", folder)[0]


def of_networks(built, number):
    context = Shape(alphabet_size=2, max_length=9), [*WAYS, "mixed"]
    return draw(built, figures.FIGURES, f"Figure {number}", "kirov_frank/author", *context)


def panels_by_cue_and_length(figure):
    rows = np.reshape(figure.axes, (2, 3))
    assert [ax.get_title() for ax in rows[0]] == [f"Length {length}" for length in LENGTHS]
    ways = [row[0].get_ylabel().split()[0].lower() for row in rows]
    assert sorted(ways) == sorted(WAYS)
    return [(ways[row], LENGTHS[column], ax) for (row, column), ax in np.ndenumerate(rows)]


def line_like(sample, ax):
    """Find the curve that a legend's sample stands for, by its dashes and its markers."""

    def is_hollow(line):
        return line.get_markerfacecolor() == "white"

    lines = [line for line in ax.lines if line.get_linestyle() == sample.get_linestyle()]
    if sample.get_marker() == "None":
        [line] = [line for line in lines if line.get_marker() != "x"]
    else:
        lines = [line for line in lines if line.get_marker() == sample.get_marker()]
        [line] = [line for line in lines if is_hollow(line) == is_hollow(sample)]
    return line


def test_figure_1_has_the_layers_and_connections_of_the_trained_networks(built, recall_networks):
    net, texts = recall_networks["mixed"][0], of_machines(built, 1).axes[0].texts
    boxes = {text.get_position(): text.get_text() for text in texts if text.get_bbox_patch()}
    last_lines = {text.split()[0]: text.splitlines()[-1].split() for text in boxes.values()}
    assert (tuple(last_lines["Input"]), tuple(last_lines["Output"])) == (net.inputs, net.outputs)
    assert (last_lines["Bias"], set(net.b_hidden), set(net.b_output)) == (["−1"], {-1}, {0})
    arrows = {
        (boxes[arrow.xyann].split()[0], boxes[arrow.xy].split()[0], arrow.arrowprops["linestyle"])
        for arrow in texts
        if isinstance(arrow, Annotation)
    }
    assert arrows == {
        ("Input", "Hidden", "-"),
        ("Context", "Hidden", "-"),
        ("Bias", "Hidden", "-"),
        ("Hidden", "Output", "-"),
        ("Hidden", "Context", "--"),
    }


def test_figure_2_has_each_string_at_its_binary_fraction(built):
    axes = {ax.get_title(): ax for ax in of_machines(built, 2).axes}
    samples = legend_of(axes["Forward recall (equation 10)"])
    symbol_of = {to_hex(sample.get_color()): name[-1] for name, sample in samples.items()}
    strings = [string for length in range(1, 7) for string in naive.binary_strings(length)]
    for title, stored in (
        ("Forward recall (equation 10)", naive.queue),
        ("Backward recall (equation 9)", naive.stack),
    ):
        branches = axes[title].collections[0]
        drawn = [
            (*ends.ravel(), symbol_of[to_hex(colour)])
            for ends, colour in zip(branches.get_segments(), branches.get_colors(), strict=True)
        ]
        expected = [(stored(s[:-1]), len(s) - 1, stored(s), len(s), s[-1]) for s in strings]
        assert sorted(drawn) == sorted(expected)


@pytest.mark.parametrize(("number", "task"), [(3, "forward"), (6, "backward"), (9, "mixed")])
def test_figures_3_6_and_9_have_the_errors_at_each_position(built, recall_networks, number, task):
    nets, (figure, note) = recall_networks[task].values(), of_networks(built, number)
    assert f"Mean of {len(nets)} networks" in note
    for ax, length in zip(figure.axes, LENGTHS, strict=True):
        ways = WAYS if task == "mixed" else [task]
        expected = {way: [naive.errors(net, length, way) for net in nets] for way in ways}
        if task == "mixed":
            expected["combined"] = np.mean([expected[way] for way in WAYS], axis=0)
        lines = {line.get_label(): line for line in ax.lines}
        assert ax.get_title() == f"Length {length}"
        assert set(lines) == set(legend_of(figure)) == {*expected, "chance"}
        assert list(lines["chance"].get_ydata()) == [0.5, 0.5]
        for name, errors in expected.items():
            assert_curve_and_band(lines[name], *naive.with_interval(errors))


@pytest.mark.parametrize(("number", "task"), [(4, "forward"), (7, "backward"), (10, "mixed")])
def test_figures_4_7_and_10_have_the_states_correlations(built, recall_networks, number, task):
    maps = [naive.similarity_map(net) for net in recall_networks[task].values()]
    assert_map(of_networks(built, number)[0], np.mean(maps, axis=0), black=-1)


@pytest.mark.parametrize(
    ("number", "machine"), [(5, "queue"), (8, "stack"), (11, "independent"), (12, "pointer")]
)
def test_figures_5_8_11_and_12_have_the_machines_distances(built, number, machine):
    expected = naive.distance_map(machine)
    assert_map(of_machines(built, number), expected, black=pytest.approx(expected.min()))


def test_figure_13_has_the_errors_of_both_recalls(built, recall_networks):
    nets, (figure, _) = recall_networks["mixed"].values(), of_networks(built, 13)
    samples = legend_of(figure)
    for way, length, ax in panels_by_cue_and_length(figure):
        for recall, name in ((1, "first recall"), (2, "second recall")):
            errors = [naive.errors(net, length, way, recall) for net in nets]
            assert_curve_and_band(line_like(samples[name], ax), *naive.with_interval(errors))
        repeating = [naive.errors_of_repeating(net, length, way) for net in nets]
        assert_curve(line_like(samples["repeating the last answer"], ax), np.mean(repeating, 0))


def test_figure_14_has_the_missing_information_and_the_models_lines(built, recall_networks):
    nets, (figure, _) = list(recall_networks["mixed"].values()), of_networks(built, 14)
    samples, coefficients = legend_of(figure), naive.regression(nets)
    for way, length, ax in panels_by_cue_and_length(figure):
        crosses = [line for line in ax.lines if line.get_marker() == "+"]
        for recall, name in ((1, "first"), (2, "second")):
            pooled = naive.information(nets, length, way, recall)
            assert_curve(line_like(samples[f"{name} recall"], ax), 1 - pooled)
            model = naive.logistic(naive.predictors(length, way, recall) @ coefficients)
            assert_curve(line_like(samples[f"model, {name}"], ax), 1 - model)
            singly = [naive.information([net], length, way, recall) for net in nets]
            assert_curve(crosses[recall - 1], 1 - np.mean(singly, axis=0))
