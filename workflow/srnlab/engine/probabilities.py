"""What a model's outputs mean, and so how they become probabilities."""

import numpy as np

SHARES = "shares"  # each output counts by its share of the total (Luce's rule)
LOGITS = "logits"  # a softmax would turn the outputs into probabilities
PROBABILITIES = "probabilities"
DISTANCES = "distances"  # each output is minus the squared distance from a symbol's code
USUAL_SPREAD = 0.5  # for coded outputs that no training text has calibrated
_SPARE_SHARE = 1e-3  # of the probability, spread over all symbols so that none is impossible


def log_odds(outputs: np.ndarray, meaning: str, spread: float | None = None) -> np.ndarray:
    """Give the logarithms of the symbols' probabilities, up to a constant in each row.

    A probability falls with the distance from a code as in a normal distribution of SD `spread`.
    """
    if meaning == LOGITS:
        return np.array(outputs)
    if meaning == DISTANCES:
        return outputs / (2 * (spread or USUAL_SPREAD) ** 2)
    if meaning == PROBABILITIES:
        return np.log(np.maximum(outputs, np.finfo(float).tiny))
    return np.log(np.maximum(outputs, 0) + _SPARE_SHARE / outputs.shape[-1])


def target_bits(scores: np.ndarray, targets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Give the targets' surprisal, and each row's sum of squared probabilities.

    `scores` are log odds, and are overwritten.
    """
    scores -= scores.max(axis=1, keepdims=True)
    of_target = scores[np.arange(len(targets)), targets]
    odds = np.exp(scores, out=scores)
    total = odds.sum(axis=1)
    return (np.log(total) - of_target) / np.log(2), np.einsum("no,no->n", odds, odds) / total**2
