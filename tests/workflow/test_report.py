import numpy as np
import pytest

import srnlab
from tests.workflow.browser import open_report

pytestmark = pytest.mark.workflow


def test_the_explorer_gives_the_outputs_of_net_run(built):
    with open_report(built.root) as page:
        for study, string, cues in (
            ("kirov_frank/author/mixed", "011010", "BFBFFB"),
            ("harris_elman/fitted", "Laura asked  Ralph if he wanted", ""),
            ("corpora/anbn", "aaabbb", ""),
        ):
            page.select_option("#study", label=study)
            page.select_option("#seed", index=7)
            page.fill("#string", string)
            if cues:
                page.fill("#cues", cues)
            trace = srnlab.load(study, 7, built.data).run(string + cues)
            shown = page.eval_on_selector_all(
                "#outputs td", "cells => cells.map(c => +c.dataset.value)"
            )
            np.testing.assert_allclose(shown, trace.output.ravel(), atol=1e-9)
            assert page.locator("#path circle").count() == len(trace.inputs)
        page.fill("#step", "2")
        assert f"Step 2 of 6: input a, most active output {trace.symbols[1]}" == page.inner_text(
            "#step-label"
        )
        page.fill("#string", "abc")
        assert "“c” is not an input" in page.inner_text("#problem")


def test_the_page_fits_a_phone_and_shows_what_the_tables_hold(built):
    claims = srnlab.table("claims", built.data)
    with open_report(built.root, width=375) as page:
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        assert page.locator("#scorecard .verdict").all_inner_texts() == claims.verdict.tolist()
        replicated = (claims[claims.reading == "author"].verdict == "replicates").sum()
        assert f"{replicated} of 44 claims replicate" in page.inner_text("#findings")
        widths = page.eval_on_selector_all(
            "img", "images => images.map(image => image.naturalWidth)"
        )
        assert len(widths) == len(list((built.root / "figures").rglob("*.png")))
        assert min(widths) > 900
        for path in page.locator(".paths code").all_inner_texts():
            assert "/" not in path or (built.root / path).is_file()
