"""One entry under `corpora:` in the config."""

from typing import Any, Literal

from srnlab.settings.model import EpochTraining

_READING_KEYS = {"file", "test_file", "symbols", "encoding", "sheet"}


class CorpusSettings(EpochTraining):
    file: str
    test_file: str | None
    symbols: Literal["characters", "words"] | None
    no_target: str | None
    encoding: str | None
    sheet: str | None
    output_activation: Literal["linear", "logistic"]
    train_bias: bool

    def training(self) -> dict[str, Any]:
        """The table enters a fingerprint by its examples, never by how it was saved."""
        return self.model_dump(exclude=_READING_KEYS)
