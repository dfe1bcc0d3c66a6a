import numpy as np
import pytest

import srnlab
from srnlab import InputError
from tests.engine.test_kernel import KINDS, random_case
from tests.engine.twin import Twin


def small(**changes):
    weights = {"w_input": [[1, -1]], "w_recurrent": [[0.5]], "w_output": [[1], [-1]]}
    return srnlab.Network(**(weights | {"inputs": "ab", "outputs": "xy"} | changes))


def test_a_worked_example():
    trace = small(b_hidden=0.25).run("ab")
    first = np.tanh(1.25)
    np.testing.assert_allclose(trace.hidden[:, 0], [first, np.tanh(0.5 * first - 0.75)])
    assert trace.symbols == ["x", "y"]
    assert list(trace.to_frame()) == ["step", "input", "symbol", "output_x", "output_y", "hidden_1"]


@pytest.mark.parametrize("kind", KINDS)
def test_run_agrees_with_the_twin(kind):
    network, *_ = random_case(13, 3, *kind, start=0.5)
    twin = Twin(network)
    states, outputs = twin.forward([0, 4, 2, 2], twin.start)
    trace = network.run(["a", "e", "c", "c"])
    np.testing.assert_allclose(trace.hidden, states[1:], atol=1e-12)
    np.testing.assert_allclose(trace.output, outputs, atol=1e-12)


def test_a_run_continues_from_a_given_state():
    network, *_ = random_case(13, 3, "tanh", "linear")
    whole = network.run("abcde")
    assert np.array_equal(network.run("de", state=whole.hidden[2]).hidden, whole.hidden[3:])


def test_networks_are_immutable():
    weights = np.array([[0.5]], np.float32)
    network = small(w_recurrent=weights)
    weights[0, 0] = 9
    assert network.w_recurrent[0, 0] == 0.5
    with pytest.raises(ValueError, match="read-only"):
        network.w_input[0, 0] = 2
    with pytest.raises(AttributeError, match="immutable"):
        network.activation = "logistic"


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: small().run("abc"), "unknown input symbol 'c'.*a, b"),
        (lambda: small().run("a", state=[1, 2]), r"state must have shape \(1,\)"),
        (lambda: small(w_input=[[1], [2]]), "w_input must have shape.*to-unit"),
        (lambda: small(inputs="aa"), "none twice"),
        (lambda: small(activation="sine"), "tanh, logistic"),
        (lambda: srnlab.fit(small(), [("ab", "x")]), "example 1 has 2 input and 1 target"),
        (lambda: srnlab.fit(small(), [("a", "z")]), "unknown target symbol 'z'"),
        (lambda: srnlab.fit(small(), ("ab", "xy")), "must be a pair"),
        (lambda: srnlab.fit(small(), [("a", "x")], learning_rate=np.nan), "learning_rate"),
        (
            lambda: srnlab.train("kirov_frank/autor/mixed"),
            "Did you mean 'kirov_frank/author/mixed'",
        ),
        (lambda: srnlab.train("harris_elman/fitted", hiden_units=3), "Did you mean 'hidden_units'"),
        (lambda: srnlab.train("harris_elman/fitted", seed=-1), "seed must be"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(InputError, match=message):
        mistake()


def test_nothing_in_gives_nothing_out():
    assert small().run("").symbols == []
    network, *_ = random_case(13, 3, "tanh", "linear")
    assert srnlab.fit(network, []).weight_hash() == network.weight_hash()
