"""Where the templates of the report and the results page are: the shared ones, and each kind's."""

from pathlib import Path

from srnlab.kinds.registry import kinds

SHARED = Path(__file__).parent / "shared"


def template_files() -> list[Path]:
    folders = [SHARED, *(kind.templates() for kind in kinds().values())]
    return [file for folder in folders for file in sorted(folder.glob("*.*"))]
