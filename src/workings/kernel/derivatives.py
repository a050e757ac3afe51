"""The sum, product and chain rules. The derivatives of log and exp come from cited results."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import reduce

from workings.kernel.derivation import Derivation
from workings.terms.build import log, positive, reals
from workings.terms.operations import FUNCTIONS
from workings.terms.tree import (
    ONE,
    ZERO,
    Definition,
    Lambda,
    Op,
    Term,
    Var,
    binder,
    fresh,
    is_family,
    rebuild,
)

Derivatives = Mapping[str, Lambda]
Through = frozenset[Definition]  # those to take the chain rule through, leaving them closed
FULL_DOMAINS = {"log": positive, "exp": reals}


def stated_derivative(result: Derivation) -> tuple[str, Lambda] | None:
    """The function, log or exp, whose derivative `result` gives everywhere or says to exist."""
    claim = result.claim
    if result.hypotheses or claim.op not in ("eq", "exists") or claim.args[0].op != "diff":
        return None
    x = claim.args[0].args[1]
    body = binder(claim.args[0])(x)
    if not isinstance(x, Var) or body.args != (x,) or list(claim.free) != [x]:
        return None
    if x.domain != FULL_DOMAINS.get(body.op) or binder(claim.args[0]).free:
        return None
    return body.op, Lambda((x,), claim.args[-1])


def derivatives_of(results: Iterable[Derivation]) -> Derivatives:
    return dict(filter(None, map(stated_derivative, results)))


def worked_out(term: Term, derivative: Callable[[Term, Var], Term | None]) -> Term:
    """`term` with its derivatives taken, the inner ones first. Valid where `term` is defined."""
    term = rebuild(term, tuple(worked_out(arg, derivative) for arg in term.args))
    if term.op != "diff":
        return term
    function = binder(term)
    value = derivative(function.body, function.variable)
    return term if value is None else Lambda(function.variables, value)(term.args[1])


def derivative(
    term: Term, x: Var, derivatives: Derivatives, through: Through = frozenset()
) -> Term | None:
    """None if it needs the derivative of a function for which no result is cited."""
    if x not in term.free:
        return ZERO
    if term == x:
        return ONE
    pairs = partials(
        term, x, derivatives, lambda inner: derivative(inner, x, derivatives, through), through
    )
    if pairs is None:
        return None
    products = []
    for arg, value in pairs:
        if (inner := derivative(arg, x, derivatives, through)) is None:
            return None
        products.append(value if inner == ONE else inner if value == ONE else value * inner)
    return reduce(Term.__add__, products)


def partials(
    term: Term,
    x: Var,
    derivatives: Derivatives,
    inside: Callable[[Term], Term | None],
    through: Through = frozenset(),
) -> list[tuple[Term, Term]] | None:
    """What `term` depends on `x` through, each with its derivative. `inside` differentiates."""
    op, args = term.op, term.args
    if op in FULL_DOMAINS:
        return [(args[0], derivatives[op](args[0]))] if op in derivatives else None
    if op in FUNCTIONS and (known := FUNCTIONS[op].derivatives):
        return [pair for pair in zip(args, known(term, *args), strict=True) if x in pair[0].free]
    if op == "integral" and x not in args[0].free:
        ends = [(args[1], -binder(term)(args[1])), (args[2], binder(term)(args[2]))]
        return [pair for pair in ends if x in pair[0].free]
    varying = [place for place, arg in enumerate(args) if x in arg.free]
    is_closed = isinstance(term, Op) and term.definition in through
    if is_closed and not any(is_family(args[place]) for place in varying):
        return [(args[place], _partial_by(term, place)) for place in varying]
    value: Term | None = Op("diff", (Lambda((x,), term), x))
    if op == "logb":
        value = inside(log(args[0]) / log(args[1]))
    elif op == "sum":
        body = inside(binder(term).body)
        value = None if body is None else rebuild(term, (rebuild(args[0], (body,)), *args[1:]))
    elif op in ("ite", "when"):
        values = [each for each in map(inside, args[1:]) if each is not None]
        value = Op(op, (args[0], *values)) if len(values) == len(args[1:]) else None
    return None if value is None else [(x, value)]


def _partial_by(call: Term, place: int) -> Term:
    z = fresh(Var("z", reals, "z"), call.free)
    function = rebuild(call, (*call.args[:place], z, *call.args[place + 1 :]))
    return Op("diff", (Lambda((z,), function), call.args[place]))
