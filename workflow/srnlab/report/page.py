"""The job that writes the report: one page that needs no other file and no network."""

from srnlab.jobs.files import Files
from srnlab.report.dag import dag_layout
from srnlab.report.explorer import explorer_data
from srnlab.report.gallery import Gallery
from srnlab.report.rendering import render, results_of


def run(files: Files) -> None:
    results = results_of(files)
    dag, explorer = dag_layout(results.manifest.rules), explorer_data(results)
    page = render("report.html", results, dag=dag, explorer=explorer, gallery=Gallery(results))
    files.output("page").write_text(page, "utf-8")

    # The page loads this empty picture to learn whether the tables lie beside it.
    files.output("mark").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'
    )
