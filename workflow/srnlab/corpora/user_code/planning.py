"""Checking users' functions while a run is planned, so that most mistakes show before training."""

import sys
from collections.abc import Callable, Mapping
from pathlib import Path

from srnlab.config.article import ArticleSettings
from srnlab.config.calls import Definition
from srnlab.corpora.article.checks import GIVES_NO_CURVE
from srnlab.corpora.claims.checks import misfit
from srnlab.corpora.studies import Corpora
from srnlab.corpora.user_code.calling import definition_of
from srnlab.corpora.user_code.mistakes import blaming, blaming_key
from srnlab.corpora.user_code.processes import in_user_process
from srnlab.corpora.user_code.record import Score
from srnlab.errors import InputError
from srnlab.store.scope import Scope


def load_measures(corpora: Corpora) -> dict[str, dict[str, Definition]]:
    """Load every measure, and give by entry and name how its docstring defines it."""
    definitions: dict[str, dict[str, Definition]] = {entry: {} for entry in corpora.built}
    for entry in corpora.built:
        for name, call in corpora.shared_settings(entry).measures.items():
            with blaming(entry, f"measures.{name}"):
                definitions[entry][name] = in_user_process(definition_of, call, ["network"])
    return definitions


def load_drawings(article: ArticleSettings | None) -> dict[str, Definition]:
    definitions = {}
    for name, call in article.drawings.items() if article else ():
        with blaming_key(f"article.figures.{name}.draw"):
            definitions[name] = in_user_process(definition_of, call)
    return definitions


def _try_on(study: str, entry: str, corpora: Corpora, data: Path) -> dict[str, Score]:
    from srnlab.corpora.user_code.curves import check_alike
    from srnlab.corpora.user_code.scoring import try_untrained

    settings = corpora.settings(study)
    network = corpora.start(study, settings, 0).outcome().with_history()
    scores = {}
    for name, call in settings.measures.items():
        with blaming(entry, f"measures.{name}"):
            trial = in_user_process(try_untrained, call, network, Scope(str(data.absolute())))
            check_alike([(0, trial.score)], corpora.axes(entry))
        if trial.warning:
            print(f"Warning: corpora.{entry}.measures.{name} {trial.warning}", file=sys.stderr)
        scores[name] = trial.score
    return scores


def _check_uses(
    entry: str, scores: Mapping[str, Score], corpora: Corpora, article: ArticleSettings | None
) -> None:
    """Refuse claims and figures that do not fit the kind of score that their measure gives."""
    for name, claim in corpora.claims[entry].items():
        if problem := misfit(claim, scores.get(claim.measure)):
            raise InputError(f"corpora.{entry}.claims.{name}: {claim.measure} {problem}")
    for name, (of_entry, measure) in article.curves.items() if article else ():
        if of_entry == entry and isinstance(scores[measure], bool | float):
            raise InputError(f"article.figures.{name}.curve: {measure} {GIVES_NO_CURVE}")


def try_measures(
    corpora: Corpora, article: ArticleSettings | None, data: Path, is_trained: Callable[[str], bool]
) -> None:
    """Where training lies ahead, try the measures on a network before it."""
    for entry in corpora.built:
        if corpora.shared_settings(entry).measures:
            untrained = [study for study in corpora.cells_in(entry) if not is_trained(study)]
            if untrained:
                _check_uses(entry, _try_on(untrained[0], entry, corpora, data), corpora, article)
