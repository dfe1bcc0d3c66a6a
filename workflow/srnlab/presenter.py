"""How a kind's networks and results are shown. Only commands and the report import this."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from pydantic import BaseModel

from srnlab.engine.history import ANALYSED
from srnlab.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

    from srnlab.engine.network import Network
    from srnlab.engine.training import Run
    from srnlab.store.cache import CachedStudy
    from srnlab.store.networks import Block
    from srnlab.store.results import Results


@dataclass(frozen=True)
class TraceOptions:
    """The flags of `srnlab trace` that only some kinds of study understand."""

    machine: str | None = None
    after_script: bool = False
    warm_up: bool = False


class ExplorerGuide(BaseModel):
    """How the report's explorer presents an input to one study's networks, and marks the outputs.

    Under `recall`, cues follow the input and ask for it back. Under `predict`, each target is the
    next input. Under the other tasks, the targets are known for the inputs in `answers` only.
    """

    name: str
    sample: str
    task: Literal["recall", "predict", "aligned", "classify", "transduce"] = "aligned"
    cues: list[str] = []  # that occurred in training
    switches: bool = False  # whether training changed the cue within a recall
    warm_up: list[str] = []  # read before the input, by a network that is never reset
    answers: dict[str, list[list[str]]] = {}  # for an input, the right outputs at each step
    glossary: str = ""  # says what the study's own symbols mean
    trace_flags: str = ""  # with which `srnlab trace` shows the same


class Presenter:
    """What is shown of any stored network. Each kind of study has a subclass that shows more."""

    analysed: Sequence[str] = ANALYSED  # the endings of the networks that count
    trace_options: Sequence[str] = ()  # the fields of `TraceOptions` that it takes

    def mistakes(self, study: "CachedStudy", seed: int) -> dict[str, "pd.DataFrame"]:
        """Give the tables `accuracy` and `wrong` for `srnlab network`."""
        return {}

    def trace(
        self, study: "CachedStudy", seed: int, text: str, options: TraceOptions
    ) -> "pd.DataFrame":
        """Follow an input through a network, for `srnlab trace`."""
        return study.outcome(seed).network.run(text).to_frame()

    def details(self, results: "Results") -> dict[str, Any]:
        """Give further sentences by topic, for the kind's own templates to place."""
        return {}

    def explorer_guide(self, results: "Results", folder: str, block: "Block") -> ExplorerGuide:
        return ExplorerGuide(name=folder, sample=block.outcomes[0].network.inputs[0])

    def restart(self, block: "Block", folder: Path, seed: int) -> "Run":
        """Begin a stored network's training again. `folder` is that of its study."""
        raise InputError("srnlab does not know how the networks of this study were trained")

    def untrained(self, block: "Block", seed: int) -> "Network | None":
        """Give a stored network as it was before training, for the explorer's switch."""
        return None
