"""What the typesetter prints, read back, has the value of the term that it was given."""

from hashlib import blake2b
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from math_core import LatexToMathML

import workings as w
from tests.notation.reader import Ambiguous, LatexReader, LineReader
from workings.notation import latex as printer
from workings.notation.changes import with_changes_marked
from workings.notation.latex import latex
from workings.notation.plain import plain
from workings.probability import Cov, E, Pr, independent, random_variable
from workings.probability import Var as variance
from workings.terms.tree import Lambda, Num, Var, number, unfold

a, b, t, lam = map(w.variable, ["a", "b", "t", "lambda"])
star = w.variable("star", latex=r"\theta^{*}")
n = w.variable("n", w.integers(1))
words = w.integers(1, n, latex=r"\Omega")
i, v = w.variable("i", w.integers(1, n)), w.variable("v", words)
x, p = w.family("x", i.domain), w.family("p", words, latex="p(#1)")
q = w.family("q", [words, words], latex=r"q(#1 \mid #2)")
L = w.define("L", a * w.log(t), t)
X, z = random_variable("X"), w.variable("z", w.integers())
NAMES = {
    "X": X, "z": z,
    "a": a, "b": b, "t": t, "n": n, "i": i, "v": v, "x": x, "p": p, "q": q, "L": L,
    r"\lambda": lam, "λ": lam, r"\theta^{*}": star, r"\Omega": words,
}  # fmt: skip
two, half = number(2), w.Rational(1, 2)
NUMBERS = [a, two, half, b, t, n, lam, number(-3), number(10), w.Rational(-2, 3)]
LEAVES = [*NUMBERS, L, star, i, x[i], p[v], w.pi]

ARITHMETIC = [
    lambda s, u: s + u,
    lambda s, u: s - u,
    lambda s, u: s * u,
    lambda s, u: s / u,
    lambda s, u: s**u,
    lambda s, u: -s,
    lambda s, u: w.log(s),
    lambda s, u: w.exp(s),
    lambda s, u: w.sqrt(s),
    lambda s, u: w.factorial(s),
]
OPERATIONS = [
    *ARITHMETIC,
    w.log, w.Min, w.Max, w.binomial, q,
    lambda s, u: w.Abs(s),
    lambda s, u: w.floor(s),
    lambda s, u: w.ceiling(s),
    lambda s, u: w.gamma(s),
    lambda s, u: x[s],
    lambda s, u: L(s),
    lambda s, u: L.subs({a: u})(s),
    lambda s, u: w.Sum(s, v),
    lambda s, u: w.Sum(s, (i, u, n)),
    lambda s, u: w.Product(s, (i, 1, u)),
    lambda s, u: w.Integral(s, (t, 0, u)),
    lambda s, u: w.diff(s, t),
    lambda s, u: w.diff(s, a, 2),
    lambda s, u: w.diff(s, t).subs({t: u}),
    lambda s, u: w.Piecewise((s, a > 0), (u, True)),
    lambda s, u: w.Sum(s, (i, u, w.oo)),
    lambda s, u: w.Sum(s, (z, -w.oo, w.oo)),
    lambda s, u: w.Integral(s, (t, -w.oo, u)),
    lambda s, u: w.Limit(s, t, u),
    lambda s, u: w.Limit(s, t, u, "+"),
    lambda s, u: w.Limit(s, a, u, "-"),
    lambda s, u: w.Limit(s, t, -w.oo),
    lambda s, u: w.Limit(s, n, w.oo),
    lambda s, u: w.Limit(s, z, w.oo),
    lambda s, u: w.Max(s, (i, u, n)),
    lambda s, u: w.Min(s, (v, 1, n)),
    lambda s, u: w.diff(s, x[u]),
    lambda s, u: w.diff(s, x[i], 2),
    lambda s, u: E(s * X),
    lambda s, u: variance(X - s),
    lambda s, u: Cov(s, X * u),
]  # fmt: skip
CONDITIONAL = [
    lambda claim, s: w.indicator(claim),
    lambda claim, s: Pr(w.And(s < X, claim)),
    lambda claim, s: w.Sum(s, (i, 1, w.oo), where=claim),
    lambda claim, s: w.Piecewise((s, claim), (a, b > 0), (0, True)),
    lambda claim, s: w.Sum(s, i, where=claim),
    lambda claim, s: w.Sum(s, v, where=claim),
]
RELATIONS = [
    w.Eq, w.Ne,
    lambda s, u: s < u,
    lambda s, u: s >= u,
    lambda s, u: w.exists(s),
    lambda s, u: w.And(s > u, s <= 1),
    lambda s, u: w.And(a > 1, s >= 0, s < u, s < 2),
    lambda s, u: w.Or(s > 0, s < u),
    lambda s, u: independent(X + s, u),
]  # fmt: skip
CONNECTIVES = [
    w.And, w.Or, w.Implies, w.Equivalent,
    lambda one, other: w.Not(one),
    lambda one, other: w.ForAll(one, i),
    lambda one, other: w.ForAll(one, v),
    lambda one, other: w.ForAll(one, (i, 0, 1)),
]  # fmt: skip

PRIME = 2**127 - 1
CONVERTER = LatexToMathML()


def scramble(*parts):
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=15).digest())


def fingerprint(term, bound=()):
    """A value modulo a prime, with each operation but +, − and × an arbitrary function.

    It is defined everywhere, and terms that share it are equal whatever the operations mean.
    """
    if isinstance(term, Num):
        top, bottom = term.value.as_integer_ratio()
        size = abs(top) if bottom == 1 else scramble("div", abs(top), bottom)
        return (-size if top < 0 else size) % PRIME
    if isinstance(term, Var):
        return scramble(bound.index(term) if term in bound else term.name)
    if isinstance(term, Lambda):
        return fingerprint(term.body, term.variables + bound)
    values = [fingerprint(arg, bound) for arg in term.args]
    match term.op:
        case "add" | "and":
            return sum(values) % PRIME
        case "sub":
            return (values[0] - values[1]) % PRIME
        case "mul":
            return values[0] * values[1] % PRIME
        case "neg":
            return -values[0] % PRIME
        case "gt" | "ge":
            return scramble("l" + term.op[1], *reversed(values))
    return scramble(term.op, *values)


def reads_back(term, text, reader=LatexReader):
    try:
        return fingerprint(unfold(reader(text, NAMES).read())) == fingerprint(unfold(term))
    except Ambiguous:
        return False


def check(term, *earlier):
    for text in (latex(term), *(latex(with_changes_marked(before, term)) for before in earlier)):
        assert reads_back(term, text), text
        CONVERTER.convert_with_local_state(text, displaystyle=True)


def random_term(rng, depth):
    if depth <= 0 or rng.random() < 0.15:
        return rng.choice(LEAVES)
    if rng.random() < 0.1:
        return rng.choice(CONDITIONAL)(random_claim(rng, depth - 1), random_term(rng, depth - 1))
    build = rng.choice(OPERATIONS + ARITHMETIC + [ARITHMETIC[2]] * 8)
    return build(random_term(rng, depth - 1), random_term(rng, depth - 1))


def random_claim(rng, depth):
    if depth <= 0 or rng.random() < 0.4:
        return rng.choice(RELATIONS)(random_term(rng, depth - 1), random_term(rng, depth - 1))
    return rng.choice(CONNECTIVES)(random_claim(rng, depth - 1), random_claim(rng, depth - 1))


def edited(rng, term):
    """`term` with some of its parts changed, as in the line before it."""
    if rng.random() < 0.2 and not isinstance(term, Lambda):
        return number(7)
    if isinstance(term, Lambda):
        return Lambda(term.variables, edited(rng, term.body))
    args = tuple(edited(rng, arg) for arg in term.args)
    return type(term)(term.op, args, term.definition) if args else term


def nestings(operations, leaves, others):
    """Every operation in either place of every other."""
    for inner, outer, leaf, other in product(operations, operations, leaves, others):
        yield outer(inner(leaf, b), other)
        yield outer(other, inner(b, leaf))


def products():
    """Neighbouring factors, where most misreadings arise, with and without a sign."""
    factors = [*LEAVES, *(build(L, two) for build in OPERATIONS), a * two, w.diff(L, t)]
    for left, right in product(factors, repeat=2):
        yield from (left * right, -left * right)


def claims():
    simple = [relation(x[i], a) for relation in RELATIONS[2:6:3]]
    for inner, outer, claim in product(CONNECTIVES, CONNECTIVES, simple):
        for each in (outer(inner(claim, a > 0), claim), outer(claim, inner(claim, a > 0))):
            yield from (each, w.Sum(a, i, where=each))
    for relation, build in product(RELATIONS, OPERATIONS):
        yield from (relation(build(a, b), two), relation(two, build(a, b)))


def small_cases():
    yield from nestings(OPERATIONS, [L], [a])
    yield from products()
    yield from claims()


def test_every_small_case_reads_back():
    for term in small_cases():
        check(term)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.randoms(use_true_random=True), st.sampled_from([random_term, random_claim]))
def test_random_mathematics_reads_back_plain_and_highlighted(rng, make):
    term = make(rng, 4)
    check(term, edited(rng, term), edited(rng, term))


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(
    st.recursive(
        st.sampled_from(NUMBERS),
        lambda parts: st.builds(lambda f, s, u: f(s, u), st.sampled_from(ARITHMETIC), parts, parts),
        max_leaves=10,
    )
)
def test_random_arithmetic_reads_back_from_one_line(term):
    assert reads_back(term, plain(latex(term)), LineReader), plain(latex(term))


def test_small_arithmetic_reads_back_from_one_line():
    for term in nestings(ARITHMETIC, [a, two, half], [lam, two, half]):
        assert reads_back(term, plain(latex(term)), LineReader), plain(latex(term))


@pytest.mark.parametrize(
    ("name", "place"),
    [("sub", 2), ("implies", 1), ("implies", 2), ("iff", 1), ("iff", 2), ("lt", 1)],
)
def test_the_reader_notices_a_broken_precedence_table(monkeypatch, name, place):
    levels = list(printer.INFIX[name])
    levels[place] = 0
    monkeypatch.setitem(printer.INFIX, name, tuple(levels))
    cases = [a - (b + t), *claims()]
    assert not all(reads_back(term, latex(term)) for term in cases)


@pytest.mark.parametrize(
    ("term", "misprint"),
    [
        (w.log(a) * b, r"\log a \, b"),
        (two * half, r"2 \, \frac{1}{2}"),
        (two * two, r"2 \, 2"),
        (L * (a + b), r"L \left(a + b\right)"),
        (w.Sum(x[i], i) * a, r"\sum_{i = 1}^{n} x_{i} \, a"),
        (w.diff(t, t) * t, r"\frac{\partial}{\partial t} t \, t"),
        ((-a) ** 2, "-a^{2}"),
        (star**2, r"\theta^{*}^{2}"),
        (w.Limit(t, t, 0) * a, r"\lim_{t \to 0} t \, a"),
        (w.Limit(w.floor(z), z, w.oo), r"\lim_{z \to \infty} \left\lfloor z\right\rfloor"),
        (w.Max(x[i] + a, (i, 1, n)), r"\max_{i \in \{1, \dots, n\}} x_{i} + a"),
        ((a + b) * t, r"{\color{red} a + b} \, t"),
    ],
)
def test_the_reader_notices_a_misprint(term, misprint):
    assert reads_back(term, latex(term))
    assert not reads_back(term, misprint)


def test_a_list_of_clauses_says_what_the_conjunction_said():
    conjunctions = [claim for claim in claims() if printer.clauses(claim)]
    assert conjunctions
    for claim in conjunctions:
        read = w.And(*(LatexReader(text, NAMES).read() for text in printer.clauses(claim)))
        assert fingerprint(unfold(read)) == fingerprint(unfold(claim)), printer.clauses(claim)


def test_one_for_all_serves_a_nest_of_them():
    u = w.variable("u", words)
    claim = w.ForAll(w.ForAll(w.ForAll(q(u, v) >= x[i], v), u), i)
    assert plain(latex(claim)) == "q(u | v) ≥ xᵢ for all i ∈ {1, …, n}, u, v ∈ Ω"
    assert fingerprint(LatexReader(latex(claim), NAMES | {"u": u}).read()) == fingerprint(claim)
