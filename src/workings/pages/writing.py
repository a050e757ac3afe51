"""A script's result as a page would have it, for a reader to change."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping

from workings.kernel.derivation import Derivation, Instance, Rule
from workings.notation.explicit import explicit
from workings.notation.latex import SHAPED, SIGNS, latex
from workings.notation.reading.domains import DOMAINS
from workings.notation.reading.names import holder
from workings.pages.sheet import Sheet
from workings.pages.sheet_reader import RULES
from workings.report.reasons import Names
from workings.search.reasons import cited
from workings.terms.notations import OUTCOME, SPACE
from workings.terms.tree import (
    Domain,
    Lambda,
    Op,
    Term,
    Var,
    dimensions,
    subterms,
    variables,
)


class _Unsayable(Exception):
    pass


def as_a_page(result: Derivation, names: Names) -> str:
    """Empty for a proof in parts, or one that needs what a page cannot declare or cite."""
    try:
        return "" if result.parts else "\n".join(_lines(result, names)) + "\n"
    except _Unsayable:
        return ""


def says_the_same(sheet: Sheet, result: Derivation) -> bool:
    """Whether a page was read as the one `result`, line for line."""

    def said(each: Derivation, printed: Callable[[Term], str]) -> object:
        bounds = (
            it for var in each.variables if not var.index for it in var.domain.conditions(var)
        )
        return {*map(printed, (*bounds, *each.given))}, [*map(printed, each.claims)]

    # LaTeX shows what a set is called, and the other what a variable is. Neither matters.
    return not sheet.problems and any(
        [said(each, printed) for each in sheet.results.values()] == [said(result, printed)]
        for printed in (latex, explicit)
    )


def _lines(result: Derivation, names: Names) -> Iterator[str]:
    parts = dict.fromkeys(it for term in result.terms for it in subterms(term, True))
    meanings = dict.fromkeys(it for term in result.terms for it in term.definitions)
    if not meanings.keys() <= names.keys():
        raise _Unsayable
    brought = variables(*(var for it in meanings for var in it.parameters + it.hidden))
    shaped = {holder(it): it for it in parts if it.op in SHAPED}
    own = [it for it in variables(*result.terms) if it not in (*brought, *SPACE, OUTCOME)]
    # Of two variables that look alike, the one that is named last is the one that is meant.
    yield from (f"::: use {names[each]}" for each in reversed(meanings))
    letters = (it for it in "ijklrs" if it not in {var.latex for var in (*brought, *own)})
    indices: dict[Domain, str] = {}
    for var in own:
        for each in (it for it in var.index if var not in shaped and it != OUTCOME.domain):
            if each not in indices:
                indices[each] = next(letters, "")
                yield from [f"::: let {indices[each]} in {_range(each)}"] * (each.hi is not None)
        yield from _declared(var, shaped.get(var), indices)
    bound = [var for it in parts if isinstance(it, Lambda) for var in it.variables]
    # The search takes a hypothesis "for all" at those indices that were declared with its range.
    taken = {*indices.values(), *(var.latex for var in (*brought, *own))}
    others = {it.latex: it.domain for it in bound if it.domain in indices and it.latex not in taken}
    yield from (
        f"::: let {name} in {_range(its)}" for name, its in others.items() if its.hi is not None
    )
    for each in dict.fromkeys(
        it.domain for it in bound if it.domain.name and not it.domain.members
    ):
        listed = r", \dots, ".join(map(latex, each.bounds()))
        yield from [rf"::: let {each.name} := \{{{listed}\}}"] * (each.hi is not None)
    yield from (f"::: given {_tidied(each)}" for each in result.given)
    if reasons := dict.fromkeys(_reasons(result, names)):
        yield f"::: by {', '.join(reasons)}"
    label = rf" \label{{{names[result]}}}"
    rows = [f"  &{SIGNS.get(it.relation, '')} {_tidied(it.term)}" for it in result.steps]
    if result.start is None:
        yield f"\n$${_tidied(result.steps[-1].term)}{label}$$"
    else:
        steps = " \\\\\n".join(rows)
        yield f"\n\\begin{{align*}}\n{_tidied(result.start)}\n{steps}{label}\n\\end{{align*}}"


def _reasons(result: Derivation, names: Names) -> Iterator[str]:
    for by in (by for step in result.steps for by in step.reasons):
        # A page cannot choose the values at which a result is cited.
        if isinstance(by, Instance) or (isinstance(by, Rule) and by.name not in RULES):
            raise _Unsayable
        source = cited(by) or (by.definition if isinstance(by, Op) else None)
        if isinstance(by, Rule) and by.name != "auto":
            yield by.name
        elif source and source in names:
            yield names[source]


def _declared(var: Var, whole: Term | None, indices: Mapping[Domain, str]) -> Iterator[str]:
    words = next((name for name, it in DOMAINS.items() if it == var.domain), "")
    name = re.sub(r"_\{#1(, ?#\d)*\}$", "", var.latex)
    if var.domain.integer and len(var.domain.bounds()) == 2:
        words = _range(var.domain)
    if not var.index:
        yield f"::: let {name}: {words or ('integer' if var.domain.integer else 'real')}"
        bounds = () if words else var.domain.conditions(var)
        yield from (f"::: given {_tidied(it)}" for it in bounds if it.op != "integer")
        return
    if not words or any(it.hi is None and it != DOMAINS["positive integer"] for it in var.index):
        raise _Unsayable
    letters = [indices[it] for it in var.index if it in indices and whole is None]
    if "#" in name and letters:
        name = re.sub(r"#(\d)", lambda found: "".join(letters[int(found[1]) - 1 :][:1]), name)
    elif letters:
        name += f"[{', '.join(letters)}]"
    if whole is not None and (size := dimensions(whole)):
        words += f" {whole.op}({', '.join(map(latex, size[: len(var.index)]))})"
    elif OUTCOME.domain in var.index:
        words += " random"
    yield f"::: let {name}: {words.removeprefix('real ')}"


def _range(domain: Domain) -> str:
    return "..".join(map(latex, domain.bounds()))


def _tidied(term: Term) -> str:
    """With less of what only a typesetter needs."""
    text = re.sub(r"(?<![\\\w])([A-Za-z]) (?=\\left\()", r"\1 \\cdot ", latex(term))  # no call
    text = re.sub(r"\\(?:left|right)(?=[()[\]])", "", text).replace(r" \, ", " ")
    return re.sub(r"([_^])\{(\w)\}(?!\w)", r"\1\2", text)
