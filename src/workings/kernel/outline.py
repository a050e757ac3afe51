"""All that must be shown of a result, and the status that it then has."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Literal, get_args

from workings.kernel.context import Context, Goal
from workings.kernel.defined import definedness
from workings.kernel.derivation import Derivation, Kind
from workings.kernel.proof import Theorem
from workings.terms.build import And, ForAll, Implies
from workings.terms.notations import spelled_out
from workings.terms.tree import Term, Var, variables

Standing = Literal["proved", "starting fact", "tested", "assumed", "slip"]


@dataclass(frozen=True)
class Task:
    """One claim: that it is defined, and then that it holds."""

    context: Context
    claim: Term
    defined: tuple[Goal, ...]
    truth: Goal | None  # None for what is taken without proof

    @property
    def goals(self) -> tuple[Goal, ...]:
        return self.defined if self.truth is None else (*self.defined, self.truth)


def task(context: Context, claim: Term, on_trust: bool = False) -> Task:
    defined = definedness(context, claim)
    if on_trust:  # that a series converges is part of what is then taken without proof
        defined = tuple(each for each in defined if each.claim.op != "converges")
    known = context.assume(*(each.claim for each in defined if each.context == context))
    return Task(context, claim, defined, None if on_trust else Goal(known, claim))


@dataclass(frozen=True)
class Flaw:
    kind: Literal["forged", "stray variable", "not an index"]
    variable: Var | None = None


@dataclass(frozen=True, eq=False)
class Outline:
    working: Derivation
    new: tuple[Var, ...]  # the variables that it brings in
    context: Context  # with its hypotheses
    flaws: tuple[Flaw, ...]
    setting: tuple[Goal, ...]  # that its domains and hypotheses are defined
    parts: tuple[Outline, ...]
    tasks: tuple[Task, ...]  # one for each step

    @property
    def fact(self) -> Term:
        """What it leaves to the parts after it, if it is a part."""
        given, claim = self.working.hypotheses, self.working.claim
        return reduce(ForAll, reversed(self.new), Implies(And(*given), claim) if given else claim)


def outline(working: Derivation, outer: Context | None = None) -> Outline:
    """With `outer`, the outline of a part."""
    context = outer or Context()
    new = tuple(v for v in working.variables if v not in context.scope)
    context = context.declare(new)
    flaws = tuple(_flaws(working, context, None if outer is None else new))
    ends = [
        spelled_out(end)
        for var in new
        for each in (*var.index, var.domain)
        for end in each.bounds()
    ]
    setting = [
        goal for term in (*ends, And(*working.hypotheses)) for goal in definedness(context, term)
    ]
    own = context = context.assume(*working.hypotheses)

    parts = []
    for part in working.parts:
        parts.append(outline(part, context))
        if not parts[-1].flaws:
            context = context.assume(parts[-1].fact)

    on_trust = working.kind != "theorem" and working.start is None
    tasks = [task(context, spelled_out(claim), on_trust) for claim in working.claims]
    return Outline(working, new, own, flaws, tuple(setting), tuple(parts), tuple(tasks))


def _flaws(working: Derivation, context: Context, own: Iterable[Var] | None) -> Iterator[Flaw]:
    """`own` is the variables that a part brings in, and None for a whole result."""
    if working.kind not in (get_args(Kind) if own is None else ("theorem",)):
        yield Flaw("forged")
    for var in own or ():
        domain = var.domain  # "for all" takes in both of its ends
        if var.index or not domain.integer or domain.open or len(domain.bounds()) != 2:
            yield Flaw("not an index", var)
    for var in variables(*working.terms):
        if var not in context.scope:
            yield Flaw("stray variable", var)


def standing(
    whole: Outline, theorems: Iterable[Theorem], earlier: Mapping[Derivation, str]
) -> Standing | None:
    """None unless `theorems` show all of it, from results that stand. A slip needs no showing."""
    kind = whole.working.kind
    if kind == "slip":
        return "slip"
    shown = {theorem.goal: theorem for theorem in theorems if type(theorem) is Theorem}
    rests_on: set[str | None] = set()
    waiting = [whole]
    while waiting:
        each = waiting.pop()
        waiting += each.parts
        goals = [*each.setting, *(goal for task in each.tasks for goal in task.goals)]
        if each.flaws or not all(goal in shown for goal in goals):
            return None
        rests_on |= {earlier.get(result) for goal in goals for result in shown[goal].cites}
    if not rests_on <= {"proved", "starting fact", "tested", "assumed"}:
        return None
    if "assumed" in {kind, *rests_on}:
        return "assumed"
    if "tested" in {kind, *rests_on}:
        return "tested"
    return "proved" if kind == "theorem" else "starting fact"
