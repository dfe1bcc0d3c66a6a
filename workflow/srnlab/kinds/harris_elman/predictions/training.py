"""The job that trains one cell of a prediction."""

from srnlab.jobs.blocks import seeds_of
from srnlab.jobs.files import Files
from srnlab.kinds.harris_elman.predictions.variants import variant_items
from srnlab.kinds.harris_elman.settings import VariantTraining
from srnlab.kinds.harris_elman.training import start
from srnlab.store.networks import Block, write_block


def run(files: Files, settings: VariantTraining, block: str, fingerprint: str) -> None:
    seeds = seeds_of(block)
    outcomes = [start(settings, variant_items(settings.variant, n), n).finish() for n in seeds]
    stored = settings.model_dump() | {"block": [seeds.start, seeds.stop]}
    write_block(files.output("networks"), Block(outcomes, stored, fingerprint))
