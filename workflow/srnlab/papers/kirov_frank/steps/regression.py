"""Fit the logistic regression to the mixed networks, pooled and one by one."""

from srnlab.jobs.tables import input_tables, write_tables
from srnlab.jobs.workspace import Workspace
from srnlab.papers.kirov_frank.recall import shown_lengths
from srnlab.papers.kirov_frank.regression import pooled_regression, regression_by_seed


def run(job: Workspace) -> None:
    tables, size = input_tables(job), job.settings["alphabet_size"]
    confusions, information = (
        tables(n).query("task == 'mixed'") for n in ("confusions", "information")
    )
    pooled, summary = pooled_regression(confusions, size)
    by_seed = regression_by_seed(information, size, shown_lengths(job.settings["max_length"]))
    write_tables(job, pooled | {"regression_by_seed": by_seed})
    job.output("*.txt").write_text(summary, "utf-8")
