"""Values at which a claim might fail, for the refuter to try."""

from __future__ import annotations

from fractions import Fraction

import z3

from workings.clock import cpu_limit
from workings.kernel.normal import TooLarge
from workings.kernel.solver import query
from workings.terms.tree import Term, Var

CPU_SECONDS = 15
MAX_DIGITS = 2_500  # a longer witness would be of no use to a reader


def hint(facts: tuple[Term, ...], claim: Term) -> dict[Var, Fraction]:
    try:
        question = query(facts, claim)
    except TooLarge:
        return {}
    for as_reals, work in ((False, 40_000), (True, 400_000)):
        own = z3.Context()
        solver = z3.Tactic("qfnra-nlsat", own).solver() if as_reals else z3.SimpleSolver(own)
        solver.set(rlimit=work)
        solver.from_string(question.text(as_reals))
        with cpu_limit(CPU_SECONDS, own.interrupt):
            answer = solver.check()
        if answer == z3.sat:
            model = solver.model()
            values = {declared.name(): model[declared] for declared in model.decls()}
            return {
                term: Fraction(value.as_string())
                for term, name in question.names.items()
                if isinstance(term, Var)
                and (value := values.get(name)) is not None
                and (z3.is_int_value(value) or z3.is_rational_value(value))
                and len(value.as_string()) <= MAX_DIGITS
            }
    return {}
