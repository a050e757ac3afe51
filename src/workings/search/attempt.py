"""One attempt at one claim, with a fixed list of reasons."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from workings.kernel import rules
from workings.kernel.context import Context
from workings.kernel.derivation import Reason
from workings.kernel.proof import Proof
from workings.search.combined import Combined
from workings.search.conditions import Conditions
from workings.search.instantiate.direct import Direct
from workings.search.reasons import DIFFERENTIATE, Allowed
from workings.search.simplify.derivatives import by_known_values, differentiated
from workings.search.simplify.products import as_exps
from workings.search.tactics import Tactic, after, alone, instead, move
from workings.terms.build import Equivalent
from workings.terms.tree import Num, Op, Term, rebuild


class Attempt:
    """Open the definitions, take the derivatives, begin the induction, and use the rest."""

    def __init__(
        self, reasons: Sequence[Reason], conditions: Conditions, simplifying: bool
    ) -> None:
        self.allowed, self.conditions, self.simplifying = Allowed(reasons), conditions, simplifying
        self.direct = Direct(self.allowed, conditions)

    def __call__(self, context: Context, claim: Term) -> Proof | None:
        if (plain := _without_guards(claim)) != claim:
            same = move(context, rules.have, Equivalent(claim, plain), by=self.conditions.solver)
            return instead(same, self, context, claim)
        if not (opened := self.allowed.opened_in(claim, *context.facts)):
            return self._differentiated(context, claim)
        args, by = (claim, self.allowed.definitions), self._differentiated
        return alone(move(context, rules.open_definitions, *args, by=by, reasons=opened))

    def _differentiated(self, context: Context, claim: Term) -> Proof | None:
        if DIFFERENTIATE not in self.allowed:
            return self._by_induction(context, claim)
        if self.simplifying and (same := by_known_values(self.direct, context, claim)):
            return instead(same, self._by_derivatives, context, claim)
        if self.simplifying and (same := as_exps(self.direct, context, claim)):
            return instead(same, self._by_derivatives, context, claim)
        return self._by_derivatives(context, claim)

    def _by_derivatives(self, context: Context, claim: Term) -> Proof | None:
        facts = []
        for fact in context.facts if self.simplifying else ():
            if same := differentiated(context, fact, self.direct):
                by = partial(instead, same, self.conditions.solver)
                facts.append(move(context, rules.have, same.fact.right, by=by))
        rest = partial(after, list(filter(None, facts)), self._by_induction)
        same = differentiated(context, claim, self.direct)
        return instead(same, rest, context, claim) if same else rest(context, claim)

    def _by_induction(self, context: Context, claim: Term) -> Proof | None:
        rule = self.allowed.rules.get("induction")
        tactic: Tactic = self.direct
        if self.simplifying:
            tactic = partial(Combined(self.direct), depth=0 if rule is None else 1)
        if rule is None:
            return tactic(context, claim)
        return alone(move(context, rules.induction, claim, *rule.args, by=tactic, reasons=[rule]))


def _without_guards(term: Term) -> Term:
    """Spelling out adds 0/1 to an entry, for it to be undefined where there is none."""
    if "indicator" not in term.shape.operations:
        return term
    match term.op, term.args:
        case "add", (entry, Op(op="div", args=(Num(value=0), Op(op="indicator")))):
            return _without_guards(entry)
    return rebuild(term, tuple(map(_without_guards, term.args)))
