"""Each page of `hostile.txt` and `faults/` gets its right marks, in a check and on the site."""

import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from workings.pages.errors import PageError
from workings.pages.macros import Macros
from workings.pages.rendered import USUAL
from workings.pages.sheet_reader import read_sheet
from workings.report.published import weakest
from workings.run.book import check_book
from workings.run.layout import extensions_of
from workings.run.tally import statuses_in

HERE = Path(__file__).parent
MARKS = {
    "P": "proved", "F": "refuted", "N": "not checked", "T": "tested", "D": "definition",
    "-": "no claim", "S": "supposed", "vacuous": "vacuous",
}  # fmt: skip
FAULTS = {
    "dollars": "", "dropped": "P P P P P", "finite-space-unsaid": "P", "front-matter": "F",
    "given-follows-a-name": "D D F", "given-in-a-fold": "P F", "given-in-a-tab": "P F",
    "given-outlives-let": "P F", "given-past-a-heading": "P F", "in-a-footnote": "P",
    "in-a-table": "P", "integral-labels": "N", "let-in-a-fold": "P F", "math-fence": "F",
    "max-over-a-set": "P", "no-such-outcome": "T", "one-outcome-unsaid": "N N",
    "power-of-a-function": "D N N", "rows-false": "F F", "rows-true": "P",
    "tied-variable": "N N N", "wide": "- D P",
}  # fmt: skip


def cases():
    for path in (HERE / "faults").glob("*.md"):
        yield path.stem, (path.read_text(encoding="utf-8"), FAULTS[path.stem])
    text = (HERE / "hostile.txt").read_text(encoding="utf-8")
    for name, marks, page in re.findall(r"(?ms)^#### ([^\n]*) ⇒([^\n]*)\n(.*?)(?=^#### |\Z)", text):
        opening = "" if page.startswith("::: let") else "::: let x, y: real\n\n"
        yield re.sub(r"\W+", "-", name), (f"# Trial\n\n{opening}{page}", marks)


CASES = dict(sorted(cases()))
PUBLISHED = [name for name, (_, marks) in CASES.items() if not {"F", "vacuous"} & {*marks.split()}]


def expected(name):
    return [MARKS[each] for each in CASES[name][1].split()]


@pytest.fixture(scope="module")
def report(blank_book):
    (blank_book / "docs/hostile").mkdir()
    for name, (text, _) in CASES.items():
        (blank_book / f"docs/hostile/{name}.md").write_text(text, encoding="utf-8")
    return check_book(blank_book)


@pytest.fixture(scope="module")
def published(blank_book, report):
    """A plain build of all the pages that have nothing false."""
    root = blank_book.with_name("published")
    shutil.copytree(blank_book, root)
    for name in CASES.keys() - PUBLISHED:
        (root / f"docs/hostile/{name}.md").unlink()
    shutil.rmtree(root / ".cache")
    command = [sys.executable, "-m", "mkdocs", "build"]
    build = subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8")
    assert build.returncode == 0, build.stderr[-2000:]

    def article(name):
        html = (root / f"site/hostile/{name}.html").read_text(encoding="utf-8")
        return BeautifulSoup(html, "html.parser").article

    article.warnings = build.stderr
    return article


@pytest.mark.parametrize("name", CASES)
def test_the_check_gives_the_right_marks(blank_book, report, name):
    path, site = blank_book / f"docs/hostile/{name}.md", extensions_of(blank_book)
    said = "\n".join(str(each) for each in report.problems if each.file.endswith(f"/{name}.md"))
    assert list(statuses_in(blank_book, path, site, report)) == expected(name), said
    assert "crashed" not in said


@pytest.mark.parametrize("seed", range(4))
def test_a_damaged_display_is_refused_and_does_not_crash_the_reader(seed):
    def nothing(name):
        raise PageError(f"no {name}")

    chance, problems = random.Random(seed), []
    for text, _ in CASES.values():
        for display in re.finditer(r"(?s)\$\$(.+?)\$\$", text):
            tokens = re.findall(r"(?s)\\[a-zA-Z]+|.", display[1])
            start = chance.randrange(len(tokens))
            del tokens[start : start + chance.choice([1, 2, len(tokens)])]
            text = text.replace(display[0], f"$${''.join(tokens)}$$")
        problems += read_sheet(text, Path("a.md"), "a.md", nothing, Macros(), USUAL).problems
    assert len(problems) > len(CASES) / 2
    assert all(each.line for each in problems)


@pytest.mark.parametrize("name", PUBLISHED)
def test_the_site_gives_the_same_marks(published, name):
    def status(display):
        if display.select('[data-status="supposed"]'):
            return "supposed"
        if "wk-displays" in display["class"]:
            return weakest(each["data-status"] for each in display.select(".wk-checked"))
        return "not checked" if "wk-unchecked" in display["class"] else "no claim"

    article = published(name)
    shown = article.select(".wk-displays, .wk-unchecked, span.wk-display:not(.wk-unchecked > *)")
    assert [status(each) for each in shown] == expected(name)
    assert not article.select("p div, p section")
    if {"N", "T"} & {*CASES[name][1].split()} and "::: tested" not in CASES[name][0]:
        assert re.search(rf"hostile/{name}\.md:\d+: warning: ", published.warnings)


def text_of(element):
    return re.sub(r"[\s\u2061-\u2064]", "", element.text)


def test_a_display_is_shown_as_typed(published):
    chain, braces, norm, decimals, _ = published("dropped").select(".wk-displays")
    assert [text_of(row.select(".wk-cell")[1]) for row in chain.select(".wk-row")] == [
        "=logx+logy",
        "≤x+y−2",
    ]
    remarks = [" ".join(each.text.split()) for each in chain.select(".wk-remark")]
    assert remarks == ["(only because both are positive)", "with equality iff both are one"]
    assert text_of(braces.select_one("munder .wk-remark")) == "totalcost"
    assert braces.select_one(".wk-cell [style*=color]").text == "y"
    assert braces.select_one(".wk-boxed").text == "x"
    assert text_of(norm.select_one(".wk-cell")) == "‖v‖2=v⊤v"
    assert text_of(decimals.select_one(".wk-cell")) == "0.05x+0.95x=x"
    assert len(decimals.select(".wk-row")) == 1
    assert decimals.select_one(".wk-row .wk-verdict").text == "proved"


def test_plain_typing_is_shown_as_it_was_read(published):
    cells = published("plain-typing").select(".wk-cell")
    assert [text_of(each) for each in cells] == ["x≠x+1", "21+1≤22", "exp(x)(4)>0"]
    assert [each.text for each in cells[1].select("msup")] == ["21+1", "22"]
    assert cells[2].msqrt.text == "(4)"


def test_the_fold_says_what_was_checked(published):
    fold = published("given-from-outside-reaches-in").select_one(".wk-source")
    assert text_of(fold).startswith("CheckedasForx∈ℝ,supposex>0.Then|x|=x")
    fold = published("a-long-line-that-goes-on").select_one(".wk-read")
    assert text_of(fold).endswith("x=2x−x=x")
    assert "p∈{0,1}" in text_of(published("max-over-a-set").select_one(".wk-read"))


def test_a_declaration_says_all_that_it_means(published):
    assert "afinitesamplespace" in text_of(
        published("finite-space-unsaid").select_one(".wk-setting")
    )
    assert "N∈{1,2,...}" in text_of(published("wide").select_one(".wk-setting"))
    assert "n∈{1,2,...}" in text_of(published("dropped").select_one(".wk-setting"))


def test_a_display_stays_in_its_place(published):
    table = published("in-a-table").table
    assert [len(row.select("td")) for row in table.tbody.select("tr")] == [2, 2]
    assert table.td.select(".wk-checked")
    note = published("in-a-footnote").select_one(".footnote li")
    assert note.select(".wk-checked") and "End of note." in note.text


def test_prices_stay_text(published):
    article = published("dollars")
    assert not article.math
    assert "$5*2=$10" in article.text and "$PATH=$HOME" in article.text
