"""The grammar of what is true or false, and the rules for terms that hold a condition."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from workings.notation.latex import is_plainly_an_integer
from workings.notation.reading.arithmetic import Reader
from workings.notation.reading.atoms import Rules
from workings.notation.reading.bars import RELATION_SIGNS
from workings.notation.reading.errors import ambiguous
from workings.notation.reading.functions import BRACKETS
from workings.notation.reading.marks import Row, Token
from workings.notation.reading.names import Scope
from workings.notation.reading.nesting import spelt, split
from workings.notation.reading.products import fitted
from workings.notation.reading.ranges import memberships, require_integers
from workings.notation.reading.refusals import undeclared, unexpected
from workings.terms import build, probability
from workings.terms.tree import ZERO, Op, Term, arithmetic, subterms

_OPPOSITES = {"lt": "ge", "le": "gt", "gt": "le", "ge": "lt", "eq": "ne", "ne": "eq"}
_OF_FORMULAS = {
    *RELATION_SIGNS, r"\iff", r"\implies", r"\in", r"\perp",
    "exists", "converges", "are independent", "and", "or", "not",
}  # fmt: skip
_CONNECTIVE = re.compile(r"\b(and|or|not)\b")  # typed plainly, and so still in letters
_FOR_ALL = ("for all", "for", "for every", "for each")


def statement(reader: Reader, row: Sequence[Token], end: int, scope: Scope | None = None) -> Term:
    """The formula that all of `row` is."""
    inner = reader.within(row, end, scope)
    with inner.deeper():
        require_one_kind_of_arrow(row)
        for sign, join in ((r"\iff", build.Equivalent), (r"\implies", build.Implies)):
            match split(row, [sign]):
                case [left, right]:
                    return join(statement(inner, left, end), statement(inner, right, end))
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
    """ "… for all i ∈ {1, …, n}", or "…, i = 1, …, n"."""
    row, texts = reader.row, [token.text for token in reader.row]
    is_listed = texts[-4:-1] == [",", r"\dots", ","] or texts[-5:-2] == [",", r"\dots", ","]
    starts = [k for k, text in enumerate(texts) if text in _FOR_ALL]
    if not starts and not (is_listed and "," in texts[: texts.index(r"\dots") - 1]):
        return None
    place = starts[0] if starts else texts.index(",")
    ranges, scope = memberships(reader, row[place + 1 :], row[place])
    body = row[: place - 1] if texts[place - 1 : place] == [","] else row[:place]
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
            return build.Not(_simple(reader))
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
    return build.And(*(link for link, _ in links))


def _said_of(reader: Reader, subject: Term) -> Term | None:
    if reader.take("exists", "converges"):
        return build.exists(subject)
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


def chain(reader: Reader, left: Term) -> list[tuple[Term, Token]]:
    """The relations that follow `left`, each with its sign."""
    links = []
    while reader.ahead().text in RELATION_SIGNS:
        before, sign = reader.last, reader.advance()
        right = reader.sum()
        with reader.building(sign):
            link = arithmetic(RELATION_SIGNS[sign.text], *fitted(left, right))
        if sign.text == "!=" and not sign.spaced and _may_be_factorial(before, link):
            raise reader.refusal(
                "this != could be a factorial and an equals sign: write n! = … for the one, "
                "or put a space before != for “is not equal to”",
                sign,
            )
        links.append((link, sign))
        left = link.args[1]
    return links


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
    if any(token.text in _FOR_ALL for token in row):
        return statement(reader, row, end, scope)
    return build.And(*(statement(reader, each, end, scope) for each in split(row, [","])))


def _of_an_event(builder: Callable[[Term], Term]) -> Callable[[Reader], Term]:
    def rule(reader: Reader) -> Term:
        group = reader.ahead(1)
        if group.text not in (*BRACKETS, "_") or (group.text == "_" and builder is probability.Pr):
            raise undeclared(reader)
        for token in group.inside or ():
            if token.text in ("|", r"\mid") and token.inside is None:
                raise unexpected(reader.within([token], token.end))
        reader.advance(2)
        return builder(conditions(reader, group.inside or (), group.end - 1))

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
        holds = True if is_last else statement(reader, condition, line[-1].end)
        cases.append((reader.term(value, line[0].start), holds))
    match cases:
        case [(_, Op() as one), (last, Op() as other)] if _are_opposite(one, other):
            cases[-1] = last, True
        case [] | [*_, (_, Op())]:
            raise reader.refusal(r"end the cases with \text{otherwise}", group)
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
