"""Printing tables for people, for programs, or for a manuscript."""

import json
import math
import re
import sys
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from srnlab.errors import InputError, unknown
from srnlab.wording import is_tiny

if TYPE_CHECKING:
    import pandas as pd

_STYLES = {
    "replicates": "blue",
    "differs": "bold dark_orange3",
    "damaged": "bold red",
    "out of date": "yellow",
}
_LATEX = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "[": "{[}",
}
_LATEX |= {sign: f"${code}$" for sign, code in {"<": "<", ">": ">", "|": "|", "−": "-"}.items()}
_LATEX_SPECIAL = f"[{re.escape(''.join(_LATEX))}&%$#_{{}}]"
_PIPED_WIDTH = 250  # so that grep finds a row on one line


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"
    markdown = "markdown"
    latex = "latex"


def _cell(value: Any) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, float):
        if is_tiny(value):
            return f"{value:.3g}"
        return f"{value:.3f}" if abs(value) < 1000 else f"{value:.6g}"
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in str(value))


def print_rows(rows: Sequence[Mapping[str, Any]], title: str = "", footer: str = "") -> None:
    """Print a table. Its cells are `Text`, so a user's brackets are never taken for markup."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    console = Console(width=None if sys.stdout.isatty() else _PIPED_WIDTH)
    if title:
        console.print(Text(f"\n{title}", "bold"))
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for name, value in rows[0].items() if rows else ():
        table.add_column(
            Text(name), justify="left" if isinstance(value, str) else "right", overflow="fold"
        )
    for row in rows:
        table.add_row(*(Text(cell, _STYLES.get(cell, "")) for cell in map(_cell, row.values())))
    console.print(table if rows else "(none)")
    if footer:
        console.print(Text(footer, "dim"))


def _plain(value: Any) -> Any:
    return None if isinstance(value, float) and not math.isfinite(value) else value


def records(frame: "pd.DataFrame") -> list[dict[str, Any]]:
    """Give a table's rows as plain values, with None for what JSON cannot hold."""
    return [{k: _plain(v) for k, v in row.items()} for row in frame.to_dict("records")]


def _manuscript_table(frame: "pd.DataFrame", form: Format) -> str:
    """Write a table in which a user's text stays text. LaTeX's needs the package booktabs."""
    from tabulate import tabulate

    rows = [list(map(str, frame)), *([*map(_cell, row.values())] for row in records(frame))]
    if form is Format.markdown:
        rows = [[re.sub(r"([\\|*`<>\[\]&~$]|\b_|_\b)", r"\\\1", c) for c in row] for row in rows]
    else:
        rows = [[re.sub(_LATEX_SPECIAL, _for_latex, cell) for cell in row] for row in rows]
    sides = ["right" if column.dtype.kind in "iuf" else "left" for _, column in frame.items()]
    layout = "pipe" if form is Format.markdown else "latex_raw"
    options = {"disable_numparse": True, "colalign": sides if len(frame) else None}
    text = tabulate(rows[1:], rows[0], layout, **options)
    for rule in (r"\toprule", r"\midrule", r"\bottomrule") if form is Format.latex else ():
        text = text.replace("\n\\hline", f"\n{rule}", 1)
    return text


def _for_latex(found: re.Match[str]) -> str:
    return _LATEX.get(found[0], f"\\{found[0]}")


def print_frame(
    frame: "pd.DataFrame", title: str = "", most: int | None = None, hint: str = ""
) -> None:
    cut = most is not None and len(frame) > most
    footer = f"{most} of {len(frame):,} rows. {hint}" if cut else ""
    print_rows(records(frame.head(most) if cut else frame), title, footer)


def pick(parts: Mapping[str, "pd.DataFrame"], part: str) -> "pd.DataFrame":
    if part not in parts:
        raise InputError(unknown("part", part, parts))
    return parts[part]


def print_data(content: "pd.DataFrame | Mapping[str, pd.DataFrame]", form: Format) -> None:
    """Print one table in any format, or several in any but CSV."""
    from srnlab.store.tables import write_csv

    if isinstance(content, Mapping):
        if form is Format.csv:
            raise InputError(f"CSV holds one table. Choose it with --part: {', '.join(content)}")
        if form is Format.json:
            print(json.dumps({name: records(frame) for name, frame in content.items()}, indent=1))
        else:
            print(*(_manuscript_table(frame, form) for frame in content.values()), sep="\n\n")
    elif form in (Format.markdown, Format.latex):
        print(_manuscript_table(content, form))
    elif form is Format.json:
        print(json.dumps(records(content), indent=1))
    elif form is Format.csv:
        write_csv(content, sys.stdout.buffer)
    else:
        print_frame(content)
