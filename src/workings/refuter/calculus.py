"""The values of derivatives, integrals and limits, given a way to evaluate their parts."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial

from flint import fmpq

from workings.refuter import integrals, limits, numbers, series
from workings.refuter.curves import UNKNOWN, VARIABLE, Constant, Curve, exactly
from workings.refuter.functions import FUNCTIONS
from workings.refuter.numbers import Dual, Undecided, Undefined, Value
from workings.terms.tree import ONE, RELATIONS, ZERO, Op, Term, Var, binder, unfold

Point = Mapping[Var, Value]
_SIDES = {"limit": (1, -1), "limit_above": (1,), "limit_below": (-1,)}
_WAYS = {"limit_up": 1, "limit_down": -1}
depth: list[None] = []  # one entry for each derivative being taken


@contextmanager
def _deeper() -> Iterator[int]:
    """The depth for a new infinitesimal, so that it is confused with no other."""
    depth.append(None)
    try:
        yield len(depth)
    finally:
        depth.pop()


@dataclass(frozen=True)
class Calculus:
    value: Callable[[Term, Point], Value]
    indices: Callable[[Term, Point], range]

    def derivative(self, term: Term, point: Point) -> Value:
        """From the left and from the right, by arithmetic on infinitesimals."""
        (var,), body = binder(term).variables, binder(term).body
        at, slopes = self.value(term.args[1], point), []
        with _deeper() as level:
            for direction in (fmpq(1), fmpq(-1)):
                with suppress(Undecided):  # the other side may be certainly undefined
                    moved = self.value(body, {**point, var: Dual(level, at, direction)})
                    slopes.append(numbers.parts(moved, level)[1] * direction)
        if len(slopes) < 2:
            raise Undecided
        right, left = slopes
        if (
            not isinstance(right, Dual)
            and not isinstance(left, Dual)
            and numbers.compare(right, left)
        ):
            raise Undefined("its slopes from the left and from the right differ")
        return right

    def integral(self, term: Term, point: Point) -> Value:
        lo, hi = (self.value(bound, point) for bound in term.args[1:])
        # Ends that may be equal are undecided: over no range, the integrand need not be defined.
        is_empty = numbers.sign(_still(hi) - _still(lo)) == 0
        if is_empty and not isinstance(lo, Dual) and not isinstance(hi, Dual):
            return fmpq(0)
        curve = self._of_binder(term, point)
        area = integrals.integral(curve, _still(lo), _still(hi))
        return area + self._swept(term, point, hi) - self._swept(term, point, lo)

    def limit(self, term: Term, point: Point) -> Value:
        (x,), body = binder(term).variables, binder(term).body
        if term.op in _SIDES:
            at = self._constant(term.args[1], point)
            return limits.at_a_point(self._of_binder(term, point), at, _SIDES[term.op])
        way = _WAYS[term.op]
        if body.op == ("sum" if x.domain.integer else "integral"):
            fixed, moving = body.args[1:][::way]
            if moving == x and x not in fixed.free and x not in body.args[0].free:
                return self._without_end(body, self.value(fixed, point), way, point)
        return limits.at_infinity(self._of_binder(term, point), way, x.domain.integer)

    def _without_end(self, term: Term, first: Value, way: int, point: Point) -> Value:
        curve = self._of_binder(term, point)
        if term.op == "integral":
            swept = self._swept(term, point, first)
            return integrals.improper(curve, _still(first), way) - way * swept
        if (k := numbers.as_integer(first)) is None:
            raise Undecided
        return series.series(curve, k, way)

    def _swept(self, integral: Term, point: Point, end: Value) -> Value:
        """The area that an infinitesimal move of `end` adds."""
        if not isinstance(end, Dual):
            return fmpq(0)
        (t,), body = binder(integral).variables, binder(integral).body

        def height(x: Value) -> Value:
            try:
                for direction in (fmpq(1), fmpq(-1)):
                    with _deeper() as level:  # which is undecided at a jump
                        self.value(body, {**point, t: Dual(level, x, direction)})
                return self.value(body, {**point, t: x})
            except Undefined:
                raise Undecided from None

        return numbers.chain(end, partial(self._swept, integral, point), height)

    def _of_binder(self, term: Term, point: Point) -> Curve:
        return self._curve(unfold(binder(term).body), binder(term).variable, point)

    def _constant(self, term: Term, point: Point) -> Constant:
        number = self.value(term, point)
        if isinstance(number, fmpq):
            return exactly(number)
        if isinstance(number, Dual):
            raise Undecided
        inputs = (point[var] for var in term.free)
        names = (x if isinstance(x, int | fmpq) else object() for x in inputs)
        return Constant(number, (term, *names))

    def _curve(self, term: Term, t: Var, point: Point) -> Curve:
        """`term` with all but `t` worked out, and its sums and products written out."""
        if t not in term.free:
            return self._constant(term, point)
        op, args, of = term.op, term.args, partial(self._curve, t=t, point=point)
        if term == t:
            return VARIABLE
        if op in ("ite", "when", "indicator"):
            yes, no = {"ite": args[1:], "when": (args[-1], ZERO), "indicator": (ONE, ZERO)}[op]
            return self._cases(args[0], t, point, partial(of, yes), partial(of, no))
        if op in ("sum", "product") and all(t not in bound.free for bound in args[1:]):
            (index,), body = binder(term).variables, binder(term).body
            points = ({**point, index: at} for at in self.indices(term, point))
            return (op, *(self._curve(body, t, each) for each in points))
        if op in ("sum", "integral") and t not in args[0].free:
            inner = _if_reached(partial(self._of_binder, term, point))
            return ("running total" if op == "sum" else "running area", inner, *map(of, args[1:]))
        if op not in FUNCTIONS:
            raise Undecided
        operands = tuple(map(of, args))
        if op == "abs":
            return ("switch", *operands, ("neg", *operands), *operands, *operands)
        if op in ("max", "min"):
            x, y = operands
            return ("switch", ("sub", x, y), *((y, x, x) if op == "max" else (x, x, y)))
        return (op, *operands)

    def _cases(
        self, test: Term, t: Var, point: Point, yes: Callable[[], Curve], no: Callable[[], Curve]
    ) -> Curve:
        op, args = test.op, test.args
        if t not in test.free:
            return yes() if self.value(Op("indicator", (test,)), point) else no()
        if op == "not":
            return self._cases(args[0], t, point, no, yes)
        if op in ("and", "or"):
            others = partial(self._cases, Op(op, args[1:]), t, point, yes, no)
            return self._cases(args[0], t, point, *((others, no) if op == "and" else (yes, others)))
        if op not in RELATIONS:
            raise Undecided
        gap = self._curve(args[0] - args[1], t, point)
        cases = (yes if getattr(operator, op)(side, 0) else no for side in (-1, 0, 1))
        return ("switch", gap, *map(_if_reached, cases))


def _if_reached(build: Callable[[], Curve]) -> Curve:
    """What is undefined in a case that may never arise settles nothing."""
    try:
        return build()
    except Undefined:
        return UNKNOWN


def _still(x: Value) -> Value:
    return _still(x.value) if isinstance(x, Dual) else x
