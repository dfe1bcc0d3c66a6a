"""The job that draws a measure's curve as a figure of the article."""

from functools import partial

from srnlab.config.calls import Definition
from srnlab.corpora.article.checks import GIVES_NO_CURVE
from srnlab.corpora.experiments.figures import by_cell, by_point, caption_of, is_curve
from srnlab.errors import InputError
from srnlab.jobs.description import Labels
from srnlab.jobs.figures import Plot, draw_figures
from srnlab.jobs.files import Files
from srnlab.store.tables import read_table


def run(
    files: Files,
    figure: str,
    title: str,
    measure: str,
    definition: Definition,
    axes: list[str],
    seeds: int,
    labels: Labels,
) -> None:
    summary = read_table(files.input("summary"))
    if is_curve(summary, axes):
        draw = partial(by_point, axes, seeds)
    elif summary.n.any():
        raise InputError(f"article.figures.{figure}.curve: {measure} {GIVES_NO_CURVE}")
    else:  # no network has a score, and the figure says why
        draw = partial(by_cell, measure, measure, axes, seeds)
    draw_figures(files, [Plot("figure", title, caption_of(definition), draw)], labels)
