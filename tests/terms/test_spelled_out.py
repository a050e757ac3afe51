"""Both checks trust `spelled_out`, so it is held against NumPy and plain Python."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import numpy as np
import pytest
from flint import fmpq

import workings as w
from workings.matrices import det, eye, grad, inverse, matrix, trace, vector
from workings.probability import Cov, E, Pr, Var, independent, random_family, random_variable
from workings.refuter.evaluate import Truth, truth, value
from workings.refuter.family import Family
from workings.terms.notations import OUTCOME_COUNT, PROBABILITIES, spelled_out, supposed
from workings.terms.tree import dimensions

m, n = w.variable("m", w.integers(1)), w.variable("n", w.integers(1))
# These are the letters that spelling out would like to bind.
i, j, k = (w.variable(name, w.integers(1, n)) for name in "ijk")
t = w.variable("t")
A, B, S = matrix("A", m, n), matrix("B", n, m), matrix("S", n, n)
x, y, u = vector("x", n), vector("y", n), vector("u", m)
X, Y, Z = random_variable("X"), random_variable("Y"), random_family("Z", w.integers(1, 2))


def exact(number):
    return fmpq(str(number))


def as_family(array):
    return Family({tuple(k + 1 for k in at): exact(x) for at, x in np.ndenumerate(array)})


def computed(term, point):
    """As an array of fractions, of which a number is 1 × 1."""
    if not (size := dimensions(term)):
        return np.array([[Fraction(str(value(spelled_out(term), point)))]])
    rows, columns = (range(1, int(value(each, point)) + 1) for each in size)
    entry = (lambda row, _: term[row]) if term.op == "vector" else lambda *at: term[at]
    return np.block([[computed(entry(row, column), point) for column in columns] for row in rows])


def random_arrays(rng):
    """A point, and the array that each leaf is there. Vectors are columns."""
    point = {m: fmpq(rng.randint(1, 3)), n: fmpq(rng.randint(1, 3)), t: fmpq(rng.randint(2, 5))}
    point |= {index: fmpq(rng.randint(1, int(point[n]))) for index in (i, j, k)}
    arrays = {eye(size): np.eye(int(point[size]), dtype=int).astype(object) for size in (m, n)}
    for leaf in (A, B, S, x, y, u):
        shape = [int(value(each, point)) for each in dimensions(leaf)]
        array = np.array([rng.randint(-4, 4) for _ in range(shape[0] * shape[1])], dtype=object)
        arrays[leaf] = array.reshape(shape)
        point[leaf.args[0]] = as_family(array if leaf.op == "vector" else arrays[leaf])
    return point, arrays


OPERATIONS = [
    (lambda a, b: a @ b, lambda a, b: a @ b),
    (lambda a, b: a.T @ b, lambda a, b: a.T @ b),
    (lambda a, b: a @ b.T, lambda a, b: a @ b.T),
    (lambda a, b: a + b, lambda a, b: a + b),
    (lambda a, b: a - b, lambda a, b: a - b),
    (lambda a, b: a * b, lambda a, b: a * b),
    (lambda a, b: -a / 2, lambda a, b: -a * Fraction(1, 2)),
    (lambda a, b: a.T, lambda a, b: a.T),
    (lambda a, b: trace(a), lambda a, b: np.array([[np.trace(a)]], dtype=object)),
]


def random_matrices(rng, arrays, count):
    """Terms whose shapes fit, each with its array."""
    found = dict(arrays)
    while len(found) < len(arrays) + count:
        (build, work_out), (a, b) = rng.choice(OPERATIONS), rng.choices(list(found), k=2)
        try:
            term = build(a, b)
        except TypeError:
            continue
        if term.shape.size < 40:
            found[term] = work_out(found[a], found[b])
    return found


@pytest.mark.parametrize("seed", range(12))
def test_matrices_agree_with_numpy(seed):
    rng = Random(seed)
    point, arrays = random_arrays(rng)
    found = random_matrices(rng, arrays, 25)
    for term, array in found.items():
        assert computed(term, point).tolist() == array.tolist()
    for (a, first), (b, second) in product(list(found.items())[::3], repeat=2):
        if dimensions(a) == dimensions(b):
            is_equal = first.tolist() == second.tolist()
            assert (truth(spelled_out(w.Eq(a, b)), point) is Truth.TRUE) == is_equal
            assert (truth(spelled_out(w.Ne(a, b)), point) is Truth.TRUE) != is_equal


@pytest.mark.parametrize("seed", range(8))
def test_derivatives_and_entries_agree_with_numpy_and_capture_no_letter(seed):
    point, at = random_arrays(Random(seed))
    row, column, inner, scale = (int(point[var]) - (var != t) for var in (i, j, k, t))
    square, both = at[S] @ at[S], at[S] + at[S].T
    for term, expected in [
        (grad(t * (x.T @ S @ x), x), scale * both @ at[x]),
        (grad(u.T @ A @ x, A), at[u] @ at[x].T),
        (grad(trace(A @ B), B), at[A].T),
        (grad(x.T @ grad((x.T @ y) ** 2, x), x), 4 * at[y] @ at[y].T @ at[x]),
        (w.diff(w.diff(x.T @ S @ x, x[i]), x[j]), both[row, column]),
        (w.diff(x[k] ** 3, x[k], 2), 6 * at[x][inner, 0]),
        ((S @ S)[k, i], square[inner, row]),
        ((y.T @ S)[k], (at[y].T @ at[S])[0, inner]),
        (trace(x[i] * S), at[x][row, 0] * np.trace(at[S])),
        (w.define("f", x.T @ x, x)(S @ y), at[y].T @ at[S].T @ at[S] @ at[y]),
        (w.define("G", S @ S, S)(S.T), square.T),
    ]:
        assert computed(term, point).tolist() == np.atleast_2d(expected).tolist()


@pytest.mark.parametrize(
    ("build", "words"),
    [
        (lambda: A @ A, "shape m × n by a matrix of shape m × n"),
        (lambda: x @ y, "shape n × 1 by a matrix of shape n × 1"),
        (lambda: A + B, "shape m × n, and a matrix of shape n × m"),
        (lambda: w.Eq(x, x.T), "shape n × 1, and a matrix of shape 1 × n"),
        (lambda: w.Eq(x, 0), "shape n × 1, and a number"),
        (lambda: (x.T @ y) @ x, r"write \*"),
        (lambda: S * S, "write @"),
        (lambda: trace(A), "square"),
        (lambda: grad(x, x), "expected a number"),
        (lambda: w.Sum(x, i), "expected a number"),
        (lambda: x < y, "expected a number"),
        *((each, r"inverse\(A\)") for each in (lambda: S**-1, lambda: 1 / S)),
        (lambda: inverse(A), "square"),
        (lambda: det(S), "out of scope"),
    ],
)
def test_a_wrong_shape_is_refused(build, words):
    with pytest.raises(TypeError, match=words):
        build()


def sample_space(weights, xs, ys):
    chances = [Fraction(each, sum(weights)) for each in weights]
    columns = {PROBABILITIES: chances, X.args[0]: xs, Y.args[0]: ys, Z.values: [xs, ys]}
    point = {var: as_family(np.array(each, dtype=object)) for var, each in columns.items()}
    return list(zip(chances, xs, ys, strict=True)), point | {OUTCOME_COUNT: fmpq(len(xs))}


def random_space(rng):
    count = rng.randint(1, 5)
    return sample_space(*([rng.randint(lo, 2) for _ in range(count)] for lo in (1, -1, 0)))


@pytest.mark.parametrize("seed", range(20))
def test_expectations_agree_with_python(seed):
    outcomes, point = random_space(Random(seed))

    def mean(f):
        return sum(p * f(a, b) for p, a, b in outcomes)

    of_x, of_y = mean(lambda a, b: a), mean(lambda a, b: b)
    for term, expected in [
        (E(X * Y + 1), mean(lambda a, b: a * b) + 1),
        (E(X * E(Y)), of_x * of_y),
        (E(t * X).subs({t: E(Y)}), of_x * of_y),
        (E(w.define("f", E(t * X), t)(Y) * Y), of_x * mean(lambda a, b: b * b)),
        (Var(X), mean(lambda a, b: a * a) - of_x**2),
        (Cov(Z[1], Z[2]), mean(lambda a, b: a * b) - of_x * of_y),
        (Pr(w.Or(E(X) < X, w.Eq(Y, 1))), mean(lambda a, b: a > of_x or b == 1)),
    ]:
        assert value(spelled_out(term), point) == exact(expected)


def test_independence_is_that_the_joint_law_is_a_product():
    rng, seen = Random(0), set()
    a_product = sample_space([1, 2, 3, 6], [0, 0, 1, 1], [0, 1, 0, 1])
    uncorrelated = sample_space([1, 1, 1], [-1, 0, 1], [1, 0, 1])
    for outcomes, point in (a_product, uncorrelated, *(random_space(rng) for _ in range(60))):
        joint, of_x, of_y = Counter(), Counter(), Counter()
        for p, a, b in outcomes:
            joint[a, b], of_x[a], of_y[b] = joint[a, b] + p, of_x[a] + p, of_y[b] + p
        expected = all(joint[a, b] == of_x[a] * of_y[b] for a, b in product(of_x, of_y))
        assert (truth(spelled_out(independent(X, Y)), point) is Truth.TRUE) == expected
        seen.add(expected)
    assert seen == {True, False}


def test_a_hypothesis_holds_at_every_outcome_and_the_probabilities_sum_to_one():
    given = w.And(*supposed((X > 0,), E(X) > 0))
    _, point = sample_space([1, 1], [1, 2], [0, 0])
    assert truth(given, point) is Truth.TRUE
    assert truth(given, point | {X.args[0]: as_family([1, 0])}) is Truth.FALSE
    assert truth(given, point | {PROBABILITIES: as_family([1, 1])}) is Truth.FALSE


def test_each_end_of_an_endless_range_is_a_limit_of_its_own():
    z = w.variable("z", w.integers())
    for whole, expected in [
        (w.Sum(z**2 + 1, (z, -w.oo, w.oo)), 35),  # from −3 to 3, with 0 counted once
        (w.Sum(z, (z, 2, w.oo)), 5),
        (w.Sum(z, (z, -w.oo, -2)), -5),
        (w.Integral(t**2, (t, -w.oo, w.oo)), 18),
    ]:
        spelled = spelled_out(whole)
        limits = spelled.args if spelled.op == "add" else [spelled]
        parts = [each.args[0]({"limit_up": 3, "limit_down": -3}[each.op]) for each in limits]
        assert float(value(sum(parts), {})) == pytest.approx(expected)
