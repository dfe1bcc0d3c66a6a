"""The networks that the report's explorer can run, packed for its script."""

import base64
from typing import Any

import numpy as np

from srnlab.all_presenters import PRESENTERS
from srnlab.engine.archive import CODES
from srnlab.engine.history import DIVERGED
from srnlab.engine.network import Network
from srnlab.engine.symbols import CUE, END, MARKERS, SPACE, START, UNKNOWN
from srnlab.store.networks import Block, read_block
from srnlab.store.results import Results

# Each study shows as many seeds as have this many weights together, to keep the page small.
_WEIGHTS_SHOWN = 15_000
_LARGEST_NETWORK = 150_000
_MOST_SEEDS = 20


def _text(values: np.ndarray) -> str:
    return base64.b64encode(values.astype("<f4").tobytes()).decode()


def _packed(network: Network | None) -> dict[str, str] | None:
    return {name: _text(array) for name, array in network.arrays.items()} if network else None


def _study(results: Results, kind: str, folder: str, block: Block) -> dict[str, Any] | None:
    first = block.outcomes[0].network
    weights = sum(array.size for array in first.arrays.values())
    alive = [o for o in block.outcomes if o.status != DIVERGED and o.seed < results.manifest.seeds]
    if not alive or weights > _LARGEST_NETWORK:
        return None
    presenter = PRESENTERS[kind]
    guide = presenter.explorer_guide(results, folder, block)
    shown = alive[: min(_MOST_SEEDS, max(1, _WEIGHTS_SHOWN // weights))]
    codes = {name: getattr(first, name) for name in CODES}
    return {
        **guide.model_dump(),
        **{name: None if rows is None else rows.tolist() for name, rows in codes.items()},
        "inputs": first.inputs,
        "outputs": first.outputs,
        "activation": first.activation,
        "architecture": first.architecture,
        "heard_after": first.cues,
        "output_activation": first.output_activation,
        "networks": [
            {
                "seed": each.seed,
                "status": each.status,
                "trained": _packed(each.network),
                "untrained": _packed(presenter.untrained(block, each.seed)),
            }
            for each in shown
        ],
    }


def _cell_labels(results: Results) -> dict[str, str]:
    """Name each cell of users' grids by its levels, since its folder's name may be a digest."""
    labels = {}
    for folder, cells in results.tables_named("cells").items():
        axes = list(cells.columns[1 : cells.columns.get_loc(DIVERGED)])
        for cell in cells.to_dict("records") if axes else ():
            levels = ", ".join(f"{axis} {cell[axis]}" for axis in axes)
            labels[cell["study"]] = f"{folder}: {levels}"
    return labels


def explorer_data(results: Results) -> dict[str, Any]:
    labels, studies, left_out = _cell_labels(results), [], []
    for file in results.files:
        if not file.endswith(".npz"):
            continue
        _, kind, name, *rest = file.split("/")
        folder = f"{kind}/{name}/cells/{rest[1]}" if rest[0] == "cells" else f"{kind}/{name}"
        label = labels.pop(folder, None)
        if study := _study(results, kind, folder, read_block(results.path(file))):
            studies.append(study | {"label": label or study["name"]})
        else:
            left_out.append(label or folder)
    return {
        "signs": {"space": SPACE, "start": START, "end": END, "cue": CUE, "unknown": UNKNOWN},
        "markers": MARKERS,
        "studies": studies,
        "left_out": [*dict.fromkeys(left_out), *labels.values()],
    }
