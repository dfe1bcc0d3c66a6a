"""What is in a cache, and what a run would do to it according to Snakemake's `--summary`."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import chdir
from pathlib import Path
from typing import NamedTuple

from srnlab.config.loading import Config, load_config
from srnlab.inspection.planning import ask_snakemake, config_values
from srnlab.inspection.verify import verify
from srnlab.pipeline.command import AS_THE_LAST_RUN
from srnlab.pipeline.records import Records
from srnlab.store.cache import cached_studies, ending_of
from srnlab.store.checksums import Checksums
from srnlab.store.last_run import project_of

_OPTIONAL_TARGETS = {
    "sweep": "kirov_frank",
    "predictions": "kirov_frank",
    "forgetting": "harris_elman",
}


class State(NamedTuple):
    state: str
    to_do: str = ""


class _Output(NamedTuple):
    """One line of `snakemake --summary`."""

    file: str
    rule: str
    exists: bool
    pending: bool


def _summary(arguments: Sequence[str]) -> list[_Output]:
    printed = ask_snakemake(arguments, ["--summary"], {AS_THE_LAST_RUN: "1"})
    lines = [line for line in printed.splitlines() if "\t" in line]
    return [
        _Output(row["output_file"], row["rule"], row["date"] != "-", row["plan"] != "no update")
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    ]


def _stage(rule: str) -> str:
    """Each published figure has a rule of its own, and they are too many to list."""
    return re.sub(r"(fig|table)\d+_\w+$|captions$", "figures", rule)


def _state(outputs: Iterable[_Output], checksums: Checksums, prefix: str = "") -> State:
    outputs = list(outputs)
    if damage := [found for each in outputs if (found := checksums.damage(each.file))]:
        return State("damaged", f"delete and run again: {' '.join(damage)}")
    if not any(each.exists for each in outputs):
        return State("not built", "everything")
    rules = [each.rule.removeprefix(prefix) for each in outputs if each.pending]
    stages = dict.fromkeys(map(_stage, rules))
    return State("out of date", ", ".join(stages)) if stages else State("up to date")


def _with_note_on_reruns(state: State, config: Config, what: str) -> State:
    if state.to_do or config.general.depends_on is not None:
        return state
    return state._replace(to_do=f"{what} run each time")


def _in_folder(outputs: Iterable[_Output], folder: str) -> list[_Output]:
    return [each for each in outputs if each.file.partition("/")[2].startswith(f"{folder}/")]


def _states(data: Path, project: Path, arguments: Sequence[str]) -> dict[str, State]:
    """Give the state of each study of the config, of the report, and of each optional target."""
    with chdir(project):
        config = load_config(overrides=arguments)
        outputs = _summary(arguments)
    checksums = Checksums(data, project)
    states: dict[str, State] = {}
    for kind in config.kinds.values():
        for name in kind.built:
            state = _state(_in_folder(outputs, f"{kind.name}/{name}"), checksums, f"{kind.name}_")
            if kind is config.corpora and config.corpora.shared_settings(name).measures:
                state = _with_note_on_reruns(state, config, "its measures")
            states |= dict.fromkeys(kind.study_names(name), state)
    states["report"] = _state(outputs, checksums)
    if config.article and config.article.drawings:
        states["report"] = _with_note_on_reruns(states["report"], config, "its drawing functions")
    for target, paper in _OPTIONAL_TARGETS.items():
        # The default target has an optional one's files only if it has been built.
        files = _in_folder(outputs, f"{paper}/{target}")
        states[f"{target} (optional)"] = _state(files, checksums, f"{paper}_")
    stability = [each for each in outputs if each.file.endswith("/stability.csv")]
    return states | {"stability (optional)": _state(stability, checksums)}


def _is_deposit(data: Path, project: Path) -> bool:
    """Tell whether a build is whole and as its manifest says, but lacks Snakemake's records."""
    with chdir(project):
        if Records(Path("data")).can_be_trusted():
            return False
    found = verify(data)
    return found.is_complete and not found.problems


def _as_deposited(state: State) -> State:
    if state.state != "out of date" or "train" in state.to_do:
        return state
    return State("as in its manifest", "nothing; a run would compute the analyses again")


def status(
    data: Path, files: Sequence[Path] = (), overrides: Sequence[str] = ()
) -> list[dict[str, str]]:
    """Describe each study under the given config, or else under the last run's."""
    arguments = config_values(data, files, overrides)
    project = project_of(data) or (data.parent if data.name == "data" else None)
    states = _states(data, project, arguments) if project and project.is_dir() else {}
    if project and not (files or overrides) and _is_deposit(data, project):
        states = {name: _as_deposited(state) for name, state in states.items()}
    absent = State("not in the config") if states else State("unknown: no working folder has it")
    studies, rows = cached_studies(data).items(), []
    cached = {name: each for name, each in studies if "cell" not in next(iter(each.rows.values()))}
    for name in dict.fromkeys([*states, *cached]):
        endings = Counter(map(ending_of, cached[name].rows.values())) if name in cached else {}
        networks = ", ".join(f"{count} {ending}" for ending, count in endings.items())
        rows.append({"study": name, "networks": networks, **states.get(name, absent)._asdict()})
    return rows
