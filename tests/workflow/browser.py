import shutil
from contextlib import contextmanager

import numpy as np
import pytest


@contextmanager
def headless_chromium():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("there is no chromium on PATH")
    from playwright.sync_api import sync_playwright

    flags = ["--disable-quic", "--disable-gpu"]
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium, args=flags) as browser,
    ):
        yield browser


@contextmanager
def open_report(browser, root, name="report"):
    """The report in a page of its own. Any console error or request fails the test."""
    trouble = []
    with browser.new_page(viewport={"width": 1200, "height": 800}, offline=True) as page:
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", trouble.append)
        page.on(
            "request",
            lambda r: (
                r.is_navigation_request() or r.url.startswith("data:") or trouble.append(r.url)
            ),
        )
        page.goto((root / f"figures/{name}.html").as_uri())
        yield page
    assert trouble == []


def assert_in_the_menu(page, section):
    """The menu leads to the section, and the page still fits a phone."""
    page.set_viewport_size({"width": 375, "height": 667})
    page.click(f"nav a[href='#{section}']")
    assert 0 < page.locator(f"#{section}").bounding_box()["y"] < 100
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def explore(page, study, **fields):
    page.select_option("#study", study)
    for name, value in fields.items():
        (page.select_option if name in ("seed", "weights") else page.fill)(f"#{name}", value)


def shown_outputs(page):
    """The explorer's outputs as an array of (steps, units), in the network's order of units."""
    cells = page.eval_on_selector_all(
        "#outputs td", "cells => cells.map(({dataset: d}) => [+d.step, +d.unit, +d.value])"
    )
    return np.array(sorted(cells))[:, 2].reshape(max(cells)[0] + 1, -1)


def shown_row(page, name):
    """The cells of the explorer's row `Input`, `Target` or `Output`."""
    return page.locator(f"#answers tr:has(th:text-is('{name}')) td").all_text_contents()
