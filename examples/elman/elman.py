"""The corpora, measures and figures of Elman (1990), "Finding structure in time".

The letters' codes are the paper's. It gives no lexicon or grammar for the third simulation, so
those are ours, as are the templates of the fourth.
"""

from collections.abc import Iterator
from itertools import pairwise
from random import Random
from string import ascii_lowercase

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import srnlab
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


def draw_stretch(ax: Axes, letters: str, by_network: list[np.ndarray], onsets: list[int]) -> None:
    """Draw each network's errors and their mean over the letters. The `onsets` are in bold."""
    for onset in onsets:
        ax.axvline(onset, color="0.92", linewidth=4, zorder=0)
    ax.plot(np.transpose(by_network), color="0.75", linewidth=0.5)
    ax.plot(np.mean(by_network, axis=0), color="#0072b2", marker="o", markersize=3)
    ax.set_xticks(range(len(letters)), letters)
    for onset in onsets:
        ax.get_xticklabels()[onset].set_weight("bold")
    ax.set(xlabel="The letter to be predicted", ylim=(0, 1.1 * np.max(by_network)))
    ax.margins(x=0.02)
    ax.spines[["top", "right"]].set_visible(False)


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


def error_by_step(network: Network) -> pd.Series:
    """The error on each of 12 successive bits, averaged over the test stream. The bits at steps 3,
    6, 9 and 12 are the exclusive or of the two before, and the others are random."""
    steps = pd.Index(np.arange(1, len(BITS)) % 12 + 1, name="Step")
    error = pd.Series(errors(network, TEST_BITS), steps, name="Root mean square error")
    return error.groupby("Step").mean()


def dip(network: Network) -> float:
    """The error on the random bits, less that on the bits that can be foreseen."""
    error = errors(network, TEST_BITS)
    is_third = np.arange(1, len(BITS)) % 3 == 2
    return error[~is_third].mean() - error[is_third].mean()


def xor_agreement(network: Network) -> list[float]:
    """How often the output matches the last two bits' exclusive or, before each bit of a triple."""
    outputs, _ = predictions(network, TEST_BITS + "0")
    agrees = (outputs[1:, 0] > 0.5) == (BITS[1:] ^ BITS[:-1])
    return [agrees[start::3].mean() for start in (1, 2, 0)]


def xor_everywhere(network: Network) -> bool:
    """Whether the output matches the exclusive or of the last two bits at over 75% of the steps,
    at each of the three places in a triple of bits."""
    return min(xor_agreement(network)) > 0.75


def preferences(network: Network) -> np.ndarray:
    """How much more active each hidden unit is after a repeat than after an alternation."""
    hidden = network.run(TEST_BITS).hidden[1:]
    repeats = BITS[1:] == BITS[:-1]
    return hidden[repeats].mean(axis=0) - hidden[~repeats].mean(axis=0)


def two_detectors(network: Network) -> bool:
    """Whether one hidden unit is more active by 0.1 after repeats, and the other by 0.1 after
    alternations."""
    return preferences(network).max() > 0.1 and preferences(network).min() < -0.1


def xor_solutions() -> Figure:
    """Each line or dot is one network. It is blue if the network meets our criterion, which the
    dotted lines mark. A hidden unit's preference is its activation after a repeated bit, less that
    after an alternation."""
    figure = Figure((7.2, 2.8), layout="constrained")
    left, right = figure.subplots(1, 2)
    for network in srnlab.load_all("corpora/xor").values():
        colour = "#0072b2" if xor_everywhere(network) else "0.6"
        left.plot(["first", "second", "third"], xor_agreement(network), color=colour, alpha=0.7)
        colour = "#0072b2" if two_detectors(network) else "0.6"
        right.plot(*np.sort(preferences(network)), "o", color=colour, alpha=0.7)
    left.axhline(0.75, color="0.3", linestyle=":")
    left.set(xlabel="The bit of the triple that is predicted", ylabel="Share of XOR outputs")
    right.axvline(-0.1, color="0.3", linestyle=":")
    right.axhline(0.1, color="0.3", linestyle=":")
    right.set(xlabel="The lower preference", ylabel="The higher preference")
    return figure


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
    """The error on the feature “high”, less that on the feature “consonant”."""
    error = feature_errors(network).mean()
    return error.high - error.consonant


def high_always_harder(network: Network) -> bool:
    """Whether the error is higher on the feature “high” than on “consonant” at each of the nine
    places in ba, dii and guuu."""
    places = [f"{each} {n}" for each in syllables(1000, seed=1) for n in range(len(each))]
    error = feature_errors(network).groupby(places[1:]).mean()
    return (error.high > error.consonant).all()


def knows_when_due(network: Network) -> bool:
    """Whether the output “consonant” is above one half before 95% of consonants, and below before
    95% of vowels. The last letter alone cannot tell that, since i and u repeat."""
    is_right = feature_errors(network).consonant < 0.5
    return min(is_right[IS_CONSONANT].mean(), is_right[~IS_CONSONANT].mean()) > 0.95


# The figures begin after some syllables, when the state no longer depends on its start.
SKIPPED = len("".join(syllables(1000, seed=1)[:10]))
STRETCH = slice(SKIPPED - 1, SKIPPED + 23)  # of the errors, which begin with the second letter
SHOWN_LETTERS = TEST_LETTERS[1:][STRETCH]
CONSONANTS = np.flatnonzero(IS_CONSONANT[STRETCH]).tolist()


def figure4() -> Figure:
    """The error on each letter of a stretch of the test stream, with the consonants in bold. Each
    grey line is one network, and the blue line is their mean."""
    networks = srnlab.load_all("corpora/letters").values()
    figure = Figure((7.2, 2.8), layout="constrained")
    ax = figure.subplots()
    by_network = [errors(network, TEST_LETTERS)[STRETCH] for network in networks]
    draw_stretch(ax, SHOWN_LETTERS, by_network, CONSONANTS)
    ax.set_ylabel("Root mean square error")
    return figure


def figure5() -> Figure:
    """The same stretch as in Figure 4, for two of the six output units. Each grey line is one
    network, and the blue line is their mean."""
    by_feature = [feature_errors(net) for net in srnlab.load_all("corpora/letters").values()]
    figure = Figure((7.2, 4.4), layout="constrained")
    for ax, feature in zip(figure.subplots(2), ["consonant", "high"], strict=True):
        by_network = [error[feature].to_numpy()[STRETCH] for error in by_feature]
        draw_stretch(ax, SHOWN_LETTERS, by_network, CONSONANTS)
        ax.set(ylabel=f"Error on “{feature}”", ylim=(0, 1.05))
    return figure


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
    error = pd.Series(errors(network, "".join(words)), name="Root mean square error")
    return error.groupby(places[1:]).mean().rename_axis("Place in the word")


def onset_cost(network: Network) -> float:
    """The error on first letters, less the mean of that at the later places."""
    first, *later = errors_by_place(network)
    return first - np.mean(later)


def later_slope(network: Network) -> float:
    """By how much the error changes from one letter of a word to the next, on average, from the
    second letter on."""
    later = errors_by_place(network).loc[2:]
    return np.polyfit(later.index, later, 1)[0]


def falls_through_word(network: Network) -> bool:
    """Whether the error falls from each place to the next."""
    return all(after < before for before, after in pairwise(errors_by_place(network)))


def figure6() -> Figure:
    """The error on each letter of a stretch of the test stream, with each word's first letter in
    bold. Each grey line is one network, and the blue line is their mean."""
    words = story(200, seed=1)
    stream = "".join(words)
    starts = np.cumsum([len(word) for word in words])[10:25]  # of the words that are shown
    first, end = starts[0], starts[-1]
    networks = srnlab.load_all("corpora/words").values()
    by_network = [errors(network, stream)[first - 1 : end - 1] for network in networks]
    figure = Figure((7.2, 2.8), layout="constrained")
    ax = figure.subplots()
    draw_stretch(ax, stream[first:end], by_network, (starts[:-1] - first).tolist())
    ax.set_ylabel("Root mean square error")
    return figure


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
