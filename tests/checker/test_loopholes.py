"""Ways to get a false statement past the checker. Each must fail."""

from dataclasses import replace

import pytest

from derivations.logarithms import log_product
from workings import (
    And,
    Eq,
    ForAll,
    Integral,
    Ne,
    Product,
    Sum,
    calc,
    define,
    diff,
    exp,
    family,
    integers,
    log,
    pi,
    positive,
    prove,
    reals,
    slip,
    starting_fact,
    swap_sums,
    variable,
)
from workings.checker.proving import Shown
from workings.kernel import solver
from workings.kernel.context import Context, Goal
from workings.search.find import Search
from workings.terms.tree import variables

a, b = variable("a", positive), variable("b", positive)
x, y = variable("x", reals), variable("y", reals)
n, m = variable("n", integers(1)), variable("m", integers(0))
i, j = variable("i", integers(1, n)), variable("j", integers(1, n))
c = family("c", integers(1, n), positive)


def follows(goal, *reasons):
    """The prover's own answer, with no refuter to cover for it."""
    return holds(Context().declare(variables(goal)), goal, reasons)


def holds(context, claim, reasons=()):
    goal = Goal(context, claim)
    return Shown().add(goal, Search().find(goal, reasons))


def test_a_lemma_does_not_capture_a_bound_variable():
    lemma = prove(Eq(Product(x, i), x**n))
    assert follows(Eq(Product(j, i), j**n), lemma.at({x: j}))
    assert not follows(Eq(Product(i, i), i**n), lemma)
    assert not follows(Eq(Product(i, i), i**n), lemma.at({x: i}))


def test_a_definition_does_not_capture_a_bound_variable(verdict):
    total = define("T", Sum(x * c[i], i), x)
    assert verdict(calc(total(i)).eq(i * Sum(c[j], j), by=total)) == ("proved", "")
    assert not follows(Eq(total(i), Sum(j * c[j], j)), total)


def test_a_hypothesis_says_nothing_of_a_bound_variable_of_its_name():
    context = Context().declare([n, c, i]).assume(Eq(c[i], 1))
    assert not holds(context, Eq(Sum(c[i], i), Sum(1, i)))


def test_a_bound_variable_has_its_binders_range_and_not_its_domain(verdict):
    assert verdict(calc(Sum(1 / i, (i, 0, n))).gt(0))[0] == "refuted"
    assert not follows(ForAll(i >= 1, (i, 0, n)))


def test_sums_are_not_swapped_out_of_an_index_scope():
    assert not follows(Eq(Sum(Sum(c[j], (j, 1, i)), i), Sum(Sum(c[j], i), (j, 1, i))), swap_sums)


def test_rewriting_does_not_trust_a_match_that_confuses_two_indices():
    d = family("d", integers(1, n), positive)
    apart = Sum(i * c[i], i) * Sum(d[j], j)
    nested = Sum(i * Sum(c[i] * d[j], j), i)
    law = prove(Eq(nested, apart))
    assert follows(Eq(nested, apart), law)
    assert not follows(Eq(Sum(i * Sum(c[i] * d[i], i), i), apart), law)


def test_a_circular_citation(verdict):
    reasons = []
    first = prove(exp(x) >= x)
    first = replace(first, steps=(replace(first.steps[0], reasons=reasons),))
    second = prove(exp(y) >= y, by=first)
    reasons.append(second)
    assert verdict(first=first, second=second)[0] == "blocked"
    reasons[:] = [first]
    assert "in a circle" in verdict(first=first)[1]


def test_scripts_that_cite_each_other(small_book):
    claim = 'x = variable("x")\n{} = prove(exp(x) >= x, by={})\n'
    small_book.write("hen", "from derivations.egg import egg\n" + claim.format("hen", "egg"))
    small_book.write("egg", "from derivations.hen import hen\n" + claim.format("egg", "hen"))
    run = small_book.workings("check")
    assert run.returncode == 2
    assert "imports itself" in run.stdout + run.stderr


@pytest.mark.parametrize(
    "given", [And(x > 1, x < 0), exp(x) < 0, And(x > 0, Eq(Sum(c[i], i), -x)), Eq(2 * n, 1)]
)
def test_contradictory_hypotheses(verdict, given):
    assert verdict(prove(Eq(x, x + 1), given=given))[0] in ("vacuous", "unknown")


def test_a_part_with_contradictory_hypotheses_gives_nothing(verdict):
    assert verdict(prove(x > 0, prove(x > 0, given=And(x > 1, x < 0))))[0] == "vacuous"


def test_a_parts_hypothesis_is_not_forgotten():
    assert not follows(x > 0, prove(x > 0, given=x > 1))


def test_a_lemma_outside_its_conditions():
    assert follows(Eq(log(a * b), log(a) + log(b)), log_product)
    assert not follows(Eq(log(x * y), log(x) + log(y)), log_product)


def test_a_lemma_keeps_the_conditions_of_a_variable_that_a_definition_drops(verdict):
    index = variable("i", integers(1, m))
    one = define("u", 1, index)
    lemma = prove(m >= one(index), by=one)  # true, since there is an index
    assert verdict(lemma) == ("proved", "")
    assert not follows(m >= 1, lemma, one)


ALIKE = {
    "one name, two domains": Eq(x + variable("x", positive), variable("x", positive) + x),
    "two names, one symbol": Eq(x + variable("z", latex="{x}"), variable("z", latex="{x}") + x),
    "free and bound": Eq(Integral(variable("x", positive), (x, 0, 1)), variable("x", positive)),
    "a variable and a constant": Eq(pi + variable("pi"), variable("pi") + pi),
    "a variable and an entry": Eq(c[1] + variable("c_1"), variable("c_1") + c[1]),
}


@pytest.mark.parametrize("name", ALIKE)
def test_two_things_that_print_alike(verdict, name):
    status, message = verdict(prove(ALIKE[name]))
    assert status == "unknown"
    assert "print alike" in message


# False, but only at a point that no trial finds.
HIDDEN = Ne(exp(x), 3)
FORGED = {
    "a kind that is a status": replace(prove(HIDDEN), kind="proved"),
    "a starting fact as a theorem": replace(starting_fact(HIDDEN), kind="theorem"),
    "a starting fact as a part": replace(prove(HIDDEN), parts=(starting_fact(HIDDEN),)),
    "a slip as a part": replace(prove(HIDDEN), parts=(slip(Eq(x, x + 1)),)),
}


@pytest.mark.parametrize("name", FORGED)
def test_a_forged_result(verdict, name):
    assert verdict(FORGED[name])[0] in ("unknown", "refuted")


def test_a_result_that_no_script_names(verdict):
    status, message = verdict(prove(HIDDEN, by=starting_fact(HIDDEN)))
    assert status == "unknown"
    assert "no script has named" in message


def test_a_lookalike_of_a_result_is_no_reason():
    class Forged:
        kind, given, statement = "theorem", (), HIDDEN

    with pytest.raises(TypeError, match="a reason is"):
        prove(HIDDEN, by=Forged())


@pytest.mark.parametrize(
    "claim",
    [
        Eq(log(a + b), log(a) + log(b)),
        exp(x) > 1 + x,
        Eq(diff(log(x), x), 1 / x),
        (x - 1000) * (x - 1001) + y**2 >= 0,  # false only in a small disc, far out
    ],
)
def test_a_false_starting_fact(verdict, claim):
    false = starting_fact(claim)
    assert verdict(false)[0] == "refuted"
    assert verdict(false, prove(claim, by=false))[0] == "blocked"


def test_what_earlier_queries_left_in_the_solver_proves_nothing():
    assert solver._answer("(assert false)(check-sat)", 1000, 1) == ("unsat", [])
    assert not follows(x > 12345 * y)
