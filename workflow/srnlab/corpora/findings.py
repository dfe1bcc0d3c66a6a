"""What came of each corpus, in a few sentences."""

from collections.abc import Iterator

import numpy as np

from srnlab.analysis.failures import count_failures
from srnlab.engine.history import DIVERGED
from srnlab.store.manifest import Reading
from srnlab.store.results import Results
from srnlab.wording import counted, joined

_CLEAR_GAIN = 0.05  # in accuracy, over the baseline
_SPLITS = {"train": "training", "test": "test"}
_TASKS = {
    "aligned": "give a target symbol for each input symbol",
    "predict": "predict each next symbol of a text",
    "classify": "read a sequence and then give its label",
    "transduce": "read a sequence and then give another",
}
_ENDINGS = {
    "converged": "reached the target accuracy",
    "capped": "ran out of epochs before the target accuracy",
    "finished": "ran all the epochs",
    "diverged": "diverged",
}
_COLLAPSE = "A collapsed network ended far worse than it once was, and counts in the means."


def _unknown(share: float) -> str:
    return f"; {share:.1%} of the symbols are unknown" if share > 0 else ""


def _scores(results: Results, folder: str) -> Iterator[str]:
    for row in results.table(f"{folder}/accuracy_summary").itertuples():
        unknown = _unknown(row.unknown_share)
        yield (
            f"get {row.mean:.1%} of the {_SPLITS[row.split]} table's sequences right"
            f" (baseline, {row.baseline_name}: "
            f"{row.baseline:.1%}{unknown})"
        )
    for row in results.table(f"{folder}/prediction_summary").itertuples():
        unknown = _unknown(row.unknown_share)
        yield (
            f"need {row.mean:.2f} bits a symbol for the {_SPLITS[row.split]} text (unigrams: "
            f"{row.unigram_bits:.2f}, bigrams: {row.bigram_bits:.2f}{unknown})"
        )


def _classes(results: Results, reading: Reading) -> str:
    rows = results.table(f"{reading.folder}/class_branches")
    if rows.empty:
        return ""
    names = list(reading.values["classes"])
    trained, untrained = (rows[rows.state == state].parted for state in ("trained", "untrained"))
    pattern = f"each of {joined(names)} is a branch of the tree"
    if len(names) == 2:
        pattern = f"the tree's top split is {names[0]} against {names[1]}"
    return (
        f" In {trained.sum()} of {len(trained)} seeds {pattern} (before training: "
        f"{untrained.sum()})."
    )


def _advice(results: Results, reading: Reading) -> str:
    """Say what to try when a simple network transduces no better than the baseline."""
    rows, values = results.table(f"{reading.folder}/accuracy_summary"), reading.values
    if rows.empty or (values["task"], values["architecture"]) != ("transduce", "srn"):
        return ""
    last = rows.iloc[-1]  # the test table, if there is one
    is_better = np.fmin(last.low, last["mean"]) > last.baseline + _CLEAR_GAIN
    if is_better:
        return ""
    return (
        " That is hardly better than the baseline. Simple networks seldom learn long answers: try "
        "`architecture: lstm`, which also brings Adam and feedback of the network's own answers."
    )


def finding(results: Results, reading: Reading) -> str:
    scores = list(_scores(results, reading.folder))
    outcome = f"the networks {joined(scores)}" if scores else "every network diverged"
    accuracy = results.table(f"{reading.folder}/accuracy_summary")
    is_weighted = len(accuracy) and accuracy.weighted.any()
    weighted = " Rows are weighted as the file says." if is_weighted else ""
    further = _advice(results, reading) + _classes(results, reading)
    return f"On average, {outcome}.{weighted}{further}"


def description(results: Results, reading: Reading) -> list[str]:
    """Say what a corpus's networks had to learn, how their training ended, and how they score."""
    values, training = reading.values, results.table(f"{reading.folder}/training")
    counts = training.status.value_counts()
    endings = [
        f"{'All' if len(counts) == 1 else n} {_ENDINGS[status]}" for status, n in counts.items()
    ]
    failures = count_failures(training, scored=(training.status != DIVERGED).sum())
    meaning = _COLLAPSE if failures.collapsed else ""
    return [
        f"From {values['file']}, {counted(len(training), values['architecture'].upper())} of "
        f"{counted(values['hidden_units'], 'hidden unit')} had to learn to "
        f"{_TASKS[values['task'] or 'aligned']}. {joined(endings)}.",
        f"{finding(results, reading)} {failures.sentence} {meaning}".strip(),
    ]
