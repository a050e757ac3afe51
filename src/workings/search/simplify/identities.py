"""The small proofs that calculus is made of: an identity, a derivative, a law that fits."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from workings.kernel import normal, rules
from workings.kernel.context import Context
from workings.kernel.defined import definedness
from workings.kernel.derivation import Reason
from workings.kernel.proof import Proof
from workings.search.instantiate.direct import Direct
from workings.search.matching import Lemma, Values, match
from workings.search.simplify.derivatives import differentiated
from workings.search.tactics import Found, Tactic, after, instead, knowing, move
from workings.terms.build import exp
from workings.terms.tree import LIMITS, Term, subterms


class Identities:
    def __init__(self, direct: Direct, simplify: Tactic) -> None:
        self.direct, self.conditions, self.solver = direct, direct.conditions, direct.solver
        self.simplify = simplify

    def laws(self, *ops: str) -> Iterator[tuple[Reason, Lemma, Values]]:
        """The allowed equations whose left side is one of `ops`, with any values chosen."""
        for reason, (lemma, chosen) in self.direct.allowed.lemmas.items():
            if lemma.statement.op == "eq" and lemma.statement.left.op in ops:
                yield reason, lemma, chosen

    def fitted(self, context: Context, term: Term) -> Found | None:
        """A law whose left side is `term`."""
        for reason, lemma, chosen in self.laws(term.op):
            values = match(lemma.statement.left, term, chosen)
            if values is None or values.keys() != set(lemma.variables):
                continue
            fits = normal.canonical(lemma.statement.left.subs(values)) == normal.canonical(term)
            if fits and (law := self.direct.cite(context, reason, lemma, values)):
                return law
        return None

    def __call__(self, context: Context, claim: Term) -> Proof | None:
        """An equation or a bound, from the cheapest way to the dearest."""
        if proof := self.solver(context, claim):
            return proof
        if any(part.op == "diff" for part in subterms(claim)):
            same = differentiated(context, claim, self.direct)
            if (
                same
                and same.fact.right != claim
                and (proof := instead(same, self._plain, context, claim))
            ):
                return proof
            return self.direct(context, claim)
        return self._plain(context, claim)

    def _plain(self, context: Context, claim: Term) -> Proof | None:
        facts = list(self._denominators(context, claim))
        if claim.op == "eq":
            facts += self._exponentials_joined(knowing(context, facts), claim)
        patiently = partial(self.solver, patiently=True)
        return after(facts, patiently, context, claim) or after(
            facts, self.simplify, context, claim
        )

    def _denominators(self, context: Context, claim: Term) -> Iterator[Found]:
        if LIMITS.isdisjoint(claim.shape.operations):
            have = partial(move, context, rules.have, by=self.conditions)
            own = (each.claim for each in definedness(context, claim) if each.context == context)
            yield from filter(None, (have(each) for each in own if each.op in ("ne", "gt", "ge")))

    def _exponentials_joined(self, context: Context, claim: Term) -> Iterator[Found]:
        """With one exp in each product, equal exponents make equal terms."""
        for monomial in normal.monomials(normal.polynomial(claim.left - claim.right)):
            factors = normal.factors(monomial)
            powers = [base.args[0] for base, k in factors if base.op == "exp" for _ in range(k)]
            for place in range(1, len(powers)):
                joined = exp(sum(powers[1:place], powers[0]) + powers[place])
                yield from filter(None, [self.fitted(context, joined)])


def stated(law: Found) -> Term:
    """What a cited result says, without the convergence that comes with it."""
    fact = law.fact
    return fact.left if fact.op == "and" and fact.args[-1].op == "converges" else fact
