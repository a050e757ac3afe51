"""The ways in which a point can be moved, each by one number."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby

from flint import fmpq

from workings.refuter.family import Index
from workings.refuter.numbers import Value
from workings.terms.notations import PROBABILITIES
from workings.terms.tree import Var

Sample = dict[Var, Value]


@dataclass(slots=True, eq=False)
class Direction:
    point: Sample
    var: Var
    places: list[Index]  # the entries that it moves, of a family
    start: Value  # the setting that leaves the point as it is
    moved: Callable[[Value, Value], Value]  # an entry, given its old value and the setting
    can_flatten: bool = False  # whether one setting makes all its entries equal

    def at(self, x: Value) -> Sample:
        if self.places:
            family = self.point[self.var]
            x = family.changed({k: self.moved(family.entries[k], x) for k in self.places})
        return self.point | {self.var: x}


def setting(point: Sample, var: Var, index: Index | None = None) -> Direction:
    if index is None:
        return Direction(point, var, [], point[var], lambda old, x: x)
    return Direction(point, var, [index], point[var].entries[index], lambda old, x: x)


def scaling(point: Sample, var: Var, places: list[Index], about: Value = 0) -> Direction:
    return Direction(point, var, places, fmpq(1), lambda old, x: about + (old - about) * x, True)


def moments(point: Sample, var: Var, places: list[Index]) -> list[Direction]:
    """Shift a random variable, or stretch it about its mean. Neither spoils independence."""
    found = []
    for _, group in groupby(sorted(places), key=lambda index: index[:-1]):
        row = list(group)
        mean = sum(point[var].entries[k] * point[PROBABILITIES].entries[k[-1:]] for k in row)
        shift = Direction(point, var, row, fmpq(0), lambda old, x: old + x)
        found += [shift, scaling(point, var, row, mean)]
    return found
