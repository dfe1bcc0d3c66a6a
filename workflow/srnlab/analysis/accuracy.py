"""Where in the examples of a corpus models go wrong."""

import numpy as np
import pandas as pd

from srnlab.analysis.learning import responses, wrong_steps
from srnlab.analysis.subjects import Subjects, per_seed
from srnlab.engine.corpus import Corpus
from srnlab.engine.model import Subject
from srnlab.engine.sequences import places_of_steps


def errors_by_position(subjects: Subjects, corpus: Corpus) -> pd.DataFrame:
    """Give the share of wrong outputs at each scored position of each length of example."""
    scored, (_, position) = corpus.steps.answers > 0, places_of_steps(corpus)
    length = np.repeat(corpus.lengths, corpus.lengths)
    places = pd.DataFrame({"length": length, "position": position})
    groups = places[scored].groupby(["length", "position"])
    place, counts = groups.ngroup().to_numpy(), groups.size()

    def measure(subject: Subject) -> np.ndarray:
        wrong = wrong_steps(responses(subject, corpus), corpus)
        return np.bincount(place, wrong[scored]) / counts.to_numpy()

    return per_seed(subjects, counts.index.to_frame(index=False), ["error"], measure)
