"""A checked formula as a function, so that a test can compare numeric code with it."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import Any

from flint import arb, fmpq

from workings.refuter.evaluate import Truth, truth, value
from workings.refuter.family import Family, Index
from workings.refuter.numbers import AGREEMENT, Undecided, Undefined
from workings.refuter.shapes import parts_of
from workings.terms.notations import OUTCOME, OUTCOME_COUNT, OUTCOMES, PROBABILITIES, spelled_out
from workings.terms.tree import FORMULAS, ONE, Term, Var, dimensions, variables


def evaluate(term: Term, /, **values: Any) -> Any:
    """The value of `term`, or the truth of a formula, given each variable by its name.

    A family, a vector or a matrix is a list or an array, nested for several indices, from its first
    index on; so is the value of a matrix. A random variable is a list, beside `probabilities`.
    """
    point: dict[Var, Any] = {}
    try:
        for var in variables(term):
            if var.name in values and var.index:
                firsts = [int(value(each.bounds()[0], point).p) for each in var.index]
                point[var] = Family(_entries(values[var.name], firsts))
            elif var.name in values:
                point[var] = _exact(values[var.name])
            elif (size := _size(var, term, values)) is not None:
                point[var] = size
            elif var in term.free and var not in (OUTCOME, OUTCOME_COUNT):
                raise ValueError(f"give a value for {var.name}")
        _require_a_space(point)
        return _floats(term, point)
    except Undefined as error:
        raise ValueError(f"the term is undefined there: {error}") from None
    except Undecided:
        raise ValueError("the term could not be evaluated there") from None


def _size(var: Var, term: Term, values: dict[str, Any]) -> fmpq | None:
    """The number of outcomes, or the size of a vector or a matrix, from the lists given."""
    shaped = (part.args[0] for part in parts_of([term]) if part.op in ("vector", "matrix"))
    for family in variables(*shaped, *filter(lambda it: OUTCOMES in it.index, variables(term))):
        array = values.get(family.name, [])
        for axis in family.index:
            if not len(array):
                break
            if axis.hi == var:
                return fmpq(len(array))
            array = array[0]
    return None


def _require_a_space(point: dict[Var, Any]) -> None:
    for var in (each for each in point if OUTCOMES in each.index):
        if {index[-1] for index in point[var].entries} != set(
            range(1, int(point.get(OUTCOME_COUNT, 0)) + 1)
        ):
            raise ValueError(f"{var.name} needs one value for each outcome")
    if PROBABILITIES in point:
        chances = [float(each) for each in point[PROBABILITIES].entries.values()]
        if any(each < 0 for each in chances) or not math.isclose(sum(chances), 1, rel_tol=1e-6):
            raise ValueError("the probabilities must be at least 0, and sum to 1")


def _floats(term: Term, point: dict[Var, Any]) -> Any:
    def up_to(size: Term) -> range:
        return range(1, int(value(size, point)) + 1)

    if OUTCOME in term.free and OUTCOME not in point:
        return [_floats(term, point | {OUTCOME: fmpq(k)}) for k in up_to(OUTCOME_COUNT)]
    if size := dimensions(term):
        if term.op == "vector":
            return [_floats(term[i], point) for i in up_to(size[0])]
        rows = [[_floats(term[i, j], point) for j in up_to(size[1])] for i in up_to(size[0])]
        return [row[0] for row in rows] if size[1] == ONE else rows
    if term.op in FORMULAS:
        return truth(spelled_out(term), point) >= Truth.NEARLY_TRUE
    found = value(spelled_out(term), point)
    if isinstance(found, arb) and not found.rad() < AGREEMENT * (1 + abs(found)):
        raise Undecided
    return float(found)


def _exact(number: Any) -> fmpq:
    ratio = Fraction(number.item() if hasattr(number, "item") else number)
    return fmpq(ratio.numerator, ratio.denominator)


def _entries(array: Any, firsts: list[int]) -> dict[Index, fmpq]:
    if not firsts:
        return {(): _exact(array)}
    return {
        (index, *rest): entry
        for index, row in enumerate(array, firsts[0])
        for rest, entry in _entries(row, firsts[1:]).items()
    }
