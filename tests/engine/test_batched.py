"""The general learner, against its twin and against PyTorch's own training steps."""

import json
import pickle
import sys

import numpy as np
import pytest

import srnlab
from srnlab import measure
from srnlab.analysis.learning import responses, right_examples
from srnlab.engine.batched.learner import BatchLearner
from srnlab.engine.corpus import Corpus, Example
from srnlab.engine.initial import random_network
from srnlab.engine.learners import learner_for
from srnlab.engine.method import Method
from srnlab.engine.model import Subject
from srnlab.engine.network import Network
from srnlab.engine.randomness import Stream
from srnlab.errors import InputError, TrainingWarning
from tests.engine.batch_twin import BatchTwin
from tests.engine.twin import Twin
from tests.project import ROOT, execute

ARCHITECTURES = ["srn", "gru", "lstm"]
TORCH = json.loads((ROOT / "tests/fixtures/torch-training.json").read_text())
METHODS = {
    "sgd": {"batch_size": 3},
    "momentum": {"momentum": 0.8, "gradient_clip": 0.5},
    "adam": {"optimizer": "adam", "batch_size": 5, "gradient_clip": 1},
    "teacher": {"feedback": "teacher", "batch_size": 4, "train_hidden_bias": False},
    "own": {"feedback": "own", "backpropagation": 3, "batch_size": 2, "train_output_bias": False},
    "stream": {"carry_state": True, "backpropagation": 4, "batch_size": 3, "momentum": 0.5},
}
OUTPUTS = {"sgd": "linear", "momentum": "logistic"}


def problem(architecture, method, hidden=3, outputs=3, count=9, **fixed):
    rng, symbols = np.random.default_rng(1), [str(n) for n in range(outputs)]
    cues = ["c"] if method.feedback != "none" else []
    net = random_network(
        Stream("twin"),
        "abc",
        symbols,
        hidden,
        0.8,
        1 / hidden**0.5,
        architecture,
        cues,
        initial_state=0.1,
        **fixed,
    )
    numbered = [
        (rng.integers(3, size=n), rng.integers(-1, outputs, size=n))
        for n in rng.integers(1, 8, count)
    ]
    examples = [
        Example(["abc"[i] for i in ins], [[*symbols, "-"][t] for t in targets])
        for ins, targets in numbered
    ]
    return net, numbered, Corpus(examples, net.inputs, net.outputs, "-")


def assert_learns_like_the_twin(net, numbered, corpus, method):
    learner, twin = BatchLearner(net, corpus, method), BatchTwin(net, method)
    assert learner.learn(np.arange(len(numbered))) == pytest.approx(twin.train(numbered), rel=1e-4)
    for name, expected in twin.named(twin.flat).items():
        np.testing.assert_allclose(learner.network().arrays[name], expected, atol=2e-5)
    right = right_examples(responses(learner.network(), corpus), corpus)
    assert method.carry_state or learner.count_right(np.arange(len(numbered))) == right.sum()


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_the_twins_derivatives_are_those_of_finite_differences(architecture):
    method = Method(0.1, feedback="teacher")
    net, numbered, _ = problem(architecture, method, output_activation="softmax")
    twin, example = BatchTwin(net, method), max(numbered, key=lambda each: len(each[0]))
    every = np.eye(len(twin.flat))
    above, below = (
        twin.run(twin.flat + step * every, *example, twin.start)[0] for step in (1e-6, -1e-6)
    )
    np.testing.assert_allclose(
        twin.slopes(every, *example, twin.start)[0], (above - below) / 2e-6, atol=1e-7
    )


@pytest.mark.parametrize("architecture", ARCHITECTURES)
@pytest.mark.parametrize("name", METHODS)
def test_each_method_agrees_with_the_twin(architecture, name):
    method = Method(0.05, **METHODS[name])
    activation = "logistic" if name == "momentum" else "tanh"
    fixed = {"activation": activation, "output_activation": OUTPUTS.get(name, "softmax")}
    assert_learns_like_the_twin(*problem(architecture, method, **fixed), method)


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_codes_agree_with_the_twin(architecture):
    rng, method = np.random.default_rng(2), Method(0.05, batch_size=4, feedback="own")
    codes = {"input_codes": rng.normal(size=(3, 5)), "output_codes": rng.normal(size=(3, 10))}
    assert_learns_like_the_twin(*problem(architecture, method, **codes), method)


@pytest.mark.parametrize("architecture", ARCHITECTURES)
@pytest.mark.parametrize(("hidden", "outputs"), [(13, 9), (41, 140), (130, 2)])
def test_the_gradient_is_right_at_sizes_that_use_every_tile(architecture, hidden, outputs):
    method = Method(1, batch_size=7)
    net, numbered, corpus = problem(
        architecture, method, hidden, outputs, 7, output_activation="softmax"
    )
    learner, twin = BatchLearner(net, corpus, method), BatchTwin(net, method)
    learner.learn(np.arange(7))
    gradient = twin.flat - BatchTwin(learner.network(), method).flat
    directions = np.random.default_rng(3).normal(size=(3, len(gradient)))
    expected = np.mean([twin.slopes(directions, *each, twin.start)[0] for each in numbered], axis=0)
    np.testing.assert_allclose(directions @ gradient, expected, rtol=1e-3, atol=1e-4)


@pytest.mark.parametrize("name", TORCH["cases"])
def test_fit_takes_the_steps_that_pytorch_took(name):
    case = TORCH["cases"][name]
    net = srnlab.from_torch(*case["before"], inputs="abc", outputs="xyz", nonlinearity="tanh")
    learned = srnlab.fit(
        net, TORCH["pairs"], 0.05, "-", batch_size=4, gradient_clip=2, **case["options"]
    )
    for ours, theirs in zip(srnlab.to_torch(learned), case["after"], strict=True):
        assert list(ours) == list(theirs)
        for array in ours:
            np.testing.assert_allclose(ours[array], theirs[array], atol=1e-5)


@pytest.mark.parametrize("architecture", ARCHITECTURES)
@pytest.mark.parametrize("output", ["softmax", "logistic"])
def test_a_networks_pullback_is_that_of_finite_differences(architecture, output):
    net, _, _ = problem(architecture, Method(1, feedback="own"), output_activation=output)
    inputs = np.random.default_rng(0).integers(3, size=(4, 5))
    start, weights = net.states(inputs % 2)[:, -1], np.random.default_rng(1).normal(size=(4, 5, 3))
    ours, expected = (
        each(net, inputs, start)[1](weights)
        for each in (Network.with_pullback, Subject.with_pullback)
    )
    np.testing.assert_allclose(
        ours[:, : net.memory_units], expected[:, : net.memory_units], atol=1e-5
    )


def test_a_logistic_network_goes_to_pytorch_as_the_same_function():
    net, _, _ = problem("srn", Method(1), activation="logistic")
    rnn, readout, start = srnlab.to_torch(net, with_state=True)
    symbols = {"inputs": net.inputs, "outputs": net.outputs}
    back = srnlab.from_torch(rnn, readout, **symbols, nonlinearity="tanh", initial_state=start)
    np.testing.assert_allclose(back.run("abcab").output, net.run("abcab").output, atol=1e-6)


GATED = {"architecture": "lstm", "optimizer": "adam", "batch_size": 16, "train_bias": True}
WEIGHTS = "59bb3a9f3f541c31ee62f8451e0bf8436658cbcff6e8bc19f1806b1eff8b77c4"
HASH = f"""
import srnlab
more = dict(feedback="own", gradient_clip=1, output_activation="softmax", max_epochs=1)
print(srnlab.train("kirov_frank/author/mixed", **{GATED}, **more).weight_hash())
"""


@pytest.mark.slow
def test_the_weights_are_the_same_bits_on_a_cpu_without_vectors():
    plain = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "", "PYTHONWARNINGS": "ignore"}
    for variables in ({}, plain):
        assert (
            execute([sys.executable, "-c", HASH], ROOT / "workflow", **variables).stdout.strip()
            == WEIGHTS
        )


def test_a_gated_network_is_stored_whole(tmp_path):
    net = srnlab.train("kirov_frank/author/mixed", **GATED, feedback="teacher", max_epochs=2)
    net.save(tmp_path / "lstm.npz")
    assert np.load(tmp_path / "lstm.npz")["format_version"] == 3
    for twin in (srnlab.load(tmp_path / "lstm.npz"), pickle.loads(pickle.dumps(net))):
        assert (twin.weight_hash(), twin.cues) == (net.weight_hash(), net.cues)
        assert np.array_equal(twin.run("011FFF").hidden, net.run("011FFF").hidden)


def test_stages_train_one_network_and_give_one_curve():
    study, options = "kirov_frank/author/mixed", GATED | {"target_accuracy": None}
    stages = [{"max_epochs": 2}, {"max_epochs": 3, "learning_rate": 1e-12}]
    staged, first = (
        srnlab.train(study, stages=stages, **options),
        srnlab.train(study, max_epochs=2, **options),
    )
    assert staged.training.curve.presented.tolist() == [500, 1000, 1500, 2000, 2500]
    np.testing.assert_allclose(staged.w_recurrent, first.w_recurrent, atol=1e-8)
    kept = srnlab.checkpoints(study, epochs=[2, 5, 6], stages=stages, **options)
    assert [kept[n].weight_hash() for n in (2, 5)] == [first.weight_hash(), staged.weight_hash()]
    script = srnlab.train(
        "harris_elman/fitted", items=1000, architecture="gru", backpropagation=5, stages=stages
    )
    assert script.training.curve.presented.iloc[-1] >= 50


@pytest.mark.parametrize("is_stream", [False, True])
def test_a_stage_learns_from_its_own_file(tmp_path, is_stream):
    (tmp_path / "a.txt").write_text("a a a a a\n" * 8)
    (tmp_path / "b.txt").write_text("a b a b a b\n" * 8)
    entry = {"file": tmp_path / "b.txt", "task": "predict", "architecture": "gru", "max_epochs": 2}
    entry |= {"stages": [{"file": tmp_path / "a.txt"}, {}], "carry_state": is_stream}
    kept = srnlab.checkpoints("corpora/a", epochs=[2, 4], config={"corpora": {"a": entry}})
    bits = measure.surprisal(kept, ["a b"]).query("symbol == 'b'").bits.tolist()
    assert bits[1] < 1 < 3 < bits[0]


@pytest.mark.parametrize(
    ("study", "settings", "reason"),
    [
        ("kirov_frank/author/mixed", {"optimizer": "adam", "momentum": 0.9}, "Adam has its own"),
        ("kirov_frank/author/mixed", {"backpropagation": 0}, "a number of steps"),
        ("kirov_frank/author/mixed", {"stages": [{"file": "a"}]}, "corpora only"),
        ("kirov_frank/author/mixed", {"batch_size": 501}, "larger than an epoch"),
        ("kirov_frank/printed/mixed", {"architecture": "gru"}, "Set `activation: tanh`"),
        ("harris_elman/printed", {"feedback": "own"}, "recall and `transduce`"),
    ],
)
def test_a_combination_that_makes_no_sense_is_refused(study, settings, reason):
    with pytest.raises(InputError, match=reason):
        srnlab.train(study, **settings)


def test_a_gated_network_that_diverges_is_flagged():
    with pytest.warns(TrainingWarning, match="diverged"):
        srnlab.train(
            "kirov_frank/author/mixed", architecture="gru", learning_rate=100, momentum=0.9
        )


@pytest.mark.parametrize("output", ["linear", "softmax"])
def test_an_error_clip_means_the_same_in_both_kernels(output):
    method = Method(0.1, error_clip=0.2)
    net, numbered, corpus = problem("srn", method, output_activation=output)
    learner, twin, unclipped = BatchLearner(net, corpus, method), Twin(net, 0.2), Twin(net)
    learner.learn(np.arange(len(numbered)))
    for each in (twin, unclipped):
        each.train(numbered, 0.1, (), False, False)
    for name in ("w_input", "w_recurrent", "w_output"):
        np.testing.assert_allclose(learner.network().arrays[name], twin.w[name], atol=2e-5)
        assert not np.allclose(twin.w[name], unclipped.w[name], atol=1e-3)


@pytest.mark.parametrize("architecture", ["gru", "lstm"])
def test_an_error_clip_limits_every_gate_and_is_idle_when_large(architecture):
    net, numbered, corpus = problem(architecture, Method(0.1), count=1)
    assert_learns_like_the_twin(net, numbered, corpus, Method(0.1, error_clip=1e3))
    learner = BatchLearner(net, corpus, Method(1, error_clip=1e-4))
    learner.learn(np.arange(1))
    for name in ("b_hidden", "b_recurrent", "b_output"):
        change = np.abs(learner.network().arrays[name] - net.arrays[name]).max()
        assert 0 < change <= 1.01e-4 * len(numbered[0][0])


def test_a_gradient_clip_is_on_the_whole_gradient_under_plain_training_too():
    method = Method(0.1, gradient_clip=0.3)
    net, numbered, corpus = problem("srn", method)
    learner, twin = learner_for(net, corpus, method), BatchTwin(net, method)
    learner.learn(np.arange(len(numbered)))
    twin.train(numbered)
    expected = twin.named(twin.flat)["w_recurrent"]
    np.testing.assert_allclose(learner.network().w_recurrent, expected, atol=2e-5)
