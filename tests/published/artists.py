"""Drawing a published figure from a build's tables, and reading the numbers off it."""

import numpy as np
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

import srnlab


def draw(built, plots, heading, folder, *context):
    """Give the figure whose title begins like `Figure 3`, and the note under it."""
    [plot] = [plot for plot in plots if plot.title.startswith(f"{heading}. ")]
    kind, number = heading.split()
    assert plot.name.startswith(f"fig{number:0>2}_" if kind == "Figure" else f"table{number}_")
    figure = Figure()
    note = plot.draw(figure, lambda name: srnlab.table(f"{folder}/{name}", built.data), *context)
    return figure, note


def legend_of(owner):
    """Give each entry's sample line, under its words."""
    [legend] = owner.legends if isinstance(owner, Figure) else [owner.get_legend()]
    names = [" ".join(text.get_text().split()) for text in legend.texts]
    return dict(zip(names, legend.legend_handles, strict=True))


def assert_curve(line, expected):
    """The line has these values at 1, 2, 3 and so on, and its axes show them the right way up."""
    assert list(line.get_xdata()) == list(range(1, len(expected) + 1))
    np.testing.assert_allclose(line.get_ydata(), expected, atol=1e-6)
    (left, right), (bottom, top) = line.axes.get_xlim(), line.axes.get_ylim()
    assert left <= 1 <= len(expected) <= right
    assert bottom <= min(expected) <= max(expected) <= top


def assert_curve_and_band(line, mean, low, high):
    """Of the bands in the line's colour, exactly one runs from `low` to `high`."""
    assert_curve(line, mean)
    matches = 0
    for band in line.axes.collections:
        x, y = band.get_paths()[0].vertices.T
        edges = [(y[x == place].min(), y[x == place].max()) for place in line.get_xdata()]
        has_colour = to_hex(band.get_facecolor()[0]) == to_hex(line.get_color())
        matches += has_colour and np.allclose(np.transpose(edges), [low, high], atol=1e-6)
    assert matches == 1


def assert_map(figure, expected, black):
    """The squares' greys and their printed numbers are both those expected."""
    ax = figure.axes[0]
    [image] = ax.images
    np.testing.assert_allclose(image.get_array(), expected, atol=1e-6)
    assert list(image.get_extent()) == [0.5, 9.5, 9.5, 0.5]
    assert image.get_clim() == (black, 1)
    assert [to_hex(image.cmap(end)) for end in (0.0, 1.0)] == ["#000000", "#ffffff"]
    printed = np.full((9, 9), np.nan)
    for text in ax.texts:
        j, i = text.get_position()
        printed[i - 1, j - 1] = float(text.get_text().replace("−", "-"))
    np.testing.assert_allclose(printed, expected, atol=0.00501)
