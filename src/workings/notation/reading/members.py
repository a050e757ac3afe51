"""A member of a declared set is no number, though the checks number the members.

Where one is used as a number, it stands for a value of which nothing is known.
"""

from __future__ import annotations

from collections.abc import Mapping

from workings.notation.latex import latex
from workings.terms.tree import RANGED, Domain, Lambda, Num, Op, Term, Var, rebuild

Sets = Mapping[Domain, Var]  # each with the family of its members' values


def with_values(term: Term, sets: Sets) -> Term:
    """Raises TypeError where a member of one set stands for that of another."""
    if not sets or not term.args:
        return term
    args = [with_values(each, sets) for each in term.args]
    if term.op in RANGED:  # its ends only count the members
        return rebuild(term, (_as(None, args[0], sets), *term.args[1:]))
    pairs = zip(_wanted(term, sets), args, strict=True)
    return rebuild(term, tuple(_as(domain, each, sets) for domain, each in pairs))


def set_of(term: Term, sets: Sets) -> Domain | None:
    if isinstance(term, Num):
        return next((each for each in sets if term.label in each.members), None)
    if isinstance(term, Op) and term.definition:
        return set_of(term.definition.written, sets)
    own = term.args[0] if term.op == "entry" else term
    return own.domain if isinstance(own, Var) and own.domain in sets else None


def _wanted(term: Term, sets: Sets) -> list[Domain | None]:
    """The set that each argument must be from. None asks for a number."""
    own = [set_of(each, sets) for each in term.args]
    if term.op == "entry" and isinstance(term.args[0], Var):
        return [own[0], *term.args[0].index]
    if term.op == "partial" and isinstance(term.args[1], Var):
        return [None, own[1], *term.args[1].index]
    if isinstance(term, Op) and (meaning := term.definition):
        return [var.domain for var in meaning.parameters + meaning.hidden]
    is_about_members = term.op in ("eq", "ne") and all(own)
    if is_about_members or term.op in ("lambda", "integer", "argmax", "argmin"):
        return [own[0], own[0] if is_about_members else None, *own[2:]][: len(own)]
    return [None] * len(own)


def _as(wanted: Domain | None, term: Term, sets: Sets) -> Term:
    if isinstance(term, Lambda):
        return rebuild(term, (_as(wanted, term.body, sets),))
    own = set_of(term, sets)
    if own == wanted or (own is None and wanted not in sets):
        return term
    if wanted in sets or own is None or own.members:
        should = f"a member of {wanted.name}" if wanted in sets and wanted else "a number"
        raise TypeError(f"{latex(term)} stands here for {should}, which it is not")
    return sets[own](term)
