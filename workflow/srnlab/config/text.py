"""Reading a user's file as bytes or as text."""

from pathlib import Path

from bs4.dammit import UnicodeDammit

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


def decode(content: bytes, encoding: str | None = None) -> str:
    """Decode as the byte order mark says, or else as `encoding`, or as UTF-8 or Windows text."""
    encodings = [encoding or "utf-8", "utf-8", "cp1252"]
    return UnicodeDammit(content, user_encodings=encodings).unicode_markup or ""
