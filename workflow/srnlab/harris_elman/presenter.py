"""What the commands and the report show of Harris & Elman's networks."""

from pathlib import Path

import numpy as np
import pandas as pd

from srnlab.config.studies import stored_settings
from srnlab.engine.network import Network
from srnlab.engine.training import Run
from srnlab.harris_elman.evaluation import Items
from srnlab.harris_elman.settings import StreamTraining
from srnlab.harris_elman.training import start, untrained_network
from srnlab.presenter import ExplorerGuide, Presenter, TraceOptions
from srnlab.store.cache import CachedStudy
from srnlab.store.networks import Block
from srnlab.store.results import Results
from srnlab.store.tables import read_table


class ScriptPresenter(Presenter):
    trace_options = ("after_script",)

    def mistakes(self, study: CachedStudy, seed: int) -> dict[str, pd.DataFrame]:
        """Give the accuracy and the mistakes by slot, since a stream has no lengths."""
        items = Items(read_table(study.trained_on(seed, "corpus.csv")))
        output = items.run(study.outcome(seed).network, seed).output
        top = np.array(items.words)[output.argmax(axis=1)]
        rows = items.table.assign(
            target=items.table.word, output=top, accuracy=top == items.table.word
        )
        wrong = rows[~rows.accuracy].groupby(["slot", "target", "output"]).size()
        return {
            "accuracy": rows.groupby(["slot", "role"], as_index=False).accuracy.mean(),
            "wrong": wrong.reset_index(name="times"),
        }

    def trace(
        self, study: CachedStudy, seed: int, text: str, options: TraceOptions
    ) -> pd.DataFrame:
        network = study.outcome(seed).network
        if options.after_script:
            words = read_table(study.trained_on(seed, "corpus.csv")).query("script == 0").word
            return network.run(text, network.run(list(words)).hidden[-1]).to_frame()
        frame = network.run(text).to_frame()
        frame.attrs["note"] = (
            "This starts cold. In training each script follows another: see --after-script."
        )
        return frame

    def explorer_guide(self, results: Results, folder: str, block: Block) -> ExplorerGuide:
        targets = results.table(f"{folder}/table1").drop_duplicates(["slot", "part"]).target
        first_script = results.table(f"{folder}/corpus").query("script == 0").word
        glossary = "In the paper's script, end1 ends a sentence, and end2 the whole story."
        return ExplorerGuide(
            name=folder,
            sample=" ".join(targets[:12]),
            task="predict",
            warm_up=list(first_script),
            trace_flags="--after-script",
            glossary=glossary if "end1" in set(first_script) else "",
        )

    def restart(self, block: Block, folder: Path, seed: int) -> Run:
        items = read_table(folder / "corpus.csv")
        return start(stored_settings(StreamTraining, block), items, seed)

    def untrained(self, block: Block, seed: int) -> Network:
        settings = stored_settings(StreamTraining, block)
        return untrained_network(settings, block.outcomes[0].network.inputs, seed)
