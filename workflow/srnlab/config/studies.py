"""The studies that one section of the config asks for: those of a paper, or of users' corpora.

Snakemake loads these at each start, so they import their analyses only inside their methods.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from pydantic import BaseModel

from srnlab.config.calls import Call, name_of
from srnlab.config.model import General, M, checked
from srnlab.config.readings import Source, Sourced, check_names, resolve_readings
from srnlab.errors import InputError, unknown
from srnlab.store.manifest import Reading

if TYPE_CHECKING:
    from srnlab.engine.training import Run
    from srnlab.store.networks import Block

Layer = Mapping[str, Any]  # config as it was written, before it is checked
T = TypeVar("T")


def asked_for(name: str, known: Mapping[str, T], what: str) -> T:
    """Look up a part of a file's path, which a user may have typed as a target."""
    if name not in known:
        raise InputError(f"The config does not ask for this file: {unknown(what, name, known)}")
    return known[name]


def stored_settings(model: type[M], block: "Block") -> M:
    """Give the settings that a block was trained with, without its notes on seeds and task."""
    return model.model_validate(
        {key: block.settings[key] for key in model.model_fields if key in block.settings}
    )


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


class Studies(ABC, Generic[M]):
    """The checked settings of one kind of study.

    A *reading* is a named, complete set of settings, such as a user's corpus. Each has the folders
    `data/<kind>/<reading>` and `figures/<kind>/<reading>`, and one *study*, or set of networks, for
    each of its tasks.
    """

    name: ClassVar[str]
    file_keys: ClassVar[Sequence[str]] = ()  # the settings that name a user's file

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
        settings = self.trainable()[study].model_dump(mode="json")
        return all(block.settings.get(key, value) == value for key, value in settings.items())

    def notes(self, name: str) -> list[str]:
        """Give the warnings about how a built reading's files were read."""
        return []

    def sourced_values(self, name: str) -> list[tuple[str, Any, str, str]]:
        """List a reading's settings with their sources. Files count by name alone."""

        def shown(key: str, value: Any) -> Any:
            if isinstance(value, dict) and key in self.file_keys and "call" in value:
                return name_of(Call.read(value))
            if isinstance(value, dict):
                return {inner: shown(inner, each) for inner, each in value.items()}
            if isinstance(value, list):
                return [shown(key, each) for each in value]
            return Path(value).name if value and key in self.file_keys else value

        values, sources = (
            self.known[name].settings.model_dump(mode="json"),
            self.known[name].sources,
        )
        return [(key, shown(key, value), *sources[key]) for key, value in values.items()]

    def described(self) -> list[Reading]:
        return [
            Reading(
                paper=self.name,
                name=name,
                settings=self.sourced_values(name),
                notes=self.notes(name),
            )
            for name in self.built
        ]
