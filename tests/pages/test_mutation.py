"""A seeded sample of the mutation of pages."""

import pytest

from benchmarks import page_mutation
from benchmarks.page_mutation import FALSE, PAGES, REJECTED, TRUE, fate, marks


def test_the_pages_are_proved_and_true_by_the_second_reading(blank_book):
    assert set(map(fate, PAGES, marks(PAGES, blank_book))) == {TRUE}


def test_no_false_mutant_is_marked_as_proved(blank_book):
    pages = [each.page for each in page_mutation.sampled(90)]
    fates = dict(zip(pages, map(fate, pages, marks(pages, blank_book)), strict=True))
    assert [page for page, its in fates.items() if its not in (REJECTED, TRUE)] == []
    assert list(fates.values()).count(REJECTED) > len(fates) / 2


@pytest.mark.parametrize(
    "text",
    [
        "??? note\n\n    ::: given x > 0\n\n$$|x| = x$$",
        "::: given x > 0\n\n::: let x: real\n\n$$|x| = x$$",
        r"$$\begin{aligned} x^2 &\ge 0 \\ x^2 &= 0 \end{aligned}$$",
        r"$$\underbrace{2 + 3}_{= 17} = 5$$",
        "$$x / x = 1$$",
    ],
)
def test_a_credulous_reader_would_be_caught(text):
    assert fate(f"::: let x: real\n\n{text}", ["proved"]) == FALSE
