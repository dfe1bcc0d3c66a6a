import runpy

import numpy as np
import openpyxl
import pytest

from srnlab import InputError
from srnlab.corpora.measuring.baselines import baseline_responses
from srnlab.corpora.parsing.reader import read_splits
from srnlab.corpora.settings import FileFormat
from srnlab.engine.corpus import Corpus, Example, alphabets
from srnlab.paths import EXAMPLES

HOW = dict.fromkeys(["symbols", "no_target", "encoding", "sheet"])
EXPECTED = [Example([*"0011"], [*"1100"], 0.5), Example([*"é1"], [*"NA"], 2)]
ROWS = [["input", "target", "weight"], ["0011", "1100", 0.5], ["é1", "NA", 2]]


@pytest.fixture
def read(tmp_path):
    def examples(content, saved_as="utf-8", test=None, **how):
        path = tmp_path / "table"
        if isinstance(content, str):
            path.write_bytes(content.encode(saved_as))
        else:
            book = openpyxl.Workbook()
            for row in content:
                book.active.append(row)
            book.save(path)
        if test:
            (tmp_path / "test").write_text(test)
        tables = read_splits(path, tmp_path / "test" if test else None, FileFormat(**HOW | how))
        return tables["test" if test else "train"]

    return examples


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "input,target,weight\n0011,1100,0.5\né1,NA,2",
        "input;target;weight\r\n0011;1100;0,5\r\né1;NA;2\r\n",
        "input\ttarget\tweight\r0011\t1100\t0,5\ré1\tNA\t2\r",
        'input,target,weight\n"0011","1100","0,5"\n"é1","NA","2"\n',
        "Mine, v2;;\n\n;;\n INPUT ; Target ;Weight;\n\n 0011 ; 1100 ;50%;\n;;;\né1;NA;2,0;\n",
        'sep=,\nnote,weight,target,input\nx,5e-1,"=""1100""","=""0011"""\n,2,NA,é1\n',
    ],
)
def test_a_table_is_the_same_however_it_is_saved(read, text, encoding):
    assert read(text, encoding) == EXPECTED


def test_a_workbook_is_the_same_table(read):
    assert (
        read(ROWS) == read([["A title"], [], *[[None, *row] for row in ROWS], [None]]) == EXPECTED
    )


def test_another_code_page_can_be_named(read):
    assert read("input,target\nда,ад", "cp1251", encoding="cp1251")[0].input == ["д", "а"]


def test_an_encoding_that_does_not_exist_is_refused(read):
    with pytest.raises(ValueError, match="no encoding is called 'cp9999'"):
        read("input,target\nab,ba", encoding="cp9999")


def test_a_space_in_any_cell_means_words(read):
    text = "input,target\nNA,007\nno  on,1e3 =x\n"
    assert [(e.input, e.target) for e in read(text)] == [
        (["NA"], ["007"]),
        (["no", "on"], ["1e3", "=x"]),
    ]
    assert read("input,target\na b,bca", symbols="characters")[0].input == ["a", "␣", "b"]
    assert read("input,target\nab,cd", symbols="words")[0].input == ["ab"]


def test_a_test_file_is_split_like_its_training_file(read):
    assert read("input,target\nab cd,cd ab", test="input,target\nab,cd") == [
        Example(["ab"], ["cd"])
    ]
    with pytest.raises(InputError, match=r"test, row 2: .*unknown input symbol 'c'.*a, b"):
        read("input,target\nab,ba", test="input,target\nac,ba")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "the file is empty"),
        ("input,target\n\n", "no examples under the header"),
        ("0011,1100\n", "column names `input` and `target`"),
        (
            "Title\ninput,target\nab,ba\n\n11,1100\n",
            "row 5: the input has 2 characters and the target 4.*as Text",
        ),
        ("input,target\nab,\n", "row 2: the target cell is empty"),
        ("input,target,weight\nab,ba,-1\n", "row 2: the weight -1 is negative"),
        ("input,target,weight\nab,ba,1\nab,ba,\n", "row 3: the weight is missing"),
        ("input,target,weight\nab,ba,nan\n", "row 2: the weight 'nan' is not a number"),
        ("input,target,weight\nab,ba,0\n", "add up to 0"),
        ("input,target,weight\nab,ba,0,5\n", "row 2: it has more cells than the header"),
        ("input;target;weight\nab;ba;1,000\n", "row 2: .*decimal mark or a thousands separator"),
        ("input;target;weight\nab;ba;1.000\n", "row 2: .*decimal mark or a thousands separator"),
        ("input,target,weights\nab,ba,2\n", "rename the column 'weights'"),
        ("input,target,input\nab,ba,a\n", "two columns called input"),
        ('input,target\nab,"ba\nab,ba\n', "row 2: .*Close its quote"),
        ("input,target,legal\nab,ba,a b\n", "row 2: at step 1, the target 'b' is not legal"),
        ("input,target,legal\nab,ba,b\n", "row 2: legal has 1 steps"),
        (f"input,target\n{'a' * 1001},{'a' * 1001}\n", "row 2: this passes the limit"),
        (
            [["input", "target"], ["01", "10"], [11, "1100"]],
            "row 3: the input cell is stored as a number.*as Text",
        ),
    ],
    ids=lambda value: str(value)[-25:],
)
def test_a_faulty_table_is_refused_with_the_row_and_the_mend(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_the_baseline_answers_from_the_current_input_by_weight():
    examples = [Example("aa", "xx", 1), Example("ab", "y_", 3), Example("b", "x", 0.1)]
    corpus = Corpus(examples, *alphabets(examples, "_"), "_")
    assert "".join(np.array(corpus.outputs)[baseline_responses(corpus, corpus)]) == "yyyxx"


def test_the_shipped_examples_are_what_their_generator_writes():
    for name, rows in runpy.run_path(EXAMPLES / "make_corpora.py")["TABLES"].items():
        examples = read_splits(EXAMPLES / name, None, FileFormat(**HOW))["train"]
        assert {("".join(e.input), "".join(e.target), e.weight) for e in examples} == {
            r[:3] for r in rows
        }
    reber = {
        "".join(e.input): e
        for e in read_splits(EXAMPLES / "reber.csv", None, FileFormat(**HOW))["train"]
    }
    assert ["".join(sorted(step)) for step in reber["BTXS"].legal] == ["PT", "SX", "SX", "E"]
