"""The section `article` of the config: a paper of the user's own, as the report presents it."""

import re
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from srnlab.config.calls import Call, Function
from srnlab.config.model import Settings, without_nulls


def _as_text(given: Any) -> Any:
    """A key that is left empty has no text, and a title like 1990 is one."""
    if given is None:
        return ""
    return str(given) if isinstance(given, int | float) else given


Text = Annotated[str, BeforeValidator(_as_text)]


class FigureSettings(Settings):
    """One figure: a measure's curve as srnlab draws it, or what a function of the user's draws."""

    title: Text = ""
    says: Text = ""  # what the paper says that it shows
    curve: str | None = None  # as `entry/measure`
    draw: Function | None = None

    @model_validator(mode="after")
    def _check_source(self) -> Self:
        if (self.curve is None) == (self.draw is None):
            raise ValueError('give either `curve: ENTRY/MEASURE` or `draw: "file.py:function"`')
        return self


class ArticleSettings(Settings):
    title: Annotated[Text, Field(min_length=1)]
    reference: Text = ""
    summary: Text = ""
    figures: Annotated[dict[str, FigureSettings], BeforeValidator(without_nulls)] = Field(
        default_factory=dict
    )

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        for name in self.figures:
            if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,59}", name):
                raise ValueError(
                    f"figures: {name!r} is not a safe file name. Use letters, digits, '-' and '_'"
                )
        if len({name.lower() for name in self.figures}) < len(self.figures):
            raise ValueError("figures: two names differ only in case. Rename one")
        return self

    @property
    def drawings(self) -> dict[str, Call]:
        return {name: figure.draw for name, figure in self.figures.items() if figure.draw}

    @property
    def curves(self) -> dict[str, tuple[str, str]]:
        """The entry and the measure of each figure that is a curve."""
        return {
            name: figure.curve.partition("/")[::2]
            for name, figure in self.figures.items()
            if figure.curve is not None
        }
