"""What a function may return, and files that were once read as something else."""

import codecs

import pytest

from srnlab.corpora.parsing.codes import read_codes
from tests.inputs.test_files_as_they_come import CASES, advice, read, refusal

CODE = """
import io, datetime
import numpy as np
import pandas as pd

def table(cells):
    return pd.DataFrame({"input": eval(cells), "target": ["a", "b"]})
def from_parquet():
    return pd.read_parquet(io.BytesIO(table("[['owls', 'hunt'], ['hens']]").to_parquet()))
def in_order(names=None):
    return pd.DataFrame([["01", "odd"], ["11", "even"]], columns=names)
def text():
    return "letters.txt"
"""
PAIRS = ["input", "target"]


@pytest.fixture
def call(saved, forked_user_code):
    file = saved(CODE, "returned.py")
    return lambda function, **arguments: {"call": f"{file}:{function}", **arguments}


@pytest.mark.parametrize(
    "cells", ["list(np.array([[1, 0], [0, 1]]))", "[list(np.array([1, 0])), (0, np.int8(1))]"]
)
def test_arrays_and_lists_of_numpy_numbers_are_words(call, cells):
    assert read(call("table", cells=cells), task="classify")[0] == [("1 0", "a"), ("0 1", "b")]


def test_a_list_stays_words_through_parquet(call):
    assert read(call("from_parquet"), task="classify")[0] == [("owls hunt", "a"), ("hens", "b")]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ("[{'a'}, {'b'}]", "record 1: a cell holds a set"),
        ("[b'ab', b'c']", "record 1: a cell holds a bytes"),
        ("['ab', datetime.date.min]", "record 2: a cell holds a date"),
        ("[np.eye(2), np.eye(2)]", "neither a text nor a list of words"),
        ("['a' * 50_000_000] * 2", "limit of 20 MB"),
    ],
)
def test_no_other_cell_is_printed_into_symbols(call, cells, message):
    assert message in refusal(call("table", cells=cells), task="classify")


@pytest.mark.parametrize("names", [None, ["bits", "parity"]])
def test_the_names_of_columns_are_no_example(call, names):
    found = read(call("in_order", names=names), task="classify", columns=PAIRS)
    assert found == ([("0 1", "odd"), ("1 1", "even")], "")


def test_a_single_text_is_refused(call):
    assert "returned the single text 'letters.txt'" in refusal(call("text"), task="predict")


def test_a_declared_encoding_is_obeyed_or_refused(tmp_path):
    assert "line 3: this is not utf-8" in refusal(
        "one-bad-byte.txt", task="predict", encoding="utf-8"
    )
    marked = tmp_path / "marked.txt"
    marked.write_bytes(codecs.BOM_UTF8 + (CASES / "one-bad-byte.txt").read_bytes())
    assert "line 3: this is not utf-8" in refusal(marked, task="predict")
    for encoding in ("utf-16", "cp1252", "utf-8"):
        marked.write_text("le café", encoding)
        assert read(marked, task="predict")[0][0][0] == "le café"
    assert "line 1: this is not ascii" in refusal(marked, task="predict", encoding="ascii")


def test_steps_need_an_empty_row_unless_they_are_a_stream():
    how = {"task": "predict", "columns": {"input": "word"}, "one_step_a_row": True}
    message = refusal("no-empty-rows.csv", **how)
    assert "no empty row ends a sequence" in message
    [(stream, _)] = read("no-empty-rows.csv", **how, **advice(message)[0])[0]
    assert stream == "owls hunt hens peck corn elk graze"


def test_only_the_files_own_header_repeats_it(saved):
    how = {"task": "transduce", "columns": {"input": "form", "target": "lemma"}}
    rows = read("lemmas.csv", **how)[0]
    assert len(rows) == 4
    assert read(saved(2 * (CASES / "lemmas.csv").read_text()), **how)[0] == 2 * rows


@pytest.mark.parametrize("file", ["count-first.train", "counted.txt"])
def test_lines_that_state_their_lengths_need_a_function(file):
    message = refusal(file, task="predict")
    assert "every line begins with its own length" in message
    assert len(read(file, task="predict", **advice(message)[-1])[0]) > 3


def test_features_may_be_plus_and_minus():
    assert read_codes(CASES / "plus-minus.csv", None) == {"b": [1, 0], "t": [-1, 0], "i": [1, 1]}


def test_a_list_of_one_word_is_one_word():
    assert read("one-word-lists.jsonl", task="transduce")[0][0] == ("walk once", "WALK")


def test_a_missing_tag_is_no_target(saved):
    assert read("untagged.conllu")[0] == [("Owls hunt", "NOUN VERB"), ("Hens peck", "NOUN")]
    bare = saved((CASES / "untagged.conllu").read_text() + "1\tSo" + 8 * "\t_", "bare.conllu")
    assert "left out 1 sentence without any target" in read(bare)[1]


def test_an_apostrophe_is_taken_off_in_spreadsheets_only(saved):
    lines = saved('{"input": "\'- a", "target": "x y"}', "a.jsonl")
    treebank = saved("1\t'-\t_\tx" + 6 * "\t_" + "\n2\ta\t_\ty" + 6 * "\t_", "a.conllu")
    assert read(lines)[0] == read(treebank)[0] == [("'- a", "x y")]
    assert read(saved("input,target\n'- a,x y", "a.csv"))[0] == [("- a", "x y")]
