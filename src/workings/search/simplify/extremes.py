"""That a function is greatest or least at one point, from the sign of its derivative."""

from __future__ import annotations

from functools import partial

from workings.kernel import analysis, rules
from workings.kernel.context import Context
from workings.kernel.normal import polynomial
from workings.kernel.proof import Proof
from workings.search.reasons import SIGN_OF_DERIVATIVE
from workings.search.simplify.derivatives import by_known_values, differentiated
from workings.search.simplify.reindexing import from_just
from workings.search.simplify.rewriting import Rewriter
from workings.search.tactics import Found, Tactic, after, move
from workings.terms.build import Implies, reals
from workings.terms.tree import Lambda, Op, Term, Var, fresh


def by_the_derivative(
    rewrite: Rewriter, simplify: Tactic, context: Context, claim: Term
) -> Proof | None:
    """Of f(x) < f(a), given x ≠ a. The difference is the integral of f′, on either side of a."""
    apart = (each for fact in context.facts for each in (fact.args if fact.op == "and" else [fact]))
    for x, point in (each.args for each in apart if each.op == "ne" and claim.op in ("lt", "gt")):
        if not isinstance(x, Var) or x.domain.integer or x not in claim.left.free:
            continue
        function = Lambda((x,), claim.left)
        if polynomial(function(point) - claim.right):
            continue
        cases, opposite = [], {"lt": "gt", "gt": "lt"}[claim.op]
        for ends, sign in (((x, point), opposite), ((point, x), claim.op)):
            by = partial(_on_one_side, rewrite, simplify, function, ends, sign)
            case = move(context, rules.take_apart, Implies(ends[0] < ends[1], claim), by=by)
            if case is None:
                return None
            cases.append(case)
        return after(cases, rewrite.solver, context, claim)
    return None


def _on_one_side(
    rewrite: Rewriter,
    simplify: Tactic,
    function: Lambda,
    ends: tuple[Term, Term],
    sign: str,
    context: Context,
    claim: Term,
) -> Proof | None:
    t = fresh(Var("t", reals, "t"), dict.fromkeys(context.scope))
    between, t = context.enter(Op("integral", (Lambda((t,), t), *ends)))
    rate = Op("diff", (Lambda((t,), function(t)), t))
    steps: list[Found] = []
    known = partial(by_known_values, rewrite.direct)
    for step in (rewrite, known, partial(differentiated, direct=rewrite.direct), rewrite):
        steps += filter(None, [step(between, steps[-1].fact.right if steps else rate)])
    if not steps or "diff" in steps[-1].fact.right.shape.operations:
        return None
    integral, conditions = (
        Op("integral", (Lambda((t,), steps[-1].fact.right), *ends)),
        rewrite.conditions,
    )
    if not (signed := move(context, rules.termwise, integral, sign, by=[simplify, conditions])):
        return None
    by: list[Tactic] = [partial(from_just, steps, rewrite.solver), conditions]
    args, why = (integral, function), [SIGN_OF_DERIVATIVE]
    difference = move(context, analysis.fundamental_theorem, *args, by=by, reasons=why)
    return after([signed, difference], rewrite.solver, context, claim) if difference else None
