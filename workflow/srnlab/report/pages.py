"""Filling the templates."""

import base64
import math
import struct
from pathlib import Path
from typing import Any

import jinja2

from srnlab.report import findings
from srnlab.report.results import PAPERS, Results
from srnlab.report.strips import scorecard
from srnlab.settings.strict_yaml import read_mapping

TEMPLATES = Path(__file__).parent / "templates"


def _number(value: float) -> str:
    if not math.isfinite(value):
        return "–"
    decimals = 0 if abs(value) >= 100 or value == round(value) else 1 if abs(value) >= 10 else 3
    return f"{value + 0.0:,.{decimals}f}".replace("-", "−")


def _setting(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value)) or "none"
    return str(value).lower() if isinstance(value, bool | None) else str(value)


def _image(file: str) -> dict[str, Any]:
    content = Path(file).read_bytes()
    width, height = struct.unpack(">II", content[16:24])  # from the PNG header
    return {"data": base64.b64encode(content).decode(), "width": width, "height": height}


def render(template: str, results: Results, **more: Any) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"number": _number, "setting": _setting, "image": _image}
    environment.filters["reading_of"] = results.reading_of
    papers = {name: title for name, title in PAPERS.items() if results.studies(name)}
    return environment.get_template(template).render(
        results=results,
        manifest=results.manifest,
        papers=papers,
        scorecards={name: scorecard(results, name) for name in papers},
        findings=findings.findings(results),
        always_differ=findings.always_differ(results),
        sweep_findings=findings.sweep_findings(results),
        notes=read_mapping(TEMPLATES / "notes.yaml"),
        **more,
    )
