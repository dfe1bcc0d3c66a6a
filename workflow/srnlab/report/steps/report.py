"""Write the report: one page that needs no other file and no network."""

from srnlab.jobs.workspace import Workspace
from srnlab.report.dag import dag_layout
from srnlab.report.explorer import explorer_data
from srnlab.report.pages import render
from srnlab.report.results import Results


def run(job: Workspace) -> None:
    results = Results(job.inputs)
    dag, explorer = dag_layout(results.manifest["rules"]), explorer_data(results)
    job.output().write_text(render("report.html", results, dag=dag, explorer=explorer), "utf-8")
