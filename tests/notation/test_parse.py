import pytest

import workings as w
from workings import evaluate
from workings.matrices import eye, grad, trace
from workings.notation.reading.declaring import declare
from workings.notation.reading.errors import Unreadable
from workings.notation.reading.grammar import parse
from workings.probability import Cov, E, Pr, Var, independent, random_family

SCOPE = declare({"x": "real", "theta": "(0, 1)", "n": "positive integer", "p[i]": "positive"}).scope


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2*x^2 = 1", "2*x**2 == 1"),
        ("ln(θ) ≤ x²", "log(theta) <= x**2"),
        ("x!=0", "x != 0"),
        ("n!=0", "n != 0"),
        ("x+1!=0", "x + 1 != 0"),
        ("x!=1", "x != 1"),
        ("x**2!=theta", "x**2 != theta"),
        ("(x+n)!=1", "x + n != 1"),
        ("n≠1", "n != 1"),
        ("n !=1", "n != 1"),
        ("Max(x, 1, n) > ceil(x)", "max(x, max(1, n)) > ceiling(x)"),
        ("e^x > abs(x)", "exp(x) > Abs(x)"),
        ("2x(1 - x) > n!", "2*x*(1 - x) > factorial(n)"),
        ("log |x| < log(nx)", "log(Abs(x)) < log(n*x)"),
        ("nθ > np[1]", "n*theta > n*p[1]"),
        ("d/dx log(x) = d/dx(log(x))", "diff(log(x), x) == diff(log(x), x)"),
        ("d²/dx² x = ∂/∂θ θ", "diff(x, x, 2) == diff(theta, theta)"),
        ("  log2(x) − 1 >= 0\t", "log(x, 2) - 1 >= 0"),
    ],
)
def test_reads_what_a_student_means(typed, meant):
    assert parse(typed, SCOPE) == parse(meant, SCOPE)


SHAPES = {"A": "matrix(m, n)", "v": "vector(n)", "m": "positive integer", "n": "positive integer"}
COURSE = declare(SHAPES | {"X": "random", "Y[i]": "positive random", "c[i, j]": "real"}).scope


def test_reads_the_mathematics_of_a_course():
    A, v, m, n, X, c = (COURSE[name] for name in "AvmnXc")
    k, t = w.variable("k", w.integers()), w.variable("t")
    Y = random_family("Y", w.integers(1), w.positive)
    for text, meant in {
        "Sum(1/2**k, (k, 1, oo))": w.Sum(1 / 2**k, (k, 1, w.oo)),
        "Integral(t, (t, -oo, +oo))": w.Integral(t, (t, -w.oo, w.oo)),
        'Limit(t, t, n, "-") + Limit(t, t, -oo)': w.Limit(t, t, n, "-") + w.Limit(t, t, -w.oo),
        "Max(c[k, 1], (k, 1, n)) + Min(m, n)": w.Max(c[k, 1], (k, 1, n)) + w.Min(m, n),
        "diff(v.T @ v, v[1], 2)": w.diff(v.T @ v, v[1], 2),
        "grad(trace(A.T @ A + eye(n)), A)[1, 2]": grad(trace(A.T @ A + eye(n)), A)[1, 2],
        "E[X] + (A^T A)[1, 1]": E(X) + (A.T @ A)[1, 1],
        "E(X) + Cov(X, Y[2]) + Var(X)": E(X) + Cov(X, Y[2]) + Var(X),
        "P(0 < X < 1 or not X > 2)": Pr(w.Or(w.And(w.Rational(0) < X, X < 1), w.Not(X > 2))),
    }.items():
        assert parse(f"{text} > 0", COURSE) == (meant > 0), text
    assert parse("independent(X, Y[1])", COURSE) == independent(X, Y[1])


def test_a_declared_name_wins():
    scope = declare(dict.fromkeys(["oo", "E", "T", "trace"], "integer")).scope
    oo, e, t, k = scope["oo"], scope["E"], scope["T"], w.variable("k", w.integers())
    assert parse("Sum(E^T, (k, -oo, oo)) > 0", scope) == (w.Sum(e**t, (k, -oo, oo)) > 0)
    assert parse("E(T) > trace(T)", scope) == (e * t > scope["trace"] * t)


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("A @ A == A", "shape m × n by a matrix of shape m × n"),
        ("A == A.T", "shape m × n, and a matrix of shape n × m"),
        ("v + 1 == v", "shape n × 1, and a number"),
        ("A * v == v", "write @"),
        ("trace(A) > 0", "square matrix, not a matrix of shape m × n"),
        ("v > v", "expected a number"),
        ("log(A) > 0", "expected a number"),
        ("A[1] > 0", "takes 2 index"),
        ("Y[1, 2] > 0", "takes 1 index"),
        ("X[1] > 0", "not declared as X"),
        ("A^T == A", "shape n × m, and a matrix of shape m × n"),
        ("diff(v.T @ v, v) == v", "write grad"),
        ("Sum(v.T @ v, (k, 1, oo), (k, 1, 2)) > 0", "write Sum"),
        ("Sum(1, (k, oo, 1)) > 0", "not a number"),
        ("diff(diff(v[1], v[1], 6), v[2]) == 0", "nested at most"),
        ("Limit(1, t) > 0", "write Limit"),
        ("independent(X, X, X)", "two random variables"),
        *((f"{it} == A", "of a square matrix") for it in ("inv(A)", "A**-1")),
        ("det(A) == 1", "out of scope"),
        ("Integral(1, (s, 0, 1), (t, 0, 1)) == 1", "out of scope"),
    ],
)
def test_refuses_what_does_not_fit(text, hint):
    with pytest.raises(Unreadable, match=hint):
        parse(text, COURSE)


@pytest.mark.parametrize("kind", ["vector(0)", "vector(r)", "vector(k)", "matrix(2)", "vector"])
def test_a_size_is_a_positive_integer(kind):
    with pytest.raises(Unreadable, match=r"a size is|vector\(n\)"):
        declare({"r": "real", "A": kind})


def test_decimals_are_exact():
    assert evaluate(parse("0.1 + 0.2 == 3e-1", SCOPE)) is True
    assert evaluate(parse("0.3333333333333333333333333 == 1/3", SCOPE)) is False


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("y > 0", "y is not declared"),
        ("p > 0", "is a family"),
        ("x + 1", "one relation"),
        ("zeta(x) < 2", "nor defined as a function"),
        ("ln(x, 2) > 0", "does not take 2"),
        ("n!=n*factorial(n-1)", "could be a factorial"),
        ("n!=1", "could be a factorial"),
        ("5!=120", "could be a factorial"),
        ("0!=0", "could be a factorial"),
        ("θ + (n + 1)!=x", "could be a factorial"),
        ("x**n/n!=x", "could be a factorial"),
        ("x**n!=x", "could be a factorial"),
        ("floor(x)!=x", "could be a factorial"),
        ("x!=gamma(x + 1)", "could be a factorial"),
        ("Sum(1/2**k, (k, 1, oo)) < oo", "infinity"),
        ("x < ∞", "infinity"),
        ("diff(n, n) == 1", "real variable"),
        ("x % 2 == 0", "operators"),
        ("__import__('os').getcwd() == 1", "not declared"),
        ("x.real == x", "cannot stand here"),
        ("True == 1", "not declared"),
        ("x == " + "1+" * 2000 + "1", "characters"),
        ("-" * 100 + "x == x", "nested"),
        ("10**10**10 > 0", "digits"),
        ("1e999999999 > 0", "digits"),
    ],
)
def test_refuses_with_a_hint(text, hint):
    with pytest.raises(Unreadable, match=hint):
        parse(text, SCOPE)
