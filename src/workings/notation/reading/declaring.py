"""Declarations, such as "p[i]: positive" or "0 < x < 1", and the scope that they make."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial, reduce

from workings.notation.reading.definitions import Place, definition
from workings.notation.reading.domains import domain_of, says, size_of, usual_domain
from workings.notation.reading.errors import Unreadable
from workings.notation.reading.formulas import unpunctuated
from workings.notation.reading.grammar import reading
from workings.notation.reading.lets import INDICES, name_and_indices
from workings.notation.reading.names import Scope, entry_notations, holder, key, named
from workings.notation.reading.nesting import split
from workings.notation.reading.patterns import pattern
from workings.notation.reading.scope import (
    INDEX,
    JOINT,
    PARTS,
    SET,
    indices_in,
    key_for,
    marked,
    scope_key,
    with_name,
)
from workings.terms import build, linear, probability
from workings.terms.any_function import any_function
from workings.terms.distributions import Distribution, finite_set, range_of_values
from workings.terms.tree import ONE, ZERO, Domain, Lambda, Term, Var, is_family, variables

_KIND = r"(?is)(.*?)(?:(vector|matrix)\s*(?:\((.*)\))?|(random|distribution)(?: variable)?s?)?\s*"
_SET = re.compile(r"(?s)\\\{.*\\\}")


@dataclass
class Declared:
    scope: dict[str, Term]
    new: dict[str, Term] = field(default_factory=dict)  # what was declared, by its key
    hypotheses: list[Term] = field(default_factory=list)  # that come with it, as a sum of 1 does

    def add(self, name: str, term: Term, *marks: tuple[str, *tuple[Term, ...]]) -> None:
        self.scope = with_name(self.scope, name, term)
        for mark, *terms in marks:
            self.scope |= marked(name, mark, *terms)
        self.new[name] = term


def declare(
    declarations: Mapping[str, str], outer: Scope | None = None, place: Place = ("", 1)
) -> Declared:
    """Each may mention the names in `outer`, and those of a simpler kind in `declarations`."""
    found = Declared(dict(outer or {}))
    for text, kind in sorted(declarations.items(), key=lambda pair: _turn(*pair)):
        before = dict(found.new)
        try:
            _declare(found, text.strip(), kind.strip(), place)
        except (TypeError, ValueError) as error:
            raise Unreadable(str(error)) from None
        is_lost = any(each not in found.scope.values() for each in before.values())
        if is_lost or found.new == before:
            raise Unreadable(f"{text.partition('[')[0].strip()} is declared twice")
    return found


def _turn(text: str, kind: str) -> int:
    """Numbers, then sets, then their indices, then all the rest, and definitions last."""
    if kind.strip().startswith(":="):
        return 1 if _SET.fullmatch(kind.strip()[2:].strip()) else 4
    is_plain = usual_domain(kind) and not re.search(r"[\[(_]", text)
    return 0 if is_plain else 1 if says(kind, "finite set") else 2 if kind.startswith("in ") else 3


def _declare(found: Declared, text: str, kind: str, place: Place) -> None:
    defined = kind.removeprefix(":=").strip()
    if says(kind, "finite set") or (defined != kind and _SET.fullmatch(defined)):
        _set(found, *named(text), "" if defined == kind else defined)
    elif defined != kind:
        with reading(rf"{text} := {defined}", True, found.scope, ()) as reader:
            head = split(reader.rest, [":="])[0]
            term = reader.term(unpunctuated(reader.rest[len(head) + 1 :]), reader.end)
            found.add(*definition(reader, head, term, place, replaces=False))
    elif says(kind, "differentiable function"):
        call = any_function(*named(text))
        found.add(scope_key(call), call, (PARTS, *call.args[1:]))
    elif kind.startswith("in "):
        name, latex = named(text)
        domain, values = domain_of(kind[3:], found.scope)
        if values or not domain.integer or len(domain.bounds()) != 2:
            raise Unreadable(f'an index runs over 1..n or a set: write "{text}: {kind[3:]}"')
        var = build.variable(_distinct(name, found.scope), domain, latex=latex)
        found.add(key(name), var, (INDEX, var))
    else:
        _variable(found, text, kind)


def _set(found: Declared, name: str, latex: str, listed: str) -> None:
    words = [each.strip() for each in listed[2:-2].split(",")] if listed else []
    if listed and not all(map(_is_a_word, words)):
        domain, values = domain_of(listed, found.scope)
        if values:
            raise Unreadable("a set of numbers is read only if they follow one another")
        size = domain.bounds()[1] - domain.bounds()[0] + 1
        size = build.define(rf"\left|{latex}\right|", size)
    elif listed:
        members = [build.label(place, each) for place, each in enumerate(words, 1)]
        domain = replace(build.integers(members[0], members[-1], latex=latex), members=(*words,))
        size = build.label(len(words), rf"\left|{latex}\right|")
        for word, member in zip(words, members, strict=True):
            if (own := key(named(word)[0])) in found.scope and found.scope[own] != member:
                raise Unreadable(f"{word} has a meaning already, and cannot be a member too")
            found.scope[own] = member
    else:
        domain = finite_set(name, latex=latex)
        size = domain.bounds()[1]
    typical = Lambda((build.variable("member", domain),), size)
    values_of = build.family(f"values in {name}", domain, latex=r"\mathrm{value}(#1)")
    found.add(f"|{key(name)}|", size, (SET, typical, values_of if domain.name else size))


def _is_a_word(text: str) -> bool:
    with suppress(Unreadable):
        return bool(named(text)) and text not in (r"\dots", r"\ldots", r"\cdots")
    return False


def _distinct(name: str, scope: Scope, replacing: str = "") -> str:
    """Two things that share a letter have different names for the checks."""
    kept = (holder(term) for known, term in scope.items() if known != replacing)
    taken = {var.name for var in kept if isinstance(var, Var) and (replacing or var.index)}
    if not replacing and (old := scope.get(key(name))) is not None and not is_family(old):
        taken.discard(getattr(holder(old), "name", ""))
    while name in taken:
        name += "_"
    return name


def _variable(found: Declared, text: str, kind: str) -> None:
    name, latex, indices = _notation(text, found.scope)
    ranges = [each.domain for each in indices]
    words = re.fullmatch(_KIND, kind)
    assert words
    shape, sort = (words[2] or "").lower(), (words[4] or "").lower()
    if shape and words[1].strip().lower().endswith("random"):
        raise Unreadable(
            f'a random {shape} is out of scope: declare its entries, as "X[i]: random"'
        )
    usual = "nonnegative" if sort == "distribution" else "real"
    domain, values = domain_of(words[1].strip() or usual, found.scope)
    sizes = [size_of(each, found.scope) for each in words[3].split(",")] if words[3] else []
    if shape and len(sizes) != (1 if shape == "vector" else 2):
        raise Unreadable(f'write "{text}: vector(n)" or "{text}: matrix(m, n)"')

    def built(name: str) -> Term:
        if shape == "vector" and not indices:
            return linear.vector(name, sizes[0], domain, latex=latex)
        if shape and not indices:
            return linear.matrix(name, sizes[0], sizes[1], domain, latex=latex)
        if shape:
            return _family_of_shapes(name, latex, indices, sizes, domain)
        if sort == "random" and indices:
            return probability.random_family(name, ranges, domain, latex=latex).values
        if sort == "random":
            return probability.random_variable(name, domain, latex=latex)
        return (
            build.family(name, ranges, domain, latex=latex)
            if indices
            else build.variable(name, domain, latex=latex)
        )

    own = key_for(found.scope, built(name), key(name)) if indices else key(name)
    term = built(_distinct(name, found.scope, own if indices else ""))
    table, marks = term.args[len(indices)] if term.op == "call" else holder(term), []
    assert isinstance(table, Var)
    if sort == "distribution":
        if not indices or not all(map(range_of_values, indices)) or domain.lo != ZERO:
            raise Unreadable(
                'write "let x in V", and then "p(x): distribution" or "positive distribution"'
            )
        found.hypotheses.append(Distribution(table, (*indices,)).sums_to_one)
        marks.append((JOINT, table, Lambda((*indices,), ONE)))
    if values:
        found.hypotheses.append(_one_of(table, values))
    found.add(own, term, *marks, *[(PARTS, table)] * (term.op == "call"))


def _family_of_shapes(
    name: str, latex: str, indices: list[Var], sizes: list[Term], domain: Domain
) -> Term:
    """A vector or a matrix for each index: a family with more indices, and a name for a row."""
    if not (written := entry_notations(latex, len(sizes))):
        raise Unreadable("write a family of vectors as x[i] or x^{(i)}")
    ranges = [*(each.domain for each in indices), *(build.integers(1, each) for each in sizes)]
    table = build.family(name, ranges, domain, latex=written[0])
    size = sizes[0], sizes[1] if sizes[1:] else ONE
    return build.define(
        latex, linear.tabulated(size, partial(table, *indices), *indices, table), *indices
    )


def _one_of(var: Var, values: Sequence[Term]) -> Term:
    if any(each.hi is None for each in var.index):
        raise Unreadable('give its index a range first, as in "let i in 1..n"')
    places = [build.variable("ijkl"[k], each) for k, each in enumerate(var.index)]
    entry = var(*places) if places else var
    return reduce(build.ForAll, reversed(places), build.Or(*(build.Eq(entry, it) for it in values)))


def _notation(text: str, scope: Scope) -> tuple[str, str, list[Var]]:
    """Its name, its LaTeX with a place for each index, and those indices."""
    if (listed := re.search(rf"{INDICES}\s*$", text)) is not None:
        name, latex, _ = name_and_indices(text)
        indices = [_index(each, scope) for each in listed[0].strip("[] ").split(",")]
        return (
            name,
            latex + "_{" + ",".join(f"#{k + 1}" for k in range(len(indices))) + "}",
            indices,
        )
    letters = re.findall(r"\^\{\(([a-z])\)\}", text)
    wider = {**scope, **{each: _index(each, scope) for each in letters}}
    with suppress(Unreadable), reading(text, True, wider, ()) as reader:
        own = pattern(reader, reader.rest)
        indices = [each for each in own.parameters if isinstance(each, Var) and not each.index]
        if indices == own.parameters != [] and all(
            it.domain.integer and it.domain.lo is not None for it in indices
        ):
            return named(own.base)[0], own.latex, [_fixed(it, scope) for it in indices]
    if call := re.fullmatch(r"(.+)\((\w+).*\)", text):
        raise Unreadable(f'declare the index of {call[1]} first, as in "let {call[2]} in 1..n"')
    return *name_and_indices(text)[:2], []


def _index(text: str, scope: Scope) -> Var:
    """One that has no declared range counts from 1, without end."""
    known = scope.get(key(text.strip()))
    if isinstance(known, Var) and not known.index and range_of_values(known):
        return _fixed(known, scope)
    return build.variable(text.strip() if text.strip().isidentifier() else "i", build.integers(1))


def _fixed(index: Var, scope: Scope) -> Var:
    if any(each in variables(*index.domain.bounds()) for each in indices_in(scope)):
        raise TypeError(
            f"the range of {index.written} turns on another index, so no family can have it"
        )
    return index
