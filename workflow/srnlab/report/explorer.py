"""The networks that the report's explorer can run, packed for its script."""

import base64
from typing import Any

from srnlab.engine.corpus import SPACE
from srnlab.engine.history import DIVERGED
from srnlab.engine.network import ARRAYS, Network
from srnlab.kinds.registry import kinds
from srnlab.store.networks import read_block
from srnlab.store.results import Results

_MOST_SEEDS = 20
_MOST_WEIGHTS = 400_000  # for each study, to keep the page small


def _packed(network: Network) -> dict[str, str]:
    arrays = {name: getattr(network, name).astype("<f4").tobytes() for name in ARRAYS}
    return {name: base64.b64encode(values).decode() for name, values in arrays.items()}


def explorer_data(results: Results) -> dict[str, Any]:
    studies = []
    for file in (file for file in results.files if file.endswith(".npz")):
        _, kind, name, *_ = file.split("/")
        block, folder = read_block(results.path(file)), f"{kind}/{name}"
        first, task = block.outcomes[0].network, block.settings.get("task")
        weights = sum(getattr(first, name).size for name in ARRAYS)
        alive = [
            o for o in block.outcomes if o.status != DIVERGED and o.seed < results.manifest.seeds
        ]
        if shown := alive[: min(_MOST_SEEDS, _MOST_WEIGHTS // weights)]:
            studies.append(
                {
                    "name": f"{folder}/{task}" if task else folder,
                    "inputs": first.inputs,
                    "outputs": first.outputs,
                    "activation": first.activation,
                    "outputActivation": first.output_activation,
                    "sample": kinds()[kind].explorer_sample(results, folder, block),
                    "networks": [
                        {"seed": each.seed, "status": each.status, "arrays": _packed(each.network)}
                        for each in shown
                    ],
                }
            )
    return {"space": SPACE, "studies": studies}
