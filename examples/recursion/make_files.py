"""Write the sentences and stimuli of this example. Run it from the top of the repository.

A sentence has some nouns and then as many verbs, and each verb agrees in number with one noun.
Nested: the first verb belongs to the last noun. Crossed: it belongs to the first.
"""

import csv
import random
from collections.abc import Sequence
from itertools import product
from pathlib import Path

HERE = Path(__file__).parent
NOUNS = [["cat", "dog", "girl"], ["cats", "dogs", "girls"]]  # singular, plural
VERBS = [["sees", "hears", "likes"], ["see", "hear", "like"]]
TRAINED_DEPTHS, TESTED_DEPTHS = (1, 2, 3), (1, 2, 3, 4, 5)
SENTENCES, ITEMS_A_DEPTH = 1500, 96


def sentence(
    numbers: Sequence[int], language: str, draw: random.Random
) -> tuple[list[str], Sequence[int]]:
    """Give the words for nouns of these grammatical numbers, and each verb's number."""
    verb_numbers = numbers[::-1] if language == "nested" else numbers
    nouns = [draw.choice(NOUNS[number]) for number in numbers]
    return nouns + [draw.choice(VERBS[number]) for number in verb_numbers], verb_numbers


def write_text(name: str, language: str, depths: Sequence[int]) -> None:
    draw = random.Random(1)
    lines = []
    for _ in range(SENTENCES):
        numbers = [draw.randrange(2) for _ in range(draw.choice(depths))]
        lines.append(" ".join(sentence(numbers, language, draw)[0]) + "\n")
    (HERE / name).write_text("".join(lines), "utf-8")


def write_stimuli(language: str) -> None:
    """Test one verb of each item against the same verb in the other number.

    Patterns of numbers and the verb that is tested come in turn, so that neither is favoured.
    """
    draw = random.Random(2)
    rows: list[tuple[object, ...]] = [("item", "condition", "context", "critical", "depth")]
    for depth in TESTED_DEPTHS:
        patterns = list(product((0, 1), repeat=depth))
        for count in range(ITEMS_A_DEPTH):
            words, numbers = sentence(patterns[count % len(patterns)], language, draw)
            verb = (count + count // len(patterns)) % depth
            number, right = numbers[verb], words[depth + verb]
            wrong = VERBS[1 - number][VERBS[number].index(right)]
            item, context = f"{depth}-{count + 1}", " ".join(words[: depth + verb])
            rows.append((item, "agrees", context, right, depth))
            rows.append((item, "disagrees", context, wrong, depth))
    with (HERE / f"{language}-pairs.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


if __name__ == "__main__":
    for each in ("nested", "crossed"):
        write_text(f"{each}.txt", each, TRAINED_DEPTHS)
        write_stimuli(each)
    write_text("nested-simple.txt", "nested", TRAINED_DEPTHS[:1])
