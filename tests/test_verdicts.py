"""An edit checks the result that it changes, and what cites that."""

from workings.run.book import check_book

SCRIPT = """
x = variable("x", positive)
f = define("f", x**2)
first = starting_fact(gamma(x) > Rational(1, 2))
second = prove(2 * gamma(x) > 1, by=first)
apart = prove(f > 0, prove(x**2 > 0), by=f)
"""


def checked(book, text):
    """The results by name, and how many verdicts were written."""
    book.write("mine", text)
    folder = book.root / ".cache" / "workings" / "results"
    before = {path: path.stat().st_ino for path in folder.glob("*")}
    results = {each.name: each for each in check_book(book.root).results}
    return results, sum(before.get(path) != path.stat().st_ino for path in folder.glob("*"))


def test_an_edit_checks_one_result_and_what_cites_it(small_book):
    assert checked(small_book, SCRIPT)[1] == 3
    assert checked(small_book, SCRIPT.replace("2 * gamma", "3 * gamma"))[1] == 1
    assert checked(small_book, SCRIPT.replace("Rational(1, 2)", "Rational(3, 4)"))[1] == 2
    results, _ = checked(small_book, SCRIPT.replace("Rational(1, 2)", "Rational(1, 4)"))
    assert results["second"].status == "unknown"
    results, _ = checked(small_book, SCRIPT.replace("starting_fact", "tested"))
    assert results["second"].status == "tested"
    results, _ = checked(small_book, SCRIPT.replace('"f", x**2', '"f", -(x**2)'))
    assert results["apart"].status == "refuted"


def test_a_kept_verdict_is_what_a_fresh_check_gives(small_book):
    checked(small_book, SCRIPT)
    for text in (f"\n\n{SCRIPT}", SCRIPT.replace("first", "law"), SCRIPT.replace("f =", "f = g =")):
        results, _ = checked(small_book, text)
        assert tuple(results.values()) == check_book(small_book.root, fresh=True).results
    assert checked(small_book, f"# A comment\n{SCRIPT}")[1] == 0
