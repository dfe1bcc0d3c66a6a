"""Draw one corpus's figures."""

from srnlab.corpora.figures import FIGURES
from srnlab.jobs.figures import draw_figures
from srnlab.jobs.workspace import Workspace


def run(job: Workspace) -> None:
    draw_figures(job, FIGURES)
