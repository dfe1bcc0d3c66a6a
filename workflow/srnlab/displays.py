"""The display of each kind of study."""

from srnlab.corpora.showing.display import CorpusDisplay
from srnlab.display import Display
from srnlab.harris_elman.display import ScriptDisplay
from srnlab.kirov_frank.display import RecallDisplay

DISPLAYS: dict[str, Display] = {
    "kirov_frank": RecallDisplay(),
    "harris_elman": ScriptDisplay(),
    "corpora": CorpusDisplay(),
}


def display_of(study: str) -> Display:
    """A cache may also hold the networks of another workflow's rules."""
    return DISPLAYS.get(study.partition("/")[0], Display())
