"""Texts, labelled strings and pairs, and files that could be misread."""

import runpy
import tracemalloc
from collections import Counter
from itertools import product

import numpy as np
import openpyxl
import pytest

import srnlab
from srnlab import InputError, measure
from srnlab.analysis.surprisal import counted_bits
from srnlab.corpora.measuring.baselines import baseline
from srnlab.corpora.parsing.codes import read_codes
from srnlab.corpora.parsing.reader import read_splits
from srnlab.corpora.settings import FileFormat
from srnlab.engine.corpus import Corpus, Example, line_example
from srnlab.paths import EXAMPLES
from srnlab.plotting.fonts import legible
from tests.project import ROOT

pytestmark = pytest.mark.usefixtures("general_kernel")
CASES = ROOT / "tests/fixtures/cases"


def pairs(file, test_file=None, **how):
    examples = read_splits(file, test_file, FileFormat(**how))["test" if test_file else "train"]
    return [(" ".join(each.input), " ".join(each.target)) for each in examples]


@pytest.fixture
def saved(tmp_path):
    def save(text, name="file", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


def trained(**entry):
    return srnlab.train("corpora/x", config={"corpora": {"x": {"hidden_units": 13, **entry}}})


@pytest.mark.parametrize(
    ("name", "how", "row", "expected"),
    [
        ("one-phrase.csv", {"symbols": "words"}, 0, ("blick", "blicked")),
        ("token-a-row.tsv", {"symbols": "words", "task": "aligned"}, 1, ("hen", "NOUN")),
        ("edge-spaces.csv", {"symbols": "characters"}, 0, ("a ␣ h e n ␣", "␣ h e n ␣ s")),
        ("leading-space.csv", {"symbols": "characters"}, 0, ("a ␣ d o g", "␣ d o g .")),
        ("quote-token.tsv", {}, 1, ('" go home "', "PUNCT VERB NOUN PUNCT")),
        ("sentences.txt", {"task": "predict"}, 1, ("<s> fox sleep", "fox sleep </s>")),
        (
            "sentences.txt",
            {"task": "predict", "min_count": 2},
            1,
            ("<s> fox <unk>", "fox <unk> </s>"),
        ),
        ("sentences.txt", {"task": "predict", "carry_state": True}, 1, ("fox sleep", "sleep hen")),
        (
            "letters-to-phones.tsv",
            {"task": "transduce"},
            0,
            ("c h a t <go> <go> <go>", "<none> <none> <none> <none> ʃ a </s>"),
        ),
    ],
)
def test_an_awkward_file_is_read_as_it_is_meant(name, how, row, expected):
    assert pairs(CASES / name, **how)[row] == expected


@pytest.mark.parametrize(
    ("name", "how", "message"),
    [
        ("one-phrase.csv", {}, "row 4: the space here.*`symbols: characters`"),
        ("token-a-row.tsv", {"symbols": "words"}, "no example has a second step"),
        ("formula-weights.xlsx", {}, "cell C2 is a formula with no stored value"),
        ("error-cells.xlsx", {}, "cell A3 holds the error #REF!"),
        ("sentences.txt", {}, "`task: predict`"),
        ("letters-to-phones.tsv", {}, "`task: transduce`"),
        ("empty-string.csv", {}, "`task: classify`"),
        ("empty-string.csv", {"task": "classify"}, "`task: aligned`"),
        ("hangul.csv", {"task": "predict"}, "this is a table"),
    ],
)
def test_a_file_that_could_be_misread_is_refused_with_its_mend(name, how, message):
    with pytest.raises(InputError, match=message):
        pairs(CASES / name, **how)


def test_one_stray_space_does_not_make_words_of_a_column(saved):
    with pytest.raises(InputError, match="row 2: the space here"):
        pairs(saved("input,label\na b,yes\n,no\nbab,yes\n0011,no\n"), task="classify")


def test_labels_may_follow_an_empty_string_in_a_table_without_a_header(saved):
    table = saved("yes;x;01\nno;x;\n")
    assert pairs(table, task="classify", columns=["target", None, "input"]) == [
        ("0 1 </s>", "<none> <none> yes"),
        ("</s>", "no"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_text_is_the_same_however_it_is_saved(saved, encoding):
    text = saved("\r\n a  café\t\r\n\r\nb, a\r\n", encoding=encoding)
    assert [given for given, _ in pairs(text, task="predict")] == ["<s> a café", "<s> b, a"]


def test_a_test_texts_new_words_are_unknown(saved):
    assert pairs(saved("a b\n"), saved("a c\n", "test"), task="predict") == [
        ("<s> a <unk>", "a <unk> </s>")
    ]


def test_a_long_cell_and_a_workbooks_escapes_and_blank_rows_are_read(saved, tmp_path):
    words = " ".join(["w" * 200] * 1000)
    assert pairs(saved(f'input,target\n"{words}","{words}"\n')) == [(words, words)]
    book = openpyxl.Workbook()
    for row in (["input", "target"], ["a_x000D_b", "c d"]):
        book.active.append(row)
    book.active.cell(40_000, 1).number_format = "@"
    book.save(tmp_path / "book.xlsx")
    assert pairs(tmp_path / "book.xlsx") == [("a b", "c d")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a " * 1001, "line 1: this passes the limit.*carry_state"),
        ("\n".join(f"a w{n}" for n in range(10_001)), "10,002 different.*`min_count: 2`"),
        ("a\n" * 500_001, "limit of 500,000 lines"),
    ],
    ids=["long", "words", "lines"],
)
def test_a_text_past_a_limit_is_refused(saved, text, message):
    with pytest.raises(InputError, match=message):
        pairs(saved(text), task="predict")


def test_legal_sets_take_memory_as_their_members_do():
    words = [f"w{n}" for n in range(2000)]
    examples = [
        Example([a], [a], legal=[[a, words[(n + k) % 2000]]])
        for n, a in enumerate(words)
        for k in range(1, 11)
    ]
    tracemalloc.start()
    corpus = Corpus(examples, words, words)
    assert corpus.is_right(np.ones(20_000, int)).sum() == 10 + 10
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20_000 * 2000 / 4  # far less than one byte for each set and word


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("symbol,high\na,1\na,0\n", "row 3: 'a' has a second row"),
        ("symbol,code\na,0101\n", "several features"),
        ("symbol,high\na,yes\n", "not a number"),
        ("a,1\n", "column name `symbol`"),
    ],
)
def test_faulty_codes_are_refused(saved, text, message):
    with pytest.raises(InputError, match=message):
        read_codes(saved(text), None)


def test_the_counting_baselines_follow_a_worked_example():
    corpus = Corpus([line_example("ab"), line_example("aa")], ["<s>", "a", "b"], ["</s>", "a", "b"])
    unigram, bigram = 2 ** -np.array(counted_bits(corpus, corpus))
    assert unigram[:3] == pytest.approx([4 / 9, 2 / 9, 3 / 9])  # one count more for each
    assert bigram[:2] == pytest.approx([(2 + 4 / 9) / 3, (1 + 3 * 2 / 9) / 6])


def test_the_baseline_of_pairs_is_the_better_of_copying_and_the_commonest_answer(saved):
    for rows, name, right in (
        ("ab,ab\nba,ba\naa,b", "copying the input", [True, True, False]),
        ("ab,ab\nba,b\naa,b", "the commonest target", [False, True, True]),
    ):
        table = saved(f"input,target\n{rows}\n")
        examples = read_splits(table, None, FileFormat(task="transduce"))["train"]
        corpus = Corpus(examples, ["<go>", "a", "b"], ["</s>", "a", "b"], "<none>")
        found = baseline("transduce", corpus, corpus)
        assert (found[0], found[1].tolist()) == (name, right)


def test_the_defaults_learn_to_predict_and_surprisal_is_that_of_the_outputs():
    lines = list(runpy.run_path(EXAMPLES / "elman/elman.py")["sentences"](10_000, seed=0))
    call = {"call": f"{EXAMPLES}/elman/elman.py:sentences", "count": 10_000, "seed": 0}
    net = trained(file=call, task="predict")
    rows = measure.surprisal(net, lines)
    # No model can do better than one that knows each whole line's frequency.
    shares = np.array(list(Counter(lines).values())) / len(lines)
    floor = -(shares * np.log2(shares)).sum() * len(lines) / len(rows)
    assert floor < rows.bits.mean() < floor + 0.12
    words = [*lines[0].split(), "</s>"]
    output = net.run(["<s>", *words[:-1]]).output
    own = [output[step, net.outputs.index(word)] for step, word in enumerate(words)]
    np.testing.assert_allclose(rows.bits[: len(words)], -np.log2(own), atol=1e-4)


def test_the_defaults_learn_to_classify_and_to_transduce(saved):
    strings = ["".join(s) for n in range(4) for s in product("ab", repeat=n)]
    labels = "".join(f"{s},{'some' if 'a' in s else 'none'}\n" for s in strings)
    net = trained(file=saved(f"input,label\n{labels}"), task="classify")
    assert [net.run([*s, "</s>"]).symbols[-1] for s in ("", "bab")] == ["none", "some"]
    reversals = "".join(f"{s},{s[::-1]}b\n" for s in strings)
    net = trained(file=saved(f"input,target\n{reversals}"), task="transduce")
    assert net.run(["a", "b", *["<go>"] * 4]).symbols[2:] == ["b", "a", "b", "</s>"]


def test_coded_vowels_are_foreseen_in_a_stream_and_consonants_are_not():
    net = srnlab.train("corpora/letters", config=EXAMPLES / "elman/config.yaml", max_epochs=50)
    assert (net.w_input.shape, net.w_output.shape) == ((20, 6), (6, 20))
    lines = runpy.run_path(EXAMPLES / "elman/elman.py")["syllables"](1000, seed=1)
    means = measure.surprisal(net, lines).groupby("symbol")[["bits", "error"]].mean()
    vowels, consonants = means.loc[list("aiu")], means.loc[list("bdg")]
    assert vowels.error.max() < consonants.error.min() / 2
    assert vowels.bits.max() < 0.5
    assert consonants.bits.mean() == pytest.approx(np.log2(3), abs=0.8)


def test_labels_without_a_font_can_be_told_apart():
    assert legible("é\U0010fffc\U0010fffd") == "é[U+10FFFC][U+10FFFD]"
