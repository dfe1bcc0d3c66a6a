"""The whole config: the shipped defaults, then files, then `--config` values, checked together."""

import copy
import functools
import os
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from srnlab.config import strict_yaml
from srnlab.config.article import ArticleSettings
from srnlab.config.calls import with_calls_quoted
from srnlab.config.model import General, checked
from srnlab.config.studies import Given, Layer, Studies
from srnlab.corpora.article.checks import check_article
from srnlab.corpora.studies import Corpora
from srnlab.errors import InputError, unknown
from srnlab.harris_elman.studies import HarrisElman
from srnlab.jobs.blocks import MAX_BLOCKS, seed_blocks
from srnlab.kirov_frank.studies import KirovFrank
from srnlab.paths import DEFAULT_CONFIG

PAPERS = (KirovFrank.name, HarrisElman.name)
_KINDS: list[type[Studies]] = [KirovFrank, HarrisElman, Corpora]


@dataclass(frozen=True)
class Config:
    """The checked config. It has every kind of study, whether or not that is to be built."""

    general: General
    kirov_frank: KirovFrank
    harris_elman: HarrisElman
    corpora: Corpora
    article: ArticleSettings | None

    @property
    def kinds(self) -> dict[str, Studies]:
        return {each.name: each for each in (self.kirov_frank, self.harris_elman, self.corpora)}

    def study_names(self) -> list[str]:
        """List the studies to be built, by the names that `srnlab.load` takes."""
        return [
            study
            for kind in self.kinds.values()
            for name in kind.built
            for study in kind.study_names(name)
        ]

    def kind_of(self, study: str) -> Studies:
        """Find the kind that can train a study, which need not be among those to be built."""
        known = {name: kind for kind in self.kinds.values() for name in kind.trainable()}
        if not isinstance(study, str) or study not in known:
            raise InputError(unknown("study", study, known))
        return known[study]


def _merged(base: Any, change: Any, key: str = "", parent: str = "") -> Any:
    """Merge mappings key by key. A grid, a call and a reading with `like` replace the old one."""
    if not (isinstance(base, Mapping) and isinstance(change, Mapping)):
        return change
    if key == "grid" or (parent == "readings" and "like" in change):
        return change
    if isinstance(change.get("call", base.get("call")), str):
        return change
    inner = {name: _merged(base.get(name), value, name, key) for name, value in change.items()}
    return {**base, **inner}


def _located(name: str | os.PathLike[str], folder: Path) -> str:
    """Look for a file beside the config file first, and then in the working folder."""
    path = Path(name).expanduser()
    return str(folder / path if (folder / path).exists() else path)


def _located_function(named: Any, folder: Path) -> Any:
    """Locate the file of `file.py:function`, which may stand in a call beside its arguments."""
    if isinstance(named, dict) and "call" in named:
        return {**named, "call": _located_function(named["call"], folder)}
    if not isinstance(named, str) or ":" not in named:
        return named
    file, _, function = named.rpartition(":")
    return f"{_located(file, folder)}:{function}"


def _with_located(value: Any, key: str, file_keys: Collection[str], folder: Path) -> Any:
    """Locate every file that is named in the value of a key, however deep."""
    if isinstance(value, list):  # stages, or an axis of a grid
        return [_with_located(each, key, file_keys, folder) for each in value]
    if key in file_keys and isinstance(value, str | os.PathLike):
        return _located(value, folder)
    if not isinstance(value, dict):
        return value
    if key in file_keys and "call" in value:
        return _located_function(value, folder)
    if key == "measures" and not value.keys() & {"file", "grid"}:  # or it is an entry's name
        return {name: _located_function(each, folder) for name, each in value.items()}
    return {name: _with_located(each, name, file_keys, folder) for name, each in value.items()}


def _with_files_located(layer: Layer, folder: Path) -> Layer:
    layer = copy.deepcopy(dict(layer))
    if "depends_on" in layer:
        layer["depends_on"] = _with_located(
            layer["depends_on"], "depends_on", ["depends_on"], folder
        )
    with suppress(LookupError, TypeError, AttributeError):  # which the check will name
        for figure in layer["article"]["figures"].values():
            if figure and "draw" in figure:
                figure["draw"] = _located_function(figure["draw"], folder)
    for kind in _KINDS:
        for section in kind.sections():
            if section in layer:
                layer[section] = _with_located(layer[section], section, kind.file_keys, folder)
    return layer


def _file_layer(path: Path) -> Layer:
    return _with_files_located(strict_yaml.read_mapping(path), path.parent)


def argument_layer(argument: str) -> Layer:
    """Read one `key=value`. `configfile=PATH` names a file that Snakemake itself is not to open."""
    key, equals, text = argument.partition("=")
    if not equals or "." in key:
        raise InputError(
            f"--config {argument}: write key=value, and nested keys in braces, like "
            '"section={inner: {hidden_units: 50}}"'
        )
    if key == "configfile":
        return _file_layer(Path(text))
    return _with_files_located({key.strip(): strict_yaml.parse(text, f"--config {key}")}, Path())


@functools.cache
def _defaults() -> Layer:
    return strict_yaml.read_mapping(DEFAULT_CONFIG)


def merge_layers(files: Sequence[str | Path] = (), overrides: Sequence[str | Layer] = ()) -> Layer:
    """Lay files and then overrides on the defaults. An override is `key=value`, or a mapping."""
    layers = [_file_layer(Path(file)) for file in files]
    for each in overrides:
        if isinstance(each, str):
            layers.append(argument_layer(each))
        else:
            layers.append(_with_files_located(with_calls_quoted(each), Path()))
    return functools.reduce(_merged, layers, _defaults())


def _article(written: Any, report: str) -> ArticleSettings | None:
    if written is None:
        return None
    if report.lower() in [kind.name for kind in _KINDS]:
        raise InputError(
            f"report: the article's figures go into figures/{report}, which srnlab uses itself. "
            "Give the report another name."
        )
    return checked(ArticleSettings, written, "article")


def check_config(merged: Layer, summaries: dict[str, Any] | None = None) -> Config:
    """Check a merged config. `summaries` spares reading users' files again: see `Given`."""
    sections = [section for kind in _KINDS for section in kind.sections()]
    for key in merged:
        if key not in (known := [*General.model_fields, "article", *sections]):
            raise InputError(unknown("key", key, known))
    general = checked(General, {key: merged[key] for key in General.model_fields}, "")
    for name in general.papers:
        if name not in PAPERS:
            raise InputError(f"papers: {unknown('paper', name, PAPERS)}")
    for name in general.depends_on or ():
        if not os.path.exists(name):
            raise InputError(
                f"depends_on: {name} is neither beside the config nor here. For a file that may be "
                "absent, name its folder."
            )
    if len(seed_blocks(general.seeds, general.block_size)) > MAX_BLOCKS:
        raise InputError(f"block_size: these seeds need over {MAX_BLOCKS:,} blocks. Raise it.")
    given = Given(merged, _defaults(), general, {} if summaries is None else summaries)
    article = _article(merged["article"], general.report)
    config = Config(general, KirovFrank(given), HarrisElman(given), Corpora(given), article)
    check_article(article, config.corpora)
    if not config.study_names():
        raise InputError("there is nothing to build: the config has no reading and no corpus")
    return config


def load_config(files: Sequence[str | Path] = (), overrides: Sequence[str | Layer] = ()) -> Config:
    return check_config(merge_layers(files, overrides))


@functools.cache
def default_config() -> Config:
    """Give the shipped config, which names no file of a user's and so cannot go stale."""
    return load_config()
