"""Networks go to PyTorch and come from it as the same function, or are refused."""

import json

import numpy as np
import pytest

import srnlab
from srnlab import InputError, measure
from tests.project import ROOT

LAYERS = json.loads((ROOT / "tests/fixtures/torch-layers.json").read_text())
TEXT = "abcacbba"


def brought_in(name, **options):
    layer = LAYERS[name]
    options = {"inputs": "abc", "outputs": "xy", **options}
    return srnlab.from_torch(layer["rnn"], layer["readout"], **options)


def test_a_simple_layers_state_dict_needs_its_nonlinearity():
    with pytest.raises(InputError, match="Give nonlinearity="):
        brought_in("relu")
    with pytest.raises(InputError, match="has tanh units"):
        brought_in("gru", nonlinearity="relu")


def test_a_module_tells_its_nonlinearity():
    class Rectified:
        nonlinearity = "relu"

        def state_dict(self):
            return LAYERS["relu"]["rnn"]

    net = srnlab.from_torch(Rectified(), LAYERS["relu"]["readout"], inputs="abc", outputs="xy")
    np.testing.assert_allclose(net.run(TEXT).output, LAYERS["relu"]["outputs"], atol=1e-6)


def test_a_vocabulary_goes_by_its_numbers():
    net = brought_in("gru", inputs={"c": 2, "a": 0, "b": 1}, outputs={1: "y", 0: "x"})
    assert net.outputs == ("x", "y")
    np.testing.assert_allclose(net.run(TEXT).output, LAYERS["gru"]["outputs"], atol=1e-6)
    for inputs, message in (({"a": 1, "b": 2, "c": 3}, "from 0 up"), ({*"abc"}, "no order")):
        with pytest.raises(InputError, match=message):
            brought_in("gru", inputs=inputs)


def test_logits_are_fitted_as_a_softmax_is_and_stay_logits():
    pairs = [("abc", "xyx")] * 20
    logits = srnlab.fit(brought_in("gru"), pairs)
    softmax = srnlab.fit(brought_in("gru", output_activation="softmax"), pairs)
    assert logits.weight_hash() == softmax.weight_hash() != brought_in("gru").weight_hash()
    assert (logits.output_activation, logits.logits) == ("linear", True)


def test_the_printed_network_makes_the_same_errors_after_a_round_trip():
    net = srnlab.train("kirov_frank/printed/forward", 0, max_epochs=20)
    with pytest.raises(InputError, match="with_state=True"):
        srnlab.to_torch(net)
    rnn, readout, start = srnlab.to_torch(net, with_state=True)
    symbols = {"inputs": net.inputs, "outputs": net.outputs}
    back = srnlab.from_torch(rnn, readout, **symbols, nonlinearity="tanh", initial_state=start)
    errors = [measure.errors(each, "forward", lengths=4).error for each in (net, back)]
    np.testing.assert_allclose(*errors)


def test_an_lstms_start_state_is_a_pair():
    net = brought_in("lstm")
    net = net.replace(initial_state=np.linspace(-1, 1, 2 * net.hidden_units))
    rnn, readout, (hidden, cells) = srnlab.to_torch(net, with_state=True)
    assert hidden.shape == cells.shape == (1, net.hidden_units)
    back = srnlab.from_torch(
        rnn, readout, inputs="abc", outputs="xy", initial_state=(hidden, cells)
    )
    assert back.weight_hash() == net.weight_hash()
