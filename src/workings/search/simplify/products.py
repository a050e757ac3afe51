"""A product has no rule for its derivative, but a product of positive terms is exp of a sum."""

from __future__ import annotations

from functools import partial

from workings.kernel import rules
from workings.kernel.context import Context
from workings.kernel.proof import Proof
from workings.search.instantiate.direct import Direct, around
from workings.search.matching import match
from workings.search.simplify.reindexing import Rewrite, rewritten
from workings.search.tactics import Found, Tactic, move, ready
from workings.terms.tree import Domain, Lambda, Op, Term, binder, subterms


def as_exps(direct: Direct, context: Context, claim: Term) -> Found | None:
    """`claim` with its products so written, if one is differentiated and the law is cited."""
    derivatives = (each for each in subterms(claim) if each.op == "diff")
    if any("product" in each.shape.operations for each in derivatives):
        return _rewritten(direct, context, claim)
    return None


def _rewritten(direct: Direct, context: Context, term: Term) -> Found | None:
    ways = {"product": partial(_as_exp, direct), "diff": partial(_nearby, direct)}
    parts = (each for each in subterms(term) if "product" in each.shape.operations)
    found = (ways[each.op](context, each) for each in dict.fromkeys(parts) if each.op in ways)
    rewrites = [Rewrite(it.fact.left, it.fact.right, Proof((it,))) for it in found if it]
    return rewritten(context, term, rewrites)


def _as_exp(direct: Direct, context: Context, ranged: Term) -> Found | None:
    for reason, (lemma, _) in direct.allowed.lemmas.items():
        if lemma.statement.op != "eq" or lemma.statement.right.op != "exp":
            continue
        values = match(lemma.statement.left, ranged, {})
        if values and (law := direct.cite(context, reason, lemma, values)):
            claim = Op("eq", (ranged, law.fact.right))
            return move(context, rules.have, claim, by=ready(Proof((law,))))
    return None


def _nearby(direct: Direct, context: Context, derivative: Term) -> Found | None:
    (inner, x), point = context.introduce(binder(derivative).variable), derivative.args[1]
    lo, hi = around(context, point, direct.conditions)
    near = inner.assume(*Domain(lo=lo, hi=hi, open=True).conditions(x))
    if not (same := _rewritten(direct, near, binder(derivative)(x))):
        return None
    new = Op("diff", (Lambda((x,), same.fact.right), point))
    by: list[Tactic] = [direct.conditions, ready(Proof((same,)))]
    return move(context, rules.same_nearby, derivative, new, lo, hi, by=by)
