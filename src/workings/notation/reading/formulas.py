"""The grammar of what is true or false, and the rules for terms that hold a condition."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from workings.notation.latex import is_plainly_an_integer
from workings.notation.reading.arithmetic import Reader
from workings.notation.reading.atoms import Rules
from workings.notation.reading.bars import CHAIN_SIGNS
from workings.notation.reading.errors import ambiguous
from workings.notation.reading.functions import BRACKETS
from workings.notation.reading.links import Link, link, require_no_free_copy
from workings.notation.reading.marks import Row, Token
from workings.notation.reading.names import Scope
from workings.notation.reading.nesting import spelt, split
from workings.notation.reading.overloads import BARS
from workings.notation.reading.ranges import memberships, require_integers
from workings.notation.reading.refusals import undeclared, unexpected
from workings.terms import build, linear, probability
from workings.terms.tree import UNDEFINED, ZERO, Op, Term, subterms

_OPPOSITES = {"lt": "ge", "le": "gt", "gt": "le", "ge": "lt", "eq": "ne", "ne": "eq"}
_OF_FORMULAS = {
    *CHAIN_SIGNS, r"\iff", r"\implies", r"\in", r"\perp",
    "exists", "converges", "are independent", "is invertible", "and", "or", "not",
}  # fmt: skip
_CONNECTIVE = re.compile(r"\b(and|or|not)\b")  # typed plainly, and so still in letters
FOR_ALL = ("for all", "for", "for every", "for each")
_CONDITIONS = ("if", "when")


def statement(reader: Reader, row: Sequence[Token], end: int, scope: Scope | None = None) -> Term:
    """The formula that all of `row` is."""
    inner = reader.within(row, end, scope)
    with inner.deeper():
        require_one_kind_of_arrow(row)
        for sign, join in ((r"\iff", build.Equivalent), (r"\implies", build.Implies)):
            match split(row, [sign]):
                case [left, right]:
                    sides = [statement(inner, each, end) for each in (left, right)]
                    for each in sides[: 1 if join is build.Implies else 2]:
                        require_no_free_copy(each, row[0].start)
                    return join(*sides)
                case [left, middle, *_]:
                    at = row[len(left) + len(middle) + 1]
                    raise inner.refusal("put brackets round one of these two arrows", at)
        if (quantified := _for_all(inner)) is not None:
            return quantified
        claim = _joined(inner)
    inner.finish()
    return claim


def require_one_kind_of_arrow(row: Sequence[Token]) -> None:
    arrows = {token.text: token for token in row if token.text in (r"\iff", r"\implies")}
    if len(arrows) > 1:
        raise ambiguous("a chain of arrows", "one arrow inside the other", arrows[r"\iff"].start)


def _for_all(reader: Reader) -> Term | None:
    """ "… for all i ∈ {1, …, n}", "…, i = 1, …, n", or "… if x > 0"."""
    row, texts = reader.row, [token.text for token in reader.row]
    is_listed = texts[-4:-1] == [",", r"\dots", ","] or texts[-5:-2] == [",", r"\dots", ","]
    starts = [k for k, text in enumerate(texts) if text in (*FOR_ALL, *_CONDITIONS)]
    if not starts and not (is_listed and "," in texts[: texts.index(r"\dots") - 1]):
        return None
    place = starts[0] if starts else texts.index(",")
    body = row[: place - 1] if texts[place - 1 : place] == [","] else row[:place]
    if texts[place] in _CONDITIONS:
        claim = statement(reader, body, row[place].start)
        return build.Implies(conditions(reader, row[place + 1 :], reader.end), claim)
    ranges, scope = memberships(reader, row[place + 1 :], row[place])
    claim = statement(reader, body, row[place].start, scope)
    for each in reversed(ranges):
        require_integers(reader, each, claim, row[place], tuple(row[place:]))
        claim = build.ForAll(claim, each)
    return claim


def _joined(reader: Reader, word: str = "or") -> Term:
    """Each "or" joins conjunctions."""
    claims: list[Term] = []
    while not claims or (reader.settle().text == word and reader.advance()):
        claims.append(_joined(reader, "and") if word == "or" else _simple(reader))
    for each in claims if word == "or" and claims[1:] else ():
        require_no_free_copy(each, reader.row[0].start)
    return (build.Or if word == "or" else build.And)(*claims)


def _is_formula(group: Token, source: str) -> bool:
    """Whether a bracket holds something true or false, and not a number."""
    inside = group.inside or ()
    if group.text not in BRACKETS or len(inside) == 1:
        return group.text in BRACKETS and _is_formula(inside[0], source)
    return any(it.text in _OF_FORMULAS or _CONNECTIVE.match(source, it.start) for it in inside)


def _simple(reader: Reader) -> Term:
    token = reader.settle()
    if token.text == "not":
        reader.advance()
        with reader.deeper():
            return build.Not(require_no_free_copy(_simple(reader), token.start))
    if _is_formula(token, reader.text.source):
        return statement(reader, reader.advance().inside or (), token.end - 1)
    if token.text == "independent" and not token.name:
        reader.advance()
        group = reader.advance()
        if group.text != "(" or len(pair := reader.arguments(group)) != 2:
            raise reader.refusal("write independent(X, Y), of two random variables", token)
        with reader.building(token):
            return probability.independent(*(reader.term(each, group.end - 1) for each in pair))
    first = reader.sum()
    with reader.building(reader.ahead()):
        if (said := _said_of(reader, first)) is not None:
            return said
    links = chain(reader, first)
    if not links:
        reader.finish()
        raise reader.refusal("expected one relation, with =, !=, <, <=, > or >=")
    return all_of(reader, links)


def _said_of(reader: Reader, subject: Term) -> Term | None:
    if reader.take("exists", "converges"):
        return build.exists(subject)
    if reader.take("is invertible"):
        return linear.invertible(subject)
    if spelt(reader.rest[:2]) == r"\in\mathbb{Z}":
        reader.advance(2)
        return build.is_an_integer(subject)
    if reader.take(r"\perp"):
        reader.take(r"\perp")
        return probability.independent(subject, reader.sum())
    if reader.ahead().text == "and" and any(it.text == "are independent" for it in reader.rest):
        reader.advance()
        other = reader.sum()
        if not reader.take("are independent"):
            raise reader.refusal("expected “are independent” here")
        return probability.independent(subject, other)
    return None


def chain(reader: Reader, left: Term, first: Term | None = None) -> list[Link]:
    """The links that follow `left`, in a chain that began with `first`."""
    links: list[Link] = []
    first = left if first is None else first
    while reader.ahead().text in CHAIN_SIGNS:
        before, sign, place = reader.last, reader.advance(), reader.place
        right = reader.sum()
        with reader.building(sign):
            each = link(reader, first, left, sign, right, spelt(reader.row[place : reader.place]))
        is_tight = sign.text == "!=" and not sign.spaced
        if is_tight and each.claim is not None and _may_be_factorial(before, each.claim):
            raise reader.refusal(
                "this != could be a factorial and an equals sign: write n! = … for the one, "
                "or put a space before != for “is not equal to”",
                sign,
            )
        links.append(each)
        left = each.right
    return links


def all_of(reader: Reader, links: Sequence[Link]) -> Term:
    for each in (it for it in links if it.claim is None):
        raise reader.refusal(
            "≈ is checked only between plain numbers, the last in digits", each.sign
        )
    return build.And(*(each.claim for each in links if each.claim is not None))


def _may_be_factorial(operand: Term | None, link: Term) -> bool:
    """Not in x!=0, since no factorial is 0, nor after a real variable, unless Γ is near."""
    if (
        operand is None
        or operand in (build.pi, build.exp(1))
        or (link.args[1] == ZERO and link.free)
    ):
        return False
    if any(part.op in ("gamma", "factorial") for part in subterms(link, under_binders=True)):
        return True
    return is_plainly_an_integer(operand) or all(var.domain.integer for var in operand.free)


def conditions(reader: Reader, row: Sequence[Token], end: int, scope: Scope | None = None) -> Term:
    """In an event, or under a sum, a comma is an "and"."""
    parts = [row] if any(token.text in FOR_ALL for token in row) else split(row, [","])
    return require_no_free_copy(
        build.And(*(statement(reader, it, end, scope) for it in parts)), end
    )


def _of_an_event(builder: Callable[[Term], Term]) -> Callable[[Reader], Term]:
    def rule(reader: Reader) -> Term:
        group = reader.ahead(1)
        if group.text not in (*BRACKETS, "_") or (group.text == "_" and builder is probability.Pr):
            raise undeclared(reader)
        inside = group.inside or ()
        event, *given = split(inside, BARS)
        if given[builder is probability.Pr :]:
            raise unexpected(reader.within(inside[len(event) :], group.end))
        reader.advance(2)
        events = [conditions(reader, each, group.end - 1) for each in (event, *given)]
        return builder(build.And(*events)) / builder(events[1]) if given else builder(events[0])

    return rule


def _cases(reader: Reader) -> Term:
    group = reader.advance()
    cases: list[tuple[Term, Term | bool]] = []
    for line in filter(None, split(group.inside or (), [r"\\"])):
        value, *rest = (unpunctuated(cell) for cell in split(line, ["&"]))
        if len(rest) != 1 or not rest[0] or (cases and cases[-1][1] is True):
            raise reader.refusal("write each case as  value & condition", line[0])
        words = rest[0][0].text
        condition = rest[0][1:] if words in ("if", "for", "when") else rest[0]
        is_last = words in ("otherwise", "else") and len(condition) == 1
        holds = True if is_last else conditions(reader, condition, line[-1].end)
        cases.append((reader.term(value, line[0].start), holds))
    match cases:
        case [(_, Op() as one), (last, Op() as other)] if _are_opposite(one, other):
            cases[-1] = last, True
        case [*_, (_, Op())]:
            cases.append((UNDEFINED, True))
        case []:
            raise reader.refusal("write each case as  value & condition", group)
    return build.Piecewise(*cases)


def _are_opposite(one: Term, other: Term) -> bool:
    return one.args == other.args and _OPPOSITES.get(one.op) == other.op


def unpunctuated(row: Row) -> Row:
    while row and row[-1].text in (",", ".", ";"):
        row = row[:-1]
    return row


RULES: Rules = {
    **dict.fromkeys(
        ["Pr", "P", r"\mathbb{P}", r"\mathrm{P}", r"\mathbf{P}"], _of_an_event(probability.Pr)
    ),
    **dict.fromkeys(
        [r"\mathbb{1}", r"\mathbf{1}", r"\mathbb{I}", "𝟙", "indicator"],
        _of_an_event(build.indicator),
    ),
    "cases": _cases,
}
