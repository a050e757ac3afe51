"""Building vectors and matrices: families with a shape."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import chain
from typing import NoReturn

from workings.terms.build import And, Eq, Piecewise, family, integers, reals, variable
from workings.terms.notations import MAX_LISTED
from workings.terms.tree import (
    NO_DETERMINANTS,
    ONE,
    UNDEFINED,
    Domain,
    Lambda,
    Like,
    Op,
    Term,
    Var,
    dimensions,
    fresh,
    number,
    shape_words,
    variables,
)


def vector(name: str, size: Like, domain: Domain = reals, *, latex: str = "") -> Term:
    """A column of `size` numbers in `domain`."""
    return Op("vector", (family(name, integers(1, _size(size)), domain, latex=latex), _size(size)))


def matrix(
    name: str, rows: Like, columns: Like, domain: Domain = reals, *, latex: str = ""
) -> Term:
    size = _size(rows), _size(columns)
    return Op("matrix", (family(name, [integers(1, n) for n in size], domain, latex=latex), *size))


def _size(value: Like) -> Term:
    size = number(value)
    if not all(var.domain.integer for var in size.free):
        raise TypeError("a size is an integer, as in variable('n', integers(1))")
    return size


def eye(size: Like) -> Term:
    return Op("eye", (_size(size),))


def _square(term: Term, what: str) -> Term:
    size = dimensions(term) if isinstance(term, Term) else None
    if size is None or size[0] != size[1]:
        raise TypeError(f"{what} is of a square matrix, not {shape_words(size)}")
    return term


def trace(square: Term) -> Term:
    return Op("trace", (_square(square, "a trace"),))


def grad(body: Like, x: Term) -> Term:
    """The derivatives of a number by the entries of `x`, in the shape of `x`."""
    entries = x.args[0] if isinstance(x, Op) and x.op in ("vector", "matrix") else None
    if not isinstance(entries, Var) or entries.domain.integer:
        raise TypeError("take a gradient with respect to a real vector or matrix variable")
    return Op("grad", (Lambda((entries,), number(body)), x))


def inverse(square: Term) -> Term:
    """It is defined where `invertible(square)` holds."""
    return Op("inverse", (_square(square, "an inverse"),))


def invertible(square: Term) -> Term:
    return Op("invertible", (_square(square, "an inverse"),))


def det(square: Term) -> NoReturn:
    raise TypeError(NO_DETERMINANTS)


def tabulated(size: tuple[Term, Term], entry: Callable[..., Term], *beside: Term) -> Term:
    """The vector or matrix with these entries. Its indices are none of those `beside` it."""
    count, taken = 1 if size[1] == ONE else 2, variables(*beside)
    places = tuple(fresh(variable(name, integers()), taken) for name in "rs"[:count])
    return Op("vector" if count == 1 else "matrix", (Lambda(places, entry(*places)), *size[:count]))


def listed(rows: Sequence[Sequence[Term]]) -> Term:
    """A matrix that is given entry by entry."""
    if len({*map(len, rows)}) != 1 or not 1 < max(len(rows), len(rows[0])) <= MAX_LISTED:
        raise TypeError(f"a matrix has rows of one length, and from 2 to {MAX_LISTED} of them")

    def entry(*at: Term) -> Term:
        cases = (
            (each, And(*map(Eq, at, (i, j))))
            for i, row in enumerate(rows, 1)
            for j, each in enumerate(row, 1)
        )
        return Piecewise(*cases, (UNDEFINED, True))

    return tabulated((number(len(rows)), number(len(rows[0]))), entry, *chain(*rows))
