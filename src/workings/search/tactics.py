"""Building proofs for the kernel, within a budget of work. A tactic gives a proof or None."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import cast

from workings.kernel import rules
from workings.kernel.context import Context, Goal
from workings.kernel.derivation import Reason
from workings.kernel.normal import TooLarge
from workings.kernel.proof import Move, Proof, infer
from workings.kernel.rules import AnyRule, Inference, Misapplied
from workings.kernel.solver import entails, is_evident
from workings.search.matching import heads, opaque_parts
from workings.terms.tree import Term, TooDeep

Tactic = Callable[[Context, Term], Proof | None]
DONE = Proof()
MAX_FUNCTIONS = 4
QUESTION_SIZE = 100  # a question counts once more for each so many operations in it


@dataclass(frozen=True, eq=False)
class Found(Move):
    """A move, with what it comes to and the reasons that a reader would be given for it."""

    inference: Inference
    reasons: tuple[Reason, ...]

    @property
    def fact(self) -> Term:
        return self.inference.conclusion


class _OutOfWork(Exception):
    pass


class Solver:
    """Counts questions, not seconds, so that a busy machine finds the same proofs."""

    def __init__(self) -> None:
        self.asked = 0
        self._limit: float = inf
        self._is_guessing = False

    def __call__(self, context: Context, claim: Term, patiently: bool = False) -> Proof | None:
        if is_evident(context.facts, claim):
            return DONE
        weight = 1 + sum(each.shape.size for each in (claim, *context.facts)) // QUESTION_SIZE
        self.asked += weight
        if self.is_spent:
            raise _OutOfWork
        if self._is_guessing and not patiently and (weight > 2 or not is_short(claim)):
            return DONE if entails(context.facts, claim, hasty=True) else None
        return DONE if entails(context.facts, claim) else None

    def joining(self, context: Context, claim: Term, *moves: Found | None) -> Found | None:
        """A move for `claim`, which is known to follow from `moves` alone if all were made."""
        made = [each for each in moves if each]
        if len(made) < len(moves):
            return None
        these = partial(using, [each.fact for each in made], partial(self, patiently=True))
        return move(context, rules.have, claim, by=partial(after, made, these))

    @property
    def is_spent(self) -> bool:
        return self.asked > self._limit

    @contextmanager
    def allowing(self, questions: float, guessing: bool = False) -> Iterator[None]:
        """The block is left, with no error, if it asks more or meets too large a term."""
        outer = self._limit, self._is_guessing
        self._limit, self._is_guessing = min(self._limit, self.asked + questions), guessing
        try:
            with suppress(_OutOfWork, TooLarge, TooDeep, RecursionError):
                yield
        finally:
            self._limit, self._is_guessing = outer


def is_short(claim: Term) -> bool:
    """Z3 is slow to give up on a long identity in log and exp, so a guess asks it only briefly."""
    return len({part for part in opaque_parts(claim) if heads(part)}) <= MAX_FUNCTIONS


def move(
    context: Context,
    rule: AnyRule,
    *args: object,
    by: Tactic | Sequence[Tactic] = (),
    reasons: Iterable[Reason] = (),
    missed: Callable[[Goal], object] = lambda goal: None,
) -> Found | None:
    """Apply `rule`, showing its premises with `by`. The last tactic serves all that are left."""
    try:
        inference = infer(context, rule, args)
    except Misapplied:
        return None
    tactics = by if isinstance(by, Sequence) else [by]
    proofs = []
    for place, goal in enumerate(inference.premises):
        proof = tactics[min(place, len(tactics) - 1)](goal.context, goal.claim)
        if proof is None:
            missed(goal)
            return None
        proofs.append(proof)
    return Found(rule, args, tuple(proofs), inference, tuple(reasons))


def alone(found: Found | None) -> Proof | None:
    """The proof that consists of a move whose conclusion is the goal."""
    return Proof((found,)) if found else None


def ready(proof: Proof) -> Tactic:
    return lambda context, claim: proof


def knowing(context: Context, moves: Iterable[Found]) -> Context:
    return context.assume(*(each.fact for each in moves))


def after(moves: Sequence[Found], tactic: Tactic, context: Context, claim: Term) -> Proof | None:
    rest = tactic(knowing(context, moves), claim)
    return rest and Proof((*moves, *rest.moves))


def using(facts: Iterable[Term], tactic: Tactic, context: Context, claim: Term) -> Proof | None:
    """Fewer facts make a quicker question, and one more likely to have been asked before."""
    return alone(move(context, rules.from_fewer, claim, tuple(facts), by=tactic))


def instead(same: Found | None, tactic: Tactic, context: Context, claim: Term) -> Proof | None:
    """Show `claim` by showing what the move `same` says that it is equivalent to."""
    if same is None:
        return None
    left, right = same.fact.args
    other = right if left == claim else left
    if other == claim:
        return tactic(context, claim)
    return alone(move(context, rules.exchange, claim, other, by=[ready(Proof((same,))), tactic]))


def moves_of(proof: Proof) -> tuple[Found, ...]:
    return cast("tuple[Found, ...]", proof.moves)


def moves_in(proof: Proof) -> Iterator[Found]:
    """Every move, each after those that show its premises."""
    for each in moves_of(proof):
        for inner in each.proofs:
            yield from moves_in(inner)
        yield each


def reasons_in(*proofs: Proof) -> list[Reason]:
    found = (by for proof in proofs for each in moves_in(proof) for by in each.reasons)
    return list(dict.fromkeys(found))
