"""One entry under `corpora:` in the config."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, TypeAdapter, model_validator

from srnlab.config.calls import Call, DataFile, Function
from srnlab.config.grids import Grids
from srnlab.config.model import Listed, Number, Settings, Whole, without_nulls
from srnlab.config.training import EpochTraining
from srnlab.corpora.claims.settings import ClaimSettings
from srnlab.errors import unknown

FILE_KEYS = ("file", "test_file", "codes", "stimuli")
OF_WHOLE_ENTRY = ("grid", "measures", "claims", "fitted")  # which say nothing of a single network

# How the warnings end which say that a test was trained on, in part or wholly.
PARTLY_TRAINED_ON = "in the training text too, and count in the test's score."
WHOLLY_TRAINED_ON = "so there is no test score."

Task = Literal["aligned", "predict", "classify", "transduce"]
Split = Literal["characters", "words"]
Column = Literal["input", "target", "label", "weight", "legal"]
Symbol = Annotated[str, BeforeValidator(lambda given: str(given) if type(given) is int else given)]


def _columns(given: Any) -> Any:
    if isinstance(given, Mapping):
        return {role: None if name is None else str(name) for role, name in given.items()}
    named = TypeAdapter(Annotated[list[Any], Listed]).validate_python(given)
    for name in named:
        if name not in (None, *get_args(Column)):
            raise ValueError(
                f"{unknown('column', name, get_args(Column))}. Skip a column with null, or name "
                "those of a header like {input: NAME, target: NAME}"
            )
    return named


def _pattern(given: str) -> str:
    try:
        re.compile(given)
    except re.error as error:
        raise ValueError(f"it is no regular expression: {error}") from None
    return given


def _encoding(given: str) -> str:
    try:
        "text".encode(given)
    except LookupError:
        raise ValueError(f"no encoding is called {given!r}. They are named like cp1251") from None
    return given


class FileFormat(Settings):
    """How a user's files are to be read. Networks depend on the examples, and never on this.

    Without a `task`, a table is read as aligned unless it looks like something else.
    """

    task: Task | None = None
    symbols: Split | tuple[Split, Split] | None = None
    no_target: str | None = None
    encoding: Annotated[str, AfterValidator(_encoding)] | None = None
    sheet: str | None = None
    columns: Annotated[
        list[Column | None] | dict[Column, str | None], BeforeValidator(_columns)
    ] = Field(default_factory=list)
    pattern: Annotated[str, AfterValidator(_pattern)] | None = None
    comment: Annotated[str, Field(min_length=1)] | None = None
    one_step_a_row: bool = False
    min_count: Annotated[Whole, Field(ge=1)] = 1
    carry_state: bool = False
    codes: DataFile | None = None


class CorpusTraining(EpochTraining):
    """The network and its training. With the examples and any codes, they decide the weights."""

    takes_files: ClassVar[bool] = True

    task: Task | None
    no_target: str | None
    carry_state: bool
    initial_context: Annotated[Number, Field(ge=-1, le=1)]
    output_activation: Literal["linear", "logistic", "softmax"]
    train_bias: bool


class CorpusSettings(FileFormat, CorpusTraining):
    """One entry under `corpora:`, with the defaults filled in."""

    file: DataFile
    test_file: DataFile | None
    classes: dict[str, Annotated[list[Symbol], Listed]]
    stimuli: DataFile | None = None
    grid: Grids = Field(default_factory=list)
    cell_figures: bool = False
    measures: Annotated[dict[str, Function], BeforeValidator(without_nulls)] = Field(
        default_factory=dict
    )
    claims: Annotated[dict[str, ClaimSettings], BeforeValidator(without_nulls)] = Field(
        default_factory=dict
    )
    fitted: Annotated[list[str], Listed] = Field(default_factory=list)

    def training_files(self) -> dict[str, str | Call]:
        """Give each file that is trained on, by the name of its part of the stored corpus."""
        others = dict.fromkeys(
            stage.file for stage in self.stages if stage.file and stage.file != self.file
        )
        return {"train": self.file} | {f"stage-{n}": file for n, file in enumerate(others, 1)}

    def calls(self) -> list[Call]:
        """List the calls that stand in for files."""
        files = [*self.training_files().values(), self.test_file, self.codes, self.stimuli]
        return [file for file in files if isinstance(file, Call)]

    def training(self) -> CorpusTraining:
        """Give what decides the weights. A stage names its part there, since a file may move."""
        parts = {file: part for part, file in self.training_files().items()}
        stages = [
            stage.model_copy(update={"file": parts.get(stage.file or "")}) for stage in self.stages
        ]
        return self.only(CorpusTraining).model_copy(update={"stages": stages})

    @model_validator(mode="after")
    def _check_task(self) -> Self:
        task = self.task or "aligned"
        misfits = {
            "carry_state": self.carry_state and task != "predict",
            "stimuli": self.stimuli and task != "predict",
            "one_step_a_row": self.one_step_a_row and task not in ("aligned", "predict"),
            "target_accuracy": self.target_accuracy and task == "predict",
            "feedback": self.feedback != "none" and task != "transduce",
            "no_target": self.no_target is not None and task != "aligned",
            "symbols, as a pair,": isinstance(self.symbols, tuple) and task != "transduce",
        }
        for key, is_misfit in misfits.items():
            if is_misfit:
                raise ValueError(f"{key} does not go with `task: {task}`. Leave it out.")
        if self.one_step_a_row and self.symbols == "characters":
            raise ValueError("under one_step_a_row a cell is one symbol. Leave `symbols` out.")
        return self

    @model_validator(mode="after")
    def _check_fitted(self) -> Self:
        known = [key for key in type(self).model_fields if key not in OF_WHOLE_ENTRY]
        for key in self.fitted:
            if key not in known:
                raise ValueError(f"fitted: {unknown('setting', key, known)}")
        return self

    @model_validator(mode="after")
    def _check_columns(self) -> Self:
        if self.columns and self.pattern:
            raise ValueError("give `columns` or `pattern`, and not both")
        given = re.compile(self.pattern).groupindex if self.pattern else self.columns
        if isinstance(given, dict):
            given = {role: name for role, name in given.items() if name}
        named = ["target" if name == "label" else name for name in given if name]
        needed = ["input"] if self.task == "predict" else ["input", "target"]
        allowed = needed if self.task == "predict" else get_args(Column)
        is_right = set(needed) <= set(named) <= set(allowed) and len(set(named)) == len(named)
        wanted = "`input` only" if self.task == "predict" else "`input` and `target`"
        if self.pattern and not is_right:
            raise ValueError(f"pattern must have the named groups {wanted}, like (?P<input>.*)")
        if self.columns and not is_right:
            raise ValueError(f"columns must name {wanted}, and no column twice")
        if isinstance(given, dict) and len(set(given.values())) < len(named):
            raise ValueError("columns must name no column twice")
        return self


class CorpusSummary(Settings):
    """What the rules need to know of a user's files. Each digest stands for a file's content."""

    digests: dict[str, str]  # of `train`, `test`, `codes` and each stage's own part
    steps: int
    training_steps: dict[str, int]  # of `train` and each stage's own part
    trained_elsewhere: list[str]  # the test's inputs that some cell of the grid trains on
    legal_symbols: int
    mean_length: float
    longest: int
    outputs: int
    notes: list[str]  # warnings about how the files were read
    symbols: tuple[list[str], list[str]]  # a text's inputs and outputs, for checking stimuli

    @property
    def test_overlap(self) -> str:
        """The warning, if there is one, that a verdict on the test's score must repeat."""
        endings = (PARTLY_TRAINED_ON, WHOLLY_TRAINED_ON)
        return next((note for note in self.notes if note.endswith(endings)), "")


class StimuliSummary(Settings):
    """What the rules need to know of a table of stimuli."""

    digest: str
    rows: int
    columns: list[str]
    factors: list[str]
    groups: list[list[str]]  # of the conditions that are set against each other
    items: list[str]
    left_out: list[str]  # the items that cannot be scored
    notes: list[str]
