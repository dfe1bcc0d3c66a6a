"""The job that writes docs/results.md and copies its pictures."""

import shutil

from srnlab.jobs.files import Files
from srnlab.report.rendering import render, results_of


def run(files: Files) -> None:
    for picture in files.inputs("pictures"):
        shutil.copyfile(picture, files.output(picture.stem))
    files.output("page").write_text(render("results.md", results_of(files)), "utf-8")
