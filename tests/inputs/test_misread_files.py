"""Files that could be read as something else, and tests that are not held out."""

import lzma
from random import Random
from textwrap import wrap

import pytest

from srnlab.config.loading import load_config
from srnlab.corpora.parsing.contents import read_contents
from tests.inputs.test_files_as_they_come import CASES, advice, config, read, refusal

pytestmark = pytest.mark.usefixtures("general_kernel")
PAIRS = ["input", "target"]


def corpora(file, **entry):
    return load_config(overrides=[config(file, **entry)]).corpora


def test_a_weight_column_counts_beside_named_columns(saved):
    def weights(**more):
        columns = {"input": "present", "target": "past", **more}
        settings = corpora("weighted.csv", task="transduce", columns=columns).settings("x")
        return [each.weight for each in read_contents(settings).splits["train"]]

    assert weights() == [100, 0]
    assert weights(weight=None) == [1, 1]


def test_a_treebank_is_read_by_its_suffix():
    assert read("contraction.conllu", task="predict")[0][0][0] == "I do n't"
    tagged = [("I do n't", "PRON AUX PART"), ("Owls hoot", "NOUN VERB")]
    assert read("contraction.conllu", task="aligned") == (tagged, "")
    by_order = {"columns": [None, "input", None, "target"], "comment": "#", "one_step_a_row": True}
    assert read("contraction.conllu", **by_order) == (tagged, "")
    lemmas = {"input": "form", "target": "lemma"}
    assert "no word has the field lemma" in refusal("contraction.conllu", columns=lemmas)


def test_json_lines_are_a_table_whose_texts_stay_text(saved):
    rows, _ = read("quoted.jsonl", task="predict", columns={"input": "text"})
    assert [text for text, _ in rows] == ['she said "hello there" and left', "un café noir"]
    assert "takes no `pattern`" in refusal("quoted.jsonl", task="predict", pattern="(?P<input>.*)")
    bits = saved('{"input": "0011", "label": 1}\n{"label": 0, "input": "01"}\n', "bits.jsonl")
    assert read(bits, task="classify")[0] == [("0 0 1 1", "1"), ("0 1", "0")]
    lists = saved('{"input": ["New York", "hums"], "target": [7, 2]}', "lists.jsonl")
    assert read(lists)[0] == [("New␣York hums", "7 2")]
    lacking = saved('{"input": "a", "label": 1}\n{"label": 0}', "lacking.jsonl")
    assert "record 2: a key that is read is missing" in refusal(lacking, task="classify")
    assert "not every line is one JSON object" in refusal(saved('{"input": "a"', "cut.jsonl"))


def test_a_row_with_all_its_columns_is_no_comment(saved):
    how = {"comment": "#", "one_step_a_row": True, "columns": PAIRS}
    assert read("hash-word.tsv", **how)[0][0] == ("love #owls now", "VERB X ADV")
    padded = saved("# id = 1,\n#,SYM\nnow,ADV\n\n")
    assert read(padded, **how)[0] == [("# now", "SYM ADV")]
    assert "row 2: it begins like a comment" in refusal(saved("a,X\n# so, then\nb,Y\n"), **how)


def test_a_remark_after_an_example_is_named():
    how = {"pattern": r"(?P<input>\S+) (?P<target>.*)", "comment": "#", "task": "transduce"}
    assert "line 2: the target has '#' inside" in refusal("remarks.dict", **how)


def test_a_column_of_single_words_is_asked_about():
    how = {"task": "predict", "columns": {"input": "word"}}
    steps, letters = advice(refusal("word-a-row.tsv", **how))
    [stream] = advice(refusal("word-a-row.tsv", **how, **steps))[:1]  # it has no empty row
    assert read("word-a-row.tsv", **how, **steps, **stream)[0][0][0].startswith("the miller sold")
    assert read("word-a-row.tsv", **how, **letters)[0][0][0] == "t h e"


@pytest.mark.parametrize(
    ("file", "entry", "message"),
    [
        ("word-a-row.tok", {"task": "predict"}, "seems to be a table"),
        ("transcript.cha", {"task": "predict"}, "seems to be a CHAT transcript"),
        ("syllables.tsv.xz", {"task": "predict"}, "Unpack it"),
        ("no-inputs.csv", {"task": "transduce"}, "every input is empty"),
    ],
)
def test_a_file_of_another_kind_is_named(file, entry, message):
    assert message in refusal(file, **entry)


def test_phrases_with_their_sounds_get_the_advice_of_letters_and_words(saved):
    file = saved(lzma.decompress((CASES / "syllables.tsv.xz").read_bytes()).decode(), "s.tsv")
    how = {"task": "transduce", "columns": PAIRS}
    mend = advice(refusal(file, **how))[0]
    assert mend == {"symbols": ["characters", "words"]}
    assert read(file, **how, **mend)[0][0] == ("b a b ␣ b a b", "b a b b a b")


def test_tabs_part_the_cells_whatever_else_they_hold(saved):
    mend = advice(refusal("paradigm.tsv", task="transduce"))[1]
    assert mend == {"columns": ["input", "target", None]}
    assert advice(refusal("paradigm.tsv", task="transduce", columns=PAIRS)) == [mend]
    rows, warning = read("paradigm.tsv", task="transduce", **mend)
    assert rows[0] == ("b l i c k", "b l i c k e d")
    assert "one input has several targets" in warning
    assert "do not have the 5 cells" in refusal("paradigm.tsv", columns=[*PAIRS, *[None] * 3])
    both = saved("go,went,V;PST;SG\nbe,was,V;PST;SG\n")
    assert "commas and semicolons" in refusal(both, task="transduce", **mend)


def test_a_stages_file_is_split_like_the_training_file(saved):
    spaced, joined = saved("input,target\na b b,x\n", "a.csv"), saved("input,target\nab,x\n")
    stages = [{"file": joined}, {}]
    assert "split differently" in refusal(spaced, task="classify", stages=stages)


def test_min_count_brings_a_tagged_table_within_the_limit(saved):
    table = saved("input,target\n" + "".join(f"the w{n},DET NOUN\n" for n in range(5000)))
    [mend] = advice(refusal(table, task="aligned"))
    assert set(read(table, **mend)[0]) == {("the <unk>", "DET NOUN")}
    test_file = saved("input,target\nthe owl,DET NOUN\n", "test.csv")
    assert read(table, "test", test_file=test_file, **mend)[0] == [("the <unk>", "DET NOUN")]


def test_a_test_scores_only_the_rows_that_are_not_trained_on():
    how = {"task": "classify", "test_file": CASES / "overlap-test.csv"}
    rows, note = read("overlap-train.csv", "test", **how)
    trained = {given for given, _ in read("overlap-train.csv", task="classify")[0]}
    assert len(rows) == 4
    assert trained.isdisjoint(given for given, _ in rows)
    assert "20 of 24 rows have an input that is trained on" in note
    rows, note = read("overlap-test.csv", "test", **how)
    assert rows == []
    assert "there is no test score" in note


def test_inputs_are_compared_before_unknowns_without_cues_and_by_weight(saved):
    train = saved("input,target,weight\naax,b,1\naa,b,1\na,b,0\n")
    test_file = saved("input,target\naay,b\naa,bbb\na,b\n", "test.csv")
    rows, _ = read(train, "test", task="transduce", test_file=test_file, min_count=2)
    assert [given for given, _ in rows] == ["a a <unk>", "a"]


def test_no_cell_tests_what_another_cell_or_a_stage_trains_on(saved):
    first, second, stage, test_file = (
        saved("input,target\n" + "".join(f"{given},x\n" for given in inputs.split()), name)
        for name, inputs in {"1": "ab", "2": "ba", "s": "aab", "t": "ab ba aab bb"}.items()
    )
    how = {"task": "classify", "test_file": test_file, "stages": [{"file": stage}, {}]}
    kind = corpora(first, **how, grid={"file": [str(first), str(second)]})
    assert len({summary.digests["test"] for summary in kind.summaries.values()}) == 1
    assert kind.notes("x") == [
        "t: 3 of 4 rows have an input that is trained on. The test scores only the other 1."
    ]


def test_a_text_keeps_its_repeated_lines_and_gives_their_share(saved):
    test_file = saved("a b\nb a\nb b\na a\n", "test.txt")
    rows, note = read(saved("a b\n"), "test", task="predict", test_file=test_file)
    assert len(rows) == 4
    assert "1 of 4 lines (25.0%)" in note


def test_a_text_that_is_wholly_trained_on_has_no_test_score(saved):
    test_file = saved("b  a\na b\n", "test.txt")
    rows, note = read(saved("a b\nb a\nb b\n"), "test", task="predict", test_file=test_file)
    assert (rows, "there is no test score" in note) == ([], True)


def test_streams_are_compared_and_not_their_lines(saved):
    bits = "".join(Random(0).choices("01", k=2000))
    training = saved("\n".join(wrap(bits[:1000], 4)))

    def overlap(stream, width):
        test_file = saved("\n".join(wrap(stream, width)), "test.txt")
        kind = corpora(training, task="predict", carry_state=True, test_file=test_file)
        return kind.members("x")[0].test_overlap

    assert overlap(bits[1000:], 4) == ""
    assert "no test score" in overlap(bits[133:777], 50)
    assert "3 of 10 pieces of 100 symbols (30.0%)" in overlap(bits[700:1700], 50)


def test_a_stream_gets_the_epochs_to_be_read_whole(saved):
    stream = saved("ab" * 5000)
    how = {"task": "predict", "carry_state": True, "epoch_examples": 1}
    kind = corpora(stream, **how)
    assert (kind.settings("x").max_epochs, kind.notes("x")) == (500, [])
    run = kind.start("corpora/x", kind.changed_settings("corpora/x", {"hidden_units": 13}), 0)
    assert run.finish().curve.presented[-1] == 10_000
    [note] = corpora(stream, **how, max_epochs=300).notes("x")
    assert "only the first 6,000 of its 10,000 symbols" in note
