"""What the figures show of a script. It is kept apart from the corpus, so it trains nothing."""

import pandas as pd

from srnlab.jobs.files import Files
from srnlab.jobs.tables import write_tables
from srnlab.kinds.harris_elman.script import Script, read_script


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


def run(files: Files, digest: str) -> None:
    path = files.input("script")
    script = read_script(path)
    files.confirm(path, script.digest == digest)
    write_tables(files, view_tables(script))
