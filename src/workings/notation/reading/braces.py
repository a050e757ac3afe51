"""What the label of an \\underbrace or an \\overbrace claims of the term that it spans."""

from __future__ import annotations

from collections.abc import Sequence

from workings.notation.reading.arithmetic import PRODUCT_SIGNS, Reader
from workings.notation.reading.bars import CHAIN_SIGNS
from workings.notation.reading.errors import Unreadable
from workings.notation.reading.formulas import all_of, chain
from workings.notation.reading.marks import Row, Token
from workings.notation.reading.names import is_symbol, key
from workings.notation.reading.nesting import spelt, split
from workings.notation.reading.notes import REMARK, Brace
from workings.terms.tree import Term

_CONDITIONAL = {r"\implies", r"\iff", "or", "not", "cases"}


def read_labels(reader: Reader, start: int, end: int) -> None:
    """Of the braces that begin in the term just read, and so have its names in force."""
    waiting = reader.text.notes.braces
    while brace := next((it for it in waiting if start <= it.content[0].start < end), None):
        waiting.remove(brace)
        if _is_a_new_name(reader, brace.label) or _is_a_count(brace):
            reader.text.notes.groups[brace.span] = REMARK
            continue
        try:
            reader.text.notes.claims.append((_claim(reader, brace), brace.span[0]))
        except Unreadable:
            waiting.append(brace)  # this reading may be only a trial, whose failure is overlooked
            raise


def claimed(reader: Reader, row: Sequence[Token]) -> list[tuple[Term, int]]:
    """What the labels in `row`, which has been read, have claimed."""
    notes = reader.text.notes
    claims, notes.claims = notes.claims, []
    for claim, at in claims:
        is_bound = any(key(var.name) in reader.text.bound for var in claim.free)
        if is_bound or _has_a_condition(row):
            why = "this label holds only under a condition, or inside an operator"
            raise Unreadable(f"{why}: give it a display of its own", at)
    for brace in notes.braces:
        if row and brace.span[0] < row[-1].end:
            raise Unreadable("a label is read only on a brace round a whole term", brace.span[0])
    return claims


def _has_a_condition(row: Sequence[Token]) -> bool:
    return any(it.text in _CONDITIONAL or _has_a_condition(it.inside or ()) for it in row)


def name_in(label: Row) -> Row:
    return (*filter(lambda it: it.text not in ("=", ":", ":=", r"\equiv"), label[:2]), *label[2:])


def _is_a_new_name(reader: Reader, label: Row) -> bool:
    """One that was not defined, since it is inside an operator or in a claim."""
    name = name_in(label)
    if not name or not is_symbol(name[0]):
        return False
    is_alone = all(token.text in ("_", "^", "'", "(") for token in name[1:])
    is_call = name[-1].text == "(" or name[0].text in ("e", "π")
    has_a_meaning = reader.declares(name[0].text) or (is_call and name[0].text in reader.text.rules)
    return is_alone and not has_a_meaning


def _is_a_count(brace: Brace) -> bool:
    """As under x · x · x."""
    parts = [spelt(each) for each in split(brace.content, ["+", r"\dots", *PRODUCT_SIGNS]) if each]
    is_repeated = len(parts) > 1 == len({*parts}) and "/" not in spelt(brace.content)
    return is_repeated and len(brace.label) == 1 and not brace.label[0].inside


def _claim(reader: Reader, brace: Brace) -> Term:
    content = reader.term(brace.content, brace.span[0])
    label = brace.label
    if label[0].text not in CHAIN_SIGNS:
        label = (Token("=", brace.span[0], brace.span[0]), *label)
    inner = reader.within(label, brace.span[1])
    links = chain(inner, content)
    inner.finish()
    return all_of(reader, links)
