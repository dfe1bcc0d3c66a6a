"""Table 1 and Figures 1 and 2 show the numbers that the weights give."""

from collections import defaultdict

import numpy as np
import pytest

from srnlab.harris_elman.figures import FIGURES
from tests.published import naive, story
from tests.published.artists import assert_curve_and_band, draw, legend_of

FOLDER = "harris_elman/fitted"


def rows_of_table_1(figure):
    """Give each row's dot, diamond and bar, under its slot and word. A rival has no number."""
    rows = {}
    for ax in figure.axes:
        points = {line.get_marker(): line.get_xydata() for line in ax.lines}
        [bars] = ax.collections
        assert ax.yaxis_inverted()
        assert list(points["None"][:, 0]) == [0.2, 0.2]
        for label, dot, diamond, bar in zip(
            ax.get_yticklabels(), points["o"], points["D"], bars.get_segments(), strict=True
        ):
            assert label.get_position()[1] == dot[1] == diamond[1] == bar[0, 1]
            *number, word = label.get_text().split()
            if number:
                slot = int(number[0])
            assert bool(number) == (word == story.TABLE_1_STORY[slot - 1])
            rows[slot, word] = dot[0], diamond[0], *bar[:, 0]
    return rows


def test_table_1_has_each_words_activation_before_it_comes(built, story_networks, streams):
    outputs = [
        naive.expectations(net, streams[seed][story.TABLE_1_STORY])
        for seed, net in story_networks.items()
    ]
    expected = {}
    for slot, target in enumerate(story.TABLE_1_STORY, 1):
        for word in outputs[0]:
            ours = [output[word][slot - 1] for output in outputs]
            published = story.PRINTED.get((slot, word), np.nan)
            if word == target or ours[0] > 0.2 or published > 0:
                expected[slot, word] = ours[0], published, min(ours), max(ours)
    figure, note = draw(built, FIGURES, "Table 1", FOLDER)
    rows = rows_of_table_1(figure)
    assert sorted(rows) == sorted(expected)
    np.testing.assert_allclose([rows[key] for key in expected], list(expected.values()), atol=1e-6)
    assert "Dots: seed 0. Bars: the range over 10 networks" in note


def test_figure_1_joins_the_words_at_their_mean_distances(built, story_networks):
    clusters = [naive.word_clusters(net) for net in story_networks.values()]
    figure, note = draw(built, FIGURES, "Figure 1", FOLDER)
    [ax] = figure.axes
    leads_to = {tuple(start): tuple(end) for start, _, end in ax.collections[0].get_segments()}
    words_below = defaultdict(set)
    for label in ax.get_yticklabels():
        point = 0, label.get_position()[1]
        while point := leads_to.get(point):
            words_below[point].add(label.get_text())
    drawn = {frozenset(words): height for (height, _), words in words_below.items()}
    assert drawn == pytest.approx(clusters[0])
    assert note.startswith("Seed 0.")

    entries = {"left out of the test": story.LEFT_OUT}
    for name, words in story.CLASSES.items():
        count = sum(story.is_subtree(words, found) for found in clusters)
        entries[f"{name} ({count} of 10)"] = words
    assert entries == {
        name: {
            word.get_text() for word in ax.get_yticklabels() if word.get_color() == key.get_color()
        }
        for name, key in legend_of(figure).items()
    }


def test_figure_2_has_both_versions_paths_and_their_distance(
    built, story_networks, streams, corpus
):
    figure, note = draw(built, FIGURES, "Figure 2", FOLDER)
    left, right, key, below = figure.axes
    paths, variance = story.figure_2_paths(story_networks[0], streams[0], corpus)
    signs = np.sign(left.lines[1].get_xydata()[0] / paths[0][0])  # a component has none of its own
    one, other = (signs * path[:13] for path in paths)
    for ax, title, own, grey in (
        (left, "Laura, John, he", one, other),
        (right, "Ralph, Mary, she", other, one),
    ):
        assert ax.get_title() == title
        drawn = [line.get_xydata() for line in ax.lines]
        np.testing.assert_allclose(drawn, [grey, own, own], atol=1e-6)
        numbered = {int(text.get_text()): text.get_position() for text in ax.texts}
        np.testing.assert_allclose([numbered[step] for step in range(1, 14)], own, atol=1e-6)
    assert f"hold {variance:.0%} of the variance" in note
    to_predict = [line.split("  ") for line in key.texts[0].get_text().splitlines()[1:]]
    assert to_predict == [
        [str(step), first if first == second else f"{first} / {second}"]
        for step, first, second in zip(range(14), *story.PASSAGES, strict=False)
        if step > 0
    ]

    gaps = [story.figure_2_gaps(net, streams[seed], corpus) for seed, net in story_networks.items()]
    curve, end_of_sentence = below.lines
    assert_curve_and_band(curve, *naive.with_interval(gaps))
    assert list(end_of_sentence.get_xdata()) == [13.5, 13.5]
    words = [(label.get_position()[0], label.get_text()) for label in below.get_xticklabels()]
    assert words == list(enumerate(story.PASSAGES[0], 1))
