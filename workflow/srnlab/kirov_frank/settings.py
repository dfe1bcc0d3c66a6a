"""The settings of a recall study: its strings, its network and its training."""

import math
from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, Field, model_validator

from srnlab.config.model import MAX_STEPS, Listed, Number, Settings, Whole
from srnlab.config.training import EpochTraining

Task = Literal["forward", "backward", "mixed", "interleaved"]
TASKS = get_args(Task)


def string_count(alphabet_size: int, length: int, repeats: bool) -> int:
    return alphabet_size**length if repeats else math.perm(alphabet_size, length)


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
    repeats: bool = True  # whether a symbol may occur twice in a string

    @model_validator(mode="after")
    def _check_corpus(self) -> Self:
        lengths = set(range(1, self.max_length + 1))
        if not set(self.held_out_lengths) < lengths:
            raise ValueError(
                f"held_out_lengths must lie from 1 to max_length ({self.max_length}), "
                "and leave a length to train on"
            )
        if not self.repeats and self.max_length > self.alphabet_size:
            raise ValueError("without repeats, max_length cannot pass alphabet_size")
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
            6
            * length
            * min(string_count(self.alphabet_size, length, self.repeats), self.max_strings)
            for length in range(1, self.max_length + 1)
        )


class RecallSettings(RecallCorpus, EpochTraining):
    """One reading: the corpus, the network and its training."""

    train_bias: bool
    encoding_error: bool
    output_activation: Literal["linear", "softmax"] = "linear"
    # What a test scores: whole strings as in training, or single symbols of new, longest ones.
    test_on: Literal["strings", "new_symbols"] = "strings"

    @model_validator(mode="after")
    def _check_test(self) -> Self:
        count = string_count(self.alphabet_size, self.max_length, self.repeats)
        if self.test_on == "new_symbols" and count < 2 * self.max_strings:
            raise ValueError(
                "test_on: new_symbols needs twice as many longest strings as max_strings"
            )
        return self


class TaskSettings(RecallSettings):
    """One cell of a prediction, which names its task too. `tasks.py` describes the further ones."""

    task: Task | Literal["extended", "twin", "split"]

    @model_validator(mode="after")
    def _check_task(self) -> Self:
        if self.task == "split" and self.alphabet_size != 4:
            raise ValueError("a symbol of the task split is two bits. Set `alphabet_size: 4`")
        return self
