"""Comparing plain numbers, in Arb's ball arithmetic. None of this is shared with the refuter."""

from __future__ import annotations

import operator
from collections.abc import Callable

from flint import arb, ctx

from workings.kernel.context import Context
from workings.kernel.rules import Inference, Misapplied, require, rule
from workings.terms.operations import FUNCTIONS
from workings.terms.tree import Num, Term, unfold

BITS = 256
_ON_BALLS: dict[str, Callable[..., arb]] = {
    **{name: getattr(operator, name) for name in ("add", "sub", "mul", "neg", "pow", "abs")},
    **{name: getattr(arb, each.floating) for name, each in FUNCTIONS.items() if each.floating},
    "div": operator.truediv,
    "logb": lambda x, base: x.log() / base.log(),
    "gamma": arb.gamma,
    "factorial": arb.fac,
    "pi": arb.pi,
}
_SIGNS = {"lt": (-1,), "le": (-1,), "gt": (1,), "ge": (1,), "ne": (-1, 1)}


def _ball(term: Term) -> arb:
    if isinstance(term, Num):
        return arb(term.value.numerator) / term.value.denominator
    if term.op not in _ON_BALLS:
        raise Misapplied
    value = _ON_BALLS[term.op](*map(_ball, term.args))
    require(value.is_finite())  # as it is not where the term is undefined
    return value


@rule
def compare_numbers(context: Context, claim: Term) -> Inference:
    """Only where the two sides are certainly apart."""
    require(claim.op in _SIGNS)
    with ctx.workprec(BITS):
        gap = _ball(unfold(claim.left - claim.right))
        require(any(gap * sign > 0 for sign in _SIGNS[claim.op]))
    return Inference((), claim)
