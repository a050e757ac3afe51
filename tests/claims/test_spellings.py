"""A true claim is proved with the lemmas alone, however it is spelt. Its near miss is not."""

import random

import pytest

from workings.checker.claim import prove
from workings.notation.claims import from_options
from workings.run.claims import Claims
from workings.run.deciding import results_of

FAMILIES = ["p[i], q[i]: positive", "n: positive integer"]
SUMS_TO_ONE = ["Sum(p[i], (i, 1, n)) == 1", "Sum(q[i], (i, 1, n)) == 1"]
COUNTING = ["X, Y: positive integer random", "n: positive integer"]


def over(chance, above, base, power):
    """`above` divided by a power."""
    spellings = ["{0}/{1}**({2})", "{0}*{1}**(-{2})", "{1}**(-{2})*{0}", "(1/{1})**({2})*{0}"]
    return chance.choice(spellings).format(above, base, power)


def log(chance, x):
    return chance.choice([f"log({x})", f"log({x}, 2)", f"log({x}, 10)"])


def exp_beats_a_power(chance):
    power = chance.choice(["x", "x**2", "x**5", "sqrt(x)", "(x + 1)", "(3*x**2 + x)"])
    rate = chance.choice(["x", "2*x", "x/3"])
    body = chance.choice([f"{power}/exp({rate})", over(chance, power, chance.choice("23"), rate)])
    return f"Limit({body}, x, oo)", "==", "0", [], []


def a_power_beats_log(chance):
    above = log(chance, chance.choice(["x", "x + 1", "2*x + 3", "x**2 + 1"]))
    body = over(chance, above, "x", chance.choice(["1", "2", "3", "1/2"]))
    return f"Limit({body}, x, oo)", "==", "0", [], []


def log_near_zero(chance):
    factors = [chance.choice(["p", "p**2", "sqrt(p)"]), log(chance, chance.choice(["p", "1/p"]))]
    return f"Limit({'*'.join(chance.sample(factors, 2))}, p, 0, '+')", "==", "0", [], []


def a_shifted_series(chance):
    k, shift, start = chance.choice("kj"), chance.randint(3, 4), chance.randint(0, 2)
    series = f"Sum(x**({k} - {start})/factorial({k} + {shift - start}), ({k}, {start}, oo))"
    head = " - ".join(f"x**{each}/factorial({each})" for each in range(shift))
    return series, "==", f"(exp(x) - {head})/x**{shift}", ["x: positive"], []


def the_derivative_of_a_product(chance):
    c = chance.randint(1, 5)
    factor = chance.choice([f"x - {c} + p[i]", f"p[i] + x - {c}"])
    product = f"Product({factor}, (i, 1, n))"
    value = f"{product}*Sum(1/({factor}), (i, 1, n))"
    return f"diff({product}, x)", "==", value, ["x: real", *FAMILIES], [f"x > {c}"]


def an_integral_in_any_base(chance):
    base = chance.choice("235")
    return (
        f"Integral({over(chance, 'x', base, 'x')}, (x, 0, oo))",
        "==",
        f"1/log({base})**2",
        [],
        [],
    )


def gibbs(chance):
    k = chance.choice("ij")
    factors = [f"p[{k}]", log(chance, f"q[{k}]/p[{k}]")]
    total = f"Sum({'*'.join(chance.sample(factors, 2))}, ({k}, 1, n))"
    return "0", ">=", total, FAMILIES, SUMS_TO_ONE


def perplexity(chance):
    mean = chance.choice(["-(1/n)*Sum(log(p[i]), (i, 1, n))", "Sum(-log(p[j]), (j, 1, n))/n"])
    product = chance.choice(["Product(p[i]**(-1/n), {})", "Product(1/p[i], {})**(1/n)"])
    return f"exp({mean})", "==", product.format("(i, 1, n)"), FAMILIES, []


def a_mean_by_values(chance):
    k, power = chance.choice("kx"), chance.choice(["", "**2"])
    term = "*".join(chance.sample([f"{k}{power}", f"Pr(X == {k})"], 2))
    return f"E(X{power})", "==", f"Sum({term}, ({k}, 1, n))", COUNTING, ["X <= n"]


def marginalisation(chance):
    both = " and ".join(chance.sample(["X == 2", "Y == y"], 2))
    return f"Sum(Pr({both}), (y, 1, n))", "==", "Pr(X == 2)", COUNTING, ["Y <= n"]


def a_factorial_inside_a_sum(chance):
    term = chance.choice(["k*x**k/factorial(k)", "x**k/factorial(k)*k"])
    other = "x*Sum(x**(k - 1)/factorial(k - 1), (k, 1, n))"
    return f"Sum({term}, (k, 1, n))", "==", other, ["x: positive", "n: positive integer"], []


def an_inequality_through_a_power(chance):
    power = chance.choice(["n", "2*n"])
    return f"exp(-x*{power})", ">=", f"(1 - x)**({power})", ["x: (0,1)", "n: positive integer"], []


KINDS = [
    exp_beats_a_power, a_power_beats_log, log_near_zero, a_shifted_series,
    the_derivative_of_a_product, an_integral_in_any_base, gibbs, perplexity, a_mean_by_values,
    marginalisation, a_factorial_inside_a_sum, an_inequality_through_a_power,
]  # fmt: skip


@pytest.fixture(scope="module")
def judge(tmp_path_factory, book_report):
    with Claims(tmp_path_factory.mktemp("no scripts")) as claims:
        yield claims


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", KINDS)
def test_it_is_proved_however_it_is_spelt(judge, kind, seed):
    left, relation, right, lets, given = kind(random.Random(seed))
    claim = from_options(f"{left} {relation} {right}", lets, given)
    assert judge(claim).verdict == "proved", claim


@pytest.mark.parametrize("kind", KINDS[:3])
def test_the_prover_alone_does_not_prove_another_limit(judge, kind):
    left, *_ = kind(random.Random(0))
    assert (
        prove(*from_options(f"{left} == 1", [], []).terms(), lambda: results_of(judge.root)) is None
    )


def test_the_normal_equations_follow_from_a_zero_gradient(judge):
    lets = ["m, d: positive integer", "X: matrix(m, d)", "w: vector(d)", "y: vector(m)"]
    given = "grad((X @ w - y).T @ (X @ w - y), w) == 0*w"
    assert judge(from_options("X.T @ X @ w == X.T @ y", lets, [given])).verdict == "proved"
