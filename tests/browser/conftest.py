"""The real book, built once, served on loopback under a sub-path, and opened in Chromium.

WORKINGS_SITE names a site that is already built. CHROMIUM and FIREFOX name browsers not on PATH.
"""

import os
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[2]
SUB_PATH = "/courses/workings/"


@pytest.fixture(scope="session")
def missing():
    """Stops a test for want of a browser."""
    return pytest.fail if os.environ.get("WORKINGS_REQUIRE_BROWSER") else pytest.skip


@pytest.fixture(scope="session")
def chromium(missing):
    path = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    if not path:
        missing("install Chromium, and put it on PATH or name it in CHROMIUM")
    return path


# Playwright keeps an event loop running, which would stop later tests from running notebooks.
@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture(scope="session")
def site(chromium, shared_folder, book_lock):
    """The folder of the built book."""
    if built := os.environ.get("WORKINGS_SITE"):
        assert Path(built, "index.html").is_file(), f"WORKINGS_SITE: {built} holds no built site"
        return Path(built).resolve()
    folder = shared_folder / "site"
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "-d", str(folder)]
    with book_lock:
        if not folder.exists():
            done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
            assert done.returncode == 0, done.stdout + done.stderr
    return folder


@pytest.fixture(scope="session")
def checker(site, missing):
    if not (site / "assets/workings/checker").is_dir():
        missing("install npm, and go online once, for the checker in a browser")


@pytest.fixture(scope="session")
def addresses(site):
    """Of every page. A host shows 404.html at any depth, so it is apart."""
    found = {path.relative_to(site).as_posix() for path in site.rglob("*.html")} - {"404.html"}
    assert "two-words.html" in found
    return sorted(found)


@pytest.fixture(scope="session")
def layout():
    """A JavaScript function that lists the faults in a document's layout."""
    return Path(__file__).with_name("layout.js").read_text(encoding="utf-8")


class UnderSubPath(SimpleHTTPRequestHandler):
    def send_head(self):
        if not self.path.startswith(SUB_PATH):
            return self.send_error(404)
        self.path = self.path.removeprefix(SUB_PATH[:-1])
        return super().send_head()

    def log_message(self, *args):
        pass


# For each module, since one may serve a `site` of its own.
@pytest.fixture(scope="module")
def site_url(site):
    """The book's address, ending in a slash."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(UnderSubPath, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        server.shutdown()


@contextmanager
def _watched_tabs(browser, site_url):
    contexts, faults = [], []

    def refuse(route):
        faults.append(f"request to {route.request.url}")
        route.abort()

    def log(message):
        if message.type == "error":
            faults.append(f"{message.location['url']}: {message.text}")

    def new_page(**options):
        options.setdefault("viewport", {"width": 1280, "height": 800})
        contexts.append(context := browser.new_context(base_url=site_url, **options))
        context.set_default_timeout(45_000)
        context.route(lambda url: not url.startswith((site_url, "file:", "blob:")), refuse)
        context.on("console", log)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        return context.new_page()

    yield new_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def new_page(browser, site_url):
    """Opens a tab, with Playwright's context options, such as `java_script_enabled=False`.

    The test fails if the tab logs an error or asks another host for anything.
    """
    with _watched_tabs(browser, site_url) as opener:
        yield opener


@pytest.fixture(scope="module")
def new_shared_page(browser, site_url):
    """As `new_page`, for a tab that serves all of a module's tests."""
    with _watched_tabs(browser, site_url) as opener:
        yield opener


@pytest.fixture
def page(new_page):
    """A desktop tab. Addresses are relative to the book: `page.goto("two-words.html")`."""
    return new_page()


@pytest.fixture
def phone(new_page):
    """A touch screen, 375 px wide."""
    return new_page(viewport={"width": 375, "height": 800}, has_touch=True)
