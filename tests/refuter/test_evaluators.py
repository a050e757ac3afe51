"""Every operation has an evaluator, and the evaluators agree with Python's floating point."""

import math
from fractions import Fraction

import pytest
from flint import fmpq

from workings.refuter.evaluate import Truth, truth, value
from workings.refuter.family import Family
from workings.refuter.numbers import NoEvaluator, Undefined
from workings.terms import operations
from workings.terms.build import (
    Abs,
    Eq,
    ForAll,
    Integral,
    Limit,
    Max,
    Min,
    Piecewise,
    Sum,
    define,
    diff,
    family,
    indicator,
    integers,
    log,
    oo,
    pi,
    variable,
)
from workings.terms.tree import FORMULAS, Lambda, Op, arithmetic

x, t = variable("x"), variable("t")
n = variable("n", integers(1))
i, j = variable("i", integers(1, n)), variable("j", integers(1, n))
a = family("a", integers(1, n))
POINT = {x: fmpq(2), n: fmpq(2), a: Family({(1,): fmpq(3), (2,): fmpq(1, 2)})}

EXAMPLES = {
    **{op: (Op(op, (x, x + 1)), op in ("ne", "lt", "le")) for op in operations.RELATIONS},
    "integer": (Op("integer", (x / 3,)), False),
    "exists": (Op("exists", (1 / x,)), True),
    "and": (Op("and", (x > 0, x > 2)), False),
    "or": (Op("or", (x > 2, x > 0)), True),
    "not": (Op("not", (x > 0,)), False),
    "implies": (Op("implies", (x > 0, x > 2)), False),
    "iff": (Op("iff", (x < 0, x > 2)), True),
    "forall": (ForAll(a[i] > 1, i), False),
    "ite": (Piecewise((5, x > 2), (7, True)), 7),
    "when": (Op("when", (x > 0, x)), 2),
    "indicator": (indicator(x > 0), 1),
    "sum": (Sum(a[i], i), 3.5),
    "product": (Op("product", Sum(a[i], i).args), 1.5),
    "integral": (Integral(t * t, (t, 0, x)), 8 / 3),
    "greatest": (Max(a[i], (i, 1, n)), 3),
    "least": (Min(a[i], (i, 1, n)), 0.5),
    "limit": (Limit((t * t - x * x) / (t - x), t, x), 4),
    "limit_above": (Limit(Abs(t) / t, t, 0, "+"), 1),
    "limit_below": (Limit(Abs(t) / t, t, 0, "-"), -1),
    "limit_up": (Limit((1 + x / t) ** t, t, oo), math.exp(2)),
    "limit_down": (Limit(Abs(t) / (x * t + 1), t, -oo), -0.5),
    "converges": (Op("converges", (Limit(1 / t, t, 0),)), False),
    "diff": (diff(x**3, x), 12),
    "call": (define("f(#1)", t * t, t)(x + 1), 9),
    "entry": (a[n], 0.5),
    "inverse_entry": (Op("inverse_entry", (Lambda((i, j), a[i] ** j), n, n, n - 1)), 2 / 15),
}
FLOATS = {
    "exp": math.exp,
    "log": math.log,
    "sqrt": math.sqrt,
    "sin": math.sin,
    "cos": math.cos,
    "gamma": math.gamma,
    "abs": abs,
}


@pytest.mark.parametrize("op", sorted(operations.FORMS))
def test_every_operation_has_an_evaluator(op):
    if operations.FORMS[op] == "function":
        term = arithmetic(op, *(x for _ in range(operations.FUNCTIONS[op].arity)))
        assert math.isfinite(float(value(term, POINT)))
        return
    term, expected = EXAMPLES[op]
    assert term.op == op
    if op in FORMULAS:
        assert truth(term, POINT) == (Truth.TRUE if expected else Truth.FALSE)
    else:
        assert float(value(term, POINT)) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("evaluate", "term"),
    [
        (truth, Op("prime", (x,))),
        (truth, x + 1),
        (truth, Op("or", (x > 0, Op("prime", (x,))))),
        (value, Op("mystery", (x,))),
        (value, x > 0),
        (value, Integral(Op("mystery", (t,)), (t, 0, 0))),
        (value, diff(Op("mystery", (x,)), x)),
    ],
)
def test_an_unknown_operation_raises(evaluate, term):
    with pytest.raises(NoEvaluator):
        evaluate(term, POINT)


@pytest.mark.parametrize("name", FLOATS)
def test_values_slopes_and_areas_agree_with_floating_point(name):
    f, at, h = FLOATS[name], {x: fmpq(7, 10)}, 1e-5
    term = arithmetic(name, 2 * x)
    assert float(value(term, at)) == pytest.approx(f(1.4))
    assert float(value(diff(term, x), at)) == pytest.approx((f(1.4 + h) - f(1.4 - h)) / h)
    area = Integral(arithmetic(name, t), (t, 1, 2))
    midpoints = sum(f(1 + (k + 0.5) / 1000) for k in range(1000)) / 1000
    assert float(value(area, {})) == pytest.approx(midpoints)


def test_sine_and_cosine_are_exact_at_zero_and_never_falsely_certain():
    sin, cos = arithmetic("sin", x), arithmetic("cos", x)
    assert (value(sin, {x: fmpq(0)}), value(cos, {x: fmpq(0)})) == (0, 1)
    assert truth(Eq(diff(sin, x, 2), -sin), POINT) == Truth.NEARLY_TRUE
    assert truth(Eq(diff(cos, x), sin), POINT) == Truth.FALSE
    assert truth(arithmetic("sin", pi) > 0, {}) == Truth.NEARLY_FALSE


def test_whole_numbers_stay_exact():
    assert value(n / 3 + n**-1, POINT) == fmpq(7, 6)
    assert isinstance(value(Sum(i, i), POINT), fmpq)
    assert value(a[n / 2], POINT) == 3
    with pytest.raises(Undefined, match="out of range"):
        value(a[n / 4], POINT)


def test_a_remembered_value_is_never_used_for_other_inputs():
    total = Sum(a[i] * x, i)
    for k in range(300):  # each point is dropped at once, so the next may take its address
        point = {x: fmpq(k, 7), n: fmpq(1), a: Family({(1,): fmpq(k + 1)})}
        assert value(total, point) == fmpq(k * (k + 1), 7)


def test_a_family_given_by_a_formula_keeps_the_index_that_it_was_made_at():
    total = define("S(#1)", Sum(a[i], i), a)
    assert value(Sum(total(Lambda((i,), i * j)), j), POINT) == (1 + 2) * (1 + 2)


def test_an_argument_must_be_defined_even_if_it_is_not_used():
    first = define("g(#1, #2)", x, x, t)
    with pytest.raises(Undefined, match="log of 0") as error:
        value(first(1, log(x - 2)), POINT)
    assert error.value.term == log(x - 2)


def test_a_rational_root_is_exact():
    assert value((x / 18) ** Fraction(1, 2), POINT) == fmpq(1, 3)
