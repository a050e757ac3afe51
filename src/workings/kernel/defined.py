"""What must hold for a term to be defined: no log 0, no division by 0, no corner under d/dx."""

from __future__ import annotations

from collections.abc import Iterator

from workings.kernel.context import Context, Goal
from workings.kernel.normal import polynomial
from workings.terms.build import Not, converges, is_an_integer
from workings.terms.operations import FUNCTIONS, UnknownOperation, form, varying
from workings.terms.tree import FALSE, LIMITS, ONE, Op, Term, Var, binder, substitute, unfold


def definedness(context: Context, term: Term) -> tuple[Goal, ...]:
    """Conditions that together make `term` defined, each where it is needed."""
    return tuple(dict.fromkeys(_defined(context, term)))


def _defined(context: Context, term: Term) -> Iterator[Goal]:
    if not isinstance(term, Op):
        return  # a number or a variable; a family's formula is looked at where it is used
    op, args = term.op, term.args
    match form(term):
        case "function" | "relation" | "named":
            for arg in args:
                yield from _defined(context, arg)
            yield from (Goal(context, condition) for condition in _own_conditions(term))
            if term.definition:
                yield from _defined(context, unfold(term, frozenset({term.definition})))
        case "connective":
            for arg in args:
                yield from _defined(context, arg)
                if op in ("and", "or", "implies"):
                    context = context.assume(Not(arg) if op == "or" else arg)
        case "cases":
            yield from _defined(context, args[0])
            for where, value in _cases(context, term):
                yield from _defined(where, value)
        case "derivative":
            yield from _defined(context, args[1])
            yield from _defined(context, binder(term)(args[1]))
            yield from _differentiable(context, term)
        case "ranged":
            for bound in args[1:]:
                yield from _defined(context, bound)
                if op != "integral":
                    yield Goal(context, is_an_integer(bound))
            if op in ("greatest", "least"):
                yield Goal(context, args[1] <= args[2])
            inner, index = context.enter(term)
            yield from _defined(inner, binder(term)(index))
            if op == "integral":
                yield from _convergent(context, term)
        case "limit" if op in LIMITS:
            for point in args[1:]:
                yield from _defined(context, point)
            near, x = context.approach(term)
            yield from _defined(near, binder(term)(x))
            yield Goal(context, converges(term))
        case _:
            raise UnknownOperation(op)


def _own_conditions(term: Op) -> list[Term]:
    if term.op in FUNCTIONS:
        return list(FUNCTIONS[term.op].defined(*term.args))
    return in_range(term) if term.op == "entry" else []


def in_range(entry: Term) -> list[Term]:
    family, *indices = entry.args
    assert isinstance(family, Var)
    pairs = zip(family.index, indices, strict=True)
    return [each for domain, index in pairs for each in domain.conditions(index)]


def _cases(context: Context, term: Term) -> Iterator[tuple[Context, Term]]:
    test, *values = term.args
    return zip((context.assume(test), context.assume(Not(test))), values, strict=False)


def _differentiable(context: Context, derivative: Term) -> Iterator[Goal]:
    """Enough for every derivative to exist near the point: each condition is an open one."""
    inner, x = context.introduce(binder(derivative).variable)
    point = {x: derivative.args[1]}
    for goal in _regular(inner, unfold(binder(derivative)(x)), x, derivative):
        facts = tuple(substitute(fact, point) for fact in goal.context.facts)
        yield Goal(goal.context.only(facts), substitute(goal.claim, point), goal.unless)


def _regular(context: Context, term: Term, x: Var, outer: Term) -> Iterator[Goal]:
    """Given that `term` is defined: that it is smooth in `x`, or under an integral continuous."""
    op, args, smooth = term.op, term.args, outer.op == "diff"
    if x not in term.free or term == x:
        return
    function = FUNCTIONS.get(op)
    if function and (conditions := function.smooth if smooth else function.continuous):
        for arg in args:
            yield from _regular(context, arg, x, outer)
        yield from (Goal(context, condition) for condition in conditions(varying(term, x), *args))
    elif op in ("sum", "product") and not any(x in bound.free for bound in args[1:]):
        inner, index = context.enter(term)
        yield from _regular(inner, binder(term)(index), x, outer)
    elif op in ("ite", "when") and x not in args[0].free:
        for where, value in _cases(context, term):
            yield from _regular(where, value, x, outer)
    elif op == "diff" and smooth:
        yield from _regular(context, binder(term)(args[1]), x, outer)
    elif op == "integral" and x not in args[0].free and LIMITS.isdisjoint(term.shape.operations):
        for end in (each for each in args[1:] if x in each.free):
            yield from _regular(context, end, x, outer)
            if smooth:
                yield from _defined(context, binder(term)(end))
                yield from _regular(context, binder(term)(end), x, outer)
    else:
        yield Goal(context, FALSE, outer)


def continuous(context: Context, term: Term, x: Var, integral: Term) -> Iterator[Goal]:
    yield from _defined(context, term)
    yield from _regular(context, unfold(term), x, integral)


def _convergent(context: Context, integral: Term) -> Iterator[Goal]:
    """Each term is (t − lo)ᵖ (hi − t)ᵠ, with p, q > −1, times something bounded."""
    lo, hi = integral.ends
    closed, t = context.span(integral)
    ends = [polynomial(t - lo), polynomial(hi - t)]
    for part in _terms(unfold(binder(integral)(t))):
        powers: list[list[Term]] = [[], []]
        for base, power, factor in _factors(part, t):
            if polynomial(base) in ends and t not in power.free:
                powers[ends.index(polynomial(base))].append(power)
            else:
                yield from _bounded(closed, factor, t, integral)
        for first, *rest in filter(None, powers):
            yield Goal(context, sum(rest, first) > -1)


def _bounded(closed: Context, term: Term, t: Var, integral: Term) -> Iterator[Goal]:
    """Made of continuous pieces. A case that turns on `t` must be so on the whole interval."""
    turns = term.op in ("ite", "indicator") and t in term.args[0].free
    if turns or term.op in ("add", "sub", "mul", "neg"):
        for arg in term.args[1:] if turns else term.args:
            yield from _bounded(closed, arg, t, integral)
    else:
        yield from continuous(closed, term, t, integral)


def _terms(term: Term) -> list[Term]:
    is_sum = term.op in ("add", "sub", "neg")
    return [each for arg in term.args for each in _terms(arg)] if is_sum else [term]


def _factors(term: Term, t: Var) -> list[tuple[Term, Term, Term]]:
    """Those that vary: each as a base, a power, and the two together."""
    op, args = term.op, term.args
    if t not in term.free:
        return []
    if op in ("mul", "neg"):
        return [each for arg in args for each in _factors(arg, t)]
    if op == "div":
        below = [(base, -power, 1 / factor) for base, power, factor in _factors(args[1], t)]
        return _factors(args[0], t) + below
    if op in ("pow", "sqrt"):
        return [(args[0], args[1] if op == "pow" else ONE / 2, term)]
    return [(term, ONE, term)]
