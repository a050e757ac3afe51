"""Definitions: whether a left side is a new notation, and what it then stands for."""

from __future__ import annotations

import re
from dataclasses import replace

from workings.notation.reading.arithmetic import Reader
from workings.notation.reading.errors import Unreadable
from workings.notation.reading.grammar import complete
from workings.notation.reading.links import is_best
from workings.notation.reading.marks import Row, Token
from workings.notation.reading.names import SEPARATORS, Spelling, best_match, key
from workings.notation.reading.nesting import nested, spelt
from workings.notation.reading.overloads import distributions_named, probability
from workings.notation.reading.patterns import Pattern, pattern
from workings.notation.reading.scope import (
    are_told_apart,
    key_for,
    kind,
    parameters_of,
    scope_key,
    written_alike,
)
from workings.notation.reading.words import run_at
from workings.terms.build import define
from workings.terms.distributions import WrongSet
from workings.terms.notations import OUTCOME
from workings.terms.tree import Op, Term, Var

Place = tuple[str, int]  # a file and a line

# What the grammar has a meaning for, and an author may still give another with a plain =.
_MAY_BE_DEFINED = (
    *"dePEIπΓΣΠ", "Pr", "softmax", r"\mathbb{I}", r"\mathbb{P}", r"\mathrm{P}", r"\mathrm{I}",
    r"\mathbf{I}", r"\mathbf{P}", r"\mathbf{E}",
)  # fmt: skip


def is_new(reader: Reader, head: Row) -> bool:
    """In doubt it is not, since a definition claims nothing."""
    try:
        found = pattern(reader, head)
    except Unreadable:
        return False
    try:
        known = reader.term(head, reader.end)
    except Unreadable:
        alike = written_alike(reader.scope, nested(found.latex, True))
        is_another = all(are_told_apart(each.term, found.parameters) for each in alike)
        return is_another and not _may_be_a_term(reader, head, found)
    name, *args = (
        known.args if known.op == "entry" else (known, *known.args[: len(found.parameters)])
    )
    is_applied = known.op in ("entry", "call") and all(isinstance(each, Var) for each in args)
    return is_applied and head[-1].text == "(" and are_told_apart(name, args)


def _may_be_a_term(reader: Reader, head: Row, found: Pattern) -> bool:
    """Whether it may be one that could not be read, as ax, xⱼ, f⁻¹(x) and E[X] may."""
    letters, bracket = run_at(head), head[-1] if head[-1].text in ("(", "[") else None
    word = "".join(each.text for each in letters) if letters[1:] else head[0].text
    if reader.rule_for(replace(head[0], text=word)) == word.lower() or word in reader.text.rules:
        is_a_mean = bracket and (word.endswith(("E", "E}")) and not found.parameters)
        inside = (bracket.inside or ()) if bracket else ()
        has_a_random = any(
            OUTCOME in reader.scope[it.text].free for it in inside if it.text in reader.scope
        )
        if word not in _MAY_BE_DEFINED or is_a_mean or has_a_random:
            return True
    elif letters[1:] and not reader.declares(word):
        return sum(not reader.declares(each.text) for each in letters) < 2
    if _is_a_joint_s(reader, head) or _has_entries_already(reader, head):
        return True
    known = best_match(reader.spellings, head)
    if known is None:
        return word in "eπ" and any(map(_is_a_power, head))
    spelling, places = known
    rest = head[len(spelling.template) :]
    if places and not rest:
        return not bracket
    is_a_product = rest == (bracket,) and not any(
        it.text in SEPARATORS for it in rest[0].inside or ()
    )
    is_a_derivative = spelling.term.op == "call" and any(
        _marks_a_derivative(each, spelling.term) for each in rest
    )
    return (
        is_a_derivative
        or any(map(_is_a_power, rest))
        or (is_a_product and not found.parameters and spelling.term.op == "variable")
    )


def _is_a_joint_s(reader: Reader, head: Row) -> bool:
    """A marginal or a conditional, though it is not clear which."""
    try:
        if joints := distributions_named(reader, head[:-1]):
            probability(reader, joints, head[-1])
    except (WrongSet, Unreadable):
        return False
    except TypeError:
        return True
    return False


def _has_entries_already(reader: Reader, head: Row) -> bool:
    """As a bold y has, once yᵢ has a meaning."""
    bold = re.fullmatch(r"\\(?:mathbf|boldsymbol)\{(.*)\}", spelt(head))
    wanted = [bold[1], "_"] if bold else None
    return any(it.places and [t.text for t in it.template] == wanted for it in reader.spellings)


def _marks_a_derivative(token: Token, function: Term) -> bool:
    """As in f′, f⁽²⁾, f⁽ⁿ⁾ and fₓ."""
    reals = {
        it.name for it in parameters_of(function) if isinstance(it, Var) and kind(it) == "real"
    }
    inside = token.inside or ()
    if token.text == "^":
        return bool(reals and re.fullmatch(r"\(⟨(\d+|[kmn])⟩", spelt(inside)))
    return token.text == "'" or (
        token.text == "_" and {it.text for it in inside} <= {*map(key, reals)}
    )


def _is_a_power(token: Token) -> bool:
    inside = token.inside or ()
    is_a_label = spelt(inside)[:1] in ("(", "*") or all(
        len(each.text) > 1 and each.text.isalpha() for each in inside
    )
    return token.text == "^" and not is_a_label


def _is_a_case_of(known: Spelling, head: Row) -> bool:
    """As y₁ is of yᵢ, and f(0) of f(x)."""
    is_alike = [it.text for it in known.template] == [it.text for it in head]
    pairs = zip(known.template, head, strict=False)
    changed = (spelt(a.inside or ()) for a, b in pairs if spelt([a]) != spelt([b]))
    return is_alike and not known.places and all(re.fullmatch(r"[\d,()]+", it) for it in changed)


def definition(
    reader: Reader, head: Row, body: Term, place: Place, replaces: bool
) -> tuple[str, Op]:
    """Its key in the scope, and its call. One that `replaces` ends any other of its name."""
    siblings = (each for each in reader.spellings if each.template[0].text == head[0].text)
    # In Sₙ := …, the n is a parameter if the body uses it, unless S₀ is a name already.
    has_a_sibling = any(len(each.template) > 1 and not each.places for each in siblings)
    found = pattern(reader, head, lambda var: var in body.free and not has_a_sibling)
    known = best_match(reader.spellings, head)
    if (
        known
        and known[1]
        and known[0].term.op == "call"
        and not found.parameters
        and head[-1].text == "_"
    ):
        raise reader.refusal(
            "this is a case of an earlier definition: give it another name", head[0]
        )
    if found.parameters and any(_is_a_case_of(each, head) for each in reader.spellings):
        raise reader.refusal("a case of this has a meaning already: define it by cases", head[0])
    at = head[0].start
    body = body if is_best(body) else complete(reader, body, at)

    def call_of(latex: str) -> Op:
        with reader.building(head[0]):
            call = define(latex, body, *found.parameters)
        assert isinstance(call, Op) and call.definition
        line = place[1] + reader.text.source.count("\n", 0, at)
        return replace(call, definition=replace(call.definition, file=place[0], line=line))

    call = call_of(found.latex.rpartition("(")[0] if found.is_usual else found.latex)
    if replaces or (name := key_for(reader.scope, call, scope_key(call))) == scope_key(call):
        return scope_key(call), call
    return name, call_of(found.latex)  # its letter alone is another's
