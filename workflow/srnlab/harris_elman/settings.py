"""The `harris_elman` section of the config, and the source of each shipped value."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from srnlab.config.model import (
    File,
    Number,
    Settings,
    Whole,
)
from srnlab.config.readings import ASSUMED, FITTED, PLAIN_TRAINING, STATED, Source
from srnlab.config.training import NetworkTraining

RESERVED_NAMES = ("forgetting",)
_WITH_ADAM: dict[str, object] = {
    "backpropagation": "full",
    "optimizer": "adam",
    "learning_rate": 0.01,
    "momentum": 0,
    "gradient_clip": 1,
}
# The ways of training that the target `forgetting` compares, with the settings that each changes.
REGIMES: dict[str, dict[str, object]] = {
    "one_step": {"backpropagation": "one_step"},
    "whole_script": {"backpropagation": "full"},
    "curriculum": {"backpropagation": "one_step"},
    "fixed_setting": {"backpropagation": "one_step"},
    "adam": _WITH_ADAM,
    "lstm": _WITH_ADAM | {"architecture": "lstm"},
}

Items = Annotated[Whole, Field(ge=1, le=10**10)]


class StreamTraining(NetworkTraining):
    """The network and its training. With the script's content, they decide the weights."""

    initial_context: Annotated[Number, Field(ge=0, le=1)]
    items: Items

    @model_validator(mode="after")
    def _check_feedback(self) -> Self:
        if self.feedback != "none":
            raise ValueError(
                "feedback goes with recall and `transduce`. Here the next input is the answer"
            )
        return self


class StreamSettings(StreamTraining):
    """One reading. `script` is the path of a script file, or None for the paper's script."""

    script: File | None = None


class ScriptSummary(Settings):
    """What the rules need to know of a script file. Each digest stands for a part of it."""

    words_digest: str  # the words of every instance, which is all that training sees
    corpus_digest: str
    digest: str  # also what the figures show
    items: int
    vocabulary: int


class Forgetting(Settings):
    """The settings of the target `forgetting`, on top of the reading `like`."""

    like: str
    items: Annotated[Items, Field(ge=100)]


class Section(Settings):
    """The `harris_elman` section, with its readings still as they were written."""

    script: File | None
    readings: dict[str, dict[str, Any] | None]
    forgetting: Forgetting


_SHARED: dict[str, Source] = PLAIN_TRAINING | {
    "momentum": (ASSUMED, ""),
    "hidden_units": (STATED, "logistic units and outputs with trained biases are assumed"),
    "weight_range": (ASSUMED, ""),
    "initial_context": (ASSUMED, "the context is never reset"),
    "backpropagation": (STATED, "a copied context, and an update after each item"),
    "gradient_clip": (STATED, "plain gradient descent"),
    "error_clip": (STATED, "plain gradient descent"),
    "items": (STATED, ""),
    "script": (STATED, "null is the paper's own script"),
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
