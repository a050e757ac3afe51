"""How fast a term grows as x goes to ∞, however it is spelt. Nothing here proves anything."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from itertools import product
from typing import NamedTuple

from workings.kernel import normal
from workings.kernel.normal import canonical, polynomial, value_of
from workings.terms.build import exp, log
from workings.terms.tree import ONE, ZERO, Num, Op, Term, Var

MAX_PARTS = 8


class Order(NamedTuple):
    """exp(`exponent`) x^`power` (log x)^`logs`, with the most telling part first."""

    exponent: Term = ZERO
    power: Term = ZERO
    logs: Term = ZERO

    def times(self, other: Order, k: Term | int = 1) -> Order:
        """This times the `k`th power of `other`."""
        return Order(*(canonical(a + k * b) for a, b in zip(self, other, strict=True)))


CONSTANT = Order()


class _Unknown(Exception):
    pass


Part = tuple[Order, Term]  # an order of growth, times a term that converges


def by_growth(body: Term, x: Var, is_positive: Callable[[Term], object]) -> Term | None:
    """`body` as the standard limits and terms that converge, if it has a log or an exp."""
    growth = _Growth(x, is_positive)
    with suppress(_Unknown):
        parts = growth.parts(body)
        if any(order.exponent != ZERO or order.logs != ZERO for order, _ in parts):
            return growth.total(parts)
    return None


def _times(a: Term, b: Term) -> Term:
    return b if a == ONE else a if b == ONE else a * b


def _raised(base: Term, power: Fraction) -> Term:
    return base if power == 1 else base**power


def _collected(parts: Iterable[Part]) -> list[Part]:
    found: dict[Order, Term] = {}
    for order, rest in parts:
        found[order] = found[order] + rest if order in found else rest
    if len(found) > MAX_PARTS:
        raise _Unknown
    return [(order, rest) for order, rest in found.items() if polynomial(rest)]


class _Growth:
    def __init__(self, x: Var, is_positive: Callable[[Term], object]) -> None:
        self.x, self.is_positive = x, is_positive

    def parts(self, term: Term) -> list[Part]:
        """They add up to `term`."""
        x = self.x
        if x not in term.free:
            return _collected([(CONSTANT, term)])
        match term.op, term.args:
            case "variable", _:
                return [(Order(power=ONE), ONE)]
            case "neg", (a,):
                return [(order, -rest) for order, rest in self.parts(a)]
            case (("add" | "sub") as op, (a, b)):
                return _collected(self.parts(a) + self.parts(b if op == "add" else -b))
            case "mul", (a, b):
                pairs = product(self.parts(a), self.parts(b))
                return _collected((p.times(q), _times(r, s)) for (p, r), (q, s) in pairs)
            case "div", (a, b):
                below, s = self.as_one(b)
                return [(p.times(below, -1), r if s == ONE else r / s) for p, r in self.parts(a)]
            case "sqrt", (a,):
                return self.parts(a ** Fraction(1, 2))
            case "pow", (a, Num(value=k)) if k in range(2, MAX_PARTS):
                return self.parts(a * a ** (k - 1) if k > 2 else a * a)
            case "pow", (a, k) if x not in k.free:
                order, rest = self.as_one(a)
                return [(CONSTANT.times(order, k), rest if rest == ONE else rest**k)]
            case "pow", (a, k):
                return self.parts(exp(k * log(a)))
            case "logb", (a, base):
                return self.parts(log(a) / log(base))
            case "log", (a,) if a == x:
                return [(Order(logs=ONE), ONE)]
            case "log", (a,) if (part := self.as_one(a))[0].logs == ZERO:
                order, rest = part
                leading = self.parts(canonical(order.exponent + order.power * log(x)))
                return _collected(leading + ([] if rest == ONE else [(CONSTANT, log(rest))]))
            case "exp", (a,):
                with suppress(_Unknown):
                    return [(CONSTANT, exp(self.total(self.parts(a))))]
                self.leading(a)  # only a polynomial is understood
                start = canonical(a.subs({x: 0}))
                return [(Order(canonical(a - start)), ONE if start == ZERO else exp(start))]
        raise _Unknown

    def as_one(self, term: Term) -> Part:
        """With the order of its greatest part."""
        parts = self.parts(term)
        orders = [order for order, _ in parts] or [CONSTANT]
        top = reduce(lambda a, b: a if self.vanishes(b.times(a, -1)) else b, orders)
        return top, self.total([(order.times(top, -1), rest) for order, rest in parts])

    def total(self, parts: list[Part]) -> Term:
        return reduce(Term.__add__, [self.bounded(*each) for each in parts] or [ZERO])

    def leading(self, term: Term) -> tuple[int, Term]:
        """The degree of a polynomial in x, and its leading coefficient."""
        by_degree: dict[int, normal.Poly] = {}
        for monomial, coefficient in polynomial(term).items():
            others = frozenset(each for each in monomial if each[0] != self.x)
            if any(self.x in base.free for base, _ in others):
                raise _Unknown
            by_degree.setdefault(dict(monomial).get(self.x, 0), {})[others] = coefficient
        degree = max(by_degree, default=0)
        return degree, normal.to_term(by_degree.get(degree, {}))

    def vanishes(self, order: Order) -> bool:
        telling = (self.leading(order.exponent)[1], order.power, order.logs)
        return bool(self.is_positive(-next((each for each in telling if each != ZERO), ZERO)))

    def bounded(self, order: Order, rest: Term) -> Term:
        """The product, in the shapes that the lemmas on growth have."""
        if order == CONSTANT:
            return rest
        x, logs = self.x, value_of(polynomial(order.logs))
        if logs is None or logs < 0 or not self.vanishes(order):
            raise _Unknown
        if order.exponent == ZERO:
            power = canonical(-order.power / Num(logs or Fraction(1)))
            below = x if power == ONE else x**power
            return _times(_raised(log(x) / below, logs) if logs else 1 / below, rest)
        degree, coefficient = self.leading(order.exponent)
        rate = canonical(-coefficient) if degree == 1 else ONE
        if degree > 1:
            rest = _times(exp(order.exponent + x), rest)
        if logs:
            rest = _times(_raised(log(x) / x, logs), rest)
        power = Op("pow", (x, canonical(order.power + order.logs)))
        return _times(power * exp(-Op("mul", (rate, x))), rest)
