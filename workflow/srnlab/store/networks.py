"""A block of trained networks in the cache, which is one `.npz` file."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from srnlab.engine.archive import (
    ADDED,
    ARRAYS,
    CODES,
    DESCRIPTION,
    FORMAT_VERSION,
    OPTIONAL_ARRAYS,
    write_archive,
)
from srnlab.engine.history import Curve
from srnlab.engine.network import Network
from srnlab.engine.outcome import Outcome
from srnlab.errors import InputError
from srnlab.files import explaining_faults


@dataclass(frozen=True)
class Block:
    """The networks of one training job, with the settings and the fingerprint that made them."""

    outcomes: Sequence[Outcome]
    settings: Mapping[str, Any]
    fingerprint: str

    def networks(self, *statuses: str) -> dict[int, Network]:
        """Give, by seed, the networks whose training ended in one of these ways."""
        return {each.seed: each.network for each in self.outcomes if each.status in statuses}


def block_file(path: Path) -> str:
    """Name a block as `training.csv` does: from `networks/` on, so that the cache can move."""
    last = max(number for number, part in enumerate(path.parts) if part == "networks")
    return Path(*path.parts[last:]).as_posix()


def write_block(path: Path, block: Block) -> None:
    networks = [vars(each.with_history()) for each in block.outcomes]
    write_archive(path, networks, block.settings, block.fingerprint)


def read_block(path: Path) -> Block:
    with explaining_faults(path), path.open("rb") as raw, np.load(raw, allow_pickle=False) as file:
        if file["format_version"] > FORMAT_VERSION:
            raise InputError(
                f"{path} has format {file['format_version']}, and this srnlab reads up to "
                f"{FORMAT_VERSION}. Upgrade srnlab to open it."
            )
        metadata = json.loads(file["metadata"].item())
        description = {name: metadata[name] for name in DESCRIPTION}
        description |= {name: file[name] for name in CODES if name in file}
        description |= {name: metadata[name] for name in ADDED if name in metadata}
        arrays = {
            name: file[name]
            for name in (*ARRAYS, *OPTIONAL_ARRAYS, "output_spread")
            if name in file
        }
        curves = np.split(file["curves"], np.cumsum(file["epochs"])[:-1])
        last_stages = file.get("last_stage", np.zeros(len(curves)))
        outcomes = [
            Outcome(
                int(seed),
                Network(**description, **{name: stack[i] for name, stack in arrays.items()}),
                str(status),
                Curve.from_rows(curves[i]),
                int(last_stages[i]),
            )
            for i, (seed, status) in enumerate(zip(file["seed"], file["status"], strict=True))
        ]
        return Block(outcomes, metadata["settings"], metadata["fingerprint"])
