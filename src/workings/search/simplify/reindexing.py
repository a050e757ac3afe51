"""Proofs that a sum is another: sifted, in another order, shifted, or cut into parts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, combinations, islice, permutations
from typing import NamedTuple

from workings.kernel import rules
from workings.kernel.context import Context
from workings.kernel.derivation import Reason
from workings.kernel.normal import canonical, polynomial, value_of
from workings.kernel.proof import Proof
from workings.search import indices
from workings.search.conditions import Conditions
from workings.search.indices import Nest, nest_of, sums_in
from workings.search.reasons import SHIFT, SPLIT, SWAP_SUMS
from workings.search.simplify.hypotheses import Equation, equations_in
from workings.search.tactics import Found, Tactic, after, alone, instead, move, ready, using
from workings.terms.build import Eq, Implies, Not, indicator
from workings.terms.tree import ZERO, Op, Term, Var, binder, subterms

MAX_TAKEN_OFF = 4


class Rewrite(NamedTuple):
    old: Term
    new: Term
    proof: Proof


def rewritten(context: Context, term: Term, rewrites: Sequence[Rewrite]) -> Found | None:
    if not rewrites:
        return None
    pairs = tuple((each.old, each.new) for each in rewrites)
    return move(context, rules.rewrite, term, pairs, by=[ready(each.proof) for each in rewrites])


def from_just(
    moves: Sequence[Found], solver: Tactic, context: Context, claim: Term
) -> Proof | None:
    return after(moves, partial(using, [each.fact for each in moves], solver), context, claim)


def sifted(
    context: Context, summation: Term, conditions: Conditions, why: Reason
) -> Rewrite | None:
    """`summation` is the sum of one monomial, which may have an indicator that picks one index."""
    inner, index = context.enter(summation)
    if not (found := indices.singled_out(binder(summation)(index), index)):
        return None
    (factor, chosen), solver = found, conditions.solver

    def vanishes(elsewhere: Context, claim: Term) -> Proof | None:
        by = partial(using, elsewhere.facts[len(inner.facts) :], solver)
        return alone(move(elsewhere, rules.rewrite, claim.args[0], ((factor, ZERO),), by=by))

    if not (law := move(context, rules.sift, summation, chosen, by=vanishes, reasons=[why])):
        return None
    among, there = law.fact.left.args[0], binder(summation)(chosen)
    moves, new = [law], indicator(among) * there
    for case, value in ((among, there), (Not(among), ZERO)):
        if shown := move(context, rules.have, case, by=conditions):
            moves, new = [law, shown], value
            break
    proof = from_just(moves, solver, context, Eq(summation, new))
    return Rewrite(summation, new, proof) if proof else None


def _within(depth: int, tactic: Tactic, context: Context, claim: Term) -> Proof | None:
    """That two nests of sums are equal, by `tactic` on what lies `depth` sums in."""
    if not depth:
        return tactic(context, claim)
    by: list[Tactic] = [ready(Proof()), partial(_within, depth - 1, tactic)]
    return alone(move(context, rules.same_inside, *claim.args, by=by))


def _swapped(context: Context, claim: Term) -> Proof | None:
    return alone(move(context, rules.swap_sums, claim.args[0], reasons=[SWAP_SUMS]))


def reordered(context: Context, nest: Nest, wanted: Nest) -> Found | None:
    steps, now = [], nest.term
    for depth, each in indices.swaps(nest, wanted):
        proof = _within(depth, _swapped, context, Eq(now, each.term))
        assert proof
        steps.append(Rewrite(now, now := each.term, proof))
    return rewritten(context, nest.term, steps)


def in_usual_order(context: Context, terms: Sequence[Term]) -> list[Found]:
    """Equate those sums in `terms` that differ only in the order of their indices."""
    alike: dict[Term, list[tuple[Nest, Nest]]] = {}
    for summation in dict.fromkeys(each for term in terms for each in sums_in(term)):
        if len((nest := nest_of(summation, context.scope)).indices) > 1:
            wanted = indices.usual_order(nest)
            alike.setdefault(canonical(wanted.term), []).append((nest, wanted))
    pairs = (pair for group in alike.values() if len(group) > 1 for pair in group)
    return [found for pair in pairs if (found := reordered(context, *pair))]


def put_in(laws: Sequence[Found], solver: Tactic, context: Context, claim: Term) -> Proof | None:
    """Put equals for equal sums first, since Z3 is slow to do so inside a product."""
    pairs = tuple(tuple(map(canonical, each.fact.args)) for each in laws)
    same = move(context, rules.rewrite, canonical(claim), pairs, by=solver)
    return instead(same, solver, context, canonical(claim))


def summable_inside(context: Context, summation: Term) -> Rewrite | None:
    """`summation` with the indices innermost that a hypothesis, an indicator or a fraction sums."""
    equations = [each for each in equations_in(context.facts) if each.old.op == "sum"]
    if not equations and summation.shape.operations.isdisjoint(("indicator", "div")):
        return None
    term = canonical(binder(summation)(indices.index_for(summation, context.scope)))
    if not {*indices.multiplied(term)}.isdisjoint(_denominators(term)):
        return None  # it cancels as it stands
    nest = nest_of(summation, context.scope)
    depths = {1, *(len(nest_of(each.old, context.scope).indices) for each in equations)}
    options = (permutations(nest.indices, k) for k in sorted(depths) if k <= len(nest.indices))
    for inside in chain(*options):
        inner = sums_in(nest.in_order(inside).term)
        is_given = any(each.applied_to(part) for each in equations for part in inner)
        cancels = not {*inner}.isdisjoint(_denominators(nest.body))
        if is_given or cancels or (not inside[1:] and indices.singled_out(nest.body, inside[0])):
            wanted = nest.in_order([*(it for it in nest.indices if it not in inside), *inside])
            if canonical(wanted.term) != summation and (same := reordered(context, nest, wanted)):
                return Rewrite(summation, wanted.term, Proof((same,)))
    return None


def _denominators(term: Term) -> list[Term]:
    return [each for part in subterms(term) if part.op == "div" for each in sums_in(part.right)]


def but_for_the_diagonal(context: Context, law: Equation, solver: Tactic) -> Rewrite | None:
    """Use a hypothesis about i ≠ j, such as that two variables are uncorrelated, at any i and j."""
    i, j = law.condition.args
    if not isinstance(i, Var) or i in j.free:
        return None

    def substituted(inner: Context, claim: Term) -> Proof | None:
        return alone(move(inner, rules.substitution, law.old, i, j, by=solver))

    there = law.old.subs({i: j})
    new = law.new + indicator(Eq(i, j)) * (there - law.new)
    cases = (
        move(context, rules.take_apart, Implies(Eq(i, j), Eq(law.old, there)), by=substituted),
        move(context, rules.have, Implies(law.condition, Eq(law.old, law.new)), by=solver),
    )
    proof = from_just(list(filter(None, cases)), solver, context, Eq(law.old, new))
    return Rewrite(law.old, new, proof) if proof else None


def equal_terms(context: Context, claim: Term, solver: Tactic, may_swap: bool) -> Iterator[Found]:
    """Equate sums whose terms a hypothesis makes equal, as it does for a symmetric matrix."""
    general = {var for fact in context.facts if fact.op == "forall" for var in fact.free}
    summations = [each for each in sums_in(claim) if any(v.index for v in general & {*each.free})]
    for pair in combinations(summations, 2):
        if pair[0].free.keys() != pair[1].free.keys():
            continue
        first, second = (nest_of(each, context.scope) for each in pair)
        for order in islice(permutations(second.indices), indices.MAX_ORDERS if may_swap else 1):
            if [each.domain for each in order] == [each.domain for each in first.indices]:
                other = second.in_order(order)
                by = partial(_within, len(order), solver)
                if same := move(context, rules.have, Eq(first.term, other.term), by=by):
                    yield from filter(None, [reordered(context, second, other), same])
                    break


def aligned(
    context: Context, terms: Sequence[Term], conditions: Conditions, last_term: Reason | None
) -> list[Found]:
    """How the sums and products in `terms` are related, if they differ only in their ranges."""
    summations = [each for term in terms for each in sums_in(term, ("sum", "product"))]
    shifts: dict[Term, Found] = {}
    like: dict[tuple[str, Term], dict[Term, list[Term]]] = {}
    for summation in dict.fromkeys(summations):
        parts = [summation]
        by = indices.usual_shift(summation)
        if by != ZERO and (
            law := move(context, rules.shift, summation, by, by=conditions, reasons=[SHIFT])
        ):
            shifts[summation], parts = law, sums_in(law.fact.right, (summation.op,))
        for part in parts:
            like.setdefault((part.op, part.args[0]), {}).setdefault(part, []).append(summation)

    found: list[Found] = []
    for group in like.values():
        if len(sources := dict.fromkeys(each for came in group.values() for each in came)) > 1:
            found += [shifts[each] for each in sources if each in shifts]
            found += _cut(context, list(group), conditions, last_term or SPLIT)
    # A last term alone has a reason of its own, which the author is to give.
    is_more = any(each.rule is not rules.last_term for each in found)
    return list(dict.fromkeys(found)) if last_term or is_more else []


def _cut(
    context: Context, summations: list[Term], conditions: Conditions, why: Reason
) -> list[Found]:
    """Sums of the same terms, each as the difference of two that start at the lowest index."""
    if len(summations) < 2:
        return []
    lowest = summations[0].ends[0]
    for summation in summations:
        if summation.ends[0] != lowest and conditions(context, summation.ends[0] <= lowest):
            lowest = summation.ends[0]

    def up_to(end: Term) -> Term:
        return Op(summations[0].op, (summations[0].args[0], lowest, end))

    found, ends = [], []
    for _, lo, hi in (each.args for each in summations):
        ends += [hi, canonical(lo - 1)]
        if lo != lowest:
            law = move(context, rules.split, up_to(hi), ends[-1], by=conditions, reasons=[SPLIT])
            found.append(law)
    taken_off: dict[Term, None] = {}
    for end, other in permutations(dict.fromkeys(ends), 2):
        gap = value_of(polynomial(end - other))
        if gap is not None and 0 < gap <= MAX_TAKEN_OFF:
            taken_off |= dict.fromkeys(canonical(end - step) for step in range(int(gap)))
    found += [move(context, rules.last_term, up_to(end), reasons=[why]) for end in taken_off]
    return list(filter(None, found))
