"""The learner for all that the tuned kernel does not do: the checked way in to the general one."""

import math
from typing import Any

import numpy as np

from srnlab.engine.batched.memory import (
    GRU,
    LINEAR,
    LOGISTIC,
    LOGISTIC_SRN,
    LOSS,
    LSTM,
    ONE,
    RATE,
    SOFTMAX,
    SRN,
    Marks,
    Plan,
    Work,
)
from srnlab.engine.compiler import compiled_general
from srnlab.engine.corpus import Corpus
from srnlab.engine.gates import GATES
from srnlab.engine.layout import LANES, aligned_zeros, round_up
from srnlab.engine.method import Method, example_numbers
from srnlab.engine.network import Network
from srnlab.errors import InputError

_OUTPUT_KINDS = {"linear": LINEAR, "logistic": LOGISTIC, "softmax": SOFTMAX}
_MOST_BYTES = 4e9  # of one batch's rows


def _width(columns: int) -> int:
    """Pad long rows to an odd number of cache lines, or a column's would all share a cache set."""
    return columns if columns < 128 else round_up(columns + 16, 32) - 16


class BatchLearner:
    """Trains any `Network` by any `Method`."""

    def __init__(self, network: Network, corpus: Corpus, method: Method) -> None:
        self._start, self._steps = network, corpus.steps
        padded, longest = round_up(network.hidden_units, LANES), int(corpus.lengths.max(initial=1))
        simple = SRN if network.activation == "tanh" else LOGISTIC_SRN
        self._plan = plan = Plan(
            cell={"srn": simple, "gru": GRU, "lstm": LSTM}[network.architecture],
            hidden=network.hidden_units,
            padded=padded,
            gates=GATES[network.architecture] * padded,
            outputs=network.output_size,
            padded_outputs=round_up(network.output_size, LANES),
            output_kind=_OUTPUT_KINDS[network.output_activation],
            batch=int(method.batch_size),
            window=min(method.window or longest, longest),
            coded_inputs=int(network.input_codes is not None),
            coded_targets=int(network.output_codes is not None),
            adam=int(method.optimizer == "adam"),
            teacher=int(method.feedback == "teacher"),
            carry_state=int(method.carry_state),
            starts_at_zero=int(not network.initial_state.any() and not method.carry_state),
            train_hidden_bias=int(method.train_hidden_bias),
            train_output_bias=int(method.train_output_bias),
            clips_errors=int(method.error_clip is not None),
        )
        # The columns of the network's own units, among those of the padded gates.
        self._gates = np.flatnonzero(np.arange(plan.gates) % padded < plan.hidden)
        rows = plan.batch + plan.window * (1 if method.carry_state else plan.batch)
        if 4 * rows * (plan.gates + 5 * padded + plan.padded_outputs) > _MOST_BYTES:
            raise InputError(
                f"a batch would need over {_MOST_BYTES / 1e9:.0f} GB. Lower batch_size"
            )
        self._work = self._allocate(rows)
        self._fill(network)
        self._work.error_clip.fill(method.error_clip or 0)
        counts = dict.fromkeys(Marks._fields, plan.batch) | {
            "heard": rows,
            "first_row": plan.window + 1,
        }
        marks = Marks(**{name: np.full(count, -1, np.int64) for name, count in counts.items()})
        self._marks = marks._replace(is_cue=np.isin(network.inputs, network.cues).astype(np.int64))
        self._numbers = np.array(
            [0, method.learning_rate, method.momentum, method.gradient_clip or 0, 1, 1], float
        )
        self._kernel = compiled_general()

    def _allocate(self, rows: int) -> Work:
        plan, network = self._plan, self._start
        gates, units, outputs = map(_width, (plan.gates, plan.padded, plan.padded_outputs))
        weights = {
            "bias": (1, gates),
            "from_input": (network.w_input.shape[1], gates),
            "from_answer": (len(network.outputs) * bool(network.cues), gates),
            "recurrent": (1 + plan.hidden, gates),
            "output": (1 + plan.hidden, outputs),
        }
        ends = np.cumsum([round_up(math.prod(shape), 4 * LANES) for shape in weights.values()])
        parameters = aligned_zeros(4, _width(int(ends[-1])))
        arrays = {"parameters": parameters}
        for (name, shape), first in zip(weights.items(), [0, *ends[:-1]], strict=True):
            part = parameters[:2, first : first + math.prod(shape)]
            arrays[name], arrays[f"d_{name}"] = part[0].reshape(shape), part[1].reshape(shape)
        others = {
            "recurrent_back": (plan.gates, units),
            "output_back": (plan.outputs, units),
            "start": (2, units),
            "is_output": (1, outputs),
            "error_clip": (1, LANES),
            "wanted": (len(network.outputs), outputs) if plan.coded_targets else (1, 2 * outputs),
            "before": (rows, LANES + plan.padded),
            "after": (rows, LANES + plan.padded),
            "gate_values": (rows, gates),
            "saved": (rows, 2 * plan.padded),
            "output_values": (rows, outputs),
            "d_after": (rows, units),
            "d_cells": (plan.batch, units),
        }
        if plan.coded_inputs:
            others |= dict.fromkeys(["by_symbol", "d_by_symbol"], (len(network.inputs), gates))
        arrays |= {"by_symbol": arrays["from_input"], "d_by_symbol": arrays["d_from_input"]}
        arrays |= {name: aligned_zeros(*shape) for name, shape in others.items()}
        codes = np.zeros((1, 1)) if network.input_codes is None else network.input_codes
        return Work(**arrays, input_codes=np.array(codes, np.float32, order="C"))

    def _places(self) -> dict[str, tuple[np.ndarray, Any]]:
        """Say where each of the network's arrays lies, transposed."""
        work, gates, outputs = self._work, self._gates, slice(self._plan.outputs)
        places = {
            "w_input": (work.from_input, np.s_[:, gates]),
            "w_feedback": (work.from_answer, np.s_[:, gates]),
            "w_recurrent": (work.recurrent, np.s_[1:, gates]),
            "w_output": (work.output, np.s_[1:, outputs]),
            "b_hidden": (work.bias, np.s_[0, gates]),
            "b_recurrent": (work.recurrent, np.s_[0, gates]),
            "b_output": (work.output, np.s_[0, outputs]),
        }
        return {name: place for name, place in places.items() if name in self._start.arrays}

    def _fill(self, network: Network) -> None:
        plan, work = self._plan, self._work
        for name, (array, place) in self._places().items():
            array[place] = network.arrays[name].T
        state = network.initial_state[: network.memory_units].reshape(-1, plan.hidden)
        work.start[: len(state), : plan.hidden] = state
        work.after[0, LANES:], work.saved[0, : plan.padded] = work.start[:, : plan.padded]
        work.before[:, ONE] = work.after[:, ONE] = work.is_output[0, : plan.outputs] = 1
        if plan.coded_targets:
            work.wanted[:, : plan.outputs] = network.output_codes
        else:
            work.wanted[0, plan.padded_outputs] = 1

    def _present(self, order: np.ndarray, learn: bool) -> int:
        order = example_numbers(order, self._steps)
        return self._kernel(
            self._plan, self._work, self._marks, self._numbers, self._steps, order, learn
        )

    def learn(self, order: np.ndarray) -> float:
        self._numbers[LOSS] = 0
        self._present(order, True)
        return float(self._numbers[LOSS])

    def count_right(self, order: np.ndarray) -> int:
        return self._present(order, False)

    def set_learning_rate(self, rate: float) -> None:
        self._numbers[RATE] = rate

    def network(self) -> Network:
        return self._start.replace(
            **{name: array[place].T for name, (array, place) in self._places().items()}
        )
