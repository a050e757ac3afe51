"""Any differentiable function, as a polynomial of any degree with any coefficients.

A polynomial can take any values and any first derivatives at finitely many points. So a statement
that looks at no more holds of every differentiable function if it does of every polynomial.
"""

from __future__ import annotations

from workings.terms import build
from workings.terms.tree import Op, Term, substitute

TITLE = "Any differentiable function"
ONLY_DIFFERENTIABLE = (
    "of a function that is only known to be differentiable, take only values and first derivatives"
)


def any_function(name: str, latex: str) -> Term:
    degree = build.variable(f"deg {name}", build.integers(2), latex=rf"\deg {latex}")
    k = build.variable("k", build.integers(0, degree))
    x = build.variable(f"argument of {name}", latex="x")  # which no hypothesis can be about
    coefficients = build.family(
        f"{name} coefficients", k.domain, latex=rf"\mathrm{{coefficient}}^{{{latex}}}_{{#1}}"
    )
    return build.define(latex, build.Sum(coefficients[k] * x**k, k), x, title=TITLE)


def is_any_function(term: object) -> bool:
    return isinstance(term, Op) and term.definition is not None and term.definition.title == TITLE


def is_beyond_any_function(term: Term, derivatives: int = 0) -> bool:
    """Whether one stands in a limit, an integral, an endless sum or a second derivative."""
    if not term.definitions:
        return False
    if is_any_function(term) and derivatives > 1:
        return True
    kind = term.op.partition("_")
    if kind[0] in ("limit", "integral") or (kind[0] == "sum" and kind[2]):
        derivatives = 2
    args = term.args
    if isinstance(term, Op) and (meaning := term.definition) and not is_any_function(term):
        values = dict(zip(meaning.parameters + meaning.hidden, args, strict=True))
        args = (substitute(meaning.written, values),)
    inside = derivatives + (term.op in ("diff", "partial", "grad"))
    # A derivative's point is not under it.
    return any(
        is_beyond_any_function(it, derivatives if k else inside) for k, it in enumerate(args)
    )
