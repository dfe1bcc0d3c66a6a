"""The job that trains one cell of a prediction."""

from srnlab.jobs.files import Files
from srnlab.recall.settings import TaskSettings
from srnlab.recall.training import trained_block
from srnlab.store.networks import write_block


def run(files: Files, settings: TaskSettings, block: str, fingerprint: str) -> None:
    write_block(
        files.output("networks"), trained_block(settings, settings.task, block, fingerprint)
    )
