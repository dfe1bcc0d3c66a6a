"""One entry under `corpora:` in the config."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from srnlab.config.model import EpochTraining, File, Listed, Number, Settings, Whole

Task = Literal["aligned", "predict", "classify", "transduce"]
Split = Literal["characters", "words"]
Column = Literal["input", "target", "label", "weight", "legal"]
Symbol = Annotated[str, BeforeValidator(lambda given: str(given) if type(given) is int else given)]


class FileFormat(Settings):
    """How a user's files are to be read. Networks depend on the examples, and never on this.

    Without a `task`, a table is read as aligned unless it looks like something else.
    """

    task: Task | None = None
    symbols: Split | tuple[Split, Split] | None = None
    no_target: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    columns: Annotated[list[Column | None], Listed] = Field(default_factory=list)
    min_count: Annotated[Whole, Field(ge=1)] = 1
    carry_state: bool = False
    codes: File | None = None


class CorpusTraining(EpochTraining):
    """The network and its training. With the examples and any codes, they decide the weights."""

    task: Task | None
    no_target: str | None
    carry_state: bool
    initial_context: Annotated[Number, Field(ge=-1, le=1)]
    output_activation: Literal["linear", "logistic", "softmax"]
    train_bias: bool


class CorpusSettings(FileFormat, CorpusTraining):
    """One entry under `corpora:`, with the defaults filled in."""

    file: File
    test_file: File | None
    classes: dict[str, Annotated[list[Symbol], Listed]]

    @model_validator(mode="before")
    @classmethod
    def _choose_by_task(cls, given: Any) -> Any:
        """Fill in the settings that are left as `auto`."""
        if not isinstance(given, Mapping):
            return given
        task = given.get("task") or "aligned"
        gives_features = given.get("codes") and task != "classify"
        chosen = {
            "output_activation": "linear" if task == "aligned" or gives_features else "softmax",
            # Errors add up over the steps of a long answer.
            "learning_rate": 0.003 if task == "transduce" else 0.01,
            "gradient_clip": None if task == "aligned" else 1,
            "target_accuracy": None if task == "predict" else 1,
        }
        return {**given, **{key: chosen[key] for key in chosen if given.get(key) == "auto"}}

    @model_validator(mode="after")
    def _check_task(self) -> Self:
        task = self.task or "aligned"
        misfits = {
            "carry_state": self.carry_state and task != "predict",
            "columns": self.columns and task == "predict",
            "target_accuracy": self.target_accuracy and task == "predict",
            "no_target": self.no_target is not None and task != "aligned",
            "min_count": self.min_count > 1 and task == "aligned",
            "symbols, as a pair,": isinstance(self.symbols, tuple) and task != "transduce",
        }
        for key in (key for key, is_misfit in misfits.items() if is_misfit):
            raise ValueError(f"{key} does not go with `task: {task}`. Leave it out.")
        named = ["target" if name == "label" else name for name in self.columns if name]
        if self.columns and not (
            {"input", "target"} <= set(named) and len(set(named)) == len(named)
        ):
            raise ValueError("columns must name `input` and `target`, and no column twice")
        return self


class CorpusSummary(Settings):
    """What the rules need to know of a user's files. Each digest stands for a file's content."""

    digests: dict[str, str]  # of `train`, `test` and `codes`
    steps: int
    legal_symbols: int
    mean_length: float
    longest: int
    outputs: int
