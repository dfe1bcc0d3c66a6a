"""One seed, networks that fail, other alphabets, another script, and awkward symbols."""

import pytest

import srnlab
from tests.project import TINY, Project
from tests.workflow.browser import explore, open_report, shown_row

pytestmark = pytest.mark.slow

CONFIG = """
seeds: 1
block_size: 2
kirov_frank:
  tasks: [mixed, interleaved]
  readings:
    printed: null
    author: {learning_rate: 50}
    "007": {like: author, learning_rate: 0.01, alphabet_size: 3, max_length: 4, max_strings: 40,
            held_out_lengths: [3], target_accuracy: 0.6}
harris_elman:
  script: examples/agreement.yaml
  readings: {printed: null, fitted: {items: 2e5, backpropagation: full, learning_rate: 0.1}}
corpora:
  odd: {file: odd.csv, no_target: _, hidden_units: 13, max_epochs: 5}
  blown: {file: odd.csv, no_target: _, hidden_units: 13, learning_rate: 1e5,
          claims: {learns: {says: It learns., measure: train_accuracy, above: 0.5}}}
"""
SCRIPT = "</script><script>window.hacked=1</script>"
ODD = f"input;target\n=1+1 NA $x$;_ 007 [bold]\n{SCRIPT} NA;_ =2\n"


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    project = Project.checkout(tmp_path_factory.mktemp("own"), CONFIG, "small")
    (project.root / "odd.csv").write_text(ODD)
    project.first_output = project.run().stdout
    return project


def table(own, name):
    return srnlab.table(name, own.data)


def test_diverged_networks_are_counted_and_the_verdicts_say_what_is_missing(own):
    assert table(own, "kirov_frank/author/training").status.tolist() == ["diverged"] * 2
    claims = table(own, "claims")
    assert claims.set_index("claim").remark["learns"] == "of 1 network, 1 diverged"
    assert set(claims.verdict) == {"inconclusive"}
    assert claims.reason.str.contains("usable .* networks; 10 are needed").all()
    assert set(table(own, "kirov_frank/author/controls/answers").answer) == {"undecided"}
    assert "every network diverged" in (own.root / "figures/report.html").read_text("utf-8")


def test_published_claims_are_judged_only_on_the_papers_corpora(own):
    assert set(table(own, "claims").reading) == {"author", "blown"}


def test_lists_without_repeats_are_not_put_to_tests_that_have_repeats(tmp_path):
    lists = "alphabet_size: 4, max_length: 3, repeats: false, max_epochs: 40"
    lists += ", momentum: 0.01"  # so that the general kernel serves this size
    project = Project.checkout(tmp_path, TINY.replace("max_epochs: 40", lists))
    project.run("data/kirov_frank/author/controls/answers.csv")
    assert (
        table(project, "kirov_frank/author/controls/answers")
        .evidence.str.contains("repeat symbols")
        .all()
    )


def test_other_alphabets_get_their_curves_maps_and_machines(own):
    assert srnlab.load("kirov_frank/007/interleaved", 0, own.data).inputs == tuple("012BF")
    accuracy = table(own, "kirov_frank/007/accuracy")
    assert set(accuracy.length[accuracy.held_out]) == {3}
    assert len(table(own, "kirov_frank/007/similarity")) == 2 * 4 * 4
    assert table(own, "kirov_frank/007/controls/memory").past_before.notna().all()
    queue = table(own, "kirov_frank/007/controls/flips").query("state == 'queue'")
    assert queue.share.tolist() == (queue.position == queue.changed).tolist()
    assert len(queue) == 4 * 4


def test_agreement_is_learned_across_the_relative_clause(own):
    verb = table(own, "harris_elman/fitted/margins").set_index("role").loc["head.intransitive"]
    assert verb.distance == 8
    assert verb.margin > 0.5
    assert table(own, "harris_elman/fitted/table1").published.isna().all()


def test_a_users_symbols_stay_text(own):
    network = srnlab.load("corpora/odd", 0, own.data)
    assert set(network.inputs) == {"=1+1", "NA", "$x$", SCRIPT}
    assert set(network.outputs) == {"007", "[bold]", "=2"}
    assert set(table(own, "corpora/odd/trees").symbol) == {*network.inputs, ""}
    assert "[bold]" in own.srnlab("trace", "corpora/odd", "=1+1 NA $x$")
    assert '"\'=1+1"' in own.srnlab("trace", "corpora/odd", "=1+1", "--format", "csv")


def test_a_users_symbols_stay_text_in_the_report(own, browser):
    with open_report(browser, own.root) as page:
        explore(page, "corpora/odd", string=f"{SCRIPT} NA")
        assert shown_row(page, "Input") == [SCRIPT, "NA"]
        assert page.evaluate("window.hacked") is None


def test_the_clicked_reading_is_enlarged_and_can_be_switched(own, browser):
    with open_report(browser, own.root) as page:
        pictures = page.locator("[id='figure.kirov_frank.fig10_mixed_similarity'] img")
        first, second = (picture.get_attribute("src") for picture in pictures.all())
        pictures.nth(1).click()
        assert page.get_attribute("dialog[open] img", "src") == second != first
        page.click("dialog button:text-is('author')")
        assert page.get_attribute("dialog[open] img", "src") == first
        page.keyboard.press("Escape")
        assert not page.is_visible("dialog")


def test_the_run_ends_by_naming_the_networks_that_diverged(own):
    warning = "2 of 2 networks diverged. See data/kirov_frank/author/training.csv"
    assert warning in own.first_output[-900:]
