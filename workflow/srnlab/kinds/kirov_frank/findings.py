"""This paper's findings in a few sentences. Every number and verdict word comes from a table."""

from collections.abc import Iterator

import pandas as pd

from srnlab.store.results import Results
from srnlab.wording import joined

NAME = "kirov_frank"


def _untrained(results: Results) -> Iterator[str]:
    comparisons = []
    for study in results.studies(NAME):
        control = results.table(f"{study.folder}/controls/untrained_claims")
        if control.empty:
            continue
        trained = results.claims.query("paper == @NAME and reading == @study.name")
        both = control.merge(trained, on="claim", suffixes=("_untrained", "")).set_index("claim")
        stack = both.loc["fit.backward.stack"]
        if pd.notna(stack.estimate) and pd.notna(stack.estimate_untrained):
            comparisons.append(
                f"{stack.estimate_untrained:.2f} before training and {stack.estimate:.2f} after it "
                f"under “{study.name}”"
            )
    if comparisons:
        yield (
            f"The paper's evidence for a stack is a fit of r = {stack.published:.2f} to the "
            f"idealized stack. Backward networks here reach {', and '.join(comparisons)}."
        )


def _answers(results: Results) -> Iterator[str]:
    by_question: dict[str, dict[str, list[str]]] = {}
    for study in results.studies(NAME):
        for row in results.table(f"{study.folder}/controls/answers").itertuples():
            readings = by_question.setdefault(row.question, {}).setdefault(row.answer, [])
            readings.append(f"“{study.name}”")
    sentences = []
    for question, answers in by_question.items():
        each = [f"{answer} under {joined(names)}" for answer, names in answers.items()]
        text = "; ".join(each) if len(answers) > 1 else next(iter(answers))
        sentences.append(f"{question} {text[0].upper()}{text[1:]}.")
    if sentences:
        yield f"We put the paper's questions to direct tests. {' '.join(sentences)}"


def findings(results: Results) -> list[str]:
    return [*_untrained(results), *_answers(results)]
