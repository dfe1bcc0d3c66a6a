"""The step that writes one task's examples with their sampling weights."""

from srnlab.kinds.kirov_frank.settings import RecallCorpus
from srnlab.kinds.kirov_frank.tasks import task_examples
from srnlab.steps.files import Files
from srnlab.store.corpora import write_examples


def run(files: Files, settings: RecallCorpus, task: str) -> None:
    write_examples(files.output("corpus"), task_examples(task, settings))
