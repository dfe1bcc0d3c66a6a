"""Networks of one shape as a `.npz` file, without pickle. docs/data.md has the format."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from srnlab.engine.history import Curve, Training

FORMAT_VERSION = 3
ARRAYS = ("w_input", "w_recurrent", "w_output", "b_hidden", "b_output", "initial_state")
CODES = ("input_codes", "output_codes")
DESCRIPTION = ("inputs", "outputs", "activation", "output_activation")
# What format 3 added to the description, with the value that it has in the earlier formats.
ADDED = {"logits": False, "architecture": "srn", "cues": ()}
OPTIONAL_ARRAYS = ("b_recurrent", "w_feedback")
NO_HISTORY = Training(-1, "", Curve.from_rows([]))  # is stored for a network made by hand

Fields = Mapping[str, Any]  # the arguments that make a `Network`


def write_archive(
    path: Path, networks: Sequence[Fields], settings: Mapping[str, Any], fingerprint: str
) -> None:
    first, histories = networks[0], [each["training"] or NO_HISTORY for each in networks]
    codes = {name: first[name] for name in CODES if first[name] is not None}
    metadata = {name: first[name] for name in (*DESCRIPTION, *ADDED)}
    metadata |= {"settings": settings, "fingerprint": fingerprint}
    arrays: dict[str, Any] = {
        "format_version": FORMAT_VERSION,
        "metadata": json.dumps(metadata, sort_keys=True),
        "seed": [each.seed for each in histories],
        "status": [each.status for each in histories],
        "epochs": [each.epochs for each in histories],
        "curves": np.nan_to_num(
            np.concatenate([np.column_stack(each.points) for each in histories]),
            nan=np.nan,  # CPUs differ in the sign of a NaN
            posinf=np.inf,
        ),
    }
    held = [name for name in (*ARRAYS, *OPTIONAL_ARRAYS) if first[name] is not None]
    arrays |= {name: np.stack([each[name] for each in networks]) for name in held}
    if any(each.last_stage for each in histories):
        arrays["last_stage"] = [each.last_stage for each in histories]
    if any(each["output_spread"] for each in networks):
        arrays["output_spread"] = [each["output_spread"] or 0.0 for each in networks]
    with path.open("wb") as file:
        np.savez(file, allow_pickle=False, **arrays, **codes)
