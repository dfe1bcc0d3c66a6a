"""The presenter of each kind of study."""

from srnlab.corpora.presenter import CorpusPresenter
from srnlab.harris_elman.presenter import ScriptPresenter
from srnlab.kirov_frank.presenter import RecallPresenter
from srnlab.presenter import Presenter

PRESENTERS: dict[str, Presenter] = {
    "kirov_frank": RecallPresenter(),
    "harris_elman": ScriptPresenter(),
    "corpora": CorpusPresenter(),
}


def presenter_of(study: str) -> Presenter:
    """A cache may also hold the networks of another workflow's rules."""
    return PRESENTERS.get(study.partition("/")[0], Presenter())
