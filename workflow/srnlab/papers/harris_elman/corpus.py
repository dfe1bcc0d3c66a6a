"""A script as tables: every item with its slot and role, and what to show of it."""

import numpy as np
import pandas as pd

from srnlab.papers.harris_elman.script import Script


def item_table(script: Script) -> pd.DataFrame:
    """Slots count from 1, as in Table 1. The words of one value are its parts 1, 2, …"""
    rows = [
        (number, slot, part, *script.slots[slot - 1], word)
        for number, instance in enumerate(script.instances)
        for slot, text in enumerate(instance, 1)
        for part, word in enumerate(text.split(), 1)
    ]
    columns = ["script", "slot", "part", "sentence", "role", "group", "word"]
    items = pd.DataFrame(rows, columns=columns)
    return items.assign(cue_slot=items.slot.map(last_cues(items)).fillna(0).astype(int))


def last_cues(items: pd.DataFrame) -> dict[int, int]:
    """For each slot that varies, the last earlier slot whose first word fixes its first word."""
    words = items[items.part == 1].pivot(index="script", columns="slot", values="word")
    codes = {
        slot: pd.factorize(column)[0] for slot, column in words.items() if column.nunique() > 1
    }
    cues = {}
    for slot, own in codes.items():
        for earlier in reversed([other for other in codes if other < slot]):
            pairs = np.unique(codes[earlier] * (own.max() + 1) + own)
            if len(pairs) == codes[earlier].max() + 1:
                cues[slot] = earlier
                break
    return cues


def view_tables(script: Script) -> dict[str, pd.DataFrame]:
    """`words` with their classes, and `shown`, the instances for the table and trajectories."""
    kind = {word: name for name, words in script.classes.items() for word in words}
    return {
        "words": pd.DataFrame(
            [(w, kind.get(w, ""), w in script.left_out) for w in script.words],
            columns=["word", "word_class", "left_out"],
        ),
        "shown": pd.DataFrame(
            {
                "purpose": ["activations", "trajectory", "trajectory"],
                "script": [script.activations, *script.trajectories],
            }
        ),
    }
