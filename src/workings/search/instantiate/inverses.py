"""An equation with an inverse in it, shown by multiplying both sides by the matrix."""

from __future__ import annotations

from functools import partial

from workings.kernel import rules
from workings.kernel.context import Context
from workings.kernel.normal import canonical
from workings.kernel.proof import Proof
from workings.kernel.solver import is_evident
from workings.search.instantiate.direct import Direct
from workings.search.matching import Lemma
from workings.search.tactics import Found, Tactic, after, alone, move
from workings.terms.build import Eq, ForAll
from workings.terms.tree import ONE, Domain, Lambda, Op, Term, Var, fresh, subterms


def by_multiplying(direct: Direct, simplify: Tactic, context: Context, claim: Term) -> Proof | None:
    """`claim` is about one entry. The lemma says that if BA = I and Ax = 0, then xᵢ = 0."""
    laws = [(by, it) for by, (it, _) in direct.allowed.lemmas.items() if _cancels_a_matrix(it)]
    inverses = (each for each in subterms(claim, True) if each.op == "inverse_entry")
    for inverse in dict.fromkeys(inverses if claim.op == "eq" and laws else ()):
        entries, size, row, _ = inverse.args
        if not isinstance(row, Var) or row not in claim.free or not context.covers(entries):
            continue
        assert isinstance(entries, Lambda)
        i, j = (fresh(each, inverse.free) for each in entries.variables)
        by_name = {
            "n": size,
            "A": entries,
            "B": Lambda((i, j), Op(inverse.op, (entries, size, i, j))),
            "x": Lambda((row,), claim.left - claim.right),
            "i": row,
        }
        reason, lemma = laws[0]
        values = {var: by_name[var.name] for var in lemma.variables}
        args = lemma.result, values, direct.allowed.definitions
        law = move(
            context,
            rules.cite,
            *args,
            by=lambda *goal: direct.solver(*goal) or simplify(*goal),
            reasons=[reason],
        )
        if law and (proof := after([law], direct.solver, context, claim)):
            return proof
    return None


def symmetric_inverses(
    direct: Direct, simplify: Tactic, context: Context, claim: Term
) -> list[Found]:
    """That the inverse of a symmetric matrix is symmetric, if that is not yet known."""
    found = []
    inverses = (it.args[:2] for it in subterms(claim, True) if it.op == "inverse_entry")
    for entries, size in dict.fromkeys(inverses):
        i, j = (Var(name, Domain(True, ONE, size), name[1]) for name in ("#i", "#j"))
        same = Eq(*(Op("inverse_entry", (entries, size, *at)) for at in ((i, j), (j, i))))
        law = ForAll(ForAll(same, j), i)
        if canonical(entries(i, j)) == canonical(entries(j, i)) and not is_evident(
            context.facts, law
        ):
            by = partial(_for_all, partial(by_multiplying, direct, simplify))
            found.append(move(context, rules.have, law, by=by))
    return list(filter(None, found))


def _for_all(tactic: Tactic, context: Context, claim: Term) -> Proof | None:
    if claim.op != "forall":
        return tactic(context, claim)
    return alone(move(context, rules.take_apart, claim, by=partial(_for_all, tactic)))


def _cancels_a_matrix(lemma: Lemma) -> bool:
    names = sorted(var.name for var in lemma.variables)
    return names == ["A", "B", "i", "n", "x"] and len(lemma.given) == 2
