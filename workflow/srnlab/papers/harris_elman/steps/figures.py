"""Draw one reading's table and figures."""

from srnlab.jobs.figures import draw_figures
from srnlab.jobs.workspace import Workspace
from srnlab.papers.harris_elman.figures.replication import FIGURES


def run(job: Workspace) -> None:
    draw_figures(job, FIGURES)
