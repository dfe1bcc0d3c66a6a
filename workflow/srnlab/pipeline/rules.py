"""Short ways to write a rule's inputs, outputs and resources."""

import math
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from snakemake.io import expand, report

from srnlab.jobs.costs import Cost
from srnlab.store.catalogue import Catalogue

# The shell command of every rule. `Calls` gives the three params.
JOB = (
    "{params.python} -P -m srnlab.jobs {rule:q} <<< {params.recipe:q}$'\\n'{params.job:q} "
    "> {log:q} 2>&1"
)
# A parent workflow lacks our profile, by which Snakemake shows the log of a failed job.
SHOW_ERROR = " || (tail -n 1 {log:q} >&2; exit 1)"

_START_UP = Cost(seconds=150, megabytes=1000)  # of Python, its imports and the compiler


def named(folder: str, *files: str) -> dict[str, str]:
    """Give files in one folder as outputs, each named by its file name without the suffix."""
    return {Path(file).stem: f"{folder}/{file}" for file in files}


def drawn(folder: str, category: str, *names: str) -> dict[str, str]:
    """Give each figure as two outputs: a PNG, which `snakemake --report` shows, and a PDF."""
    pngs = {name: report(f"{folder}/{name}.png", category=category) for name in names}
    return pngs | {f"{name}_pdf": f"{folder}/{name}.pdf" for name in names}


def figures_of(catalogue: Catalogue, category: str, captions: str = "captions") -> dict[str, str]:
    """Give a catalogue's figures and their captions as outputs."""
    figures = drawn(f"figures/{catalogue.folder}", category, *catalogue.figures)
    return figures | {"captions": f"data/{catalogue.folder}/{captions}.csv"}


def reported(catalogue: Catalogue, **wildcards: str) -> list[str]:
    """List the tables of a catalogue that the report reads."""
    return expand(list(catalogue.files("report").values()), **wildcards)


def outputs_of(rule: Any, *names: str) -> dict[str, str]:
    """Give some of another rule's outputs as inputs of the same names."""
    return {name: rule.output[name] for name in names}


def files_of(*rules: Any, **wildcards: Iterable[str] | str) -> list[str]:
    """List all that these rules write, for every combination of the wildcards' values."""
    return expand([file for rule in rules for file in rule.output], **wildcards)


def on_cluster(estimate: Callable[[Any], Cost]) -> dict[str, Callable[..., int]]:
    """Give the resources `mem_mb` and `runtime` from an estimate. Each retry asks for more."""

    def memory(wildcards: Any, attempt: int) -> int:
        return attempt * math.ceil((_START_UP + estimate(wildcards)).megabytes)

    def minutes(wildcards: Any, attempt: int) -> int:
        return attempt * math.ceil(2 * (_START_UP + estimate(wildcards)).seconds / 60)

    return {"mem_mb": memory, "runtime": minutes}
