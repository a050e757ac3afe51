"""A product has no rule for its derivative, but a product of positive terms is exp of a sum."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import product

from workings.kernel import rules
from workings.kernel.context import Context
from workings.kernel.normal import canonical, polynomial
from workings.kernel.proof import Proof
from workings.search.instantiate.direct import Direct
from workings.search.matching import match
from workings.search.simplify.reindexing import Rewrite, rewritten
from workings.search.tactics import Found, Tactic, move, ready
from workings.terms.tree import ZERO, Lambda, Num, Op, Term, binder, subterms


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


def _intervals(direct: Direct, context: Context, point: Term) -> Iterator[tuple[Term | None, ...]]:
    """Open ones around `point`, whose ends are where a known inequality about it turns."""
    gaps = (it.left - it.right for it in context.facts if it.op in ("lt", "gt", "le", "ge"))
    ends: list[Term] = [ZERO]
    for gap in gaps:
        slope = polynomial(gap).get(frozenset({(point, 1)}))
        if slope and point not in subterms(end := canonical(point - gap / Num(slope))):
            ends.append(end)
    below = [each for each in dict.fromkeys(ends) if direct.conditions(context, each < point)]
    above = [each for each in dict.fromkeys(ends) if direct.conditions(context, each > point)]
    return product([None, *below], [None, *above])


def _nearby(direct: Direct, context: Context, derivative: Term) -> Found | None:
    inner, x = context.introduce(binder(derivative).variable)
    for lo, hi in _intervals(direct, context, derivative.args[1]):
        near = inner.assume(*([] if lo is None else [x > lo]), *([] if hi is None else [x < hi]))
        if same := _rewritten(direct, near, binder(derivative)(x)):
            new = Op("diff", (Lambda((x,), same.fact.right), derivative.args[1]))
            by: list[Tactic] = [direct.conditions, ready(Proof((same,)))]
            return move(context, rules.same_nearby, derivative, new, lo, hi, by=by)
    return None
