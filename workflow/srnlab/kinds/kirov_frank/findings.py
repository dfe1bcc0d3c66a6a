"""What our controls found, in sentences. Every number and answer comes from a table."""

from collections.abc import Iterator

import pandas as pd

from srnlab.analysis.answers import Interval
from srnlab.engine.history import CONVERGED
from srnlab.kinds.kirov_frank.settings import PAPER_SHAPE
from srnlab.store.results import Results
from srnlab.verdicts import MIN_NETWORKS, REPLICATES, standings
from srnlab.wording import counted, joined, quoted, span

NAME = "kirov_frank"
_STACK_FIT = "fit.backward.stack"
_SWEPT = {
    "packing": "the most bits in a dimension",
    "rates": "a recalled symbol's fading factor over a waiting one's",
    "separation": "the separation score",
    "substitution": "the share of outputs that running sums give",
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
        "A system whose states have nothing in common scores "
        f"{identity.set_index('model').r['stack']:.2f} on the measure that gave the paper its "
        f"{published.iloc[0]:.2f} for a stack."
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


def _packing(results: Results) -> Iterator[str]:
    for reading, rows in _by_reading(results, "packing_checks_summary"):
        rows = rows[(rows.state == "trained") & (rows.n >= MIN_NETWORKS)]
        used, searched = (rows[rows.subspace == kind] for kind in ("used", "searched"))
        if len(searched):
            yield (
                f"Under {quoted(reading)}, strings of {used.length.min()} to "
                f"{used.length.max()} symbols give {span(used['mean'])} bits. A search "
                f"for the dimensions that suit recall best gives {span(searched['mean'])}."
            )


def _running_sums(results: Results) -> Iterator[str]:
    """Say which sums the networks keep, and what the two causal checks gave."""
    for reading, sums in _by_reading(results, "running_sums"):
        sums, folder = sums[sums.state == "trained"], f"{NAME}/{reading}/controls"
        if sums.empty:
            continue
        kinds = {
            "an alternating sum (decay up to −0.5, intake from 0.8)": (sums.decay <= -0.5)
            & (sums.intake >= 0.8),
            "a sum that barely fades and soon closes (decay from 0.8, intake up to 0.7)": (
                sums.decay >= 0.8
            )
            & (sums.intake <= 0.7),
        }
        sentences = []
        for kind, fits in kinds.items():
            having = (
                fits.groupby([sums.task, sums.seed], sort=False).any().groupby("task", sort=False)
            )
            counts = joined(f"{own.sum()} of {len(own)} {task}" for task, own in having)
            sentences.append(f"{counts} networks have {kind}.")
        clock = results.table(f"{folder}/clock_summary").query(
            "state == 'trained' and start == 'ahead'"
        )
        means = clock.set_index(["task", "measure"])["mean"].sort_index()
        if {"forward", "backward"} <= set(clock.task):
            sentences.append(
                "Started two steps ahead, forward networks give the first symbol third in "
                f"{means['forward', 'shifted'].mean():.0%} of strings (chance: 50%), and backward "
                "networks' first output is right in "
                f"{means['backward', 'first_right'].mean():.0%}."
            )
        removal = results.table(f"{folder}/sum_removal_summary")
        costs = removal.query("state == 'trained' and task == 'mixed' and removed == 'alternating'")
        if len(costs):
            points = joined(
                f"{100 * row.mean:.1f} points {row.direction}" for row in costs.itertuples()
            )
            sentences.append(f"Without their alternating sums, mixed networks lose {points}.")
        yield f"Under {quoted(reading)}, {' '.join(sentences)}"
        for row in results.table(f"{folder}/sums_answers").itertuples():
            case = f"{row.task} networks" + f" recalling {row.direction}" * (
                row.task != row.direction
            )
            yield f"Under {quoted(reading)}, {case}: {row.answer}. {row.evidence}"


def _sums_in_brief(results: Results) -> list[str]:
    tables = [rows for _, rows in _by_reading(results, "substitution_summary")]
    query = (
        f"state == 'trained' and code == 'sums' and measure == 'agreement' and n >= {MIN_NETWORKS}"
    )
    means = [mean for rows in tables for mean in rows.query(query)["mean"]]
    return [
        f"In place of a network's own state, four sums give {span(means, '.0%')} of its outputs."
    ] * bool(means)


def _second_recall(results: Results) -> Iterator[str]:
    for reading, rows in _by_reading(results, "second_recall_summary"):
        glued = rows.query("state == 'glued' and measure == 'advantage'")
        for row in glued[glued.n >= MIN_NETWORKS].itertuples():
            points = Interval(100 * row.mean, 100 * row.low, 100 * row.high)
            yield (
                f"Under {quoted(reading)}, the glued networks, which do have two stores, have an "
                f"advantage of {points} points."
            )


def _reaching(results: Results, claim: str) -> list[str]:
    """Say how many networks reach a published correlation, on all the seeds that were judged."""
    rows = standings(results.claims[results.claims.claim == claim], results.table("stability"))
    counts = [
        f"{row.reason.rpartition('; ')[2].removesuffix(' networks reach it')} under "
        f"{quoted(row.reading)}"
        for row in rows.itertuples()
        if row.reason.endswith("reach it")
    ]
    return [f"Networks that reach it: {joined(counts)}."] if counts else []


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
        "queue": _reaching(results, "fit.forward.queue"),
        "stack": [*_reaching(results, _STACK_FIT), *findings(results)],
        "sums": _sums_in_brief(results),
        "controls/running_sums": list(_running_sums(results)),
        "controls/second_recall": list(_second_recall(results)),
        "controls/learned_fractal": list(_packing(results)),
        "sweep": list(_sweep(results)) if "sweep" in results.manifest.extras else [],
    }
