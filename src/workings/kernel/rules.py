"""The rules of inference. Each says what must be shown in a context, and what is then known.

A rule is told what to apply itself to. Whatever it is told, it is sound or raises `Misapplied`.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from workings.kernel.context import Context, Goal
from workings.kernel.defined import definedness
from workings.kernel.derivation import Derivation
from workings.kernel.derivatives import Through, derivative, derivatives_of, worked_out
from workings.kernel.normal import canonical, count
from workings.terms.build import And, Eq, ForAll, Implies, Ne, Not, converges, is_an_integer
from workings.terms.operations import FUNCTIONS
from workings.terms.tree import (
    FALSE,
    LIMITS,
    ONE,
    RANGED,
    RELATIONS,
    TRUE,
    ZERO,
    Definition,
    Domain,
    Lambda,
    Op,
    Term,
    Var,
    argument,
    binder,
    fresh,
    rebuild,
    same,
    substitute,
    unfold,
    variables,
)


@dataclass(frozen=True)
class Inference:
    premises: tuple[Goal, ...]
    conclusion: Term
    cites: tuple[Derivation, ...] = ()


class Misapplied(Exception):
    """The rule does not apply to what it was given."""


AnyRule = Callable[..., Inference]
_Rule = TypeVar("_Rule", bound=AnyRule)
RULES: set[AnyRule] = set()


def rule(function: _Rule) -> _Rule:
    RULES.add(function)
    return function


def require(condition: object) -> None:
    if not condition:
        raise Misapplied


# Logic


@rule
def have(context: Context, claim: Term) -> Inference:
    return Inference((Goal(context, claim),), claim)


@rule
def from_fewer(context: Context, claim: Term, facts: tuple[Term, ...]) -> Inference:
    require(set(facts) <= set(context.facts))
    return Inference((Goal(context.only(facts), claim),), claim)


@rule
def take_apart(context: Context, claim: Term) -> Inference:
    """Show a conjunction part by part, an implication from its condition, "for all" for any."""
    args = claim.args
    if claim.op == "and":
        premises = [Goal(context.assume(*args[:place]), part) for place, part in enumerate(args)]
    elif claim.op == "implies":
        premises = [Goal(context.assume(args[0]), args[1])]
    else:
        require(claim.op == "forall")
        inner, index = context.enter(claim)
        premises = [Goal(inner, binder(claim)(index))]
    return Inference(tuple(premises), claim)


@rule
def exchange(context: Context, claim: Term, other: Term) -> Inference:
    return Inference((Goal(context, same(claim, other)), Goal(context, other)), claim)


@rule
def induction(context: Context, claim: Term, n: Var, like: Var) -> Inference:
    """Climb from the least value up to `n`. The hypotheses stay as they are, about `n`."""
    least = n.domain.lo
    if least is None or not (n.domain.integer and like.domain.integer) or like.index:
        raise Misapplied
    inner, k = context.introduce(like)
    inner = inner.assume(least <= k, k < n, substitute(claim, {n: k}))
    start = And(n >= least, is_an_integer(least), substitute(claim, {n: least}))
    return Inference((Goal(context, start), Goal(inner, substitute(claim, {n: k + 1}))), claim)


# Equals for equals


def replaced(term: Term, old: Term, new: Term) -> Term:
    """Not under a binder, where `old` might mean something else, nor where it is no number."""
    if term == old:
        return new
    if isinstance(term, Lambda) or term.op == "converges":
        return term
    return rebuild(term, tuple(replaced(arg, old, new) for arg in term.args))


@rule
def rewrite(context: Context, term: Term, pairs: tuple[tuple[Term, Term], ...]) -> Inference:
    result = term
    for old, new in pairs:
        result = replaced(result, old, new)
    return Inference(tuple(Goal(context, same(*pair)) for pair in pairs), same(term, result))


@rule
def substitution(context: Context, term: Term, var: Var, value: Term) -> Inference:
    """Unlike `rewrite`, it reaches under binders."""
    return Inference((Goal(context, Eq(var, value)),), same(term, substitute(term, {var: value})))


@rule
def same_inside(context: Context, first: Term, second: Term) -> Inference:
    """Sums, products, integrals and "for all"s are the same if their ranges and bodies are."""
    require(first.op == second.op and first.op in RANGED)
    inner, index = context.enter(first)
    ranges = Goal(context, And(*map(Eq, first.args[1:], second.args[1:])))
    bodies = Goal(inner, same(binder(first)(index), binder(second)(index)))
    return Inference((ranges, bodies), same(first, second))


@rule
def same_nearby(
    context: Context, first: Term, second: Term, lo: Term | None, hi: Term | None
) -> Inference:
    """For derivatives, equality at the point is not enough: it must hold on an open interval."""
    require(first.op == second.op == "diff")
    inner, x = context.introduce(binder(first).variable)
    around = Domain(lo=lo, hi=hi, open=True)
    point = Goal(context, And(Eq(first.args[1], second.args[1]), *around.conditions(first.args[1])))
    bodies = Goal(inner.assume(*around.conditions(x)), Eq(binder(first)(x), binder(second)(x)))
    return Inference((point, bodies), Eq(first, second))


# Definitions and results


@rule
def open_definitions(
    context: Context, claim: Term, only: frozenset[Definition] | None
) -> Inference:
    opened = context.assume(*(unfold(fact, only) for fact in context.facts))
    return Inference((Goal(opened, unfold(claim, only)),), claim)


@rule
def cite(
    context: Context, result: Derivation, values: Mapping[Var, Term], opened: frozenset[Definition]
) -> Inference:
    """Opening a definition may drop a variable, but its domain is still a condition."""
    own = result.variables
    require(own.keys() == values.keys() and all(map(context.covers, values.values())))
    values = {var: argument(var, values[var]) for var in own}
    conditions = [each for var in own for each in _membership(var, values)]
    conditions += [unfold(substitute(claim, values), opened) for claim in result.hypotheses]
    statement = unfold(substitute(And(result.claim, *_convergence(result)), values), opened)
    return Inference(tuple(Goal(context, each) for each in conditions), statement, (result,))


def _convergence(result: Derivation) -> list[Term]:
    """A result is defined, so the limits that it states converge."""
    if LIMITS.isdisjoint(unfold(result.claim).shape.operations):
        return []
    bare = Context(tuple(result.variables))
    own = (each.claim for each in definedness(bare, result.claim) if each.context == bare)
    return [each for each in own if each.op == "converges"]


def _membership(var: Var, values: Mapping[Var, Term]) -> list[Term]:
    placed = partial(substitute, values=values)
    value, domain = values[var], var.domain.map(placed)
    if not var.index:
        return domain.conditions(value)
    ranges = tuple(each.map(placed) for each in var.index)
    if isinstance(value, Var) and (value.domain, value.index) == (domain, ranges):
        return []
    taken = variables(*values.values())
    indices = []
    for each in ranges:
        indices.append(fresh(Var("j", each, "j"), taken))
        taken[indices[-1]] = None
    claim = And(*domain.conditions(value(*indices)))
    if claim == TRUE:
        return []
    for index in reversed(indices):
        if index.domain.hi is None:
            return [FALSE]  # a family without end cannot be checked entry by entry
        claim = ForAll(claim, index)
    return [claim]


@rule
def signs(context: Context, term: Term) -> Inference:
    require(term.op in FUNCTIONS)
    return Inference((), And(*FUNCTIONS[term.op].signs(term, *term.args)))


@rule
def differentiate(
    context: Context, term: Term, cited: tuple[Derivation, ...], through: Through = frozenset()
) -> Inference:
    result = worked_out(
        term, partial(derivative, derivatives=derivatives_of(cited), through=through)
    )
    # Only its derivatives change, so a limit need not be known to converge.
    needed = (each for each in definedness(context, term) if each.claim.op != "converges")
    return Inference(tuple(needed), same(term, result), cited)


# Sums, products and integrals


@rule
def termwise(context: Context, ranged: Term, relation: str) -> Inference:
    """What is known of a sum or the like, each of whose terms stands in `relation` to 0."""
    require(ranged.op in RANGED | LIMITS and relation in RELATIONS)
    inner, index = context.approach(ranged) if ranged.op in LIMITS else context.enter(ranged)
    each = Goal(inner, Op(relation, (binder(ranged)(index), ZERO)))
    total: Term = Op(relation, (ranged, ZERO))
    if ranged.op == "product" and relation in ("gt", "ge", "ne"):
        return Inference((each,), total)
    if ranged.op in LIMITS and relation in ("ge", "le"):
        return Inference((each, Goal(context, converges(ranged))), total)
    if ranged.op == "integral" and relation != "ne":  # only a convergent one has a sign
        lo, hi = ranged.ends
        upwards = lo < hi if relation in ("gt", "lt") else lo <= hi
        return Inference((each, *definedness(context, ranged)), Implies(upwards, total))
    require(ranged.op == "sum" and relation != "ne")
    if relation in ("lt", "gt"):
        weakly = Op({"lt": "le", "gt": "ge"}[relation], (ranged, ZERO))
        total = And(weakly, Implies(count(ranged) > 0, total))
    return Inference((each,), total)


def peeled(ranged: Term) -> tuple[Term, Term]:
    """When a sum or product has a last term, and its value with that term taken off."""
    function, lo, hi = binder(ranged), *ranged.ends
    rest, last = Op(ranged.op, (function, lo, canonical(hi - 1))), function(hi)
    return And(is_an_integer(hi), hi >= lo), rest + last if ranged.op == "sum" else rest * last


@rule
def last_term(context: Context, ranged: Term) -> Inference:
    """Take the last term off a sum or product; an empty sum is 0 and an empty product 1."""
    require(ranged.op in ("sum", "product"))
    (lo, hi), (has_last, apart) = ranged.ends, peeled(ranged)
    empty = Implies(hi < lo, Eq(ranged, ZERO if ranged.op == "sum" else ONE))
    single = Implies(And(has_last, Eq(hi, lo)), Eq(ranged, binder(ranged)(lo)))
    return Inference((), And(empty, single, Implies(has_last, Eq(ranged, apart))))


@rule
def swap_sums(context: Context, ranged: Term) -> Inference:
    """Exchange two sums, if the inner bounds do not depend on the outer index."""
    require(ranged.op == "sum" and binder(ranged).body.op == "sum")
    (i,), inner = binder(ranged).variables, binder(ranged).body
    require(not any(i in bound.free for bound in inner.args[1:]))
    j = fresh(binder(inner).variable, ranged.free | {i: None})
    over_i = Op("sum", (Lambda((i,), binder(inner)(j)), *ranged.ends))
    return Inference((), Eq(ranged, Op("sum", (Lambda((j,), over_i), *inner.args[1:]))))


@rule
def sift(context: Context, ranged: Term, chosen: Term) -> Inference:
    """A sum whose terms are 0 except at one index is the term at that index."""
    require(ranged.op == "sum")
    inner, index = context.enter(ranged)
    lo, hi = ranged.ends
    elsewhere = Goal(inner.assume(Ne(index, chosen)), Eq(binder(ranged)(index), 0))
    among = And(is_an_integer(chosen), lo <= chosen, chosen <= hi)
    there = Implies(among, Eq(ranged, binder(ranged)(chosen)))
    return Inference((elsewhere,), And(there, Implies(Not(among), Eq(ranged, 0))))


@rule
def shift(context: Context, ranged: Term, by: Term) -> Inference:
    """Count the terms of a sum or product from another start."""
    require(ranged.op in ("sum", "product"))
    _, i = context.introduce(binder(ranged).variable)
    moved = Lambda((i,), binder(ranged)(i - by)), ranged.ends[0] + by, ranged.ends[1] + by
    return Inference((Goal(context, is_an_integer(by)),), Eq(ranged, Op(ranged.op, moved)))


@rule
def split(context: Context, ranged: Term, at: Term) -> Inference:
    """A range in two parts, the first of which ends `at`."""
    require(ranged.op in ("sum", "product", "integral"))
    function, lo, hi = ranged.args
    first = Op(ranged.op, (function, lo, at))
    second = Op(ranged.op, (function, at if ranged.op == "integral" else at + 1, hi))
    if ranged.op == "integral":
        premises = definedness(context, first + second)
    else:
        premises = (Goal(context, And(is_an_integer(at), lo <= at + 1, at <= hi)),)
    return Inference(
        premises, Eq(ranged, first * second if ranged.op == "product" else first + second)
    )
