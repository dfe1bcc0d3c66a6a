"""Correlations between hidden states.

They are taken between the encoding steps of one string (Figures 4, 7 and 10), with the machines'
maps (the fits of section 4), and between strings during recall (section 4.2.2).
"""

import numpy as np
import pandas as pd

from srnlab.analysis.similarity import correlations, similarity_maps
from srnlab.analysis.subjects import Subject, Subjects, grid, labelled, per_seed
from srnlab.engine.history import ANALYSED
from srnlab.jobs.files import Files
from srnlab.jobs.tables import write_tables
from srnlab.kirov_frank.corpus import directions, strings, with_cues
from srnlab.kirov_frank.ideal_distances import as_maps, map_strings, model_fit
from srnlab.kirov_frank.settings import Shape
from srnlab.store.networks import read_block
from srnlab.store.tables import read_table

_ONSET, _MATCHED = 6, 9  # the steps, from 0, of the first and the fourth cue


def depletion(subjects: Subjects, task: str, alphabet_size: int) -> pd.DataFrame:
    """Correlate the states of the 8 strings `XXX111` (forward) or `111XXX` (backward).

    The mean over pairs is taken after the first cue (`onset`) and after the fourth (`matched`).
    """
    forward = np.hstack([strings(2, 3, 8), np.ones((8, 3), int)])
    listed = {"forward": forward, "backward": forward[:, ::-1]}
    inputs = [with_cues(listed[way], way, alphabet_size) for way in directions(task)]
    pairs = np.triu_indices(8, 1)

    def measure(subject: Subject) -> list[list[float]]:
        return [
            [
                correlations(states[:, step, : subject.memory_units])[pairs].mean()
                for step in (_ONSET, _MATCHED)
            ]
            for states in map(subject.states, inputs)
        ]

    return per_seed(subjects, grid(direction=directions(task)), ["onset", "matched"], measure)


def correlation_tables(
    subjects: Subjects, shape: Shape, task: str, ideal: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    """Give the maps of `similarity`, their `model_fit` to the `ideal` maps, and the `depletion`."""
    similarity = similarity_maps(subjects, [map_strings(shape.alphabet_size, shape.max_length)])
    tables = {
        "similarity": similarity,
        "model_fit": model_fit(as_maps(similarity, "seed"), ideal),
        "depletion": depletion(subjects, task, shape.alphabet_size),
    }
    return {name: labelled(rows, task=task) for name, rows in tables.items()}


def run(files: Files, shape: Shape, task: str) -> None:
    networks = read_block(files.input("networks")).networks(*ANALYSED)
    write_tables(files, correlation_tables(networks, shape, task, read_table(files.input("maps"))))
