"""The tables behind the four questions, for networks and for the systems that check each rule."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import pandas as pd

from srnlab.analysis.subjects import Subjects, labelled
from srnlab.engine.network import Network
from srnlab.kinds.kirov_frank.controls.thresholds import JUDGED_DELAY
from srnlab.recall import separation as two_stores
from srnlab.recall.errors import shown_lengths
from srnlab.recall.machines import machine
from srnlab.recall.packing import additivity, densest, packing
from srnlab.recall.rates import rates
from srnlab.recall.second_recall import second_recall
from srnlab.recall.settings import Shape
from srnlab.recall.systems import Glued, Register, SharedStore
from srnlab.recall.tasks import CUE, directions
from srnlab.recall.trials import PROBE_LENGTH, Trials

_RATES_LENGTH = 4  # at which networks recall well
_OTHER_LENGTHS = (4, 5, 8)  # at which packing is checked too

Part = tuple[str, pd.DataFrame]  # rows for the table of a name


def joined_parts(parts: Iterable[Part]) -> dict[str, pd.DataFrame]:
    by_name = defaultdict(list)
    for name, frame in parts:
        by_name[name].append(frame)
    return {name: pd.concat(frames, ignore_index=True) for name, frames in by_name.items()}


@dataclass(frozen=True)
class Questions:
    """Takes the measures for one alphabet and length. `brief` leaves out all that is only shown."""

    shape: Shape
    brief: bool = False

    @property
    def rates_length(self) -> int:
        return min(_RATES_LENGTH, self.shape.max_length)

    @property
    def _length(self) -> int:
        return min(PROBE_LENGTH, self.shape.max_length)

    @property
    def _two_way_lengths(self) -> list[int]:
        return sorted({min(length, self.shape.max_length) for length in two_stores.LENGTHS})

    def _trials(self, length: int, direction: str) -> Trials:
        return Trials(self.shape.alphabet_size, length, direction)

    def _packing(self, subjects: Subjects, task: str, state: str, way: str) -> Iterator[Part]:
        case = {"task": task, "state": state, "direction": way}
        is_searched = not self.brief and task in CUE
        trials = self._trials(self._length, way)
        rows = packing(subjects, trials, is_searched)
        yield "packing", labelled(rows, **case)
        if self.brief:
            return
        subjects = subjects if is_searched else {}  # the tables then have their columns at least
        yield "additivity", labelled(additivity(subjects, trials), **case)
        found = densest(rows[rows.seed.isin(subjects)], [], searched=True).assign(
            length=self._length
        )
        yield "packing_checks", labelled(found, **case, subspace="searched")
        for length in sorted(
            {min(n, self.shape.max_length) for n in (*_OTHER_LENGTHS, self._length)}
        ):
            other = densest(packing(subjects, self._trials(length, way)), []).assign(length=length)
            yield "packing_checks", labelled(other, **case, subspace="principal")

    def _rates(self, subjects: Subjects, task: str, state: str, way: str) -> Iterator[Part]:
        for length in sorted(
            {self.rates_length, self.rates_length if self.brief else self._length}
        ):
            rows = rates(subjects, self._trials(length, way))
            rows["ratio"] = rows.recalled / rows.waiting
            yield "rates", labelled(rows, task=task, state=state, direction=way)

    def _separation(self, subjects: Subjects, state: str) -> Part:
        delays = [JUDGED_DELAY] if self.brief else two_stores.DELAYS
        alphabet_size, lengths = self.shape.alphabet_size, self._two_way_lengths
        return "separation", labelled(
            two_stores.separation(subjects, alphabet_size, lengths, delays), state=state
        )

    def _second_recall(self, subjects: Subjects, state: str) -> Part:
        lengths = shown_lengths(self.shape.max_length)
        rows = second_recall(subjects, self.shape.alphabet_size, lengths)
        return "second_recall", labelled(rows, state=state)

    def of_networks(self, task: str, by_state: Mapping[str, Subjects]) -> Iterator[Part]:
        """Measure one task's networks. The questions about two stores are for mixed ones only."""
        for state, subjects in by_state.items():
            for way in directions(task):
                yield from self._packing(subjects, task, state, way)
                yield from self._rates(subjects, task, state, way)
            yield self._separation(subjects if task == "mixed" else {}, state)
            yield self._second_recall(subjects if task == "mixed" else {}, state)

    def of_built_systems(
        self, forward: Subjects, backward: Mapping[int, Network]
    ) -> Iterator[Part]:
        """Measure systems with two stores and with one, built from single-task networks."""
        yield self._separation(glued(forward, backward), "glued")
        lengths = self._two_way_lengths
        shared = {seed: SharedStore(network, lengths) for seed, network in backward.items()}
        yield self._separation(shared, "shared")

    def of_machines(self) -> Iterator[Part]:
        """Measure the machines that have each property, and those that lack it."""
        alphabet_size = self.shape.alphabet_size
        register = Register(alphabet_size, max(*_OTHER_LENGTHS, self._length))
        for way, name in (("forward", "queue"), ("backward", "stack")):
            for state, subject in ((name, machine(name, alphabet_size)), ("register", register)):
                yield from self._packing({0: subject}, way, state, way)
            yield from self._rates({0: machine(name, alphabet_size)}, way, name, way)
            yield from self._rates({0: machine("pointer", alphabet_size)}, way, "pointer", way)
            yield from self._rates(
                {0: machine("independent", alphabet_size)}, "mixed", "independent", way
            )
        for name in ("independent", "depleting"):
            yield self._second_recall({0: machine(name, alphabet_size)}, name)


def glued(forward: Subjects, backward: Subjects) -> Subjects:
    """Glue the two networks of each seed that has both."""
    return {seed: Glued(forward[seed], backward[seed]) for seed in forward if seed in backward}
