"""Filling the templates."""

import base64
import math
from functools import partial
from typing import Any

import jinja2
from PIL import Image

from srnlab.config.strict_yaml import read_mapping
from srnlab.kinds.registry import kinds
from srnlab.report import findings
from srnlab.report.scorecard import scorecard
from srnlab.report.templates import SHARED
from srnlab.steps.files import Files
from srnlab.store.results import Results


def results_of(files: Files) -> Results:
    paths = [*files.listed("manifest"), *files.listed("shown")]
    return Results({files.checksums.name_of(path): path for path in paths}, files.checked)


def _number(value: float) -> str:
    if not math.isfinite(value):
        return "–"
    decimals = 0 if abs(value) >= 100 or value == round(value) else 1 if abs(value) >= 10 else 3
    return f"{value + 0.0:,.{decimals}f}".replace("-", "−")


def _setting(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value)) or "none"
    return str(value).lower() if isinstance(value, bool | None) else str(value)


def _image(results: Results, file: str) -> dict[str, Any]:
    path = results.path(file)
    with Image.open(path) as image:
        width, height = image.size
    return {"data": base64.b64encode(path.read_bytes()).decode(), "width": width, "height": height}


def render(template: str, results: Results, **more: Any) -> str:
    """Fill a shared template. It includes a kind's own as `<kind>/<template>`."""
    own = {name: jinja2.FileSystemLoader(kind.templates()) for name, kind in kinds().items()}
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.FileSystemLoader(SHARED), jinja2.PrefixLoader(own)]),
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "number": _number,
        "setting": _setting,
        "image": partial(_image, results),
    }
    built = [kind for name, kind in kinds().items() if results.studies(name)]
    papers = [kind for kind in built if kind.is_paper]
    notes = {kind.name: kind.templates() / "notes.yaml" for kind in built}
    return environment.get_template(template).render(
        results=results,
        manifest=results.manifest,
        all_kinds=list(kinds().values()),
        kinds=built,
        papers=papers,
        scorecards={kind.name: scorecard(results, kind.name) for kind in papers},
        findings=[sentence for kind in built for sentence in findings.of_kind(results, kind)],
        always_differ=findings.always_differ(results),
        notes={name: read_mapping(path) if path.exists() else {} for name, path in notes.items()},
        limitations=read_mapping(SHARED / "notes.yaml")["limitations"],
        **more,
    )
