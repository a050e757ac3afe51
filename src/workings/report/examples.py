"""Choosing the numbers in which a step is shown: those that a teacher would pick.

A result is often true more widely than it is meant, for lengths below 0 or weights above 1. The
refuter's points go there on purpose, so they are only the last resort.
"""

from __future__ import annotations

import random
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise, product

from flint import fmpq

from workings.refuter.domains import Interval
from workings.refuter.evaluate import Truth, span, truth
from workings.refuter.family import Family, Index
from workings.refuter.numbers import Undecided, Undefined, Value
from workings.refuter.sample import Sample, Sampler
from workings.terms.notations import PROBABILITIES
from workings.terms.tree import ONE, Term, Var

ATTEMPTS = 6
TENTHS = 10
# The letters that books keep for probabilities, under any accent.
_PROBABILITY = re.compile(
    r"(\\(tilde|hat|bar|mathbf|boldsymbol)\b[ {]*)*"
    r"([pqP]|\\(var)?(theta|phi|pi|tau|epsilon)|\\(lambda|delta|gamma)_)(?![A-Za-z])"
)


def examples(claim: Term, sampler: Sampler, agreed: Sequence[Sample]) -> Iterator[Sample]:
    """Points that meet the hypotheses and `claim`, best first. The refuter found `agreed`."""
    own = _chosen(sampler)
    points = sorted([*own, *agreed[: 2 * ATTEMPTS]], key=lambda point: _oddness(claim, point))[
        : ATTEMPTS + 2
    ]
    if claim.op in ("iff", "implies"):  # it shows more where its sides hold
        moved = (sampler.reseeded("").steered(point, claim.args[0]) for point in own[:1])
        points += [point for point in moved if point is not None and _is_plausible(point)]
        points.sort(key=lambda point: not (_is_plausible(point) and _holds(claim.args[0], point)))
    return (point for point in points if _holds(claim, point))


def _holds(claim: Term, point: Sample) -> bool:
    with suppress(Undecided, Undefined):
        return truth(claim, point) >= Truth.NEARLY_TRUE
    return False


@lru_cache(maxsize=16)
def _chosen(sampler: Sampler) -> list[Sample]:
    """The dice are a copy, so that the refuter's own points do not depend on this."""
    found = []
    for attempt in range(ATTEMPTS):
        with suppress(Undecided, Undefined):
            wish = _wish(sampler, attempt)
            if (point := sampler.reseeded(str(attempt)).point(0, wish)) is not None:
                found.append(point)
        if sum(map(_is_plausible, found)) == 2:
            break
    return found


def _wish(sampler: Sampler, attempt: int) -> Sample:
    """Seeded by name, so that a letter keeps its value from one step to the next."""
    wish: Sample = {}
    for var in sampler.variables:
        rng, interval = random.Random(f"{var.name} {attempt}"), Interval.of(var.domain, wish)
        axes = [Interval.of(each, wish) for each in var.index]
        if not axes:
            wish[var] = _numbers(var, interval, 1, rng, var in sampler.sizes)[0]
        elif all(axis.lo is not None and axis.hi is not None for axis in axes):
            *rows, columns = (span(axis.lo, axis.hi) for axis in axes)
            entries: dict[Index, Value] = {}
            for row in product(*rows):
                numbers = _numbers(var, interval, len(columns), rng)
                entries |= {(*row, at): x for at, x in zip(columns, numbers, strict=True)}
            wish[var] = Family(entries)
    return wish


def _numbers(
    var: Var, interval: Interval, count: int, rng: random.Random, is_size: bool = False
) -> list[Value]:
    if _is_probability(var) and count < TENTHS:
        cuts = sorted(rng.sample(range(1, TENTHS), max(count - bool(var.index), 0)))
        return [fmpq(b - a, TENTHS) for a, b in pairwise([0, *cuts, TENTHS])][:count]
    usual = (2, 3) if is_size else (1, 2, 3, 4) if var.index else (2, 3, 4)
    fitting = [fmpq(x) for x in usual if fmpq(x) in interval]
    ends = [end for end in (interval.lo, interval.hi) if end is not None]
    if not fitting and not ends:
        raise Undecided
    if not fitting:
        fitting = [ends[0] if interval.integer else (ends[0] + ends[-1]) / 2]
    return rng.sample(fitting * (count // len(fitting) + (count % len(fitting) > 0)), count)


def _is_probability(var: Var) -> bool:
    is_named = var == PROBABILITIES or var.domain.hi == ONE or _PROBABILITY.match(var.latex)
    return bool(is_named) and not var.domain.integer


def _entries(var: Var, point: Sample) -> list[Value]:
    return list(point[var].entries.values()) if var.index else [point[var]]


def _is_plausible(point: Sample) -> bool:
    return not any(_faults(var, point) for var in point)


def _faults(var: Var, point: Sample) -> int:
    values = _entries(var, point)
    if not _is_probability(var):
        return sum(not 0 <= x <= 2 * TENTHS for x in values)
    is_row = len(var.index) == 1 and point[var].draw is None
    return sum(not 0 <= x <= 1 for x in values) + (is_row and sum(values) > 1)


def _oddness(claim: Term, point: Sample) -> tuple[int, int]:
    """Impossible values count first. Then long ones, and those so plain that they say nothing."""
    used = [var for var in point if var in claim.free]
    cost = 0
    for var in used:
        values = _entries(var, point)
        cost += sum(max(len(str(x)) - len("3/10"), 0) for x in values) + len(values) // 4
        cost += 3 * values.count(0) + 3 * (values == [1])
        cost += 10 * (bool(var.index) and len(set(map(str, values))) < 2)
    return sum(_faults(var, point) for var in used), cost
