"""Proofs that no search would write, of claims that are false or undefined."""

import pytest

from workings import (
    Eq,
    ForAll,
    Integral,
    Limit,
    Rational,
    Sum,
    define,
    diff,
    family,
    floor,
    integers,
    log,
    positive,
    prove,
    variable,
)
from workings.kernel import analysis, rules
from workings.kernel.context import Context
from workings.kernel.defined import definedness
from workings.kernel.derivatives import stated_derivative
from workings.kernel.normal import canonical
from workings.kernel.proof import Proof, check, infer
from workings.kernel.rules import Misapplied
from workings.kernel.solver import entails
from workings.matrices import eye, matrix, vector
from workings.terms.notations import spelled_out
from workings.terms.tree import ONE, ZERO, Domain, Lambda, Op, Var, unfold, variables

x, y, a = variable("x"), variable("y"), variable("a", positive)
n, i, j = variable("n", integers(1)), variable("i", integers()), variable("j", integers())
HALF = Rational(1, 2)


def is_defined(term):
    goals = definedness(Context().declare(variables(term)), spelled_out(term))
    return all(check(goal, Proof()) for goal in goals)


def test_a_function_cannot_smuggle_in_the_variable_of_its_limit():
    with pytest.raises(Misapplied):  # it would make the limit of 0 be 1
        infer(
            Context(),
            analysis.difference_quotient,
            (Limit((x - x) / (x - 0), x, 0), Lambda((y,), x)),
        )


def test_the_slope_of_a_constant_log_is_not_the_slope_of_log():
    assert stated_derivative(prove(Eq(diff(log(a), a), 1 / a)))
    assert not stated_derivative(prove(Eq(diff(log(a), y).subs({y: a}), 0)))


def test_an_integral_takes_only_a_sign_from_its_integrand():
    with pytest.raises(Misapplied):  # it would make 1/2 whole
        infer(Context(), rules.termwise, (Integral(1, (x, 0, HALF)), "integer"))


def test_a_summand_is_not_differentiated_as_if_it_were_a_number():
    summand = Lambda((i,), diff(x * x / x, x).subs({x: 0}))
    with pytest.raises(TypeError):
        infer(Context(), rules.differentiate, (summand, ()))


@pytest.mark.parametrize("op", ["integral", "diff", "limit", "limit_above", "limit_below"])
def test_calculus_is_not_done_over_the_integers(op):
    with pytest.raises(TypeError, match="real variable"):
        Op(op, (Lambda((i,), floor(i)), *([ZERO, ONE] if op == "integral" else [ZERO])))


def test_a_witness_is_no_variable_of_the_claim():
    two = Rational(2)
    fakes = [Var(f"#witness{k}", Domain(True, ONE, two), "#") for k in range(3)]
    assert not entails(tuple(Eq(each, 1) for each in fakes), ForAll(Eq(i, 1), (i, 1, 2)))


def test_renaming_keeps_two_indices_apart():
    rows = canonical(Lambda((i, j), i * x)).subs({x: Sum(log(j), (j, 1, n))})
    assert canonical(canonical(rows)(1, 2)) == canonical(rows(1, 2))


def test_a_definition_may_read_a_formula_between_the_integers():
    p = family("p", integers(1))
    halfway = define("h", p[HALF], p)
    first, second = (halfway.subs({p[i]: each}) for each in (floor(i), i))
    assert entails((), Eq(unfold(first) + HALF, unfold(second)))
    assert not entails((), Eq(first, second))


def test_an_entry_lies_inside_its_matrix():
    u, none = vector("u", n), variable("m", integers(0, 0))
    empty = matrix("A", 2, none) @ matrix("B", none, 2)
    assert all(map(is_defined, [eye(n)[n, 1], (u + u)[1, 1], empty[2, 2]]))
    for entry in eye(n)[n + 1, 1], eye(n + 1)[1, 3 * HALF], (u + u)[1, 2], empty[0, 0]:
        assert not is_defined(entry)
