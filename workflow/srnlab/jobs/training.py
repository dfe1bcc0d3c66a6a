"""The one job that trains: a block of seeds of any study."""

from typing import Any

from srnlab.jobs.blocks import seeds_of
from srnlab.jobs.files import Files
from srnlab.jobs.functions import function_named, typed_arguments
from srnlab.store.networks import Block, write_block


def run(
    files: Files,
    trainer: str,
    settings: dict[str, Any],
    details: dict[str, Any],
    block: str,
    fingerprint: str,
) -> None:
    train, seeds = function_named(trainer), seeds_of(block)
    outcomes = list(train(files, seeds, **typed_arguments(train, {"settings": settings}, details)))
    stored = {**settings, **details, "block": [seeds.start, seeds.stop]}
    write_block(files.output("networks"), Block(outcomes, stored, fingerprint))
