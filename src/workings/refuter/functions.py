"""One evaluator for each function. A new function needs an entry here, and nothing else."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass

from flint import acb, arb, ctx, fmpq

from workings.refuter.numbers import (
    Dual,
    Undecided,
    Undefined,
    Value,
    as_integer,
    chain,
    finite,
    inverse,
    sign,
)
from workings.terms.tree import ZERO, Num, Term

MAX_BITS = 100_000
MAX_FACTORIAL = 2_000


@dataclass(frozen=True, kw_only=True)
class Evaluator:
    """Whatever could make a counterexample uncertain has no default."""

    real: Callable[..., Value]  # of rationals and balls, and under a derivative of Duals
    # Inside an integral: of complex balls, after Arb's flag that asks for NaN on a branch cut.
    # With None, an integral of the function is undecided, unless it is written there as cases.
    complex: Callable[..., acb] | None
    # Of its arguments as terms: whether `complex` has a value in places where `real` has none.
    leaves_the_reals: Callable[..., bool]
    # Of its arguments as terms: two that are equal where it has a corner or ceases to exist.
    edge: Callable[..., tuple[Term, Term]] | None = None


def _arithmetic(function: Callable[..., Value]) -> Evaluator:
    return Evaluator(
        real=function, complex=lambda analytic, *z: function(*z), leaves_the_reals=lambda *_: False
    )


def _entire(name: str, at_zero: int, derivative: Callable[[Value], Value]) -> Evaluator:
    """A function that is smooth in the whole plane, by its name in Arb."""

    def real(x: Value) -> Value:
        if isinstance(x, Dual):
            return chain(x, real, derivative)
        return fmpq(at_zero) if x == 0 else finite(getattr(arb(x), name)())

    return Evaluator(
        real=real, complex=lambda analytic, z: getattr(z, name)(), leaves_the_reals=lambda x: False
    )


def _step(real: Callable[..., Value], in_arb: Callable[..., acb]) -> Evaluator:
    return Evaluator(
        real=real,
        complex=lambda analytic, z: in_arb(z, analytic=analytic),
        leaves_the_reals=lambda x: False,
    )


def _only_real(
    real: Callable[..., Value], edge: Callable[..., tuple[Term, Term]] | None = None
) -> Evaluator:
    return Evaluator(real=real, complex=None, leaves_the_reals=lambda *_: False, edge=edge)


def log(x: Value) -> Value:
    if isinstance(x, Dual):
        return chain(x, log, inverse)
    if sign(x) <= 0:
        raise Undefined("it takes the log of " + ("0" if x == 0 else "a negative number"))
    return fmpq(0) if x == 1 else finite(arb(x).log())


def log_to_base(x: Value, base: Value) -> Value:
    ratio = log(x) * inverse(log(base))
    if isinstance(x, fmpq) and isinstance(base, fmpq) and isinstance(ratio, arb):
        guess = round(float(ratio)) if abs(ratio) < 1000 else 0
        if base**guess == x:
            return fmpq(guess)
    return ratio


def exp(x: Value) -> Value:
    return FUNCTIONS["exp"].real(x)


def power(x: Value, y: Value) -> Value:
    if isinstance(y, fmpq) and y.q == 1:
        return _integer_power(x, int(y.p))
    if isinstance(x, Dual) and x.value == 0 and isinstance(y, fmpq) and sign(x.derivative) < 0:
        raise Undefined("it takes a root of a negative number on one side of the point")
    if sign(x) < 0:
        if as_integer(y) is None:
            raise Undefined("it raises a negative number to a power that is not an integer")
    elif sign(x) == 0:
        if sign(y) < 0:
            raise Undefined("it divides by 0")
        return fmpq(int(sign(y) == 0))
    elif isinstance(x, fmpq) and isinstance(y, fmpq) and y.q <= 64:
        root = fmpq(x.p.root(int(y.q)), x.q.root(int(y.q)))
        if root ** int(y.q) == x:
            return _integer_power(root, int(y.p))
    return exp(y * log(x))


def _integer_power(x: Value, n: int) -> Value:
    if n < 0:
        return inverse(_integer_power(x, -n))
    if n == 0:
        return fmpq(1)
    if isinstance(x, Dual):
        return chain(x, lambda u: _integer_power(u, n), lambda u: n * _integer_power(u, n - 1))
    if isinstance(x, fmpq) and x in (0, 1, -1):
        return x if n % 2 else x * x
    if isinstance(x, fmpq) and n * x.height_bits() <= MAX_BITS:
        return x**n
    return x * x if n == 2 else finite(arb(x) ** n)


def absolute(x: Value) -> Value:
    if not isinstance(x, Dual):
        return abs(x)
    # A corner counts only for the outermost derivative, which alone compares its two slopes.
    if x.value == 0 and x.depth == 1:
        return Dual(x.depth, x.value, abs(x.derivative))
    return x * sign(x)


def maximum(x: Value, y: Value) -> Value:
    return (x + y + absolute(x - y)) * fmpq(1, 2)


def floor(x: Value) -> Value:
    if isinstance(x, Dual):
        if as_integer(x.value) is not None:
            raise Undecided
        return floor(x.value)
    if isinstance(x, arb) and not abs(x) < 2**ctx.prec:
        raise Undecided  # and FLINT would abort on making so large an integer
    below = x.floor() if isinstance(x, fmpq) else x.floor().unique_fmpz()
    if below is None:
        raise Undecided
    return fmpq(below)


def gamma(x: Value) -> Value:
    if isinstance(x, Dual):
        if isinstance(x.value, Dual):
            raise Undecided
        return chain(x, gamma, lambda u: gamma(u) * finite(arb(u).digamma()))
    if isinstance(x, fmpq) and x.q == 1 and x <= MAX_FACTORIAL:
        if x <= 0:
            raise Undefined("the gamma function has a pole there")
        return fmpq(math.factorial(int(x.p) - 1))
    return finite(arb(x).gamma())


def factorial(x: Value) -> Value:
    # Off the integers, writers differ on whether x! means anything.
    if as_integer(x) is None:
        raise Undecided
    if x < 0:
        raise Undefined("it takes the factorial of a negative number")
    return gamma(x + 1)


def binomial(x: Value, y: Value) -> Value:
    n, k = as_integer(x), as_integer(y)
    if n is None or k is None or n < 0 or min(k, n - k) > MAX_FACTORIAL:
        raise Undecided
    return fmpq(math.comb(n, k) if k >= 0 else 0)


FUNCTIONS: dict[str, Evaluator] = {
    "add": _arithmetic(operator.add),
    "sub": _arithmetic(operator.sub),
    "mul": _arithmetic(operator.mul),
    "neg": _arithmetic(operator.neg),
    "div": Evaluator(
        real=lambda x, y: x * inverse(y),
        complex=lambda analytic, x, y: x / y,
        leaves_the_reals=lambda x, y: False,
        edge=lambda x, y: (y, ZERO),
    ),
    "pow": Evaluator(
        real=power,
        complex=lambda analytic, x, y: x.pow(y, analytic=analytic),
        leaves_the_reals=lambda x, y: not (isinstance(y, Num) and y.value.denominator == 1),
    ),
    "sqrt": Evaluator(
        real=lambda x: power(x, fmpq(1, 2)),
        complex=lambda analytic, x: x.sqrt(analytic=analytic),
        leaves_the_reals=lambda x: True,
        edge=lambda x: (x, ZERO),
    ),
    "log": Evaluator(
        real=log,
        complex=lambda analytic, x: x.log(analytic=analytic),
        leaves_the_reals=lambda x: True,
        edge=lambda x: (x, ZERO),
    ),
    "logb": Evaluator(
        real=log_to_base,
        complex=lambda analytic, x, base: x.log(analytic=analytic) / base.log(analytic=analytic),
        leaves_the_reals=lambda x, base: True,
        edge=lambda x, base: (x, ZERO),
    ),
    "exp": _entire("exp", at_zero=1, derivative=exp),
    "sin": _entire("sin", at_zero=0, derivative=lambda x: FUNCTIONS["cos"].real(x)),
    "cos": _entire("cos", at_zero=1, derivative=lambda x: -FUNCTIONS["sin"].real(x)),
    "abs": _only_real(absolute, edge=lambda x: (x, ZERO)),
    "max": _only_real(maximum, edge=lambda x, y: (x, y)),
    "min": _only_real(lambda x, y: -maximum(-x, -y), edge=lambda x, y: (x, y)),
    "floor": _step(floor, acb.real_floor),
    "ceiling": _step(lambda x: -floor(-x), acb.real_ceil),
    "gamma": Evaluator(
        real=gamma, complex=lambda analytic, z: z.gamma(), leaves_the_reals=lambda x: False
    ),
    "factorial": _only_real(factorial),
    "binomial": _only_real(binomial),
    "pi": _only_real(arb.pi),
}
