"""Arithmetic of the reals over opaque atoms, decided by Z3."""

from __future__ import annotations

from functools import lru_cache

import z3

from workings.clock import cpu_limit
from workings.kernel.normal import TooLarge, canonical
from workings.kernel.query import Query
from workings.terms.build import Not
from workings.terms.tree import TRUE, Term

# In Z3's units of work, and in CPU seconds for the little that it does not count.
_FIRST_TRY, _OVER_THE_REALS, _WITH_INTEGERS = (15_000, 3), (400_000, 15), (40_000, 15)


def is_evident(facts: tuple[Term, ...], goal: Term) -> bool:
    """Whether `goal` is, but for algebra, among `facts`."""
    if goal in facts:
        return True
    wanted = canonical(goal)
    if wanted == TRUE or wanted in _conjuncts(facts):
        return True
    return goal.op == "and" and all(is_evident(facts, part) for part in goal.args)


@lru_cache(maxsize=5_000)
def _conjuncts(facts: tuple[Term, ...]) -> dict[Term, None]:
    found: dict[Term, None] = {}
    for fact in map(canonical, facts):
        found |= _conjuncts(fact.args) if fact.op == "and" else {fact: None}
    return found


def query(facts: tuple[Term, ...], goal: Term) -> Query:
    """It has no solution if `goal` follows from `facts`."""
    return Query([*_conjuncts(facts), Not(canonical(goal))])


@lru_cache(maxsize=20_000)
def entails(facts: tuple[Term, ...], goal: Term, hasty: bool = False) -> bool:
    """Whether `goal` follows from `facts`. False means only that it was not shown."""
    try:
        return is_evident(facts, goal) or _is_contradictory(query(facts, goal), hasty)
    except TooLarge:
        return False


def _is_contradictory(query: Query, hasty: bool) -> bool:
    text = query.text(as_reals=False)
    if (first := _answer(f"(push){text}(check-sat)", *_FIRST_TRY)) != "unknown" or hasty:
        return first == "unsat"
    # This method is complete for polynomials, but forgets the integers.
    second = _answer(f"{query.text(as_reals=True)}(check-sat-using qfnra-nlsat)", *_OVER_THE_REALS)
    if second == "unknown" or (second == "sat" and query.has_integers):
        return _answer(f"(push){text}(check-sat)", *_WITH_INTEGERS) == "unsat"
    return second == "unsat"


@lru_cache(maxsize=5_000)  # queries that differ only in their letters have one text
def _answer(script: str, work: int, seconds: int) -> str:
    """Each query gets a new Z3. One that is only reset remembers enough to vary in its work."""
    context, script = z3.Context(), f"(set-option :rlimit {work}){script}"
    try:
        with cpu_limit(seconds, context.interrupt):
            answer = str(z3.Z3_eval_smtlib2_string(context.ref(), script)).strip()
    except z3.Z3Exception:
        return "unknown"
    return answer if answer in ("sat", "unsat") else "unknown"
