"""The public bridge to SymPy keeps values, and refuses what it cannot carry."""

import math
import random
from fractions import Fraction

import pytest
import sympy

import workings as w
from workings.functions import cos, sin
from workings.matrices import matrix, trace
from workings.probability import E, random_variable
from workings.sympy import NotCarried, from_sympy, to_sympy

x, a, n = w.variable("x"), w.variable("a", w.positive), w.variable("n", w.integers(1))
i, t = w.variable("i", w.integers(1, n)), w.variable("t", w.positive)
X, A = sympy.Symbol("x", real=True), sympy.Symbol("a", positive=True)
N, K = sympy.Symbol("n", integer=True, positive=True), sympy.Symbol("k", integer=True)

SHAPES = [
    lambda u, v: u + v, lambda u, v: u - v, lambda u, v: u * v, lambda u, v: u / (1 + v**2),
    lambda u, v: -u, lambda u, v: w.exp(sin(u)), lambda u, v: w.log(a + u**2, 2),
    lambda u, v: w.sqrt(w.Abs(u)), lambda u, v: w.Max(u, v), lambda u, v: a ** cos(v),
    lambda u, v: w.Piecewise((u, x > a), (v, True)), lambda u, v: w.Sum(u / i, i),
    lambda u, v: w.Product(cos(u) + i, i), lambda u, v: u * w.indicator(x < 1),
    lambda u, v: u + w.binomial(n + 2, n) / w.factorial(n), lambda u, v: u * w.floor(x),
    lambda u, v: u + w.diff(x**3 * a, x), lambda u, v: u * w.Integral(w.Abs(t), (t, -1, 2)),
]  # fmt: skip


def random_term(chance, depth):
    if not depth:
        return chance.choice([x, a, n, w.Rational(-2, 3), w.pi])
    return chance.choice(SHAPES)(random_term(chance, depth - 1), random_term(chance, depth - 1))


@pytest.mark.parametrize("seed", range(40))
def test_the_round_trip_keeps_the_value(seed):
    chance = random.Random(seed)
    term = random_term(chance, 2)
    point = {"x": Fraction(chance.randint(-20, 20), 7), "a": Fraction(5, 4), "n": 3}

    def value(term):
        return float(w.evaluate(term, **{var.name: point[var.name] for var in term.free}))

    theirs = to_sympy(term)
    there = theirs.doit().subs({X: point["x"], A: point["a"], N: 3}).doit()
    assert math.isclose(float(there), value(term), rel_tol=1e-6, abs_tol=1e-9)
    assert math.isclose(value(from_sympy(theirs)), value(term), rel_tol=1e-6, abs_tol=1e-9)


@pytest.mark.parametrize(
    "expression",
    [
        sympy.Eq(sympy.Sum(X**K / sympy.factorial(K), (K, 0, sympy.oo)), sympy.exp(X)),
        sympy.Integral(sympy.exp(-(X**2)), (X, -sympy.oo, sympy.oo)),
        sympy.Limit(sympy.sin(X) / X, X, 0, "+-"),
        sympy.Limit(1 / X, X, -sympy.oo),
        sympy.Implies(X > 1, sympy.Or(X < A, sympy.Ne(A, 2))),
        sympy.Sum(sympy.IndexedBase("p", positive=True)[K], (K, 1, N)),
    ],
    ids=str,
)
def test_an_expression_comes_back(expression):
    assert to_sympy(from_sympy(expression)) == expression


def test_assumptions_become_domains_and_other_bounds_become_hypotheses():
    assert list(from_sympy(A + N).free) == [a, n]
    p = w.variable("p", w.between(0, 1))
    its = sympy.Symbol("p", positive=True)
    assert to_sympy(w.prove(p**2 < p)) == sympy.Implies(its < 1, its**2 < its)


@pytest.mark.parametrize(
    ("carry", "thing", "named"),
    [
        (from_sympy, sympy.Symbol("z") + 1, "z may be complex"),
        (from_sympy, sympy.Symbol("m", odd=True), "on m"),
        (from_sympy, sympy.Symbol("m", real=True, nonzero=True), "on m"),
        (from_sympy, X * 0.1, "float"),
        (from_sympy, sympy.erf(X), "erf"),
        (from_sympy, sympy.I * X, "ImaginaryUnit"),
        (from_sympy, sympy.Integral(X, X), "both of its ends"),
        (from_sympy, sympy.Sum(K, (K, 3, N)), "backwards"),
        (from_sympy, X + sympy.Symbol("x", positive=True), "both called x"),
        (to_sympy, w.Sum(i, (i, 3, n)), "backwards"),
        (to_sympy, E(random_variable("X")), "expectation"),
        (to_sympy, trace(matrix("M", n, n)), "trace"),
    ],
)
def test_what_has_no_exact_equal_is_refused_by_name(carry, thing, named):
    with pytest.raises(NotCarried, match=named):
        carry(thing)
