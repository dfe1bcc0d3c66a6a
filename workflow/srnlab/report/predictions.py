"""The job that joins the predictions' answers into one table."""

import pandas as pd

from srnlab.analysis.subjects import labelled
from srnlab.jobs.files import Files
from srnlab.store.tables import read_table, write_table


def run(files: Files, papers: list[str]) -> None:
    answers = zip(papers, files.inputs("answers"), strict=True)
    rows = [labelled(read_table(path), paper=paper) for paper, path in answers]
    write_table(files.output("predictions"), pd.concat(rows))
