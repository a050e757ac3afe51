"""Refusing to move one variable while a hypothesis ties another to it.

Given q = 1 − p, the checks would still hold q fixed in d/dp (pq), and a reader would not.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from workings.notation.latex import in_a_message, latex
from workings.notation.plain import plain
from workings.terms.notations import OUTCOME, SPACE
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
        yield from _ties(substitute(meaning.written, values), given)
    elif isinstance(term, Op) and (kind := term.op.partition("_")[0]) in _MOVING:
        (var,), body = binder(term).variables, binder(term).body
        is_total = kind in ("limit", "integral") or term.bare
        yield from filter(None, [tie(var, body, given, is_total, kind in _OVER_INTEGERS)])
    for arg in term.args:
        yield from _ties(arg, given)


def tie(
    var: Var, body: Term, given: Sequence[Term], is_total: bool, is_indexed: bool = False
) -> str:
    """Any equation ties its names if `is_total`, and otherwise only one that is solved for one."""
    parts = [(part, each.free) for each in given for part in _asserted(each)]
    orders = {it.args[:: 1 if it.op == "le" else -1] for it, _ in parts if it.op in ("le", "ge")}
    # x ≤ y and y ≤ x make an equation too.
    parts += [(it, it.free) for it in (Op("eq", each) for each in orders if each[::-1] in orders)]
    equations = [it for it in parts if it[0].op == "eq" and not _differentiates(it[0], var.name)]
    # A variable that is bound anew is another object, but it has the same name.
    moving: dict[str, Term | None] = {var.name: None}
    for equation, free in equations * len(equations):
        for moved, by in _links(equation, is_total, is_indexed):
            is_moved = moved in free and any(it.name in moving and it in free for it in by)
            if is_moved and moving.get(moved.name) is None:
                is_itself = moved.name == var.name
                if not is_itself or (moved.index and not is_indexed):
                    moving[moved.name] = equation
    for other in body.free:
        if (link := moving.get(other.name)) is not None:
            one, two, said = (plain(it) for it in (latex(other), latex(var), in_a_message(link)))
            return (
                f"{one} is held fixed here while {two} varies, but the hypothesis {said} ties "
                f"them: make {one} a definition, with :=, or write its formula in its place"
            )
    return ""


def _asserted(claim: Term) -> Iterator[Term]:
    """Not what is inside a term, such as the event of a probability."""
    yield claim
    if claim.op in ("and", "or", "implies", "iff", "forall", "lambda"):
        for arg in claim.args:
            yield from _asserted(arg)


def _differentiates(equation: Term, name: str) -> bool:
    """Such an equation picks out a point, as dL/dθ = 0 does."""
    parts = (it for it in subterms(unfold(equation), True) if it.op in _DERIVATIVES)
    return any(binder(each).variables[0].name == name for each in parts)


def _links(equation: Term, is_total: bool, is_indexed: bool) -> Iterator[tuple[Var, list[Var]]]:
    """Each name that `equation` makes a function of others, with those."""
    if is_total:
        names = [var for var in equation.free if var not in (*SPACE, OUTCOME)]
        yield from ((var, names) for var in names)
        return
    for side, other in (equation.args, equation.args[::-1]):
        name = unfold(side) if side.op == "call" else side
        if name.op in ("entry", "vector", "matrix") and not is_indexed:
            name = name.args[0]
        if isinstance(name, Var):
            yield name, list(other.free)
