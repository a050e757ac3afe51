"""Definitions: whether a left side is a new notation, and what it then stands for."""

from __future__ import annotations

from dataclasses import replace

from workings.notation.reading.arithmetic import Reader
from workings.notation.reading.errors import Unreadable
from workings.notation.reading.grammar import complete
from workings.notation.reading.links import is_best
from workings.notation.reading.marks import Row, Token
from workings.notation.reading.names import SEPARATORS, best_match
from workings.notation.reading.nesting import nested, spelt
from workings.notation.reading.patterns import Pattern, pattern
from workings.notation.reading.scope import are_told_apart, key_for, scope_key, written_alike
from workings.notation.reading.words import run_at
from workings.terms.build import define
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
    is_a_derivative = spelling.term.op == "call" and any(each.text == "'" for each in rest)
    return (
        is_a_derivative
        or any(map(_is_a_power, rest))
        or (is_a_product and not found.parameters and spelling.term.op == "variable")
    )


def _is_a_power(token: Token) -> bool:
    inside = token.inside or ()
    is_a_label = spelt(inside)[:1] in ("(", "*") or all(
        len(each.text) > 1 and each.text.isalpha() for each in inside
    )
    return token.text == "^" and not is_a_label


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
