"""The same training in PyTorch: `nn.RNN` for recall and text, and two linear layers for the stream,
because `nn.RNN` has no logistic units."""

from typing import Any

import numpy as np
import torch
from torch import nn

from benchmarks.workloads import BATCH, GATED_ARRAYS, GATED_RATE, Weights, Workload
from srnlab.engine.corpus import Corpus
from srnlab.engine.network import Network
from srnlab.engine.pytorch import to_torch
from srnlab.engine.randomness import Stream

torch.set_num_threads(1)


class Torch:
    def __init__(self, work: Workload) -> None:
        self.work, net, steps = work, work.network, work.corpus.steps
        ends = steps.starts[1:-1].tolist()
        self.inputs = torch.eye(len(net.inputs))[steps.inputs].tensor_split(ends)
        units = torch.eye(len(net.outputs))
        self.targets = [units[row[row >= 0]] for row in np.split(steps.targets, ends)]

    def _reset(self) -> dict[str, Any]:
        net, recalls = self.work.network, self.work.kind == "recall"
        self.rnn = nn.RNN(len(net.inputs), net.hidden_units)
        self.out = nn.Linear(net.hidden_units, len(net.outputs))
        self.state = torch.tensor(net.initial_state)[None]
        self.rnn.bias_hh_l0.requires_grad_(False).zero_()
        weights = {
            "w_input": self.rnn.weight_ih_l0,
            "w_recurrent": self.rnn.weight_hh_l0,
            "w_output": self.out.weight,
            "b_hidden": self.rnn.bias_ih_l0.requires_grad_(not recalls),
            "b_output": self.out.bias.requires_grad_(not recalls),
        }
        for name, weight in weights.items():
            weight.data.copy_(torch.tensor(getattr(net, name)))
        self.optimiser = torch.optim.SGD(
            [w for w in weights.values() if w.requires_grad], self.work.rate
        )
        return weights

    def _outputs(self, example: int) -> Any:
        inputs, rnn = self.inputs[example], self.rnn
        if self.work.sampler:
            return self.out(rnn(inputs)[0][-len(self.targets[example]) :])
        drive = nn.functional.linear(inputs, rnn.weight_ih_l0, rnn.bias_ih_l0)
        self.state = torch.sigmoid(
            drive + nn.functional.linear(self.state.detach(), rnn.weight_hh_l0)
        )
        return torch.sigmoid(self.out(self.state))

    def _learn(self, order: np.ndarray) -> None:
        for example in order.tolist():
            self.optimiser.zero_grad()
            outputs, targets = self._outputs(example), self.targets[example]
            if self.work.kind == "text":
                nn.functional.cross_entropy(outputs, targets, reduction="sum").backward()
            else:
                (0.5 * (outputs - targets).square().sum()).backward()
            self.optimiser.step()

    def weights_after(self, order: np.ndarray) -> Weights:
        weights = self._reset()
        self._learn(order)
        return {name: weight.detach().numpy() for name, weight in weights.items()}

    def train(self, rounds: int) -> int:
        self._reset()
        draws = Stream("timing")
        for _ in range(rounds):
            train, test = self.work.epoch(draws)
            self._learn(train)
            with torch.inference_mode():
                sum(
                    torch.equal(self._outputs(e).argmax(1), self.targets[e].argmax(1)) for e in test
                )
        return rounds * len(train)


class TorchGated:
    """`nn.GRU` or `nn.LSTM` on whole batches, with the fused Adam."""

    def __init__(self, network: Network, corpus: Corpus) -> None:
        inputs, targets = (flat.reshape(len(corpus.examples), -1) for flat in corpus.steps[1:3])
        self._inputs, self._targets = torch.eye(len(network.inputs))[inputs], torch.tensor(targets)
        self._network = network
        self._reset()

    def _reset(self) -> None:
        net = self._network
        self._rnn = getattr(nn, net.architecture.upper())(
            len(net.inputs), net.hidden_units, batch_first=True
        )
        self._out = nn.Linear(net.hidden_units, len(net.outputs))
        for module, arrays in zip((self._rnn, self._out), to_torch(net), strict=True):
            module.load_state_dict({name: torch.tensor(array) for name, array in arrays.items()})
        self._weights = [*self._rnn.parameters(), *self._out.parameters()]
        self._optimiser = torch.optim.Adam(self._weights, GATED_RATE, fused=True)

    def learn(self, order: np.ndarray) -> None:
        for batch in torch.tensor(order).split(BATCH):
            self._optimiser.zero_grad()
            logits = self._out(self._rnn(self._inputs[batch])[0]).flatten(0, 1)
            loss = nn.functional.cross_entropy(
                logits, self._targets[batch].flatten(), ignore_index=-1, reduction="sum"
            )
            (loss / BATCH).backward()
            self._optimiser.step()

    def weights_after(self, order: np.ndarray) -> Weights:
        self._reset()
        self.learn(order)
        return {
            name: w.detach().numpy().copy()
            for name, w in zip(GATED_ARRAYS, self._weights, strict=True)
        }
