"""The `kirov_frank` section of the config, and the source of each shipped value."""

from typing import Annotated, Any

from pydantic import Field

from srnlab.config.grids import Grids
from srnlab.config.model import Listed, Seeds, Settings
from srnlab.config.readings import ASSUMED, AUTHORS_CODE, FITTED, PLAIN_TRAINING, STATED, Source
from srnlab.kirov_frank.prediction_grids import Prediction
from srnlab.kirov_frank.settings import RecallCorpus, Shape, Task

PAPER_TASKS = ("forward", "backward", "mixed")
RESERVED_NAMES = ("ideal", "sweep")


def has_paper_corpus(settings: RecallCorpus) -> bool:
    """Tell whether a corpus has all binary strings up to length 9, which the claims are about."""
    shape = (settings.alphabet_size, settings.max_length, settings.held_out_lengths)
    return shape == (2, 9, []) and settings.max_strings >= 2**9 and settings.repeats


PAPER_SHAPE = Shape.model_construct(alphabet_size=2, max_length=9)


class Sweep(Settings):
    """The grid of settings that the target `sweep` trains, on top of the reading `like`."""

    like: str
    seeds: Annotated[Seeds, Field(le=1_000)]
    grid: Grids


class Section(Settings):
    """The `kirov_frank` section, with its readings still as they were written."""

    tasks: Annotated[list[Task], Listed, Field(min_length=1)]
    readings: dict[str, dict[str, Any] | None]
    sweep: Sweep
    predictions: dict[str, Prediction]


_SHARED: dict[str, Source] = PLAIN_TRAINING | {
    "output_activation": (STATED, ""),
    "repeats": (STATED, ""),
    "test_on": (STATED, ""),
    "hidden_units": (STATED, "the author's drivers use 50"),
    "learning_rate": (STATED, "no momentum"),
    "gradient_clip": (STATED, "plain gradient descent"),
    "error_clip": (STATED, "plain gradient descent"),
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
