"""The job that writes one task's examples with their sampling weights."""

from srnlab.jobs.files import Files
from srnlab.recall.settings import RecallCorpus
from srnlab.recall.tasks import task_examples
from srnlab.store.corpora import write_examples


def run(files: Files, settings: RecallCorpus, task: str) -> None:
    write_examples(files.output("corpus"), task_examples(task, settings))
