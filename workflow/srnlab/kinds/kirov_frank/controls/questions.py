"""The tables behind the five questions, for networks and for the systems that check each rule."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import pandas as pd

from srnlab.analysis.subjects import Subjects, labelled
from srnlab.engine.network import Network
from srnlab.kinds.kirov_frank.controls.thresholds import JUDGED_DELAY
from srnlab.recall import separation as two_stores
from srnlab.recall.cantor import DECAY, cantor_network
from srnlab.recall.errors import shown_lengths
from srnlab.recall.machines import PROPOSED, machine
from srnlab.recall.packing import additivity, densest, packing
from srnlab.recall.probes import Probe
from srnlab.recall.rates import rates
from srnlab.recall.running_sums import LONGEST, clock, sum_tables
from srnlab.recall.second_recall import second_recall
from srnlab.recall.settings import Shape
from srnlab.recall.systems import Glued, Register, SharedStore, XorRegister
from srnlab.recall.tasks import CUE, directions
from srnlab.recall.trials import PROBE_LENGTH, Trials
from srnlab.store.tables import Tables

_RATES_LENGTH = 4  # at which networks recall well
_OTHER_LENGTHS = (4, 5, 8)  # at which packing is checked too

Part = tuple[str, pd.DataFrame]  # rows for the table of a name


def joined_parts(parts: Iterable[Part]) -> dict[str, pd.DataFrame]:
    by_name = defaultdict(list)
    for name, frame in parts:
        by_name[name].append(frame)
    return {name: pd.concat(frames, ignore_index=True) for name, frames in by_name.items()}


def with_machines(tables: Tables, machines: Mapping[str, pd.DataFrame]) -> Tables:
    """Add the rows of the built systems, which have no seeds, to the tables of networks."""

    def joined(name: str) -> pd.DataFrame:
        parts = [rows for rows in (tables(name), machines.get(name, ())) if len(rows)]
        return pd.concat(parts, ignore_index=True) if parts else tables(name)

    return Tables({}, joined)


def why_no_sums(shape: Shape) -> str | None:
    """Say why the running sums cannot be fitted to networks of this shape, if that is so."""
    if shape.alphabet_size != 2:
        return "The running sums are defined for strings of two symbols only."
    if shape.max_length < LONGEST:
        return (
            f"The running sums are tested on strings of up to {LONGEST} symbols, and these are "
            "shorter."
        )
    return None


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
        rows = rows[rows.seed.isin(subjects)]
        found = densest(rows, [], ["bits", "searched_bits"]).assign(length=self._length)
        yield "packing_checks", labelled(found, **case, subspace="searched")
        for length in sorted(
            {min(n, self.shape.max_length) for n in (*_OTHER_LENGTHS, self._length)}
        ):
            by_use = length <= self._length  # the gradients of longer strings cost much more
            other = (
                rows
                if length == self._length
                else packing(subjects, self._trials(length, way), used=by_use)
            )
            for subspace, bits in [("principal", "bits"), ("used", "used_bits")][: 1 + by_use]:
                found = densest(other, [], [bits]).assign(length=length)
                yield "packing_checks", labelled(found, **case, subspace=subspace)

    def _sums(self, subjects: Subjects, task: str, state: str) -> Iterator[Part]:
        subjects = {} if why_no_sums(self.shape) else subjects
        tables = sum_tables(subjects, task, brief=self.brief)
        if not self.brief:
            tables["clock"] = clock(subjects, task)
        for name, rows in tables.items():
            yield name, labelled(rows, task=task, state=state)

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
            yield from self._sums(subjects, task, state)
            yield self._separation(subjects if task == "mixed" else {}, state)
            yield self._second_recall(subjects if task == "mixed" else {}, state)

    def of_built_systems(
        self, forward: Subjects, backward: Mapping[int, Network]
    ) -> Iterator[Part]:
        """Measure systems with two stores and with one, built from single-task networks."""
        yield self._separation(glued(forward, backward), "glued")
        yield self._second_recall(glued(forward, backward), "glued")
        lengths = self._two_way_lengths
        shared = {seed: SharedStore(network, lengths) for seed, network in backward.items()}
        yield self._separation(shared, "shared")

    def _of_binary_systems(self, way: str, noise: float) -> Iterator[Part]:
        network = cantor_network(way)
        yield from self._packing({0: network}, way, "cantor", way)
        yield from self._rates({0: network}, way, "cantor", way)
        memory = Probe(2, self.shape.max_length, way).tables(
            {0: network}, noise * network.unit_range
        )
        yield "memory", labelled(memory["memory"], task=way, state="cantor", direction=way)
        name = PROPOSED[way]
        systems = {name: machine(name), "cantor": network}
        systems |= {"register": Register(2, LONGEST), "xor": XorRegister(2, LONGEST)}
        if way == "backward":
            systems["alternating"] = cantor_network(way, -DECAY)
        for state, subject in systems.items():
            yield from self._sums({0: subject}, way, state)

    def of_machines(self, noise: float) -> Iterator[Part]:
        """Measure the machines that have each property, and those that lack it."""
        alphabet_size = self.shape.alphabet_size
        register = Register(alphabet_size, max(*_OTHER_LENGTHS, self._length))
        for way, name in (("forward", "queue"), ("backward", "stack")):
            for state, subject in ((name, machine(name, alphabet_size)), ("register", register)):
                yield from self._packing({0: subject}, way, state, way)
            yield from self._of_binary_systems(way, noise) if alphabet_size == 2 else ()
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
