"""What a trained network predicts at each item, with its weights frozen."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtr

from srnlab.analysis.subjects import per_seed
from srnlab.engine.network import Network
from srnlab.engine.symbols import unit_numbers
from srnlab.harris_elman.stream import stream_order, vocabulary

_WARM_UP = 1000  # items


@dataclass(frozen=True)
class Pass:
    """One pass through the stream. Row i is the state and output just before item i is seen."""

    network: Network
    hidden: np.ndarray
    output: np.ndarray


Runs = Mapping[int, Pass]  # by seed


class _Choice(NamedTuple):
    rows: np.ndarray  # of the slot's first words
    candidates: np.ndarray  # the units that ever fill it


class Items:
    """The corpus, with each variable slot's rows and candidate words worked out once."""

    def __init__(self, table: pd.DataFrame, words: Sequence[str] | None = None) -> None:
        """`words` are the network's, if it has more than occur in the table."""
        self.table, self.words = table, vocabulary(table) if words is None else list(words)
        self.units = unit_numbers(table.word, self.words, "input")
        firsts = table[table.part == 1]
        rows = {slot: group.index.to_numpy() for slot, group in firsts.groupby("slot")}
        choices = {slot: _Choice(at, np.unique(self.units[at])) for slot, at in rows.items()}
        self._choices = {slot: c for slot, c in choices.items() if len(c.candidates) > 1}
        slots = firsts.drop_duplicates("slot").sort_values("slot")
        slots = slots[slots.slot.isin(self._choices)]
        self.slots = slots[["slot", "role", "group"]].assign(
            distance=[
                np.mean(rows[slot] - rows[cue]) if cue else np.nan
                for slot, cue in zip(slots.slot, slots.cue_slot, strict=True)
            ]
        )

    def run(self, network: Network, seed: int, fresh: bool = False) -> Pass:
        """Go through the stream, after warming the context up on its end."""
        order = stream_order(self.table, seed, fresh)
        warm_up = np.resize(order[::-1], _WARM_UP)[::-1]
        states = network.states(self.units[np.concatenate([warm_up, order[:-1]])])
        hidden = states[_WARM_UP - 1 :][np.argsort(order)]
        return Pass(network, hidden, network.read_out(hidden))

    def measured(
        self, networks: Mapping[int, Network], measure: Callable[[Runs], dict[str, pd.DataFrame]]
    ) -> dict[str, pd.DataFrame]:
        """Measure one network at a time, because a pass holds every state of the corpus."""
        parts = [measure({seed: self.run(network, seed)}) for seed, network in networks.items()]
        parts = parts or [measure({})]
        return {name: pd.concat([part[name] for part in parts]) for name in parts[0]}

    def _slot_scores(self, run: Pass, choice: _Choice) -> list[float]:
        output, target = run.output[choice.rows], self.units[choice.rows]
        of_target = output[np.arange(len(target)), target]
        rivals = (output[:, choice.candidates].sum(axis=1) - of_target) / (
            len(choice.candidates) - 1
        )
        margin, top = of_target - rivals, output.argmax(axis=1)
        with np.errstate(all="ignore"):
            t = margin.mean() / margin.std(ddof=1) * np.sqrt(len(margin))
        p = 2 * stdtr(len(margin) - 1, -abs(t))
        in_class = np.isin(top, choice.candidates).mean()
        favourite = np.bincount(output[:, choice.candidates].argmax(axis=1)).max() / len(target)
        return [margin.mean(), np.mean(top == target), in_class, t, p, favourite]

    def margins(self, runs: Mapping[int, Pass]) -> pd.DataFrame:
        """Give the target's activation minus the mean of its rivals', in each variable slot.

        `t` and `p` are those of a t-test over scripts. `same_winner` is the largest share
        of the scripts in which one and the same of the slot's words is the most active of them.
        """
        return per_seed(
            runs,
            self.slots,
            ["margin", "top_is_target", "top_in_class", "t", "p", "same_winner"],
            lambda run: [self._slot_scores(run, choice) for choice in self._choices.values()],
        )
