"""The job that measures the margins at each checkpoint, on an unseen order of the scripts."""

import pandas as pd

from srnlab.analysis.subjects import labelled
from srnlab.engine.history import FINISHED
from srnlab.harris_elman.evaluation import Items
from srnlab.harris_elman.stream import vocabulary, with_one_setting
from srnlab.jobs.files import Files
from srnlab.store.networks import read_block
from srnlab.store.tables import read_table, write_bundle


def run(files: Files, regime: str) -> None:
    block, corpus = read_block(files.input("checkpoints")), read_table(files.input("corpus"))
    seen = with_one_setting(corpus) if regime == "fixed_setting" else corpus
    items = Items(seen, vocabulary(corpus))
    parts = [
        items.margins({kept.seed: items.run(kept.network, kept.seed, fresh=True)}).assign(
            checkpoint=kept.epochs, presented=int(kept.curve.presented[-1])
        )
        for kept in block.outcomes
        if kept.status == FINISHED
    ] or [items.margins({}).assign(checkpoint=0, presented=0)]
    margins = labelled(pd.concat(parts, ignore_index=True), regime=regime)
    write_bundle(files.output("margins"), {"margins": margins})
