"""What is known at a point in a proof, and what is left to show there."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from workings.terms.build import And, Ne, Or
from workings.terms.tree import Term, Var, binder, fresh


@dataclass(frozen=True)
class Context:
    """Every free variable of the facts is in the scope, so a new one is unconstrained."""

    scope: tuple[Var, ...] = ()
    facts: tuple[Term, ...] = ()
    # A goal need hold only when each of these variables is near enough to where it is going.
    approaches: tuple[Approach, ...] = ()

    def assume(self, *facts: Term) -> Context:
        return Context(self.scope, tuple(dict.fromkeys(self.facts + facts)), self.approaches)

    def declare(self, variables: Iterable[Var]) -> Context:
        """Bring variables into scope with their domains. A family's is known entry by entry."""
        new = [var for var in variables if var not in self.scope]
        facts = (fact for var in new if not var.index for fact in var.domain.conditions(var))
        return Context((*self.scope, *new), self.facts, self.approaches).assume(*facts)

    def introduce(self, like: Var) -> tuple[Context, Var]:
        """A variable of which nothing is known."""
        var = fresh(like, dict.fromkeys(self.scope))
        return Context((*self.scope, var), self.facts, self.approaches), var

    def enter(self, ranged: Term) -> tuple[Context, Var]:
        """The context of a typical term of a sum, product, integral or "for all"."""
        like, (lo, hi) = binder(ranged).variable, ranged.ends
        if ranged.op == "forall":  # in a lemma's instance, its domain still has the lemma's letters
            like = replace(like, domain=replace(like.domain, lo=lo, hi=hi))
        inner, var = self.introduce(like)
        if ranged.op == "integral":
            return inner.assume(Or(And(lo < var, var < hi), And(hi < var, var < lo))), var
        return inner.assume(lo <= var, var <= hi), var

    def span(self, integral: Term) -> tuple[Context, Var]:
        """As `enter`, with the ends."""
        inner, t = self.introduce(binder(integral).variable)
        lo, hi = integral.ends
        return inner.assume(Or(And(lo <= t, t <= hi), And(hi <= t, t <= lo))), t

    def approach(self, limit: Term) -> tuple[Context, Var]:
        inner, x = self.introduce(binder(limit).variable)
        near = replace(inner, approaches=(*self.approaches, Approach(x, limit, self)))
        return near.assume(on_its_side(limit, x)), x

    def only(self, facts: tuple[Term, ...]) -> Context:
        return replace(self, facts=facts)

    def covers(self, term: Term) -> bool:
        return all(var in self.scope for var in term.free)


@dataclass(frozen=True)
class Approach:
    variable: Var
    limit: Term
    before: Context


def on_its_side(limit: Term, x: Term) -> Term:
    point = limit.ends[0] if limit.ends else 0
    if limit.op == "limit":
        return Ne(x, point)
    return x > point if limit.op in ("limit_above", "limit_up") else x < point


@dataclass(frozen=True)
class Goal:
    """A claim to be shown in a context."""

    context: Context
    claim: Term
    unless: Term | None = None  # for a claim that is plain falsehood: the term that has no rule
