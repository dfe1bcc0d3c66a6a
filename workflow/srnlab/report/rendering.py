"""Filling the templates."""

import math
from typing import Any

import jinja2

from srnlab.jobs.files import Files
from srnlab.paths import TEMPLATES
from srnlab.report.article import TITLES, Article
from srnlab.report.notes import read_notes
from srnlab.report.scorecard import scorecard
from srnlab.report.summary import summary
from srnlab.store.results import Results
from srnlab.verdicts import MIN_NETWORKS


def results_of(files: Files) -> Results:
    paths = [*files.listed("manifest"), *files.listed("shown")]
    return Results({files.checksums.name_of(path): path for path in paths}, files.checked)


def _number(value: float) -> str:
    if not math.isfinite(value):
        return "–"
    decimals = 0 if abs(value) >= 100 or value == round(value) else 1 if abs(value) >= 10 else 3
    return f"{value + 0.0:,.{decimals}f}".replace("-", "−")


def _setting(value: object) -> str:
    if isinstance(value, dict):
        pairs = [f"{key}: {_setting(each)}" for key, each in value.items() if each is not None]
        return f"{{{', '.join(pairs)}}}" if pairs else "none"
    if isinstance(value, list):
        return ", ".join(map(_setting, value)) or "none"
    return str(value).lower() if isinstance(value, bool | None) else str(value)


def render(template: str, results: Results, **more: Any) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"number": _number, "setting": _setting, "zip": zip}
    articles = [Article(results, name) for name in TITLES if results.readings(name)]
    papers = [article for article in articles if article.is_paper]
    judged = [article for article in articles if article.is_paper or len(article.claims)]
    every_note = [read_notes(TEMPLATES), *(paper.notes for paper in papers)]
    return environment.get_template(template).render(
        results=results,
        manifest=results.manifest,
        least_networks=MIN_NETWORKS,
        articles=articles,
        papers=papers,
        judged=judged,
        summaries={paper.name: summary(paper) for paper in papers},
        unbuilt={
            target: adds
            for notes in (every_note if papers else ())
            for target, adds in notes.extras.items()
            if target not in results.manifest.extras
        },
        scorecards={paper.name: scorecard(results, paper) for paper in judged},
        limitations=[text for notes in every_note for text in notes.limitations],
        **more,
    )
