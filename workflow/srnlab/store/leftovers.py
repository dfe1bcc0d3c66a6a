"""Removing the results that an earlier config left in the folders of today's studies."""

from collections.abc import Collection, Iterable
from contextlib import suppress

from srnlab.store.checksums import Checksums


def remove_leftovers(
    checksums: Checksums, folders: Iterable[str], planned: Collection[str]
) -> None:
    """Remove from these folders what srnlab wrote and this run does not plan.

    Networks stay, and so does any file that has no checksum or has been edited since.
    """
    tops = tuple(f"{top}/{folder}/" for folder in folders for top in ("data", "figures"))
    for name in list(checksums.names()):
        if not name.startswith(tops) or name in planned or name.endswith(".npz"):
            continue
        if checksums.damage(name) is None:
            path = checksums.path_of(name)
            path.unlink(missing_ok=True)
            with suppress(OSError):  # unless it still holds something
                path.parent.rmdir()
        checksums.forget(name)
