"""What came of each corpus, in a sentence."""

from srnlab.store.results import Results
from srnlab.wording import joined


def findings(results: Results) -> list[str]:
    sentences = []
    for study in results.studies("corpora"):
        scores = [
            f"{row.mean:.1%} of the {row.split} table's sequences right (baseline: "
            f"{row.baseline:.1%})"
            for row in results.table(f"{study.folder}/accuracy_summary").itertuples()
        ]
        outcome = f"the networks get {joined(scores)}" if scores else "every network diverged"
        sentences.append(f"Corpus “{study.name}”: {outcome}.")
    return sentences
