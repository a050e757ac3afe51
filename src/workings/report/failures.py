"""Why a step is not proved, in prose."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from workings.kernel.context import Goal
from workings.kernel.derivation import Reason, Rule
from workings.kernel.outline import Flaw
from workings.notation.latex import in_a_message, latex
from workings.report.reasons import Names, as_typed, named
from workings.search.reasons import UNASKED, cited
from workings.terms.tree import FALSE, FORMULAS, Op, Term, binder, subterms, unfold

REFUSED = "A proof was found, but the kernel refused it: that is a bug in Workings."
_UNSHOWN = "which was not shown from the hypotheses."
MAX_PARTS = 3


def flawed(flaw: Flaw) -> str:
    if flaw.variable is None:
        return "It was not built by calc or prove."
    if flaw.kind == "stray variable":
        return f"A step uses ${latex(flaw.variable)}$, which the statement does not."
    return (
        f"A part uses ${latex(flaw.variable)}$, which the statement does not. A part may "
        "bring in only integers with two bounds, such as an index."
    )


def undefined(what: str, goal: Goal) -> str:
    if goal.claim.op == "converges":
        limit = in_a_message(goal.claim.args[0])
        return f"To be defined, {what} needs ${limit}$ to converge, {_UNSHOWN}"
    if "inverse_entry" in goal.claim.shape.operations:
        return f"To be defined, {what} needs a matrix to be invertible, {_UNSHOWN}"
    if goal.unless is not None:
        return f"To be defined, {what} needs ${in_a_message(goal.unless)}$ to exist, {_UNSHOWN}"
    return f"To be defined, {what} {_needs(goal.claim)}"


def needs(reason: Reason, condition: Term, names: Names) -> str:
    is_remark = isinstance(reason, Op) and reason.op in FORMULAS
    who = "The reason" if is_remark else named(reason, names)
    return f"{who} {_needs(condition)}"


def one_use_needs(reason: Reason, condition: Term, names: Names) -> str:
    return f"One use of {named(reason, names)} {_needs(condition)}"


def _needs(condition: Term) -> str:
    if condition == FALSE:
        return "has a condition that cannot hold here."
    return f"needs ${in_a_message(condition)}$, {_UNSHOWN}"


def no_match(reason: Reason, names: Names) -> str:
    return f"{named(reason, names)} matches no part of it."


def no_proof(is_tried: bool, was_sought: bool) -> str:
    gap = "no reason was found for it" if was_sought else "it does not follow from the reason given"
    if is_tried:
        return f"It is true at every point tried, but {gap}."
    return f"The numeric check could not decide it, and {gap}."


def would_do(reasons: Sequence[Reason], is_addition: bool, names: Names) -> str:
    reasons = [by for by in reasons if by not in UNASKED]
    if not reasons:
        return "It needs no reason."
    typed = [as_typed(by, names) for by in reasons]
    if "auto" in typed:
        typed = [*(as_typed(by, names) for by in reasons if cited(by)), "auto"]
    if is_addition:
        return f"Adding {' and '.join(typed)} would do."
    return f"by={typed[0] if len(typed) == 1 else '[' + ', '.join(typed) + ']'} would do."


def given_would_do(conditions: Sequence[Term]) -> str:
    typed = (re.sub(r"\\(left|right)(?![a-z])", "", in_a_message(each)) for each in conditions)
    lines = " and ".join(f"`::: given {each}`" for each in typed)
    return f"Putting {lines} before it would mend that."


def found_in(reasons: Sequence[Reason], own_file: str, names: Names) -> list[str]:
    others = [each for each in filter(None, map(cited, reasons)) if each.file != own_file]
    return [
        f"{names[each] if len(reasons) > 1 else 'It'} is in {Path(each.file).name}."
        for each in others
    ]


def unmatched(parts: Sequence[Term]) -> str:
    if not parts:
        return "Its sides are made of the same terms, and arithmetic did not settle it."
    if any("inverse_entry" in part.shape.operations for part in parts):
        return "A line that multiplies both sides by the matrix may help."
    listed = ", ".join(f"${in_a_message(part)}$" for part in parts[:MAX_PARTS])
    sentence = f"No rule or result was found that accounts for {listed}."
    if any(part.op in ("sum", "product") and part.args[2].free for part in parts):
        sentence += " A law about any number of terms may need induction."
    return sentence


def out_of_scope(claim: Term) -> str:
    """Empty unless it holds an integral that depends on the variable of another."""
    integrals = (part for part in subterms(unfold(claim), True) if part.op == "integral")
    is_nested = any(
        inner.op == "integral" and binder(outer).variable in inner.free
        for outer in integrals
        for inner in subterms(outer.args[0], True)
    )
    return "Integrals in several variables are out of scope." if is_nested else ""


def wrong_factor(rule: Reason) -> str:
    assert isinstance(rule, Rule)
    return f"It is true, but it does not multiply both sides by ${latex(rule.args[0])}$."


def too_few_points(count: int) -> str:
    return f"The numeric check could decide it at only {count} point(s), too few."


def needless(reason: Reason, names: Names) -> str:
    return f"The step does not need {named(reason, names)}, so the page leaves it out."


def contradicted(saved: Path | None) -> str:
    words = "The prover accepted this step: unless a result that it uses is false, that is a bug "
    return words + "in Workings." + (f" Its queries are saved in {saved}." if saved else "")
