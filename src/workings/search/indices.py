"""Sums as the normal form has them, one to a monomial, and other ways to index them.

Nothing here proves anything: it says what a sum might be rewritten to.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import reduce
from itertools import chain, count, groupby, islice, permutations, product
from typing import NamedTuple

from workings.kernel import normal
from workings.kernel.normal import canonical, polynomial, remembered, sort_key
from workings.terms.notations import OUTCOME, OUTCOME_COUNT
from workings.terms.tree import (
    FORMULAS,
    ONE,
    Domain,
    Lambda,
    Num,
    Op,
    Term,
    Var,
    binder,
    is_family,
    rebuild,
    subterms,
)

MAX_INDICES = 6
MAX_ORDERS = 24
_THIS, _OTHER = (Var(name, Domain(True), "i") for name in ("#this", "#other"))


def sums_in(term: Term, ops: tuple[str, ...] = ("sum",)) -> list[Term]:
    """The sums in the normal form of `term`, other than those under a binder."""
    if term.shape.operations.isdisjoint(ops):
        return []
    return [part for part in dict.fromkeys(subterms(canonical(term))) if part.op in ops]


def index_for(summation: Term, taken: Iterable[Var]) -> Var:
    """An index with a new name. Its domain tells the solver which "for all"s speak of it."""
    names, domain = {var.name for var in taken}, Domain(True, summation.ends[0], summation.ends[1])
    if domain.hi == OUTCOME_COUNT:
        options = ((OUTCOME.name + "'" * k, OUTCOME.latex + "'" * k) for k in count())
    else:
        options = ((letter + "'" * k,) * 2 for k in count() for letter in "ijkl")
    name, latex = next(each for each in options if each[0] not in names)
    return Var(name, domain, latex)


def named(term: Term, taken: tuple[Var, ...]) -> Term:
    """A normal form, with indices that a reader would know."""
    if "lambda" not in term.shape.operations:
        return term
    if term.op not in ("sum", "product"):
        return rebuild(term, tuple(named(arg, taken) for arg in term.args))
    index = index_for(term, (*taken, *term.free))
    body = named(binder(term)(index), (*taken, index))
    return Op(term.op, (Lambda((index,), body), *term.args[1:]))


def zero_of(term: Term, index: Var) -> Term | None:
    """The value of `index` at which `term` is 0, if it is ±`index` plus an integer."""
    slope = polynomial(term).get(frozenset({(index, 1)}), Fraction(0))
    root = canonical(index - slope * term)
    is_linear = abs(slope) == 1 and index not in root.free
    return root if is_linear and normal.is_integer(polynomial(root)) else None


def singled_out(body: Term, index: Var) -> tuple[Term, Term] | None:
    """A factor of a monomial that is 0 at every index but one, and that index."""
    for factor in multiplied(body):
        if factor.op == "indicator" and (test := factor.args[0]).op == "eq":
            chosen = zero_of(test.left - test.right, index)
            if chosen is not None:
                return factor, chosen
    return None


def multiplied(term: Term) -> list[Term]:
    return [each for arg in term.args for each in multiplied(arg)] if term.op == "mul" else [term]


def usual_shift(summation: Term) -> Term:
    """By how much to shift the index, so that sums that differ by a shift become the same."""
    (index,), body = binder(summation).variables, binder(summation).body
    parts = (part for part in subterms(body, under_binders=True) if part.op not in ("add", "mul"))
    args = (
        arg
        for part in parts
        for arg in part.args
        if part.op != "lambda" and not is_family(arg) and arg.op not in FORMULAS
        if arg != index or part.op != "pow" or part.args[1] == index
    )
    roots = [root for arg in dict.fromkeys(args) if (root := zero_of(arg, index)) is not None]

    def plainness(root: Term) -> tuple[int, str]:
        moved = canonical(binder(summation)(_THIS + root))
        return moved.shape.size, sort_key(moved)

    return canonical(-min(roots, key=plainness, default=summation.ends[0] - ONE))


class Nest(NamedTuple):
    """Sums within sums, all in front. Each index runs over its own domain."""

    indices: tuple[Var, ...]
    body: Term

    @property
    def term(self) -> Term:
        def over(body: Term, index: Var) -> Term:
            return Op("sum", (Lambda((index,), body), *index.domain.bounds()))

        return reduce(over, reversed(self.indices), self.body)

    def in_order(self, indices: Iterable[Var]) -> Nest:
        return Nest(tuple(indices), self.body)


@remembered
def nest_of(summation: Term, taken: tuple[Var, ...]) -> Nest:
    """For the sum of one monomial. A sum whose bounds depend on an index stays inside."""
    indices: list[Var] = []

    def opened(term: Term) -> Term:
        match term.op, term.args:
            case "mul", (a, b):
                return opened(a) * opened(b)
            case "pow", (Op(op="sum") as base, Num(value=k)) if k in range(2, MAX_INDICES):
                return opened(base) * opened(base ** (k - 1) if k > 2 else base)
            case "sum", (function, lo, hi) if len(indices) < MAX_INDICES:
                if (lo.free | hi.free).keys().isdisjoint(indices):
                    indices.append(index_for(term, (*taken, *summation.free, *indices)))
                    return opened(function(indices[-1]))
        return term

    body = opened(summation)
    return Nest(tuple(indices), body)


@remembered
def usual_order(nest: Nest) -> Nest:
    """One order for the indices, whichever they came in. An expectation goes innermost."""

    def role(index: Var) -> tuple[object, ...]:
        marked = nest.body.subs({each: _THIS if each == index else _OTHER for each in nest.indices})
        ends = index.domain.bounds()
        return ends[1] == OUTCOME_COUNT, *map(sort_key, ends), sort_key(canonical(marked))

    alike = (permutations(each) for _, each in groupby(sorted(nest.indices, key=role), role))
    orders = (nest.in_order(chain(*each)) for each in islice(product(*alike), MAX_ORDERS))
    return min(orders, key=lambda each: sort_key(canonical(each.term)))


def swaps(nest: Nest, wanted: Nest) -> Iterator[tuple[int, Nest]]:
    """Exchanges of neighbours that lead to `wanted`: where each is, and what it leaves."""
    order = list(nest.indices)
    for place, index in enumerate(wanted.indices):
        for at in reversed(range(place, order.index(index))):
            order[at : at + 2] = index, order[at]
            yield at, nest.in_order(order)
