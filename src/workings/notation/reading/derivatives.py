"""The rules for fractions, and for the derivatives that are written as fractions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from workings.notation.latex import SHAPED
from workings.notation.reading.arithmetic import Reader
from workings.notation.reading.atoms import Rules
from workings.notation.reading.chain_rule import by_a_definition, is_defined
from workings.notation.reading.errors import MAX_ORDER, ambiguous
from workings.notation.reading.functions import BRACKETS
from workings.notation.reading.marks import Row, Token
from workings.notation.reading.names import is_symbol
from workings.notation.reading.nesting import spelt, unbracketed
from workings.notation.reading.operators import operand, refuse_at
from workings.notation.reading.products import combined
from workings.notation.reading.refusals import undeclared
from workings.notation.reading.scope import parameters_of
from workings.notation.ties import as_total
from workings.terms import build, linear
from workings.terms.tree import Op, Term, Var, dimensions, subterms, variables

_SIGNS = ("d", r"\mathrm{d}", r"\partial")
_DERIVATIVES = ("diff", "partial", "grad")


def _fraction(reader: Reader) -> Term:
    token = reader.advance()
    top, bottom = token.inside or ()
    above, below = top.inside or (), bottom.inside or ()
    has_signs = bool(above and below[1:]) and above[0].text in _SIGNS and below[0].text in _SIGNS
    is_number = has_signs and "d" in (above[0].text, below[0].text) and reader.declares("d")
    if has_signs and not is_number and not reader.within(below, bottom.end).settle().name:
        inner = reader.within(above, top.end - 1)
        by = _variables(reader.within(below, bottom.end - 1), _order(inner, 1), to_the_end=True)
        return _derivative(reader, reader.written([token]), by, inner.rest, above[0])
    term = combined("/", reader.inside(top), reader.inside(bottom))
    is_a_pair = len(above) == len(below) == 2 and is_symbol(above[1])  # as in dy/dx
    if is_number and is_symbol(below[1]) and (is_a_pair or _may_be_a_derivative(reader, term)):
        upright = reader.written([token]).replace("{d", r"{\mathrm{d}")
        raise ambiguous(upright, "a fraction of the number d, set apart by *", token.start)
    return term


def _may_be_a_derivative(reader: Reader, fraction: Term) -> bool:
    """Where d is declared: as d/dx before a factor, or with what is below the line also above."""
    top, bottom = (each.free.keys() - {reader.scope.get("d")} for each in fraction.args)
    if any(each.op in ("add", "sub") for each in fraction.args):
        return False
    return not top.isdisjoint(bottom) if top else reader.at_factor()


def _typed(reader: Reader) -> Term:
    """d/dx f, df/dx, or ∂ₓf."""
    if reader.ahead().text == r"\partial" and reader.ahead(1).text == "_":
        return _gradient(reader)
    start = reader.place
    texts = [token.text for token in reader.rest]
    slash = texts.index("/") if "/" in texts else len(texts)
    if reader.ahead(slash + 1).text not in _SIGNS or not {"+", "-", "="}.isdisjoint(texts[:slash]):
        raise undeclared(reader)
    order = _order(reader, 1)
    above = tuple(reader.row[reader.place : start + slash])
    reader.place = start + slash + 1
    by = _variables(reader, order, to_the_end=False)
    return _derivative(reader, reader.since(start), by, above, reader.row[start])


def _order(reader: Reader, skipped: int = 0) -> int:
    """The power on a d or on its variable, which is then passed."""
    reader.advance(skipped)
    if not (sign := reader.take("^")):
        return 1
    digits = spelt(sign.inside if sign.inside is not None else [reader.advance()])
    if digits not in map(str, range(1, MAX_ORDER + 1)):
        raise reader.refusal(f"the order of a derivative is a number up to {MAX_ORDER}", sign)
    return int(digits)


def _variables(reader: Reader, order: int, to_the_end: bool) -> list[Term]:
    found: list[Term] = []
    first = reader.ahead()
    while reader.ahead().text in _SIGNS and (to_the_end or len(found) < order):
        reader.advance()
        if reader.rest:  # its letters are no longer part of one word with the d
            reader.row[reader.place] = replace(reader.ahead(), spaced=True)
        found += [reader.primary()] * _order(reader)
    if len(found) != order or (to_the_end and reader.rest):
        raise reader.refusal("the orders above and below this derivative's line differ", first)
    return found


def _derivative(reader: Reader, head: str, by: Sequence[Term], above: Row, sign: Token) -> Term:
    body = reader.term(above, above[-1].end) if above else _operand(reader, head, by)
    if above and isinstance(body, Var) and body not in by:
        written = reader.written(above)
        why = f"{written} is declared as a number that depends on nothing: define it with :="
        raise reader.refusal(why, above[0])
    _require_no_point(reader, body, by, sign)
    if any(map(is_defined, by)):
        return _differentiated(body, by)
    return as_total(_differentiated(body, by), 0 if sign.text == r"\partial" else len(by))


def _require_no_point(reader: Reader, body: Term, by: Sequence[Term], at: Token) -> None:
    """∂f(a)/∂x is the derivative at a to most readers, and that of a constant to the checks."""
    calls = (it.definition for it in subterms(body, True) if isinstance(it, Op) and it.definition)
    given_a_value = {var.name for each in calls for var in each.parameters} | reader.text.evaluated
    for var in (var for x in by if not is_defined(x) for var in list(x.free)[:1]):
        if var not in body.free and var.name in given_a_value:
            at_a_point = rf"its value at a point, \left. … \right|_{{{var.written} = …}}"
            raise ambiguous("the derivative of a constant", at_a_point, at.start)


def _operand(reader: Reader, head: str, by: Sequence[Term]) -> Term:
    factors = operand(reader)
    varying = {var for x in by for var in list(x.free)[: None if is_defined(x) else 1]}
    first = factors[0]
    is_bracket = (
        len(first.row) == 1 and first.row[0].text in BRACKETS and not dimensions(first.term)
    )
    for place, each in enumerate(factors[1:], 1):
        is_dotted = each.sign is not None and each.sign.text in (r"\cdot", r"\times")
        is_dotted = is_dotted and not varying.isdisjoint(variables(reader.product(factors[:place])))
        is_parted = is_dotted or each.term.op in _DERIVATIVES or (place == 1 and is_bracket)
        if is_parted and not varying.isdisjoint(variables(*(it.term for it in factors[place:]))):
            refuse_at(reader, head, factors, place)
    return reader.product(factors)


def _differentiated(body: Term, by: Sequence[Term]) -> Term:
    for x in reversed(by):
        if is_defined(x):
            body = by_a_definition(body, x)
        else:
            body = linear.grad(body, x) if dimensions(x) else build.diff(body, x)
    return body


def _gradient(reader: Reader) -> Term:
    start, token = reader.place, reader.advance()
    if script := reader.take("_"):
        by = [reader.inside(script)]
        body = _operand(reader, reader.since(start), by)
    else:  # as in ∇f(w), where f has one parameter
        body = reader.power()
        own = parameters_of(body) if body.op == "call" and token.text == r"\nabla" else []
        by = [it for it in reader.scope.values() if it.op in SHAPED and [it.args[0]] == own]
        if not by or body.args[0] != own[0]:
            raise reader.refusal(r"say what varies, as in \nabla_x", token)
    _require_no_point(reader, body, by, token)
    return _differentiated(body, by)


def _called(reader: Reader) -> Term:
    token, group = reader.advance(), reader.advance()
    args: list[Sequence[Token]] = reader.arguments(group) if group.text == "(" else []
    order = spelt(unbracketed(args[2])) if len(args) == 3 else "1"
    if len(args) not in (2, 3) or order not in map(str, range(1, MAX_ORDER + 1)):
        form = f"write diff(term, x), or diff(term, x, k) for k up to {MAX_ORDER}"
        raise reader.refusal(form, token)
    body, x = (reader.term(each, group.end - 1) for each in args[:2])
    if dimensions(x):
        raise reader.refusal("write grad(term, x) to differentiate by a vector or a matrix", token)
    return as_total(build.diff(body, x, int(order)), int(order) if isinstance(x, Var) else 0)


RULES: Rules = {
    r"\frac": _fraction,
    **dict.fromkeys(_SIGNS, _typed),
    r"\nabla": _gradient,
    "diff": _called,
}
