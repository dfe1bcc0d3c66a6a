"""How well the next symbol is predicted, in bits, by a model and by counting."""

import numpy as np
import pandas as pd

from srnlab.engine.corpus import Corpus
from srnlab.engine.model import Subject
from srnlab.engine.probabilities import DISTANCES, LOGITS, PROBABILITIES, target_bits
from srnlab.engine.sequences import pieces, places_of_steps


def step_scores(subject: Subject, corpus: Corpus, is_stream: bool) -> tuple[np.ndarray, np.ndarray]:
    """Give each step's surprisal in bits, and the root mean square error of its output units.

    Logits count as the probabilities that they stand for. Steps without a target get NaN.
    """
    bits, squares = np.full((2, len(corpus.steps.targets)), np.nan)
    for places, states in pieces(subject, corpus, is_stream):
        scored = corpus.steps.targets[places] >= 0
        places, states = places[scored], states[scored]
        targets = corpus.steps.targets[places]
        if not len(targets):
            continue
        bits[places], summed = target_bits(subject.log_odds(states), targets)
        if subject.output_meaning in (LOGITS, PROBABILITIES):
            squares[places] = summed - 2 * 2 ** -bits[places] + 1
            continue
        outputs = subject.read_out(states)
        of_target = outputs[np.arange(len(targets)), targets]
        if subject.output_meaning == DISTANCES:
            squares[places] = -of_target
        else:
            squares[places] = np.square(outputs).sum(axis=1) - 2 * of_target + 1
    return bits, np.sqrt(np.maximum(squares, 0) / subject.output_size)


def predicted_symbols(corpus: Corpus, is_stream: bool) -> pd.DataFrame:
    """List the symbols that are predicted, each with its own place in the text."""
    sequence, position = places_of_steps(corpus)
    scored = np.flatnonzero(corpus.steps.targets >= 0)
    places = scored + 1 if is_stream else scored
    symbols = pd.array(list(corpus.outputs), "str").take(corpus.steps.targets[scored])
    columns = {"sequence": sequence[places], "position": position[places], "symbol": symbols}
    return pd.DataFrame(columns, index=scored)


def surprisals(subject: Subject, corpus: Corpus, is_stream: bool) -> pd.DataFrame:
    """List the symbols that are predicted, with their `bits` and `error`."""
    rows = predicted_symbols(corpus, is_stream)
    bits, errors = step_scores(subject, corpus, is_stream)
    return rows.assign(bits=bits[rows.index], error=errors[rows.index])


def counted_bits(training: Corpus, corpus: Corpus) -> tuple[np.ndarray, np.ndarray]:
    """Give each scored step's surprisal by the training corpus's unigrams and bigrams.

    Unigrams get one count more. Bigrams fall back on them by Witten and Bell's rule, the more so
    the more different symbols have followed an input.
    """
    symbols, contexts = len(training.outputs), len(training.inputs)
    (seen_before, seen), (before, targets) = (
        (each.inputs[each.targets >= 0], each.targets[each.targets >= 0])
        for each in (training.steps, corpus.steps)
    )
    unigram = ((np.bincount(seen, minlength=symbols) + 1) / (len(seen) + symbols))[targets]
    pairs, counts = np.unique(seen_before * symbols + seen, return_counts=True)
    wanted = before * symbols + targets
    place = np.searchsorted(pairs, wanted).clip(max=len(pairs) - 1)
    together = np.where(pairs[place] == wanted, counts[place], 0)
    kinds = np.maximum(np.bincount(pairs // symbols, minlength=contexts), 1)[before]
    totals = np.bincount(seen_before, minlength=contexts)[before]
    return -np.log2(unigram), -np.log2((together + kinds * unigram) / (totals + kinds))
