"""The step that measures the margins at each checkpoint, on an unseen order of the scripts."""

import pandas as pd

from srnlab.analysis.subjects import labelled
from srnlab.engine.outcome import FINISHED
from srnlab.steps.files import Files
from srnlab.store.networks import read_block
from srnlab.store.tables import read_table, write_bundle
from srnlab.studies.harris_elman.evaluation import Items


def run(files: Files, regime: str) -> None:
    block, items = read_block(files.input("checkpoints")), Items(read_table(files.input("corpus")))
    parts = [
        items.margins({kept.seed: items.run(kept.network, kept.seed, fresh=True)}).assign(
            checkpoint=kept.epochs, presented=int(kept.curve.presented[-1])
        )
        for kept in block.outcomes
        if kept.status == FINISHED
    ] or [items.margins({}).assign(checkpoint=0, presented=0)]
    margins = labelled(pd.concat(parts, ignore_index=True), regime=regime)
    write_bundle(files.output("margins"), {"margins": margins})
