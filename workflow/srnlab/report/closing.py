"""The few lines that end a run. Snakemake calls this, so it stays clear of pandas."""

import csv
from collections import Counter
from collections.abc import Collection

from srnlab.engine.history import CAPPED
from srnlab.store.cache import ending_of
from srnlab.wording import CLOSE_CALL

_VERDICTS = ("replicates", "differs", "inconclusive")
_PLACES = {
    "data/claims.csv": "each claim with its estimate, interval and reason",
    "data/manifest.json": "hashes, settings and versions",
}
_FAILURES = {"diverged": "diverged", "collapsed": "ended far worse than they once were"}


def _rows(path: str) -> list[dict[str, str]]:
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _failures(current: Collection[str]) -> list[str]:
    lines = []
    for path in sorted(path for path in current if path.endswith("/training.csv")):
        rows = _rows(path)
        # A capped network is known to have failed, whatever its curve.
        endings = Counter(CAPPED if row["status"] == CAPPED else ending_of(row) for row in rows)
        for ending in (ending for ending in _FAILURES if endings[ending]):
            share = f"{endings[ending]:,} of {endings.total():,} networks"
            lines.append(f"Warning: {share} {_FAILURES[ending]}. See {path}.")
    return ["", *lines, "A lower learning_rate or `gradient_clip: 1` may help."] if lines else []


def closing_words(current: Collection[str], report: str) -> str:
    """Sum a run up. `current` are the files that it left up to date, so no old verdict shows."""
    lines = []
    if "data/claims.csv" in current:
        rows = _rows("data/claims.csv")
        counts: dict[str, Counter[str]] = {}
        for row in rows:
            label = f"{row['paper']}/{row['reading']}{' *' if row['fitted'] else ''}"
            counts.setdefault(label, Counter())[row["verdict"]] += 1
        width = max(map(len, counts), default=0) + 2
        lines += ["", f"{'Scorecard':{width}}" + "".join(f"{v:>14}" for v in _VERDICTS)] * bool(
            counts
        )
        for label, count in counts.items():
            lines.append(f"{label:{width}}" + "".join(f"{count[v]:14}" for v in _VERDICTS))
        lines += ["* has settings that were fitted to the paper"] * any(r["fitted"] for r in rows)
        if close := sum(float(row["would_repeat"] or 1) < CLOSE_CALL for row in rows):
            lines.append(f"{close} of these are close calls, which other seeds could overturn.")
    if "data/stability.csv" in current:
        steady = [row["agree"] == row["sets"] for row in _rows("data/stability.csv")]
        lines.append(f"{sum(steady)} of {len(steady)} verdicts hold in every further set of seeds.")
    known = {report: "everything, on one page", **_PLACES}
    places = [f"{path:21} {what}" for path, what in known.items() if path in current]
    return "\n".join([*lines, "", *places, *_failures(current), ""])
