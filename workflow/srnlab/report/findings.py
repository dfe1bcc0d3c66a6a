"""The findings in a few sentences. Every number and verdict word comes from a table."""

from collections.abc import Iterable, Iterator
from typing import Any

import pandas as pd

from srnlab.report.results import PAPERS, Results


def _joined(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def _reading(study: dict[str, Any]) -> str:
    return (
        "the partly fitted reading " if study["fitted"] else "the reading "
    ) + f"“{study['name']}”"


def _tally(verdicts: pd.Series) -> str:
    counts = verdicts.value_counts()
    verbs = {
        "differs": ("differs", "differ"),
        "inconclusive": ("is inconclusive", "are inconclusive"),
    }
    rest = [f"{counts[v]} {forms[int(counts[v] > 1)]}" for v, forms in verbs.items() if v in counts]
    return _joined([f"{counts.get('replicates', 0)} of {len(verdicts)} claims replicate", *rest])


def _verdicts(results: Results, paper: str) -> Iterator[str]:
    claims, sentences = results.claims[results.claims.paper == paper], []
    for study in results.studies(paper):
        own = claims[claims.reading == study["name"]]
        tally = _tally(own.verdict) if len(own) else "no claim is judged, as its corpus is another"
        sentences.append(f"Under {_reading(study)}, {tally}.")
    if sentences:
        yield f"{PAPERS[paper]}. {' '.join(sentences)}"


def always_differ(results: Results) -> list[Any]:
    """The claims that differ under every reading of their paper."""
    claims = results.claims
    every = (claims.verdict == "differs").groupby([claims.paper, claims.claim]).transform("all")
    return list(claims[every.astype(bool)].drop_duplicates(["paper", "claim"]).itertuples())


def _untrained(results: Results) -> Iterator[str]:
    comparisons = []
    for study in results.studies("kirov_frank"):
        control = results.table(f"{study['folder']}/controls/untrained_claims")
        if control.empty:
            continue
        trained = results.claims.query("paper == 'kirov_frank' and reading == @study['name']")
        both = control.merge(trained, on="claim", suffixes=("_untrained", "")).set_index("claim")
        stack = both.loc["fit.backward.stack"]
        if pd.notna(stack.estimate) and pd.notna(stack.estimate_untrained):
            comparisons.append(
                f"{stack.estimate_untrained:.2f} before training and {stack.estimate:.2f} after it "
                f"under “{study['name']}”"
            )
    if comparisons:
        yield (
            f"The paper's evidence for a stack is a fit of r = {stack.published:.2f} to the "
            f"idealized stack. Backward networks here reach {', and '.join(comparisons)}."
        )


def _answers(results: Results) -> Iterator[str]:
    by_question: dict[str, dict[str, list[str]]] = {}
    for study in results.studies("kirov_frank"):
        for row in results.table(f"{study['folder']}/controls/answers").itertuples():
            readings = by_question.setdefault(row.question, {}).setdefault(row.answer, [])
            readings.append(f"“{study['name']}”")
    sentences = []
    for question, answers in by_question.items():
        each = [f"{answer} under {_joined(names)}" for answer, names in answers.items()]
        text = "; ".join(each) if len(answers) > 1 else next(iter(answers))
        sentences.append(f"{question} {text[0].upper()}{text[1:]}.")
    if sentences:
        yield f"We put the paper's three questions to direct tests. {' '.join(sentences)}"


def _corpora(results: Results) -> Iterator[str]:
    for study in results.studies("corpora"):
        scores = [
            f"{row.mean:.1%} of the {row.split} table's sequences right (baseline: "
            f"{row.baseline:.1%})"
            for row in results.table(f"{study['folder']}/accuracy_summary").itertuples()
        ]
        outcome = f"the networks get {_joined(scores)}" if scores else "every network diverged"
        yield f"Corpus “{study['name']}”: {outcome}."


def findings(results: Results) -> list[str]:
    return [
        *_verdicts(results, "kirov_frank"),
        *_untrained(results),
        *_answers(results),
        *_verdicts(results, "harris_elman"),
        *_corpora(results),
    ]


def sweep_findings(results: Results) -> list[str]:
    counts = results.table("kirov_frank/sweep/claims_by_setting")
    if counts.empty:
        return []
    training, overall = results.table("kirov_frank/sweep/training"), counts[counts.axis == "all"]
    decided = overall.dropna(subset="share")
    kinds = {
        "Replicating": decided[decided.share == 1].set_index("claim").replicates,
        "Differing": decided[decided.share == 0].set_index("claim").differs,
    }
    return [
        f"The sweep trained {len(training):,} networks in {training.cell.nunique()} cells; "
        f"{(training.status == 'converged').sum():,} converged. A cell decides a claim if its "
        f"verdict is not inconclusive. Some cell decides {len(decided)} of the {len(overall)} "
        f"claims, and cells disagree on {decided.share.between(0, 1, 'neither').sum()}.",
        *(
            f"{what} wherever decided (in so many cells): "
            f"{', '.join(f'{claim} ({count})' for claim, count in cells.items())}."
            for what, cells in kinds.items()
            if len(cells)
        ),
    ]
