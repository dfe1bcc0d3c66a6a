"""Differences between the shares of networks that give a yes, in cells that have the same seeds.

For two cells this is Newcombe's (1998) method 10. Each share's distance to an end of its Wilson
interval takes the place of its standard error, and the distances add up as correlated errors do.
The same sum serves for any weighted sum of shares, such as a difference averaged over another axis.
"""

import numpy as np
from scipy.special import ndtr

from srnlab.analysis.intervals import Z, wilson_interval

_LARGEST_Z = 38.0  # beyond this, p is too small for a float


def _correlations(answers: np.ndarray) -> np.ndarray:
    """Give φ for each two cells. Newcombe's continuity correction lowers a positive one."""
    seeds = answers.shape[1]
    counts = answers.sum(axis=1)
    excess = seeds * answers @ answers.T - np.outer(counts, counts)
    excess = np.where(excess > 0, np.maximum(excess - seeds / 2, 0), excess)
    spreads = np.sqrt(counts * (seeds - counts))
    products = np.outer(spreads, spreads)
    correlations = np.divide(excess, products, out=np.zeros_like(excess), where=products > 0)
    np.fill_diagonal(correlations, 1)
    return correlations


def newcombe_test(answers: np.ndarray, weights: np.ndarray) -> tuple[float, float, float]:
    """Give the interval of a weighted sum of shares, and the p at which that just reaches 0.

    `answers` is cells × seeds, with 1 for a yes and 0 for a no.
    """
    from scipy.optimize import brentq

    seeds = answers.shape[1]
    counts, cell_count = np.unique(answers.sum(axis=1), return_inverse=True)
    correlations = _correlations(answers)
    estimate = float(weights @ answers.mean(axis=1))

    def reach(z: float, upward: bool) -> float:
        intervals = np.array([wilson_interval(int(count), seeds, z) for count in counts])
        share, low, high = intervals[cell_count].T
        distances = weights * np.where((weights > 0) == upward, high - share, share - low)
        return float(np.sqrt(max(distances @ correlations @ distances, 0)))

    def past_zero(z: float) -> float:
        return reach(z, upward=estimate < 0) - abs(estimate)

    if past_zero(0) >= 0:
        z = 0.0
    elif past_zero(_LARGEST_Z) < 0:
        z = _LARGEST_Z
    else:
        z = brentq(past_zero, 0, _LARGEST_Z)
    return estimate - reach(Z, upward=False), estimate + reach(Z, upward=True), 2 * ndtr(-z)
