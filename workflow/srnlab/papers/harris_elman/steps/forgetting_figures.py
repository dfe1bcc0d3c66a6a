"""Draw the margins over training time."""

from srnlab.jobs.figures import draw_figures
from srnlab.jobs.workspace import Workspace
from srnlab.papers.harris_elman.figures.forgetting import FIGURES


def run(job: Workspace) -> None:
    draw_figures(job, FIGURES)
