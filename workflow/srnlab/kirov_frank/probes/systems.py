"""Systems that are built to have, or to lack, a property that the controls look for."""

import numpy as np

from srnlab.engine.model import Pullback, Subject
from srnlab.engine.network import Network
from srnlab.kirov_frank.corpus import (
    BACKWARD,
    FORWARD,
    input_symbols,
    output_symbols,
)
from srnlab.kirov_frank.probes.trials import Trials

_READER_NOISE = 0.01  # the readers are fitted as if the state had noise of this SD


class Register(Subject):
    """A row of slots with one symbol in each: the simplest code that is not fractal.

    Three counters follow the slots: of the symbols, the F cues and the B cues so far.
    """

    def __init__(self, alphabet_size: int, slots: int) -> None:
        self.inputs, self.outputs = (
            tuple(input_symbols(alphabet_size)),
            tuple(output_symbols(alphabet_size)),
        )
        self.initial_state = np.zeros(slots + 3)

    def step(self, states: np.ndarray, inputs: np.ndarray) -> np.ndarray:
        slots, counters = states[:, :-3], states[:, -3:].round()
        cues = [inputs == self.inputs.index(cue) for cue in (FORWARD, BACKWARD)]
        is_symbol = ~np.any(cues, axis=0)
        written = (np.arange(slots.shape[1]) == counters[:, :1]) & is_symbol[:, None]
        counted = counters + np.column_stack([is_symbol, *cues])
        return np.column_stack([np.where(written, inputs[:, None], slots), counted])

    def read_out(self, states: np.ndarray) -> np.ndarray:
        length, forward, backward = np.moveaxis(states[..., -3:].round().astype(int), -1, 0)
        slot = np.where(forward > 0, forward - 1, length - backward)
        held = np.take_along_axis(states, slot[..., None], axis=-1)[..., 0]
        null = len(self.outputs) - 1
        symbol = (held + 0.25).round().clip(0, null - 1).astype(int)  # a blank slot is never a tie
        return np.eye(len(self.outputs))[np.where(forward + backward > 0, symbol, null)]


class SharedStore(Subject):
    """One store for both directions: a backward network, with a second reader for forward recall.

    An F cue leaves the network's state as it is, and a linear reader for that length and step,
    fitted to those states, gives the output. Counters of the symbols and the F cues follow the
    state.
    """

    def __init__(self, network: Network, lengths: list[int]) -> None:
        alphabet_size, units = len(network.outputs) - 1, network.hidden_units
        self._network, self.inputs, self.outputs = network, network.inputs, network.outputs
        self.initial_state = np.concatenate([network.initial_state, [0, 0]])
        # The same network with its state as its output, for gradients of that state.
        plain = network.replace(
            w_feedback=None, cues=(), initial_state=None, output_activation="linear"
        )
        self._exposed = plain.replace(w_output=np.eye(units), b_output=0, outputs=range(units))
        self._hidden = slice(units)
        self._readers = np.zeros((max(lengths) + 1, max(lengths) + 1, units + 1, alphabet_size + 1))
        for length in lengths:
            trials = Trials(alphabet_size, length, "forward")
            states = _with_constant(network.states(trials.strings)[:, -1, self._hidden])
            penalty = len(states) * _READER_NOISE**2 * np.diag([1] * units + [0])
            wanted = states.T @ np.eye(alphabet_size + 1)[trials.targets.T]
            self._readers[length, 1 : length + 1] = np.linalg.solve(
                states.T @ states + penalty, wanted
            )

    def step(self, states: np.ndarray, inputs: np.ndarray) -> np.ndarray:
        store, is_forward = states[:, :-2], inputs == self.inputs.index(FORWARD)
        if not is_forward.all():
            store = np.where(is_forward[:, None], store, self._network.step(store, inputs))
        is_symbol = inputs < len(self.outputs) - 1
        return np.column_stack(
            [store, states[:, -2:].round() + np.column_stack([is_symbol, is_forward])]
        )

    def read_out(self, states: np.ndarray) -> np.ndarray:
        length, cues = np.moveaxis(states[..., -2:].round().astype(int), -1, 0)
        output, store = (
            self._network.read_out(states[..., :-2]),
            _with_constant(states[..., self._hidden]),
        )
        output[cues > 0] = np.einsum(
            "nu,nuo->no", store[cues > 0], self._readers[length[cues > 0], cues[cues > 0]]
        )
        return output

    def with_pullback(self, inputs: np.ndarray, start: np.ndarray) -> tuple[np.ndarray, Pullback]:
        """The sequences must be strings of one length, with one whole recall in one direction."""
        length, store = int((inputs[0] == self.inputs.index(FORWARD)).sum()), start[:, :-2]
        if length:
            stored, from_store = self._exposed.with_pullback(
                inputs[:, :-length], store[:, : self._network.memory_units]
            )
        else:
            _, from_store = self._network.with_pullback(inputs, store)

        def pullback(weights: np.ndarray) -> np.ndarray:
            if not length:
                gradient = from_store(weights)
            else:
                readers = self._readers[length, 1 : length + 1, :-1]
                gradient = np.einsum("nto,tuo->nu", weights[:, -length:], readers)
                if stored.size:
                    at_last_symbol = np.zeros_like(stored)
                    at_last_symbol[:, -1] = gradient
                    gradient = from_store(at_last_symbol)
            return np.pad(gradient, [(0, 0), (0, start.shape[1] - gradient.shape[1])])

        return self.read_out(self.states(inputs, start)), pullback


def _with_constant(states: np.ndarray) -> np.ndarray:
    return np.concatenate([states, np.ones((*states.shape[:-1], 1))], axis=-1)


class Glued(Subject):
    """A forward and a backward network side by side, with no weights between them.

    A last state variable is 1 after an F cue, and then the forward network's output counts.
    """

    def __init__(self, forward: Subject, backward: Subject) -> None:
        self._forward, self._backward, self._border = forward, backward, len(forward.initial_state)
        self.inputs, self.outputs = forward.inputs, forward.outputs
        self.initial_state = np.concatenate([forward.initial_state, backward.initial_state, [0]])

    def _halves(self, states: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return states[..., : self._border], states[..., self._border : -1]

    def step(self, states: np.ndarray, inputs: np.ndarray) -> np.ndarray:
        return self.states(inputs[:, None], states)[:, 0]

    def states(self, inputs: np.ndarray, start: np.ndarray | None = None) -> np.ndarray:
        first, second = self._halves(self.initial_state if start is None else start)
        is_forward = (inputs == self.inputs.index(FORWARD))[..., None]
        halves = self._forward.states(inputs, first), self._backward.states(inputs, second)
        return np.concatenate([*halves, is_forward], axis=-1)

    def read_out(self, states: np.ndarray) -> np.ndarray:
        forward, backward = self._halves(states)
        is_forward = states[..., -1:] > 0.5
        return np.where(
            is_forward, self._forward.read_out(forward), self._backward.read_out(backward)
        )

    def respond(self, inputs: np.ndarray, start: np.ndarray | None = None) -> np.ndarray:
        """Run each network only as far as its outputs count."""
        is_forward, chosen = inputs == self.inputs.index(FORWARD), np.empty(inputs.shape, int)
        starts = (None, None) if start is None else self._halves(start)
        halves = zip(
            (self._forward, self._backward), starts, (is_forward, ~is_forward), strict=True
        )
        for half, own_start, counts in halves:
            if steps := np.flatnonzero(counts.any(axis=0)).max(initial=-1) + 1:
                chosen[counts] = half.respond(inputs[:, :steps], own_start)[counts[:, :steps]]
        return chosen

    def with_pullback(self, inputs: np.ndarray, start: np.ndarray) -> tuple[np.ndarray, Pullback]:
        first, second = self._halves(start)
        forward, from_forward = self._forward.with_pullback(inputs, first)
        backward, from_backward = self._backward.with_pullback(inputs, second)
        is_forward = (inputs == self.inputs.index(FORWARD))[..., None]

        def pullback(weights: np.ndarray) -> np.ndarray:
            halves = [from_forward(weights * is_forward), from_backward(weights * ~is_forward)]
            return np.column_stack([*halves, np.zeros(len(start))])

        return np.where(is_forward, forward, backward), pullback
