"""How well the next symbol is predicted, in bits, by a model and by counting."""

import numpy as np

from srnlab.analysis.sequences import pieces
from srnlab.engine.corpus import Corpus
from srnlab.engine.model import Subject
from srnlab.engine.network import Network

_SPARE_SHARE = 1e-3  # of the probability, spread over all symbols so that none is impossible
_SPREADS = np.geomspace(0.01, 10, 61)
_CALIBRATING_STEPS = 5_000


def _share_of_target(outputs: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """Read outputs as probabilities by their share of the total (Luce's rule)."""
    positive = np.maximum(outputs, 0) + _SPARE_SHARE / outputs.shape[1]
    return positive[np.arange(len(targets)), targets] / positive.sum(axis=1)


def _bits_of_scores(scores: np.ndarray, targets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Give the targets' surprisal under a softmax, and each row's sum of squared probabilities."""
    scores -= scores.max(axis=1, keepdims=True)
    own = scores[np.arange(len(targets)), targets]
    odds = np.exp(scores, out=scores)
    total = odds.sum(axis=1)
    return (np.log(total) - own) / np.log(2), np.einsum("no,no->n", odds, odds) / total**2


def best_spread(network: Network, corpus: Corpus, is_stream: bool) -> float:
    """Find the `spread` under which a network with output codes predicts a corpus best."""
    stride, bits = max(1, len(corpus.steps.targets) // _CALIBRATING_STEPS), np.zeros_like(_SPREADS)
    for places, states in pieces(network, corpus, is_stream):
        used = (corpus.steps.targets[places] >= 0) & (places % stride == 0)
        outputs, targets = network.read_out(states[used]), corpus.steps.targets[places[used]]
        bits += [_bits_of_scores(outputs / (2 * each**2), targets)[0].sum() for each in _SPREADS]
    return float(_SPREADS[bits.argmin()])


def step_scores(
    subject: Subject, corpus: Corpus, is_stream: bool, spread: float = 1
) -> tuple[np.ndarray, np.ndarray]:
    """Give each step's surprisal in bits, and the root mean square error of its output units.

    With output codes, a symbol's probability falls with the distance from its code, as for a
    normal distribution of SD `spread`. Steps without a target get NaN.
    """
    bits, squares = np.full((2, len(corpus.steps.targets)), np.nan)
    network = subject if isinstance(subject, Network) else None
    units = len(network.w_output if network else subject.outputs)
    for places, states in pieces(subject, corpus, is_stream):
        scored = corpus.steps.targets[places] >= 0
        places, states = places[scored], states[scored]
        targets = corpus.steps.targets[places]
        if network and network.output_activation == "softmax":
            # Single precision is the weights' own, and is much faster for large vocabularies.
            scores = states.astype(np.float32) @ network.w_output.T + network.b_output
            bits[places], summed = _bits_of_scores(scores, targets)
            squares[places] = summed - 2 * 2 ** -bits[places] + 1
            continue
        outputs = subject.read_out(states)
        own = outputs[np.arange(len(targets)), targets]
        if network and network.output_codes is not None:
            bits[places] = _bits_of_scores(outputs / (2 * spread**2), targets)[0]
            squares[places] = -own
        else:
            bits[places] = -np.log2(_share_of_target(outputs, targets))
            squares[places] = np.square(outputs).sum(axis=1) - 2 * own + 1
    return bits, np.sqrt(np.maximum(squares, 0) / units)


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
