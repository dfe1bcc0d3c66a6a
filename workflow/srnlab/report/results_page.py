"""The job that writes docs/results.md, its pictures, and the README's."""

import re

from PIL import Image

from srnlab.jobs.files import Files
from srnlab.report.gallery import Gallery
from srnlab.report.packing import with_few_colours
from srnlab.report.rendering import render, results_of

_OVERVIEW = (
    ("fig03_forward_errors", "fig06_backward_errors"),
    (
        "fig04_forward_similarity",
        "fig05_queue_distances",
        "fig07_backward_similarity",
        "fig08_stack_distances",
    ),
    ("fig01_clusters", "fig02_trajectories"),
)
_OVERVIEW_WIDTH, _GAP = 2000, 40  # pixels


def _overview(pictures: dict[str, Image.Image]) -> Image.Image:
    """Set some of the published figures in rows, each scaled to fill the width."""
    placed, top = [], 0
    for names in _OVERVIEW:
        row = [pictures[name] for name in names]
        room = _OVERVIEW_WIDTH - _GAP * (len(row) - 1)
        height, left = int(room / sum(each.width / each.height for each in row)), 0
        for picture in row:
            width = picture.width * height // picture.height
            placed.append((picture.resize((width, height), Image.Resampling.LANCZOS), (left, top)))
            left += width + _GAP
        top += height + _GAP
    sheet = Image.new("RGBA", (_OVERVIEW_WIDTH, top - _GAP), "white")
    for scaled, corner in placed:
        sheet.paste(scaled, corner)
    return sheet


def run(files: Files) -> None:
    pictures: dict[str, Image.Image] = {}
    for path in files.inputs("pictures"):
        with Image.open(path) as picture:
            pictures[path.stem] = picture.copy()
    pictures["published"] = _overview(pictures)
    for name, image in pictures.items():
        with_few_colours(image).save(files.output(name), "PNG")
    results = results_of(files)
    page = render("results.md", results, Gallery(results))
    # Each optional part brings its own blank line, so these pile up where parts meet.
    files.output("page").write_text(re.sub(r"\n{3,}", "\n\n", page).strip() + "\n", "utf-8")
