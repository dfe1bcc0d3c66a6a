"""Everything that the paper measures, for one block of networks."""

from pathlib import Path

import pandas as pd

from srnlab.engine.corpus import Corpus
from srnlab.jobs.files import Files
from srnlab.jobs.tables import input_tables
from srnlab.kinds.kirov_frank.replication.regression import regression_by_seed
from srnlab.recall.errors import shown_lengths
from srnlab.recall.measures import block_tables, read_corpus
from srnlab.recall.settings import Shape
from srnlab.store.networks import Block, read_block
from srnlab.store.tables import write_bundle


def paper_tables(
    block: Block,
    path: Path,
    shape: Shape,
    trained_on: Corpus,
    tested_on: Corpus,
    ideal: pd.DataFrame,
) -> dict[str, pd.DataFrame]:
    """Measure a stored block, given its corpora and the machines' maps."""
    tables = block_tables(block, path, shape, trained_on, tested_on, ideal)
    mixed = tables["information"].query("task == 'mixed'")
    lengths = shown_lengths(shape.max_length)
    return tables | {"regression_by_seed": regression_by_seed(mixed, shape.alphabet_size, lengths)}


def run(files: Files, shape: Shape) -> None:
    paths = files.input("corpus"), files.input("test_corpus")
    corpora = {path: read_corpus(path, shape) for path in set(paths)}
    trained_on, tested_on = (corpora[path] for path in paths)
    networks, ideal = files.input("networks"), input_tables(files)("maps")
    tables = paper_tables(read_block(networks), networks, shape, trained_on, tested_on, ideal)
    write_bundle(files.output("measures"), tables)
