"""Terms to SymPy's expressions and back. A subclass says what SymPy is not to look inside."""

from __future__ import annotations

import operator
from fractions import Fraction
from functools import partial, reduce
from typing import Any

import sympy

from workings.terms.build import exp, pi
from workings.terms.operations import applied
from workings.terms.tree import Num, Term

ARITHMETIC = {name: getattr(operator, name) for name in ("add", "sub", "mul", "neg")}
ARITHMETIC["div"] = operator.truediv
_SAME_NAME = ("exp", "log", "sin", "cos", "floor", "ceiling", "gamma", "factorial", "binomial")
_NAMED = {name: getattr(sympy, name) for name in _SAME_NAME}
_NAMED |= {"abs": sympy.Abs, "min": sympy.Min, "max": sympy.Max}
FUNCTIONS: dict[str, Any] = {**ARITHMETIC, **_NAMED, "pow": sympy.Pow, "sqrt": sympy.sqrt}
FUNCTIONS["pi"] = lambda: sympy.pi
FUNCTIONS["logb"] = lambda x, base: sympy.log(x) / sympy.log(base)
_NAMES = {function: name for name, function in _NAMED.items()}


class NotCarried(ValueError):
    """One side has something for which the other has no equal."""


class Bridge:
    def __init__(self) -> None:
        self.symbols: dict[Term, Any] = {}
        self.meanings: dict[Any, Term] = {}

    def symbol(self, term: Term) -> Any:
        """It stands for `term`, whatever that is."""
        if term not in self.symbols:
            self.symbols[term] = self.new_symbol(term, f"s{len(self.symbols):04}")
            self.meanings[self.symbols[term]] = term
        return self.symbols[term]

    def new_symbol(self, term: Term, name: str) -> Any:
        return sympy.Symbol(name)

    def across(self, term: Term) -> Any:
        if isinstance(term, Num):
            return sympy.Rational(term.value.numerator, term.value.denominator)
        if term.op not in FUNCTIONS:
            raise NotCarried(f"SymPy has no equal of `{term.op}`")
        return FUNCTIONS[term.op](*map(self.across, term.args))

    def back(self, expression: Any) -> Term:
        """In the shape that a person would write: with minus signs and fractions."""
        if expression in self.meanings:
            return self.meanings[expression]
        if expression.is_Rational:
            return Num(Fraction(int(expression.p), int(expression.q)))
        if expression in (sympy.pi, sympy.E):
            return pi if expression == sympy.pi else exp(1)
        if expression.is_Add:
            first, *rest = expression.as_ordered_terms()
            total = self.back(first)
            for each in rest:
                total = total - self.back(-each) if _is_negated(each) else total + self.back(each)
            return total
        if expression.is_Mul or expression.is_Pow:
            return self._product(expression)
        name = _NAMES.get(type(expression))
        if name in ("min", "max"):
            return reduce(partial(applied, name), map(self.back, expression.args))
        if name and not (name == "log" and len(expression.args) > 1):
            return applied(name, *map(self.back, expression.args))
        raise NotCarried(f"Workings has no equal of `{type(expression).__name__}`: {expression}")

    def _product(self, expression: Any) -> Term:
        if _is_negated(expression):
            return -self.back(-expression)
        pairs = map(_as_fraction, sympy.Mul.make_args(expression))
        above, below = (sympy.Mul(*each) for each in zip(*pairs, strict=True))
        if below != 1:
            return self.back(above) / self.back(below)
        if expression.is_Mul:
            return reduce(Term.__mul__, map(self.back, expression.as_ordered_factors()))
        return self.back(expression.base) ** self.back(expression.exp)


def _is_negated(expression: Any) -> bool:
    return bool(expression.as_coeff_Mul(rational=True)[0].is_negative)


def _as_fraction(factor: Any) -> tuple[Any, Any]:
    """Unlike SymPy's own, it leaves exp(−x) and 2⁻ˣ as they are."""
    if factor.is_Rational:
        return factor.p, factor.q
    is_below = factor.is_Pow and factor.exp.is_Rational and factor.exp < 0
    return (1, factor.base**-factor.exp) if is_below else (factor, 1)
