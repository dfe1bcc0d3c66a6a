"""Writes the texts and codes of three experiments after Elman (1990): `python make_texts.py`.

The letters' codes are the paper's. The sentence templates and the random draws are ours.
"""

from collections.abc import Iterator
from pathlib import Path
from random import Random

LETTERS = {"b": "101001", "d": "101101", "g": "101011", "a": "010011", "i": "010101", "u": "010111"}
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


def xor(random: Random) -> Iterator[str]:
    """Give 3,000 bits: two at random, and then their exclusive or."""
    for _ in range(1000):
        first, second = random.getrandbits(1), random.getrandbits(1)
        yield f"{first}{second}{first ^ second}"


def syllables(random: Random) -> Iterator[str]:
    """Give 1,000 random consonants, each with the vowels that always follow it."""
    for _ in range(1000):
        yield random.choice(["ba", "dii", "guuu"])


def sentences(random: Random) -> Iterator[str]:
    """Give 10,000 sentences, each from a random template with random words in its slots."""
    for _ in range(10_000):
        slots = random.choice(TEMPLATES).split()
        yield " ".join(random.choice(WORDS[slot].split()) for slot in slots)


FILES = {
    "xor.txt": list(xor(Random(0))),
    "xor-codes.csv": ["symbol,bit", "0,0", "1,1"],
    "syllables.txt": list(syllables(Random(0))),
    "syllables-codes.csv": [
        "symbol,consonant,vowel,interrupted,high,back,voiced",
        *(",".join(letter + code) for letter, code in LETTERS.items()),
    ],
    "sentences.txt": list(sentences(Random(0))),
}

if __name__ == "__main__":
    for name, lines in FILES.items():
        Path(__file__).with_name(name).write_text("\n".join(lines) + "\n", "utf-8")
