"""Lectures as people write them are proved whole, and each with a slip is refuted at its line."""

import json
import re
from pathlib import Path

import pytest

from workings.run.book import check_book

HERE = Path(__file__).with_name("lectures")


def lectures():
    """Each one's name, its text, the least number of its results, and its text with a slip."""
    for each in map(json.loads, (HERE / "index.jsonl").read_text(encoding="utf-8").splitlines()):
        lines = (HERE / each["page"]).read_text(encoding="utf-8").split("\n")
        slipped = [*lines[: each["line"] - 1], each["slip"], *lines[each["line"] :]]
        yield Path(each["page"]).stem, "\n".join(lines), each["proved"], "\n".join(slipped)
    others = (HERE / "others.txt").read_text(encoding="utf-8")
    for name, text, old, new in re.findall(r"(?s)---- (\S+)\n(.*?)%! (.*?) => (.*?)\n", others):
        yield name, text, 1, new.join(text.rsplit(old, 1))


LECTURES = {name: rest for name, *rest in lectures()}


@pytest.fixture(scope="module")
def report(blank_book):
    for name, (text, _, slipped) in LECTURES.items():
        (blank_book / f"docs/{name}.md").write_text(text, encoding="utf-8")
        (blank_book / f"docs/{name}-slip.md").write_text(slipped, encoding="utf-8")
    return check_book(blank_book)


def of_page(things, name):
    return [each for each in things if each.file == f"docs/{name}.md"]


@pytest.mark.parametrize("name", LECTURES)
def test_it_is_proved_whole(report, name):
    assert [str(each) for each in of_page(report.problems, name)] == []
    statuses = [each.status for each in of_page(report.results, name)]
    assert {*statuses} == {"proved"} and len(statuses) >= LECTURES[name][1]


@pytest.mark.parametrize("name", LECTURES)
def test_its_slip_is_refuted_at_its_line(report, name):
    text, _, slipped = LECTURES[name]
    pairs = enumerate(zip(text.split("\n"), slipped.split("\n"), strict=True), 1)
    line = next(number for number, (right, wrong) in pairs if right != wrong)
    false = [it for it in of_page(report.problems, f"{name}-slip") if "is false" in it.message]
    assert line in [each.line for each in false]
