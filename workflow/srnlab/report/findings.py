"""The findings in a few sentences. Every number and verdict word comes from a table."""

from typing import Any

import pandas as pd

from srnlab.kinds.kind import Kind
from srnlab.store.manifest import Described
from srnlab.store.results import Results
from srnlab.wording import joined


def _reading(study: Described) -> str:
    return f"the {'partly fitted ' if study.fitted else ''}reading “{study.name}”"


def _tally(verdicts: pd.Series) -> str:
    counts = verdicts.value_counts()
    verbs = {
        "differs": ("differs", "differ"),
        "inconclusive": ("is inconclusive", "are inconclusive"),
    }
    rest = [f"{counts[v]} {forms[int(counts[v] > 1)]}" for v, forms in verbs.items() if v in counts]
    return joined([f"{counts.get('replicates', 0)} of {len(verdicts)} claims replicate", *rest])


def of_kind(results: Results, kind: type[Kind]) -> list[str]:
    """Give a paper's count of verdicts, and then the kind's own findings."""
    if not kind.is_paper:
        return kind.findings(results)
    claims, sentences = results.claims[results.claims.paper == kind.name], []
    for study in results.studies(kind.name):
        own = claims[claims.reading == study.name]
        tally = _tally(own.verdict) if len(own) else "no claim is judged, as its corpus is another"
        sentences.append(f"Under {_reading(study)}, {tally}.")
    return [f"{kind.title}. {' '.join(sentences)}", *kind.findings(results)]


def always_differ(results: Results) -> list[Any]:
    """List the claims that differ under every reading of their paper."""
    claims = results.claims
    every = (claims.verdict == "differs").groupby([claims.paper, claims.claim]).transform("all")
    return list(claims[every.astype(bool)].drop_duplicates(["paper", "claim"]).itertuples())
