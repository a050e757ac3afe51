"""A proof as data, and the checking of one."""

from __future__ import annotations

from dataclasses import dataclass

from workings.kernel import analysis, balls  # noqa: F401  their rules join RULES
from workings.kernel.context import Context, Goal
from workings.kernel.derivation import Derivation
from workings.kernel.normal import TooLarge
from workings.kernel.rules import RULES, AnyRule, Inference, Misapplied, require
from workings.kernel.solver import entails


@dataclass(frozen=True, eq=False)
class Move:
    rule: AnyRule
    args: tuple[object, ...]
    proofs: tuple[Proof, ...]  # one for each premise


@dataclass(frozen=True, eq=False)
class Proof:
    """Each move adds its conclusion to what is known, and arithmetic must then give the goal."""

    moves: tuple[Move, ...] = ()


@dataclass(frozen=True, init=False)
class Theorem:
    """`goal` holds if the results that it cites do. To make one is to check its proof."""

    goal: Goal
    cites: tuple[Derivation, ...]
    arithmetic: tuple[Goal, ...]  # all that was left to the solver

    def __init__(self, goal: Goal, proof: Proof) -> None:
        cites: list[Derivation] = []
        arithmetic: list[Goal] = []

        def replay(goal: Goal, proof: Proof) -> None:
            context = goal.context
            for move in proof.moves:
                inference = infer(context, move.rule, move.args)
                require(len(inference.premises) == len(move.proofs))
                for premise, its_proof in zip(inference.premises, move.proofs, strict=True):
                    replay(premise, its_proof)
                cites.extend(inference.cites)
                context = context.assume(inference.conclusion)
            require(entails(context.facts, goal.claim))
            arithmetic.append(Goal(context, goal.claim))

        require(all(map(goal.context.covers, (goal.claim, *goal.context.facts))))
        replay(goal, proof)
        vars(self).update(goal=goal, cites=(*dict.fromkeys(cites),), arithmetic=(*arithmetic,))


def infer(context: Context, rule: AnyRule, args: tuple[object, ...]) -> Inference:
    require(rule in RULES)
    inference = rule(context, *args)
    # A variable from outside the scope could be mistaken for one that a rule introduces.
    require(context.covers(inference.conclusion))
    require(all(each.context.covers(each.claim) for each in inference.premises))
    return inference


def check(goal: Goal, proof: Proof) -> Theorem | None:
    try:
        return Theorem(goal, proof)
    except (Misapplied, TooLarge):
        return None
