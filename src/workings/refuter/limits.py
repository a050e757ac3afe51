"""Limits. What is returned holds the limit, on the supposition that there is one.

That is enough to refute a claim, which is false either way, but not to meet a hypothesis.
"""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache

from flint import arb, fmpq

from workings.refuter import integrals, series
from workings.refuter.curves import Constant, Curve
from workings.refuter.expansions import expand, path, raised
from workings.refuter.germs import Germ, Zone
from workings.refuter.growth import LEVEL, order, power_of_t
from workings.refuter.numbers import Diverges, Undecided, Undefined, Value, as_integer, compare
from workings.refuter.tails import is_as_large

FALLS = (fmpq(12), fmpq(5, 2), fmpq(3, 2), fmpq(1, 2), fmpq(1, 2_000))


@lru_cache(maxsize=2_000)
def at_a_point(curve: Curve, point: Constant, sides: tuple[int, ...]) -> Value:
    paths = [path(Zone(), way, point) for way in sides]
    return _along(curve, paths, "its limits from the left and from the right differ")


@lru_cache(maxsize=2_000)
def at_infinity(curve: Curve, way: int, is_an_integer: bool) -> Value:
    zones = [Zone(None, 0), Zone(None, 1)] if is_an_integer else [Zone()]
    paths = [path(zone, way) for zone in zones]
    return _along(curve, paths, "its even and its odd terms have different limits")


def _along(curve: Curve, paths: list[Germ], if_unlike: str) -> Value:
    found = []
    for each in paths:
        with suppress(Undecided):  # another path may have certainly no limit
            found.append(_destination(expand(curve, each, _running)))
    if len(found) < len(paths):
        raise Undecided
    if compare(found[0], found[-1]):
        raise Diverges(if_unlike)
    return found[0]


def _destination(germ: Germ) -> Value:
    large, constant, _ = germ.split()
    # A term that grows must have the multiple 0, if there is to be a limit.
    certain = [(rate, times) for rate, times in large.items() if not arb(times).contains(0)]
    if certain and is_as_large(germ.zone.germ(certain, germ.rest.items()), LEVEL):
        raise Diverges("it grows without bound")
    if certain or any(order(rate, LEVEL) >= 0 for rate in germ.rest):
        raise Undecided
    return constant


# A sum or an integral whose bounds move is its whole, less what lies beyond them.


def _beyond(integrand: Germ, place: Germ, is_smooth: bool) -> Germ:
    """The area or the sum from `place` on. Its powers of t are integrated, if it `is_smooth`."""
    found, others = place.zone.germ([]), list(integrand.rest)
    for rate, times in integrand.terms.items():
        if is_smooth and isinstance(p := rate.exponent(), fmpq) and p < -1:
            found += raised(place, p + 1) * (times / -(p + 1))
        else:
            others.append(rate)
    if not others:
        return found
    for fall in FALLS:  # with some growth to spare, any multiple is a bound in the end
        if all(order(rate, power_of_t(-1 - fall)) < 0 for rate in others):
            return found + place.zone.germ([], raised(place, -fall).size().items())
    raise Undecided


def _up_to(curve: Curve, base: Value, end: Germ) -> Germ:
    large, constant, small = end.split()
    if large:
        way = end.sign()
        outside = _beyond(integrals.outwards(curve, way)(None), end * way, True)
        return (end.zone.constant(integrals.improper(curve, base, way)) - outside) * way
    if not (way := small.sign()):
        return end.zone.constant(integrals.integral(curve, base, constant))
    germ = integrals.towards(curve, constant, fmpq(way))(None)
    sliver = _beyond(germ, raised(small * way, fmpq(-1)), True)
    return sliver * way + end.zone.constant(integrals.integral(curve, base, constant))


def _running_area(curve: Curve, lo: Germ, hi: Germ) -> Germ:
    base = next((constant for large, constant, _ in (lo.split(), hi.split()) if not large), fmpq(0))
    try:
        return _up_to(curve, base, hi) - _up_to(curve, base, lo)
    except Undefined:  # the bounds may never reach the place
        raise Undecided from None


def _running_total(curve: Curve, lo: Germ, hi: Germ) -> Germ:
    first = lo.number()
    if first is None or (k := as_integer(first)) is None or not hi.split()[0] or hi.sign() < 0:
        raise Undecided
    even, odd = (_beyond(each, hi, False) for each in series.summands(curve, 1, None))
    return even + odd + series.series(curve, k, 1)


def _running(op: str, curve: Curve, lo: Germ, hi: Germ) -> Germ:
    return (_running_area if op == "running area" else _running_total)(curve, lo, hi)
