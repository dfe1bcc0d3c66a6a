"""The measures behind our own conclusions, for networks and for systems whose answer is known."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import pandas as pd

from srnlab.analysis.subjects import Subjects, labelled
from srnlab.engine.network import Network
from srnlab.kirov_frank.corpus import CUE, directions
from srnlab.kirov_frank.errors import shown_lengths
from srnlab.kirov_frank.machines import PROPOSED, machine
from srnlab.kirov_frank.probes import linear_copy, traces
from srnlab.kirov_frank.probes import separation as two_stores
from srnlab.kirov_frank.probes.cantor import cantor_network
from srnlab.kirov_frank.probes.contrast import contrast
from srnlab.kirov_frank.probes.flips import FLIP_LENGTH, flips
from srnlab.kirov_frank.probes.packing import densest, packing
from srnlab.kirov_frank.probes.second_recall import second_recall
from srnlab.kirov_frank.probes.systems import Glued, Register, SharedStore
from srnlab.kirov_frank.probes.trials import PROBE_LENGTH, Trials
from srnlab.kirov_frank.settings import Shape
from srnlab.store.tables import Tables

JUDGED_DELAY = 2  # with no delay, two readers of one store can pass for two stores
_PACKING_LENGTHS = (4, 5, PROBE_LENGTH, 8)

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


@dataclass(frozen=True)
class Questions:
    """Takes the measures for one alphabet and length. `brief` keeps only those that are judged."""

    shape: Shape
    brief: bool = False

    def _trials(self, length: int, direction: str) -> Trials:
        return Trials(self.shape.alphabet_size, min(length, self.shape.max_length), direction)

    def _lengths(self, lengths: Iterable[int]) -> list[int]:
        return sorted({min(length, self.shape.max_length) for length in lengths})

    def _packing(self, subjects: Subjects, task: str, state: str, way: str) -> Iterator[Part]:
        case = {"task": task, "state": state, "direction": way}
        is_checked = not self.brief and task in CUE
        trials = self._trials(PROBE_LENGTH, way)
        rows = packing(subjects, trials, searched=is_checked)
        yield "packing", labelled(rows, **case)
        if not self.brief:
            # Without subjects, the table still has its columns.
            checked = subjects if is_checked else {}
            checks = self._packing_checks(checked, trials, rows[rows.seed.isin(checked)])
            yield "packing_checks", labelled(pd.concat(checks, ignore_index=True), **case)

    def _packing_checks(
        self, subjects: Subjects, trials: Trials, packed: pd.DataFrame
    ) -> Iterator[pd.DataFrame]:
        """Give the most bits in a dimension, in other subspaces and at other lengths."""

        def density(rows: pd.DataFrame, subspace: str, bits: list[str], n: int) -> pd.DataFrame:
            return labelled(densest(rows, [], bits).assign(length=n), subspace=subspace)

        yield density(packed, "searched", ["bits", "searched_bits"], trials.length)
        for length in self._lengths(_PACKING_LENGTHS):
            by_use = length <= trials.length  # the gradients of longer strings cost much more
            rows = packed
            if length != trials.length:
                rows = packing(subjects, self._trials(length, trials.direction), used=by_use)
            yield density(rows, "principal", ["bits"], length)
            if by_use:
                yield density(rows, "used", ["used_bits"], length)

    def _flips(self, subjects: Subjects, task: str, state: str, way: str) -> Part:
        rows = flips(subjects, self._trials(FLIP_LENGTH, way))
        return "flips", labelled(rows, task=task, state=state, direction=way)

    def _stored_traces(self, subjects: Subjects, task: str, state: str) -> Part:
        rows = traces.stored_traces(subjects, self._trials(PROBE_LENGTH, "forward"))
        return "traces", labelled(rows, task=task, state=state)

    def _influence(self, subjects: Subjects, task: str, state: str, way: str) -> Part:
        rows = traces.traces_by_step(subjects, self._trials(PROBE_LENGTH, way))
        return "influence", labelled(rows, task=task, state=state, direction=way)

    def _linear_recall(self, subjects: Subjects, task: str, state: str, way: str) -> Part:
        networks = {seed: one for seed, one in subjects.items() if linear_copy.has_linear_copy(one)}
        lengths = self._lengths(linear_copy.LENGTHS)
        rows = linear_copy.linear_recall(networks, self.shape.alphabet_size, way, lengths)
        return "linear_recall", labelled(rows, task=task, state=state, direction=way)

    def _fading(self, subjects: Subjects, state: str) -> Part:
        is_learned = self.shape.max_length >= traces.FADING_LENGTH
        rows = traces.fading(subjects if is_learned else {}, self.shape.alphabet_size)
        return "fading", labelled(rows, task="mixed", state=state)

    def _contrast(self, subjects: Subjects, task: str, state: str, way: str) -> Part:
        rows = contrast(subjects, self._trials(PROBE_LENGTH, way))
        return "memory", labelled(rows, task=task, state=state, direction=way)

    def _separation(self, subjects: Subjects, state: str) -> Part:
        delays = [JUDGED_DELAY] if self.brief else two_stores.DELAYS
        lengths = self._lengths(two_stores.LENGTHS)
        rows = two_stores.separation(subjects, self.shape.alphabet_size, lengths, delays)
        return "separation", labelled(rows, state=state)

    def _second_recall(self, subjects: Subjects, state: str) -> Part:
        lengths = shown_lengths(self.shape.max_length)
        rows = second_recall(subjects, self.shape.alphabet_size, lengths)
        return "second_recall", labelled(rows, state=state)

    def of_networks(self, task: str, by_state: Mapping[str, Subjects]) -> Iterator[Part]:
        """Measure one task's networks. The tests that need both cues are for mixed ones only."""
        for state, subjects in by_state.items():
            for way in directions(task):
                yield from self._packing(subjects, task, state, way)
                if state == "trained" or not self.brief:
                    yield self._flips(subjects, task, state, way)
                    yield self._linear_recall(subjects, task, state, way)
                if not self.brief:
                    yield self._influence(subjects, task, state, way)
                    yield self._contrast(subjects, task, state, way)
            yield self._stored_traces(subjects, task, state)
            mixed = subjects if task == "mixed" else {}
            yield self._fading(mixed, state)
            yield self._separation(mixed, state)
            if not self.brief:
                yield self._second_recall(mixed, state)

    def of_built_systems(
        self, forward: Subjects, backward: Mapping[int, Network]
    ) -> Iterator[Part]:
        """Measure systems with two stores and with one, built from single-task networks."""
        glued = {seed: Glued(forward[seed], backward[seed]) for seed in forward if seed in backward}
        yield self._separation(glued, "glued")
        lengths = self._lengths(two_stores.LENGTHS)
        shared = {seed: SharedStore(network, lengths) for seed, network in backward.items()}
        yield self._separation(shared, "shared")
        if not self.brief:
            yield self._second_recall(glued, "glued")

    def _machine(self, name: str) -> Subjects:
        return {0: machine(name, self.shape.alphabet_size)}

    def of_machines(self) -> Iterator[Part]:
        """Measure the machines that have each property, and those that lack it."""
        register = Register(self.shape.alphabet_size, max(_PACKING_LENGTHS))
        for way in CUE:
            yield from self._packing(self._machine(PROPOSED[way]), way, PROPOSED[way], way)
            yield from self._packing({0: register}, way, "register", way)
            if self.shape.alphabet_size == 2:
                cantor = {0: cantor_network(way)}
                yield from self._packing(cantor, way, "cantor", way)
                yield self._linear_recall(cantor, way, "cantor", way)
        for task in (*CUE, "mixed"):
            yield self._stored_traces(self._machine(PROPOSED[task]), task, PROPOSED[task])
        for name in ("pointer", "independent", "depleting"):
            yield self._fading(self._machine(name), name)
        if self.brief:
            return
        for way in CUE:
            yield self._influence(self._machine(PROPOSED[way]), way, PROPOSED[way], way)
            yield self._influence(self._machine("independent"), "mixed", "independent", way)
            yield self._flips(self._machine(PROPOSED[way]), way, PROPOSED[way], way)
            yield self._flips(self._machine("independent"), "mixed", "independent", way)
            yield self._contrast(self._machine(PROPOSED[way]), way, PROPOSED[way], way)
            for name in ("independent", "pointer", "depleting"):
                yield self._contrast(self._machine(name), "mixed", name, way)
        for name in ("independent", "depleting"):
            yield self._second_recall(self._machine(name), name)
