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


def decode(content: bytes, path: Path, encoding: str | None = None) -> str:
    """Decode as the byte order mark says, or else as `encoding`, or as UTF-8 or Windows text."""
    body, marked = EncodingDetector.strip_byte_order_mark(content)
    try:
        if marked:
            body.decode(marked)
    except UnicodeDecodeError as error:
        line = body[: error.start].decode(error.encoding).count("\n") + 1
        raise InputError(
            f"{path}, line {line}: the file is marked as {marked}, but the byte "
            f"{body[error.start]:#x} here is not. Retype that character, and save it as UTF-8."
        ) from None
    allowed = [encoding] if encoding else ["utf-8", "cp1252"]
    decoded = UnicodeDammit(content, user_encodings=allowed)
    text = decoded.unicode_markup or ""
    expected = {decoded.detector.sniffed_encoding, *map(decoded.find_codec, allowed)}
    # Any other encoding would be the library's guess.
    is_guess = decoded.original_encoding not in expected or decoded.contains_replacement_characters
    if content and is_guess:
        raise InputError(f"{path}: this is not {encoding or 'readable'} text. Save it as UTF-8.")
    if "\0" in text:
        raise InputError(f"{path}: this is not readable text. Save it as UTF-8.")
    return text
