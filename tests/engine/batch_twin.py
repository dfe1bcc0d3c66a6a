"""Any network and its training in float64 NumPy, written from the equations.

It has no backward pass to get wrong: a derivative is the imaginary part of a complex step.
"""

import numpy as np

STEP = 1e-30


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def times(matrices, vectors):
    return (matrices @ vectors[..., None])[..., 0]


class BatchTwin:
    def __init__(self, network, method):
        self.net, self.method = network, method
        arrays = {n: a.astype(float) for n, a in network.arrays.items() if n != "initial_state"}
        self.shapes = {name: array.shape for name, array in arrays.items()}
        self.flat = np.concatenate([array.ravel() for array in arrays.values()])
        frozen = {"b_output": not method.train_output_bias}
        frozen |= dict.fromkeys(["b_hidden", "b_recurrent"], not method.train_hidden_bias)
        self.learns = np.concatenate([[not frozen.get(n)] * a.size for n, a in arrays.items()])
        self.mean, self.square, self.updates = 0, 0, 0
        self.given, self.wanted = (
            np.eye(len(symbols)) if codes is None else codes.astype(float)
            for symbols, codes in (
                (network.inputs, network.input_codes),
                (network.outputs, network.output_codes),
            )
        )
        start = np.pad(network.initial_state[: network.memory_units], (0, network.hidden_units))
        self.start = (*start[: 2 * network.hidden_units].astype(float).reshape(2, -1), None)

    def named(self, flat):
        parts = np.split(flat, np.cumsum([np.prod(s) for s in self.shapes.values()])[:-1], axis=-1)
        return {
            n: p.reshape(*flat.shape[:-1], *s)
            for (n, s), p in zip(self.shapes.items(), parts, strict=True)
        }

    def cell(self, x, s, h, c):
        if self.net.architecture == "srn":
            return (np.tanh if self.net.activation == "tanh" else sigmoid)(x + s), c
        if self.net.architecture == "gru":
            (xr, xz, xn), (sr, sz, sn) = np.split(x, 3, -1), np.split(s, 3, -1)
            z = sigmoid(xz + sz)
            return (1 - z) * np.tanh(xn + sigmoid(xr + sr) * sn) + z * h, c
        i, f, g, o = np.split(x + s, 4, -1)
        c = sigmoid(f) * c + sigmoid(i) * np.tanh(g)
        return sigmoid(o) * np.tanh(c), c

    def run(self, flat, inputs, targets, state):
        """Give the loss under each row of weights, and the state that the first row leads to."""
        w, (h, c, heard), loss = self.named(flat), state, np.zeros(len(flat))
        for unit, target in zip(inputs, targets, strict=True):
            x = times(w["w_input"], self.given[unit]) + w["b_hidden"]
            x = x if heard is None else x + w["w_feedback"][..., heard]
            h, c = self.cell(x, times(w["w_recurrent"], h) + w.get("b_recurrent", 0), h, c)
            out = times(w["w_output"], h) + w["b_output"]
            if self.net.output_activation == "softmax":
                out = np.exp(out) / np.exp(out).sum(-1, keepdims=True)
                loss = loss - np.log(out[:, target]) * (target >= 0)
            else:
                out = sigmoid(out) if self.net.output_activation == "logistic" else out
                loss = loss + 0.5 * ((out - self.wanted[target]) ** 2).sum(-1) * (target >= 0)
            own = np.square(out[0].real - self.wanted).sum(-1).argmin()
            heard = target if self.method.feedback == "teacher" and target >= 0 else own
            heard = heard if self.net.inputs[unit] in self.net.cues else None
        return loss, (*(np.atleast_2d(part)[0].real for part in (h, c)), heard)

    def slopes(self, directions, inputs, targets, state):
        loss, state = self.run(self.flat + 1j * STEP * directions, inputs, targets, state)
        return loss.imag / STEP, loss[0].real, state

    def update(self, gradients):
        method, gradient = self.method, np.mean(gradients, axis=0) * self.learns
        if method.gradient_clip:
            gradient *= min(1, method.gradient_clip / (np.linalg.norm(gradient) + 1e-6))
        self.updates += 1
        if method.optimizer == "adam":
            self.mean, self.square = (
                0.9 * self.mean + 0.1 * gradient,
                0.999 * self.square + 0.001 * gradient**2,
            )
            change = (
                self.mean
                / (1 - 0.9**self.updates)
                / (np.sqrt(self.square / (1 - 0.999**self.updates)) + 1e-8)
            )
        else:
            change = self.mean = method.momentum * self.mean + gradient
        self.flat = self.flat - method.learning_rate * change

    def train(self, examples):
        """Returns the summed loss."""
        method, every, total, waiting = self.method, np.eye(len(self.flat)), 0, []
        size, window = 1 if method.carry_state else method.batch_size, method.window or 1000
        states = [self.start]
        for first in range(0, len(examples), size):
            batch = examples[first : first + size]
            states = states if method.carry_state else [self.start] * len(batch)
            for begin in range(0, max(len(inputs) for inputs, _ in batch), window):
                cut, found = [[part[begin : begin + window] for part in each] for each in batch], []
                for number, own in enumerate(cut):
                    gradient, loss, states[number] = self.slopes(every, *own, states[number])
                    found, total = [*found, gradient], total + loss
                waiting += found * any(target >= 0 for _, targets in cut for target in targets)
                if waiting and (len(waiting) == method.batch_size or not method.carry_state):
                    self.update(waiting)
                    waiting = []
        if waiting:
            self.update(waiting)
        return total
