"""A script as a table of every item, with its slot and role."""

import numpy as np
import pandas as pd

from srnlab.jobs.files import Files
from srnlab.kinds.harris_elman.script import Script, read_script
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
    for slot, own in codes.items():
        for earlier in reversed([other for other in codes if other < slot]):
            pairs = np.unique(codes[earlier] * (own.max() + 1) + own)
            if len(pairs) == codes[earlier].max() + 1:
                cues[slot] = earlier
                break
    return cues


def run(files: Files, digest: str) -> None:
    path = files.input("script")
    script = read_script(path)
    files.confirm(path, script.corpus_digest == digest)
    write_table(files.output("corpus"), item_table(script))
