"""Limits, random variables and matrices: as they print, are declared, and are kept apart."""

from collections import defaultdict
from random import Random

import pytest

import workings as w
from tests.notation.reader import LatexReader
from tests.notation.test_clashes import as_drawn
from tests.terms.test_spelled_out import (
    A,
    B,
    S,
    X,
    Y,
    Z,
    computed,
    i,
    j,
    k,
    m,
    n,
    random_arrays,
    random_matrices,
    t,
    u,
    x,
    y,
)  # fmt: skip
from workings.matrices import eye, grad, matrix, trace, vector
from workings.notation.changes import with_changes_marked
from workings.notation.clashes import clash
from workings.notation.declarations import declarations
from workings.notation.latex import hypotheses, in_a_message, latex, unmarked
from workings.notation.plain import plain
from workings.probability import Cov, E, Pr, Var, independent, random_family, random_variable
from workings.site.render.mathml import inline
from workings.terms.build import converges
from workings.terms.notations import spelled_out, supposed
from workings.terms.tree import binder, dimensions, subterms, variables

p = w.family("p", i.domain)
loss = w.define("L", w.Sum(w.log(p[i]), i), p)
norm = w.define("f", x.T @ x, x)
series = w.Sum(t**k, (k, 0, w.oo))
NUMBERS = {
    "Σ_(k = 0)^∞ t^k": series,
    "∫_(-∞)⁰ exp(t) dt": w.Integral(w.exp(t), (t, -w.oo, 0)),
    "lim_(t → 0⁺) t log t": w.Limit(t * w.log(t), t, 0, "+"),
    "lim_(n → ∞) (1/n)": w.Limit(1 / n, n, w.oo),
    "lim_(n → ∞, n ∈ ℝ) 1": w.Limit(1, w.variable("n"), w.oo),
    "lim_(t → (a⁺)) t": w.Limit(t, t, w.variable("a", latex="a^{+}")),
    "max_(i ∈ {1, …, n}) pᵢ": w.Max(p[i], (i, 1, n)),
    "(∂/∂pⱼ) Σ_(i = 1)ⁿ pᵢ²": w.diff(w.Sum(p[i] ** 2, i), p[j]),
    "(∂²/∂pⱼ²) pᵢ³": w.diff(p[i] ** 3, p[j], 2),
    "(∂/∂pⱼ) L(p)": w.diff(loss(p), p[j]),
    "(E[X])² + Var(X + Y)": E(X) ** 2 + Var(X + Y),
    "Cov(Z₁, Z₂) Pr(t ≤ X)": Cov(Z[1], Z[2]) * Pr(t <= X),
    "E[X (Y - E[Y])]": E(X * (Y - E(Y))),
    "X and Y + 1 are independent": independent(X, Y + 1),
}
OTHERS = {
    "Aᵀ (A B) = (Bᵀ)ᵀ": w.Eq(A.T @ (A @ B), B.T.T),
    "(xᵀ y) x": (x.T @ y) * x,
    "(S + t I) x": (S + t * eye(n)) @ x,
    "tr(Iₙ + Iₙ)": trace(eye(n) + eye(n)),
    "∇_x (xᵀ S x)": grad(x.T @ S @ x, x),
    "(∇_x (xᵀ x)|_(x = S y))": grad(x.T @ x, x).subs({x: S @ y}),
    "(A B)_(i,j) + (S x)ᵢ": (A @ B)[i, j] + (S @ x)[i],
    "f(x + y)": norm(x + y),
    "(W₁)_(i,j)": matrix("W_1", n, n)[i, j],
    "[xᵢ]_(1 ≤ i ≤ 2)": x.subs({n: 2}),
    "E_(ω')[Y(ω) X(ω')]": E(t * X).subs({t: Y}),
    "Σ_(k = 0)^∞ t^k converges": converges(spelled_out(series)),
    "X(ω) > 0 for all ω ∈ Ω": supposed((X > 0,))[0],
    "log pᵢ": binder(spelled_out(w.diff(w.log(p[i]), p[j])))(p[j]),
}


@pytest.mark.parametrize(("line", "term"), (NUMBERS | OTHERS).items(), ids=lambda _: "")
def test_prints_as_a_textbook_does(line, term):
    assert plain(latex(term)) == line
    assert "<math" in inline(latex(term))


@pytest.mark.parametrize("line", NUMBERS)
def test_a_message_undoes_the_spelling_out(line):
    assert plain(in_a_message(spelled_out(NUMBERS[line]))) == line


def test_a_statement_keeps_the_limit_that_its_author_wrote():
    assert plain(latex(spelled_out(series))) == "lim_(N → ∞) Σ_(k = 0)^N t^k"


@pytest.mark.parametrize("seed", range(8))
def test_matrices_read_back_and_print_apart(seed):
    rng = Random(seed)
    point, arrays = random_arrays(rng)
    del arrays[eye(m)]  # the reader takes I to have size n
    found = list(random_matrices(rng, arrays, 60))
    found += [grad(each, x) for each in found if not dimensions(each)][:5]
    names = {latex(each): each for each in (A, B, S, x, y, u, m, n)}
    by_print = defaultdict(set)
    for before, term in zip(found[::-1], found, strict=True):
        meant, marked = computed(term, point).tolist(), with_changes_marked(before, term)
        for text in (latex(term), latex(marked)):
            assert computed(LatexReader(text, names).read(), point).tolist() == meant, text
        assert unmarked(marked) == term
        by_print[as_drawn(term)].add(str(meant))
    assert all(len(values) == 1 for values in by_print.values())


@pytest.mark.parametrize(
    ("before", "after", "changed"),
    [
        (E(X + Y) + t, E(X + 2 * Y) + t, [w.Rational(2)]),
        (trace(S @ S.T), trace(S @ S), [S]),
        (x + y, x + x, [x]),
        (grad(x.T @ y, x) + y, grad(x.T @ y, y) + y, [grad(x.T @ y, y)]),
        (w.diff(p[i], p[i]), w.diff(p[i], p[j]), [w.diff(p[i], p[j])]),
        (w.Limit(t + 1, t, 0), w.Limit(t + 2, t, 0), [w.Rational(2)]),
    ],
)
def test_a_step_marks_what_changed(before, after, changed):
    marked = with_changes_marked(before, after)
    assert [it.args[0] for it in subterms(marked, True) if it.op == "highlight"] == changed
    assert "<math" in inline(latex(marked))


@pytest.mark.parametrize(
    ("claim", "line"),
    [
        (u.T @ A @ x > t, "m, n ≥ 1; u ∈ ℝ^m; A ∈ ℝ^(m × n); x ∈ ℝⁿ; t ∈ ℝ"),
        (norm(y) > p[1], "n ≥ 1; y ∈ ℝⁿ; p₁, …, pₙ ∈ ℝ"),
        (
            w.Eq(*[matrix("P", 2, n + 1, w.interval(0, 1))] * 2),
            "n ∈ {1, 2, …}; P ∈ [0, 1]^(2 × (n + 1))",
        ),
        (Cov(X, Y) > t, "a finite sample space; random variables X, Y; t ∈ ℝ"),
        (E(random_variable("T", w.positive)) > 0, "a finite sample space; a random variable T > 0"),
        (
            E(w.Sum(random_family("X", i.domain)[i], i)) > 0,
            "a finite sample space; n ≥ 1; random variables X₁, …, Xₙ",
        ),
        (w.Or(X > 0, X <= 0), "a finite sample space; a random variable X; any one outcome"),
    ],
)
def test_declares_shapes_and_random_variables(claim, line):
    printed = declarations(list(variables(claim)), claim)
    assert "; ".join(map(plain, printed)) == line
    assert all("<math" in inline(each) for each in printed)


def test_a_hypothesis_about_a_random_variable_says_where_it_holds():
    printed = hypotheses([w.Or(X > 0, Y > 0), E(X) > 0])
    assert list(map(plain, printed)) == ["(X > 0 or Y > 0) at every outcome", "E[X] > 0"]


def named(notation):
    return w.variable("z", latex=notation)


CLASHES = {
    "a random variable and a number": E(X * w.variable("X")),
    "a random variable and an entry": E(Z[1] * random_variable("Z_1")),
    "a vector and a number": w.variable("x") * x,
    "a vector and a random variable": random_variable("x") * x,
    "a vector and an entry": x + vector("x_1", n),
    "two vectors": vector("x", m).T @ A @ x,
    "a variable I": w.variable("I") * eye(n),
    "a matrix I": matrix("I", n, n) + eye(n),
    "a bound I": w.Sum(trace(eye(n)), (w.variable("I", w.integers()), 1, 2)),
    "a variable Var": w.variable("Var") * (X + 1),
    "an expectation of one's own": w.define(r"\mathbb{E}[#1]", t, t)(X),
    "a transpose of one's own": w.define(r"S^\top", S) @ x,
    "a product in the wrong order": w.define("A B", B @ A)[1, 1],
    "a size that is bound": w.Sum(x.T @ x, (n, 1, 3)),
    "an argument of another size": norm(u),
    "a product of another size": norm(A @ x),
    "infinity": w.Sum(1, (i, 1, named(r"\infty"))),
    "a limit's variable": w.Limit(t * w.variable("t", w.positive), t, 0),
    "a letter under a limit": w.Limit(named("a_t"), t, 0),
    "a gradient's variable": grad(x.T @ vector("x", n, w.positive), x),
}
DISTINCT = {
    "variables E and T": w.variable("E") * E(X) * (S.T @ x)[1] ** w.variable("T"),
    "a variable I with no identity": w.variable("I") * S,
    "an argument with its size": norm.subs({n: m})(A @ x),
    "a variable omega": E(w.variable("omega") * X) + E(named(r"a_\omega")),
    "a product by its name": w.define("A B", A @ B) + A @ B,
    "a name beside matrices": named("x^2") * (u.T @ u) + w.define("g", S @ y, y)(y)[1],
    **NUMBERS,
    **OTHERS,
}


@pytest.mark.parametrize("name", CLASHES)
def test_a_clash_is_found(name):
    assert clash([CLASHES[name]]).endswith("print alike.")


@pytest.mark.parametrize("name", DISTINCT)
def test_what_reads_truly_is_let_through(name):
    assert clash([DISTINCT[name]]) is None


def test_a_bound_in_a_subscript_needs_no_brackets():
    k = w.variable("k", w.integers(1))
    assert latex(w.define(r"w_{\le #1}", k, k)(k + 1)) == r"w_{\le k + 1}"


def test_a_family_does_not_clash_with_itself_under_a_derivative():
    j = w.variable("j", w.integers(1, 3))
    theta, twin = (w.family(name, j.domain, w.reals, latex=r"\theta") for name in ("a", "b"))
    total = w.define("L", w.Sum(theta[j], j), theta)
    assert clash([w.diff(total - theta[j], theta[j])]) is None
    assert clash([w.diff(total(twin) - theta[j], theta[j])])


def test_a_function_that_the_checker_lacks_may_be_defined_by_its_usual_name():
    x = w.variable("x", w.reals)
    assert latex(w.define(r"\tanh", x, x)(2 * x)) == r"\tanh\left(2 \, x\right)"


def test_a_for_all_on_the_right_of_an_equivalence_is_kept_to_that_side():
    i = w.variable("i", w.integers(1, 3))
    x = w.family("x", i.domain, w.nonnegative)
    claim = w.Equivalent(w.Eq(w.Sum(x[i], i), 0), w.ForAll(w.Eq(x[i], 0), i))
    assert r"\iff \left(x_{i} = 0 \quad\text{for all }" in latex(claim)
