"""The plain way to use reasons: each adds facts about the terms in sight, and arithmetic ends."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import product

from workings.kernel import rules
from workings.kernel.context import Context, Goal
from workings.kernel.defined import definedness
from workings.kernel.derivation import Instance, Reason
from workings.kernel.normal import canonical, polynomial
from workings.kernel.proof import Proof
from workings.search.conditions import Conditions
from workings.search.instantiate import sum_rules
from workings.search.matching import Lemma, Values, opaque_parts
from workings.search.reasons import TERMWISE, Allowed
from workings.search.tactics import Found, Tactic, after, alone, instead, knowing, move
from workings.terms.build import And, Implies, Not
from workings.terms.tree import RANGED, ZERO, Num, Term, subterms

MAX_DEPTH = 6


class Direct:
    """Afterwards it holds which reasons applied, and the conditions that others lacked."""

    def __init__(self, allowed: Allowed, conditions: Conditions) -> None:
        self.allowed, self.conditions, self.solver = allowed, conditions, conditions.solver
        self.applied: set[Reason] = set()
        self.missed: dict[Reason, Term] = {}

    def __call__(self, context: Context, claim: Term, depth: int = 0) -> Proof | None:
        if claim.op in ("and", "forall"):
            return alone(move(context, rules.take_apart, claim, by=partial(self, depth=depth)))
        if claim.op == "implies":

            def consequent(inner: Context, rest: Term) -> Proof | None:
                proof = self._from_facts(inner, rest, claim, depth)
                return proof or (self(inner, rest, depth + 1) if depth < MAX_DEPTH else None)

            return alone(move(context, rules.take_apart, claim, by=consequent))
        if proof := self._from_facts(context, claim, claim, depth):
            return proof
        return self._by_cases(context, claim, depth + 1) if depth < MAX_DEPTH else None

    def _from_facts(self, context: Context, claim: Term, entire: Term, depth: int) -> Proof | None:
        """`entire` is where to look for terms: the claim, or an implication that ends in it."""
        facts = self._facts(context, entire)
        if proof := after(facts, self.solver, context, claim):
            return proof
        if depth >= MAX_DEPTH:
            return None
        known, deeper = knowing(context, facts), partial(self, depth=depth + 1)
        compared = list(side_by_side(known, entire, self.conditions, deeper))
        if TERMWISE in self.allowed:
            compared += sum_rules.term_by_term(known, entire, deeper)
        return after(facts + compared, self.solver, context, claim) if compared else None

    def _facts(self, context: Context, claim: Term) -> list[Found]:
        facts = list(self._remarks(context))
        targets = list(dict.fromkeys(opaque_parts(And(claim, *(each.fact for each in facts)))))
        for reason, (lemma, chosen) in self.allowed.lemmas.items():
            for values in lemma.proposals(targets, chosen, context.scope):
                if found := self.cite(knowing(context, facts), reason, lemma, values):
                    facts.append(found)
        for target in targets:
            facts += sum_rules.by_rules(context, target, self.allowed, self.solver)
        return facts

    def _remarks(self, context: Context) -> Iterator[Found]:
        for reason, remark in self.allowed.remarks.items():
            if context.covers(remark):
                needed = definedness(context, remark)
                if all(self.conditions(each.context, each.claim) for each in needed) and (
                    found := move(context, rules.have, remark, by=self.conditions, reasons=[reason])
                ):
                    self.applied.add(reason)
                    yield found
                else:
                    self.missed.setdefault(reason, remark)

    def cite(self, context: Context, reason: Reason, lemma: Lemma, values: Values) -> Found | None:
        def note(goal: Goal) -> None:
            self.missed.setdefault(reason, goal.claim)

        result = lemma.result
        chosen = reason.values.values() if isinstance(reason, Instance) else ()
        found = move(
            context,
            rules.cite,
            *(result, values, self.allowed.definitions),
            by=self.conditions,
            reasons=[reason, *self.allowed.opened_in(result.claim, *result.hypotheses, *chosen)],
            missed=note,
        )
        if found:
            self.applied.add(reason)
        return found

    def _by_cases(self, context: Context, claim: Term, depth: int) -> Proof | None:
        """Split on the first condition of a term that has cases."""
        cases = [part for part in subterms(claim) if part.op in ("ite", "when")]
        if not cases:
            return None
        test = cases[0].args[0]

        def decided(holds: bool, inner: Context, claim: Term) -> Proof | None:
            pairs = tuple((each, branch(each, holds)) for each in cases if each.args[0] == test)
            same = move(inner, rules.rewrite, claim, pairs, by=self.solver)
            return instead(same, partial(self, depth=depth), inner, claim)

        both = []
        for holds, case in ((True, test), (False, Not(test))):
            found = move(
                context, rules.take_apart, Implies(case, claim), by=partial(decided, holds)
            )
            if found is None:
                return None
            both.append(found)
        return after(both, self.solver, context, claim)


def branch(cases: Term, holds: bool) -> Term:
    if holds:
        return cases.args[1]
    return cases.args[2] if cases.op == "ite" else ZERO


def side_by_side(
    context: Context, claim: Term, conditions: Conditions, tactic: Tactic
) -> Iterator[Found]:
    """Equate a sum, product, integral or derivative on one side with one on the other."""
    if len(claim.args) != 2:
        return
    left, right = (list(dict.fromkeys(opaque_parts(side))) for side in claim.args)
    by: list[Tactic] = [conditions.solver, tactic]
    for first, second in product(left, right):
        is_pair = first.op == second.op and first not in right and second not in left
        if not is_pair or canonical(first) == canonical(second):
            continue
        if first.op in RANGED:
            yield from filter(None, [move(context, rules.same_inside, first, second, by=by)])
        elif first.op == "diff":
            ends = around(context, first.args[1], conditions)
            found = move(context, rules.same_nearby, first, second, *ends, by=[conditions, tactic])
            yield from filter(None, [found])


def around(context: Context, point: Term, conditions: Conditions) -> list[Term | None]:
    """The nearest ends about `point` among the numbers, and the bounds on it, that facts give."""
    ends: dict[Term, None] = {ZERO: None}
    for fact in (
        it for each in context.facts for it in (each.args if each.op == "and" else [each])
    ):
        if fact.op in ("lt", "gt", "le", "ge"):
            ends |= dict.fromkeys(each for each in fact.args if isinstance(each, Num))
            gap = fact.left - fact.right
            slope = polynomial(gap).get(frozenset({(point, 1)}))
            if slope and point not in subterms(end := canonical(point - gap / Num(slope))):
                ends[end] = None
    lo = hi = None
    for end in ends:
        if conditions(context, end < point):
            lo = end if lo is None or conditions(context, lo <= end) else lo
        elif conditions(context, end > point):
            hi = end if hi is None or conditions(context, hi >= end) else hi
    return [lo, hi]
