"""The few lines that end a run. Snakemake calls this, so it stays clear of pandas."""

import csv
from collections import Counter
from collections.abc import Collection
from pathlib import Path

from srnlab.engine.history import ANALYSED, CAPPED
from srnlab.store.cache import ending_of

_VERDICTS = ("replicates", "differs", "inconclusive")
_STABILITY_FAULTS = {
    "is_split": "Claims that replicate in one set of seeds and differ in another",
    "is_overturned": "Verdicts of the first seeds that all the seeds together contradict",
}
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
    return ["", *lines, "A lower learning_rate or `error_clip: 1` may help."] if lines else []


def _idle_measures(current: Collection[str]) -> list[str]:
    """Name the user's measures that scored no network, as when a `return` is missing."""
    summaries = [Path(path) for path in sorted(current) if path.endswith("_summary.csv")]
    return [
        f"Warning: the measure {path.stem.removesuffix('_summary')} of {path.parts[-3]} gave no "
        "network a score. Does it return one?"
        for path in summaries
        if path.parent.name == "measures" and len(path.parts) == 5 and not _rows(str(path))
    ]


def _scorecard(rows: list[dict[str, str]]) -> list[str]:
    if not rows:
        return []
    counts: dict[str, Counter[str]] = {}
    for row in rows:
        label = f"{row['paper']}/{row['reading']}{' *' if row['fitted'] else ''}"
        counts.setdefault(label, Counter())[row["verdict"]] += 1
    width = max(map(len, counts)) + 2
    lines = ["", f"{'Scorecard':{width}}" + "".join(f"{v:>14}" for v in _VERDICTS)]
    for label, count in counts.items():
        lines.append(f"{label:{width}}" + "".join(f"{count[v]:14}" for v in _VERDICTS))
    if any(row["fitted"] for row in rows):
        lines.append("* has settings that were fitted to the paper")
    return lines


def left_out(study: str, training: str) -> list[str]:
    """Give a line on the networks of a paper's reading that stand behind no verdict, if any do."""
    rows = [] if study.startswith("corpora/") else _rows(training)
    unused = sum(row["status"] not in ANALYSED for row in rows)
    return (
        [f"Left out of {study}: {unused} of {len(rows)} networks did not learn."] if unused else []
    )


def _stability(rows: list[dict[str, str]]) -> list[str]:
    steady = sum(row["agree"] == row["sets"] for row in rows)
    lines = [f"{steady} of {len(rows)} verdicts hold in every further set of seeds."]
    for column, what in _STABILITY_FAULTS.items():
        found = [row for row in rows if row[column] == "true"]
        names = [f"{row['claim']} ({row['paper']}/{row['reading']})" for row in found]
        lines.append(f"{what}: {', '.join(names) or 'none'}.")
    return lines


def job_errors(logs: Path, since: float) -> list[str]:
    """Give the different errors with which jobs have ended since a time."""
    recent = [log for log in sorted(logs.rglob("*.log")) if log.stat().st_mtime >= since]
    lines = [line for log in recent for line in log.read_text("utf-8", "replace").splitlines()]
    return list(dict.fromkeys(line for line in lines if line.startswith("Error: ")))


def closing_words(current: Collection[str], report: str) -> str:
    """Sum a run up. `current` are the files that it left up to date, so no old verdict shows."""
    lines = []
    if "data/claims.csv" in current:
        claims = _rows("data/claims.csv")
        lines += _scorecard(claims)
        for study in dict.fromkeys(f"{row['paper']}/{row['reading']}" for row in claims):
            if (training := f"data/{study}/training.csv") in current:
                lines += left_out(study, training)
    if "data/stability.csv" in current:
        lines += _stability(_rows("data/stability.csv"))
    known = {report: "everything, on one page", **_PLACES}
    places = [f"{path:21} {what}" for path, what in known.items() if path in current]
    return "\n".join([*lines, "", *places, *_failures(current), *_idle_measures(current), ""])
