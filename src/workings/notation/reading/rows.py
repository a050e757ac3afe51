"""Where one statement of a display ends, and the next begins."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from workings.notation.reading.arithmetic import PRODUCT_SIGNS, WIDE_GAP
from workings.notation.reading.bars import LINKS
from workings.notation.reading.errors import ambiguous
from workings.notation.reading.formulas import FOR_ALL, unpunctuated
from workings.notation.reading.marks import Row
from workings.notation.reading.nesting import split

_CONTINUING = {*LINKS, *PRODUCT_SIGNS, "+", "-"}
_JOINING = {*_CONTINUING, "and", "or", ","}
_PARTING = ("and", "where", "with")
_OF_ONE_FORMULA = {r"\implies", r"\iff", "or", "not", "if", "when", "are independent"}
_READINGS = "what is before it, going on", "a new statement"


def sentences(tokens: Row, source: str) -> Iterator[tuple[Row, Row]]:
    """The rows, each joined to the one above if it goes on from it; and their labels."""
    above: Row = ()
    labels: Row = ()
    was_indented = was_stopped = False
    for written in split(tokens, [r"\\"]):
        cells = split([it for it in written if it.text != r"\label"], ["&"])
        line, is_indented = unpunctuated(sum(cells, ())), not cells[0]
        _require_one_statement(line, source)
        if line and above and not _goes_on(above, line, is_indented, was_indented, was_stopped):
            yield above, labels
            above, labels = (), ()
        if line:
            was_indented = was_indented if above else is_indented
            was_stopped = len(line) < sum(map(len, cells))
        above += line
        labels += tuple(it for it in written if it.text == r"\label")
    if above:
        yield above, labels


def parted(row: Row, source: str, has_a_label: bool) -> list[tuple[Row, bool]]:
    """The statements on one row, each with whether "where" comes before it."""
    texts = [token.text for token in row]
    is_one_formula = not _OF_ONE_FORMULA.isdisjoint(texts[1:]) or (has_a_label and "and" in texts)
    body, ranges = range_after(row)
    for place, (before, token) in enumerate(pairwise(() if is_one_formula else body), 1):
        left, right = unpunctuated(body[:place]), body[place + (token.text in _PARTING) :]
        is_a_gap = (
            WIDE_GAP.search(source, before.end, token.start) and before.text not in _CONTINUING
        )
        # In 0 < a, b < 1 the comma lists two names.
        is_a_comma = before.text in (",", ";") and {it.text for it in body if it.text in LINKS} <= {
            "=",
            ":=",
        }
        if not (token.text in _PARTING or is_a_gap or is_a_comma) or token.text in _CONTINUING:
            continue
        if _is_whole(left) and _is_whole(split(right, [",", *_PARTING])[0]):
            if ranges:
                raise ambiguous("a range for the last statement", "one for all", ranges[0].start)
            (second, _), *others = parted(right, source, has_a_label)
            return [(left, False), (second, token.text in ("where", "with")), *others]
    return [(row, False)]


def range_after(row: Row) -> tuple[Row, Row]:
    """A statement, and the i = 1, …, n that ends it."""
    texts = [token.text for token in row]
    place = next((k for k, text in enumerate(texts) if text in FOR_ALL), None)
    if place is None and "," in texts[-5:-3] and r"\dots" in texts[-4:-1] and "=" in texts:
        signs = [k for k, text in enumerate(texts) if text == "="]
        place = next((k for k in reversed(range(signs[-1])) if texts[k] == ","), None)
    return (row, ()) if place is None else (unpunctuated(row[:place]), row[place + 1 :])


def _is_whole(row: Row) -> bool:
    return any(token.text in LINKS for token in row)


def _goes_on(
    above: Row, line: Row, is_indented: bool, was_indented: bool, was_stopped: bool
) -> bool:
    """`was_indented` is of the statement's first row, and `was_stopped` by punctuation."""
    sign = line[0].text
    if above[-1].text in _CONTINUING:
        return True
    if sign not in ("+", "-") or not _is_whole(line) or not _is_whole(above):
        return sign in _CONTINUING
    if (was_indented or was_stopped) if is_indented else sign == "+":
        raise ambiguous(*_READINGS, line[0].start)
    return is_indented


def _require_one_statement(line: Row, source: str) -> None:
    """In a = b, a wide gap, and then −c = d, the minus sign may begin a statement."""
    for place, (before, token) in enumerate(pairwise(line), 1):
        is_parted = token.text in ("+", "-") and WIDE_GAP.search(source, before.end, token.start)
        is_between = is_parted and _is_whole(line[:place]) and _is_whole(line[place:])
        if is_between and before.text not in _JOINING:
            raise ambiguous(*_READINGS, token.start)
