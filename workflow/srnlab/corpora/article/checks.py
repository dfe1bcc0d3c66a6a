"""Checking an article against the config's entries, and describing it for the manifest."""

from srnlab.config.article import ArticleSettings
from srnlab.corpora.studies import Corpora
from srnlab.errors import InputError, unknown
from srnlab.store.manifest import ArticleRecord, FigureRecord

GIVES_NO_CURVE = "gives single numbers, and no curve. Return a pandas Series, or use `draw`."


def check_article(article: ArticleSettings | None, corpora: Corpora) -> None:
    figures = article.figures if article else {}
    for entry, claims in corpora.claims.items():
        for name, claim in claims.items():
            # Without an article the key is idle, so that a later config can set `article: null`.
            if article and claim.figure is not None and claim.figure not in figures:
                problem = unknown("figure of the article", claim.figure, figures)
                raise InputError(f"corpora.{entry}.claims.{name}.figure: {problem}")
    curves = [
        f"{entry}/{measure}"
        for entry in corpora.built
        for measure in corpora.shared_settings(entry).measures
    ]
    for name, figure in figures.items():
        if figure.curve is not None and figure.curve not in curves:
            problem = unknown("entry/measure", figure.curve, curves)
            raise InputError(f"article.figures.{name}.curve: {problem}")


def article_record(article: ArticleSettings, corpora: Corpora, folder: str) -> ArticleRecord:
    claims = [
        (claim.figure, entry, name)
        for entry, of_entry in corpora.claims.items()
        for name, claim in of_entry.items()
    ]
    figures = [
        FigureRecord(
            name=f"{folder}/{name}",
            says=figure.says,
            claims=[(entry, claim) for shown_in, entry, claim in claims if shown_in == name],
            measure=figure.curve,
        )
        for name, figure in article.figures.items()
    ]
    return ArticleRecord(
        title=article.title, reference=article.reference, summary=article.summary, figures=figures
    )
