"""The rules for limits, integrals, ranges and numbers, each used rightly and then wrongly."""

import pytest

from workings import (
    Abs,
    Eq,
    Implies,
    Integral,
    Limit,
    Rational,
    Sum,
    ceiling,
    diff,
    exp,
    factorial,
    floor,
    integers,
    log,
    oo,
    sqrt,
    starting_fact,
    variable,
)
from workings.kernel import analysis, balls, rules
from workings.kernel.analysis import tends
from workings.kernel.context import Context, Goal
from workings.kernel.defined import definedness
from workings.kernel.proof import Proof, check, infer
from workings.kernel.rules import Misapplied
from workings.terms.build import converges
from workings.terms.tree import ONE, ZERO, Lambda

x, y, k = variable("x"), variable("y"), variable("k", integers())
HALF = Rational(1, 2)


def holds(goals):
    return all(check(goal, Proof()) for goal in goals)


def applies(rule, *args, known=(), context=None):
    """Whether arithmetic gives every premise from what is `known`."""
    try:
        return holds(infer((context or Context()).assume(*known), rule, args).premises)
    except Misapplied:
        return False


def of_x(body):
    return Lambda((x,), body)


@pytest.mark.parametrize(
    ("body", "side", "is_right"),
    [(sqrt(x), "+", True), (sqrt(x), "", False), (log(x), "+", False), (floor(x), "+", False)],
)
def test_a_limit_passes_only_inside_what_is_continuous_and_defined(body, side, is_right):
    known = [tends(Limit(x, x, 0, side), ZERO)]
    assert applies(analysis.continuity, Limit(body, x, 0, side), (ZERO,), known=known) == is_right


def test_a_limit_does_not_pass_inside_a_sum_that_grows():
    j = variable("j", integers())
    zeros = (Lambda((j,), ZERO),)
    known = [tends(Limit(1 / k, k, oo), ZERO)]
    assert applies(analysis.continuity, Limit(Sum(1 / k, (j, 1, 3)), k, oo), zeros, known=known)
    assert not applies(analysis.continuity, Limit(Sum(1 / k, (j, 1, k)), k, oo), zeros, known=known)


@pytest.mark.parametrize("side", ["+", "-", ""])
def test_a_squeeze_holds_on_the_side_of_its_limit(side):
    known = [tends(Limit(ONE, x, 0, side), ONE)]
    args = Limit(Abs(x) / x, x, 0, side), of_x(ONE), of_x(ONE), ONE
    assert applies(analysis.squeeze, *args, known=known) == (side == "+")


def test_the_limit_of_a_sequence_is_not_that_of_a_function():
    over_integers, over_reals = (Limit(floor(each) - each, each, oo) for each in (k, x))
    known = [converges(over_integers), converges(over_reals)]
    known += [tends(Limit(1 / each, each, oo), ZERO) for each in (k, x)]
    assert applies(analysis.compose, over_integers, over_reals, of_x(x), known=known)
    assert not applies(analysis.compose, over_reals, over_integers, of_x(x), known=known)


def test_an_inner_function_keeps_off_the_point_of_the_outer_limit():
    outer = Limit(y / y, y, 0)
    for inner in (x, 0 * x):
        known = [converges(outer), tends(Limit(inner, x, 0), ZERO)]
        args = Limit(inner / inner, x, 0), outer, of_x(inner)
        assert applies(analysis.compose, *args, known=known) == (inner == x)


def test_how_near_is_near_enough_cannot_turn_on_a_later_variable():
    known = [tends(Limit(1 - x, x, 0), ONE), tends(Limit(-x, x, 0), ZERO)]
    near, _ = Context().assume(*known).approach(Limit(x, x, 0))
    assert applies(analysis.eventually, x, 1 - x, ONE, context=near)
    assert not applies(analysis.eventually, x, -x, ZERO, context=near)
    with pytest.raises(Misapplied):
        infer(near.declare([k]), analysis.eventually, (x, 1 - k * x, ONE))
    assert not applies(analysis.eventually, x, 1 - x, ONE, context=Context((x,)), known=known)


@pytest.mark.parametrize("point", [0, 1])
def test_a_corner_has_no_slope(point):
    limit = Limit((Abs(x) - Abs(point)) / (x - point), x, point)
    assert applies(analysis.difference_quotient, limit, of_x(Abs(x))) == (point == 1)


def test_a_primitive_is_continuous_from_end_to_end():
    def by(primitive, integral):
        rate = Eq(diff(primitive, x), integral.args[0](x))
        goals = infer(Context(), analysis.fundamental_theorem, (integral, of_x(primitive))).premises
        assert goals[0].claim == rate
        return holds(goals[1:])

    assert by(-1 / x, Integral(1 / x**2, (x, 1, 2)))
    assert not by(-1 / x, Integral(1 / x**2, (x, -1, 1)))
    assert not by(x + Abs(x) / x, Integral(1, (x, 0, 1)))


@pytest.mark.parametrize(
    ("body", "converge"),
    [
        (1 / sqrt(x), True),
        (1 / sqrt(x) / sqrt(1 - x), True),
        (1 / x, False),
        (1 / sqrt(x) / sqrt(x), False),
        (sqrt(x) / (1 - x), False),
        (1 / (x - HALF), False),
    ],
)
def test_an_integral_is_defined_only_if_it_converges(body, converge):
    assert holds(definedness(Context(), Integral(body, (x, 0, 1)))) == converge


def test_a_range_is_shifted_by_a_whole_number_and_split_inside_itself():
    whole, area = Sum(k, (k, 1, 5)), Integral(1 / x, (x, 1, 2))
    assert applies(rules.shift, whole, ONE)
    assert not applies(rules.shift, whole, HALF)
    assert all(applies(rules.split, whole, Rational(at)) for at in (0, 5))
    assert not any(applies(rules.split, whole, at) for at in (-ONE, HALF, Rational(6)))
    assert applies(rules.split, area, HALF)
    assert not applies(rules.split, area, -ONE)


def test_a_limit_has_a_sign_only_if_it_converges_and_never_a_strict_one():
    limit = Limit(1 / x, x, oo)
    assert applies(rules.termwise, limit, "ge", known=[converges(limit)])
    assert not applies(rules.termwise, limit, "ge")
    assert not applies(rules.termwise, limit, "gt", known=[converges(limit)])


def test_limits_with_one_value_need_not_converge_together():
    limit, other = Limit(2 * x - x * 2, x, oo), Limit(x, x, oo)
    context = Context().assume(converges(limit), Eq(limit, other))
    same = infer(context, rules.rewrite, (converges(limit), ((limit, other),))).conclusion
    assert not holds([Goal(context.assume(same), converges(other))])


def test_a_result_says_that_a_limit_converges_only_where_it_speaks_of_it():
    limit = Limit(exp(-y * x), x, oo)
    for claim, says in ((Eq(limit, 0), True), (Implies(y > 0, Eq(limit, 0)), False)):
        context = Context((y,))
        fact = infer(context, rules.cite, (starting_fact(claim), {y: y}, frozenset())).conclusion
        assert holds([Goal(context.assume(fact), converges(limit))]) == says


@pytest.mark.parametrize(
    "term",
    [log(0), ZERO**-1, Rational(-8) ** Rational(1, 3), sqrt(-1), log(2, 1), factorial(-1), x],
)
def test_what_has_no_value_is_not_compared(term):
    assert not any(applies(balls.compare_numbers, it) for it in (term < 100, term > -100))


def test_numbers_are_compared_only_when_certainly_apart():
    assert applies(balls.compare_numbers, ZERO**0 > HALF)
    assert applies(balls.compare_numbers, log(2) < Rational(7, 10))
    for claim in floor(log(exp(1))) < 1, ceiling(sqrt(2) ** 2) > 2, sqrt(2) ** 2 < 2:
        assert not applies(balls.compare_numbers, claim)
