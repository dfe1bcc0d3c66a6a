"""One cached network: how it was trained, what it gets wrong, and a trace of any input."""

from dataclasses import asdict

import pandas as pd

from srnlab.all_presenters import PRESENTERS, presenter_of
from srnlab.analysis.learning import learning_curves
from srnlab.engine.symbols import CUE, END
from srnlab.errors import InputError
from srnlab.presenter import TraceOptions
from srnlab.store.cache import CachedStudy
from srnlab.wording import joined


def network_tables(study: CachedStudy, seed: int) -> dict[str, pd.DataFrame]:
    outcome, settings = study.outcome(seed), study.block(seed).settings
    row = {key: value for key, value in study.rows[seed].items() if key not in ("task", "seed")}
    described = row | {key: value for key, value in settings.items() if key != "block"}
    if row.get("weighted", "true") == "true" and row.get("exact_accuracy"):
        described["note"] = "Both accuracies are weighted by how often each example is drawn."
    curve = learning_curves([outcome]).drop(columns="seed").dropna(axis=1, how="all")
    if "stopping_accuracy" in row:
        curve = curve.rename(columns={"test_accuracy": "stopping_accuracy"})
    return {
        "settings": pd.DataFrame({"name": list(described), "value": map(str, described.values())}),
        "curve": curve,
        **presenter_of(study.name).mistakes(study, seed),
    }


def trace_table(study: CachedStudy, seed: int, text: str, options: TraceOptions) -> pd.DataFrame:
    presenter, network = presenter_of(study.name), study.outcome(seed).network
    for option, value in asdict(options).items():
        if value and option not in presenter.trace_options:
            takers = joined(
                name for name, each in PRESENTERS.items() if option in each.trace_options
            )
            raise InputError(f"only the networks of {takers} take --{option.replace('_', '-')}")
    if not text.strip() and {END, CUE}.isdisjoint(network.inputs):  # else it can have an answer
        raise InputError(f"the input is empty. Use the symbols {', '.join(network.inputs)}")
    return presenter.trace(study, seed, text, options)
