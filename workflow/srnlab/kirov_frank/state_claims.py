"""The paper's claims about hidden states. They can be put to untrained networks as well."""

from collections.abc import Callable, Iterator, Mapping

import numpy as np
import pandas as pd

from srnlab.analysis.similarity import pearson
from srnlab.kirov_frank.ideal_distances import as_maps
from srnlab.kirov_frank.section import PAPER_TASKS
from srnlab.store.tables import Tables
from srnlab.verdicts import TOLERANCE, Claim, direction, value, with_remark

_LEAST_RISE = 0.01  # without it, untrained networks pass with a rise of 10⁻¹²
_FITS = (
    ("forward", "queue", 5),
    ("forward", "pointer", 12),
    ("backward", "stack", 8),
    ("mixed", "independent", 11),
    ("mixed", "pointer", 12),
)
_MACHINES = {
    "queue": "the paper's queue",
    "stack": "the paper's stack",
    "independent": "the machine with two stores",
    "pointer": "the machine with one store and two pointers",
}
_DEPLETION_CASES = {
    "forward": ("forward", "forward"),
    "backward": ("backward", "backward"),
    "mixed_forward": ("mixed", "forward"),
    "mixed_backward": ("mixed", "backward"),
}


def asymmetry(similarity: np.ndarray) -> float:
    """Average sim(i, i + k) − sim(i, i − k) over all i and k for which both exist."""
    size = len(similarity)
    pairs = [(i, k) for i in range(size) for k in range(1, min(i, size - 1 - i) + 1)]
    i, k = np.array(pairs).T
    return float(np.mean(similarity[i, i + k] - similarity[i, i - k]))


def near_asymmetry(similarity: np.ndarray) -> float:
    """Average |sim(i, i + k) − sim(i, i − k)| over k = 1 and 2, and all i for which both exist."""
    gaps = [np.diagonal(similarity, k)[k:] - np.diagonal(similarity, k)[:-k] for k in (1, 2)]
    return float(np.abs(np.concatenate(gaps)).mean())


def unevenness(similarity: np.ndarray) -> float:
    return float(similarity[~np.eye(len(similarity), dtype=bool)].std())


def stability(maps: Mapping[object, np.ndarray]) -> pd.Series:
    """Correlate each map with the mean of the others. r ignores scale, so their sum will do."""
    total = sum(maps.values())
    fits = {seed: pearson(one.ravel(), (total - one).ravel()) for seed, one in maps.items()}
    return pd.Series(fits, dtype=float)


def similarity_claims(similarity: pd.DataFrame) -> Iterator[Claim]:
    maps = {task: as_maps(similarity[similarity.task == task], "seed") for task in PAPER_TASKS}

    def against_backward(task: str, measure: Callable[[np.ndarray], float]) -> dict[str, pd.Series]:
        return {
            name: pd.Series({seed: measure(one) for seed, one in maps[name].items()}, dtype=float)
            for name in (task, "backward")
        }

    for task in ("forward", "mixed"):
        yield Claim(
            f"similarity.{task}_asymmetric",
            f"In {task} networks, a state is more like later states than earlier ones.",
            f"The mean of sim(i, i+k) − sim(i, i−k), in {task} minus backward networks.",
            ("similarity.parquet",),
            direction(against_backward(task, asymmetry)),
        )
    near = against_backward("mixed", near_asymmetry)
    yield Claim(
        "similarity.mixed_symmetric_nearby",
        "In mixed networks, as in backward ones, a state is equally like the states just before "
        "and just after it.",
        "The mean of |sim(i, i+k) − sim(i, i−k)| for k = 1 and 2, in mixed minus backward "
        f"networks, against our tolerance of {TOLERANCE}. The paper's sentence has both “similar "
        "to” and “unlike” the backward networks. We follow the first.",
        ("similarity.parquet",),
        with_remark(
            direction(near, above=False, threshold=TOLERANCE),
            f"taken alone, {(near['mixed'] < TOLERANCE).sum()} of {len(near['mixed'])} "
            f"mixed networks have a difference between the two sides below {TOLERANCE}",
        ),
    )
    yield Claim(
        "similarity.backward_uniform",
        "Backward networks' similarity map is more uniform than forward networks'.",
        "The SD of the off-diagonal cells, in forward minus backward networks.",
        ("similarity.parquet",),
        direction(against_backward("forward", unevenness)),
    )
    for task, by_seed in maps.items():
        yield Claim(
            f"similarity.stable.{task}",
            f"The similarity map is nearly the same in every {task} network.",
            "r between a network's map and the mean map of the others, against 0.9. The paper "
            "says this of forward networks, and then takes each later map from one network too.",
            ("similarity.parquet",),
            direction({task: stability(by_seed)}, threshold=0.9),
        )


def fit_claims(model_fit: pd.DataFrame, published: Mapping[str, float]) -> Iterator[Claim]:
    def r(task: str, model: str) -> pd.Series:
        return model_fit[(model_fit.task == task) & (model_fit.model == model)].set_index("seed").r

    for task, model, figure in _FITS:
        name = f"fit.{task}.{model}"
        yield Claim(
            name,
            f"A {task} network's similarity map correlates at {published[name]:.3g} with that of "
            f"{_MACHINES[model]}.",
            f"Pearson r of its similarity map with Figure {figure} over all 81 cells, the "
            "diagonal included.",
            ("model_fit.csv",),
            value({task: r(task, model)}, published[name], correlation=True),
        )
    yield Claim(
        "fit.independent_beats_pointer",
        "Mixed networks resemble the machine with two stores more than the machine with one.",
        "The correlation of their similarity map with Figure 11, minus that with Figure 12.",
        ("model_fit.csv",),
        direction({"mixed": r("mixed", "independent") - r("mixed", "pointer")}),
    )


def depletion_claims(depletion: pd.DataFrame, published: Mapping[str, float]) -> Iterator[Claim]:
    for case, (task, way) in _DEPLETION_CASES.items():
        rows = depletion[(depletion.task == task) & (depletion.direction == way)].set_index("seed")
        who = f"{task} networks" + (f", recalling {way}" if task != way else "")
        listed = "XXX111" if way == "forward" else "111XXX"
        for moment, cue in (("onset", "first"), ("matched", "fourth")):
            name = f"depletion.{case}.{moment}"
            yield Claim(
                name,
                f"After the {cue} cue, the states of different strings correlate at about "
                f"{published[name]:.2f} ({who}).",
                f"Mean pairwise correlation of the hidden states for the 8 strings {listed}.",
                ("depletion.csv",),
                value({task: rows[moment]}, published[name], correlation=True),
            )
        yield Claim(
            f"depletion.{case}.rises",
            "The states of different strings grow more alike once only the symbols that they "
            f"share are left to recall ({who}).",
            f"That correlation for {listed} after the fourth cue, minus after the first, "
            f"against {_LEAST_RISE}.",
            ("depletion.csv",),
            direction({task: rows.matched - rows.onset}, threshold=_LEAST_RISE),
        )


def state_claims(tables: Tables, published: Mapping[str, float]) -> Iterator[Claim]:
    yield from similarity_claims(tables("similarity"))
    yield from fit_claims(tables("model_fit"), published)
    yield from depletion_claims(tables("depletion"), published)


def published_values(tables: Tables) -> dict[str, float]:
    return dict(tables("published").set_index("claim").published)


def add_published(
    fits: pd.DataFrame, depletion: pd.DataFrame, published: Mapping[str, float]
) -> None:
    """Give the rows of two summaries the paper's value, where it has one."""
    case = {pair: name for name, pair in _DEPLETION_CASES.items()}
    fits["published"] = [
        published.get(f"fit.{row.task}.{row.model}", np.nan) if row.measure == "r" else np.nan
        for row in fits.itertuples()
    ]
    depletion["published"] = [
        published.get(f"depletion.{case.get((row.task, row.direction))}.{row.measure}", np.nan)
        for row in depletion.itertuples()
    ]
