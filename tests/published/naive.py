"""The papers' numbers, worked out plainly from the weights and the equations.

Nothing here imports srnlab. A network is only asked for its weights and the names of its units.
"""

from functools import cache
from itertools import combinations, product

import numpy as np
from scipy import stats


def logistic(x):
    return 1 / (1 + np.exp(-x))


def with_interval(by_network):
    """Give the mean over the first axis, and the ends of its 95% t interval."""
    values = np.array(by_network, float)
    half = stats.t.ppf(0.975, len(values) - 1) * values.std(axis=0, ddof=1) / len(values) ** 0.5
    return values.mean(axis=0), values.mean(axis=0) - half, values.mean(axis=0) + half


# Kirov & Frank, with the tanh units of the reading `author`


def binary_strings(length):
    return ["".join(string) for string in product("01", repeat=length)]


def recall_states(net, inputs):
    """Give the hidden states for inputs of one length, as inputs × steps × units."""
    state, states = np.zeros((len(inputs), len(net.w_recurrent))), []
    for symbols in zip(*inputs, strict=True):
        given = net.w_input[:, ["01BF".index(symbol) for symbol in symbols]].T
        state = np.tanh(given + state @ net.w_recurrent.T - 1)
        states.append(state)
    return np.stack(states, axis=1)


@cache
def answers(net, length, direction, recall=1):
    """Give the answer for each string and position. A second recall follows the other direction."""
    cue, other = "FB" if direction == "forward" else "BF"
    cues = other * length * (recall - 1) + cue * length
    states = recall_states(net, [string + cues for string in binary_strings(length)])
    said = np.array(list("01N"))[(states[:, -length:] @ net.w_output.T).argmax(axis=2)]
    return said if direction == "forward" else said[:, ::-1]


@cache
def targets(length):
    return np.array([list(string) for string in binary_strings(length)])


def errors(net, length, direction, recall=1):
    return (answers(net, length, direction, recall) != targets(length)).mean(axis=0)


def errors_of_repeating(net, length, direction):
    """Answer every cue of a second recall with the last answer of the first."""
    if direction == "forward":
        last = answers(net, length, "backward")[:, 0]
    else:
        last = answers(net, length, "forward")[:, -1]
    return (last[:, None] != targets(length)).mean(axis=0)


def information(nets, length, direction, recall):
    """Give the mutual information at each position, with the networks' answers pooled."""
    said = np.vstack([answers(net, length, direction, recall) for net in nets])
    wanted = np.vstack([targets(length)] * len(nets))
    bits = np.zeros(length)
    for target, answer in product("01", "01N"):
        joint = ((wanted == target) & (said == answer)).mean(axis=0)
        apart = (wanted == target).mean(axis=0) * (said == answer).mean(axis=0)
        seen = joint > 0
        bits[seen] += joint[seen] * np.log2(joint[seen] / apart[seen])
    return bits


def predictors(length, direction, recall):
    """Give each position's row: 1, and then the direction, length, position, time and lag."""
    rows = []
    for position in range(1, length + 1):
        time = recall * length + (position if direction == "forward" else length + 1 - position)
        rows.append([1, direction == "backward", length, position, time, time - position])
    return np.array(rows, float)


def regression(nets):
    """Fit the first recall's information by Newton's method. Give the model's coefficients."""
    cases = list(product(range(1, 10), ["forward", "backward"]))
    x = np.vstack([predictors(*case, 1) for case in cases])
    y = np.concatenate([information(nets, *case, 1) for case in cases])
    strings = 2 ** x[:, 2]
    coefficients = np.zeros(6)
    for _ in range(30):
        p = logistic(x @ coefficients)
        curvature = x.T @ (x * (strings * p * (1 - p))[:, None])
        coefficients += np.linalg.pinv(curvature, 1e-12) @ x.T @ (strings * (y - p))
    return coefficients


@cache
def similarity_map(net):
    return np.mean([np.corrcoef(one) for one in recall_states(net, binary_strings(9))], axis=0)


def stack(string):
    """Equation 9 leaves the binary fraction whose first digit is the newest symbol."""
    return int("0" + string[::-1], 2) / 2 ** len(string)


def queue(string):
    """Equation 10 leaves the binary fraction whose first digit is the oldest symbol."""
    return int("0" + string, 2) / 2 ** len(string)


# Each machine's variables after it has read a string, by equations 9, 10, 12 and 13.
MACHINES = {
    "stack": lambda string: [stack(string)],
    "queue": lambda string: [queue(string), 0.5 ** len(string)],
    "independent": lambda string: [stack(string), queue(string), 0.5 ** len(string)],
    "pointer": lambda string: [stack(string), 2, 2 ** len(string)],
}


@cache
def distance_map(machine):
    states = np.array(
        [[MACHINES[machine](string[:i]) for i in range(1, 10)] for string in binary_strings(9)]
    )
    distances = np.linalg.norm(states[:, :, None] - states[:, None], axis=3)
    return np.exp(-distances.mean(axis=0))


# Harris & Elman


def story_states(net, words, state):
    """Give the hidden state after each word."""
    states, recurrent = [], net.w_recurrent.astype(float)
    given = dict(zip(net.inputs, net.w_input.T.astype(float) + net.b_hidden, strict=True))
    for word in words:
        state = logistic(given[word] + recurrent @ state)
        states.append(state)
    return np.array(states)


def states_before_each_word(net, stories):
    """Read the stories as an endless stream. Give each story's states, under its words."""
    stream = [word for story in stories for word in story]
    states = story_states(net, stream[-1000:] + stream[:-1], np.full(len(net.w_recurrent), 0.5))
    ends = np.cumsum([len(story) for story in stories])
    return dict(zip(map(tuple, stories), np.split(states[999:], ends[:-1]), strict=True))


def expectations(net, states):
    """Give each word's activation in each state."""
    return dict(zip(net.outputs, logistic(states @ net.w_output.T + net.b_output).T, strict=True))


def word_clusters(net):
    """Join the two groups of words that are nearest on average, until one is left.

    Give each group that forms, with the distance at which it does.
    """
    patterns = logistic(net.w_input.T.astype(float))
    distances = np.linalg.norm(patterns[:, None] - patterns, axis=2).tolist()
    groups, formed = [(unit,) for unit in range(len(patterns))], {}

    def apart(pair):
        return sum(distances[a][b] for a, b in product(*pair)) / len(pair[0]) / len(pair[1])

    while len(groups) > 1:
        one, other = min(combinations(groups, 2), key=apart)
        groups = [group for group in groups if group not in (one, other)] + [one + other]
        formed[frozenset(net.inputs[unit] for unit in one + other)] = apart((one, other))
    return formed


def principal_paths(net, before, first_story, passages):
    """Read each passage after the first story, in the stream's two principal components.

    Give the paths, and the share of the variance that those components hold.
    """
    states = np.vstack(list(before.values()))
    _, sizes, axes = np.linalg.svd(states - states.mean(axis=0), full_matrices=False)
    [context] = story_states(net, first_story[-1:], before[first_story][-1])
    paths = [story_states(net, words, context) - states.mean(axis=0) for words in passages]
    return [path @ axes[:2].T for path in paths], (sizes[:2] ** 2).sum() / (sizes**2).sum()
