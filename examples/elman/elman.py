"""The corpora and measures of Elman (1990), "Finding structure in time".

The letters' codes are the paper's. It gives no lexicon or grammar for the third simulation, so
those are ours, as are the templates of the fourth.
"""

from collections.abc import Iterator
from itertools import pairwise
from random import Random
from string import ascii_lowercase

import numpy as np
import pandas as pd

from srnlab import Network


def predictions(network: Network, stream: str) -> tuple[np.ndarray, np.ndarray]:
    """Give the output units after each symbol but the last, and the code of the next symbol."""
    outputs = network.output_units(network.run(stream[:-1]).hidden)
    targets = network.output_codes[[network.outputs.index(symbol) for symbol in stream[1:]]]
    return outputs, targets


def errors(network: Network, stream: str) -> np.ndarray:
    """Give the root mean square error in foreseeing each symbol but the first."""
    outputs, targets = predictions(network, stream)
    return np.sqrt(np.square(outputs - targets).mean(axis=1))


# Exclusive or, pp. 185-187


def xor(bits: int, seed: int) -> list[str]:
    """Two random bits and then their exclusive or, in lines of 12 as Figure 3 averages them."""
    random, stream = Random(seed), ""
    while len(stream) < bits:
        first, second = random.getrandbits(1), random.getrandbits(1)
        stream += f"{first}{second}{first ^ second}"
    return [stream[start : start + 12] for start in range(0, bits, 12)]


def bit_codes() -> pd.DataFrame:
    return pd.DataFrame({"symbol": ["0", "1"], "bit": [0, 1]})


TEST_BITS = "".join(xor(3600, seed=1))
BITS = np.array(list(TEST_BITS), int)


def dip(network: Network) -> float:
    """The error on the random bits, less that on the bits that can be foreseen."""
    error = errors(network, TEST_BITS)
    is_third = np.arange(1, len(BITS)) % 3 == 2
    return error[~is_third].mean() - error[is_third].mean()


def xor_everywhere(network: Network) -> bool:
    """Whether at each of the three places the output is mostly nearer to the last two bits' XOR."""
    outputs, _ = predictions(network, TEST_BITS + "0")
    agrees = (outputs[1:, 0] > 0.5) == (BITS[1:] ^ BITS[:-1])
    return all(agrees[place::3].mean() > 0.75 for place in range(3))


def two_detectors(network: Network) -> bool:
    """Whether one hidden unit is more active after repeats, and the other after alternations."""
    hidden = network.run(TEST_BITS).hidden[1:]
    repeats = BITS[1:] == BITS[:-1]
    preference = hidden[repeats].mean(axis=0) - hidden[~repeats].mean(axis=0)
    return preference.max() > 0.1 and preference.min() < -0.1


# Letters, pp. 187-191

FEATURES = ["consonant", "vowel", "interrupted", "high", "back", "voiced"]
LETTERS = {"b": "101001", "d": "101101", "g": "101011", "a": "010011", "i": "010101", "u": "010111"}


def syllables(count: int, seed: int) -> list[str]:
    """Random consonants, each with the vowels that always follow it."""
    return Random(seed).choices(["ba", "dii", "guuu"], k=count)


def letter_codes() -> pd.DataFrame:
    rows = [[letter, *code] for letter, code in LETTERS.items()]
    return pd.DataFrame(rows, columns=["symbol", *FEATURES])


TEST_LETTERS = "".join(syllables(1000, seed=1))
IS_CONSONANT = np.isin(list(TEST_LETTERS[1:]), list("bdg"))


def consonant_cost(network: Network) -> float:
    """The error on consonants, less that on vowels."""
    error = errors(network, TEST_LETTERS)
    return error[IS_CONSONANT].mean() - error[~IS_CONSONANT].mean()


def feature_errors(network: Network) -> pd.DataFrame:
    outputs, targets = predictions(network, TEST_LETTERS)
    return pd.DataFrame(np.abs(outputs - targets), columns=FEATURES)


def high_cost(network: Network) -> float:
    """The error on the feature `high`, less that on the feature `consonant`."""
    error = feature_errors(network).mean()
    return error.high - error.consonant


def high_always_harder(network: Network) -> bool:
    """Whether that difference is above 0 at each of the nine places in ba, dii and guuu."""
    places = [f"{each} {n}" for each in syllables(1000, seed=1) for n in range(len(each))]
    error = feature_errors(network).groupby(places[1:]).mean()
    return (error.high > error.consonant).all()


def knows_when_due(network: Network) -> bool:
    """Whether the feature `consonant` is above one half before 95% of consonants, and below before
    95% of vowels. The last letter alone cannot tell that, since i and u repeat."""
    is_right = feature_errors(network).consonant < 0.5
    return min(is_right[IS_CONSONANT].mean(), is_right[~IS_CONSONANT].mean()) > 0.95


# Words, pp. 191-193

NOUNS, VERBS = ["boy", "girl", "dog", "horse", "queen"], ["saw", "liked", "found"]
ADJECTIVES, PREPOSITIONS = ["old", "small", "merry"], ["near", "with"]


def story(sentences: int, seed: int) -> list[str]:
    """The words of sentences that have 4 to 9 of them, from a lexicon of 15."""
    random = Random(seed)

    def noun_phrase() -> list[str]:
        adjective = [random.choice(ADJECTIVES)] if random.random() < 0.5 else []
        return [random.choice(["the", "a"]), *adjective, random.choice(NOUNS)]

    made: list[list[str]] = []
    while len(made) < sentences:
        sentence = [*noun_phrase(), random.choice(VERBS), *noun_phrase()]
        if random.random() < 0.25:
            sentence += [random.choice(PREPOSITIONS), *noun_phrase()]
        if len(sentence) <= 9:
            made.append(sentence)
    return [word for sentence in made for word in sentence]


def alphabet_codes() -> pd.DataFrame:
    """Each letter's place in the alphabet, in binary, as in the paper's Table 2."""
    rows = [[letter, *f"{place:05b}"] for place, letter in enumerate(ascii_lowercase, 1)]
    return pd.DataFrame(rows, columns=["symbol", "16s", "8s", "4s", "2s", "1s"])


def errors_by_place(network: Network) -> pd.Series:
    """The mean error on a word's first letter, on its second and so on."""
    words = story(200, seed=1)
    places = [place for word in words for place in range(1, len(word) + 1)]
    return pd.Series(errors(network, "".join(words))).groupby(places[1:]).mean()


def onset_cost(network: Network) -> float:
    """The error on first letters, less the mean of that at the later places."""
    first, *later = errors_by_place(network)
    return first - np.mean(later)


def falls_through_word(network: Network) -> bool:
    """Whether the error falls from each place to the next."""
    return all(after < before for before, after in pairwise(errors_by_place(network)))


# Word classes. The paper's pages on these were not at hand, so there are no claims.

WORDS = {
    "human": "man woman boy girl",
    "animal": "cat dog mouse",
    "beast": "lion wolf bear",
    "food": "bread apple soup",
    "fragile": "cup plate window",
    "thing": "book stone cart",
    "rests": "sleep sit",
    "perceives": "see hear",
    "eats": "eat taste",
    "breaks": "break smash",
    "moves": "push chase",
}
TEMPLATES = [
    "human rests",
    "animal rests",
    "beast rests",
    "fragile breaks",
    "human perceives animal",
    "human perceives thing",
    "human perceives human",
    "animal perceives beast",
    "animal perceives human",
    "human eats food",
    "animal eats food",
    "beast eats animal",
    "human breaks fragile",
    "beast breaks fragile",
    "human moves thing",
    "beast moves human",
]


def sentences(count: int, seed: int) -> Iterator[str]:
    """Each is a random template, with random words in its slots."""
    random = Random(seed)
    for _ in range(count):
        slots = random.choice(TEMPLATES).split()
        yield " ".join(random.choice(WORDS[slot].split()) for slot in slots)
