"""The strings that the controls put to a model."""

import numpy as np

from srnlab.kirov_frank.corpus import strings, with_cues

PROBE_LENGTH = 6
_MOST_STRINGS = 729


class Trials:
    """All strings of one length, or a sample if they are too many, recalled in one direction."""

    def __init__(
        self, alphabet_size: int, length: int, direction: str, most: int = _MOST_STRINGS
    ) -> None:
        self.alphabet_size, self.length, self.direction = alphabet_size, length, direction
        self.strings = strings(alphabet_size, length, most)
        self.inputs = with_cues(self.strings, direction, alphabet_size)
        self.cues = self.inputs[:, length:]
        self.order = np.arange(length)[:: 1 if direction == "forward" else -1]  # of recall
        self.targets = self.strings[:, self.order]
        # Parities keep every position balanced in every fold of a cross-validation. Unbalanced
        # folds would push the accuracy below chance where there is nothing to read.
        even, odd = self.strings[:, ::2].sum(axis=1), self.strings[:, 1::2].sum(axis=1)
        self.folds = even % 2 * 2 + odd % 2 if length >= PROBE_LENGTH else (even + odd) % 2
