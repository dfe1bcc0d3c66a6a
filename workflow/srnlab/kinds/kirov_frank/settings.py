"""The `kirov_frank` section of the config, and the source of each shipped value."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from srnlab.config.model import MAX_STEPS, EpochTraining, Listed, Number, Seeds, Settings, Whole
from srnlab.config.readings import ASSUMED, AUTHORS_CODE, FITTED, STATED, Source

Task = Literal["forward", "backward", "mixed", "interleaved"]
TASKS = get_args(Task)
PAPER_TASKS = ("forward", "backward", "mixed")
RESERVED_NAMES = ("ideal", "sweep")


class Shape(Settings):
    """The strings to be recalled: how many different symbols they have, and how long they get."""

    alphabet_size: Annotated[Whole, Field(ge=2, le=100)]
    max_length: Annotated[Whole, Field(ge=2, le=64)]

    @property
    def folder(self) -> str:
        """The name under `ideal/` of the machines' tables for this shape."""
        return f"{self.alphabet_size}-symbols-length-{self.max_length}"


class RecallCorpus(Shape):
    """The settings that decide which examples there are, and how often each is drawn."""

    length_scale: Annotated[Number, Field(ge=0.1)]
    held_out_lengths: Annotated[list[Whole], Listed, AfterValidator(lambda all_: sorted(set(all_)))]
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
        """The number of symbols in the extended-recall set, which is the largest corpus."""
        return sum(
            6 * length * min(self.alphabet_size**length, self.max_strings)
            for length in range(1, self.max_length + 1)
        )

    @property
    def has_paper_corpus(self) -> bool:
        """Whether these are all binary strings up to length 9, which the published claims are
        about.
        """
        shape = (self.alphabet_size, self.max_length, self.held_out_lengths)
        return shape == (2, 9, []) and self.max_strings >= 2**9


class RecallSettings(RecallCorpus, EpochTraining):
    """One reading: the corpus, the network and its training."""

    train_bias: bool
    encoding_error: bool


PAPER_SHAPE = Shape.model_construct(alphabet_size=2, max_length=9)


def _one_or_several(grids: Any) -> Any:
    return [grids] if isinstance(grids, dict) else grids


class Sweep(Settings):
    """The grid of settings that the target `sweep` trains, on top of the reading `like`."""

    like: str
    seeds: Annotated[Seeds, Field(le=1_000)]
    grid: Annotated[list[dict[str, Any]], BeforeValidator(_one_or_several)]


class Section(Settings):
    """The `kirov_frank` section, with its readings still as they were written."""

    tasks: Annotated[list[Task], Listed, Field(min_length=1)]
    decoding_noise: Annotated[Number, Field(ge=1e-4, le=10)]
    readings: dict[str, dict[str, Any] | None]
    sweep: Sweep


_SHARED: dict[str, Source] = {
    "hidden_units": (STATED, "the author's drivers use 50"),
    "learning_rate": (STATED, "no momentum"),
    "gradient_clip": (STATED, "plain gradient descent"),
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
