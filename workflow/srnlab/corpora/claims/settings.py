"""One claim under an entry's `claims:` in the config."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from srnlab.config.model import Number, Settings
from srnlab.corpora.claims.published import Count, RoundedNumber, read_published


def _level(given: Any) -> Any:
    if given is None:
        return "none"  # as a grid names the level null
    return str(given) if isinstance(given, int | float) else given


def _as_typed(given: Any) -> str:
    """Keep a published number as text, since its decimals say how it was rounded."""
    read_published(str(given))
    return str(given)


Levels = dict[str, Annotated[str, BeforeValidator(_level)]]


class ClaimSettings(Settings):
    """What is claimed of a measure. Without a number, it is that most networks give a yes."""

    says: Annotated[str, Field(min_length=1)]
    where: Annotated[str, Field(coerce_numbers_to_str=True)] = ""
    measure: str
    above: Number | None = None
    below: Number | None = None
    published: Annotated[str, BeforeValidator(_as_typed)] | None = None
    cell: Levels = Field(default_factory=dict)
    versus: Levels = Field(default_factory=dict)
    figure: Annotated[str, Field(coerce_numbers_to_str=True)] | None = None  # of the article

    @property
    def numbers(self) -> dict[str, float | str]:
        return self.model_dump(include={"above", "below", "published"}, exclude_none=True)

    @property
    def printed(self) -> RoundedNumber | Count | None:
        """What `published` says that the paper printed."""
        return None if self.published is None else read_published(self.published)

    @model_validator(mode="after")
    def _check_numbers(self) -> Self:
        if len(self.numbers) > 1:
            raise ValueError("give only one of `above`, `below` and `published`")
        if self.versus and (not self.numbers or isinstance(self.printed, Count)):
            raise ValueError("a difference needs `above` or `below`, like `above: 0`")
        return self
