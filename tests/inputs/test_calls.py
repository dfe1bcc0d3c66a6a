"""Corpora that a user's function makes, and the mistakes that one can make in it."""

import logging
import os
import py_compile
import random
import sys
from pathlib import Path

import pytest

import srnlab
from srnlab.config.loading import load_config
from srnlab.corpora.parsing.contents import read_contents
from srnlab.corpora.user_code.planning import load_measures, try_measures
from srnlab.errors import InputError
from tests.project import PYTHON

pytestmark = pytest.mark.usefixtures("general_kernel")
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
    return [repr((whole, text, plain, listed, more))]
def yes(network):
    return True
def unseeded(network):
    return __import__("random").Random().random()
def drawn(network):
    return __import__("random").random() + __import__("numpy").random.random()
def patient(network, name):
    import srnlab
    {
        "load": lambda: srnlab.load("corpora/x"),
        "table": lambda: srnlab.table("corpora/x/training"),
        "train": lambda: srnlab.train("kirov_frank/author/forward"),
    }[name]()
    return netwrk
def defaults(reverse=False, prefix="", scale=1, symbols=("a",), plain=None):
    return [repr((reverse, prefix, scale, symbols, plain))]
"""
TEXT = "task: predict, file: {call: 'mine.py:lines'}"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, forked_user_code):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(CODE)


def corpora(entry, name="c.yaml"):
    Path(name).write_text(f"papers: []\ncorpora:\n  x: {{{entry}}}")
    return load_config([name]).kinds["corpora"]


def lines_of(call, name="c.yaml"):
    """What a function returns, as the pipeline gets it."""
    kind = corpora(f"task: predict, symbols: characters, file: {{call: {call}}}", name)
    examples = read_contents(kind.settings("x")).splits["train"]
    return ["".join(example.input[1:]).replace("␣", " ") for example in examples]


def check_measures(kind):
    load_measures(kind)
    try_measures(kind, None, Path("data"), is_trained=lambda study: False)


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


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        (
            "'mine.py:echo', whole: 1e3, text: 10, plain: [2, 0.5, true, no], listed: [1], "
            "bits: [01, 10], "
            "other: 7, off: no, quoted: '7', keys: {no: '\"a', '1': [no, yes]}",
            "(1000, '10', [2, 0.5, True, 'no'], [1.0], {'bits': ['01', '10'], "
            "'other': 7, 'off': False, "
            "'quoted': '7', 'keys': {'no': '\"a', '1': [False, True]}})",
        ),
        (
            "'mine.py:defaults', reverse: no, prefix: 1.10, scale: 0.5, symbols: [0, no]",
            "(False, '1.10', 0.5, ['0', 'no'], None)",
        ),
        (
            "'mine.py:defaults', prefix: no, scale: 'all', plain: \"1.10\"",
            "(False, 'no', 'all', ('a',), '1.10')",
        ),
    ],
)
def test_an_argument_has_the_type_of_its_annotation_its_quotes_or_its_default(call, expected):
    assert lines_of(call) == [expected]


def test_a_text_in_a_config_from_python_stays_text():
    call = {"call": "mine.py:defaults", "plain": ["1.10", "no", 2, "1e-2"]}
    entry = {"task": "predict", "symbols": "words", "file": call}
    kind = load_config(overrides=[{"corpora": {"x": entry}}]).corpora
    [example] = read_contents(kind.settings("x")).splits["train"]
    assert " ".join(example.input).endswith("['1.10', 'no', 2, 0.01])")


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
        ("{call: 'mine.py:defaults', reverse: maybe}", "reverse: .* boolean.* Its default, False"),
        ("{call: 'relative.py:lines'}", "relative.py, line 1: ImportError.* without a dot"),
        ("{call: 'script.py:lines'}", "script.py, line 4: SystemExit: 2.* `if __name__ == "),
        ("{call: 'crash.py:lines'}", "crash.py: Python ended with status 9 while lines ran"),
        ("{call: mine.py}", "name a Python file and a function"),
        ("'mine.py:lines'", "to call a function, write"),
        ("a.xml", None),
    ],
)
def test_a_mistake_in_a_call_names_the_entry_and_the_line(file, message):
    Path("broken.py").write_text("\nimport typo")
    Path("typo.py").write_text("def (")
    Path("relative.py").write_text("from . import mine")
    Path("crash.py").write_text("import os\nos._exit(9)")
    Path("script.py").write_text(
        "import argparse\np = argparse.ArgumentParser()\np.add_argument('file')\np.parse_args()"
    )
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
        ("measures: {m: 'mine.py:yes'}, " + CLAIM % "measure: m, published: 1", "paper's count"),
        (CLAIM % "measure: epochs, above: 1, below: 2", "claims.c: give only one"),
        (CLAIM % "measure: epochs, above: 1, cell: {a: 1}", "claims.c.cell: .* no grid"),
        (GRID + CLAIM % "measure: epochs, above: 1, cell: {hidden_units: 4}", "level of hidden"),
        (GRID + CLAIM % "measure: epochs, above: 1, cell: {learning_rate: 1}", "of hidden_units$"),
        ("grid: {error_clip: [no, 1]}", "error_clip: .* Write null"),
        ("fitted: [learning]", "fitted: unknown setting 'learning'"),
        ("grid: {file: [{call: 'mine.py:lines'}]}", "name its levels"),
    ],
)
def test_mistakes_in_measures_and_claims_show_before_training(more, message):
    with pytest.raises(InputError, match=f"^corpora.x.*{message}"):
        check_measures(corpora(f"{TEXT}, {more}"))


def test_a_measure_that_needs_a_trained_network_does_not_stop_the_training(capsys):
    kind = corpora(f"{TEXT}, measures: {{m: 'mine.py:last_loss'}}")
    check_measures(kind)
    assert "measures.m fails before training: mine.py, line 30" in capsys.readouterr().err


def test_a_measure_without_a_seed_gets_a_warning(capsys):
    kind = corpora(f"{TEXT}, measures: {{m: 'mine.py:unseeded', steady: 'mine.py:drawn'}}")
    check_measures(kind)
    [warning] = capsys.readouterr().err.splitlines()
    assert "measures.m gave one network two scores" in warning


def test_the_trial_ends_without_a_word_when_a_measure_asks_for_more_than_its_network(capfd):
    calls = [
        f"{name}: {{call: 'mine.py:patient', name: {name}}}" for name in ("load", "table", "train")
    ]
    check_measures(corpora(f"{TEXT}, measures: {{{', '.join(calls)}}}"))
    assert capfd.readouterr().err == ""


def test_a_claim_finds_a_level_that_is_written_as_no():
    claim = CLAIM % "measure: epochs, above: 1, cell: {train_bias: no}"
    kind = corpora(f"{TEXT}, grid: {{train_bias: [no, yes]}}, {claim}")
    assert kind.claims["x"]["c"].cell == {"train_bias": "false"}


def test_a_file_imports_as_a_script_and_leaves_srnlabs_process_alone(monkeypatch):
    Path("libraries").mkdir()
    Path("libraries/once.py").write_text(
        "import builtins\nbuiltins.loads = vars(builtins).get('loads', 0) + 1"
    )
    monkeypatch.setenv("PYTHONPATH", str(Path("libraries").absolute()))
    Path("own").mkdir()
    Path("own/main.py").write_text(
        "import logging, once, random, sys\n"
        "logging.basicConfig()\n"
        "draw = random.Random(0)\n"
        "def lines(n):\n"
        "    return [f'{__name__} {sys.path[0][-3:]} {loads} {draw.randrange(99)}']"
    )
    handlers = list(logging.root.handlers)
    calls = [f"{{call: 'own/main.py:lines', n: {n}}}" for n in (1, 2)]
    kind = corpora("task: predict, file: {}, stages: [{{file: {}}}]".format(*calls))
    splits = read_contents(kind.settings("x")).splits
    expected = ["<s>", "main", "own", "1", str(random.Random(0).randrange(99))]
    assert splits["train"][0].input == splits["stage-1"][0].input == expected
    assert logging.root.handlers == handlers


@pytest.mark.parametrize("name", ["pooled", "code"])  # Python has a module of the second name
@pytest.mark.parametrize("method", ["forkserver", "spawn"])
def test_a_function_may_start_worker_processes(name, method):
    Path(f"{name}.py").write_text(
        "import multiprocessing\n"
        "def twice(text):\n    return 2 * text\n"
        "def lines():\n"
        f"    with multiprocessing.get_context({method!r}).Pool(1) as pool:\n"
        "        return pool.map_async(twice, ['ab', 'c']).get(timeout=60)"
    )
    assert lines_of(f"'{name}.py:lines'") == ["abab", "cc"]


def test_a_neighbour_never_takes_the_place_of_a_standard_module(monkeypatch):
    monkeypatch.setattr(sys, "executable", PYTHON)  # which has yet to import pandas
    for name in ("statistics", "calendar"):  # pandas imports the second
        Path(f"{name}.py").write_text("raise RuntimeError")
    assert lines_of("'mine.py:lines', count: 1") == ["ab"]
    Path("main.py").write_text("def lines():\n    import statistics")
    with pytest.raises(InputError, match=r"main.py, line 2: .* called statistics.* Rename yours"):
        lines_of("'main.py:lines'")
