"""The settings of a network and of how it learns, which all kinds of study share."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from srnlab.config.calls import DataFile
from srnlab.config.model import (
    Activation,
    Clip,
    HiddenUnits,
    LearningRate,
    Number,
    Settings,
    WeightRange,
    Whole,
)
from srnlab.engine.method import MOST_IN_A_BATCH, Method

Count = Annotated[Whole, Field(ge=1, le=1_000_000)]


def _steps_back(value: Any) -> Any:
    if value in ("full", "one_step"):
        return value
    if isinstance(value, bool) or not str(value).isdecimal() or not int(value):
        raise ValueError(f"it should be 'full', 'one_step' or a number of steps, not {value!r}")
    return "one_step" if int(value) == 1 else int(value)


class StageChanges(Settings):
    """What one stage of a training changes. All else is as the study has it."""

    file: DataFile | None = None
    learning_rate: LearningRate | None = None
    max_epochs: Count | None = None


class NetworkTraining(Settings):
    """The kind of network, and the rule by which it learns."""

    takes_files: ClassVar[bool] = False  # whether a stage may name a `file`

    architecture: Literal["srn", "gru", "lstm"] = "srn"
    hidden_units: HiddenUnits
    weight_range: WeightRange
    optimizer: Literal["sgd", "adam"] = "sgd"
    learning_rate: LearningRate
    momentum: Annotated[Number, Field(ge=0, lt=1)] = 0
    batch_size: Annotated[Whole, Field(ge=1, le=MOST_IN_A_BATCH)] = 1
    gradient_clip: Clip = None
    error_clip: Clip = None
    backpropagation: Annotated[Literal["full", "one_step"] | int, BeforeValidator(_steps_back)]
    feedback: Annotated[
        Literal["none", "teacher", "own"], BeforeValidator(lambda given: given or "none")
    ] = "none"
    stages: Annotated[
        list[StageChanges], BeforeValidator(lambda given: given or []), Field(max_length=50)
    ] = Field(default_factory=list)

    @model_validator(mode="after")
    def _check_method(self) -> Self:
        Method.of(self)
        if not self.takes_files and any(stage.file for stage in self.stages):
            raise ValueError(
                "a stage's `file` goes with corpora only. This study makes its own examples"
            )
        return self


class EpochTraining(NetworkTraining):
    """The settings of training on weighted draws, with a test after each epoch."""

    activation: Activation
    recurrent_range: WeightRange
    epoch_examples: Count
    test_examples: Count
    max_epochs: Count
    target_accuracy: Annotated[Number, Field(gt=0, le=1)] | None

    @model_validator(mode="after")
    def _check_units(self) -> Self:
        if self.architecture != "srn" and self.activation != "tanh":
            raise ValueError(f"a {self.architecture} has tanh units. Set `activation: tanh`")
        if self.batch_size > self.epoch_examples:
            raise ValueError("a batch cannot be larger than an epoch. Raise epoch_examples")
        return self

    def in_stages(self) -> list[tuple[Any, Self]]:
        """Give each stage's file, if it has its own, and its complete settings."""
        return [
            (
                stage.file,
                self.model_copy(update=stage.model_dump(exclude={"file"}, exclude_none=True)),
            )
            for stage in self.stages or [StageChanges()]
        ]
