"""A script file, checked and expanded into all its instances."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from srnlab.config.model import checked
from srnlab.config.strict_yaml import read_mapping
from srnlab.errors import InputError, unknown
from srnlab.files import digest
from srnlab.harris_elman import script_file
from srnlab.harris_elman.script_file import Binding, Reference, ScriptFile, Value
from srnlab.harris_elman.settings import ScriptSummary
from srnlab.paths import PUBLISHED

PAPER_SCRIPT = PUBLISHED / "harris-elman-script.yaml"
MAX_ITEMS, MAX_WORDS, MAX_SLOTS = 200_000, 1_000, 500


class Slot(NamedTuple):
    """A place in the skeleton. `role` and `group` are empty for a constant."""

    sentence: int
    role: str
    group: str


@dataclass(frozen=True)
class Script:
    """Every instance of a script. An instance holds each slot's text, of one word or more."""

    slots: Sequence[Slot]
    instances: Sequence[Sequence[str]]
    classes: Mapping[str, Sequence[str]]
    left_out: Sequence[str]
    activations: int
    trajectories: Sequence[int]

    @cached_property
    def words(self) -> list[str]:
        return _words(self.instances)

    @cached_property
    def items(self) -> int:
        return sum(text.count(" ") + 1 for instance in self.instances for text in instance)

    @cached_property
    def corpus_digest(self) -> str:
        return digest([self.slots, self.instances])

    @cached_property
    def digest(self) -> str:
        shown = [list(self.classes.items()), self.left_out, self.activations, self.trajectories]
        return digest([self.corpus_digest, shown])

    def summary(self) -> ScriptSummary:
        return ScriptSummary(
            words_digest=digest([" ".join(instance).split() for instance in self.instances]),
            corpus_digest=self.corpus_digest,
            digest=self.digest,
            items=self.items,
            vocabulary=len(self.words),
        )


def _words(instances: Sequence[Sequence[str]]) -> list[str]:
    texts = {text for instance in instances for text in instance}
    return sorted({word for text in texts for word in text.split()})


def _tokens(
    skeleton: Sequence[str], variables: Mapping[str, Sequence[Value]]
) -> list[tuple[int, str | Reference]]:
    tokens: list[tuple[int, str | Reference]] = []
    for number, line in enumerate(filter(str.strip, skeleton), 1):
        place = f"skeleton, line {number}"
        for token in re.findall(r"\{[^{}]*\}|[^\s{}]+|[{}]", line):
            if token in "{}":
                raise InputError(f"{place}: a brace is empty or has no partner")
            if not token.startswith("{"):
                tokens.append((number, token))
                continue
            named = script_file.reference(token[1:-1], variables, place)
            if named.field not in (fields := variables[named.variable][0]):
                raise InputError(f"{place}: {token} needs one of its fields: {', '.join(fields)}")
            tokens.append((number, named))
    if not 2 <= len(tokens) <= MAX_SLOTS:
        raise InputError(f"skeleton: it has {len(tokens)} slots, and needs from 2 to {MAX_SLOTS}")
    return tokens


def _find(wanted: Mapping[str, str], chosen: Sequence[Binding], place: str) -> int:
    """Find the first instance in which each named variable has a field with the given text."""
    if strange := set(wanted) - set(chosen[0]):
        variable = min(strange)
        raise InputError(f"{place}: {unknown('variable', variable, chosen[0])}")
    for number, binding in enumerate(chosen):
        if all(text in binding[variable].values() for variable, text in wanted.items()):
            return number
    raise InputError(f"{place}: no instance of the script has {dict(wanted)}")


def _classes_by_field(
    fields: Sequence[str], instances: Sequence[Sequence[str]]
) -> tuple[dict[str, list[str]], list[str]]:
    """Each field's words make a class. Those that occur in two roles are left out."""
    found: dict[str, set[str]] = {}
    for field, texts in zip(fields, zip(*instances, strict=True), strict=True):
        found.setdefault(field, set()).update(_words([texts]))
    roles = Counter(word for words in found.values() for word in words)
    shared = {word for word, count in roles.items() if count > 1}
    classes = {name: sorted(words - shared) for name, words in found.items() if name}
    return {name: words for name, words in classes.items() if len(words) > 1}, sorted(shared)


def expand(file: ScriptFile) -> Script:
    variables = script_file.read_variables(file.variables)
    tokens = _tokens(file.skeleton, variables)
    constraints = [
        script_file.read_constraint(number, text, variables)
        for number, text in enumerate(file.constraints, 1)
    ]
    used = {token.variable for _, token in tokens if isinstance(token, Reference)}
    if unused := set(variables) - used.union(*(each.variables for each in constraints)):
        name = min(unused)
        raise InputError(f"variables.{name}: neither the skeleton nor a constraint uses it")
    chosen = script_file.bindings(variables, constraints)
    too_long = f"skeleton: its {len(chosen):,} instances pass the limit of {MAX_ITEMS:,} items"
    if len(chosen) * len(tokens) > MAX_ITEMS:
        raise InputError(too_long)
    instances = [
        [t if isinstance(t, str) else binding[t.variable][t.field] for _, t in tokens]
        for binding in chosen
    ]
    fields = ["" if isinstance(t, str) else t.field or t.variable for _, t in tokens]
    group_of = {field: group for group, members in file.groups.items() for field in members}
    if strange := set(group_of) - set(fields):
        field = min(strange)
        raise InputError(f"groups: {unknown('field', field, sorted(set(fields) - {''}))}")
    classes, shared = _classes_by_field(fields, instances)
    script = Script(
        [
            Slot(sentence, str(token) if field else "", group_of.get(field, field))
            for (sentence, token), field in zip(tokens, fields, strict=True)
        ],
        instances,
        classes if file.classes is None else file.classes,
        [*file.left_out, *(shared if file.classes is None else ())],
        _find(file.activations or {}, chosen, "activations"),
        [_find(each, chosen, "trajectories") for each in file.trajectories or ()]
        or [0, len(chosen) - 1],
    )
    if script.items > MAX_ITEMS:
        raise InputError(too_long)
    if not 2 <= len(script.words) <= MAX_WORDS:
        raise InputError(f"it has {len(script.words):,} words, and needs from 2 to {MAX_WORDS:,}")
    listed = {f"classes.{name}": words for name, words in script.classes.items()}
    for place, words in (listed | {"left_out": script.left_out}).items():
        if strange := set(words) - set(script.words):
            word = min(strange)
            raise InputError(f"{place}: {unknown('word', word, script.words)}")
    return script


def read_script(path: Path) -> Script:
    file = checked(ScriptFile, read_mapping(path, nulls=False), "", str(path))
    try:
        return expand(file)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


@cache
def paper_script() -> Script:
    return read_script(PAPER_SCRIPT)
