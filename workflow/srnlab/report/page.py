"""The job that writes the report: one page that needs no other file and no network."""

import shlex
from functools import partial
from pathlib import Path

from srnlab.files import sha256
from srnlab.jobs.files import Files
from srnlab.report.dag import dag_layout
from srnlab.report.explorer import explorer_data
from srnlab.report.gallery import Gallery
from srnlab.report.packing import pack_all
from srnlab.report.rendering import render, results_of
from srnlab.report.scorecard import our_scorecard, scorecard
from srnlab.verdicts import ORDINARY_DISTANCE


def _size_of_mark(manifest: Path) -> tuple[int, int]:
    """Give the size of the empty picture that the page loads, to learn if its tables are there.

    A page on disk can read nothing of a file but a picture's size, so that names the build.
    """
    width, height = divmod(int(sha256(manifest)[:7], 16), 2**14)
    return width + 2, height + 2


def _command(arguments: list[str], targets: list[str]) -> str:
    return shlex.join(["srnlab", "run", *targets, "--cores", "8", *arguments])


def run(files: Files) -> None:
    mark = _size_of_mark(files.input("manifest"))
    results = results_of(files)
    gallery = Gallery(results)
    page = render(
        "report.html",
        results,
        gallery,
        packed=pack_all({file: results.path(file) for file in gallery.files}),
        scorecard=partial(scorecard, results),
        our_scorecard=partial(our_scorecard, results),
        ordinary_distance=ORDINARY_DISTANCE,
        dag=dag_layout(results.manifest.rules),
        explorer=explorer_data(results),
        mark=mark,
        command=partial(_command, results.manifest.arguments or []),
    )
    files.output("page").write_text(page, "utf-8")

    width, height = mark
    files.output("mark").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"/>'
    )
