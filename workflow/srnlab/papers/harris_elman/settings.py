"""The `harris_elman` section of the config, and the source of each shipped value."""

from typing import Annotated, Any

from pydantic import Field

from srnlab.settings.model import (
    Backpropagation,
    HiddenUnits,
    LearningRate,
    Number,
    Settings,
    WeightRange,
    Whole,
)
from srnlab.settings.readings import ASSUMED, FITTED, STATED, Source

RESERVED_NAMES = ("forgetting",)
REGIMES = ("one_step", "whole_script", "curriculum")

Items = Annotated[Whole, Field(ge=1, le=10**10)]


class StreamSettings(Settings):
    hidden_units: HiddenUnits
    weight_range: WeightRange
    initial_context: Annotated[Number, Field(ge=0, le=1)]
    learning_rate: LearningRate
    backpropagation: Backpropagation
    items: Items
    script: str | None = None

    def training(self) -> dict[str, Any]:
        """The script enters a fingerprint by its content, never by its path."""
        return self.model_dump(exclude={"script"})


class Forgetting(Settings):
    like: str
    items: Annotated[Items, Field(ge=100)]


class Section(Settings):
    script: str | None
    readings: dict[str, dict[str, Any] | None]
    forgetting: Forgetting


_SHARED: dict[str, Source] = {
    "hidden_units": (STATED, "logistic units and outputs with trained biases are assumed"),
    "weight_range": (ASSUMED, ""),
    "initial_context": (ASSUMED, "the context is never reset"),
    "backpropagation": (STATED, "a copied context, and an update after each item"),
    "items": (STATED, ""),
    "script": (STATED, ""),
}
SOURCES: dict[str, dict[str, Source]] = {
    "printed": _SHARED | {"learning_rate": (STATED, "on ½ squared error, which is assumed")},
    "fitted": _SHARED
    | {
        "learning_rate": (
            FITTED,
            "0.01 on the unhalved squared error; picked from 35 candidates for its fit to Table 1",
        )
    },
}
