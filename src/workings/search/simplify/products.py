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
    slopes = (each for each in subterms(claim) if each.op == "diff")
    if any("product" in each.shape.operations for each in slopes):
        return _rewritten(direct, context, claim)
    return None


def _rewritten(direct: Direct, context: Context, term: Term) -> Found | None:
    ways = {"product": partial(_as_exp, direct), "diff": partial(_nearby, direct)}
    parts = (each for each in subterms(term) if "product" in each.shape.operations)
    found = (ways[each.op](context, each) for each in dict.fromkeys(parts) if each.op in ways)
    rewrites = [Rewrite(it.fact.args[0], it.fact.args[1], Proof((it,))) for it in found if it]
    return rewritten(context, term, rewrites)


def _as_exp(direct: Direct, context: Context, whole: Term) -> Found | None:
    for reason, (lemma, _) in direct.allowed.lemmas.items():
        if lemma.statement.op != "eq" or lemma.statement.args[1].op != "exp":
            continue
        values = match(lemma.statement.args[0], whole, {})
        if values and (law := direct.cite(context, reason, lemma, values)):
            claim = Op("eq", (whole, law.fact.args[1]))
            return move(context, rules.have, claim, by=ready(Proof((law,))))
    return None


def _intervals(direct: Direct, context: Context, point: Term) -> Iterator[tuple[Term | None, ...]]:
    """Open ones around `point`, whose ends are where a known inequality about it turns."""
    gaps = (it.args[0] - it.args[1] for it in context.facts if it.op in ("lt", "gt", "le", "ge"))
    ends: list[Term] = [ZERO]
    for gap in gaps:
        slope = polynomial(gap).get(frozenset({(point, 1)}))
        if slope and point not in subterms(end := canonical(point - gap / Num(slope))):
            ends.append(end)
    below = [each for each in dict.fromkeys(ends) if direct.conditions(context, each < point)]
    above = [each for each in dict.fromkeys(ends) if direct.conditions(context, each > point)]
    return product([None, *below], [None, *above])


def _nearby(direct: Direct, context: Context, slope: Term) -> Found | None:
    inner, x = context.introduce(binder(slope).variables[0])
    for lo, hi in _intervals(direct, context, slope.args[1]):
        near = inner.assume(*([] if lo is None else [x > lo]), *([] if hi is None else [x < hi]))
        if same := _rewritten(direct, near, binder(slope)(x)):
            new = Op("diff", (Lambda((x,), same.fact.args[1]), slope.args[1]))
            by: list[Tactic] = [direct.conditions, ready(Proof((same,)))]
            return move(context, rules.same_nearby, slope, new, lo, hi, by=by)
    return None
