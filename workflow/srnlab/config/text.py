"""Reading a user's file as bytes or as text."""

from pathlib import Path

from bs4.dammit import EncodingDetector, UnicodeDammit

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


def decode(content: bytes, file: object, encoding: str | None = None) -> str:
    """Decode as the byte order mark says, or else as `encoding`, or as UTF-8 or Windows text."""
    content, marked = EncodingDetector.strip_byte_order_mark(content)
    declared = marked or encoding
    if declared is None:
        return UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    try:
        return content.decode(declared)
    except UnicodeDecodeError as error:
        line = len(f"{content[: error.start].decode(declared)}.".splitlines())
        source = "the file's byte order mark" if marked else "`encoding`"
        alternative = "" if marked else ", or correct `encoding`"
        raise InputError(
            f"{file}, line {line}: this is not {declared}, as {source} says it is. Type the line's "
            f"special characters again and save the file{alternative}."
        ) from None
