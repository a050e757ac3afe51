"""The rules for an expectation under a named distribution, and for one that has a condition."""

from __future__ import annotations

from dataclasses import replace

from workings.notation.reading.arithmetic import Reader
from workings.notation.reading.atoms import Rules, matched
from workings.notation.reading.bars import RELATION_SIGNS
from workings.notation.reading.errors import ambiguous
from workings.notation.reading.formulas import conditions
from workings.notation.reading.functions import BRACKETS, EXPECTATIONS, function
from workings.notation.reading.marks import Row, Token
from workings.notation.reading.names import SEPARATORS, Scope
from workings.notation.reading.nesting import split
from workings.notation.reading.operators import operand, over_ranges
from workings.notation.reading.overloads import BARS, distributions_named
from workings.notation.reading.ranges import Bounds, index_named
from workings.notation.reading.scope import distributions_in, indices_in, parameters_of
from workings.terms import build, probability
from workings.terms.distributions import range_of_values
from workings.terms.tree import Term, Var

_NO_LAW = r"the subscript of an expectation is a declared distribution: q, q(z) or z \sim q"


def _expectation(reader: Reader) -> Term:
    after = reader.ahead(1)
    if after.text == "_":
        return _weighted(reader)
    value, *given = split(after.inside or (), BARS)
    if after.text not in BRACKETS or len(given) != 1:
        return function(reader)
    if all(it.text not in RELATION_SIGNS and it.text != r"\in" for it in given[0]):
        raise reader.refusal("the condition of an expectation is an event, such as Y = y", after)
    reader.advance(2)
    event = conditions(reader, given[0], after.end - 1)
    total = probability.E(reader.term(value, after.end - 1) * build.indicator(event))
    return total / probability.Pr(event)


def _weighted(reader: Reader) -> Term:
    token, script = reader.advance(), reader.advance()
    *names, law = split(script.inside or (), [r"\sim"])
    if not law or names[1:]:
        raise reader.refusal(_NO_LAW, script)
    if names and law[-1].text != "(":
        law = (*law, replace(script, text="(", inside=_unbracketed(names[0])))
    if law[-1].text == "(":
        outcome = split(law[-1].inside or (), set(SEPARATORS) - {","})[0]
        ranges, scope = _ranges(reader, _unbracketed(names[0]) if names else outcome, law, script)
        weight = reader.term(law, script.end, scope)
    else:
        (ranges, weight), scope = _typical(reader, law, script), reader.scope
    if not all(var in weight.free for var, *_ in ranges):
        raise reader.refusal(_NO_LAW, script)
    if reader.ahead().text in BRACKETS:
        group = reader.advance()
        if reader.ahead().text == "^":
            raise ambiguous("a power of the expectation", "the expectation of a power", group.end)
        body = reader.inside(group, scope)
    else:
        body = reader.product(operand(reader, scope))
    for var, *_ in ranges if law[-1].text != "(" else ():
        for other in (it for it in indices_in(scope) if it.domain == var.domain):
            if other in body.free and var not in body.free:
                raise ambiguous(
                    f"an average over {var.latex}", f"one over {other.latex}", token.start
                )
    return over_ranges(build.Sum, weight * body, ranges)


def _unbracketed(row: Row) -> Row:
    return row[0].inside or () if [it.text for it in row] == ["("] else row


def _ranges(reader: Reader, names: Row, law: Row, at: Token) -> tuple[list[Bounds], Scope]:
    ranges, joints = [], distributions_named(reader, law[:-1])
    for name in split(names, [","]):
        found = index_named(reader, name)
        if not found and len(joints) == 1 == len(joints[0].axes):  # there is only one set to mean
            domain = joints[0].axes[0].domain
            var, scope = reader.binding(name, domain)
            found = (var, domain.bounds()[0], domain.bounds()[1]), scope
        if not found:
            raise reader.refusal("an expectation is read only over declared indices", at)
        ranges.append(found[0])
        reader = reader.within((), reader.end, found[1])
    return ranges, reader.scope


def _typical(reader: Reader, law: Row, at: Token) -> tuple[list[Bounds], Term]:
    """Of a bare name, which is taken at the indices that it was declared with."""
    inner, joints = reader.within(law, at.end), distributions_named(reader, law)
    found = None if joints else matched(inner)
    named = found[0].term if found and not inner.rest else None
    joints = joints or [each for each in distributions_in(reader.scope) if each.table == named]
    axes: list[Var] = []
    if len(joints) == 1:
        axes, weight = list(joints[0].axes[: joints[0].outcomes]), joints[0].table(*joints[0].axes)
    elif named is not None and named.op == "call":
        axes = [it for it in parameters_of(named) if isinstance(it, Var) and range_of_values(it)]
        weight = named
    if not axes:
        raise reader.refusal(_NO_LAW, at)
    return [(each, each.domain.bounds()[0], each.domain.bounds()[1]) for each in axes], weight


RULES: Rules = dict.fromkeys(EXPECTATIONS, _expectation)
