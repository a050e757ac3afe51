"""Exact rationals where possible and balls elsewhere, so that rounding never decides anything."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from flint import arb, ctx, fmpq

# An fmpq, an arb, or a Dual of them. While a term is being evaluated, also an int.
Value: TypeAlias = Any

ctx.prec = 256
# Two balls agree when their difference holds 0 and is this narrow, beside their size.
AGREEMENT = arb(10) ** -12
_ONE = fmpq(1)


class Undefined(Exception):
    """The term certainly has no value here. The message says why."""

    term: object = None

    def blame(self, term: object) -> None:
        """The innermost term to be blamed is the one that a message names."""
        if self.term is None:
            self.term = term


class Diverges(Undefined):
    """A limit, a series or an integral certainly has no finite value."""


class Undecided(Exception):
    """The arithmetic cannot tell."""


class NoEvaluator(TypeError):
    def __init__(self, name: str) -> None:
        super().__init__(f"the refuter cannot evaluate {name!r} here")


@dataclass(frozen=True)
class Dual:
    """value + derivative·ε for a small ε > 0. An inner derivative has a greater depth."""

    depth: int
    value: Value
    derivative: Value

    def __add__(self, other: Value) -> Dual:
        depth, (a, da), (b, db) = _aligned(self, other)
        return Dual(depth, a + b, da + db)

    def __mul__(self, other: Value) -> Dual:
        depth, (a, da), (b, db) = _aligned(self, other)
        return Dual(depth, a * b, a * db + da * b)

    def __neg__(self) -> Dual:
        return Dual(self.depth, -self.value, -self.derivative)

    def __sub__(self, other: Value) -> Value:
        return self + -other

    def __rsub__(self, other: Value) -> Value:
        return -self + other

    __radd__, __rmul__ = __add__, __mul__


def parts(x: Value, depth: int) -> tuple[Value, Value]:
    return (x.value, x.derivative) if isinstance(x, Dual) and x.depth == depth else (x, fmpq(0))


def _aligned(x: Dual, y: Value) -> tuple[int, tuple[Value, Value], tuple[Value, Value]]:
    depth = max(x.depth, y.depth if isinstance(y, Dual) else 0)
    return depth, parts(x, depth), parts(y, depth)


def sign(x: Value) -> int:
    if isinstance(x, fmpq):
        return (1 if x.p > 0 else -1) if x else 0
    if isinstance(x, Dual):
        if found := sign(x.value):
            return found
        raise Undecided
    if x > 0 or x < 0:
        return 1 if x > 0 else -1
    if x == 0:
        return 0
    raise Undecided


def is_zero(x: Value) -> bool:
    """Certainly so. A ball that holds 0 is neither equal nor unequal to it."""
    return bool(x == 0)


def compare(x: Value, y: Value) -> int | None:
    """The sign of x − y, or None if the two agree closely without being certainly equal."""
    gap = x - y
    try:
        return sign(gap)
    except Undecided:
        if isinstance(gap, arb) and gap.is_finite() and gap.rad() < AGREEMENT * (1 + abs(x)):
            return None
        raise


def finite(x: Value) -> Value:
    if not x.is_finite():
        raise Undecided
    return x


def chain(
    x: Dual, function: Callable[[Value], Value], derivative: Callable[[Value], Value]
) -> Dual:
    return Dual(x.depth, function(x.value), derivative(x.value) * x.derivative)


def inverse(x: Value) -> Value:
    if isinstance(x, Dual):
        return chain(x, inverse, lambda u: -inverse(u * u))
    if sign(x) == 0:
        raise Undefined("it divides by 0")
    return _ONE / x


def as_integer(x: Value) -> int | None:
    """`x` as an integer, or None if it certainly is not one."""
    if type(x) is int:
        return x
    if isinstance(x, fmpq):
        return int(x.p) if x.q == 1 else None
    if isinstance(x, arb) and not x.contains_integer():
        return None
    raise Undecided


def narrowed(x: Value) -> Value:
    """A small whole number as an int, which is far quicker to add, compare and look up."""
    return int(x.p) if type(x) is fmpq and x.q == 1 and x.height_bits() <= 8 else x


def widened(x: Value) -> Value:
    return fmpq(x) if type(x) is int else x


def show(x: Value) -> str:
    """An exact value as it is; any other to six figures."""
    if isinstance(x, fmpq) and x.height_bits() < 2_000:
        return str(x)
    ball = arb(x)
    return "0" if ball.contains(0) else str(ball.mid().str(6, radius=False))
