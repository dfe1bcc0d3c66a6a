"""Curves, drawings and articles: the mistakes that one can make in them."""

from pathlib import Path

import pandas as pd
import pytest
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from scipy import stats

from srnlab.config.calls import Call
from srnlab.config.loading import load_config
from srnlab.corpora.article.drawing import _draw
from srnlab.corpora.experiments.measure_tables import mean_curves
from srnlab.corpora.user_code.curves import check_alike, curve_of
from srnlab.corpora.user_code.planning import load_drawings, load_measures, try_measures
from srnlab.corpora.user_code.processes import in_user_process
from srnlab.errors import InputError
from srnlab.plotting import conditions
from srnlab.store.scope import Scope

pytestmark = pytest.mark.usefixtures("general_kernel")
CODE = """\
import pandas as pd
def curve(network, name=None):
    return pd.Series([1, 2]).rename_axis(name)
def number(network):
    return 1.5
def table(network):
    return pd.DataFrame({"a": [1]})
def drawn(what):
    from matplotlib.figure import Figure
    return eval(what)
"""
ENTRY = "file: text.txt, task: predict, hidden_units: 5"
MEASURES = "measures: {c: 'mine.py:curve', s: 'mine.py:number'}"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, forked_user_code):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(CODE)
    Path("text.txt").write_text("ab\naabb\n")


def plan(figures="", more=MEASURES, top=""):
    article = f"article: {{title: T, figures: {{{figures}}}}}"
    Path("c.yaml").write_text(f"papers: []\n{top}\n{article}\ncorpora: {{x: {{{ENTRY}, {more}}}}}")
    config = load_config(["c.yaml"])
    load_measures(config.corpora)
    load_drawings(config.article)
    try_measures(config.corpora, config.article, Path("data"), lambda study: False)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"figures": "f: {curve: x/cc}"}, "article.figures.f.curve: .* Did you mean 'x/c'"),
        ({"figures": "f: {curve: x/s}"}, "article.figures.f.curve: s gives single numbers"),
        ({"figures": "f: {title: F}"}, "article.figures.f: give either"),
        ({"figures": "../f: {curve: x/c}"}, "article: figures: '../f' is not a safe file name"),
        ({"figures": "f: {draw: 'mine.py:number'}"}, "article.figures.f.draw: mine.py, line 4"),
        ({"figures": "f: {title: Up, then down}"}, "title: within braces, put text with a comma"),
        ({"top": "report: corpora"}, "report: the article's figures go into figures/corpora"),
        ({"top": "depends_on: [probes]"}, "depends_on: probes is neither beside the config"),
        (
            {"more": MEASURES + ", claims: {k: {says: S, measure: s, above: 0, figure: f}}"},
            "corpora.x.claims.k.figure: unknown figure of the article 'f'",
        ),
        (
            {"more": MEASURES + ", claims: {k: {says: S, measure: c, above: 0}}"},
            "corpora.x.claims.k: c gives a curve",
        ),
        ({"more": "measures: {t: 'mine.py:table'}"}, "measures.t: mine.py, line 6: .* DataFrame"),
        ({"more": "measures: {c: {call: 'mine.py:curve', name: n}}"}, "c: the curve's index is"),
        ({"more": "measures: {c: 'mine.py:curve', c_summary: 'mine.py:curve'}"}, "table of means"),
    ],
)
def test_a_mistake_names_its_place_before_training(given, message):
    with pytest.raises(InputError, match=message):
        plan(**given)


@pytest.mark.parametrize(
    ("series", "message"),
    [
        (pd.Series(range(10_001)), "10,001 points"),
        (pd.Series([1, 2], ["a", "a"]), "repeats a label"),
        (pd.Series([1, 2], [[0, 0], [1, 2]]), "several levels"),
        (pd.Series(["a"]), "must be numbers"),
        (pd.Series([1, None], ["a", "b"]), "nan at b for seed 3"),
    ],
)
def test_a_series_that_is_no_curve_is_refused(series, message):
    with pytest.raises(InputError, match=message):
        curve_of(series, "here", 3)


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (pd.Series([1], ["a"]), "seed 2 has 1 points, and not 2"),
        (pd.Series([1, 2], ["b", "a"]), "seed 2 has 'b' in the place of 'a'"),
        (0.5, "a curve for seed 0, and a number for seed 2"),
    ],
)
def test_the_networks_of_a_cell_have_the_same_points(other, message):
    first = curve_of(pd.Series([1, 2], ["a", "b"]), "", 0)
    check_alike([(0, first), (1, None), (2, first)], [])
    other = curve_of(other, "", 2) if isinstance(other, pd.Series) else other
    with pytest.raises(InputError, match=message):
        check_alike([(0, first), (1, None), (2, other)], [])


def test_a_drawing_function_must_return_a_figure():
    for what, message in {
        "Figure().subplots()": "line 8: drawn returned Axes.* `ax.figure`",
        "None": "returned NoneType",
        "Figure()": "an empty figure",
        "Figure((800, 600)).subplots().figure": "in inches",
    }.items():
        call = Call("mine.py", "drawn", {"what": what})
        with pytest.raises(InputError, match=message):
            in_user_process(_draw, call, Scope("data"), Path("f.png"), Path("f.pdf"))


def test_the_documented_settings_give_a_papers_layer_sizes():
    Path("ab.csv").write_text("symbol,a,b\na,1,0\nb,0,1\n")
    Path("pairs.csv").write_text("input,target\naabb,abba\n")
    stream = {"file": "text.txt", "task": "predict", "carry_state": True, "codes": "ab.csv"}
    for entry in (stream, {"file": "pairs.csv", "task": "aligned"}):
        corpora = load_config(overrides=[{"corpora": {"x": entry | {"hidden_units": 2}}}]).corpora
        network = corpora.start("x", corpora.settings("x"), 0).outcome().network
        assert network.w_input.shape == network.w_output.shape == (2, 2)


def test_an_interval_between_points_that_have_none_is_drawn_as_a_bar():
    points = pd.DataFrame({"x": [1, 2, 3] * 3, "value": [5, 1, 5, 5, 2, 5, 5, 3, 5]})
    figure = Figure()
    conditions.mean_curves(
        figure, mean_curves(points, ["x"]), "x", conditions.Arrangement({}, None, []), ""
    )
    [bar] = [line for drawn in figure.findobj(LineCollection) for line in drawn.get_segments()]
    expected = stats.ttest_1samp([1, 2, 3], 0).confidence_interval()
    assert bar.ravel().tolist() == pytest.approx([2, expected.low, 2, expected.high])
