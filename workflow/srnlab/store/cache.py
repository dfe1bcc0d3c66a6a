"""Finding studies and tables in a `data` folder, by the names that users know them by."""

import csv
import os
from collections.abc import Container
from dataclasses import dataclass, field, replace
from pathlib import Path

from srnlab.engine.calibration import calibrated
from srnlab.engine.corpus import Corpus
from srnlab.engine.history import Training
from srnlab.engine.network import Network
from srnlab.engine.outcome import Outcome
from srnlab.engine.symbols import BLANK
from srnlab.errors import InputError, listing, suggestion, unknown
from srnlab.files import UnreadableError, explaining_faults
from srnlab.store.checksums import Checksums
from srnlab.store.corpora import read_examples
from srnlab.store.networks import Block, read_block
from srnlab.store.scope import readable_in

_TABLES = (".csv", ".parquet")


def _lacks_spreads(block: Block) -> bool:
    """Tell whether a text's coded networks were stored by a release that calibrated them later."""
    networks = [each.network for each in block.outcomes]
    is_coded = block.settings.get("task") == "predict" and networks[0].output_codes is not None
    return is_coded and all(network.output_spread is None for network in networks)


@dataclass(frozen=True, eq=False)
class StoredTraining(Training):
    """The training of a network from the cache, with what is needed to repeat it."""

    study: str = ""
    file: Path = field(default=Path(), repr=False)  # its block, which holds the settings


def stored_network(outcome: Outcome, study: str, file: Path) -> Network:
    training = StoredTraining(**vars(outcome.training), study=study, file=file.absolute())
    return outcome.network.replace(training=training)


@dataclass(frozen=True)
class CachedStudy:
    """The stored networks of one study, with each seed's row of its `training.csv`."""

    name: str
    folder: Path
    rows: dict[int, dict[str, str]]
    data: Path

    def block(self, seed: int) -> Block:
        if seed not in self.rows:
            raise InputError(f"{self.name} has no seed {seed!r}. Available: {listing(self.rows)}")
        return read_block(self.folder / self.rows[seed]["file"])

    def _outcomes_among(self, seed: int, wanted: Container[int]) -> list[Outcome]:
        """Give the wanted seeds of one seed's block. Only they are calibrated, which is slow."""
        block = self.block(seed)
        outcomes = [each for each in block.outcomes if each.seed in wanted]
        if not _lacks_spreads(block):
            return outcomes
        examples = read_examples(self.trained_on(seed, "corpus/train.csv"))
        first, is_stream = block.outcomes[0].network, block.settings["carry_state"]
        corpus = Corpus(examples, first.inputs, first.outputs, BLANK)
        return [
            replace(each, network=calibrated(each.network, corpus, is_stream)) for each in outcomes
        ]

    def trained_on(self, seed: int, corpus: str) -> Path:
        """Give a corpus file of this study, unless a later build has put another in its place."""
        Checksums.beside(self.data).require_one_build(self.folder / self.rows[seed]["file"])
        return self.folder / corpus

    def outcome(self, seed: int) -> Outcome:
        [outcome] = self._outcomes_among(seed, [seed])
        return outcome

    def network_of(self, outcome: Outcome) -> Network:
        return stored_network(outcome, self.name, self.folder / self.rows[outcome.seed]["file"])

    def outcomes(self) -> list[Outcome]:
        seeds = {row["file"]: seed for seed, row in self.rows.items()}.values()  # one for each file
        return [each for seed in seeds for each in self._outcomes_among(seed, self.rows)]


def saved_network(path: Path, seed: int | None) -> Network:
    """Open a network's own file, or pick a seed from a block."""
    if not path.is_file():
        raise InputError(f"{path} is not there")
    try:
        by_seed = {each.seed: each for each in read_block(path).outcomes}
    except UnreadableError as error:
        raise InputError(f"{path} is no whole file of networks ({error.__cause__})") from None
    if seed is None and len(by_seed) == 1:
        [seed] = by_seed
    if seed not in by_seed:
        raise InputError(f"{path} has the seeds {listing(by_seed)}. Choose one with seed=")
    return by_seed[seed].with_history() if by_seed[seed].status else by_seed[seed].network


def ending_of(row: dict[str, str]) -> str:
    """Say how training ended, from a row of `training.csv`."""
    return "collapsed" if row.get("collapsed") == "true" else row["status"]


def cached_studies(data: Path) -> dict[str, CachedStudy]:
    """Find the studies of the last build, whose `training.csv` names the blocks that it used."""
    studies: dict[str, CachedStudy] = {}
    readable = readable_in(data)
    for path in sorted([*data.glob("*/*/training.csv"), *data.glob("*/*/cells/*/training.csv")]):
        folder = path.parent.relative_to(data).as_posix()
        if readable is not None and f"{folder}/training.csv" not in readable:
            continue
        with explaining_faults(path), path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file, strict=True):
                name = "/".join([folder, *(row[part] for part in ("cell", "task") if part in row)])
                study = studies.setdefault(name, CachedStudy(name, path.parent, {}, data))
                study.rows[int(row["seed"])] = row
    return studies


def find_study(name: str, data: Path) -> CachedStudy:
    studies = cached_studies(data)
    if name not in studies and readable_in(data) is not None:
        raise InputError(
            f"{unknown('study', name, studies)}. Only the studies of this run's config can be read "
            "here. To read a built-in paper, list it in `papers`."
        )
    if not studies:
        raise InputError(f"there are no results in {data}. Build them with: srnlab run --cores 8")
    if name not in studies:
        raise InputError(unknown("study", name, studies))
    return studies[name]


def find_table(name: str, data: Path) -> Path:
    """Find a table by its path under `data`, with or without the suffix."""
    readable = readable_in(data)
    for path in (data / f"{name}{suffix}" for suffix in ("", *_TABLES)):
        is_readable = readable is None or os.path.relpath(path, data) in readable
        if path.suffix in _TABLES and is_readable and path.is_file():
            return path
    if readable is not None:
        tables = sorted(os.path.splitext(file)[0] for file in readable if file.endswith(_TABLES))
        raise InputError(
            f"the table {name!r} is not among this job's inputs.{suggestion(name, tables)} A "
            "measure may read the tables `training` and `corpus/…` of this run's studies, and a "
            "drawing function all their tables. To read a built-in paper, list it in `papers`."
        )
    folder = next((p for p in (data / name, *(data / name).parents) if p.is_dir()), data)
    if not data.is_dir() or not folder.is_relative_to(data):
        raise InputError(f"there are no results in {data}. Build them with: srnlab run --cores 8")
    nearby = [
        path.relative_to(data).as_posix().removesuffix(path.suffix)
        if path.is_file()
        else f"{path.relative_to(data)}/"
        for path in sorted(folder.iterdir())
        if path.is_dir() or path.suffix in _TABLES
    ]
    raise InputError(unknown("table", name, nearby))
