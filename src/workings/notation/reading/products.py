"""Arithmetic as a blackboard has it: what a product or a power is depends on the shapes."""

from __future__ import annotations

from fractions import Fraction
from functools import reduce

from workings.notation.reading.errors import MAX_DIGITS, MAX_ORDER, TOO_BIG
from workings.terms import build, linear
from workings.terms.tree import ONE, ZERO, Num, Op, Term, arithmetic, dimensions

# The size of a bare I, until the matrix beside it gives one.
UNSIZED = build.variable("an unknown size", build.integers(1), latex="?")
IDENTITY = linear.eye(UNSIZED)


def filled_with(value: Term, size: tuple[Term, Term] = (UNSIZED, ONE)) -> Term:
    return linear.tabulated(size, lambda *_: value)


def fitted(left: Term, right: Term, is_product: bool = False) -> tuple[Term, Term]:
    one, other = dimensions(left), dimensions(right)
    zeros = () if is_product else (ZERO, filled_with(ZERO))
    if one and right in zeros and left not in zeros:
        return left, filled_with(ZERO, one)
    if other and left in zeros and right not in zeros:
        return filled_with(ZERO, other), right
    if not one or not other:
        return left, right
    return left.subs({UNSIZED: other[0]}), right.subs({UNSIZED: one[1 if is_product else 0]})


def combined(sign: str, left: Term, right: Term) -> Term:
    """`sign` is empty where the two stand side by side."""
    if sign in ("+", "-", "/", "*"):
        op = {"+": "add", "-": "sub", "/": "div", "*": "mul"}[sign]
        return _checked(arithmetic(op, *fitted(left, right, is_product=sign in "/*")))
    one, other = dimensions(left), dimensions(right)
    if sign == r"\cdot" and one and one == other and one[1] == ONE:
        return left.T @ right
    if sign == "@" or (one and other):
        left, right = fitted(left, right, is_product=True)
        return left @ right
    return _checked(left * right)


def raised(base: Term, exponent: Term) -> Term:
    if not dimensions(base):
        return _checked(base**exponent)
    if constant(exponent) == -1:
        return linear.inverse(base)
    if not isinstance(exponent, Num) or exponent.value not in range(1, MAX_ORDER + 1):
        raise TypeError(f"a matrix takes only the powers -1, and 1 to {MAX_ORDER}")
    return reduce(Term.__matmul__, [base] * int(exponent.value))


def power_of_e(exponent: Term) -> Term:
    """It prints as it was written."""
    return Op("exp", build.exp(exponent).args, bare=True)


def _checked(term: Term) -> Term:
    constant(term)
    return term


def constant(term: Term) -> Fraction | None:
    """The value of plain arithmetic on numbers, refused if it would be too long to write."""
    if isinstance(term, Num):
        return term.value
    if term.free or term.op not in ("add", "sub", "mul", "div", "pow", "neg"):
        return None
    values = [constant(arg) for arg in term.args]
    x, y = values[0], values[-1]
    if x is None or y is None or (term.op == "div" and not y):
        return None
    if term.op == "pow":
        size = max(abs(x.numerator), x.denominator).bit_length() - 1
        if size * abs(y) > MAX_DIGITS * 10 // 3:
            raise TypeError(TOO_BIG)
        return x**y.numerator if size and y.denominator == 1 else None
    if term.op == "div":
        return x / y
    return {"add": x + y, "sub": x - y, "mul": x * y, "neg": -x}[term.op]
