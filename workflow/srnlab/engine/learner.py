"""A network in the middle of training: the checked way in to the compiled kernel."""

import math

import numpy as np

from srnlab.engine.compiler import compiled
from srnlab.engine.corpus import Corpus
from srnlab.engine.layout import LANES, Memory, Rule, aligned_zeros, choose_layout, round_up
from srnlab.engine.network import Network
from srnlab.errors import InputError, unknown

BACKPROPAGATION = ("full", "one_step")


class Learner:
    """Gradient descent on ½ squared error, without momentum.

    `full` backpropagation updates after each example. `one_step` is Elman's: it updates after
    each step and treats the previous state as an input. With `carry_state` the examples form
    one stream, in which the state is never reset.
    """

    def __init__(
        self,
        network: Network,
        corpus: Corpus,
        *,
        learning_rate: float,
        train_hidden_bias: bool,
        train_output_bias: bool,
        backpropagation: str = "full",
        carry_state: bool = False,
    ) -> None:
        if backpropagation not in BACKPROPAGATION:
            raise InputError(unknown("backpropagation", backpropagation, BACKPROPAGATION))
        if not 0 <= learning_rate < math.inf:
            raise InputError(f"learning_rate must be finite and not negative, not {learning_rate}")
        if (tuple(corpus.inputs), tuple(corpus.outputs)) != (network.inputs, network.outputs):
            raise InputError("the corpus and the network must have the same symbols, in order")
        self._start, self._steps = network, corpus.steps
        self._layout = size = choose_layout(network.hidden_units, len(network.outputs))
        self._hidden = slice(size.hidden)
        self._outputs = slice(size.hidden, size.hidden + size.outputs)
        self._kernel = compiled(size)
        self._rule = Rule(
            learning_rate=float(learning_rate),
            logistic_hidden=network.activation == "logistic",
            logistic_output=network.output_activation == "logistic",
            one_step=backpropagation == "one_step",
            carry_state=bool(carry_state),
            starts_at_zero=not network.initial_state.any(),
        )
        self._memory = self._fill(network, int(corpus.lengths.max(initial=0)))
        self._memory.bias_learns[0, self._hidden] = train_hidden_bias
        self._memory.bias_learns[0, self._outputs] = train_output_bias

    def _fill(self, network: Network, longest: int) -> Memory:
        size, hidden, outputs = self._layout, self._hidden, self._outputs
        rows = dict.fromkeys(("state", "drive", "delta"), longest + 1) | {
            "from_hidden": round_up(size.hidden, LANES),
            "from_input": len(network.inputs),
            "one_hot": 2,
        }
        memory = Memory(*(aligned_zeros(rows.get(name, 1), size.units) for name in Memory._fields))
        memory.from_hidden[hidden, hidden] = network.w_recurrent.T
        memory.from_hidden[hidden, outputs] = network.w_output.T
        memory.from_input[:, hidden] = network.w_input.T
        memory.bias[0, hidden], memory.bias[0, outputs] = network.b_hidden, network.b_output
        memory.start[0, hidden] = memory.state[0, hidden] = network.initial_state
        memory.is_hidden[0, hidden] = memory.is_output[0, outputs] = memory.one_hot[1, 0] = 1
        return memory

    def _present(self, order: np.ndarray, learn: bool) -> int:
        order = np.ascontiguousarray(order, np.int64)
        # As unsigned numbers, negative ones are too large as well.
        if order.ndim != 1 or (order.size and order.view(np.uint64).max() >= self._count):
            raise IndexError("example number out of range")
        return self._kernel(self._layout, self._memory, self._rule, self._steps, order, learn)

    @property
    def _count(self) -> int:
        return len(self._steps.starts) - 1

    def learn(self, order: np.ndarray) -> float:
        """Train on these examples in turn, and return the loss that they gave."""
        self._memory.squared_error.fill(0)
        self._present(order, True)
        return 0.5 * sum(self._memory.squared_error[0, self._outputs].tolist())

    def count_right(self, order: np.ndarray) -> int:
        """How many of these examples are right at every scored step."""
        return self._present(order, False)

    def network(self) -> Network:
        memory, hidden, outputs = self._memory, self._hidden, self._outputs
        return self._start.replace(
            w_input=memory.from_input[:, hidden].T,
            w_recurrent=memory.from_hidden[hidden, hidden].T,
            w_output=memory.from_hidden[hidden, outputs].T,
            b_hidden=memory.bias[0, hidden],
            b_output=memory.bias[0, outputs],
        )
