"""Write one task's examples with their sampling weights."""

from srnlab.jobs.workspace import Workspace
from srnlab.papers.kirov_frank.tasks import task_examples
from srnlab.store.corpora import write_examples


def run(job: Workspace) -> None:
    write_examples(job.output(), task_examples(job.settings["task"], job.settings))
