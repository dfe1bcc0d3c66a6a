import shutil
from contextlib import contextmanager

import pytest


@contextmanager
def open_report(root, width=1200):
    """The report in headless Chromium. Any console error or request fails the test."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("there is no chromium on PATH")
    from playwright.sync_api import sync_playwright

    address, trouble = (root / "figures/report.html").as_uri(), []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])
        page = browser.new_page(viewport={"width": width, "height": 800}, offline=True)
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", trouble.append)
        page.on(
            "request",
            lambda r: (
                r.is_navigation_request() or r.url.startswith("data:") or trouble.append(r.url)
            ),
        )
        page.goto(address)
        yield page
        browser.close()
    assert trouble == []
