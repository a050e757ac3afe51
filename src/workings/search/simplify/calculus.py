"""Limits and integrals, as the rest of the search meets them."""

from __future__ import annotations

from functools import partial

from workings.kernel import rules
from workings.kernel.context import Context
from workings.kernel.proof import Proof
from workings.search.instantiate.direct import Direct
from workings.search.matching import opaque_parts
from workings.search.reasons import TERMWISE
from workings.search.simplify.identities import Identities
from workings.search.simplify.limits import Limits, value_in
from workings.search.tactics import Found, Tactic, after, move
from workings.terms.build import Eq
from workings.terms.tree import LIMITS, Term


class Calculus:
    def __init__(self, direct: Direct, simplify: Tactic) -> None:
        self.solver, self.allowed = direct.solver, direct.allowed
        self.limits = Limits(Identities(direct, simplify))

    def value(self, context: Context, term: Term) -> Found | None:
        """A move that concludes: this limit or integral equals something plainer."""
        if term.op == "integral":
            found = self.limits.integrals(context, term)
            return found if found and "integral" not in found.fact.right.shape.operations else None
        if term.op not in LIMITS or not (found := self.limits(context, term)):
            return None
        by = partial(after, [found], self.solver)
        return move(context, rules.have, Eq(term, value_in(found)), by=by)

    def converges(self, context: Context, claim: Term) -> Proof | None:
        return self.limits.premise(context, claim)

    def related(self, context: Context, claim: Term) -> list[Found]:
        """What can be said of the limits and integrals in `claim` that have no plainer value."""
        found = [*self.limits.side_by_side(context, claim)]
        found += self.limits.integrals.related(context, claim)
        for ranged in opaque_parts(claim) if TERMWISE in self.allowed else ():
            if ranged.op in LIMITS or ranged.op == "integral":
                by: list[Tactic] = [self.limits.identities, self.limits.premise]
                signs = (
                    move(context, rules.termwise, ranged, sign, by=by, reasons=[TERMWISE])
                    for sign in ("ge", "le")
                )
                found += filter(None, [next(filter(None, signs), None)])
        return found
