"""A user's file as bytes or text."""

import codecs
from pathlib import Path

from srnlab.errors import InputError


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from None
    if len(content) > limit:
        raise InputError(f"{path}: the file is over the limit of {limit // 10**6} MB")
    return content


def decode(content: bytes, path: Path, encoding: str | None = None) -> str:
    """By the byte order mark, else as UTF-8, else as Western Windows text."""
    marked = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for name in [encoding] if encoding else ["utf-16"] if marked else ["utf-8-sig", "cp1252"]:
        try:
            text = content.decode(name)
        except UnicodeDecodeError:
            continue
        except LookupError:
            raise InputError(f"{path}: unknown encoding {name!r}") from None
        if "\0" not in text:
            return text.removeprefix("\ufeff")
    raise InputError(f"{path}: this is not {encoding or 'readable'} text. Save it as UTF-8.")
