"""Draw the figures that need no trained network."""

from srnlab.jobs.figures import draw_figures
from srnlab.jobs.workspace import Workspace
from srnlab.papers.kirov_frank.figures.ideal import FIGURES


def run(job: Workspace) -> None:
    draw_figures(job, FIGURES)
