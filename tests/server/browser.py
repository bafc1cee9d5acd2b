"""Headless Chromium, for the tests of the web app and of the report."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

import pytest
from playwright.sync_api import Browser, Page, expect, sync_playwright

MARKUP = '</script><img src=x onerror="document.title=1"><!--<script>&amp;'

expect.set_options(timeout=20_000)


@contextmanager
def chromium() -> Iterator[Browser]:
    path = shutil.which("chromium")
    if path is None:
        pytest.skip("there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@contextmanager
def watched_page(browser: Browser, home: str) -> Iterator[Page]:
    """A page that must raise no error, break no content policy, and load only from `home`."""
    page, problems = browser.new_page(locale="en-US"), []
    own = (home, "data:", "blob:")
    page.on("pageerror", lambda error: problems.append(error.stack))
    page.on("console", lambda line: "Content Security" in line.text and problems.append(line.text))
    page.on("request", lambda sent: sent.url.startswith(own) or problems.append(sent.url))
    yield page
    page.close()
    assert not problems


def overflows(page: Page) -> bool:
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
