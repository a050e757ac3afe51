"""The rule for argmax and argmin. An equation gives one its meaning, in `links`."""

from __future__ import annotations

from dataclasses import replace

from workings.notation.latex import SHAPED
from workings.notation.reading.arithmetic import Reader
from workings.notation.reading.atoms import Rules, matched
from workings.notation.reading.bars import RELATION_SIGNS
from workings.notation.reading.formulas import conditions
from workings.notation.reading.links import own_variable, restrictions
from workings.notation.reading.marks import Row, Token
from workings.notation.reading.names import Scope
from workings.notation.reading.nesting import BEST, split
from workings.notation.reading.ranges import counts, index_named, over
from workings.notation.reading.refusals import undeclared
from workings.terms import build
from workings.terms.tree import Op, Term, Var, number

_INTERVALS = {"(": build.between, "[": build.interval}


def _best(reader: Reader) -> Term:
    token, script = reader.advance(), reader.take("_")
    if not script or not script.inside:
        raise reader.refusal(r"say what varies, as in \arg\max_x", token)
    x, among, scope = _varying(reader, script.inside, script)
    with reader.building(token):
        bounds = restrictions(reader, own_variable(x[0]))
    # A range that is written out is the whole of it, whatever has been supposed.
    among += bounds * all(it.text not in (*RELATION_SIGNS, r"\in") for it in script.inside)
    inner = reader.within(reader.row, reader.end, scope)
    inner.place = reader.place
    body = inner.sum()  # it is a whole side of an equation, so nothing stops it short
    reader.row, reader.place = inner.row, inner.place
    term = Op(token.text, (x[0], number(body), *among))
    return term.subs({x[0]: x[1]}) if x[0] != x[1] else term


def _varying(reader: Reader, below: Row, at: Token) -> tuple[tuple[Term, Term], list[Term], Scope]:
    """The variable as it is read, and as it ranges; what else bounds it; and its scope."""
    parts = split(below, [*RELATION_SIGNS, r"\in"])
    name, is_in = parts[len(parts) == 3], any(token.text == r"\in" for token in below)
    inner = reader.within(name, at.end)
    found = matched(inner)
    known = found[0].term if found and not inner.rest and not found[1] else None
    is_all_reals = is_in and parts[-1][0].text == r"\mathbb{R}"
    if known is not None and known.op in SHAPED and (len(parts) == 1 or is_all_reals):
        return (known, known), [], reader.scope
    if len(parts) == 1 and not index_named(reader, name):
        if found is None:
            raise undeclared(reader.within(name, at.end))
        if not isinstance(known, Var) or known.index:
            raise reader.refusal("an argmax is over one variable or one vector", at)
        return (known, known), [], reader.scope
    group = parts[-1][0] if parts[-1] else at
    is_an_interval = is_in and group.text in _INTERVALS and len(reader.arguments(group)) == 2
    if len(parts[-1]) == 1 and (is_all_reals or is_an_interval):
        ends = [] if is_all_reals else [reader.term(it, at.end) for it in reader.arguments(group)]
        var, scope = reader.binding(name, build.reals)
        domain = _INTERVALS[group.text](*ends) if ends else build.reals
        return (var, replace(var, domain=build.reals)), domain.conditions(var), scope
    if not is_in and len(parts) > 1 and not counts(reader, name):
        var, scope = reader.binding(name, build.reals)
        return (
            (var, replace(var, domain=build.reals)),
            [conditions(reader, below, at.end, scope)],
            scope,
        )
    (var, lo, hi), scope = over(reader, below, None, at)
    domain = var.domain if var.domain.bounds() == [lo, hi] else build.integers(lo, hi)  # type: ignore[arg-type]
    return (var, replace(var, domain=domain)), [], scope


RULES: Rules = dict.fromkeys(BEST, _best)
