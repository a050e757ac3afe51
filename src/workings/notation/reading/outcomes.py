"""A claim about random variables, as a probabilist reads it: X ≥ 0 says so of every outcome."""

from __future__ import annotations

from workings.notation.reading.errors import Unreadable
from workings.terms.build import ForAll
from workings.terms.notations import OUTCOME, PROBABILITIES
from workings.terms.tree import CONNECTIVES, Term, rebuild

_UNCLEAR = (
    "this could be said of the random variables as wholes, or of each outcome: "
    r"for the first put the condition in a hypothesis, and for the second write \Pr(…) = 1"
)


def of_wholes(claim: Term, at: int = 0) -> Term:
    """`claim`, with "at every outcome" put in where it matters. Refused if that is not clear."""
    if OUTCOME not in claim.free or claim.op not in CONNECTIVES:
        return claim
    random = [each for each in claim.args if OUTCOME in each.free]
    if claim.op == "and" or (claim.op == "or" and len(random) == 1):
        return rebuild(claim, tuple(of_wholes(each, at) for each in claim.args))
    if claim.op == "implies" and OUTCOME not in claim.args[0].free:
        return rebuild(claim, (claim.args[0], of_wholes(claim.args[1], at)))
    if claim.op in ("or", "not") or not all(map(_is_plain, random)):
        raise Unreadable(_UNCLEAR, at)
    if len(random) == len(claim.args) and PROBABILITIES not in claim.free:
        return claim  # with no mean or probability in it, the two readings agree
    sides = (ForAll(each, OUTCOME) if OUTCOME in each.free else each for each in claim.args)
    return rebuild(claim, tuple(sides))


def _is_plain(claim: Term) -> bool:
    """X ≠ 0 is not: it may deny X = 0, or say that X is never 0."""
    if claim.op == "and":
        return all(map(_is_plain, claim.args))
    return OUTCOME not in claim.free or claim.op not in CONNECTIVES | {"ne"}
