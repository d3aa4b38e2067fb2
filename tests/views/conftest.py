"""A real browser. Without one its tests are skipped, unless J48PY_NEEDS_BROWSER is set."""

import os
import shutil

import pytest

import j48py

BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
FLAGS = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update"


@pytest.fixture(scope="module")
def browser():
    if not BROWSER:
        (pytest.fail if os.environ.get("J48PY_NEEDS_BROWSER") else pytest.skip)("needs chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER, args=[*FLAGS.split(), "--disable-sync"])


@pytest.fixture
def show(browser, tmp_path):
    """Opens a subject's page. Any message on the console, such as that of a blocked request, fails the test."""
    pages, messages = [], []

    def opened(subject, *, width=1280, screen=None, **options):
        j48py.draw(subject, tmp_path / "tree.html", **options)
        page = browser.new_page(viewport={"width": width, "height": 720}, **screen or {})
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: messages.append(error))
        page.on("console", lambda message: messages.append(message.text))
        page.goto((tmp_path / "tree.html").as_uri())
        pages.append(page)
        return page

    yield opened
    for page in pages:
        page.close()
    assert not messages
