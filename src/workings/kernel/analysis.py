"""The rules for limits and integrals.

Every limit has some value in the kernel's model, and is linear there. That is its true value only
where it converges, which is a condition of its being defined.
"""

from __future__ import annotations

from workings.kernel.context import Context, Goal, on_its_side
from workings.kernel.defined import continuous, definedness
from workings.kernel.rules import Inference, Misapplied, require, rule
from workings.terms.build import And, Eq, converges, is_an_integer
from workings.terms.operations import FUNCTIONS, varying
from workings.terms.tree import LIMITS, ZERO, Lambda, Op, Term, Var, binder


def tends(limit: Term, value: Term) -> Term:
    return And(converges(limit), Eq(limit, value))


def alike(limit: Term, x: Var, body: Term) -> Term:
    """The limit of `body`, as `x` goes where the variable of `limit` does."""
    return Op(limit.op, (Lambda((x,), body), *limit.ends))


@rule
def continuity(context: Context, limit: Term, values: tuple[Term, ...]) -> Inference:
    """A limit passes inside a continuous function, or finite sum whose parts tend to `values`."""
    require(limit.op in LIMITS)
    near, x = context.approach(limit)
    body = binder(limit)(x)
    if x not in body.free:
        return Inference((), tends(limit, body))
    if body == (x if limit.ends else 1 / x):
        return Inference((), tends(limit, limit.ends[0] if limit.ends else ZERO))
    if body.op in ("sum", "product"):
        ranged = Op(body.op, (values[0], *body.args[1:]))
        inner, index = Context(near.scope, context.facts, context.approaches).enter(ranged)
        each = tends(alike(limit, x, binder(body)(index)), binder(ranged)(index))
        return Inference((Goal(inner, each),), tends(limit, ranged))

    function = FUNCTIONS.get(body.op)
    if function is None or function.continuous is None:
        raise Misapplied
    pairs = list(zip(body.args, values, strict=True))
    require(all(x in arg.free or arg == value for arg, value in pairs))
    parts = [tends(alike(limit, x, arg), value) for arg, value in pairs if x in arg.free]
    there = [*function.defined(*values), *function.continuous(varying(body, x), *values)]
    # A strict condition holds near any point where it holds; another must be shown to.
    nearby = [each for each in function.defined(*body.args) if each.op not in ("gt", "ne")]
    premises = [Goal(context, each) for each in parts + there] + [Goal(near, it) for it in nearby]
    return Inference(tuple(premises), tends(limit, Op(body.op, values)))


@rule
def squeeze(context: Context, limit: Term, lower: Lambda, upper: Lambda, value: Term) -> Inference:
    require(limit.op in LIMITS)
    near, x = context.approach(limit)
    body, below, above = binder(limit)(x), lower(x), upper(x)
    between = Eq(body, below) if below == above else And(below <= body, body <= above)
    ends = [Goal(context, tends(alike(limit, x, end), value)) for end in (below, above)]
    return Inference((Goal(near, between), *ends), tends(limit, value))


@rule
def compose(context: Context, limit: Term, outer: Term, inner: Lambda) -> Inference:
    """If f(y) has a limit as y goes somewhere, and g(x) goes there, f(g(x)) has the same."""
    require(limit.op in LIMITS and outer.op in LIMITS)
    near, x = context.approach(limit)
    y = inner(x)
    goes = (y, outer.args[1]) if outer.ends else (1 / y, ZERO)
    nearby = [on_its_side(outer, y), Eq(binder(limit)(x), binder(outer)(y))]
    if binder(outer).variable.domain.integer:
        nearby.append(is_an_integer(y))
    there = [converges(outer), tends(alike(limit, x, goes[0]), goes[1])]
    premises = [Goal(context, each) for each in there] + [Goal(near, each) for each in nearby]
    return Inference(tuple(premises), tends(limit, outer))


@rule
def eventually(context: Context, x: Var, term: Term, value: Term) -> Inference:
    """Near enough to where `x` is going, what tends to a positive number is positive."""
    approach = next((each for each in context.approaches if each.variable == x), None)
    if approach is None:
        raise Misapplied
    premises = tends(alike(approach.limit, x, term), value), value > 0
    return Inference(tuple(Goal(approach.before, each) for each in premises), term > 0)


@rule
def difference_quotient(context: Context, limit: Term, function: Lambda) -> Inference:
    """A derivative is the limit of its difference quotients."""
    require(limit.op in LIMITS and limit.ends and context.covers(function))
    _, x = context.introduce(binder(limit).variable)
    point = limit.ends[0]
    require(binder(limit)(x) == (function(x) - function(point)) / (x - point))
    value = Op("diff", (Lambda((x,), function(x)), point))
    return Inference(definedness(context, value), tends(limit, value))


@rule
def fundamental_theorem(context: Context, integral: Term, primitive: Lambda) -> Inference:
    """`primitive` is continuous from end to end, and in between has the integrand as derivative."""
    require(integral.op == "integral")
    lo, hi = integral.ends
    closed, t = context.span(integral)
    between, _ = context.enter(integral)
    rate = Op("diff", (Lambda((t,), primitive(t)), t))
    premises = (
        Goal(between, Eq(rate, binder(integral)(t))),
        *definedness(between, rate),
        *continuous(closed, primitive(t), t, integral),
        *definedness(context, integral),
    )
    return Inference(premises, Eq(integral, primitive(hi) - primitive(lo)))
