"""The checker in Chromium, against the same texts here: python -m benchmarks.browser [SITE]"""

from __future__ import annotations

import json
import os
import pickle
import shutil
import sys
import threading
import time
import zipfile
from collections import Counter
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

ROOT = Path(__file__).resolve().parents[1]
FINISHED = "document.querySelector('.wk-checker-go').ariaDisabled === 'false'"
VERDICTS = ".wk-checker-answer > :not([data-status=definition], [data-status=problem])"


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def texts() -> Iterator[tuple[str, str, bool]]:
    """Each with its name, and whether it is true. A claim is put as a display."""
    for path in sorted((ROOT / "tests/pages/lectures").glob("*.md")):
        yield path.stem, path.read_text(encoding="utf-8"), True
    for name in ("corpus", "course"):
        lines = (ROOT / f"tests/claims/{name}.jsonl").read_text(encoding="utf-8").splitlines()
        for claim in map(json.loads, lines):
            settings = [f"::: let {name}: {domain}" for name, domain in claim["vars"].items()]
            settings += [f"::: given {each}" for each in claim.get("given", ())]
            text = "\n".join([*settings, "", f"$${claim['claim']}$$"])
            yield claim["id"], text, str(claim["truth"]).lower() == "true"


def checked(page: Page, text: str | None = None) -> tuple[list[str | None], float]:
    if text is not None:
        page.get_by_label("Your lines").fill(text)
    start = time.perf_counter()
    page.get_by_role("button", name="Check", exact=True).click()
    page.wait_for_function(FINISHED, timeout=300_000)
    seconds = time.perf_counter() - start
    return [each.get_attribute("data-status") for each in page.locator(VERDICTS).all()], seconds


def main(site: Path) -> int:
    sys.setrecursionlimit(10_000)
    with zipfile.ZipFile(site / "assets/workings/checker/workings.zip") as archive:
        shelf = pickle.loads(archive.read("shelf.pickle"))
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=str(site)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    counts: Counter[str] = Counter()
    with sync_playwright() as playwright:
        chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.goto(f"http://127.0.0.1:{server.server_port}/check.html")
        print("first verdict", *checked(page))
        slope = page.get_by_label("Your lines").input_value()
        print(
            "a later one",
            *checked(page, slope.replace("a \\log", "2a \\log").replace("{a}", "{2a}")),
            flush=True,
        )
        for name, text, is_true in texts():
            there, seconds = checked(page, text)
            here = [it.status for it in sorted(shelf.check(text).results, key=lambda it: it.line)]
            is_wrong = ("refuted" if is_true else "proved") in there
            counts.update(texts=1, read=bool(here), different=there != here, wrong=is_wrong)
            if there != here or is_wrong:
                print(name, "here:", here, "in the browser:", there, f"{seconds:.0f} s", flush=True)
    print(dict(counts))
    return counts["wrong"]


if __name__ == "__main__":
    sys.exit(main(Path(*sys.argv[1:2] or [ROOT / "site"])))
