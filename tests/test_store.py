import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import srnlab
from srnlab import InputError
from srnlab.engine.corpus import Example
from srnlab.files import replacing
from srnlab.store.corpora import read_examples, write_examples
from srnlab.store.networks import read_block, write_block
from srnlab.store.tables import read_table, write_csv, write_table
from tests.project import ROOT

FORMAT_1 = ROOT / "tests/fixtures/networks-format-1.npz"
WORDS = ["007", "NA", "no", "1e5", "=1+1", "'=x", "'", "-", "@a", 'a"b', "a,b", "é", "true"]


@given(st.lists(st.sampled_from([*WORDS, "", " a "]), min_size=1, max_size=6), st.floats())
def test_a_csv_table_comes_back_as_it_went_in(tmp_path_factory, words, number):
    frame = pd.DataFrame({"x": number, "word": words, "whole": 3.0, "n": 7, "=flag": True})
    path = tmp_path_factory.getbasetemp() / "table.csv"
    write_table(path, frame)
    pd.testing.assert_frame_equal(read_table(path), frame, check_exact=True)


def test_no_exported_text_starts_a_formula():
    file = io.BytesIO()
    write_csv(pd.DataFrame({"=head": ["=1+1", "+1", "-a", "@x", "\tx"], "number": -1.5}), file)
    seen = pd.read_csv(io.BytesIO(file.getvalue()))
    assert all(text.startswith("'") for text in [seen.columns[0], *seen.iloc[:, 0]])
    assert (seen.number == -1.5).all()


def test_examples_come_back_as_they_went_in(tmp_path):
    examples = [Example([word], [word], 0.1, [[word, "b"]]) for word in WORDS] + [
        Example(WORDS, WORDS)
    ]
    write_examples(tmp_path / "corpus.csv", examples)
    assert read_examples(tmp_path / "corpus.csv") == examples


def test_networks_in_format_1_open_whole(tmp_path):
    block = read_block(FORMAT_1)
    assert [(o.seed, o.status, o.epochs) for o in block.outcomes] == [
        (0, "capped", 2),
        (1, "capped", 2),
    ]
    assert (block.settings["task"], block.fingerprint) == ("backward", "0123456789abcdef")
    with np.load(FORMAT_1) as raw:
        assert np.array_equal(block.outcomes[1].network.w_input, raw["w_input"][1])
        assert np.array_equal(np.column_stack(block.outcomes[1].curve), raw["curves"][2:])
    write_block(tmp_path / "again.npz", block)
    again = read_block(tmp_path / "again.npz")
    assert again.outcomes[1].network.weight_hash() == block.outcomes[1].network.weight_hash()


def test_a_later_format_and_a_cut_file_are_named(tmp_path):
    with np.load(FORMAT_1) as raw:
        np.savez(tmp_path / "later.npz", **{**raw, "format_version": 99})
    with pytest.raises(InputError, match=r"format 99.*Upgrade"):
        read_block(tmp_path / "later.npz")
    (tmp_path / "cut.npz").write_bytes(FORMAT_1.read_bytes()[:900])
    with pytest.raises(InputError, match=r"cut\.npz cannot be read.*Delete it"):
        read_block(tmp_path / "cut.npz")


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "result.csv"
    path.write_text("old")
    (tmp_path / ".partial-0123abcd-result.csv").write_text("from a killed job")

    def fail():
        with replacing(path) as partial:
            partial.write_text("half")
            raise OSError("No space left on device")

    with pytest.raises(OSError, match="No space"):
        fail()
    assert [(p.name, p.read_text()) for p in tmp_path.iterdir()] == [("result.csv", "old")]


def test_networks_in_format_2_open_whole():
    net = srnlab.load(ROOT / "tests/fixtures/networks-format-2.npz")
    assert (net.output_activation, net.input_codes.tolist()) == ("softmax", [[1, 0], [0.5, 0.5]])
    odds = np.exp(np.tanh([1, 1.5]))  # the features' weights are 1 and 2, and the outputs' 1 and 0
    np.testing.assert_allclose(net.run("ab").output[:, 0], odds / (odds + 1))
