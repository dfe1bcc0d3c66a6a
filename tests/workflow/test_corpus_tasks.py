"""A build of texts and pairs alone, with a report under its own name and figures without titles."""

import io
import json
import shlex

import numpy as np
import pandas as pd
import pytest

import srnlab
from srnlab import measure
from srnlab.corpora.explorer import start_of_stream
from srnlab.engine.corpus import Example
from tests.project import Project
from tests.workflow.browser import explore, open_report, shown_outputs, shown_row

pytestmark = pytest.mark.slow

CONFIG = """
seeds: 2
block_size: 2
papers: []
report: mine
figure_titles: false
corpus_defaults:
  hidden_units: 13
  max_epochs: 20
  momentum: 0.01  # so that the general kernel serves all their sizes
corpora:
  text: {file: text.txt, test_file: test.txt, task: predict, codes: codes.csv,
         output_activation: softmax, classes: {nouns: [hen, 여우], verbs: [sees, eats]}}
  pairs: {file: pairs.csv, task: transduce}
  stream: {file: stream.txt, task: predict, carry_state: true, max_epochs: 2}
  labels: {file: pairs.csv, test_file: pairs.csv, task: classify, max_epochs: 1,
           columns: {input: input, target: size}, grid: {learning_rate: [0.01]}}
  tags: {file: tags.csv, test_file: more-tags.csv, min_count: 2, max_epochs: 1}
  unlearned: {file: pairs.csv, task: transduce, max_epochs: 1, learning_rate: 1e-30}
"""
FILES = {
    "text.txt": "hen sees 여우\n여우 eats hen\nhen eats hen\n여우 sees 여우\n",
    "test.txt": "hen sees hen\n",
    "codes.csv": "symbol,noun,first\nhen,1,1\n여우,1,0\nsees,0,1\neats,0,0\n",
    "pairs.csv": "input,target,weight,size\nab,x y,1,2\nb,y,1,1\nba,y x,2,2\n",
    "stream.txt": "abaabbbab" * 20,
    "tags.csv": "input,target\naab,xxy\nbac,yxy\n",
    "more-tags.csv": "input,target\naab,xxy\nabd,xyy\n",
}


@pytest.fixture(scope="module")
def mine(tmp_path_factory):
    project = Project.checkout(tmp_path_factory.mktemp("tasks"), CONFIG, "small")
    for name, text in FILES.items():
        (project.root / name).write_text(text, "utf-8")
    project.run()
    return project


def test_the_bits_are_the_mean_of_each_symbols_surprisal(mine):
    rows = srnlab.table("corpora/text/surprisal", mine.data)
    assert list(rows)[:6] == ["seed", "split", "sequence", "position", "symbol", "bits"]
    means = srnlab.table("corpora/text/prediction", mine.data).set_index(["seed", "split"])
    np.testing.assert_allclose(rows.groupby(["seed", "split"]).bits.mean()[means.index], means.bits)
    assert (means.bits < means.unigram_bits).xs("train", level="split").all()
    again = measure.surprisal(srnlab.load_all("corpora/text", mine.data), ["hen sees hen"])
    np.testing.assert_allclose(again.bits, rows[rows.split == "test"].bits, atol=1e-6)


def test_the_tree_is_of_the_mean_states_in_context(mine):
    net = srnlab.load("corpora/text", 1, mine.data)
    traces = [net.run(f"<s> {line}") for line in FILES["text.txt"].splitlines()]
    states = pd.concat(pd.DataFrame(trace.hidden, trace.inputs) for trace in traces)
    means = states.groupby(level=0).mean().drop("<s>").to_numpy()
    distances = np.linalg.norm(means[:, None] - means, axis=-1)
    tree = srnlab.table("corpora/text/context_trees", mine.data).query("seed == 1 and height > 0")
    assert tree.height.min() == pytest.approx(distances[distances > 0].min())
    assert "missing from font" not in "".join(p.read_text() for p in mine.data.rglob("*.log"))


def test_the_commands_add_the_tasks_markers(mine):
    trace = pd.read_csv(io.StringIO(mine.srnlab("trace", "corpora/pairs", "ba", "-f", "csv")))
    assert trace.symbol[trace.input == "<go>"].tolist() == ["y", "x", "</s>"]
    parts = json.loads(mine.srnlab("network", "corpora/text", "-f", "json"))
    assert {"bits", "bigram_bits"} < set(parts["accuracy"][0])


def test_the_report_is_about_the_corpora_alone(mine):
    assert not (mine.root / "figures/report.html").exists()
    assert set(srnlab.table("corpora/text/captions", mine.data).title_pixels) == {0}


def test_that_report_speaks_of_no_paper_and_its_explorer_adds_the_tasks_markers(mine, browser):
    with open_report(browser, mine.root, "mine") as page:
        text = page.inner_text("body")
        for word in ("paper", "verdict", "claim", "replicat"):
            assert word not in text.lower()
        for words in ("your corpora", "weighted", "of 2 seeds the tree's top split is nouns"):
            assert words in text
        for study, typed, fed, targets in (
            ("corpora/text", "hen sees", "<s> hen sees", "hen sees –"),
            ("corpora/pairs", "ab", "a b <go> <go> <go>", "– – x y </s>"),
        ):
            explore(page, study, string=typed)
            trace = srnlab.load(study, 0, mine.data).run(fed.split())
            np.testing.assert_allclose(shown_outputs(page), trace.output, atol=1e-9)
            assert shown_row(page, "Target") == targets.split()


def traced_like_the_page(project, page):
    """Run the command that the explorer prints, and compare its steps with the page's."""
    assert page.inner_text("#problem") == ""
    _, *arguments = shlex.split(page.inner_text("#command"))
    traced = pd.read_csv(io.StringIO(project.srnlab(*arguments, "-f", "csv")))
    assert [cell for cell in shown_row(page, "Input") if cell] == traced.input.tolist()
    np.testing.assert_allclose(shown_outputs(page), traced.filter(regex="^output_"), atol=1e-9)
    return traced


def test_the_explorer_and_its_command_give_the_same_recall(built, browser):
    with open_report(browser, built.root) as page:
        explore(page, "kirov_frank/author/mixed", seed="1", string="0110", cues="BBFF")
        assert len(traced_like_the_page(built, page)) == 8


def test_the_explorer_and_its_command_give_the_same_steps_for_every_task(mine, browser):
    with open_report(browser, mine.root, "mine") as page:
        for study, typed in (
            ("text", "<s> hen sees"),
            ("stream", "abz"),
            ("labels/cells/learning_rate-0.01", "baz"),
            ("tags", "adb"),
            ("pairs", ""),
            ("pairs", "bz"),
            ("unlearned", "ab"),
        ):
            explore(page, f"corpora/{study}", string=typed)
            traced = traced_like_the_page(mine, page)
        assert len(traced) != len("ab") + len(["x", "y", "</s>"])  # the target's length
        assert [cell for cell in shown_row(page, "Target") if cell != "–"] == ["x", "y", "</s>"]


def test_the_explorer_shows_a_streams_warm_up_a_cells_name_and_what_coded_outputs_mean(
    mine, browser
):
    with open_report(browser, mine.root, "mine") as page:
        explore(page, "corpora/stream")
        assert "its corpus: abaabbbab" in page.inner_text("#caution")
        assert not page.is_visible("#coded")
        explore(page, "corpora/labels/cells/learning_rate-0.01")
        assert page.inner_text("#study-label") == "corpora/labels: learning_rate 0.01"


def test_a_streams_warm_up_ends_between_two_syllables():
    for seed in range(10):
        stream = "".join(np.random.default_rng(seed).choice(["ba", "dii", "guuu"], 300))
        warm_up, sample = start_of_stream([Example(tuple(stream), tuple(stream))])
        assert 25 < len(warm_up) <= 50
        assert sample[0] in "bdg"
        assert stream.startswith("".join(warm_up + sample))


def test_a_streams_paths_go_on_from_what_came_before(mine):
    states = srnlab.load("corpora/stream", 0, mine.data).run(FILES["stream.txt"]).hidden
    centred = states - states.mean(axis=0)
    points = centred @ np.linalg.svd(centred)[2][:2].T
    paths = srnlab.table("corpora/stream/trajectories", mine.data).query("seed == 0")
    np.testing.assert_allclose(abs(paths[["x", "y"]]), abs(points[:80]), atol=1e-6)


def test_only_held_out_rows_get_a_test_score_and_the_stopping_test_has_its_own_name(mine):
    assert srnlab.table("corpora/tags/corpus/test", mine.data).input.tolist() == ["a b <unk>"]
    assert "test_accuracy" not in set(srnlab.table("corpora/labels/scores", mine.data).measure)
    report = (mine.root / "figures/mine.html").read_text("utf-8")
    assert "1 of 2 rows have an input that is trained on" in report
    assert "there is no test score" in report
    for name in ("training", "curves"):
        columns = srnlab.table(f"corpora/tags/{name}", mine.data).filter(like="_accuracy")
        assert set(columns) - {"exact_accuracy"} == {"stopping_accuracy"}


def test_another_task_leaves_no_file_of_the_last_but_its_networks(mine, tmp_path):
    project = mine.copy(tmp_path / "copy")
    networks, folder = project.networks(), project.data / "corpora/text"
    (folder / "notes.csv").write_text("my own")
    project.edit(
        "config.yaml",
        "text.txt, test_file: test.txt, task: predict, codes: codes.csv,",
        "pairs.csv, task: transduce,",
    )
    project.edit("config.yaml", ", classes: {nouns: [hen, 여우], verbs: [sees, eats]}", "")
    project.run()
    for top in (project.data, project.root / "figures"):
        rebuilt, clean = (
            {path.name for path in (top / "corpora" / name).rglob("*.*")}
            for name in ("text", "pairs")
        )
        assert rebuilt - {"notes.csv"} == clean
    assert (folder / "notes.csv").exists()
    assert networks.items() < project.networks().items()
