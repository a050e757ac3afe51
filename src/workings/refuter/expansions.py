"""The germ of each function of germs. That of a function which is not listed is undecided."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from functools import lru_cache, partial

from flint import arb, fmpq

from workings.refuter import functions
from workings.refuter.curves import VARIABLE, Constant, Curve
from workings.refuter.functions import FUNCTIONS
from workings.refuter.germs import TERMS, Germ, Zone
from workings.refuter.growth import (
    LEVEL,
    LOG_LOG,
    RATIONAL,
    Growth,
    Part,
    Scale,
    T,
    Unit,
    growth,
    power_of_t,
)
from workings.refuter.numbers import Undecided, Undefined, Value, as_integer

MAX_FACTORS = 16


@lru_cache(maxsize=1_000)
def path(zone: Zone, way: int, end: Constant | None = None) -> Germ:
    """±t, or `end` ± 1/t. It is one object each time, so that `expand` remembers."""
    if end is None:
        return zone.germ([(T, fmpq(way))])
    return zone.germ([(LEVEL, end.number), (power_of_t(-1), fmpq(way))])


@lru_cache(maxsize=5_000)  # from one point to the next, most parts of a curve stay as they are
def expand(curve: Curve, x: Germ, running: Callable[..., Germ] | None = None) -> Germ:
    """`curve` at `x`. A running total or area is left to `running`, with its bounds as germs."""
    if isinstance(curve, Constant):
        return x.zone.constant(curve.number)
    if curve == VARIABLE:
        return x

    def of(part: Curve) -> Germ:
        return expand(part, x, running)

    op, *operands = curve
    if op == "switch":
        return of(operands[2 + of(operands[0]).sign()])
    if running and op in ("running total", "running area"):
        return running(op, operands[0], *map(of, operands[1:]))
    if op == "sum":
        return sum(map(of, operands), x.zone.constant(fmpq(0)))
    if op == "product":
        return math.prod(map(of, operands), start=x.zone.constant(fmpq(1)))
    if op not in _EXPANSIONS:
        raise Undecided
    germs = list(map(of, operands))
    numbers = [each.number() for each in germs]
    if all(each is not None for each in numbers):
        return x.zone.constant(FUNCTIONS[op].real(*numbers))
    return _EXPANSIONS[op](*germs)


def _choose(a: Value, k: int) -> Value:
    return math.prod([(a - j) * fmpq(1, j + 1) for j in range(k)], start=fmpq(1))


@lru_cache(maxsize=1_000)
def raised(x: Germ, a: fmpq) -> Germ:
    if a.q == 1 and 0 <= a <= 4:
        return math.prod([x for _ in range(int(a))], start=x.zone.constant(fmpq(1)))
    if (number := x.number()) is not None:
        return x.zone.constant(functions.power(number, a))
    rate, times, u = x.factored()
    factor = functions.power(times, a)
    return u.taylor(lambda k, at: _choose(a, k) * _near_one(at, a - k)).scaled(rate**a, factor)


def _near_one(u: Value, a: Value) -> Value:
    return fmpq(1) if u == 0 else (1 + u) ** a


def _inverse(x: Germ) -> Germ:
    return raised(x, fmpq(-1))


def _power(x: Germ, y: Germ) -> Germ:
    if isinstance(a := y.number(), fmpq):
        return raised(x, a)
    if x.sign() == 0:
        return x.zone.constant(functions.power(fmpq(0), fmpq(y.sign())))
    if x.sign() < 0:
        return _power(-x, y) * _alternation(y)
    base = x.number()
    if isinstance(base, fmpq) and base.height_bits() < 200:
        # By its factors, so that 4ᵗ and (1/2)²ᵗ are seen to cancel.
        factors = [*base.p.factor_smooth(), *((p, -n) for p, n in base.q.factor_smooth())]
        powers = (_exp(y * n, _log_of(int(p))) for p, n in factors)
        return math.prod(powers, start=x.zone.constant(fmpq(1)))
    return _exp(y * _log(x))


@lru_cache(maxsize=1_000)
def _log_of(factor: int) -> Unit:
    return Unit(arb(factor).log())


def _like_parity(x: Germ) -> int | None:
    """An integer as even or odd as `x`, if that is a whole polynomial in a whole t."""
    if x.rest or x.zone.parity is None:
        return None
    total = 0
    for rate, times in x.terms.items():
        p = rate.exponent()
        if not isinstance(p, fmpq) or not isinstance(times, fmpq) or p < 0 or p.q * times.q != 1:
            return None
        total += int(times) * (x.zone.parity if p else 1)
    return total


def _alternation(y: Germ) -> int:
    """−1 to the power `y`."""
    if (like := _like_parity(y)) is not None:
        return -1 if like % 2 else 1
    # With no rest it is continuous, and so it cannot vary and stay whole.
    varies = any(rate is not LEVEL and times != 0 for rate, times in y.terms.items())
    if varies and y.zone.parity is None and not y.rest:
        raise Undefined("it raises a negative number to a power that is not an integer")
    raise Undecided


def _scale(rate: Growth) -> Scale | None:
    match rate.powers():
        case fmpq() as p, fmpq() as q if q.q == 1 and q >= 0:
            return p, int(q)
    return None


def _exp(x: Germ, unit: Unit = RATIONAL) -> Germ:
    """The exponential of `x` times `unit`."""
    large, constant, small = x.split()
    parts: list[Part] = []
    for rate, times in large.items():
        if (scale := _scale(rate)) is None:
            return _vanishing(x * unit.number)
        is_exact = isinstance(times, fmpq)
        parts.append(
            ((scale, unit), times) if is_exact else ((scale, Unit(times * unit.number)), fmpq(1))
        )
    near = small.scaled(LEVEL, unit.number).taylor(
        lambda k, at: functions.exp(at) / math.factorial(k)
    )
    return near.scaled(growth(parts), functions.exp(constant * unit.number))


def _vanishing(x: Germ) -> Germ:
    """The exponential of what falls as fast as −eᵗ has no terms here, but is below exp(−t²)."""
    if (x + x.zone.germ([(power_of_t(2), fmpq(1))])).sign() >= 0:
        raise Undecided
    return x.zone.germ([], [(growth([(((fmpq(2), 0), RATIONAL), fmpq(-1))]), fmpq(1))])


def _log(x: Germ) -> Germ:
    if (number := x.number()) is not None:
        return x.zone.constant(functions.log(number))
    rate, times, u = x.factored()
    terms = [(LEVEL, functions.log(times))]
    if LOG_LOG in rate.weights:
        raise Undecided
    terms += [(power_of_t(*scale), weight) for scale, weight in rate.weights.items()]
    near = u.taylor(lambda k, at: k and -fmpq((-1) ** k, k) * _near_one(at, -k))
    return near + x.zone.germ(terms)


def _wave(quarter_turns: int, x: Germ) -> Germ:
    large, constant, small = x.split()
    if large:
        return x.zone.germ([], [(LEVEL, fmpq(1))])

    def coefficient(k: int, at: Value) -> Value:
        half_turns, is_cosine = divmod(k + quarter_turns, 2)
        wave = FUNCTIONS["cos" if is_cosine else "sin"].real(constant + at)
        return wave * fmpq((-1) ** half_turns, math.factorial(k))

    return small.taylor(coefficient)


def _floor(x: Germ) -> Germ:
    large, constant, small = x.split()
    if _like_parity(x) is not None:
        return x
    if large:
        return x + x.zone.germ([(LEVEL, fmpq(-1, 2))], [(LEVEL, fmpq(1, 2))])
    if as_integer(constant) is not None and abs(small.spread()) < 1:
        return x.zone.constant(constant + min(small.sign(), 0))
    return x.zone.constant(functions.floor(constant + small.spread()))


def _gamma(x: Germ) -> Germ:
    if (number := x.number()) is not None:
        return x.zone.constant(functions.gamma(number))
    large, constant, small = x.split()
    if large and x.sign() > 0:
        return _exp(_stirling(x))
    reach = constant + small.spread()
    if large or not reach > -MAX_FACTORS:
        raise Undecided
    if not reach > 0:
        return _gamma(x + 1) * _inverse(x)

    def of_log(k: int, at: Value) -> Value:
        z = arb(constant + at)
        return k and (z.digamma() if k == 1 else arb(k).zeta(z) * fmpq((-1) ** k, k))

    return _exp(small.taylor(of_log)).scaled(LEVEL, functions.gamma(constant))


def _stirling(x: Germ) -> Germ:
    """log Γ. For a positive argument, the error is less than the first term left out."""
    total, power = (x - fmpq(1, 2)) * _log(x) - x + (2 * arb.pi()).log() / 2, _inverse(x)
    square = power * power
    for k in range(2, TERMS, 2):
        total += power * (fmpq.bernoulli(k) / (k * (k - 1)))
        power *= square
    left_out = power * (fmpq.bernoulli(TERMS) / (TERMS * (TERMS - 1)))
    return total + x.zone.germ([], left_out.size().items())


def _binomial(n: Germ, k: Germ) -> Germ:
    """Supposing that it is defined, and so that both are whole."""
    if n.sign() < 0:
        raise Undecided
    if k.sign() < 0 or (n - k).sign() < 0:
        return n.zone.constant(fmpq(0))
    for count in (k.number(), (n - k).number()):
        if isinstance(count, fmpq) and count in range(MAX_FACTORS):
            factors = ((n - j) * fmpq(1, j + 1) for j in range(int(count)))
            return math.prod(factors, start=n.zone.constant(fmpq(1)))
    return _gamma(n + 1) * _inverse(_gamma(k + 1) * _gamma(n - k + 1))


_EXPANSIONS: dict[str, Callable[..., Germ]] = {
    **{op: getattr(operator, op) for op in ("add", "sub", "mul", "neg")},
    "div": lambda x, y: x * _inverse(y),
    "pow": _power,
    "sqrt": lambda x: raised(x, fmpq(1, 2)),
    "exp": _exp,
    "log": _log,
    "logb": lambda x, base: _log(x) * _inverse(_log(base)),
    "sin": partial(_wave, 0),
    "cos": partial(_wave, 1),
    "floor": _floor,
    "ceiling": lambda x: -_floor(-x),
    "gamma": _gamma,
    "factorial": lambda x: _gamma(x + 1),
    "binomial": _binomial,
}
