"""Time the contenders side by side, after checking that they compute the same update."""

import math
import statistics
import time
from importlib import import_module
from importlib.util import find_spec

import numpy as np

from benchmarks.engine import Engine
from benchmarks.peak import multiply_adds_per_second
from benchmarks.plain_numba import PlainNumba
from benchmarks.workloads import Contender, Entry, Workload, workloads
from srnlab.engine.archive import ARRAYS
from srnlab.engine.randomness import Stream

_CHECKED_EXAMPLES = 100
_REPEATS, _SECONDS = 5, 0.3


def entries() -> dict[str, Entry]:
    found: dict[str, Entry] = {"srnlab": Engine, "plain Numba": PlainNumba}
    for name, package, kind in (("JAX", "jax", "Jax"), ("PyTorch", "torch", "Torch")):
        if find_spec(package):
            found[name] = getattr(import_module(f"benchmarks.with_{package}"), kind)
        else:
            print(f"{name} is left out. To add it: pip install -e '.[benchmarks]'")
    return found


def check_same_update(work: Workload, contenders: dict[str, Contender]) -> None:
    """Each must agree with the first to a thousandth of how far the weights moved."""
    order, _ = work.epoch(Stream("check"))
    after = {
        name: each.weights_after(order[:_CHECKED_EXAMPLES]) for name, each in contenders.items()
    }
    reference = next(iter(after.values()))
    for name, weights in after.items():
        for array in set(ARRAYS) & set(weights):
            moved = np.abs(reference[array] - getattr(work.network, array)).max()
            if not np.abs(np.asarray(weights[array]) - reference[array]).max() <= 1e-3 * moved:
                raise SystemExit(f"{name} computes another {array} in {work.name}")


def _timed(contender: Contender, rounds: int) -> tuple[float, int]:
    start = time.perf_counter()
    count = contender.train(rounds)
    return time.perf_counter() - start, count


def seconds_each(contenders: dict[str, Contender]) -> dict[str, float]:
    """The median of repeats that take turns, so that a noisy moment hits all alike."""
    rounds = {}
    for name, contender in contenders.items():
        contender.train(1)  # compiles
        rounds[name] = min(300, math.ceil(_SECONDS / _timed(contender, 1)[0]))
    samples: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(_REPEATS):
        for name, contender in contenders.items():
            seconds, count = _timed(contender, rounds[name])
            samples[name].append(seconds / count)
    return {name: statistics.median(times) for name, times in samples.items()}


def main() -> None:
    kinds, peak = entries(), multiply_adds_per_second()
    print(f"\nMeasured peak: {peak / 1e9:.1f} billion float32 multiply-adds a second.")
    print("Microseconds for one example or item, and how many times srnlab's that is:\n")
    print("| Work | " + " | ".join(kinds) + " | srnlab's share of the peak |")
    print("|---" * (len(kinds) + 2) + "|")
    for work in workloads():
        contenders = {name: kind(work) for name, kind in kinds.items()}
        check_same_update(work, contenders)
        own, *others = seconds_each(contenders).values()
        cells = [f"{own * 1e6:.2f}", *(f"{t * 1e6:.1f} ({t / own:,.1f}×)" for t in others)]
        print(
            f"| {work.name} | {' | '.join(cells)} | {work.multiply_adds() / own / peak:.0%} |",
            flush=True,
        )
