"""Other ways to write the body of a limit, in which the laws of limits may apply."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce

from workings.kernel import normal, rules
from workings.kernel.normal import canonical, polynomial
from workings.terms.tree import FORMULAS, Lambda, Term, Var, rebuild


def rearranged(body: Term, x: Var, is_at_infinity: bool) -> Iterator[Term]:
    from workings.search.oracles.calculus import cancelled  # SymPy loads only when it is needed

    opaque = outermost_in(body, x)
    if body.op == "div" and body.args[1].op == "mul" and opaque:
        yield body.args[0] / body.args[1].args[0] / body.args[1].args[1]
    if body.op == "div" and body.args[1].op in ("sqrt", "pow") and x in body.args[1].args[0].free:
        above, below = body.args
        yield above * rebuild(below, (1 / below.args[0], *below.args[1:]))
    if (
        body.op == "pow"
        and x not in body.args[1].free
        and is_at_infinity
        and body.args[0].op != "div"
    ):
        yield (1 / body.args[0]) ** canonical(-body.args[1])
    yield from _as_one_fraction(body, x)
    large: list[Term] = [x] if is_at_infinity and not opaque else []
    large += [each for each in opaque if each.op == "exp"]
    for each in (*large, None):
        if (form := cancelled(body, x, each, opaque)) is not None:
            yield form
    if len(poly := polynomial(body)) > 1 and opaque:
        yield reduce(Term.__add__, (normal.to_term({m: poly[m]}) for m in normal.monomials(poly)))


def has_moving_power(term: Term, x: Var) -> bool:
    return term.op == "pow" and x in term.args[1].free


def in_lowest_terms(term: Term, x: Var) -> Term:
    """With the argument of each function in its lowest terms."""
    from workings.search.oracles.calculus import cancelled

    for part in outermost_in(term, x):
        if any(isinstance(arg, Lambda) or arg.op in FORMULAS for arg in part.args):
            continue  # only a number has lowest terms
        args = (cancelled(arg, x, None, outermost_in(arg, x)) for arg in part.args)
        plainer = tuple(
            old if new is None else new for old, new in zip(part.args, args, strict=True)
        )
        term = rules.replaced(term, part, rebuild(part, plainer))
    return term


def outermost_in(term: Term, x: Var) -> tuple[Term, ...]:
    return tuple(dict.fromkeys(each for each in _outermost(term) if x in each.free))


def _outermost(term: Term) -> Iterator[Term]:
    """The parts of `term` that are not arithmetic."""
    is_integer_power = (
        term.op == "pow" and not term.args[1].free and normal.is_integer(polynomial(term.args[1]))
    )
    if is_integer_power or term.op in ("add", "sub", "mul", "div", "neg"):
        for arg in term.args:
            yield from _outermost(arg)
    elif term.args:
        yield term


def _product(body: Term, x: Var) -> tuple[Term, dict[Term, int]]:
    """A constant, and the powers of the factors that vary; none of those if it is a sum."""
    poly = polynomial(body)
    if len(poly) != 1:
        return body, {}
    (monomial,) = poly
    moving = {base: k for base, k in normal.factors(monomial) if x in base.free}
    return normal.to_term({monomial - set(moving.items()): poly[monomial]}), moving


def _as_one_fraction(body: Term, x: Var) -> Iterator[Term]:
    """As a law would write it: log x over x, and x times log x."""
    constant, moving = _product(body, x)
    functions = [base for base in moving if base.op in ("log", "sin")]
    if len(moving) == 2 and set(moving.values()) == {1} and len(functions) == 1:
        (other,) = moving.keys() - set(functions)
        yield constant * (
            functions[0] / other.args[1] if other.op == "div" else other * functions[0]
        )
