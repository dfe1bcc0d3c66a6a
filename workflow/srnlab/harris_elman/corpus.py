"""A script as a table of every item, with its slot and role."""

import numpy as np
import pandas as pd

from srnlab.harris_elman.script import Script, read_script
from srnlab.jobs.files import Files
from srnlab.jobs.tables import write_tables
from srnlab.store.tables import write_table


def item_table(script: Script) -> pd.DataFrame:
    """List every word of every instance. Slots count from 1, as in Table 1.

    A value of several words fills one slot, and its words are the parts 1, 2, … of that slot.
    """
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
    """Find, for each slot that varies, the last earlier slot whose word decides its word."""
    words = items[items.part == 1].pivot(index="script", columns="slot", values="word")
    codes = {
        slot: pd.factorize(column)[0] for slot, column in words.items() if column.nunique() > 1
    }
    cues = {}
    for slot, slot_codes in codes.items():
        for earlier in reversed([other for other in codes if other < slot]):
            pairs = np.unique(codes[earlier] * (slot_codes.max() + 1) + slot_codes)
            if len(pairs) == codes[earlier].max() + 1:
                cues[slot] = earlier
                break
    return cues


def run(files: Files, digest: str) -> None:
    path = files.input("script")
    script = read_script(path)
    files.confirm(path, script.corpus_digest == digest)
    write_table(files.output("corpus"), item_table(script))


def view_tables(script: Script) -> dict[str, pd.DataFrame]:
    """Give the `words` with their classes, and the instances `shown` in Table 1 and Figure 2."""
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


def write_views(files: Files, digest: str) -> None:
    """What the figures show of a script is kept apart from the corpus, so it trains nothing."""
    path = files.input("script")
    script = read_script(path)
    files.confirm(path, script.digest == digest)
    write_tables(files, view_tables(script))
