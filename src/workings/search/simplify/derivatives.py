"""Taking the derivatives in a term, with as few cited derivatives as will do."""

from __future__ import annotations

from functools import partial
from itertools import product

from workings.kernel import rules
from workings.kernel.context import Context
from workings.kernel.derivation import Derivation
from workings.kernel.derivatives import (
    Through,
    derivative,
    derivatives_of,
    stated_derivative,
    worked_out,
)
from workings.kernel.proof import Proof
from workings.notation.tidying import tidy
from workings.search.instantiate.direct import Direct
from workings.search.matching import differentiated_by, match, opaque_parts
from workings.search.reasons import DIFFERENTIATE
from workings.search.simplify.reindexing import Rewrite, rewritten
from workings.search.tactics import Found, move, ready
from workings.terms.build import Eq
from workings.terms.tree import Lambda, Term, binder, rebuild, same


def has_derivative(term: Term) -> bool:
    return "diff" in term.shape.operations


def differentiated(context: Context, term: Term, direct: Direct) -> Found | None:
    """A move that says what `term` is with its derivatives worked out; None if it has none."""
    if not has_derivative(term):
        return None
    lemmas = {by: lemma for by, (lemma, _) in direct.allowed.lemmas.items()}
    laws = {by: lemma.result for by, lemma in lemmas.items() if stated_derivative(lemma.result)}
    through = differentiated_by(lemma.statement for lemma in lemmas.values())
    result = _taken(term, list(laws.values()), through)
    for by in reversed(list(laws)):
        others = [each for other, each in laws.items() if other is not by]
        if _taken(term, others, through) == result:
            del laws[by]
    args = term, tuple(laws.values()), through
    reasons = [DIFFERENTIATE, *laws] if DIFFERENTIATE in direct.allowed else laws
    found = move(context, rules.differentiate, *args, by=direct.conditions, reasons=reasons)
    if found is None or (plain := tidy(found.fact.right)) == found.fact.right:
        return found
    return move(context, rules.have, same(term, plain), by=ready(Proof((found,))))


def _taken(term: Term, laws: list[Derivation], through: Through) -> Term:
    return worked_out(term, partial(derivative, derivatives=derivatives_of(laws), through=through))


def by_known_values(direct: Direct, context: Context, claim: Term) -> Found | None:
    """Under each derivative, put a cited formula in place of the definition that it is for."""
    laws = [lemma for lemma, _ in direct.allowed.lemmas.values() if gives_a_value(lemma.statement)]
    rewrites = {}
    for part, law in product(dict.fromkeys(opaque_parts(claim)), laws):
        if part.op == "diff" and part not in rewrites:
            values = match(law.statement.left, binder(part).body, {})
            if values is not None and values.keys() == set(law.variables):
                function = Lambda(binder(part).variables, law.statement.right.subs(values))
                new = rebuild(part, (function, *part.args[1:]))
                if proof := direct(context, Eq(part, new)):
                    rewrites[part] = Rewrite(part, new, proof)
    return rewritten(context, claim, list(rewrites.values()))


def gives_a_value(statement: Term) -> bool:
    """Whether it says what a definition comes to, without the definition."""
    if statement.op != "eq" or statement.left.op != "call":
        return False
    return not statement.left.definitions.keys() <= statement.right.definitions.keys()
