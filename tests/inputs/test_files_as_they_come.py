"""Files in the layouts of public data sets. Each refusal's advice is tested by following it."""

import re

import numpy as np
import pytest
import yaml

import srnlab
from srnlab import InputError, measure
from srnlab.config.loading import load_config
from srnlab.corpora.parsing.codes import read_codes
from srnlab.corpora.parsing.contents import read_contents
from srnlab.engine.corpus import Corpus, Example
from tests.project import ROOT

pytestmark = pytest.mark.usefixtures("general_kernel")
CASES = ROOT / "tests/fixtures/cases"


def config(file, **entry):
    file = file if isinstance(file, dict) else CASES / file
    return {"corpora": {"x": {"file": file, **entry}}}


def read(file, split="train", **entry):
    """Give the examples as (input, target) texts without markers, and the warnings."""
    contents = read_contents(load_config(overrides=[config(file, **entry)]).corpora.settings("x"))
    added = {"<s>", "</s>", "<go>", "<none>"}
    rows = [
        tuple(" ".join(s for s in part if s not in added) for part in each[:2])
        for each in contents.splits[split]
    ]
    return rows, " ".join(contents.summary.notes)


def refusal(file, **entry):
    with pytest.raises(InputError) as caught:
        read(file, **entry)
    return str(caught.value)


def advice(message):
    """Give the settings that a message spells out, in its order."""
    return [yaml.safe_load(text) for text in re.findall(r"`(\w+: [^`]+)`", message)]


@pytest.mark.parametrize(
    ("file", "entry", "which", "count", "first"),
    [
        ("own-header.csv", {"task": "classify"}, 0, 4, None),
        (
            "phrasal.tsv",
            {"task": "transduce", "columns": ["input", "target"]},
            0,
            5,
            ("g i v e ␣ u p", "g a v e ␣ u p"),
        ),
        (
            "phrasal.tsv",
            {"task": "transduce", "columns": ["input", "target"]},
            1,
            5,
            ("give up", "gave up"),
        ),
        ("token-rows.tsv", {}, 0, 2, ("The dog ran", "DET NOUN VERB")),
        ("token-rows.tsv", {"symbols": "words"}, 0, 2, ("The dog ran", "DET NOUN VERB")),
        (
            "three.tsv",
            {"task": "transduce", "columns": ["input", "target"]},
            0,
            2,
            ("w a l k", "w a l k e d"),
        ),
        ("three.tsv", {"task": "transduce"}, 1, 2, ("w a l k", "w a l k e d")),
        (
            "lexicon.txt",
            {
                "task": "transduce",
                "symbols": ["characters", "words"],
                "pattern": r"(?P<input>\S+) (?P<target>.*)",
            },
            None,
            None,
            ("c a t", "K AE T"),
        ),
        (
            "own-header.csv",
            {"task": "classify", "columns": {"input": "string", "target": "grammatical"}},
            None,
            4,
            None,
        ),
    ],
)
def test_following_the_advice_reads_the_file(file, entry, which, count, first):
    mend = {} if which is None else advice(refusal(file, **entry))[which]
    rows, warnings = read(file, **entry | mend)
    assert len(rows) == (count or len((CASES / file).read_text().splitlines()))
    assert rows[0] == first if first else len({label for _, label in rows}) == 2
    assert not warnings


@pytest.mark.parametrize("file", ["own-header.csv", "three.tsv", "pairs.jsonl"])
def test_no_refusal_advises_reading_a_table_as_prose(file):
    assert "predict" not in refusal(file, task="classify")


def test_a_header_that_was_read_as_an_example_is_warned_of():
    assert (
        "'grammatical'" in read("own-header.csv", task="classify", columns=["input", "target"])[1]
    )
    assert "Did you mean 'string'" in refusal(
        "own-header.csv", columns={"input": "strng", "target": "grammatical"}
    )


def test_steps_that_are_classified_alone_are_warned_of():
    mend = advice(read("token-rows.tsv", task="classify")[1])
    assert len(read("token-rows.tsv", **mend[0], **mend[1])[0]) == 2


def test_files_that_are_split_differently_stop_the_run():
    names = ["spacing-train.csv", "spacing-test.csv"]
    for train, test in (names, names[::-1]):
        assert "split differently" in refusal(train, task="classify", test_file=CASES / test)


def test_a_table_under_predict_is_refused_with_a_mend_that_works(saved):
    table = saved('id,text\n1,"a b, c"\n2,b a\n', "texts.csv")
    assert advice(refusal(table, task="predict")) == [{"columns": {"input": "NAME"}}]
    assert [row for row, _ in read(table, task="predict", columns={"input": "text"})[0]] == [
        "a b, c",
        "b a",
    ]


def test_a_pattern_takes_counts_off_and_names_a_line_that_does_not_match():
    rows, _ = read("counted.txt", task="predict", pattern=r"\d+ \d+ ?(?P<input>.*)")
    assert rows[0][0] == "0 1"
    assert "line 1: '3 2' does not match" in refusal(
        "counted.txt", task="predict", pattern=r"\d+ \d+ (?P<input>.+)"
    )
    assert "all of the line" in refusal("counted.txt", task="predict", pattern=r"(?P<input>\d)")


def test_comments_are_skipped_and_rows_keep_their_numbers(saved):
    how = {"comment": "#", "one_step_a_row": True, "columns": [None, "input", "target"]}
    assert read("tagged.tsv", **how)[0] == [
        ("Owls hunt", "NOUN VERB"),
        ("A fox slept", "DET NOUN VERB"),
    ]
    inside = saved('1\ta\tX\n# an "open quote\n2\tb\tY\n\n1\tc\tX\n2\td\t\n')
    assert "row 6: the target cell is empty" in refusal(inside, **how)
    words, _ = read("tagged.tsv", **how | {"task": "predict", "columns": [None, "input", None]})
    assert [row for row, _ in words] == ["Owls hunt", "A fox slept"]


def test_empty_lines_are_counted():
    assert "left out 2 empty lines" in read("empty-strings.txt", task="predict")[1]


def test_what_cannot_be_read_for_sure_is_refused_with_its_place(saved):
    assert "row 3: the label <none> is reserved" in refusal(
        saved("input,label\nab,x\nba,<none>\n"), task="classify"
    )
    with pytest.raises(InputError, match=r"row 2: .*thousands"):
        read_codes(CASES / "codes-thousands.csv", None)


def test_codes_may_be_ten_and_have_the_symbol_last(saved):
    assert read_codes(saved("size,voiced,symbol\n10,1,a\n5,0,b\n"), None) == {
        "a": [10, 1],
        "b": [5, 0],
    }
    assert read_codes(saved("symbol;x\na;0,5\nb;1,250\n"), None) == {"a": [0.5], "b": [1.25]}


def test_a_target_that_training_lacks_counts_as_wrong():
    entry = {
        "task": "transduce",
        "columns": ["input", "target"],
        "test_file": CASES / "unseen-test.tsv",
    }
    rows, warning = read("unseen-train.tsv", "test", **entry)
    assert "of 1 row, which must count as wrong" in warning
    assert "<unk>" in rows[0][1]
    corpus = Corpus([Example("aa", ["x", "<unk>"])], "a", "xy")
    assert not any(corpus.is_right(np.array([0, unit]))[1] for unit in (-1, 0, 1))
    network = srnlab.train("corpora/x", config=config("unseen-train.tsv", **entry), max_epochs=0)
    errors = measure.errors(network, examples=[(["<go>"], ["<unk>"])])
    assert errors.error.tolist() == [1]


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"pattern": "("}, "no regular expression"),
        ({"pattern": "(?P<input>.*)"}, "named groups `input` and `target`"),
        ({"columns": ["input", "taget"]}, "Did you mean 'target'"),
        ({"columns": {"input": "a", "target": "a"}}, "twice"),
        ({"task": "classify", "one_step_a_row": True}, "does not go with"),
        ({"stimuli": "pairs.csv"}, "does not go with"),
    ],
)
def test_settings_that_cannot_work_are_named(entry, message):
    assert message in refusal("three.tsv", **entry)
