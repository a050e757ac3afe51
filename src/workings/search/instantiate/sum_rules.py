"""Where the rules about sums might apply."""

from __future__ import annotations

from collections.abc import Iterator

from workings.kernel import rules
from workings.kernel.context import Context
from workings.kernel.normal import canonical, count, polynomial
from workings.search.indices import singled_out, sums_in
from workings.search.reasons import LAST_TERM, SIFT, SWAP_SUMS, TERMWISE, Allowed
from workings.search.tactics import Found, Tactic, move
from workings.terms.tree import ZERO, Lambda, Op, Term, binder, fresh, subterms

# The comparisons of terms that are worth trying, for each comparison of their sums.
_WEAKER = {
    "eq": ["eq"], "le": ["le"], "ge": ["ge"], "lt": ["lt", "le"], "gt": ["gt", "ge"],
    "ne": ["lt", "gt"],
}  # fmt: skip


def by_rules(context: Context, summation: Term, allowed: Allowed, solver: Tactic) -> list[Found]:
    """What the allowed rules say of one sum or product."""
    found = []
    if LAST_TERM in allowed:
        found.append(move(context, rules.last_term, summation, reasons=[LAST_TERM]))
    if SWAP_SUMS in allowed and summation.op == "sum":
        found.append(
            move(context, rules.swap_sums, _filtered_inside(summation), reasons=[SWAP_SUMS])
        )
    if SIFT in allowed and summation.op == "sum":
        terms = map(binder, sums_in(summation))
        picked = filter(None, (singled_out(each.body, each.variables[0]) for each in terms))
        for chosen in dict.fromkeys(index for _, index in picked):
            found.append(move(context, rules.sift, summation, chosen, by=solver, reasons=[SIFT]))
    return list(filter(None, found))


def _filtered_inside(summation: Term) -> Term:
    """The same sum, with its condition moved inside the sum that it holds."""
    body = binder(summation).body
    if body.op != "when" or body.args[1].op != "sum":
        return summation
    condition, inner = body.args
    j = fresh(binder(inner).variable, body.free)
    inner = summed(j, Op("when", (condition, binder(inner)(j))), inner)
    return summed(binder(summation).variable, inner, summation)


def summed(index: Term, body: Term, like: Term) -> Term:
    """The sum of `body` over the range of `like`."""
    return Op("sum", (Lambda(tuple(index.free), body), *like.ends))


def term_by_term(context: Context, claim: Term, tactic: Tactic) -> Iterator[Found]:
    """Compare the sums on the two sides of a relation, as their terms compare."""
    if claim.op in _WEAKER:
        for summation in gathered(claim.left - claim.right):
            tries = (
                move(context, rules.termwise, summation, relation, by=tactic, reasons=[TERMWISE])
                for relation in _WEAKER[claim.op]
            )
            if found := next(filter(None, tries), None):
                yield found


def gathered(term: Term) -> list[Term]:
    """The sums that are added in `term`, with their factors taken in: one sum for each range."""
    groups: dict[tuple[Term, ...], Term] = {}
    for summation in _added_sums(term):
        bounds = tuple(map(canonical, summation.ends))
        if (earlier := groups.get(bounds)) is not None:
            index = fresh(binder(earlier).variable, term.free)
            summation = summed(index, binder(earlier)(index) + binder(summation)(index), earlier)
        groups[bounds] = summation
    summations = list(groups.values())
    if len(summations) == 1 and polynomial(rest := canonical(term - summations[0])):
        # What is left over may be shared among the terms, as n is in Σ log xᵢ ≤ Σ xᵢ − n.
        index = fresh(binder(summations[0]).variables[0], term.free)
        if all(part.op != "sum" for part in subterms(rest)):
            summations.append(
                summed(index, binder(summations[0])(index) + rest / count(summation), summation)
            )
    return summations


def _added_sums(term: Term) -> Iterator[Term]:
    op, args = term.op, term.args
    if op == "sum":
        yield term
    elif op in ("add", "sub", "neg", "mul", "div"):
        for place, arg in enumerate(args[:1] if op == "div" else args):
            found = list(_added_sums(arg))
            for summation in found:
                index = fresh(binder(summation).variable, term.free)
                others: list[Term] = [ZERO, ZERO] if op in ("add", "sub") else list(args)
                others[place] = binder(summation)(index)
                body = others[place] if op == "add" else Op(op, tuple(others))
                yield summed(index, body, summation)
            if found and op == "mul":
                return
