"""The job that writes the report: one page that needs no other file and no network."""

from functools import partial

from srnlab.jobs.files import Files
from srnlab.report.dag import dag_layout
from srnlab.report.explorer import explorer_data
from srnlab.report.gallery import Gallery
from srnlab.report.packing import pack_all
from srnlab.report.rendering import render, results_of
from srnlab.report.scorecard import scorecard
from srnlab.verdicts import ORDINARY_DISTANCE


def run(files: Files) -> None:
    results = results_of(files)
    gallery = Gallery(results)
    page = render(
        "report.html",
        results,
        gallery,
        packed=pack_all({file: results.path(file) for file in gallery.files}),
        scorecard=partial(scorecard, results),
        ordinary_distance=ORDINARY_DISTANCE,
        dag=dag_layout(results.manifest.rules),
        explorer=explorer_data(results),
    )
    files.output("page").write_text(page, "utf-8")

    # The page loads this empty picture to learn whether the tables lie beside it.
    files.output("mark").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'
    )
