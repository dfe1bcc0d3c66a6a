"""One entry under `corpora:` in the config."""

from typing import Literal

from srnlab.config.model import EpochTraining, Settings


class FileFormat(Settings):
    """How a user's files are to be read. Networks depend on the examples, and never on this."""

    symbols: Literal["characters", "words"] | None
    no_target: str | None
    encoding: str | None
    sheet: str | None


class CorpusTraining(EpochTraining):
    """The network and its training. With the examples, they decide the weights."""

    no_target: str | None
    output_activation: Literal["linear", "logistic"]
    train_bias: bool


class CorpusSettings(FileFormat, CorpusTraining):
    """One entry under `corpora:`, with the defaults filled in."""

    file: str
    test_file: str | None


class CorpusSummary(Settings):
    """What the rules need to know of a user's files. Each digest stands for a file's examples."""

    digests: dict[str, str]  # by split: `train` and `test`
    steps: int
    longest: int
    outputs: int
