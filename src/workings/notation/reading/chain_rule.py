"""A derivative by a defined quantity, as in backpropagation: that moves, and all else stays."""

from __future__ import annotations

from functools import reduce

from workings.notation.latex import SHAPED, latex
from workings.terms import build, linear
from workings.terms.distributions import primed
from workings.terms.notations import element
from workings.terms.tree import (
    ONE,
    Definition,
    Lambda,
    Op,
    Term,
    Var,
    dimensions,
    rebuild,
    substitute,
    variables,
)


def is_defined(by: Term) -> bool:
    return (by.args[0] if by.op == "element" else by).op == "call"


def by_a_definition(body: Term, by: Term) -> Term:
    """`by` is a defined number, vector or matrix, or an entry of one."""
    if size := dimensions(by):
        return linear.tabulated(size, lambda *at: _by_an_entry(body, by, at), body, by)
    call, *at = by.args if by.op == "element" else (by,)
    assert isinstance(call, Op) and call.definition
    count, taken = len(call.definition.parameters), variables(body, by)
    step = build.variable("epsilon", latex=r"\varepsilon")
    step = primed(step, *taken) if any("epsilon" in var.name for var in taken) else step
    # Stand-ins, so that no binder in `body` takes a letter of `by` for its own.
    places = [Var(f"#{k}", build.integers(), "#") for k in range(count + len(at))]
    moved = _Moving(call, call.definition, step, places)(body)
    if step not in moved.free:
        raise TypeError(f"{latex(body)} is not defined through {latex(call)}")
    moved = substitute(moved, dict(zip(places, (*call.args[:count], *at), strict=True)))
    return build.diff(moved, step).subs({step: 0})


def _by_an_entry(body: Term, by: Term, at: tuple[Term, ...]) -> Term:
    entry = element(by, *(*at, ONE)[:2])
    body_of = by.definition.written if isinstance(by, Op) and by.definition else by
    # A declared family of vectors, and not another name for one vector.
    is_declared = body_of.op in SHAPED and isinstance(body_of.args[0], Lambda)
    return (
        build.diff(body, entry)
        if is_declared and entry.op == "entry"
        else by_a_definition(body, by[at])
    )


class _Moving:
    """Adds `step` to each use of one quantity, and opens the definitions that lead to it."""

    def __init__(self, call: Op, meaning: Definition, step: Var, places: list[Var]) -> None:
        self.call, self.meaning, self.step, self.places = call, meaning, step, places

    def _leads_to_it(self, term: Term) -> bool:
        return any(it is self.meaning or self._leads_to_it(it.written) for it in term.definitions)

    def __call__(self, term: Term) -> Term:
        if not self._leads_to_it(term):
            return term
        if isinstance(term, Lambda) and not set(term.variables).isdisjoint(self.meaning.hidden):
            raise TypeError(f"{latex(self.call)} varies inside a sum here: give it an index")
        meaning = term.definition if isinstance(term, Op) else None
        if meaning is self.meaning:
            return term + self._change(term)
        if meaning and self._leads_to_it(meaning.written):
            values = dict(zip(meaning.parameters + meaning.hidden, term.args, strict=True))
            return self(substitute(meaning.written, values))
        return rebuild(term, tuple(map(self, term.args)))

    def _change(self, use: Term) -> Term:
        count, tests = len(self.meaning.parameters), []
        for place, (own, its) in enumerate(zip(self.call.args, use.args, strict=True)):
            if place < count and self.meaning.parameters[place].domain.integer:
                tests.append(build.Eq(its, self.places[place]))
            elif own != its:
                raise TypeError(f"{latex(self.call)} and {latex(use)} might move together, or not")

        def at(*entry: Term) -> Term:
            here = (*tests, *map(build.Eq, entry, self.places[count:]))
            return reduce(Term.__mul__, [self.step, *map(build.indicator, here)])

        size = dimensions(use)
        if size and size[0] == ONE:
            raise TypeError("differentiate by a column, and not by a row")
        return linear.tabulated(size, at, use) if size else at()
