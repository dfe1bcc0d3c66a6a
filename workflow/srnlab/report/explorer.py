"""The networks that the report's explorer can run, packed for its script."""

import base64
from typing import Any

import pandas as pd

from srnlab.engine.corpus import SPACE
from srnlab.engine.network import ARRAYS, Network
from srnlab.engine.outcome import DIVERGED
from srnlab.report.results import Results
from srnlab.store.networks import read_block

_MOST_SEEDS = 20
_MOST_WEIGHTS = 400_000  # for each study, to keep the page small


def _packed(network: Network) -> dict[str, str]:
    arrays = {name: getattr(network, name).astype("<f4").tobytes() for name in ARRAYS}
    return {name: base64.b64encode(values).decode() for name, values in arrays.items()}


def _sample(results: Results, folder: str, network: Network, task: str | None) -> dict[str, str]:
    """What the explorer starts with. Only the recall tasks have cues."""
    if task:
        gap = " " if max(map(len, network.inputs)) > 1 else ""
        return {
            "string": gap.join("01101"),
            "cues": gap.join(("F" if task == "forward" else "B") * 5),
        }
    if len(table := results.table(f"{folder}/table1")):
        return {"string": " ".join(table.drop_duplicates(["slot", "part"]).target[:12])}
    paths = results.table(f"{folder}/trajectories")
    return {"string": pd.Series(paths.get("sequence", network.inputs[0])).iloc[-1]}


def explorer_data(results: Results) -> dict[str, Any]:
    studies = []
    for path in (path for path in results.files if path.suffix == ".npz"):
        block, folder = read_block(path), "/".join(path.parts[1:3])
        first, task = block.outcomes[0].network, block.settings.get("task")
        weights = sum(getattr(first, name).size for name in ARRAYS)
        alive = [
            o for o in block.outcomes if o.status != DIVERGED and o.seed < results.manifest["seeds"]
        ]
        if shown := alive[: min(_MOST_SEEDS, _MOST_WEIGHTS // weights)]:
            studies.append(
                {
                    "name": f"{folder}/{task}" if task else folder,
                    "inputs": first.inputs,
                    "outputs": first.outputs,
                    "activation": first.activation,
                    "outputActivation": first.output_activation,
                    "sample": _sample(results, folder, first, task),
                    "networks": [
                        {"seed": each.seed, "status": each.status, "arrays": _packed(each.network)}
                        for each in shown
                    ],
                }
            )
    return {"space": SPACE, "studies": studies}
