"""Refusing to move one variable while a hypothesis ties another to it.

Given q = 1 − p, the checks would still hold q fixed in d/dp (pq), and a reader would not.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from workings.notation.latex import latex
from workings.notation.plain import plain
from workings.terms.notations import OUTCOME, PROBABILITIES, SPACE
from workings.terms.tree import Lambda, Op, Term, Var, binder, substitute, subterms, unfold

_DERIVATIVES = ("diff", "partial", "grad")
_OVER_INTEGERS = ("sum", "product", "greatest", "least")
_MOVING = ("limit", "integral", *_DERIVATIVES, *_OVER_INTEGERS)


def as_total(derivative: Term, order: int) -> Term:
    """The same, as written with d and not ∂."""
    if not order or not isinstance(derivative, Op):
        return derivative
    function = binder(derivative)
    inner = Lambda(function.variables, as_total(function.body, order - 1))
    return Op(derivative.op, (inner, *derivative.args[1:]), bare=True)


def first_tie(claims: Iterable[Term], given: Sequence[Term]) -> str:
    """Why one of the `claims`, or of their hypotheses, is refused. Empty if none is."""
    return next((why for each in (*claims, *given) for why in _ties(each, tuple(given))), "")


def _ties(term: Term, given: tuple[Term, ...]) -> Iterator[str]:
    if not given and "implies" not in term.shape.operations:
        return
    if term.op == "implies":
        given = (*given, term.args[0])
    elif isinstance(term, Op) and (meaning := term.definition):
        values = dict(zip(meaning.parameters + meaning.hidden, term.args, strict=True))
        for var in (it for it in meaning.parameters if values[it] != it and not it.index):
            yield from filter(None, [tie(var, meaning.written, given, False, var.domain.integer)])
        yield from _ties(substitute(meaning.written, values), given)
    elif isinstance(term, Op) and (kind := term.op.partition("_")[0]) in _MOVING:
        (var,), body = binder(term).variables, binder(term).body
        is_total = kind in ("limit", "integral") or term.bare
        if term.op == "limit_up":  # whatever stays above the variable must go with it
            pairs = _orders(given, ("le", "lt", "ge", "gt"))
            given = (*given, *(Op("eq", it) for it in pairs if var.name in _names(it[0])))
        yield from filter(None, [tie(var, body, given, is_total, kind in _OVER_INTEGERS)])
    for arg in term.args:
        yield from _ties(arg, given)


def tie(
    var: Var, body: Term, given: Sequence[Term], is_total: bool, is_indexed: bool = False
) -> str:
    """Any equation ties its names if `is_total`, and otherwise only one that is solved for one."""
    parts = [(part, each.free) for each in given for part in _asserted(each)]
    orders = _orders(given, ("le", "ge"))
    # x ≤ y and y ≤ x make an equation too.
    parts += [(it, it.free) for it in (Op("eq", each) for each in orders if each[::-1] in orders)]
    equations = [it for it in parts if it[0].op == "eq" and not _differentiates(it[0], var.name)]
    # A variable that is bound anew is another object, but it has the same name.
    moving, tied = {var.name}, set()
    for equation, free in equations * len(equations):
        for moved, by in _links(equation, is_total, is_indexed):
            is_moved = moved in free and any(it.name in moving and it in free for it in by)
            # One entry of a family may be tied to another.
            if is_moved and (moved.name != var.name or (moved.index and not is_indexed)):
                moving.add(moved.name)
                tied.add(moved.name)
    for other in body.free:
        if other.name in tied:
            one, two = plain(latex(other)), plain(latex(var))
            return (
                f"{one} is held fixed here while {two} varies, but a hypothesis ties them: "
                f"make {one} a definition, with :=, or write its formula in its place"
            )
    return ""


def _orders(given: Sequence[Term], signs: tuple[str, ...]) -> list[tuple[Term, ...]]:
    """The sides of each such inequality, the lesser first."""
    parts = (part for each in given for part in _asserted(each) if part.op in signs)
    return [part.args[:: 1 if part.op[0] == "l" else -1] for part in parts]


def _names(term: Term) -> set[str]:
    return {var.name for var in term.free}


def _asserted(claim: Term) -> Iterator[Term]:
    """Not what is inside a term, such as the event of a probability."""
    yield claim
    if claim.op in ("and", "or", "implies", "iff", "forall", "lambda"):
        for arg in claim.args:
            yield from _asserted(arg)


def _differentiates(equation: Term, name: str) -> bool:
    """Such an equation picks out a point, as dL/dθ = 0 does."""
    parts = (it for it in subterms(unfold(equation), True) if it.op in _DERIVATIVES)
    return any(binder(each).variable.name == name for each in parts)


def _links(equation: Term, is_total: bool, is_indexed: bool) -> Iterator[tuple[Var, list[Var]]]:
    """Each name that `equation` makes a function of others, with those."""
    # A parameter of a random variable's law cannot move without it.
    if is_total or (PROBABILITIES in equation.free and not is_indexed):
        names = [var for var in equation.free if var not in (*SPACE, OUTCOME)]
        yield from ((var, names) for var in names)
        return
    for side, other in (equation.args, equation.args[::-1]):
        name = unfold(side) if side.op == "call" else side
        if name.op in ("entry", "vector", "matrix") and not is_indexed:
            name = name.args[0]
        if isinstance(name, Var):
            yield name, list(other.free)
