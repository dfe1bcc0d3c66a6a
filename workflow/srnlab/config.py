"""The config: the shipped defaults, then files, then `--config` values, checked as a whole."""

import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Protocol

from pydantic import Field

from srnlab.corpora.plan import UserCorpus
from srnlab.corpora.settings import CorpusSettings
from srnlab.errors import InputError, unknown
from srnlab.jobs.plan import Job, seed_blocks
from srnlab.jobs.study import Study
from srnlab.papers.harris_elman.plan import HarrisElman
from srnlab.papers.kirov_frank.plan import KirovFrank
from srnlab.paths import DEFAULT_CONFIG
from srnlab.settings import strict_yaml
from srnlab.settings.model import Listed, Seeds, Settings, Whole, checked
from srnlab.settings.readings import Reading, check_names

MAX_BLOCKS = 2_000


class Paper(Protocol):
    """What the workflow needs of a paper's checked section."""

    @property
    def known(self) -> Mapping[str, Reading[Any]]: ...

    @property
    def extras(self) -> Mapping[str, Sequence[Job]]: ...

    def studies(self) -> list[Study]: ...

    def shared_jobs(self) -> list[Job]: ...


PAPERS: dict[str, Callable[..., Paper]] = {
    "kirov_frank": KirovFrank.from_config,
    "harris_elman": HarrisElman.from_config,
}


class _Top(Settings):
    seeds: Seeds
    block_size: Annotated[Whole, Field(ge=1, le=1_000)]
    papers: Annotated[list[str], Listed]
    kirov_frank: dict[str, Any]
    harris_elman: dict[str, Any]
    corpora: dict[str, dict[str, Any] | None] | None
    corpus_defaults: dict[str, Any]


@dataclass(frozen=True)
class Config:
    """`sections` has every paper; `papers` names those to build."""

    seeds: int
    block_size: int
    papers: Sequence[str]
    sections: Mapping[str, Paper]
    corpora: Mapping[str, UserCorpus]

    @functools.cached_property
    def studies(self) -> list[Study]:
        papers = [study for name in self.papers for study in self.sections[name].studies()]
        return papers + [each.study(self.seeds, self.block_size) for each in self.corpora.values()]


def _merged(base: Any, change: Any, key: str = "") -> Any:
    """Mappings merge key by key. A grid, and a reading that has `like`, replace what was there."""
    if isinstance(base, dict) and isinstance(change, dict):
        if key == "grid" or ("like" in change and key not in ("sweep", "forgetting")):
            return change
        return base | {name: _merged(base.get(name), value, name) for name, value in change.items()}
    return change


def _path_entries(layer: Mapping[str, Any]) -> Iterator[tuple[dict[str, Any], str]]:
    def mappings(value: Any) -> list[dict[str, Any]]:
        return [v for v in value.values() if isinstance(v, dict)] if isinstance(value, dict) else []

    for corpus in mappings(layer.get("corpora")):
        yield from ((corpus, "file"), (corpus, "test_file"))
    if isinstance(section := layer.get("harris_elman"), dict):
        yield from ((entry, "script") for entry in (section, *mappings(section.get("readings"))))


def _with_paths(layer: dict[str, Any], folder: Path) -> dict[str, Any]:
    """A relative path is looked for beside the config file first, then in the working folder."""
    for entry, key in _path_entries(layer):
        if isinstance(entry.get(key), str):
            path = Path(entry[key]).expanduser()
            entry[key] = str(folder / path if (folder / path).exists() else path)
    return layer


def _file_layer(path: Path) -> dict[str, Any]:
    return _with_paths(strict_yaml.read_mapping(path), path.parent)


def _argument_layer(argument: str) -> dict[str, Any]:
    """`configfile=PATH` names a file that Snakemake is not to open: it cannot read UTF-16."""
    key, equals, text = argument.partition("=")
    if not equals or "." in key:
        raise InputError(
            f"--config {argument}: write key=value, and nested keys in braces, like "
            '"kirov_frank={readings: {author: {hidden_units: 50}}}"'
        )
    if key == "configfile":
        return _file_layer(Path(text))
    return _with_paths({key.strip(): strict_yaml.parse(text, f"--config {key}")}, Path())


def check_config(given: Mapping[str, Any], defaults: Mapping[str, Any]) -> Config:
    top = checked(_Top, given, "")
    for name in top.papers:
        if name not in PAPERS:
            raise InputError(f"papers: {unknown('paper', name, PAPERS)}")
    if sum(1 for _ in seed_blocks(top.seeds, top.block_size)) > MAX_BLOCKS:
        raise InputError(f"block_size: these seeds need over {MAX_BLOCKS:,} blocks. Raise it.")
    sections = {
        name: read(getattr(top, name), defaults[name], top.seeds, top.block_size)
        for name, read in PAPERS.items()
    }
    checked(CorpusSettings, {"file": "", **top.corpus_defaults}, "corpus_defaults")
    entries = {name: entry for name, entry in (top.corpora or {}).items() if entry is not None}
    check_names(entries, "corpora")
    corpora = {
        name: UserCorpus.from_config(name, entry, top.corpus_defaults)
        for name, entry in entries.items()
    }
    config = Config(top.seeds, top.block_size, list(dict.fromkeys(top.papers)), sections, corpora)
    if not config.studies:
        raise InputError("there is nothing to build: the config has no reading and no corpus")
    return config


def load_config(
    files: Sequence[str | Path] = (), overrides: Sequence[str | Mapping[str, Any]] = ()
) -> Config:
    """An override is a `key=value` argument, or a mapping like a file's."""
    defaults = strict_yaml.read_mapping(DEFAULT_CONFIG)
    layers = [_file_layer(Path(file)) for file in files]
    layers += [_argument_layer(each) if isinstance(each, str) else dict(each) for each in overrides]
    return check_config(functools.reduce(_merged, layers, defaults), defaults)
