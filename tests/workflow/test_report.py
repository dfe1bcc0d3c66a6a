"""The report, opened as a file in Chromium."""

import base64
import io
import re
import shlex
import shutil
from pathlib import Path
from urllib.parse import unquote

import numpy as np
import pandas as pd
import pytest
from PIL import Image

import srnlab
from tests.workflow.browser import explore, open_report, shown_outputs, shown_row

pytestmark = pytest.mark.slow

MIXED, SCRIPT = "kirov_frank/author/mixed", "harris_elman/fitted"


@pytest.fixture(scope="module")
def opened(built, browser):
    with open_report(browser, built.root) as page:
        yield page


@pytest.fixture
def page(opened):
    opened.set_viewport_size({"width": 1200, "height": 800})
    opened.emulate_media(media="screen", color_scheme="light")
    opened.goto(re.split("[?#]", opened.url)[0])
    return opened


def verdicts_in(page, selector):
    """The first verdict in each element, by the element's address or that of its link."""
    return dict(
        page.eval_on_selector_all(
            selector,
            """all => all.map(each => [
                each.id || each.querySelector('a').hash.slice(1),
                each.querySelector('.verdict').classList[1],
            ])""",
        )
    )


def test_the_page_says_what_the_tables_hold(built, page):
    claims = srnlab.table("claims", built.data)
    expected = dict(zip(claims.paper + "." + claims.claim, claims.verdict, strict=True))
    assert verdicts_in(page, ".claim:not(.ours *)") == expected
    assert verdicts_in(page, ".published tr:has(.verdict)") == expected
    main = verdicts_in(page, "#summary tr:has(.verdict)")
    assert len(main) == 13
    assert main.items() <= expected.items()
    ours = srnlab.table("kirov_frank/author/controls/our_claims", built.data)
    words = ours.verdict.replace({"replicates": "supported", "differs": "contradicted"})
    assert "supported" in set(words)
    for selector in ("#findings tr:has(.verdict)", "#scorecard .ours .claim"):
        assert verdicts_in(page, selector) == dict(
            zip("kirov_frank." + ours.claim, words, strict=True)
        )
    assert "replicate" not in page.text_content("#scorecard .ours")
    summary = page.inner_text("#summary")
    replicated = (claims[claims.reading == "author"].verdict == "replicates").sum()
    assert f"✓\xa0{replicated}, ✗" in summary
    assert "Changed for this run: items" in summary
    stack = claims.set_index("claim").loc["fit.backward.stack"]
    assert f"{stack.estimate:.2f} vs 0.94" in summary
    for target in ("stability", "sweep", "forgetting", "predictions"):
        assert f"srnlab run {target}" in page.inner_text("#cite")
    rule = page.text_content("[id='kirov_frank.extended.second_beats_chance']")
    assert "The rule asks for a value below 0.5" in rule
    assert f"{(claims.verdict == 'inconclusive').sum()} of the {len(claims)} verdicts" in summary
    capped = srnlab.table("kirov_frank/author/training", built.data).status.eq("capped").sum()
    for section in ("#summary", "#kirov_frank", "#scorecard"):
        assert f"{capped} of 30 (" in page.inner_text(f"{section} .left-out")


def test_what_changes_the_meaning_of_a_verdict_stands_beside_it(built, page):
    remarked = srnlab.table("claims", built.data).query("remark != ''")
    assert len(remarked) > 8
    beside = dict(zip(remarked.paper + "." + remarked.claim, remarked.remark, strict=True))
    beside["kirov_frank.fit.backward.stack"] = "no evidence of a stack"
    for claim, remark in beside.items():
        assert remark in page.inner_text(f"[id='{claim}'] summary")
        assert remark in page.inner_text(f".published tr:has(a[href='#{claim}'])")


def test_a_sentence_is_left_out_when_its_verdicts_are_not_there(page):
    """This build lacks the reading `printed`."""
    assert not [text for text in page.locator(".finding").all_inner_texts() if "printed" in text]
    assert "left out" in page.inner_text("[id='figure.kirov_frank.fig06_backward_errors'] .found")
    assert "worse than the first" in page.inner_text("[id$='fig13_extended_recall'] .found")


def test_the_answers_come_first_and_then_all_17_in_order_outside_any_fold(page):
    titles = page.locator(".published:not(details *) h3").all_inner_texts()
    numbers = [title.partition(". ")[0] for title in titles if title.startswith(("Fig", "Table"))]
    assert numbers == [*(f"Figure {n}" for n in range(1, 15)), "Table 1", "Figure 1", "Figure 2"]
    cited = re.findall(r"equations? (\d+)(?: and (\d+))?", page.inner_text("#kirov_frank"))
    given = [text.partition(",")[0] for text in page.locator(".equation td").all_inner_texts()]
    assert set() < {number for pair in cited for number in pair if number} <= set(given)
    answers = page.locator(".question").first.locator("li")
    assert answers.count() == 3
    box = answers.last.bounding_box()
    assert box["y"] + box["height"] < 800


@pytest.mark.parametrize(
    "link",
    [
        "#summary a[href='#harris_elman.trajectory.merges']",
        ".published a[href='#kirov_frank.extended.second_worse']",
        "#scorecard a[href='#figure.kirov_frank.fig09_mixed_errors']",
        "nav a[href='#settings']",
        "[id='figure.kirov_frank.fig13_extended_recall'] button",
    ],
)
@pytest.mark.parametrize("address", ["", "#findings"])
def test_back_returns_to_where_the_reader_was(page, link, address):
    page.goto(page.url + address)
    page.evaluate("addEventListener('mousedown', () => { window.place = scrollY; })")
    page.click(link)
    place = page.evaluate("window.place")
    page.wait_for_function(f"scrollY != {place} || document.querySelector('dialog').open")
    page.go_back()
    page.wait_for_function(f"scrollY == {place} && !document.querySelector('dialog').open")


def test_closing_a_figure_returns_the_keyboard_to_it_after_the_menu_was_used(page):
    page.click("nav a[href='#findings']")
    button = page.locator("[id='figure.kirov_frank.controls.fading'] button")
    button.press("Enter")
    page.keyboard.press("Escape")
    page.wait_for_function("history.state?.place !== undefined")
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert button.evaluate("each => each === document.activeElement")


def test_a_wide_table_on_a_phone_says_so_and_keeps_its_rows_names(page):
    page.set_viewport_size({"width": 375, "height": 700})
    frame = page.wait_for_selector("#findings .overflows")
    assert "Scroll" in frame.evaluate("each => getComputedStyle(each, '::before').content")
    frame.evaluate("each => { each.scrollLeft = 1000; }")
    assert frame.query_selector("td").bounding_box()["x"] == frame.bounding_box()["x"]


def test_every_link_leads_somewhere_and_every_figure_is_shown_once(built, page):
    ids = page.eval_on_selector_all("[id]", "all => all.map(each => each.id)")
    assert len(ids) == len(set(ids))
    for link in page.eval_on_selector_all("a", "all => all.map(a => a.getAttribute('href'))"):
        is_inside = link.startswith("#")
        assert link[1:] in ids if is_inside else (built.root / "figures" / unquote(link)).is_file()
    blank = srnlab.table("corpora/anbn/captions", built.data).blank.sum()
    drawn = len(list(built.root.glob("figures/**/*.png"))) - blank
    assert page.locator("figure img").count() == drawn
    for path in page.locator(".made code").all_text_contents():
        assert (built.root / path).is_file() or (built.root / "workflow" / path).is_file()


def test_a_packed_map_keeps_its_cells_colours(built, page):
    name = "kirov_frank/author/fig04_forward_similarity"
    address = page.get_attribute("[id='figure.kirov_frank.fig04_forward_similarity'] img", "src")
    packed = Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))
    original = Image.open(built.root / f"figures/{name}.png")
    kept, cells = (
        {colour for area, colour in image.convert("RGBA").getcolors(10**6) if area > 3000}
        for image in (packed, original)
    )
    assert len(cells) > 15
    assert cells <= kept
    assert packed.width == original.width


def test_a_link_opens_its_claim_even_through_the_filter(built, page):
    claim = page.locator("[id='kirov_frank.fit.backward.stack']")
    page.fill("#filter-words", "constants.")
    page.select_option("#filter-verdict", "differs")
    wanted = srnlab.table("claims", built.data).query("verdict == 'differs'").claim
    assert page.locator(".claim:visible").count() == wanted.str.contains("constants").sum() > 0
    page.click("#summary a[href='#kirov_frank.fit.backward.stack']")
    assert claim.locator(".strip").is_visible()
    assert page.locator("nav").bounding_box()["y"] == 0
    assert 0 < claim.bounding_box()["y"] < 200
    page.reload()
    assert claim.locator(".strip").is_visible()


def test_a_phone_the_dark_theme_and_the_printer_each_get_a_legible_page(page):
    def style(selector, name):
        return page.eval_on_selector(selector, f"each => getComputedStyle(each).{name}")

    page.set_viewport_size({"width": 375, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    edges = page.eval_on_selector_all(
        "figure img:visible", "all => all.map(each => each.getBoundingClientRect().right)"
    )
    assert max(edges) <= 375  # so a legend at the right is on the screen
    page.emulate_media(color_scheme="dark")
    assert max(map(int, re.findall(r"\d+", style("body", "backgroundColor")))) < 50
    page.fill("#filter-words", "constants.")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert style("#scorecard .differs", "color") == "rgb(0, 0, 0)"
    assert page.locator(".claim:visible").count() == page.locator(".claim").count()
    assert page.locator(".published img:visible").count() == page.locator(".published").count()


def test_the_explorer_gives_the_outputs_of_net_run(built, page):
    config = built.root / "config.yaml"
    warm_up = list(srnlab.table(f"{SCRIPT}/corpus", built.data).query("script == 0").word)
    for study, fields, before in (
        (MIXED, {"string": "011010", "cues": "BFBFFB"}, []),
        (SCRIPT, {"string": "Laura asked  Ralph if he wanted"}, warm_up),
        ("corpora/anbn", {"string": "aaabbb"}, []),
    ):
        networks = {
            "trained": srnlab.load(study, 2, built.data),
            "untrained": srnlab.train(study, 2, config, max_epochs=0),
        }
        for weights, net in networks.items():
            explore(page, study, seed="2", weights=weights, **fields)
            state = net.run(before).hidden[-1] if before else None
            trace = net.run("".join(fields.values()), state)
            np.testing.assert_allclose(shown_outputs(page), trace.output, atol=1e-9)
            assert page.locator("#path circle").count() == len(trace.inputs)
    page.fill("#step", "2")
    assert page.inner_text("#step-label").endswith(
        f"input a, most active output {trace.symbols[1]}"
    )
    assert page.inner_text("#top span") == trace.symbols[1]
    assert shown_row(page, "Target") == ["a | b"] * 3 + ["b", "b", "."]


def test_the_explorer_marks_mistakes_and_follows_what_is_typed(built, page):
    explore(page, "kirov_frank/author/forward", string="0010111")
    assert page.input_value("#cues") == "F" * 7
    explore(page, "kirov_frank/author/backward", seed="3")
    assert [page.input_value(f"#{name}") for name in ("string", "cues")] == ["0010111", "B" * 7]
    assert page.inner_text("#caution") == ""
    page.fill("#cues", "F" * 7)
    assert "never met the cue F" in page.inner_text("#caution")
    assert "".join(shown_row(page, "Target")) == "–" * 7 + "0010111"
    given = (
        srnlab.load("kirov_frank/author/backward", 3, built.data).run("0010111" + "F" * 7).symbols
    )
    wrong = sum(a != b for a, b in zip(given[7:], "0010111", strict=True))
    assert (page.locator("#answers .wrong").count(), page.locator(".unscored").count()) == (
        wrong,
        7,
    )
    explore(page, SCRIPT, string="Laura")
    page.click("#vocabulary >> text=asked")
    page.fill("#string", page.input_value("#string") + " Ral")
    assert "“Ral” is not an input" in page.inner_text("#problem")
    assert shown_row(page, "Input") == ["Laura", "asked"]


def test_the_explorers_view_comes_back_from_its_address(page):
    explore(page, MIXED, seed="4", weights="untrained", string="110", cues="BBBFFF", step="5")
    view = page.inner_text("#run")
    page.click("nav >> text=Scorecard")
    page.wait_for_url("**step=5#scorecard")
    page.evaluate("navigator.clipboard.writeText = async (text) => { window.copied = text; }; 0")
    page.click("#copy-link")
    address = page.evaluate("window.copied")
    page.goto("about:blank")
    page.goto(address)
    assert page.inner_text("#run") == view
    assert "Step 5 of 9" in view
    assert page.input_value("#weights") == "untrained"
    assert 0 <= page.locator("#explorer").bounding_box()["y"] < 200


def test_the_explorer_takes_cues_in_the_string_and_keeps_the_users_own(page):
    explore(page, MIXED, string="0100FFFF")
    assert "".join(shown_row(page, "Input")) == "0100FFFF"
    explore(page, MIXED, string="0101", cues="FBFB")
    for typed in ("1", "11", "110", "1100"):
        page.fill("#string", typed)
    assert page.input_value("#cues") == "FBFB"


def test_a_long_run_shows_its_current_step_and_the_command_that_gives_it(built, page):
    words = srnlab.table(f"{SCRIPT}/corpus", built.data).query("script == 1").word
    explore(page, SCRIPT, seed="1", string=" ".join(words), step="50")
    box = page.locator("#answers .now").first.bounding_box()
    assert 0 < box["x"] < 1200
    assert page.eval_on_selector("#hidden", "each => each.parentElement.scrollLeft") > 0
    assert page.locator("#path text").count() < len(words)
    _, *arguments = shlex.split(page.inner_text("#command"))
    traced = pd.read_csv(io.StringIO(built.srnlab(*arguments, "-f", "csv")))
    np.testing.assert_allclose(traced.filter(regex="^output_"), shown_outputs(page), atol=1e-9)


def test_a_row_of_the_test_file_has_its_targets(built, page):
    row = srnlab.table("corpora/anbn/corpus/test", built.data).iloc[0]
    explore(page, "corpora/anbn", string=row.input)
    assert shown_row(page, "Target")[-1] == row.target.split()[-1]


def test_a_missed_word_that_cannot_be_foreseen_is_not_marked_wrong(page):
    explore(page, SCRIPT, string="Laura asked Ralph")
    assert shown_row(page, "Output")[1] != shown_row(page, "Target")[1] == "Ralph"
    assert page.locator("#answers .wrong").count() == 0


def test_a_saved_figure_has_its_title_and_key(built, page):
    page.click("[id='figure.harris_elman.table1_activations'] img")
    with page.expect_download() as saving:
        page.click("#enlarged-save")
    assert saving.value.suggested_filename == "harris_elman.fitted.table1_activations.png"
    saved, drawn = (
        np.asarray(Image.open(path).convert("L"), float)
        for path in (saving.value.path(), built.root / f"figures/{SCRIPT}/table1_activations.png")
    )
    assert saved.shape == drawn.shape
    assert np.abs(saved - drawn).mean() < 2
    page.go_back()


def test_a_page_that_came_alone_says_so_and_a_renamed_folder_keeps_its_links(built, page, tmp_path):
    shutil.copytree(built.root / "figures", tmp_path / "renamed")
    other = page.context.browser.new_page()
    other.goto((tmp_path / "renamed/report.html").as_uri())
    other.locator("figure a[href$='.csv']").first.click()
    assert "did not come with the page" in other.inner_text(".absent")
    for link in other.eval_on_selector_all("a[href$='.pdf']", "all => all.map(a => a.pathname)"):
        assert Path(unquote(link)).is_file()
    other.close()
