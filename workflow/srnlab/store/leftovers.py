"""Removing the results that a rebuilt study had only under its earlier settings."""

from collections.abc import Iterable
from contextlib import suppress

from srnlab.store.checksums import Checksums

# By this picture a report learns whether the tables beside it are its own. It goes if one changes.
PRESENCE_MARK = "data/present.svg"


def remove_leftovers(checksums: Checksums, patterns: Iterable[str]) -> None:
    """Remove what srnlab wrote under these names. A file that has been edited since stays."""
    for pattern in patterns:
        for path in list(checksums.project.glob(pattern)):
            name = checksums.name_of(path)
            if checksums.get(name) and not checksums.damage(name):
                path.unlink(missing_ok=True)
                with suppress(OSError):  # unless it still holds something
                    path.parent.rmdir()
            checksums.forget(name)
