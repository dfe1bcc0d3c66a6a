"""How often the intervals of shares mislead, in 2,000 simulated experiments for each case."""

import numpy as np
import pandas as pd
import pytest

from srnlab.analysis.estimates import Observations, Scale, Strata
from srnlab.verdicts import INCONCLUSIVE, decide

RUNS, MOST_FALSE, SEEDS = 2_000, 0.09, 20


def answers(rng, share, items, slip=0.01):
    """Give runs × items × seeds. An item is right, or wrong, for all but a few networks."""
    is_easy = rng.random((RUNS, items, 1)) < (share - slip) / (1 - 2 * slip)
    return is_easy ^ (rng.random((RUNS, items, SEEDS), np.float32) < slip)


def estimates(*cells, same_items=True):
    """Estimate each run's share in one cell, or its difference between two."""
    runs, sizes = len(cells[0]), [cell.shape[1] for cell in cells]
    names = np.arange(runs * len(cells)).astype(str).reshape(runs, -1)
    items = np.concatenate([np.arange(size) for size in sizes]) if same_items else range(sum(sizes))
    observations = Observations(
        pd.DataFrame({"cell": names.repeat(sizes, axis=1).ravel()}),
        np.concatenate(cells, axis=1).reshape(-1, SEEDS).astype(float),
        np.tile(items, runs),
        Scale.SHARE,
    )
    strata = Strata(observations, ["cell"])
    return [strata.estimate(dict(zip(zip(run), (1, -1), strict=False))) for run in names.tolist()]


def is_decided(found, true_share):
    """At the true share, either verdict is a false one."""
    return np.array([decide(e.low, e.high, true_share, "above") != INCONCLUSIVE for e in found])


@pytest.mark.parametrize("items", [10, 16, 24, 33, 48, 68, 100])
def test_false_verdicts_are_rare_when_all_networks_agree_on_each_item(items):
    """A run is then known by its number of right items, so each number is estimated only once."""
    right = np.arange(items) < np.arange(items + 1)[:, None]
    by_count = estimates(right[..., None].repeat(SEEDS, axis=2))
    rng = np.random.default_rng(items)
    for share in np.arange(50, 98) / 100:
        assert is_decided(by_count, share)[rng.binomial(items, share, RUNS)].mean() <= MOST_FALSE


@pytest.mark.parametrize(("share", "items"), [(0.5, 10), (0.9, 24), (0.97, 100)])
def test_false_verdicts_are_rare_when_networks_slip(share, items):
    found = estimates(answers(np.random.default_rng(0), share, items))
    assert is_decided(found, share).mean() <= MOST_FALSE


@pytest.mark.parametrize(
    ("share", "sizes", "same_items"),
    [(0.9, (8, 48), False), (0.97, (10, 100), False), (0.5, (100, 100), True)],
)
def test_false_contrasts_are_rare(share, sizes, same_items):
    rng = np.random.default_rng(1)
    found = estimates(*(answers(rng, share, size) for size in sizes), same_items=same_items)
    assert np.mean([each.p < 0.05 for each in found]) <= MOST_FALSE


@pytest.mark.parametrize(("items", "second_seed"), [(32, 2), (72, 3)])
def test_a_share_of_three_quarters_is_told_from_one_half(items, second_seed):
    """From the same random numbers, the better cell gets right what the worse one does."""
    better = answers(np.random.default_rng(2), 0.75, items)
    worse = answers(np.random.default_rng(second_seed), 0.5, items)
    assert np.mean([each.low > 0 for each in estimates(better, worse)]) > 0.8


@pytest.mark.parametrize(("share", "seeds"), [(0.5, 10), (0.9, 20)])
def test_false_contrasts_of_a_yes_or_no_are_rare(share, seeds):
    values = np.random.default_rng(3).random((2 * RUNS, seeds)) < share
    names = np.arange(2 * RUNS).astype(str)
    cells = Observations(pd.DataFrame({"cell": names}), values * 1.0, scale=Scale.YES_OR_NO)
    strata = Strata(cells, ["cell"])
    p = [strata.estimate({(a,): 1, (b,): -1}).p for a, b in names.reshape(-1, 2).tolist()]
    assert np.mean(np.array(p) < 0.05) <= MOST_FALSE
