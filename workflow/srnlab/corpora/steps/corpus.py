"""Write a user's training or test table as it was understood."""

from srnlab.corpora.reader import read_tables
from srnlab.jobs.workspace import Workspace
from srnlab.store.corpora import write_examples


def run(job: Workspace) -> None:
    file, *test_file = job.inputs
    training, test = read_tables(file, next(iter(test_file), None), job.settings)
    table = training if job.settings["split"] == "train" else test
    job.confirm(table.digest)
    write_examples(job.output(), table.examples)
