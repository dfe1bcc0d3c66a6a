"""Corpora that a user's function makes, and the mistakes that one can make in it."""

import os
import py_compile
import sys
from pathlib import Path

import pandas as pd
import pytest

import srnlab
from srnlab.config.calls import Call
from srnlab.config.loading import load_config
from srnlab.corpora.user_code.calling import function_of
from srnlab.corpora.user_code.planning import check_measures
from srnlab.corpora.user_code.reads import content_hash, noting_reads
from srnlab.errors import InputError

CODE = """\
import pandas as pd
def lines(count: int = 3):
    return ["a" * n + "b" for n in range(1, count + 1)]
def table():
    return pd.DataFrame({"input": ["0011", "01"], "label": [0, 1], "weight": [0.125, 1.125]})
def codes():
    return pd.DataFrame({"f": [1, 0], "g": [0.5, 1.125]}, pd.Index(["a", "b"], name="symbol"))
def items():
    rows = [(i, c, "a" * i, s) for i in (1, 2) for c, s in (("good", "b"), ("bad", "a"))]
    return pd.DataFrame(rows, columns=["item", "condition", "context", "critical"])
def fails():
    return {}["key"]
def number():
    return 3
def numbers():
    yield 3
def unordered():
    return {"ab", "aab"}
def holed():
    return pd.DataFrame({"input": ["ab", None], "target": ["ba", "ab"]})
def leaves():
    raise SystemExit("bye")
def size(network):
    return network.hidden_units
def misspelt(network):
    return netwrk
def wordy(network):
    return "high"
def last_loss(network):
    return network.training.curve.loss.iloc[-1]
def echo(whole: "int", text: str, plain, listed: list[float], **more) -> "Unimported":
    return whole, text, plain, listed, more
def yes(network):
    return True
def unseeded(network):
    return __import__("random").random()
"""
TEXT = "task: predict, file: {call: 'mine.py:lines'}"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(CODE)


def corpora(entry, name="c.yaml"):
    Path(name).write_text(f"papers: []\ncorpora:\n  x: {{{entry}}}")
    return load_config([name]).kinds["corpora"]


def test_calls_give_what_files_of_the_same_content_give():
    Path("a.txt").write_text("ab\naab\naaab\n")
    Path("b.txt").write_text("ab\naab\n")
    Path("codes.csv").write_text("symbol,f,g\na,1,0.5\nb,0,1.125\n")
    rows = "1,good,a,b\n1,bad,a,a\n2,good,aa,b\n2,bad,aa,a\n"
    Path("items.csv").write_text(f"item,condition,context,critical\n{rows}")
    entry = "task: predict, file: {}, test_file: {}, codes: {}, stimuli: {}, stages: [{{file: {}}}]"
    filed = corpora(entry.format("a.txt", "b.txt", "codes.csv", "items.csv", "b.txt"))
    calls = ["lines'", "lines', count: 2", "codes'", "items'", "lines', count: 2"]
    called = corpora(entry.format(*(f"{{call: 'mine.py:{call}}}" for call in calls)))
    assert called.summaries["x"].digests == filed.summaries["x"].digests
    assert called.stimuli["x"].digest == filed.stimuli["x"].digest
    assert called.study("x").fingerprint == filed.study("x").fingerprint

    Path("t.csv").write_text("input,label,weight\n0011,0,0.125\n01,1,1.1250\n")
    filed = corpora("task: classify, file: t.csv")
    called = corpora("task: classify, file: {call: 'mine.py:table'}")
    assert called.study("x").fingerprint == filed.study("x").fingerprint


def test_arguments_take_their_annotated_types_or_else_yamls():
    written = {"whole": "1e3", "text": "10", "plain": ["2", "0.5", "true", "0011", "no"]}
    call = Call("mine.py", "echo", written | {"listed": ["1"], "other": "7"})
    with function_of(call) as echo:
        assert repr(echo()) == "(1000, '10', [2, 0.5, True, '0011', 'no'], [1.0], {'other': 7})"


def test_each_distinct_call_is_made_once_and_a_later_config_replaces_it_whole():
    Path("count.py").write_text(
        "def lines(n=1, m=1):\n    print(n, m, file=open('calls', 'a'), flush=True)\n"
        "    return ['a' * n + 'b' * m]"
    )
    grid = "grid: {hidden_units: [2, 3], g: {one: {}, two: {file: {call: 'count.py:lines', n: 3}}}}"
    kind = corpora(f"task: predict, file: {{call: 'count.py:lines', n: 2}}, {grid}")
    assert Path("calls").read_text() == "2 1\n3 1\n"
    assert kind.members("x")[1].varied == {"file": "count.py:lines(n=3)"}
    later = "corpora={x: {grid: null, file: {call: 'count.py:lines', m: 5}}}"
    load_config(["c.yaml"], [later])
    assert Path("calls").read_text().endswith("3 1\n1 5\n")


def test_no_edit_leaves_a_stale_corpus_and_an_idle_one_changes_nothing(monkeypatch):
    Path("main.py").write_text("import helper\ndef lines():\n    return [helper.word()]")
    helper = Path("helper.py")
    helper.write_text("def word():\n    return 'ab' + open('end').read()")
    Path("end").write_text("a")
    py_compile.compile("helper.py")
    monkeypatch.syspath_prepend(".")  # as in a notebook, which has the first version loaded
    loaded = __import__("helper")
    entry, written = "task: predict, file: {call: 'main.py:lines'}", helper.stat()
    try:
        seen = [corpora(entry).study("x").fingerprint]
        helper.write_text(helper.read_text().replace("'ab'", "'ba'"))
        os.utime(helper, ns=(written.st_atime_ns, written.st_mtime_ns))  # the bytecode seems valid
        seen.append(corpora(entry).study("x").fingerprint)
        Path("end").write_text("b")
        seen.append(corpora(entry).study("x").fingerprint)
        assert len(set(seen)) == 3
        helper.write_text(helper.read_text() + "  # a remark")
        assert corpora(entry).study("x").fingerprint == seen[-1]
        assert sys.modules["helper"] is loaded
    finally:
        del sys.modules["helper"]


def test_files_of_the_same_name_are_kept_apart():
    for name, word in (("one", "ab"), ("two", "cd")):
        Path(name, "parts").mkdir(parents=True)
        Path(name, "mine.py").write_text("from parts.word import WORD\ndef lines(): return [WORD]")
        Path(name, "parts/word.py").write_text(f"WORD = {word!r}")
        Path(name, "c.yaml").write_text(f"corpora: {{{name}: {{{TEXT}}}}}")
    search_path = list(sys.path)
    summaries = load_config(["one/c.yaml", "two/c.yaml"]).kinds["corpora"].summaries
    assert [each.symbols[1][-2:] for each in summaries.values()] == [["a", "b"], ["c", "d"]]
    assert sys.path == search_path
    assert "parts" not in sys.modules


def test_training_in_memory_follows_a_changed_call():
    corpora(TEXT)
    changed = {"call": "mine.py:lines", "count": 5}
    networks = [
        srnlab.train("corpora/x", config="c.yaml", max_epochs=1, **changes)
        for changes in ({}, {"file": changed})
    ]
    assert networks[0].weight_hash() != networks[1].weight_hash()


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("{call: 'mine.py:line'}", "mine.py: unknown function 'line'. Did you mean 'lines'"),
        ("{call: 'yours.py:lines'}", "yours.py: there is no such file"),
        ("{call: 'mine.py:lines', cont: 2}", "mine.py, line 2: lines: unknown argument 'cont'"),
        ("{call: 'mine.py:lines', count: many}", "line 2: lines: the argument count: .*'many'"),
        ("{call: 'mine.py:echo'}", "line 31: echo: .* missing a required argument: 'whole'"),
        ("{call: 'mine.py:fails'}", "mine.py, line 12: KeyError: 'key'"),
        ("{call: 'mine.py:leaves'}", "mine.py, line 22: SystemExit: bye"),
        ("{call: 'mine.py:number'}", "line 13: number returned int"),
        ("{call: 'mine.py:numbers'}", "line 15: numbers gave 3 as line 1"),
        ("{call: 'mine.py:unordered'}", "line 17: unordered returned set"),
        ("{call: 'mine.py:holed'}", "line 19: holed: in what it returned, record 2: .* NaN"),
        ("{call: 'broken.py:lines'}", "broken.py, line 2, then typo.py, line 1: SyntaxError"),
        ("{call: mine.py}", "name a Python file and a function"),
        ("'mine.py:lines'", "to call a function, write"),
        ("a.xml", None),
    ],
)
def test_a_mistake_in_a_call_names_the_entry_and_the_line(file, message):
    Path("broken.py").write_text("\nimport typo")
    Path("typo.py").write_text("def (")
    with pytest.raises(InputError, match=f"^corpora.x.*{message}" if message else "{call: "):
        corpora(f"file: {file}")


CLAIM = "claims: {c: {says: So., %s}}"
GRID = "grid: {hidden_units: [2, 3], learning_rate: [1, 0.1]}, "


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("measures: {m: 'mine.py:sise'}", "measures.m: mine.py: unknown function 'sise'"),
        ("measures: {m: 'mine.py:fails'}", r"measures.m: mine.py, line 11: .* with \(network\)"),
        ("measures: {m: 'mine.py:misspelt'}", "measures.m: mine.py, line 26: NameError"),
        ("measures: {m: 'mine.py:wordy'}", "measures.m: mine.py, line 27: wordy returned str"),
        ("measures: {epochs: 'mine.py:size'}", "measures: srnlab uses the name"),
        ("measures: {m: 'mine.py:size'}, " + CLAIM % "measure: m", "claims.c: m gives a number"),
        (CLAIM % "measure: train_bits", "claims.c: train_bits gives a number"),
        (CLAIM % "measure: test_bits, above: 1", "c: the measure test_bits needs `test_file`"),
        (CLAIM % "measure: tarin_bits, above: 1", "claims.c: unknown measure 'tarin_bits'"),
        ("measures: {m: 'mine.py:yes'}, " + CLAIM % "measure: m, published: 1", "Leave `publ"),
        (CLAIM % "measure: epochs, above: 1, below: 2", "claims.c: give only one"),
        (CLAIM % "measure: epochs, above: 1, cell: {a: 1}", "claims.c.cell: .* no grid"),
        (GRID + CLAIM % "measure: epochs, above: 1, cell: {hidden_units: 4}", "level of hidden"),
        (GRID + CLAIM % "measure: epochs, above: 1, cell: {learning_rate: 1}", "of hidden_units$"),
        ("fitted: [learning]", "fitted: unknown setting 'learning'"),
        ("grid: {file: [{call: 'mine.py:lines'}]}", "name its levels"),
    ],
)
def test_mistakes_in_measures_and_claims_show_before_training(more, message):
    with pytest.raises(InputError, match=f"^corpora.x.*{message}"):
        check_measures(corpora(f"{TEXT}, {more}"), is_trained=lambda study: False)


def test_a_measure_that_needs_a_trained_network_does_not_stop_the_training(capsys):
    kind = corpora(f"{TEXT}, measures: {{m: 'mine.py:last_loss'}}")
    check_measures(kind, is_trained=lambda study: False)
    assert "measures.m fails before training: mine.py, line 30" in capsys.readouterr().err


def test_a_measure_without_a_seed_gets_a_warning(capsys):
    kind = corpora(f"{TEXT}, measures: {{m: 'mine.py:unseeded', steady: 'mine.py:size'}}")
    check_measures(kind, is_trained=lambda study: False)
    [warning] = capsys.readouterr().err.splitlines()
    assert "measures.m gave one network two scores" in warning


def test_files_that_python_does_not_open_count_if_they_are_named():
    Path("own").mkdir()
    pd.DataFrame({"v": [3]}).to_parquet("own/t.parquet")
    Path("own/main.py").write_text(
        "import os, pathlib, pyarrow.parquet\n"
        "def measure():\n"
        "    pyarrow.parquet.read_table(str(pathlib.Path(__file__).parent / 't.parquet'))\n"
        "    return os.path.exists('later.txt')"
    )
    call = Call("own/main.py", "measure", {})
    with noting_reads([], ["given.h5", 3]) as reads, function_of(call) as measure:
        measure()
    pd.DataFrame({"v": [7]}).to_parquet("own/t.parquet")
    for name in ("later.txt", "given.h5", "unnamed.txt"):
        Path(name).touch()
    changed = {name for name in reads if content_hash(name) != reads[name]}
    assert changed == {"own/t.parquet", "later.txt", "given.h5"}


def test_all_that_a_measure_reads_is_noted_and_nothing_else():
    Path("items").mkdir()
    Path("items/a.csv").write_text("x\n1")
    Path("helper.py").write_text(
        "import contextlib, glob, pandas\n"
        "def read():\n"
        "    [pandas.read_csv(file) for file in glob.glob('items/*.csv')]\n"
        "    pandas.DataFrame({'x': [1]}).to_csv('scratch.csv')\n"
        "    pandas.read_csv('scratch.csv')\n"
        "    with contextlib.suppress(OSError):\n"
        "        open('optional.txt')"
    )
    Path("main.py").write_text("def measure():\n    import helper\n    helper.read()")
    with noting_reads([]) as reads, function_of(Call("main.py", "measure", {})) as measure:
        measure()
    nearby = {name for name in reads if not os.path.isabs(name)}  # pandas may read time zones
    assert nearby == {"main.py", "helper.py", "items", "items/a.csv", "optional.txt"}
    Path("items/b.csv").touch()
    Path("optional.txt").touch()
    assert {name for name in reads if content_hash(name) != reads[name]} == {
        "items",
        "optional.txt",
    }
