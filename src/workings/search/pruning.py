"""What a proof used, read off the solver's unsat cores. Nothing here searches."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from workings.kernel import rules
from workings.kernel.context import Goal
from workings.kernel.derivation import Reason
from workings.kernel.proof import Proof
from workings.kernel.solver import conjuncts, is_evident, unsat_core
from workings.search.tactics import Found, moves_of, reasons_in
from workings.terms.tree import Term, unfold


def used(goal: Goal, proof: Proof, moves: set[Found]) -> set[Term]:
    """The conjuncts of the facts that `proof` rests on. The moves that it needs join `moves`."""
    contexts = [goal.context]
    for each in moves_of(proof):
        contexts.append(contexts[-1].assume(each.fact))
    facts, claim = contexts.pop().facts, goal.claim
    if is_evident(facts, claim):
        needed = set(conjuncts((claim,)))
    else:
        core = unsat_core(facts, claim, False)
        needed = set(conjuncts(facts) if core is None else core)
    for each, context in zip(reversed(moves_of(proof)), reversed(contexts), strict=True):
        if new := needed & conjuncts((each.fact,)).keys() - conjuncts(context.facts).keys():
            moves.add(each)
            needed -= new
            for premise, its_proof in zip(each.inference.premises, each.proofs, strict=True):
                needed |= _before(each, context.facts, used(premise, its_proof, moves))
    return needed


def _before(move: Found, facts: tuple[Term, ...], needed: set[Term]) -> set[Term]:
    """A fact is needed if what `move` opened it to is."""
    if move.rule is not rules.open_definitions:
        return needed
    opened = (it for it in facts if needed & conjuncts((unfold(it, move.args[1]),)).keys())  # type: ignore[arg-type]
    return needed | set(conjuncts(tuple(it for it in opened if it.definitions)))


def pruned(goal: Goal, proof: Proof, kept: Collection[Reason]) -> Proof:
    """Without the moves whose reasons came to nothing, unless those are to be `kept`."""
    needed: set[Found] = set()
    used(goal, proof, needed)
    return _without(proof, needed, {*kept, *(by for each in needed for by in each.reasons)}, set())


def _without(
    proof: Proof, needed: Collection[Found], reasons: set[Reason], gone: set[Term]
) -> Proof:
    kept = []
    for each in moves_of(proof):
        if each not in needed and not reasons.issuperset(reasons_in(Proof((each,)))):
            gone = gone | {each.fact}
            continue
        args = each.args
        if each.rule is rules.from_fewer:
            args = args[0], tuple(it for it in args[1] if it not in gone)  # type: ignore[attr-defined]
        proofs = tuple(_without(it, needed, reasons, gone) for it in each.proofs)
        kept.append(replace(each, args=args, proofs=proofs))
    return Proof(tuple(kept))
