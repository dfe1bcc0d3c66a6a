"""Surprisal is the same number however a model is wrapped, and whatever else is scored."""

import numpy as np
import pandas as pd
import pytest

import srnlab
from srnlab import measure
from srnlab.engine.corpus import line_example
from srnlab.engine.outcome import Outcome
from srnlab.errors import InputError
from srnlab.store.corpora import write_examples
from srnlab.store.networks import Block, write_block

pytestmark = pytest.mark.usefixtures("general_kernel")
CODES = "symbol,x,y,z\nb,1,0,0\nd,0,1,0\na,0,0,1\ni,0,1,1\n"


def constant_model(logits, **options):
    rnn = {"weight_ih_l0": np.zeros((3, 4)), "weight_hh_l0": np.zeros((3, 1))}
    readout = {"weight": np.zeros((3, 1)), "bias": logits}
    return srnlab.from_torch(
        rnn, readout, inputs=["<s>", *"abc"], outputs="abc", nonlinearity="tanh", **options
    )


@pytest.mark.parametrize("activation", [None, "softmax"])
def test_a_pytorch_models_outputs_are_logits(activation):
    model = constant_model([-1, -3, -3], output_activation=activation)
    bits = measure.surprisal(model, ["abc"]).bits
    assert bits.tolist() == pytest.approx([0.35, 3.23, 3.23], abs=0.005)
    assert model.run("a").output[0, 0] == pytest.approx(0.787 if activation else -1, abs=1e-3)


def test_an_embedding_is_a_factor_of_the_input_weights():
    rng = np.random.default_rng(0)
    table, w_input = rng.normal(size=(3, 5)), rng.normal(size=(8, 5))
    rest, readout = {"weight_hh_l0": rng.normal(size=(8, 2))}, {"weight": np.eye(2)}
    symbols = {"inputs": "abc", "outputs": "xy"}
    embedded = srnlab.from_torch(
        rest | {"weight_ih_l0": w_input}, readout, embedding={"weight": table}, **symbols
    )
    plain = srnlab.from_torch(rest | {"weight_ih_l0": w_input @ table.T}, readout, **symbols)
    np.testing.assert_allclose(embedded.run("cab").output, plain.run("cab").output, atol=1e-6)


def trained(folder, text, **settings):
    (folder / "text.txt").write_text(text, "utf-8")
    (folder / "codes.csv").write_text(CODES)
    entry = {"file": folder / "text.txt", "task": "predict", "hidden_units": 13} | settings
    return srnlab.train("corpora/a", config={"corpora": {"a": entry}}, max_epochs=3)


@pytest.fixture(scope="module")
def coded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("coded")
    return trained(folder, "ba\ndii\nbadii\n", codes=folder / "codes.csv")


@pytest.fixture(scope="module")
def words(tmp_path_factory):
    return trained(tmp_path_factory.mktemp("words"), "le café dort\nle chat mange\n")


def test_a_lines_bits_do_not_depend_on_its_company(coded, tmp_path):
    alone = measure.surprisal(coded, ["ba"]).bits.tolist()
    assert measure.surprisal(coded, ["ba", "iiii", "dbdb"]).bits[:3].tolist() == pytest.approx(
        alone
    )
    coded.save(tmp_path / "coded.npz")
    assert measure.surprisal(srnlab.load(tmp_path / "coded.npz"), ["ba"]).bits.tolist() == alone
    assert coded.output_spread is not None


def test_a_coded_network_stored_without_its_spread_gets_it_when_loaded(coded, tmp_path):
    data, study = tmp_path / "data", tmp_path / "data/corpora/a"
    (study / "corpus").mkdir(parents=True)
    write_examples(study / "corpus/train.csv", [line_example(s) for s in ("ba", "dii", "badii")])
    (study / "training.csv").write_text("seed,file\n0,seeds.npz\n1,seeds.npz\n")
    older = coded.replace(output_spread=None)
    outcomes = [Outcome(seed, older, "finished", coded.training.points) for seed in range(3)]
    write_block(study / "seeds.npz", Block(outcomes, {"task": "predict", "carry_state": False}, ""))
    assert srnlab.load(study / "seeds.npz", 1).output_spread is None
    assert srnlab.load("corpora/a", 1, data).output_spread == coded.output_spread
    spreads = {seed: net.output_spread for seed, net in srnlab.load_all("corpora/a", data).items()}
    assert spreads == {0: coded.output_spread, 1: coded.output_spread}


def test_a_wrapper_that_changes_nothing_keeps_the_bits(coded, words):
    for model, line in ((coded, "ba"), (words, "le chat"), (constant_model([-1, -3, -3]), "ab")):
        wrapped = measure.surprisal(srnlab.perturb(model), [line])
        pd.testing.assert_frame_equal(wrapped, measure.surprisal(model, [line]))


@pytest.fixture(scope="module")
def recalling():
    return srnlab.train("kirov_frank/printed/mixed", 0, max_epochs=20)


ARGUMENTS = {"errors": ["mixed", 4], "patching": ["mixed", np.eye(20)[:4]], "fixed_points": ["B"]}


def test_a_wrapper_has_no_weights_to_make_a_linear_copy_of(recalling):
    with pytest.raises(srnlab.InputError, match="only a simple network"):
        measure.linear_recall(srnlab.perturb(recalling))


@pytest.mark.parametrize(
    "name", sorted(set(measure.__all__) - {"surprisal", "stimuli", "linear_recall"})
)
def test_a_wrapper_that_changes_nothing_keeps_every_measure(recalling, name):
    arguments = ARGUMENTS.get(name, ["mixed", 2] if name == "transpositions" else [])
    wrapped = getattr(measure, name)(srnlab.perturb(recalling), *arguments)
    pd.testing.assert_frame_equal(wrapped, getattr(measure, name)(recalling, *arguments))


@pytest.mark.parametrize(
    "line", ["le cafe\u0301 dort", "<s> le café dort </s>", "le\tcafé  dort\n"]
)
def test_a_line_is_read_as_a_file_is(words, line):
    expected = measure.surprisal(words, ["le café dort"])
    pd.testing.assert_frame_equal(measure.surprisal(words, [line]), expected)


def test_a_stream_of_letters_has_a_space_between_lines(tmp_path):
    net = trained(tmp_path, "ab ba\nba ab\n", symbols="characters", carry_state=True)
    assert "".join(measure.surprisal(net, ["ab", "ba"]).symbol) == "b␣ba␣"


def test_an_empty_line_keeps_its_number(words):
    assert measure.surprisal(words, ["le", "", "chat"]).sequence.tolist() == [1, 1, 3, 3]


def test_a_table_is_refused_and_unknown_words_are_named(words):
    with pytest.raises(InputError, match="give one column"):
        measure.surprisal(words, pd.DataFrame({"le": ["le chat"]}))
    with pytest.warns(srnlab.UnknownSymbolWarning, match="'court', 'courent'|'courent', 'court'"):
        measure.surprisal(words, ["le chat court", "le chat courent"])


def test_a_streams_checkpoints_go_past_its_last_epoch(tmp_path):
    (tmp_path / "text.txt").write_text("ab ba\nba ab\n")
    entry = {"file": tmp_path / "text.txt", "task": "predict", "carry_state": True}
    entry |= {"symbols": "characters", "hidden_units": 13, "max_epochs": 2}
    config = {"corpora": {"a": entry}}
    [later] = srnlab.checkpoints("corpora/a", epochs=[5], config=config).values()
    assert later.weight_hash() == srnlab.train("corpora/a", 0, config, max_epochs=5).weight_hash()
