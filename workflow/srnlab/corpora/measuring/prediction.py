"""How well networks predict a text: for each symbol, and on average beside counting baselines."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import parquet

from srnlab.analysis.surprisal import counted_bits, predicted_symbols, surprisals
from srnlab.engine.corpus import Corpus
from srnlab.engine.network import Network
from srnlab.engine.symbols import UNKNOWN

SURPRISAL = pa.schema(
    {
        "seed": pa.int64(),
        "split": pa.string(),
        "sequence": pa.int64(),
        "position": pa.int64(),
        "symbol": pa.string(),
        "bits": pa.float64(),
        "error": pa.float64(),
    }
)
_MOST_POSITIONS, _MOST_SYMBOLS = 30, 40  # of the summaries
_FAR_WORSE = 1.2
_PREDICTION = ["seed", "split", "bits", "unigram_bits", "bigram_bits", "unknown_share"]


def is_worse_than(network: Network, untrained: Network, corpus: Corpus, is_stream: bool) -> bool:
    """Tell whether training has made the loss on a text far higher than it was before."""
    loss = "bits" if network.output_activation == "softmax" else "error"
    after, before = (surprisals(n, corpus, is_stream)[loss].mean() for n in (network, untrained))
    return bool(after > _FAR_WORSE * before)


def prediction_tables(
    networks: Mapping[int, Network], corpora: Mapping[str, Corpus], is_stream: bool, file: Path
) -> dict[str, pd.DataFrame]:
    """Write every symbol's surprisal to `file`, a network at a time, and give the means."""
    counted = {s: np.mean(counted_bits(corpora["train"], c), axis=1) for s, c in corpora.items()}
    common = predicted_symbols(corpora["train"], is_stream).symbol.value_counts().index
    overall, means = [], defaultdict(list)
    with parquet.ParquetWriter(file, SURPRISAL) as writer:
        for seed, network in networks.items():
            for split, corpus in corpora.items():
                rows = surprisals(network, corpus, is_stream).assign(seed=seed, split=split)
                writer.write_table(pa.Table.from_pandas(rows, SURPRISAL, preserve_index=False))
                unknown = (rows.symbol == UNKNOWN).mean()
                overall.append((seed, split, rows.bits.mean(), *counted[split], unknown))
                shown = {
                    "position": rows[rows.position <= _MOST_POSITIONS],
                    "symbol": rows[rows.symbol.isin(common[:_MOST_SYMBOLS])],
                }
                for by, shown_rows in shown.items():
                    groups = shown_rows.groupby(["seed", "split", by], as_index=False)
                    means[by].append(groups[["bits", "error"]].mean())
    tables = {
        "prediction": pd.DataFrame(
            overall or None, columns=_PREDICTION, dtype=None if overall else float
        )
    }
    for by in ("position", "symbol"):
        nothing = pd.DataFrame(columns=["seed", "split", by, "bits", "error"], dtype=float)
        tables[f"surprisal_by_{by}"] = pd.concat(means[by] or [nothing])
    return tables
