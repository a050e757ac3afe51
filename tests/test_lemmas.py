"""The lemmas come with the package, and yield to whatever a book has."""

import json
import re
import shutil
from pathlib import Path

import pytest

from workings.commands.scaffold import new_book, new_chapter
from workings.run.book import check_book
from workings.run.layout import GENERAL_SCRIPTS

ROOT = Path(__file__).parents[1]
FIRST = ("symbols", "exponential", "logarithms", "powers", "sums", "factorials")

SETTINGS = """\
site_name: Old
use_directory_urls: false
nav:
  - index.md
  - Chapters:
      - mine.md  # the only one
  - foundations.md

validation: {omitted_files: warn, anchors: warn}
theme: {name: material, font: false}
plugins: [workings]
"""
# It has a result and a definition whose names are lemmas' too.
MINE = """
from workings.probability import E, Pr, random_variable

x = variable("x", reals)
X, a = random_variable("X", nonnegative), variable("a", positive)

variance_by_moments = define("v", x * (1 - x), title="My own variance")
jensen_for_exp = prove(x**2 >= 0, title="My own Jensen")
"""
QUOTIENT = "# Notes\n\n::: let a, b: positive\n\n$$\\log(a/b) = \\log a - \\log b$$\n"
IMPORTING = """
from derivations.logarithms import log_product

a = variable("a", positive)
doubled = calc(log(2 * a)).eq(log(2) + log(a), by=log_product)
"""
LATER = """
from workings.probability import E, random_variable

X = random_variable("X")
cauchy_schwarz = prove(exp(E(X)) <= E(exp(X)), by=auto, title="A later result of mine")
"""


@pytest.fixture
def old(small_book, book_report):
    root = small_book.root
    for name in FIRST:
        shutil.copy(ROOT / "derivations" / f"{name}.py", root / "derivations")
    (root / "docs").mkdir()
    (root / "mkdocs.yml").write_text(SETTINGS)
    (root / "docs" / "index.md").write_text("# Welcome\n\n[A law](foundations.md#log_product)\n")
    (root / "docs" / "foundations.md").write_text("# Foundations\n\n::: log_product\n")
    (root / "docs" / "mine.md").write_text("# Mine\n")
    return small_book


def checked(book):
    check = book.workings("check", "--json")
    assert (check.returncode, check.stderr) == (0, "")
    return {each["name"]: each for each in map(json.loads, check.stdout.splitlines())}


def built(book, *pages):
    build = book.python("-m", "mkdocs", "build", "--strict")
    assert build.returncode == 0, build.stderr
    return [(book.root / "site" / f"{name}.html").read_text("utf-8") for name in pages]


@pytest.fixture
def plain(small_book, book_report):
    """A site that has added the plugin, and nothing else."""
    shutil.rmtree(small_book.root / "derivations")
    (small_book.root / "docs").mkdir()
    (small_book.root / "mkdocs.yml").write_text(re.sub(r"(?s)  - Chapters.*?\n\n", "", SETTINGS))
    (small_book.root / "docs" / "index.md").write_text(QUOTIENT)
    return small_book


def test_a_site_with_no_scripts_proves_with_them_and_links_to_their_proofs(plain):
    index, lemmas = built(plain, "index", "workings-lemmas")
    assert 'href="workings-lemmas.html#log_quotient"' in index
    for name in ("log_quotient", "log_product", "exp_sum"):  # with all that it rests on
        assert f'id="{name}"' in lemmas
    assert 'id="markov_inequality"' not in lemmas
    assert str(ROOT) not in index + lemmas
    file = "workings/derivations/logarithms.py"
    assert f"workings check --fresh --working {file}" in lemmas
    assert "log_quotient" in plain.workings("check", file).stdout
    assert list(checked(plain)) == ["index.display_1"]


def test_a_site_that_needs_no_lemma_gets_no_page_of_them(plain):
    (plain.root / "docs" / "index.md").write_text("# Notes\n\n::: let a: real\n\n$$a + a = 2a$$\n")
    built(plain, "index")
    assert not (plain.root / "site" / "workings-lemmas.html").exists()


def test_a_label_comes_before_a_lemma_of_the_package(plain):
    page = "# A\n\n::: let a: real\n\n$$a + a = 2a \\label{log_quotient}$$\n"
    (plain.root / "docs" / "a.md").write_text(page)
    results = checked(plain)
    assert results["log_quotient"]["file"] == "docs/a.md"
    assert results["index.display_1"]["uses"] == ["logarithms.log_quotient"]


def test_a_new_book_imports_them_and_holds_no_copies(new_blank_book, small_book):
    new_blank_book(small_book.root)
    assert {it.stem for it in small_book.root.glob("derivations/*.py")} == {"__init__", "sample"}
    small_book.write("mine", IMPORTING)
    assert checked(small_book)["doubled"]["uses"] == ["log_product"]
    assert small_book.python("-c", "import derivations.mine").returncode == 0
    (lemmas,) = built(small_book, "lemmas")
    assert 'id="markov_inequality"' in lemmas

    small_book.write("logarithms", "")  # the book's own comes first, even for an import
    assert "cannot import name" in small_book.workings("check").stderr


def test_the_lemmas_yield_to_whatever_the_book_has(old):
    old.write("expectation", MINE)
    old.write("later", LATER)
    (old.root / "docs" / "mine.md").write_text(
        "# Mine\n\n::: jensen_for_exp\n\n::: variance_by_moments\n\n::: cauchy_schwarz\n\n"
        "::: expectation.variance_by_moments\n\n::: inequalities.cauchy_schwarz\n"
    )
    results = checked(old)
    assert results["jensen_for_exp"]["file"] == "derivations/expectation.py"
    assert results["log_product"]["file"] == "derivations/logarithms.py"
    assert results["cauchy_schwarz"]["file"] == "derivations/later.py"
    (found,) = results["cauchy_schwarz"]["uses"]

    mine, lemmas = built(old, "mine", "workings-lemmas")
    assert "My own Jensen" in mine
    assert "My own variance" in mine
    assert 'id="inequalities.cauchy_schwarz"' in mine
    assert f'href="workings-lemmas.html#{found}"' in mine
    assert "My own Jensen" not in lemmas
    assert 'href="foundations.html#log_product"' in lemmas  # an old address stays


def test_a_claim_does_not_take_a_false_result_for_the_lemma_of_its_name(old):
    old.write("mine", 'x = variable("x", positive)\nlog_bound = prove(log(x) <= x - 1)\n')
    run = old.workings("claim", "log(y) <= y - 1", "--let", "y: positive")
    assert run.returncode == 0, run.stdout
    assert "logarithms.log_bound" in run.stdout


def test_a_copy_that_was_only_saved_again_is_the_only_one(old):
    symbols = old.root / "derivations" / "symbols.py"
    symbols.write_bytes(symbols.read_text().replace("\n", "\r\n").encode("utf-8-sig"))
    lemmas = check_book(old.root, with_lemmas=True).lemmas
    assert {Path(each.file).stem for each in lemmas} == {*GENERAL_SCRIPTS} - {*FIRST}


def test_what_was_added_to_a_copy_is_found_and_a_changed_one_breaks_no_lemma(old):
    with (old.root / "derivations" / "factorials.py").open("a") as script:
        script.write("mine = starting_fact(gamma(x) > Rational(1, 2))\n")
    old.write("later", LATER + 'half = prove(2 * gamma(variable("y", positive)) > 1, by=auto)')
    results = checked(old)
    assert results["half"]["uses"] == ["mine"]
    assert results["cauchy_schwarz"]["status"] == "proved"


def test_a_chapter_may_be_on_a_topic_of_the_lemmas(tmp_path):
    new_book(tmp_path, blank=True)
    written = new_chapter(tmp_path, "expectation")
    assert written == ["derivations/expectation_chapter.py", "docs/expectation.md"]
