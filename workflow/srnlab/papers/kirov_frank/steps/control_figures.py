"""Draw one reading's controls."""

from srnlab.jobs.figures import draw_figures
from srnlab.jobs.workspace import Workspace
from srnlab.papers.kirov_frank.figures.controls import FIGURES


def run(job: Workspace) -> None:
    draw_figures(job, FIGURES)
