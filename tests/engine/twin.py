"""The network and its training in plain float64 NumPy, written from the equations."""

import numpy as np

NAMES = ("w_input", "w_recurrent", "w_output", "b_hidden", "b_output")
SQUASH = {"tanh": np.tanh, "logistic": lambda x: 1 / (1 + np.exp(-x)), "linear": lambda x: x}
SQUASH["softmax"] = lambda x: np.exp(x - x.max()) / np.exp(x - x.max()).sum()
SLOPE = {"tanh": lambda y: 1 - y**2, "logistic": lambda y: y * (1 - y), "linear": np.ones_like}
SLOPE["softmax"] = np.ones_like  # the slopes of the softmax and of the cross-entropy cancel


class Twin:
    def __init__(self, network, clip=np.inf):
        self.clip = clip
        self.given, self.wanted = (
            (np.eye(len(symbols)) if codes is None else codes)
            for symbols, codes in (
                (network.inputs, network.input_codes),
                (network.outputs, network.output_codes),
            )
        )
        self.w = {name: getattr(network, name).astype(float) for name in NAMES}
        self.hidden, self.output = network.activation, network.output_activation
        self.start = network.initial_state.astype(float)

    def forward(self, inputs, state):
        w, states, outputs = self.w, [state], []
        for unit in inputs:
            drive = w["w_input"] @ self.given[unit] + w["w_recurrent"] @ states[-1] + w["b_hidden"]
            states.append(SQUASH[self.hidden](drive))
            outputs.append(SQUASH[self.output](w["w_output"] @ states[-1] + w["b_output"]))
        return states, outputs

    def errors(self, outputs, targets):
        """A target of −1 gives no error."""
        return [(o - self.wanted[t]) * (t >= 0) for o, t in zip(outputs, targets, strict=True)]

    def loss(self, inputs, targets, state):
        outputs = self.forward(inputs, state)[1]
        if self.output == "softmax":
            return -sum(np.log(o[t]) for o, t in zip(outputs, targets, strict=True) if t >= 0)
        return 0.5 * np.sum(np.square(self.errors(outputs, targets)))

    def gradient(self, inputs, targets, state):
        states, outputs = self.forward(inputs, state)
        grad = {name: np.zeros_like(value) for name, value in self.w.items()}
        later = np.zeros_like(state)
        for t, error in reversed(list(enumerate(self.errors(outputs, targets)))):
            out = np.clip(error * SLOPE[self.output](outputs[t]), -self.clip, self.clip)
            back = self.w["w_output"].T @ out + self.w["w_recurrent"].T @ later
            later = np.clip(back * SLOPE[self.hidden](states[t + 1]), -self.clip, self.clip)
            grad["w_output"] += np.outer(out, states[t + 1])
            grad["b_output"] += out
            grad["w_recurrent"] += np.outer(later, states[t])
            grad["w_input"] += np.outer(later, self.given[inputs[t]])
            grad["b_hidden"] += later
        return grad, states[-1]

    def train(self, examples, rate, frozen=(), one_step=False, carry=False):
        """Returns the summed loss."""
        state, total = self.start, 0.0
        for inputs, targets in examples:
            state = state if carry else self.start
            size = 1 if one_step else len(inputs)
            for first in range(0, len(inputs), size):
                window = inputs[first : first + size], targets[first : first + size]
                total += self.loss(*window, state)
                grad, state = self.gradient(*window, state)
                for name in set(NAMES) - set(frozen):
                    self.w[name] -= rate * grad[name]
        return total
