"""What our controls found, in sentences. Every number and answer comes from a table."""

from collections.abc import Iterator

import pandas as pd

from srnlab.engine.history import CONVERGED
from srnlab.kinds.kirov_frank.settings import PAPER_SHAPE
from srnlab.store.results import Results
from srnlab.verdicts import MIN_NETWORKS, REPLICATES
from srnlab.wording import counted, joined, quoted

NAME = "kirov_frank"
_STACK_FIT = "fit.backward.stack"
_SWEPT = {
    "packing": "the most bits in a dimension",
    "rates": "a recalled symbol's fading factor over a waiting one's",
    "separation": "the separation score",
}


def _by_reading(results: Results, table: str) -> Iterator[tuple[str, pd.DataFrame]]:
    for reading in results.readings(NAME):
        if not (rows := results.table(f"{reading.folder}/controls/{table}")).empty:
            yield reading.name, rows


def findings(results: Results) -> list[str]:
    """Set the paper's fit to a stack beside that of a system which stores nothing."""
    identity = results.table(f"{NAME}/ideal/{PAPER_SHAPE.folder}/identity_fit")
    published = results.claims.published[results.claims.claim == _STACK_FIT]
    if identity.empty or published.empty:
        return []
    return [
        f"The paper's evidence for a stack is a correlation of {published.iloc[0]:.2f} between "
        "the network and an ideal stack. A system whose states have nothing in common scores "
        f"{identity.set_index('model').r['stack']:.2f} on the same measure."
    ]


def _untrained(results: Results) -> Iterator[str]:
    best = dict(_by_reading(results, "best_fits"))
    for reading, control in _by_reading(results, "untrained_claims"):
        claims = results.claims
        trained = claims[(claims.reading == reading) & (claims.claim == _STACK_FIT)].estimate.item()
        before = control.estimate[control.claim == _STACK_FIT].item()
        if pd.isna(trained):
            continue
        wins = best[reading].query("task == 'backward' and state == 'trained'").iloc[0]
        yield (
            f"Under {quoted(reading)}, backward networks fit the stack with r = {before:.2f} "
            f"before training and {trained:.2f} after it. The stack is the best of the machines "
            f"for {wins.best} of {wins.n} trained ones. Of the {len(control)} claims about hidden "
            f"states, {(control.verdict == REPLICATES).sum()} replicate in untrained networks."
        )


def _span(values: pd.Series) -> str:
    low, high = f"{values.min():.2f}", f"{values.max():.2f}"
    return low if low == high else f"{low} to {high}"


def _packing(results: Results) -> Iterator[str]:
    for reading, rows in _by_reading(results, "packing_checks_summary"):
        rows = rows[(rows.state == "trained") & (rows.n >= MIN_NETWORKS)]
        principal, searched = (rows[rows.subspace == kind] for kind in ("principal", "searched"))
        if len(searched):
            yield (
                f"Under {quoted(reading)}, strings of {principal.length.min()} to "
                f"{principal.length.max()} symbols give {_span(principal['mean'])} bits. A search "
                f"for the dimensions that suit recall best gives {_span(searched['mean'])}."
            )


def _sweep(results: Results) -> Iterator[str]:
    training = results.table(f"{NAME}/sweep/training")
    yield (
        f"The sweep trained {counted(len(training), 'network')} in "
        f"{counted(training.cell.nunique(), 'cell')}, with {training.hidden_units.min()} to "
        f"{training.hidden_units.max()} hidden units. {(training.status == CONVERGED).sum():,} "
        f"of them converged. An answer needs {MIN_NETWORKS} of each task that it uses."
    )
    for question, own in results.table(f"{NAME}/sweep/cell_answers").groupby(
        "question", sort=False
    ):
        counts = [f"{answer} in {count}" for answer, count in own.answer.value_counts().items()]
        yield f"{question} Over the cells, the answer is {joined(counts)}."
    statistics = results.table(f"{NAME}/sweep/cell_statistics").query("n >= @MIN_NETWORKS")
    spans = [
        f"{what} from {own.min():.2f} to {own.max():.2f}"
        for name, what in _SWEPT.items()
        if len(own := statistics["mean"][statistics.statistic == name])
    ]
    if spans:
        yield f"In cells with enough converged networks, the means range: {'; '.join(spans)}."


def details(results: Results) -> dict[str, list[str]]:
    return {
        "untrained": list(_untrained(results)),
        "controls/learned_fractal": list(_packing(results)),
        "sweep": list(_sweep(results)) if "sweep" in results.manifest.extras else [],
    }
