"""Measure the margins at every checkpoint, on an order of scripts that the network never saw."""

import pandas as pd

from srnlab.analysis.subjects import labelled
from srnlab.engine.outcome import FINISHED
from srnlab.jobs.workspace import Workspace
from srnlab.papers.harris_elman.evaluation import Items
from srnlab.store.networks import read_block
from srnlab.store.tables import read_table, write_bundle


def run(job: Workspace) -> None:
    block, items = read_block(job.input("*.npz")), Items(read_table(job.input("corpus.csv")))
    parts = [
        items.margins({kept.seed: items.run(kept.network, kept.seed, fresh=True)}).assign(
            checkpoint=kept.epochs, presented=int(kept.curve[-1, 0])
        )
        for kept in block.outcomes
        if kept.status == FINISHED
    ] or [items.margins({}).assign(checkpoint=0, presented=0)]
    margins = labelled(pd.concat(parts, ignore_index=True), regime=block.settings["regime"])
    write_bundle(job.output(), {"margins": margins})
