"""Trains a GRU on mixed recall in PyTorch, and writes its weights to gru.npz beside this file.

It needs `pip install torch`. `follow_up.py` reads the weights, and needs no torch.
"""

from pathlib import Path

import numpy as np
import torch
from torch import nn

import srnlab

INPUTS, OUTPUTS, UNITS = "01BF", "01N", 20


def batches() -> list[tuple[torch.Tensor, torch.Tensor]]:
    """Give the paper's examples as unit numbers, with one batch for each length."""
    by_length = [srnlab.examples("mixed", lengths=length) for length in range(1, 10)]
    return [
        (
            torch.tensor([[INPUTS.index(symbol) for symbol in given] for given, _ in pairs]),
            torch.tensor([[OUTPUTS.index(symbol) for symbol in wanted] for _, wanted in pairs]),
        )
        for pairs in by_length
    ]


def main() -> None:
    torch.manual_seed(0)
    rnn, readout = nn.GRU(len(INPUTS), UNITS, batch_first=True), nn.Linear(UNITS, len(OUTPUTS))
    optimizer = torch.optim.Adam([*rnn.parameters(), *readout.parameters()], lr=0.01)
    corpus = batches()
    for update in range(6000):
        inputs, targets = corpus[update % len(corpus)]
        drawn = torch.randint(len(inputs), (32,))
        states, _ = rnn(nn.functional.one_hot(inputs[drawn], len(INPUTS)).float())
        loss = nn.functional.cross_entropy(readout(states).mT, targets[drawn])
        optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(rnn.parameters(), 1)
        optimizer.step()
    weights = {**rnn.state_dict(), **readout.state_dict()}
    np.savez(Path(__file__).with_name("gru.npz"), **{n: w.numpy() for n, w in weights.items()})


if __name__ == "__main__":
    main()
