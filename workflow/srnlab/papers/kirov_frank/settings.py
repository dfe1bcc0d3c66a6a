"""The `kirov_frank` section of the config, and the source of each shipped value."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, model_validator

from srnlab.settings.model import MAX_STEPS, EpochTraining, Listed, Number, Seeds, Settings, Whole
from srnlab.settings.readings import ASSUMED, AUTHORS_CODE, FITTED, STATED, Source

Task = Literal["forward", "backward", "mixed", "interleaved"]
TASKS = get_args(Task)
RESERVED_NAMES = ("ideal", "sweep")
CORPUS_KEYS = (
    "alphabet_size",
    "max_length",
    "length_scale",
    "held_out_lengths",
    "max_strings",
    "corpus_seed",
)


class RecallSettings(EpochTraining):
    train_bias: bool
    encoding_error: bool
    alphabet_size: Annotated[Whole, Field(ge=2, le=100)]
    max_length: Annotated[Whole, Field(ge=2, le=64)]
    length_scale: Annotated[Number, Field(ge=0.1)]
    held_out_lengths: Annotated[list[Whole], Listed]
    max_strings: Annotated[Whole, Field(ge=2, le=1_000_000)]
    corpus_seed: Annotated[Whole, Field(ge=0)]

    @model_validator(mode="after")
    def _check_corpus(self) -> Self:
        lengths = set(range(1, self.max_length + 1))
        if not set(self.held_out_lengths) < lengths:
            raise ValueError(
                f"held_out_lengths must lie from 1 to max_length ({self.max_length}), "
                "and leave a length to train on"
            )
        if self.corpus_steps > MAX_STEPS:
            raise ValueError(
                f"the extended-recall corpus would have {self.corpus_steps:,} symbols, and the "
                f"limit is {MAX_STEPS:,}. Lower max_strings or max_length"
            )
        return self

    @property
    def corpus_steps(self) -> int:
        """Symbols in the extended-recall set: two cue orders of three passes over each string."""
        return sum(
            6 * length * min(self.alphabet_size**length, self.max_strings)
            for length in range(1, self.max_length + 1)
        )

    @property
    def has_paper_corpus(self) -> bool:
        """The published claims are about all binary strings up to length 9."""
        shape = (self.alphabet_size, self.max_length, self.held_out_lengths)
        return shape == (2, 9, []) and self.max_strings >= 2**9

    def corpus(self) -> dict[str, Any]:
        values = self.model_dump(include=set(CORPUS_KEYS))
        return values | {"held_out_lengths": sorted(set(self.held_out_lengths))}

    def training(self) -> dict[str, Any]:
        return self.model_dump() | self.corpus()


class Sweep(Settings):
    like: str
    seeds: Annotated[Seeds, Field(le=1_000)]
    grid: dict[str, Any]


class Section(Settings):
    tasks: Annotated[list[Task], Listed, Field(min_length=1)]
    decoding_noise: Annotated[Number, Field(ge=1e-4, le=10)]
    readings: dict[str, dict[str, Any] | None]
    sweep: Sweep


_SHARED: dict[str, Source] = {
    "hidden_units": (STATED, "the author's drivers use 50"),
    "learning_rate": (STATED, "no momentum"),
    "backpropagation": (STATED, "exact, with one update after each example"),
    "epoch_examples": (STATED, ""),
    "test_examples": (STATED, "drawn afresh after each epoch"),
    "max_epochs": (STATED, ""),
    "target_accuracy": (STATED, "the author's drivers stop at other levels"),
    "encoding_error": (AUTHORS_CODE, "the paper calls the output during encoding irrelevant"),
    "alphabet_size": (STATED, ""),
    "max_length": (STATED, ""),
    "length_scale": (STATED, "length L has the weight exp(−L / length_scale)"),
    "held_out_lengths": (STATED, "every length is trained"),
    "max_strings": (ASSUMED, "no effect on the paper's corpus, which is listed whole"),
    "corpus_seed": (ASSUMED, "no effect on the paper's corpus, which is listed whole"),
}
SOURCES: dict[str, dict[str, Source]] = {
    "printed": _SHARED
    | {
        "activation": (STATED, ""),
        "train_bias": (ASSUMED, "a unit fixed at −1 is stated; that its weights learn is not"),
        "weight_range": (FITTED, "at ±0.5 and below, forward recall rarely reached 80% in time"),
        "recurrent_range": (FITTED, "the same range as the other weights"),
    },
    "author": _SHARED
    | {
        "activation": (AUTHORS_CODE, ""),
        "train_bias": (AUTHORS_CODE, "a constant −1"),
        "weight_range": (AUTHORS_CODE, ""),
        "recurrent_range": (AUTHORS_CODE, ""),
    },
}
