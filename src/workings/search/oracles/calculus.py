"""SymPy's guesses for calculus: primitives, closed sums, other forms. All are proved afterwards."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

import sympy
from sympy.concrete.gosper import gosper_term
from sympy.integrals.manualintegrate import manualintegrate
from sympy.integrals.rationaltools import ratint

from workings.search.oracles.bridge import ARITHMETIC, FUNCTIONS, Bridge, NotCarried
from workings.terms.build import Integral, exp, log, variable
from workings.terms.operations import applied, varying
from workings.terms.tree import Num, Term, Var, fresh, rebuild

_P = ParamSpec("_P")
_T = TypeVar("_T")
_SMOOTH = FUNCTIONS.keys() - {"abs", "min", "max", "floor", "ceiling", "gamma", "pi"}
MAX_OPERATIONS = 20


def _guess(function: Callable[_P, _T]) -> Callable[_P, _T | None]:
    @wraps(function)
    def attempt(*args: _P.args, **options: _P.kwargs) -> _T | None:
        try:
            return function(*args, **options)
        except (NotCarried, sympy.polys.polyerrors.BasePolynomialError, NotImplementedError):
            return None

    return lru_cache(maxsize=2_000)(attempt)  # type: ignore[return-value]


class _Functions(Bridge):
    """Terms as real functions of `x`. The rest keeps its shape."""

    def __init__(self, x: Var, positive: frozenset[Term] = frozenset()) -> None:
        super().__init__()
        self.positive, self.variable = positive, x
        self.x = self.symbol(x)

    def new_symbol(self, term: Term, name: str) -> Any:
        kind = {"positive": True} if term in self.positive else {"real": True}
        if isinstance(term, Var) and term.domain.integer:
            kind["integer"] = True
        return sympy.Symbol(name, **kind)

    def across(self, term: Term) -> Any:
        if term.op == "pow" and term.args[0].free and varying(term, self.variable) == [False, True]:
            # SymPy would take (1 − p)ᵏ apart.
            return self.symbol(term.args[0]) ** self.across(term.args[1])
        moves = self.variable in term.free and term != self.variable
        if moves and term.op not in _SMOOTH:
            raise NotCarried
        is_plain = term.op in ARITHMETIC or (term.op == "pow" and isinstance(term.args[1], Num))
        is_open = moves or is_plain or isinstance(term, Num)
        return super().across(term) if is_open else self.symbol(term)

    def back(self, expression: Any) -> Term:
        """A function that the book has no name for is written as an integral."""
        name = type(expression).__name__
        if name == "Piecewise":  # the general case comes first
            return self.back(expression.args[0][0])
        if name not in ("bell", "uppergamma"):
            return super().back(expression)
        *a, y = args = list(map(self.back, expression.args))
        u = fresh(variable("u"), {var: None for arg in args for var in arg.free})
        if name == "bell":
            return Integral(exp(-(u**2)), (u, 0, y))
        return -Integral(u ** (a[0] - 1) * exp(-u), (u, 0, y))  # but for a constant


@_guess
def primitive(body: Term, t: Var, positive: frozenset[Term]) -> Term:
    functions = _Functions(t, positive)
    total, body = sympy.S.Zero, _with_powers_as_exps(body, t)
    for part in sympy.Add.make_args(sympy.expand_mul(functions.across(body))):
        constant, rest = part.as_independent(functions.x, as_Add=False)
        total += constant * _primitive(rest, functions.x)
    return functions.back(total)


def _with_powers_as_exps(term: Term, t: Var) -> Term:
    term = rebuild(term, tuple(_with_powers_as_exps(arg, t) for arg in term.args))
    is_exponential = term.op == "pow" and varying(term, t) == [False, True]
    return exp(term.args[1] * log(term.args[0])) if is_exponential else term


def _primitive(function: Any, x: Any) -> Any:
    powers = [each for each in sympy.Mul.make_args(function) if isinstance(each, sympy.exp)]
    factor = sympy.Mul(*(each for each in sympy.Mul.make_args(function) if each not in powers))
    exponent = sympy.Add(*(each.exp for each in powers)).as_poly(x)
    if exponent is None or exponent.degree() not in (1, 2):
        return _from_the_tables(function, x)
    if all(
        each.exp.is_Integer and each.exp > 0 for each in factor.atoms(sympy.Pow)
    ) and factor.is_polynomial(x):
        return _times_an_exponential(sympy.Poly(factor, x), exponent, sympy.Mul(*powers))
    base, power = factor.as_base_exp()
    if base != x or exponent.degree() != 1 or exponent.TC() != 0:
        return _from_the_tables(function, x)
    rate = -exponent.LC()
    return -sympy.uppergamma(power + 1, rate * x, evaluate=False) / (rate**power * rate)


def _from_the_tables(function: Any, x: Any) -> Any:
    """SymPy can search for minutes, so it is asked only what it answers at once."""
    factors = sympy.Mul.make_args(function)
    powers = [each for each in function.atoms(sympy.Pow) if not each.exp.is_Rational]
    is_nested = any(
        not each.args[0].is_rational_function(x) for each in function.atoms(sympy.Function)
    )
    if (powers and len(factors) > 1) or is_nested or sympy.count_ops(function) > MAX_OPERATIONS:
        raise NotCarried
    if function.is_rational_function(x):
        return ratint(function, x)
    exponentials = function.atoms(sympy.exp)
    if len(exponentials) == 1 and not (
        rest := function.subs(e := exponentials.pop(), u := sympy.Dummy())
    ).has(x):
        if (rate := e.exp.diff(x)).has(x) or not rest.is_rational_function(u):
            raise NotCarried
        return ratint(rest / (rate * u), u).subs(sympy.log(u), e.exp).subs(u, e)
    if any(
        sympy.degree(each.exp, x) > 1
        for each in function.atoms(sympy.exp)
        if each.exp.is_polynomial(x)
    ):
        raise NotCarried
    return manualintegrate(function, x)


def _times_an_exponential(factor: Any, exponent: Any, exponential: Any) -> Any:
    """By parts, until all that is left is Gauss's integral."""
    slope, found = exponent.diff().to_field(), sympy.S.Zero
    while not factor.is_zero and factor.degree() >= slope.degree():
        quotient, remainder = sympy.div(factor, slope)
        found, factor = found + quotient.as_expr() * exponential, remainder - quotient.diff()
    if factor.is_zero:
        return found
    a, b, c = exponent.all_coeffs()
    root, peak = sympy.sqrt(-a), sympy.cancel(-b / (2 * a))
    height = sympy.exp(sympy.cancel(c - b**2 / (4 * a)))
    area = sympy.Function("bell")(root * (exponent.gen - peak))
    return found + factor.as_expr() * height / root * area


@_guess
def difference_of(body: Term, k: Var) -> Term:
    """An F for which `body` is F(k + 1) − F(k)."""
    functions = _Functions(k)
    term = functions.across(body)
    if (ratio := gosper_term(term, functions.x)) is None:
        raise NotCarried
    return functions.back(sympy.factor(ratio * term))


@_guess
def growth(body: Term, k: Var) -> Term:
    """The ratio of each term to the one before, if that is rational in `k`."""
    functions = _Functions(k)
    if (ratio := sympy.hypersimp(functions.across(body), functions.x)) is None:
        raise NotCarried
    return functions.back(ratio)


@_guess
def shift_between(first: Term, second: Term, k: Var) -> int:
    """The c for which `first` at k + c has the poles that `second` has at k."""
    functions = _Functions(k)
    below = (sympy.denom(sympy.cancel(functions.across(each))) for each in (first, second))
    own, theirs = (sympy.Poly(each, functions.x).monic() for each in below)
    if (degree := own.degree()) < 1 or degree != theirs.degree():
        raise NotCarried
    shift = (theirs.nth(degree - 1) - own.nth(degree - 1)) / degree
    if not shift.is_Integer:
        raise NotCarried
    return int(shift)


@_guess
def constant_ratio(above: Term, below: Term, x: Var) -> Term:
    functions = _Functions(x)
    ratio = functions.across(above) / functions.across(below)
    ratio = sympy.cancel(sympy.powsimp(sympy.expand_func(sympy.combsimp(ratio))))
    if ratio.has(functions.x) or ratio == 0:
        raise NotCarried
    return functions.back(ratio)


@_guess
def cancelled(body: Term, x: Var, large: Term | None, opaque: tuple[Term, ...]) -> Term:
    """`body` in its lowest terms. With `large`, as a function of 1/`large`."""
    functions = _Functions(x)
    stand_ins = {each: fresh(variable(f"z{k}"), body.free) for k, each in enumerate(opaque)}

    def hidden(term: Term) -> Term:
        if term in stand_ins:
            return stand_ins[term]
        args = tuple(map(hidden, term.args)) if term.op in _SMOOTH else term.args
        return applied(term.op, *args) if term.op in _SMOOTH else term

    expression = functions.across(hidden(body))
    if large is not None:
        expression = expression.subs(
            functions.symbol(hidden(large)), 1 / functions.symbol(1 / large)
        )
    above, below = sympy.fraction(sympy.cancel(expression))
    result = functions.back(above) if below == 1 else functions.back(above) / functions.back(below)
    return result.subs({var: term for term, var in stand_ins.items()})
