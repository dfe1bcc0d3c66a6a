"""How objects show in a notebook. A user's symbols stay text."""

import html
import textwrap
from collections.abc import Mapping


def described(title: str, facts: Mapping[str, str]) -> str:
    """Make a small HTML table of facts."""
    rows = "".join(
        f"<tr><th>{name}</th><td>{html.escape(textwrap.shorten(text, 200))}</td></tr>"
        for name, text in facts.items()
    )
    return f"<table><caption>{title}</caption>{rows}</table>"
