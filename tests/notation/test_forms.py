"""Each form of notation has the value that NumPy gives it."""

from fractions import Fraction

import numpy as np
import pytest
from flint import fmpq

from workings.notation.reading import displays
from workings.notation.reading.declaring import declare
from workings.notation.reading.errors import Unreadable
from workings.notation.reading.lets import settings
from workings.refuter.evaluate import value
from workings.refuter.family import Family
from workings.terms.notations import spelled_out
from workings.terms.tree import variables

LETS = [
    "n, d: positive integer", "U, V, W: finite set", "u in U", "v in V", "w in W", "i, j in 1..n",
    "p(u, v, w): positive distribution", "q(v): distribution", "c(v), x[i], y^{(i)}, r: real",
    "t[i]: V", r"\mathbf{a}, \mathbf{b}: vector(d)", r"\mathbf{M}: matrix(d, d)",
    r"\mathbf{g}[v]: vector(d)", "X, Y: random",
]  # fmt: skip
SCOPE = declare(settings(LETS)[0]).scope

rng = np.random.default_rng(0)
n, d, u, v, w, i, r = 4, 3, 1, 2, 0, 1, 0.75  # NumPy's indices count from 0
p, q, chances = (it / it.sum() for it in map(rng.random, [(2, 3, 4), 3, 5]))
c, x, y, a, b, M, g, X, Y = map(rng.standard_normal, [3, n, n, d, d, (d, d), (3, d), 5, 5])
t = np.array([2, 0, 2, 1])
POINT = {
    "n": n, "d": d, "|U|": 2, "|V|": 3, "|W|": 4, "u": u + 1, "v": v + 1, "w": w + 1, "i": i + 1,
    "p": p, "q": q, "c": c, "x": x, "y": y, "r": r, "t": t + 1, "a": a, "b": b, "M": M, "g": g,
    "X": X, "Y": Y, "outcomes": 5, "probabilities": chances,
}  # fmt: skip
h = np.exp(r * x[i])

FORMS = {
    r"\sum_i x_i": x.sum(),
    r"\sum x_i y^{(i)}": x @ y,
    r"\sum_{i,j} x_i y^{(j)} i": np.arange(1, n + 1) @ x * y.sum(),
    r"\sum_{j \ne i} x_j": np.delete(x, i).sum(),
    r"\sum_{j < i} x_j": x[:i].sum(),
    r"\sum_{z \in V} c(z)^2": c @ c,
    r"\prod_i q(t_i)": q[t].prod(),
    r"\max_v c(v) - \min_i x_i": c.max() - x.min(),
    r"|V| + |W|": 7,
    r"p(v)": p[:, v].sum(),
    r"p(w, u)": p[u, :, w].sum(),
    r"p(u \mid w)": p[u, :, w].sum() / p[:, :, w].sum(),
    r"p(w | u, v)": p[u, v, w] / p[u, v].sum(),
    r"p(u, v \mid w)": p[u, v, w] / p[:, :, w].sum(),
    r"p(t_i \mid u)": p[u, t[i]].sum() / p[u].sum(),
    r"\mathbb{E}_{q}[c(v)]": q @ c,
    r"\mathbb{E}_{q(v)}[\log p(u, v)]": q @ np.log(p[u].sum(1)),
    r"\mathbb{E}_{z \sim q}[c(z)^2]": q @ c**2,
    r"\Pr(X > 0 \mid Y < 1)": chances[(X > 0) & (Y < 1)].sum() / chances[Y < 1].sum(),
    r"\mathbb{E}[X \mid Y < 1]": (chances * X)[Y < 1].sum() / chances[Y < 1].sum(),
    r"1 + r + \cdots + r^{n-1}": (r ** np.arange(n)).sum(),
    r"x_1 \cdots x_n": x.prod(),
    r"x_1 + 2 x_2 + \dots + n x_n": np.arange(1, n + 1) @ x,
    r"a_2 M_{1,3}": a[1] * M[0, 2],
    r"\mathbf{a}' \mathbf{M}' \mathbf{b}": a @ M.T @ b,
    r"\mathbf{g}_v^\top \mathbf{a}": g[v] @ a,
    r"\mathbf{a}^\top (\mathbf{M} + r \mathbf{I})^{-1} \mathbf{b}": (
        a @ np.linalg.solve(M + r * np.eye(d), b)
    ),
    r"\|\mathbf{M}\|_F + \|\mathbf{a} - \mathbf{0}\|": np.linalg.norm(M) + np.linalg.norm(a),
    r"\begin{bmatrix} 1 & r \end{bmatrix} \begin{bmatrix} 2 & 3 \\ 5 & 7 \end{bmatrix}"
    r"\begin{bmatrix} n \\ d \end{bmatrix}": np.array([1, r]) @ [[2, 3], [5, 7]] @ [n, d],
    r"\mathrm{softmax}(\mathbf{M} \mathbf{a})_2": np.exp(M @ a)[1] / np.exp(M @ a).sum(),
    r"\partial_r r^3": 3 * r**2,
    r"\mathbf{b}' \frac{\partial}{\partial \mathbf{a}} (\mathbf{a}' \mathbf{M} \mathbf{a})": (
        b @ (M + M.T) @ a
    ),
    r"h = e^{r x_i} \\ Q = h^2 + r \\ \frac{\partial Q}{\partial h}": 2 * h,
    r"f(r \mid v) = r - c(v) \\ f(x_i \mid t_i)": x[i] - c[t[i]],
    r"\bar{s}_{v \bullet} = \sum_w p(v, w) c(v) \\ \sum_v \bar{s}_{v \bullet}": p.sum((0, 2)) @ c,
    r"S_i = \sum_{j \le i} x_j \\ \sum_j S_j": x.cumsum().sum(),
    r"\underbrace{r + 1}_{S} = 1 + r \\ 2 S": 2 * (r + 1),
}


def exact(number):
    return fmpq(*Fraction(float(number)).as_integer_ratio())


def held(numbers):
    if not np.ndim(numbers):
        return exact(numbers)
    return Family({tuple(k + 1 for k in at): exact(it) for at, it in np.ndenumerate(numbers)})


@pytest.mark.parametrize("text", FORMS)
def test_it_has_numpy_s_value(text):
    term = spelled_out(displays.read(f"{text} < 0", SCOPE).statements[-1].lines[0].term)
    letters = {var: var.name.removesuffix("_bf") for var in variables(term)}
    point = {var: held(POINT[letter]) for var, letter in letters.items() if letter in POINT}
    assert float(value(term, point)) == pytest.approx(FORMS[text])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (r"\sum x_i x_j", "could mean"),
        (r"1 + 2 + \cdots + r^n", "dots"),
        (r"p(i)", "own sets"),
        (r"\det \mathbf{M}", "out of scope"),
    ],
)
def test_it_is_refused(text, words):
    with pytest.raises(Unreadable, match=words):
        displays.read(f"{text} < 0", SCOPE)
