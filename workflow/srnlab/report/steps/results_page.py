"""Write docs/results.md, and copy its pictures from the last reading of each paper."""

import shutil

from srnlab.errors import InputError
from srnlab.jobs.workspace import Workspace
from srnlab.report.pages import render
from srnlab.report.results import PAPERS, Results


def run(job: Workspace) -> None:
    results = Results(job.inputs)
    if not all(map(results.studies, PAPERS)):
        raise InputError("the results page covers both papers, and the config leaves one out")
    for picture, partial in job.outputs.items():
        if picture.suffix == ".png":
            shutil.copyfile(job.all_inputs(picture.name)[-1], partial)
    job.output("*.md").write_text(render("results.md", results), "utf-8")
