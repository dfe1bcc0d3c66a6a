"""What a kind of study, such as one paper, offers to the shared code.

Snakemake loads every kind at each start, so a kind imports its analyses only inside its methods.
"""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, TypeVar

from pydantic import BaseModel

from srnlab.config.model import General, M, checked
from srnlab.config.readings import Source, Sourced, check_names, resolve_readings
from srnlab.errors import InputError, unknown

if TYPE_CHECKING:
    import pandas as pd

    from srnlab.engine.network import Network
    from srnlab.engine.training import Run
    from srnlab.store.cache import CachedStudy
    from srnlab.store.networks import Block
    from srnlab.store.results import Results

Layer = Mapping[str, Any]  # config as it was written, before it is checked
T = TypeVar("T")


def asked_for(name: str, known: Mapping[str, T], what: str) -> T:
    """Look up a part of a file's path, which a user may have typed as a target."""
    if name not in known:
        raise InputError(f"The config does not ask for this file: {unknown(what, name, known)}")
    return known[name]


def stored_settings(model: type[M], block: "Block") -> M:
    """Give the settings that a block was trained with, without its notes on seeds and task."""
    return model.model_validate({key: block.settings[key] for key in model.model_fields})


@dataclass(frozen=True)
class Given:
    """The config from which a kind takes its sections: `merged` as given, `shipped` by default.

    `summaries` holds what was learned from users' files. Cluster jobs get it ready made, so that
    only the main process has to read those files.
    """

    merged: Layer
    shipped: Layer
    general: General
    summaries: dict[str, Any]

    def summary(self, key: str, model: type[M], read: Callable[[], BaseModel]) -> M:
        if key not in self.summaries:
            self.summaries[key] = read().model_dump(mode="json")
        return model.model_validate(self.summaries[key])


@dataclass(frozen=True)
class TraceOptions:
    """The flags of `srnlab trace` that only some kinds of study understand."""

    machine: str | None = None
    after_script: bool = False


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


class Kind(ABC, Generic[M]):
    """A kind of study. The class describes it, and an instance holds its checked settings.

    Each name in `known`, a paper's reading or a user's corpus, has the folders `data/<kind>/<name>`
    and `figures/<kind>/<name>`. Its part of the report is in `templates/` beside the class's file.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    rule_files: ClassVar[Sequence[Path]]
    is_paper: ClassVar[bool] = True  # a paper is built only if `papers` lists it
    defaults: ClassVar[Layer] = {}  # for a kind that workflow/config.yaml does not cover
    file_keys: ClassVar[Sequence[str]] = ()  # the settings that name a user's file
    trace_options: ClassVar[Sequence[str]] = ()  # the fields of `TraceOptions` that it takes
    optional_targets: ClassVar[Sequence[str]] = ()  # each has the folder `<kind>/<target>`
    analysed: ClassVar[Sequence[str]] = ("converged", "finished")  # the endings that count

    known: dict[str, Sourced[M]]  # also those that the config drops
    built: list[str]

    @abstractmethod
    def __init__(self, given: Given) -> None:
        """Check this kind's sections of the config, and set `known` and `built`."""

    @abstractmethod
    def start(self, study: str, settings: M, seed: int) -> "Run":
        """Begin to train a network in memory, to the same weights as the pipeline does."""

    @classmethod
    def sections(cls) -> list[str]:
        """List the top-level keys of the config that belong to this kind."""
        return [cls.name]

    @classmethod
    def templates(cls) -> Path:
        return Path(inspect.getfile(cls)).parent / "templates"

    def take_readings(
        self,
        given: Given,
        model: type[M],
        written: Mapping[str, Layer | None],
        sources: Mapping[str, Mapping[str, Source]],
        reserved: Sequence[str],
    ) -> None:
        """Set `known` and `built` from a paper's `readings`, as they were `written`."""
        place, shipped = f"{self.name}.readings", given.shipped[self.name]["readings"]
        check_names(written, place, reserved)
        self.known = resolve_readings(model, written, shipped, sources, place)
        wanted = [name for name, entry in written.items() if entry is not None]
        self.built = wanted if self.name in given.general.papers else []

    def require_reading(self, name: str, key: str) -> None:
        """Refuse a `key` of this kind's section that names a reading which is not known."""
        if name not in self.known:
            raise InputError(f"{self.name}.{key}: {unknown('reading', name, self.known)}")

    def settings(self, name: str) -> M:
        """Give the settings behind a folder that the config asks for."""
        built = {each: self.known[each].settings for each in self.built}
        return asked_for(name, built, f"name under {self.name}")

    def origin(self, name: str) -> str:
        """Say, for the foot of a figure, which settings it shows."""
        fitted = ", ".join(self.known[name].fitted)
        return f"Reading: {name}" + (f" (fitted to the paper: {fitted})." if fitted else ".")

    def study_names(self, name: str) -> list[str]:
        """List the studies, which are the sets of networks, that one folder has."""
        return [f"{self.name}/{name}"]

    def trainable(self) -> dict[str, M]:
        """Give the settings of every study that can be trained in memory."""
        return {f"{self.name}/{name}": each.settings for name, each in self.known.items()}

    def changed_settings(self, study: str, changes: Layer) -> M:
        settings = self.trainable()[study]
        return checked(type(settings), {**settings.model_dump(), **changes}, study)

    def is_default(self, study: str, block: "Block") -> bool:
        """Tell whether a stored block was trained with the settings that a study has here."""
        settings = self.trainable()[study].model_dump()
        return all(block.settings.get(key, value) == value for key, value in settings.items())

    def described(self) -> list[dict[str, Any]]:
        """List each built folder's settings with their sources. Files count by name alone."""

        def shown(key: str, value: Any) -> Any:
            return Path(value).name if value and key in self.file_keys else value

        return [
            {
                "paper": self.name,
                "name": name,
                "settings": [
                    [key, shown(key, value), *self.known[name].sources[key]]
                    for key, value in self.known[name].settings
                ],
            }
            for name in self.built
        ]

    @classmethod
    def mistakes(cls, study: "CachedStudy", seed: int) -> dict[str, "pd.DataFrame"]:
        """Give the tables `accuracy` and `wrong` for `srnlab network`."""
        return {}

    @classmethod
    def trace(
        cls, study: "CachedStudy", seed: int, text: str, options: TraceOptions
    ) -> "pd.DataFrame":
        """Follow an input through a network, for `srnlab trace`."""
        return study.outcome(seed).network.run(text).to_frame()

    @classmethod
    def findings(cls, results: "Results") -> list[str]:
        """Say in a few sentences what this kind's studies found, beyond the count of verdicts."""
        return []

    @classmethod
    def details(cls, results: "Results") -> dict[str, list[str]]:
        """Give further sentences by topic, for the kind's own templates to place."""
        return {}

    @classmethod
    def explorer_guide(cls, results: "Results", folder: str, block: "Block") -> ExplorerGuide:
        return ExplorerGuide(name=folder, sample=block.outcomes[0].network.inputs[0])

    @classmethod
    def untrained(cls, block: "Block", seed: int) -> "Network | None":
        """Give a stored network as it was before training, for the explorer's switch."""
        return None
