"""YAML in which every scalar stays the text that was typed, and no key appears twice.

Plain YAML reads `no` as false, `007` as 7 and `1e-2` as text. Here the settings models decide
what a value means, because they know its type.
"""

import re
from pathlib import Path
from typing import Any

import yaml

from srnlab.config.calls import is_call, unquoted, with_quotes
from srnlab.config.text import decode, read_bytes
from srnlab.errors import InputError

MAX_BYTES = 1_000_000
TRUTH_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_MAX_VALUES = 200_000  # aliases can make a small file expand without end
_MAX_DEPTH = 20
_NULLS = ("", "~", "null", "Null", "NULL")
# Text pasted from a web page has no-break spaces, which YAML does not count as spaces.
_SEPARATING_SPACE = re.compile(r"(?:^|[:,-])[ \xa0]+", re.MULTILINE)


class _Builder:
    def __init__(self, origin: str, nulls: bool) -> None:
        self.origin, self.nulls, self.built = origin, nulls, 0

    def fail(self, node: yaml.Node, problem: str) -> InputError:
        return InputError(f"{self.origin}, line {node.start_mark.line + 1}: {problem}")

    def build(self, node: yaml.Node, depth: int = 0, keeps_quotes: bool = False) -> Any:
        """A call's arguments keep their quotes, since only its function knows their types."""
        self.built += 1
        if self.built > _MAX_VALUES or depth > _MAX_DEPTH:
            raise self.fail(node, "the file is nested too deeply or expands to too many values")
        if isinstance(node, yaml.ScalarNode):
            if node.style and keeps_quotes:
                return with_quotes(node.value)
            is_null = not node.style and node.value in (_NULLS if self.nulls else ("",))
            return None if is_null else node.value
        if isinstance(node, yaml.SequenceNode):
            return [self.build(item, depth + 1, keeps_quotes) for item in node.value]
        assert isinstance(node, yaml.MappingNode)
        mapping = self._mapping(node, depth, keeps_quotes)
        if keeps_quotes or not is_call(mapping):
            return mapping
        arguments = self._mapping(node, depth, keeps_quotes=True)
        return {unquoted(name): value for name, value in arguments.items()} | {
            "call": mapping["call"]
        }

    def _mapping(self, node: yaml.MappingNode, depth: int, keeps_quotes: bool) -> dict[str, Any]:
        written: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise self.fail(key, "a key must be plain text. Put text with braces in quotes.")
            if key.value in written:
                raise self.fail(key, f"duplicate key {key.value!r}")
            built = self.build(value, depth + 1, keeps_quotes)
            if key.value == "<<":
                for mapping in built if isinstance(built, list) else [built]:
                    if not isinstance(mapping, dict):
                        raise self.fail(key, "`<<` takes a mapping, or a list of mappings")
                    merged |= {name: each for name, each in mapping.items() if name not in merged}
            elif built is None and node.flow_style and key.value.isdigit() and written:
                name, before = list(written.items())[-1]
                raise self.fail(
                    key,
                    f"{name}: '{before},{key.value}' has a comma. Write "
                    "numbers with a decimal point and no separators, like 0.01 or 600000.",
                )
            elif built is None and node.flow_style and " " in key.value and written:
                name = list(written)[-1]
                raise self.fail(key, f"{name}: within braces, put text with a comma in quotes.")
            else:
                written[with_quotes(key.value) if key.style and keeps_quotes else key.value] = built
        return merged | written


def parse(text: str, origin: str, nulls: bool = True) -> Any:
    """Read YAML into lists, dicts and text. With `nulls` off, `null` and `~` are plain words."""
    text = _SEPARATING_SPACE.sub(lambda found: found[0].replace("\xa0", " "), text)
    try:
        node = yaml.compose(text, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        hint = " Indent with spaces, not tabs." if "\\t" in str(error.problem) else ""
        raise InputError(f"{origin}{line}: not valid YAML: {error.problem}.{hint}") from None
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{origin}: not valid YAML: {error}") from None
    return None if node is None else _Builder(origin, nulls).build(node)


def read_mapping(path: Path, nulls: bool = True) -> dict[str, Any]:
    content = parse(decode(read_bytes(path, MAX_BYTES), path), str(path), nulls)
    if not isinstance(content, dict | None):
        raise InputError(f"{path}: expected lines of the form `key: value`")
    return content or {}
