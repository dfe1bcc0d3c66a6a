"""The paper's script, changed so that the answer to a prediction is known."""

from functools import cache

import numpy as np
import pandas as pd

from srnlab.engine.randomness import Stream
from srnlab.kinds.harris_elman.corpus import item_table
from srnlab.kinds.harris_elman.script import paper_script

# The words that the marked scripts add. One pair alone would measure too noisily to give a no.
_PAIRS = 4
TELLING, IDLE = ([f"{kind}-{n}" for n in range(_PAIRS)] for kind in ("telling", "idle"))
_SITES = range(2, 2 + 3 * 4 * _PAIRS, 3)  # the slots before which they stand


@cache
def _paper_items() -> pd.DataFrame:
    return item_table(paper_script())


def _inserted(items: pd.DataFrame, added: list[pd.DataFrame]) -> pd.DataFrame:
    """Put each of the `added` rows before the row whose index it has, in a slot of its own."""
    apart = items.slot.max()
    rows = [
        own.assign(slot=own.slot + number * apart, group="added", cue_slot=0)
        for number, own in enumerate(added, 1)
    ]
    return pd.concat([*rows, items]).sort_index(kind="stable").reset_index(drop=True)


def _marked(items: pd.DataFrame, seed: int, depends: bool) -> pd.DataFrame:
    """Add each word twice. If it `depends`, what follows a telling word differs between its sites.

    Odd seeds swap the sites, so that no site favours one word.
    """
    added = []
    for number, slot in enumerate(_SITES):
        visit, turn = divmod(number, 2 * _PAIRS)
        word = (TELLING, IDLE)[(turn + seed) % 2][turn // 2]
        successor = f"after-{word}-{visit if depends and word in TELLING else 0}"
        site = items[(items.slot == slot) & (items.part == 1)]
        added += [site.assign(word=word), site.assign(word=successor)]
    return _inserted(items, added)


def variant_items(variant: str, seed: int, fresh: bool = False) -> pd.DataFrame:
    """Give a variant's items. Its random parts are drawn anew if `fresh`."""
    items = _paper_items()
    pronouns = items[items.group == "pronouns"]
    if variant == "reminded":  # a word before each pronoun gives it away
        return _inserted(items, [pronouns.assign(word="before-" + pronouns.word)])
    if variant == "shuffled":  # nothing does
        stream, words = (
            Stream("harris_elman", seed, "pronouns", int(fresh)),
            np.array(items.word, object),
        )
        for _, own in pronouns.groupby("slot"):
            words[own.index] = words[own.index][stream.permutation(len(own))]
        return items.assign(word=words)
    return items if variant == "paper" else _marked(items, seed, variant == "marked")
