"""The page on which a reader checks their own lines, and the files that it loads."""

from __future__ import annotations

import io
import json
import zipfile
from collections.abc import Mapping
from hashlib import sha256
from html import escape
from pathlib import Path

from workings.site.publish import runtime
from workings.site.render import assets

PAGE_NAME, TITLE = "check.md", "Check a line"
FOLDER = f"{assets.FOLDER}/checker"
SECONDS = 60  # after which a check stops
_NOT_DOWNLOADED = ("temml.min.js", "LICENCES.txt")  # with the runtime
_EXAMPLES = {
    "A derivative": r"""::: let a, b: positive
::: let theta: (0,1)

$$L = a \log\theta + b \log(1 - \theta)$$

$$\frac{\partial L}{\partial \theta} = \frac{a}{\theta} - \frac{b}{1 - \theta}$$
""",
    "A slip": "::: let x, y: positive\n\n$$ln(x + y) = ln(x) + ln(y)$$\n",
    "Bayes' theorem": r"""::: let V, C: finite set
::: let w in V
::: let c in C
::: let p(w, c): positive distribution

$$p(c \mid w) = \frac{p(w \mid c) p(c)}{p(w)}$$
""",
}
_BUTTONS = " ".join(
    f'<button type="button" data-text="{escape(text)}">{escape(name)}</button>'
    for name, text in _EXAMPLES.items()
)
_FORM = f"""\
<form class="wk-checker" data-seconds="{SECONDS}" data-search-exclude
 {assets.needs("checker.css", "checker/temml.min.js", "checker-answer.js", "checker.js")}>
<noscript><p>This page needs JavaScript.</p></noscript>
<p class="wk-checker-examples">Start from: {_BUTTONS}</p>
<label for="wk-checker-text">Your lines</label>
<textarea id="wk-checker-text" rows="9" spellcheck="false" autocapitalize="off"></textarea>
<p><button class="wk-checker-go" disabled>Check</button>
<button type="button" class="wk-checker-stop" hidden>Stop</button>
<span role="status"></span></p>
<progress aria-label="Download" hidden></progress>
<div class="wk-checker-answer" aria-live="polite"></div>
<div class="wk-checker-preview"></div>
</form>"""
FORM_MARK = "<!-- workings checker -->"
PAGE = f"""\
# {TITLE}

Say what each name is with `::: let`, and add any hypothesis with `::: given`. Then write your lines
between double dollar signs, in LaTeX or as you would type them. Each is proved, or refuted with
numbers, by the program that checked these notes. Their results may be used as reasons.

{FORM_MARK}

It runs in your browser, and your text is sent nowhere. To pass it on, copy this page's address.
A check stops after {SECONDS} seconds.
"""
LEFT_OUT = f"# {TITLE}\n\nThis copy of the notes was built without the checker for browsers.\n"


def with_form(html: str, licences: str) -> str:
    """It is put in last, so that its examples are not taken for the page's own declarations."""
    credit = f'<p class="wk-checker-credit"><a href="{escape(licences)}">Licences</a></p>'
    return html.replace(FORM_MARK, _FORM) + credit


def files(
    archives: dict[runtime.Package, Path], shelf: bytes, addresses: Mapping[str, str]
) -> dict[str, bytes]:
    found = dict(runtime.published(archives))
    found["workings.zip"] = _zipped(_engine() | {"shelf.pickle": shelf})
    found["addresses.json"] = json.dumps(addresses).encode()
    listed = {
        name: {"size": len(content), "hash": sha256(content).hexdigest()}
        for name, content in found.items()
        if name not in _NOT_DOWNLOADED
    }
    return found | {"files.json": json.dumps(listed).encode()}


def _engine() -> dict[str, bytes]:
    package = Path(__file__).parents[2]
    apart = {package / name for name in ("site", "commands", "course")}
    sources = sorted(it for it in package.rglob("*.py") if apart.isdisjoint(it.parents))
    return {it.relative_to(package.parent).as_posix(): it.read_bytes() for it in sources}


def _zipped(contents: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, content in contents.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)  # with no date
    return stream.getvalue()
