"""What came of each corpus, in a few sentences."""

from collections.abc import Iterator

from srnlab.store.manifest import Described
from srnlab.store.results import Results
from srnlab.wording import joined

_SPLITS = {"train": "training", "test": "test"}


def _scores(results: Results, folder: str) -> Iterator[str]:
    for row in results.table(f"{folder}/accuracy_summary").itertuples():
        yield (
            f"get {row.mean:.1%} of the {_SPLITS[row.split]} table's sequences right"
            f"{', weighted by its weights' * row.weighted} (baseline, {row.baseline_name}: "
            f"{row.baseline:.1%})"
        )
    for row in results.table(f"{folder}/prediction_summary").itertuples():
        unknown = f"; {row.unknown_share:.1%} of the symbols are unknown" * (row.unknown_share > 0)
        yield (
            f"need {row.mean:.2f} bits a symbol for the {_SPLITS[row.split]} text (unigrams: "
            f"{row.unigram_bits:.2f}, bigrams: {row.bigram_bits:.2f}{unknown})"
        )


def _classes(results: Results, study: Described) -> str:
    rows = results.table(f"{study.folder}/class_branches")
    if rows.empty:
        return ""
    names = list(study.values["classes"])
    trained, untrained = (rows[rows.state == state].parted for state in ("trained", "untrained"))
    pattern = f"each of {joined(names)} is a branch of the tree"
    if len(names) == 2:
        pattern = f"the tree's top split is {names[0]} against {names[1]}"
    return (
        f" In {trained.sum()} of {len(trained)} seeds {pattern} (before training: "
        f"{untrained.sum()})."
    )


def finding(results: Results, study: Described) -> str:
    scores = list(_scores(results, study.folder))
    outcome = f"the networks {joined(scores)}" if scores else "every network diverged"
    return f"Corpus “{study.name}”: {outcome}.{_classes(results, study)}"
