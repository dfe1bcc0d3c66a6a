"""An article with a grid, stimuli, a curve, checkpoints and a drawing, wherever it is built."""

import shutil

import pytest
from bs4 import BeautifulSoup
from PIL import Image
from scipy import stats

import srnlab
from tests.project import ROOT


def write_article(folder):
    shutil.copytree(ROOT / "tests/fixtures/article", folder, dirs_exist_ok=True)


def assert_article_is_right(folder, config, dpi):
    """`folder` holds `data` and `figures`. The curve must be what training in memory gives."""
    data, cell = folder / "data", "corpora/g/cells/learning_rate-0.1"
    points = srnlab.table("corpora/g/measures/growth", data)
    assert list(points) == ["learning_rate", "seed", "epoch", "value"]
    assert len(points) == 2 * 9 * 3  # one seed has no curve
    fast = points[points.learning_rate == "0.1"].pivot(
        index="seed", columns="epoch", values="value"
    )
    networks = srnlab.checkpoints(cell, 4, epochs=[0, 1, 2], config=config)
    assert list(fast.loc[4]) == pytest.approx([net.largest_weight for net in networks.values()])
    last = srnlab.table("corpora/g/measures/growth_summary", data).iloc[-1]
    expected = stats.ttest_1samp(fast[2], 0).confidence_interval()
    assert (last.low, last.high, last.n) == pytest.approx((*expected, 9))

    assert Image.open(folder / "figures/mine/effects.png").size == (4 * dpi, 2 * dpi)
    assert (folder / "figures/mine/effects.pdf").read_bytes().startswith(b"%PDF")
    page = BeautifulSoup((folder / "figures/mine.html").read_text("utf-8"), "html.parser")
    assert page.h1.text == page.title.text == "<b>Faster</b> & more"
    assert "<script>alert(1)</script>" in page.select_one("#article").text
    growth, effects = (" ".join(f.text.split()) for f in page.select("#article figure"))
    for words in ("Weights grow.", "<b>Faster</b> is more.", "replicates", "2 had no score"):
        assert words in growth
    assert "The <i>largest</i> weight." in growth
    assert "no part of the definition" not in page.text
    assert "The effect grows." in effects
    assert "Each network's effect." in effects
