"""One figure for each of the paper's predictions."""

import pandas as pd
from matplotlib.figure import Figure

from srnlab.grids.answering import UNTRAINED
from srnlab.jobs.figures import Plot, draw_figures
from srnlab.jobs.files import Files
from srnlab.jobs.labels import Labels
from srnlab.kinds.harris_elman.forgetting import HELD
from srnlab.plotting import conditions
from srnlab.plotting.style import WIDTH
from srnlab.store.tables import Tables

_SYSTEMS = {
    "srn": "SRN, as in the paper",
    "srn_trained_alike": "SRN, trained as the LSTM",
    "lstm": "LSTM",
    "untrained": "LSTM, untrained",
    "reminded": "reminded (positive control)",
    "shuffled": "shuffled (negative control)",
    "marked": "marked\n(positive)",
    "unmarked": "unmarked\n(negative)",
}


def gender(figure: Figure, tables: Tables) -> str:
    rows = tables("gender").replace({"system": _SYSTEMS})
    rows = rows.assign(**{"Pronoun's slot": "#" + rows.slot.astype(str)})
    note = conditions.compare(
        figure, rows, ["Pronoun's slot", "system"], "margin", "Margin of the right pronoun", HELD
    )
    figure.set_size_inches(WIDTH, 3.3)
    return f"{note} The SRN's learning rate is fitted to the paper's Table 1."


def position(figure: Figure, tables: Tables) -> str:
    scores = tables("position")
    scores = scores[scores.case != UNTRAINED].replace({"system": _SYSTEMS})
    rows = pd.concat(
        scores.assign(words=words, gain=scores[words] - scores[f"{words}_before"])
        for words in ("script", "generic")
    )
    note = conditions.compare(
        figure, rows, ["system", "words"], "gain", "Sensitivity gained in training", 0
    )
    figure.set_figwidth(WIDTH)
    return f"{note} Under “fitted”, the learning rate is fitted to the paper's Table 1."


FIGURES = [
    Plot(
        "gender",
        "Does an LSTM keep the gender?",
        "The margin is how much more active the right pronoun is than the wrong one. Above the "
        "dotted line, the gender counts as kept.",
        gender,
    ),
    Plot(
        "position",
        "Do script words become sensitive to position?",
        "A word's sensitivity is how far apart its states in different slots lie. In the controls, "
        "added words stand in for the script words and the generic ones.",
        position,
    ),
]


def run(files: Files, labels: Labels) -> None:
    draw_figures(files, FIGURES, labels)
