"""Keeping text from becoming a formula when a CSV file is opened in a spreadsheet."""

import re

# Apostrophes already in front are included, so that the guard can be taken off again.
_RISKY = re.compile(r"'*[=+\-@\t\r]")


def guard(text: str) -> str:
    return "'" + text if _RISKY.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _RISKY.match(text) else text
