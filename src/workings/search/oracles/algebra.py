"""Where SymPy works. It only suggests lines and factors, which are then proved like any others.

It sees rational functions of opaque symbols, so it applies no identity of log or exp that the
book has not derived.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

import sympy

from workings.kernel.derivation import Derivation
from workings.kernel.derivatives import (
    Derivatives,
    Through,
    derivatives_of,
    partials,
    stated_derivative,
    worked_out,
)
from workings.kernel.normal import MAX_DEGREE, canonical
from workings.kernel.rules import replaced
from workings.notation.tidying import tidy
from workings.search.indices import named, singled_out, sums_in
from workings.search.matching import differentiated_by, match
from workings.search.oracles.bridge import ARITHMETIC, Bridge, NotCarried
from workings.terms.build import Eq, reals
from workings.terms.tree import Num, Term, Var, binder, rebuild


def derivatives_taken(term: Term, cited: Sequence[Derivation]) -> Term:
    """`term` with its derivatives worked out, and tidied as SymPy tidies."""
    laws = [each.claim for each in cited if not stated_derivative(each)]
    by_sympy = partial(
        _derivative, derivatives=derivatives_of(cited), through=differentiated_by(laws)
    )
    return _as_cited(worked_out(term, by_sympy), laws)


def entry_derivatives_taken(term: Term, cited: Sequence[Derivation]) -> Term:
    """As `derivatives_taken`, less the indicators that a derivative by one entry leaves."""
    return _sifted(tidy(derivatives_taken(term, cited)))


def _as_cited(term: Term, laws: list[Term]) -> Term:
    term = rebuild(term, tuple(_as_cited(arg, laws) for arg in term.args))
    for law in laws if term.op == "diff" else ():
        if law.op == "eq" and (values := match(law.left, term, {})):
            return law.right.subs(values)
    return term


def _sifted(term: Term) -> Term:
    """It takes the chosen index to be in range. If it is not, the step is not proved."""
    term = rebuild(term, tuple(map(_sifted, term.args)))
    if term.op != "sum" or "indicator" not in term.shape.operations:
        return term
    result = canonical(term)
    for summation in sums_in(term):
        function = binder(summation)
        if found := singled_out(function.body, function.variable):
            result = replaced(result, summation, function(found[1]))
    return named(expanded(canonical(result)), tuple(term.free))


def _derivative(term: Term, x: Var, derivatives: Derivatives, through: Through) -> Term:
    bridge = _Rational(x, derivatives, through)
    return bridge.back(sympy.diff(bridge.across(term), bridge.symbol(x)))


def solved(equation: Term, unknown: Var) -> Term:
    if equation.op != "eq":
        raise ValueError("solve needs an equation on the line above")
    bridge = _Rational(unknown, None)
    roots = sympy.solve(bridge.across(equation.left - equation.right), bridge.symbol(unknown))
    if len(roots) != 1:
        raise ValueError(f"SymPy finds {len(roots)} solutions for {unknown.name}, not one")
    return Eq(unknown, bridge.back(roots[0]))


@lru_cache(maxsize=5_000)
def expanded(term: Term) -> Term:
    """`term` multiplied out, with common factors cancelled."""
    bridge = _Rational(_UNUSED, None)
    with suppress(NotCarried):
        return bridge.back(sympy.expand(sympy.cancel(bridge.across(term))))
    return term


@lru_cache(maxsize=5_000)
def factors(term: Term) -> list[tuple[Term, int]]:
    """Small primes and polynomials whose powers multiply to ±`term`."""
    bridge = _Rational(_UNUSED, None)
    found: list[tuple[Any, int]] = []
    with suppress(NotCarried, sympy.PolynomialError):
        for part, sign in zip(
            sympy.fraction(sympy.together(bridge.across(term))), (1, -1), strict=True
        ):
            content, polynomials = sympy.factor_list(part)
            primes = sympy.factorrat(abs(content), limit=1_000).items()
            found += [(sympy.sympify(each), sign * int(k)) for each, k in (*primes, *polynomials)]
        return [(bridge.back(each), power) for each, power in found]
    return [(term, 1)]


_UNUSED = Var("#unused", reals, "#")


class _Rational(Bridge):
    """Terms as rational functions of `x`, and of functions with known derivatives."""

    def __init__(
        self, x: Var, derivatives: Derivatives | None, through: Through = frozenset()
    ) -> None:
        super().__init__()
        self.x, self.derivatives, self.through = x, derivatives, through

    def across(self, term: Term) -> Any:
        if self.derivatives is not None and term.free and self.x not in term.free:
            return self.symbol(term)  # a constant keeps the shape that its author gave it
        if isinstance(term, Num) or term.op in ARITHMETIC or _is_integer_power(term):
            return super().across(term)
        if self.x not in term.free or term == self.x:
            return self.symbol(term)
        if self.derivatives is None:
            raise ValueError(f"solve handles equations that are rational in {self.x.name}")
        return self._function(term, self.derivatives)

    def _function(self, term: Term, known: Derivatives) -> Any:
        """`term` as a function that SymPy knows by its partial derivatives alone."""
        inside = partial(_derivative, x=self.x, derivatives=known, through=self.through)
        inner = partials(term, self.x, known, inside, self.through)
        if inner is None:
            raise NotCarried(
                f"to differentiate {term.op}, cite its derivative too, "
                f"as in .derive(differentiate, {term.op}_derivative)"
            )
        derivatives = [self.symbol(each) for _, each in inner]
        methods = {"fdiff": lambda _, argindex=1: derivatives[argindex - 1]}
        function = type(f"{self.symbol(term).name}f", (sympy.Function,), methods)
        applied = function(*(self.across(arg) for arg, _ in inner))
        self.meanings[applied] = term
        return applied


def _is_integer_power(term: Term) -> bool:
    match term.op, term.args:
        case "pow", (_, Num(value=k)):
            return k.denominator == 1 and abs(k) <= MAX_DEGREE
    return False
