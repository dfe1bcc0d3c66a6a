"""The job that writes docs/results.md and copies its pictures."""

import re
import shutil

from srnlab.jobs.files import Files
from srnlab.report.rendering import render, results_of


def run(files: Files) -> None:
    for picture in files.inputs("pictures"):
        shutil.copyfile(picture, files.output(picture.stem))
    page = render("results.md", results_of(files))
    # Each optional part brings its own blank line, so these pile up where parts meet.
    files.output("page").write_text(re.sub(r"\n{3,}", "\n\n", page), "utf-8")
