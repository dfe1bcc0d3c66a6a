"""What `srnlab network` shows of a network that was trained on a user's corpus."""

import pandas as pd

from srnlab.analysis.mistakes import mistakes
from srnlab.analysis.subjects import labelled
from srnlab.engine.corpus import Corpus
from srnlab.store.cache import CachedStudy
from srnlab.store.corpora import read_examples


def corpus_mistakes(study: CachedStudy, seed: int) -> dict[str, pd.DataFrame]:
    network, no_target = study.outcome(seed).network, study.block(seed).settings["no_target"]
    splits = {}
    for split in ("train", "test"):
        if examples := read_examples(study.trained_on(seed, f"corpus/{split}.csv")):
            corpus = Corpus(examples, network.inputs, network.outputs, no_target)
            splits[split] = mistakes(network, corpus, corpus.lengths)
    return {
        name: pd.concat([labelled(own[name], split=split) for split, own in splits.items()])
        for name in splits["train"]
    }
