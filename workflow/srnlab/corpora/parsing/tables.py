"""A table of examples: which of its columns is which, by its header or by their order."""

import difflib
import json
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import chain, islice
from statistics import median_low
from typing import Any, NamedTuple

from srnlab.corpora.parsing.returned import Parsable
from srnlab.corpora.parsing.rows import JSON_LINES, OR_CALL, Cells, Marked, Page, pages
from srnlab.corpora.parsing.sheets import (
    HEADER_WITHIN,
    Sheet,
    filled,
    find_table,
    names_in,
    only_sheet,
)
from srnlab.corpora.settings import FileFormat
from srnlab.errors import InputError, unknown

ROLES = ("input", "target", "weight", "legal")
TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", *JSON_LINES)
_OPTIONAL_ROLES = {"aligned": ("weight", "legal"), "predict": ()}  # or else `weight` alone


def role_of(name: str) -> str:
    return "target" if name == "label" else name


def _places(roles: list[str]) -> dict[str, int]:
    for role in ROLES:
        if roles.count(role) > 1:
            raise InputError(f"there are two columns called {role}. Delete or rename one.")
    return {role: roles.index(role) for role in ROLES if role in roles}


def _refuse_misspelt(names: list[str], optional: set[str]) -> None:
    """Ignoring a misspelt optional column would silently train on something else."""
    for name in names:
        if meant := difflib.get_close_matches(name, optional - set(names), cutoff=0.75):
            raise InputError(f"rename the column {name!r}, to {meant[0]!r} if that is meant")


def _by_default_names(task: str | None, written: list[str]) -> dict[str, int] | None:
    names = [name.lower() for name in written]
    if "input" in names and "label" in names and "target" not in names:
        if task != "classify":
            raise InputError("a table of inputs and labels needs `task: classify`.")
        names = [role_of(name) for name in names]
    if "input" not in names or "target" not in names:
        return None
    _refuse_misspelt(names, {"weight", "legal"})
    return _places(names)


def _by_given_names(
    given: Mapping[Any, str | None], task: str | None, written: list[str]
) -> dict[str, int] | None:
    """An optional column that `columns` does not mention goes by its default name."""
    names = [name.lower() for name in written]
    roles = {names_in([name])[0].lower(): role_of(role) for role, name in given.items() if name}
    if not set(roles) <= set(names):
        return None
    if task == "predict" and "weight" in names and "weight" not in {*given, *roles}:
        raise InputError(
            "a text's lines cannot have weights. Repeat a line to train it more often, or ignore "
            "the column with `weight: null` in `columns`."
        )
    optional = set(_OPTIONAL_ROLES.get(task or "aligned", ["weight"])) - set(given)
    _refuse_misspelt([name for name in names if name not in roles], optional)
    roles = {role: role for role in optional} | roles
    return _places([roles.get(name, "") for name in names])


class _Start(NamedTuple):
    """A page whose first rows have been looked at. `width` is their usual number of cells."""

    page: Page
    rows: Iterator[tuple[int, Cells]]
    first: list[str]
    width: int


def _start(page: Page) -> _Start:
    numbered = page.numbered()
    seen = list(islice(numbered, HEADER_WITHIN))
    rows = [names_in(cells) for _, cells in seen if not isinstance(cells, Marked)]
    rows = [cells for cells in rows if any(cells)] or [[]]
    width = median_low(map(len, rows))
    first = next(cells for cells in rows if len(cells) == width)
    return _Start(page, chain(seen, numbered), first, width)


def _likely_starts(candidates: Iterator[Page]) -> list[_Start]:
    """Keep the pages that may be meant where no header tells. A tab is the surest sign."""
    starts = [_start(page) for page in candidates]
    tabbed = [start for start in starts if start.page.delimiter == "\t"][:1]
    if not tabbed:
        return starts
    others = [start for start in starts if start.page.delimiter != "\t" and start.width > 1]
    return others if others and tabbed[0].width < 2 else tabbed


def _in_order(roles: list[str | None], width: int) -> str:
    names = [role or "null" for role in roles] + ["null"] * (width - len(roles))
    return f"`columns: [{', '.join(names)}]`"


def _without_header(
    path: Parsable, candidates: Iterator[Page], roles: list[str | None]
) -> Sheet | None:
    if len(roles) == 1:  # the whole line is the cell
        candidates = (page for page in candidates if page.delimiter in (None, "\t"))
    starts = [start for start in _likely_starts(candidates) if start.width >= len(roles)]
    exact = [start for start in starts if start.width == len(roles)]
    if len(starts) > 1 and starts[0].page.delimiter:
        if len(exact) != 1:
            raise InputError(
                f"{path}: its rows have both commas and semicolons, and either could part the "
                "cells. Add a header row, and name its columns."
            )
        starts = exact
    names = [role_of(role or "") for role in roles]
    sheets = []
    for page, rows, first, width in starts:
        if page.delimiter and any(first[len(roles) :]):
            raise InputError(
                f"{path}: its rows have {width} cells. Skip the further ones with a null each: "
                f"{_in_order(roles, width)}."
            )
        examples = (row for row in rows if row[0] > 0)  # row 0 has a DataFrame's column names
        sheet, places = Sheet(path, {}, page.delimiter, page.unit), _places(names)
        has_header = all(role_of(first[place].lower()) == role for role, place in places.items())
        header = first[: len(names)] if has_header else []
        sheets.append((page, filled(sheet, examples, places, len(names), header)))
    return only_sheet(path, sheets)


def _as_yaml(name: str) -> str:
    is_word = name.isidentifier() and name.lower() not in ("null", "true", "false")
    return name if is_word else json.dumps(name, ensure_ascii=False)


def _why_no_table(path: Parsable, starts: list[_Start], how: FileFormat) -> str:
    page, _, first, width = max(starts, key=lambda start: start.width)
    if isinstance(how.columns, dict):
        found = [name.lower() for name in first]
        lacking = [name for name in how.columns.values() if name and name.lower() not in found]
        return unknown("column", lacking[0], first) if lacking else "no row names those columns"
    if how.columns:
        return (
            f"most rows do not have the {len(how.columns)} cells that `columns` names, between "
            f"commas, semicolons or tabs. For other layouts, give a `pattern` instead. {OR_CALL}"
        )
    problem = "no row has the column names `input` and `target`."
    if page.delimiter and len(starts) > 1:
        return f"{problem} Add a header row that has them."
    if width > 1:
        given, target = (_as_yaml(name[:40]) for name in first[:2])
        by_name = f"say which is which: `columns: {{input: {given}, target: {target}}}`"
        if page.unit == "record":
            return f"{problem} Of the keys {', '.join(first)}, {by_name}."
        problem += (
            f" If the first row names the columns, {by_name}. If it is an example, give their "
            f"order: {_in_order(['input', 'target'], width)}."
        )
    elif page.delimiter and path.suffix.lower() not in TABLE_SUFFIXES:
        problem += (
            " For plain text with one sequence a line, set `task: predict`. For lines that have an "
            f"input and a target, give a `pattern`. {OR_CALL}"
        )
    return problem


def read_table_of_examples(path: Parsable, how: FileFormat) -> Sheet:
    keeps_spaces = how.task in (None, "aligned") and how.symbols == "characters"
    candidates = partial(pages, path, how.encoding, how.sheet, keeps_spaces, how.comment)
    if not how.columns:
        sheet = find_table(path, candidates(), partial(_by_default_names, how.task))
    elif isinstance(how.columns, dict):
        sheet = find_table(path, candidates(), partial(_by_given_names, how.columns, how.task))
    elif path.suffix.lower() in JSON_LINES:
        raise InputError(f"{path}: JSON has no order of columns. Give `columns` by name.")
    else:
        sheet = _without_header(path, candidates(), list(how.columns))
    if sheet is None:
        raise InputError(f"{path}: {_why_no_table(path, _likely_starts(candidates()), how)}")
    return sheet
