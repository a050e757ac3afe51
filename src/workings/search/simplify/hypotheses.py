"""Hypotheses that hold at every index, as rules for rewriting the terms of a sum."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from workings.kernel import normal
from workings.kernel.normal import canonical, polynomial, remembered
from workings.terms.tree import FALSE, TRUE, Num, Term, Var, binder, fresh, is_family, subterms

MAX_PLACES = 64
_INDICES = {"call": 0, "entry": 1, "inverse_entry": 2}  # where they begin among the arguments


class Equation(NamedTuple):
    indices: tuple[Var, ...]
    old: Term  # an entry, a definition, or the sum of a monomial
    new: Term
    condition: Term

    def applied_to(self, term: Term) -> Equation | None:
        """Its instance for `term`."""
        if getattr(term, "definition", None) != getattr(self.old, "definition", None):
            return None
        fixed = self.old.free.keys() - self.indices
        if term.op != self.old.op or not fixed <= term.free.keys():
            return None
        entries = (it for it in subterms(term, True) if it.op in _INDICES)
        places = [
            at
            for each in entries
            for at in each.args[_INDICES[each.op] :]
            if not is_family(at) and at.free.keys() <= term.free.keys()
        ]
        for chosen in islice(product(dict.fromkeys(places), repeat=len(self.indices)), MAX_PLACES):
            values = dict(zip(self.indices, chosen, strict=True))
            old, new, condition = (each.subs(values) for each in self[1:])
            if canonical(old) == canonical(term) and canonical(condition) != FALSE:
                return Equation((), term, new, condition)
        return None


@remembered
def equations_in(facts: tuple[Term, ...]) -> list[Equation]:
    found: list[Equation] = []
    for each in (each for fact in facts for each in _equations(fact, ())):
        # Two that each give the other's entries would go round in a circle.
        if not any(it.old.op == "entry" and it.old.args[0] in each.new.free for it in found):
            found.append(each)
    return found


def _equations(fact: Term, indices: tuple[Var, ...], condition: Term = TRUE) -> Iterator[Equation]:
    if fact.op == "and":
        for part in fact.args:
            yield from _equations(part, indices, condition)
    elif fact.op == "implies" and fact.left.op == "ne" and condition == TRUE:
        yield from _equations(fact.right, indices, fact.left)
    elif fact.op == "forall":
        index = fresh(binder(fact).variable, fact.free | dict.fromkeys(indices))
        yield from _equations(binder(fact)(index), (*indices, index), condition)
    elif fact.op == "eq" and indices:
        solved = _solved(fact)
        if solved and set(indices) <= solved[0].free.keys():
            yield Equation(indices, *solved, condition)


def _solved(equation: Term) -> tuple[Term, Term] | None:
    """For an entry or a definition that it gives, or else for its largest sum."""
    left, right = equation.args
    if left.op == "entry" and left.args[0] not in right.free:
        return left, right
    if left.op == "call" and not left.definitions.keys() & right.definitions.keys():
        return left, right
    poly = polynomial(left - right)
    sums = [part for part in dict.fromkeys(subterms(normal.to_term(poly))) if part.op == "sum"]
    sums.sort(key=lambda each: each.shape.size)
    if not sums or not (times := poly.get(frozenset({(sums[-1], 1)}))):
        return None
    rest = canonical(sums[-1] - (left - right) / Num(times))
    is_largest = all(
        part.shape.size < sums[-1].shape.size for part in subterms(rest) if part.op == "sum"
    )
    is_chosen = canonical(left) == sums[-1] and left.free.keys() - right.free.keys()
    return (sums[-1], rest) if is_largest or is_chosen else None
