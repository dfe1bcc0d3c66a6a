"""The learner for a simple network and plain gradient descent, on the tuned kernel."""

import numpy as np

from srnlab.engine.compiler import compiled
from srnlab.engine.corpus import Corpus
from srnlab.engine.layout import LANES, Memory, Rule, aligned_zeros, choose_layout, round_up
from srnlab.engine.method import Method, example_numbers
from srnlab.engine.network import Network


class Learner:
    """Gradient descent without momentum, on ½ squared error or a softmax's cross-entropy.

    `full` backpropagation updates after each example. `one_step` is Elman's: it updates after
    each step and treats the previous state as an input. With `carry_state` the examples form
    one stream, in which the state is never reset.
    """

    def __init__(self, network: Network, corpus: Corpus, method: Method) -> None:
        self._limit = method.error_clip or 0
        self._start, self._steps = network, corpus.steps
        self._layout = size = choose_layout(network.hidden_units, len(network.w_output))._replace(
            features=0 if network.input_codes is None else network.input_codes.shape[1],
            coded_targets=int(network.output_codes is not None),
            softmax=int(network.output_activation == "softmax"),
            clips=int(method.error_clip is not None),
        )
        self._hidden = slice(size.hidden)
        self._outputs = slice(size.hidden, size.hidden + size.outputs)
        self._rule = Rule(
            learning_rate=0.0,
            largest_delta=0.0,
            logistic_hidden=network.activation == "logistic",
            logistic_output=network.output_activation == "logistic",
            one_step=method.window == 1,
            carry_state=bool(method.carry_state),
            starts_at_zero=not network.initial_state.any(),
        )
        self.set_learning_rate(method.learning_rate)
        self._kernel = compiled(size)
        self._memory = self._fill(network, int(corpus.lengths.max(initial=0)))
        self._memory.bias_learns[0, self._hidden] = method.train_hidden_bias
        self._memory.bias_learns[0, self._outputs] = method.train_output_bias

    def set_learning_rate(self, rate: float) -> None:
        self._rule = self._rule._replace(
            learning_rate=float(rate), largest_delta=float(rate) * self._limit
        )

    def _fill(self, network: Network, longest: int) -> Memory:
        size, hidden, outputs = self._layout, self._hidden, self._outputs
        rows = dict.fromkeys(("state", "drive", "delta"), longest + 1) | {
            "from_hidden": round_up(size.hidden, LANES),
            "from_input": network.w_input.shape[1],
            "wanted": len(network.outputs) if size.coded_targets else 2,
        }
        floats = {"from_input": round_up(size.hidden, size.width * LANES)}
        memory = Memory(
            *(aligned_zeros(rows.get(n, 1), floats.get(n, size.units)) for n in Memory._fields)
        )
        memory.from_hidden[hidden, hidden] = network.w_recurrent.T
        memory.from_hidden[hidden, outputs] = network.w_output.T
        memory.from_input[:, hidden] = network.w_input.T
        memory.bias[0, hidden], memory.bias[0, outputs] = network.b_hidden, network.b_output
        memory.start[0, hidden] = memory.state[0, hidden] = network.initial_state
        memory.is_hidden[0, hidden] = memory.is_output[0, outputs] = 1
        if size.coded_targets:
            memory.wanted[:, outputs] = network.output_codes
        else:
            memory.wanted[1, 0] = 1
        if size.features:
            return memory._replace(input_codes=np.array(network.input_codes, order="C"))
        return memory

    def _present(self, order: np.ndarray, learn: bool) -> int:
        order = example_numbers(order, self._steps)
        return self._kernel(self._layout, self._memory, self._rule, self._steps, order, learn)

    def learn(self, order: np.ndarray) -> float:
        """Train on these examples in turn, and return the loss that they gave."""
        self._memory.loss.fill(0)
        self._present(order, True)
        total = sum(self._memory.loss[0, self._outputs].tolist())
        return total if self._layout.softmax else 0.5 * total

    def count_right(self, order: np.ndarray) -> int:
        """Count the examples that are right at every scored step."""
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
