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


def by_rules(context: Context, whole: Term, allowed: Allowed, solver: Tactic) -> list[Found]:
    """What the allowed rules say of one sum or product."""
    found = []
    if LAST_TERM in allowed:
        found.append(move(context, rules.last_term, whole, reasons=[LAST_TERM]))
    if SWAP_SUMS in allowed and whole.op == "sum":
        found.append(move(context, rules.swap_sums, _filtered_inside(whole), reasons=[SWAP_SUMS]))
    if SIFT in allowed and whole.op == "sum":
        terms = map(binder, sums_in(whole))
        picked = filter(None, (singled_out(each.body, each.variables[0]) for each in terms))
        for chosen in dict.fromkeys(index for _, index in picked):
            found.append(move(context, rules.sift, whole, chosen, by=solver, reasons=[SIFT]))
    return list(filter(None, found))


def _filtered_inside(whole: Term) -> Term:
    """The same sum, with its condition moved inside the sum that it holds."""
    body = binder(whole).body
    if body.op != "when" or body.args[1].op != "sum":
        return whole
    condition, inner = body.args
    j = fresh(binder(inner).variables[0], body.free)
    inner = summed(j, Op("when", (condition, binder(inner)(j))), inner)
    return summed(binder(whole).variables[0], inner, whole)


def summed(index: Term, body: Term, like: Term) -> Term:
    """The sum of `body` over the range of `like`."""
    return Op("sum", (Lambda(tuple(index.free), body), *like.args[1:]))


def term_by_term(context: Context, claim: Term, tactic: Tactic) -> Iterator[Found]:
    """Compare the sums on the two sides of a relation, as their terms compare."""
    if claim.op in _WEAKER:
        for whole in gathered(claim.args[0] - claim.args[1]):
            tries = (
                move(context, rules.termwise, whole, relation, by=tactic, reasons=[TERMWISE])
                for relation in _WEAKER[claim.op]
            )
            if found := next(filter(None, tries), None):
                yield found


def gathered(term: Term) -> list[Term]:
    """The sums that are added in `term`, with their factors taken in: one sum for each range."""
    groups: dict[tuple[Term, ...], Term] = {}
    for whole in _added_sums(term):
        bounds = tuple(map(canonical, whole.args[1:]))
        if (earlier := groups.get(bounds)) is not None:
            index = fresh(binder(earlier).variables[0], term.free)
            whole = summed(index, binder(earlier)(index) + binder(whole)(index), earlier)
        groups[bounds] = whole
    wholes = list(groups.values())
    if len(wholes) == 1 and polynomial(rest := canonical(term - wholes[0])):
        # What is left over may be shared among the terms, as n is in Σ log xᵢ ≤ Σ xᵢ − n.
        index = fresh(binder(wholes[0]).variables[0], term.free)
        if all(part.op != "sum" for part in subterms(rest)):
            wholes.append(summed(index, binder(wholes[0])(index) + rest / count(whole), whole))
    return wholes


def _added_sums(term: Term) -> Iterator[Term]:
    op, args = term.op, term.args
    if op == "sum":
        yield term
    elif op in ("add", "sub", "neg", "mul", "div"):
        for place, arg in enumerate(args[:1] if op == "div" else args):
            found = list(_added_sums(arg))
            for whole in found:
                index = fresh(binder(whole).variables[0], term.free)
                others: list[Term] = [ZERO, ZERO] if op in ("add", "sub") else list(args)
                others[place] = binder(whole)(index)
                body = others[place] if op == "add" else Op(op, tuple(others))
                yield summed(index, body, whole)
            if found and op == "mul":
                return
