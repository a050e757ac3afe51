"""Other forms of a partial sum, in which its limit can be seen."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce

from workings.kernel import normal, rules
from workings.kernel.context import Context
from workings.kernel.normal import canonical, polynomial
from workings.search.reasons import TELESCOPE
from workings.search.simplify.identities import Identities
from workings.search.tactics import Found, Tactic, move
from workings.terms.build import Eq
from workings.terms.tree import ONE, Lambda, Num, Op, Term, Var, binder


class PartialSums:
    def __init__(self, identities: Identities) -> None:
        self.identities, self.conditions = identities, identities.conditions
        self.solver = identities.solver

    def forms(self, near: Context, summation: Term) -> Iterator[Found | None]:
        """Moves that each conclude that `summation` equals something."""
        _, k = near.enter(summation)
        body = binder(summation)(k)
        yield from self._as_a_known_series(near, summation, k)
        yield self._telescoped(near, summation, k)
        poly = polynomial(body)
        if len(poly) == 1 and (power := dict(next(iter(poly))).get(k, 0)) > 1:
            # A factorial cancels k(k − 1), but not k².
            ((monomial, coefficient),) = poly.items()
            rest = normal.to_term({monomial - {(k, power)}: coefficient})
            falling = reduce(Term.__mul__, (k - step for step in range(power)))
            parts = (falling * rest, canonical((k**power - falling) * rest))
            apart = reduce(Term.__add__, (_sum(k, each, *summation.ends) for each in parts))
            yield move(near, rules.have, Eq(summation, apart), by=self.solver)
        if len(poly) > 1:
            terms = (normal.to_term({each: poly[each]}) for each in normal.monomials(poly))
            apart = reduce(Term.__add__, (_sum(k, each, *summation.ends) for each in terms))
            yield move(near, rules.have, Eq(summation, apart), by=self.solver)

    def _same_terms(self, near: Context, first: Term, second: Term) -> Found | None:
        by: list[Tactic] = [self.solver, self.identities]
        return move(near, rules.same_inside, first, second, by=by)

    def _telescoped(self, near: Context, summation: Term, k: Var) -> Found | None:
        from workings.search.oracles.calculus import (
            difference_of,  # SymPy loads only when it is needed
        )

        body, lo, hi = binder(summation)(k), *summation.ends
        plain = _as_a_difference(body, k)
        guess = plain if plain is not None else difference_of(body, k)
        if guess is None:
            return None
        f, by = Lambda((k,), guess), self.conditions
        longer = _sum(k, guess, lo, hi + 1)
        return self.solver.joining(
            near,
            Eq(summation, f(hi + 1) - f(lo)),
            self._same_terms(near, summation, _sum(k, f(k + 1) - guess, lo, hi)),
            move(near, rules.have, hi >= lo, by=by),
            move(near, rules.shift, _sum(k, f(k + 1), lo, hi), ONE, by=by, reasons=[TELESCOPE]),
            move(near, rules.split, longer, lo, by=by),
            move(near, rules.last_term, longer),
            move(near, rules.last_term, _sum(k, guess, lo, lo)),
        )

    def _as_a_known_series(self, near: Context, summation: Term, k: Var) -> Iterator[Found | None]:
        """A multiple of a law's partial sum, but for its first terms and where it counts from."""
        from workings.search.oracles.calculus import constant_ratio, growth, shift_between

        if (
            not isinstance(summation.ends[0], Num)
            or (own := growth(binder(summation)(k), k)) is None
        ):
            return
        for _, lemma, _ in self.identities.laws("limit_up"):
            known = binder(lemma.statement.left).body
            if known.op != "sum" or len(lemma.variables) != 1 or known.args[1].free:
                continue
            (x,), its = lemma.variables, binder(known)(k)
            if (theirs := growth(its.subs({x: 1}), k)) is None:
                continue
            by = shift_between(own, theirs, k) or 0
            if (value := constant_ratio(own.subs({k: k + by}), theirs, k)) is None:
                continue
            term = its.subs({x: value})
            if (factor := constant_ratio(binder(summation)(k + by), term, k)) is not None:
                yield self._shifted(near, summation, k, by, factor, _sum(k, term, *known.args[1:]))

    def _shifted(
        self, near: Context, summation: Term, k: Var, by: int, factor: Term, known: Term
    ) -> Found | None:
        """The term of `summation` at k + `by` is `factor` times the term of `known` at k."""
        (lo, hi), start, body, term = (
            summation.ends,
            known.args[1],
            binder(summation),
            binder(known)(k),
        )
        assert isinstance(lo, Num) and isinstance(start, Num)
        first = Num(max(lo.value - by, start.value))  # the first k that both have
        head, their_head = canonical(first + by - 1), canonical(first - 1)
        tail, theirs = _sum(k, body(k), head + 1, hi), _sum(k, term, start, hi - by)
        moved = _sum(k, body(k + by), first, hi - by)
        form = _sum(k, body(k), lo, head) + factor * (theirs - _sum(k, term, start, their_head))
        return self.solver.joining(
            near,
            Eq(summation, form),
            self._same_terms(near, moved, _sum(k, factor * term, first, hi - by)),
            move(near, rules.split, summation, head, by=self.conditions),
            move(near, rules.shift, tail, Num(Fraction(-by)), by=self.conditions),
            move(near, rules.split, theirs, their_head, by=self.conditions),
        )


def _sum(k: Var, body: Term, lo: Term, hi: Term) -> Term:
    return Op("sum", (Lambda((k,), body), lo, hi))


def _as_a_difference(body: Term, k: Var) -> Term | None:
    """An F for which `body` is written as F(k + 1) − F(k), or nearly so."""
    if body.op == "sub":
        for guess in (body.args[1], -body.args[0]):
            if canonical(guess.subs({k: k + 1}) - guess) == canonical(body):
                return guess
    return None
