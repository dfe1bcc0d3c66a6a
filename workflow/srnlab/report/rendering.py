"""Filling the templates."""

import math
import re
from functools import partial
from typing import Any

import jinja2

from srnlab.jobs.blocks import FURTHER_SETS
from srnlab.jobs.files import Files
from srnlab.paths import TEMPLATES
from srnlab.report import outcomes
from srnlab.report.chapter import TITLES, Chapter, changed_settings, select
from srnlab.report.gallery import Gallery
from srnlab.report.notes import Finding, read_notes
from srnlab.store.results import Results
from srnlab.verdicts import DIFFERS, INCONCLUSIVE, MIN_NETWORKS, REPLICATES
from srnlab.wording import is_tiny

_MARKS = {REPLICATES: "✓", DIFFERS: "✗", INCONCLUSIVE: "?"}


def results_of(files: Files) -> Results:
    paths = [*files.listed("manifest"), *files.listed("shown")]
    return Results({files.checksums.name_of(path): path for path in paths}, files.checked)


def _number(value: float, decimals: int = 3) -> str:
    if not math.isfinite(value):
        return "–"
    if decimals == 3 and is_tiny(value):  # fewer are asked for where the scale is known
        return f"{value:.3g}".replace("-", "−")
    if abs(value) >= 100 or value == round(value):
        decimals = 0
    elif abs(value) >= 10:
        decimals = 1
    return f"{value:z,.{decimals}f}".replace("-", "−")


def _setting(value: object) -> str:
    if isinstance(value, dict):
        pairs = [f"{key}: {_setting(each)}" for key, each in value.items() if each is not None]
        return f"{{{', '.join(pairs)}}}" if pairs else "none"
    if isinstance(value, list):
        return ", ".join(map(_setting, value)) or "none"
    return str(value).lower() if isinstance(value, bool | None) else str(value)


def _heading_anchor(title: str) -> str:
    """Give the address that GitHub gives a heading of a Markdown page."""
    return re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")


def _stated(findings: list[Finding], known: list[outcomes.Outcome]) -> list[Finding]:
    return [form for finding in findings if (form := outcomes.stated(finding, known))]


def render(template: str, results: Results, gallery: Gallery, **more: Any) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "number": _number,
        "setting": _setting,
        "named": select,
        "changed_settings": changed_settings,
        "heading_anchor": _heading_anchor,
        "stated": partial(_stated, known=outcomes.outcomes(results)),
    }
    chapters = [Chapter(results, name) for name in TITLES if results.readings(name)]
    return environment.get_template(template).render(
        results=results,
        manifest=results.manifest,
        gallery=gallery,
        marks=_MARKS,
        our_marks={word: _MARKS[verdict] for verdict, word in outcomes.OUR_VERDICTS.items()},
        all_seeds=(FURTHER_SETS + 1) * results.manifest.seeds,
        least_networks=MIN_NETWORKS,
        shared_notes=read_notes(TEMPLATES),
        chapters=chapters,
        papers=[chapter for chapter in chapters if chapter.is_paper],
        judged=[chapter for chapter in chapters if chapter.is_paper or len(chapter.claims)],
        answers=list(outcomes.answers(results).itertuples()),
        identity_fit=outcomes.identity_fit(results),
        of_controls=partial(outcomes.of_controls, results),
        **more,
    )
