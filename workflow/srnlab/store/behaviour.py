"""A hash of what a function does, by which trained networks are stored.

It covers the definitions that the function can reach, as syntax trees. Comments, docstrings, layout
and the wording of errors are no part of it, and it is the same on every supported Python.
"""

import ast
import copy
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from importlib.util import resolve_name

from srnlab.files import digest
from srnlab.store.code import is_followed, kept_for_this_source, source_of, syntax_of

Origin = tuple[str, str | None]  # a module and a name in it, or None for the module itself


@dataclass
class _Piece:
    """One definition or method: its syntax as plain lists, and all that it mentions."""

    syntax: object = None
    names: set[str] = field(default_factory=set)
    attributes: set[str] = field(default_factory=set)  # texts count too, because of getattr
    imports: list[ast.stmt] = field(default_factory=list)


def _is_prose(node: object) -> bool:
    """Tell a docstring, or the empty text that some Pythons put into an f-string."""
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Constant) and isinstance(node.value.value, str)
    return isinstance(node, ast.Constant) and node.value == ""


def _plain(node: object, piece: _Piece) -> object:
    if isinstance(node, list):
        return [_plain(each, piece) for each in node]
    if not isinstance(node, ast.AST):
        return ascii(node)
    if isinstance(node, ast.Raise):
        return "raise"
    if isinstance(node, ast.Name):
        piece.names.add(node.id)
    elif isinstance(node, ast.Attribute):
        piece.attributes.add(node.attr)
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        piece.attributes.add(node.value)
    elif isinstance(node, ast.Import | ast.ImportFrom):
        piece.imports.append(node)
    parts = {}
    for name, value in ast.iter_fields(node):
        if isinstance(value, list) and (name == "body" or isinstance(node, ast.JoinedStr)):
            value = [each for each in value if not _is_prose(each)]
        if value is not None and value != []:  # a later Python's new fields are empty here
            parts[name] = _plain(value, piece)
    return [type(node).__name__, parts]


def _piece(node: object) -> _Piece:
    piece = _Piece()
    piece.syntax = _plain(node, piece)
    return piece


def _origins(statements: Iterable[ast.AST], module: str) -> dict[str, Origin]:
    """Say where each imported name comes from."""
    found: dict[str, Origin] = {}
    for node in statements:
        if isinstance(node, ast.Import):
            found |= {alias.asname or alias.name: (alias.name, None) for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            parent = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            found |= {alias.asname or alias.name: (parent, alias.name) for alias in node.names}
    return found


def _defined_names(node: ast.stmt) -> list[str]:
    """Name what a statement defines. One that acts when it is imported goes by the empty name."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        registers = any(isinstance(each, ast.Call) and each.args for each in node.decorator_list)
        return [node.name, ""] if registers else [node.name]
    if isinstance(node, ast.Assign | ast.AnnAssign):
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        if not any(isinstance(each, ast.Attribute | ast.Subscript) for each in targets):
            return [n.id for each in targets for n in ast.walk(each) if isinstance(n, ast.Name)]
    is_for_types = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
    is_inert = is_for_types or _is_prose(node) or isinstance(node, ast.Import | ast.ImportFrom)
    return [] if is_inert else [""]


def _is_called_by_name(node: ast.stmt) -> bool:
    """Tell a method that only runs where its name is written, unlike a validator or `__init__`."""
    if not isinstance(node, ast.FunctionDef):
        return False
    is_plain = {*map(ast.unparse, node.decorator_list)} <= {"property", "cached_property"}
    return is_plain and (node.name == "__repr__" or not node.name.startswith("__"))


@cache
def _definitions(module: str) -> dict[str, list[ast.stmt]]:
    """Give the statements behind each name. `Class.method` stands apart from its class."""
    found = defaultdict(list)
    for node in syntax_of(module).body:
        # A class of another package may have methods that only a library calls.
        if isinstance(node, ast.ClassDef) and module.startswith("srnlab."):
            for method in filter(_is_called_by_name, node.body):
                found[f"{node.name}.{vars(method)['name']}"].append(method)
            node = copy.copy(node)
            node.body = [each for each in node.body if not _is_called_by_name(each)]
        for name in _defined_names(node):
            found[name].append(node)
    return dict(found)


@cache
def _analysed(module: str, name: str) -> tuple[_Piece, dict[str, Origin]]:
    """Give one definition, and where each name that it uses comes from."""
    piece = _piece(_definitions(module)[name])
    origins: dict[str, Origin] = {defined: (module, defined) for defined in _definitions(module)}
    origins |= _origins([*syntax_of(module).body, *piece.imports], module)
    return piece, {n: origin for n, origin in origins.items() if n.partition(".")[0] in piece.names}


@cache
def behaviour_hash(module: str, function: str = "run") -> str:
    """Give a hash that changes when an edit could change what a module's function does."""
    if module.startswith("srnlab."):
        return kept_for_this_source(f"{module}.{function}", lambda: _hash(module, function))
    return _hash(module, function)


def _hash(module: str, function: str) -> str:
    reached: dict[str, object] = {}
    attributes: set[str] = set()
    named_later: set[tuple[str, str]] = set()  # these count once an attribute has their name
    waiting: set[Origin] = {(module, function)}
    while waiting:
        owner, name = waiting.pop()
        if f"{owner}:{name}" not in reached and is_followed(owner, module):
            reached[f"{owner}:{name}"] = None
            defined = _definitions(owner)
            waiting |= {(owner, "")} if "" in defined else set()
            if name is None:
                named_later |= {(owner, each) for each in defined if "." not in each}
            elif name in defined:
                piece, origins = _analysed(owner, name)
                used = {n: origin for n, origin in origins.items() if "." not in str(origin[1])}
                reached[f"{owner}:{name}"] = [piece.syntax, used]
                attributes |= piece.attributes
                waiting |= set(used.values())
                named_later |= {(owner, each) for each in defined if each.startswith(f"{name}.")}
            elif name.islower() and source_of(f"{owner}.{name}"):
                waiting.add((f"{owner}.{name}", None))
            else:  # the module only passes the name on
                passed = _origins(syntax_of(owner).body, owner)
                waiting.add(passed.get(name, (passed.get("*", (owner,))[0], name)))
        if not waiting:
            waiting = {each for each in named_later if each[1].rpartition(".")[2] in attributes}
            named_later -= waiting
    return digest(reached)[:16]
