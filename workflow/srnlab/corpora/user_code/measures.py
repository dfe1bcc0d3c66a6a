"""The job that gives each network of a block to the user's own measures."""

import math
from collections.abc import Mapping
from numbers import Real

import numpy as np

from srnlab.config.calls import Call
from srnlab.corpora.user_code.calling import CodeError, blaming, function_of
from srnlab.corpora.user_code.reads import noting_reads
from srnlab.corpora.user_code.record import MeasuredBlock
from srnlab.engine.history import NOT_DIVERGED
from srnlab.engine.network import Network
from srnlab.jobs.files import Files
from srnlab.store.networks import read_block


class NotFiniteError(CodeError):
    """A measure gave NaN or an infinity."""


def _score(result: object, place: str, seed: int) -> bool | float | None:
    if result is None:
        return None
    if isinstance(result, np.ndarray) and not result.ndim:
        result = result.item()
    if isinstance(result, bool | np.bool_):
        return bool(result)
    if not isinstance(result, Real):
        raise CodeError(
            f"{place} returned {type(result).__name__}. It must return a number, True, False "
            "or None."
        )
    if not math.isfinite(result):
        raise NotFiniteError(
            f"{place} returned {result} for seed {seed}. If the measure does not apply to this "
            "network, return None. The network is then left out, and counted."
        )
    return float(result)


def scores_of(call: Call, networks: Mapping[int, Network]) -> dict[int, bool | float | None]:
    with function_of(call, ["network"]) as measure:
        return {
            seed: _score(measure(network), measure.place, seed)
            for seed, network in networks.items()
        }


def run(
    files: Files, study: str, measures: dict[str, Call], seeds: int, stamp: str, api: str
) -> None:
    """`stamp` and `api` are only there to rerun the job: see `planning`."""
    networks = {
        outcome.seed: outcome.with_history()
        for outcome in read_block(files.input("networks")).outcomes
        if outcome.status in NOT_DIVERGED and outcome.seed < seeds
    }
    files.inputs("corpus")  # a measure may ask `srnlab.examples` for it
    data = files.checksums.project / "data"
    of_the_cache = ["manifest.json", "checksums", "receipts", f"corpora/{study}"]
    scores = {}
    arguments = [value for call in measures.values() for value in call.arguments.values()]
    with noting_reads([data / name for name in of_the_cache], arguments) as reads:
        for name, call in measures.items():
            with blaming(study, f"measures.{name}"):
                scores[name] = scores_of(call, networks)
    record = MeasuredBlock(scores=scores, reads=reads, stamp=stamp)
    files.output("scores").write_text(record.model_dump_json(indent=1) + "\n", "utf-8")
