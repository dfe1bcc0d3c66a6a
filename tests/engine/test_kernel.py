import json
from itertools import product

import numpy as np
import pytest

import srnlab
from srnlab.engine.corpus import Corpus, Example
from srnlab.engine.initial import random_network
from srnlab.engine.layout import LANES, choose_layout
from srnlab.engine.learner import Learner
from srnlab.engine.method import Method
from srnlab.engine.randomness import Stream
from tests.engine.twin import NAMES, Twin
from tests.project import ROOT

# Sizes that are no multiple of 8, the two papers', and one that takes several tiles.
SHAPES = [(1, 3), (13, 3), (50, 3), (20, 3), (40, 40), (110, 9)]
KINDS = list(product(["tanh", "logistic"], ["linear", "logistic"]))


def random_case(hidden, outputs, activation, output_activation, start=0.0, features=0):
    rng = np.random.default_rng(hidden)
    codes = {"input_codes": rng.uniform(-1, 1, (5, features))} if features else {}
    if features and output_activation != "softmax":
        codes["output_codes"] = rng.uniform(0, 1, (outputs, features))
    network = random_network(
        Stream(hidden),
        "abcde",
        [f"o{k}" for k in range(outputs)],
        hidden,
        min(1, 3 / hidden**0.5),
        1 / hidden**0.5,
        activation=activation,
        output_activation=output_activation,
        initial_state=start,
        **codes,
    )
    lengths = [1, 1, *rng.integers(1, 12, 18)]
    numbered = [(rng.integers(5, size=n), rng.integers(-1, outputs, size=n)) for n in lengths]
    examples = [
        Example([network.inputs[i] for i in ins], [[*network.outputs, "-"][t] for t in targets])
        for ins, targets in numbered
    ]
    return network, numbered, Corpus(examples, network.inputs, network.outputs, ignore="-")


def learner_for(network, corpus, biases=(True, True), **rule):
    method = Method(0.02, train_hidden_bias=biases[0], train_output_bias=biases[1], **rule)
    return Learner(network, corpus, method)


@pytest.mark.parametrize("hidden", [1, 13, 50])
@pytest.mark.parametrize("kind", [*KINDS, ("tanh", "softmax")])
@pytest.mark.parametrize("features", [0, 4])
def test_the_twin_agrees_with_finite_differences(hidden, kind, features):
    network, numbered, _ = random_case(hidden, 3, *kind, start=0.3, features=features)
    twin, example = Twin(network), max(numbered, key=lambda e: len(e[0]))
    gradient, _ = twin.gradient(*example, twin.start)
    for name, weights in twin.w.items():
        for place in np.random.default_rng(0).permutation(weights.size)[:12]:
            where, losses = np.unravel_index(place, weights.shape), []
            for change in (1e-6, -2e-6, 1e-6):
                weights[where] += change
                losses.append(twin.loss(*example, twin.start))
            slope = (losses[0] - losses[1]) / 2e-6
            assert gradient[name][where] == pytest.approx(slope, rel=1e-5, abs=1e-7)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("kind", KINDS)
def test_the_kernel_agrees_with_the_twin(shape, kind):
    for one_step, carry, start in product([False, True], [False, True], [0.0, 0.5]):
        network, numbered, corpus = random_case(*shape, *kind, start)
        biases = (start == 0, carry)
        rule = {"backpropagation": "one_step" if one_step else "full", "carry_state": carry}
        learner, twin = learner_for(network, corpus, biases, **rule), Twin(network)
        loss = learner.learn(np.arange(7)) + learner.learn(np.arange(7, len(numbered)))
        frozen = [name for name, learns in zip(NAMES[3:], biases, strict=True) if not learns]
        assert loss == pytest.approx(twin.train(numbered, 0.02, frozen, one_step, carry), rel=1e-4)
        for name in NAMES:
            trained = getattr(learner.network(), name)
            np.testing.assert_allclose(trained, twin.w[name], atol=3e-5)
            assert np.array_equal(trained, getattr(network, name)) == (name in frozen)


@pytest.mark.parametrize(
    ("shape", "output", "features", "clip"),
    [
        ((13, 3), "softmax", 0, 0.3),
        ((20, 203), "softmax", 0, 0.5),
        ((16, 9), "softmax", 4, None),
        ((13, 7), "linear", 6, 0.3),
        ((13, 7), "logistic", 6, 0.05),
    ],
)
def test_softmax_codes_and_clipping_agree_with_the_twin(shape, output, features, clip):
    for one_step, carry in product([False, True], repeat=2):
        network, numbered, corpus = random_case(*shape, "tanh", output, features=features)
        rule = {"backpropagation": "one_step" if one_step else "full", "carry_state": carry}
        learner = learner_for(network, corpus, error_clip=clip, **rule)
        twin, unclipped = Twin(network, clip or np.inf), Twin(network)
        expected = twin.train(numbered, 0.02, (), one_step, carry)
        assert learner.learn(np.arange(20)) == pytest.approx(expected, rel=1e-4)
        for name in NAMES:
            np.testing.assert_allclose(getattr(learner.network(), name), twin.w[name], atol=3e-5)
        unclipped.train(numbered, 0.02, (), one_step, carry)
        assert np.allclose(twin.w["w_input"], unclipped.w["w_input"], atol=1e-4) == (not clip)
    own = [Example(e.input, network.run(e.input).symbols) for e in corpus.examples]
    own[0] = own[0]._replace(target=[next(s for s in network.outputs if s != own[0].target[0])])
    scored = Corpus(own, network.inputs, network.outputs)
    assert learner_for(network, scored, error_clip=clip).count_right(np.arange(20)) == 19


@pytest.mark.parametrize("shape", SHAPES)
def test_the_kernel_scores_what_the_network_outputs(shape):
    network, _, corpus = random_case(*shape, "tanh", "linear")
    own = [Example(e.input, network.run(e.input).symbols) for e in corpus.examples]
    other = dict(zip(network.outputs, network.outputs[1:] + network.outputs[:1], strict=True))
    wrong = [Example(e.input, [*e.target[:-1], other[e.target[-1]]]) for e in own]
    excused = [e._replace(legal=[[t] for t in e.target[:-1]] + [network.outputs]) for e in wrong]
    unscored = [Example(e.input, [*e.target[:-1], "-"]) for e in wrong]
    for examples, expected in ((own, 20), (wrong, 0), (excused, 20), (unscored, 20)):
        learner = learner_for(network, Corpus(examples, network.inputs, network.outputs, "-"))
        assert learner.count_right(np.arange(20)) == expected
        assert learner.network().weight_hash() == network.weight_hash()


def test_fit_repeats_the_authors_own_training_steps():
    fixture = json.loads((ROOT / "tests/fixtures/author-training-steps.json").read_text())
    weights = {f"w_{name}": matrix for name, matrix in fixture["before"].items()}
    before = srnlab.Network(**weights, b_hidden=-1.0, inputs="01BF", outputs="01N")
    after = srnlab.fit(
        before, fixture["examples"], learning_rate=0.01, ignore="N", train_bias=False
    )
    for name, expected in fixture["after"].items():
        np.testing.assert_allclose(getattr(after, f"w_{name}"), expected, atol=1e-5)
        assert np.abs(getattr(before, f"w_{name}") - expected).max() > 0.01


@pytest.mark.parametrize("activation", ["tanh", "logistic"])
def test_the_activations_are_accurate_to_a_few_float32_steps(activation):
    """With zero output weights, one update at rate 1 copies the hidden state into them."""
    for drive in np.split(np.append(np.linspace(-20, 20, 498), [-1e30, 1e30]), 10):
        network = srnlab.Network(
            w_input=drive[:, None],
            w_recurrent=np.zeros((50, 50)),
            w_output=np.zeros((3, 50)),
            inputs="a",
            outputs="xyz",
            activation=activation,
        )
        state = srnlab.fit(network, [("a", "x")], learning_rate=1).w_output[0]
        np.testing.assert_allclose(state, network.run("a").hidden[0], atol=4e-7)


def test_every_layout_holds_its_units():
    for hidden, outputs in product([*range(1, 130), 2000], [1, 3, 8, 40, 2000]):
        layout = choose_layout(hidden, outputs)
        assert layout.units >= hidden + outputs
        assert layout.units % (layout.width * LANES) == 0
        assert LANES % layout.rows == 0


@pytest.mark.parametrize("number", [-1, 20])
def test_the_kernel_is_never_given_an_example_that_is_not_there(number):
    network, _, corpus = random_case(13, 3, "tanh", "linear")
    with pytest.raises(IndexError):
        learner_for(network, corpus).learn(np.array([number]))
