"""What Harris & Elman's paper says of its story, and of the versions that it shows."""

import csv

import numpy as np

from tests.project import ROOT
from tests.published import naive

with (ROOT / "data/published/harris-elman-table1.csv").open() as file:
    _ROWS = list(csv.DictReader(file))
TABLE_1_STORY = tuple({row["slot"]: row["target"] for row in _ROWS}.values())
PRINTED = {
    (int(row["slot"]), row["unit"]): float(row["activation"]) for row in _ROWS if row["unit"]
}

CLASSES = {
    "male names": {"Ralph", "John", "Jeff"},
    "female names": {"Mary", "Sue", "Laura"},
    "place": {"furniture", "clothing"},
    "thing1": {"sandwich", "sofa", "shirt"},
    "thing2": {"salad", "chair", "jacket", "tape"},
}
LEFT_OUT = {"record", "store", "restaurant"}

_TWO_SENTENCES = (
    "{0} asked {1} if {2} wanted to go to a record store end1 "
    "at the record store {2} saw a record {2} liked end1"
)
PASSAGES = [
    _TWO_SENTENCES.format("Laura", "John", "he").split(),
    _TWO_SENTENCES.format("Ralph", "Mary", "she").split(),
]


def is_subtree(words, clusters):
    return any(cluster - LEFT_OUT == words for cluster in clusters)


def figure_2_paths(net, stream, corpus):
    first_story = tuple(corpus.word[corpus.script == 0])
    return naive.principal_paths(net, stream, first_story, PASSAGES)


def figure_2_gaps(net, stream, corpus):
    (one, other), _ = figure_2_paths(net, stream, corpus)
    return np.linalg.norm(one - other, axis=1)
