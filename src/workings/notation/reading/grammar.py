"""The rules put together. The text is parsed, and never run."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from workings.notation.reading import (
    atoms,
    best,
    braces,
    derivatives,
    expectations,
    formulas,
    functions,
    matrices,
    operators,
)
from workings.notation.reading.arithmetic import Reader
from workings.notation.reading.bars import RELATION_SIGNS
from workings.notation.reading.cursor import Text, is_called
from workings.notation.reading.dots import DOTS, UNCLEAR
from workings.notation.reading.errors import MAX_LENGTH, MAX_ORDER, TOO_DEEP, Unreadable, ambiguous
from workings.notation.reading.links import is_best, require_no_free_copy
from workings.notation.reading.marks import IDENTIFIER, Token, is_latex
from workings.notation.reading.members import with_values
from workings.notation.reading.names import Scope, aliases, key
from workings.notation.reading.nesting import nested, split
from workings.notation.reading.notes import Notes
from workings.notation.reading.products import UNSIZED
from workings.notation.reading.scope import indices_in, sets_in
from workings.terms.any_function import ONLY_DIFFERENTIABLE, is_beyond_any_function
from workings.terms.build import And, ForAll
from workings.terms.tree import Term, Var, is_family, subterms, variables

_MODULES = (atoms, formulas, operators, derivatives, expectations, matrices, best)
_RULES = {word: rule for each in _MODULES for word, rule in each.RULES.items()}
_REPEATING = ("partial", "grad", "variance", "covariance", "inverse", "sum_both", "integral_both")
_FENCED = re.compile(r"\s*(?:\$\$?([^$]+)\$\$?|\\\((.+)\\\)|\\\[(.+)\\\])\s*", re.DOTALL)
_BRACKETED_NAME = re.compile(
    r"((?:^|[-+*/^<=>,(\[≤≥≠−×·])\s*)"  # and so not the argument of a call
    rf"(\(\s*)({IDENTIFIER.pattern})(\s*\))(?=\s*([(\[^⁰¹²³⁴-⁹⁻]|\*\*))"
)
_LAYOUT = ("&", r"\\", r"\label")


def parse(text: str, scope: Scope, given: Iterable[Term] = ()) -> Term:
    """One formula, such as 0 < x < 1. An index that `given` bounds may be summed with no ends."""
    if len(text) > MAX_LENGTH:
        raise Unreadable(f"a formula may have at most {MAX_LENGTH} characters", MAX_LENGTH)
    if fenced := _FENCED.fullmatch(text):
        text = (" " * fenced.start(fenced.lastindex or 0) + fenced[fenced.lastindex or 0]).rstrip()
    in_latex = is_latex(text) or bool(fenced)
    with reading(text if in_latex else _as_python(text, scope), in_latex, scope, given) as reader:
        for line in split(reader.row, [r"\\"])[1:]:
            texts = [token.text for token in line]
            if texts[:1] == ["-"] and not RELATION_SIGNS.keys().isdisjoint(texts):
                raise ambiguous("the line above, going on", "a new statement", line[0].start)
        row = formulas.unpunctuated(tuple(it for it in reader.row if it.text not in _LAYOUT))
        claim = formulas.statement(reader, row, len(text))
        labelled = (each for each, _ in braces.claimed(reader, reader.rest))
        require_one_index(reader, [claim])
        return complete(reader, And(claim, *labelled))


def _as_python(text: str, scope: Scope) -> str:
    """To Python, (log)(x), (p)[i] and (e)**x have brackets that change nothing."""

    def blanked(found: re.Match[str]) -> str:
        before, opening, name, closing, after = found.groups()
        is_entry = after == "[" and key(name) in scope and is_family(scope[key(name)])
        is_power = name == "e" and after not in "(["
        is_idle = is_entry or is_power or (after == "(" and is_called(name, scope))
        if not is_idle:
            return found[0]
        return before + " " * len(opening) + name + " " * len(closing)

    return _BRACKETED_NAME.sub(blanked, text)


@contextmanager
def reading(source: str, in_latex: bool, scope: Scope, given: Iterable[Term]) -> Iterator[Reader]:
    try:
        notes, given = Notes(), tuple(given)
        row = nested(source, in_latex, aliases(source, scope), notes)
        rules = functions.rules() | _RULES
        text = Text(source, in_latex, rules, notes, braces.read_labels, given, _ranges(given))
        yield Reader(text, row, scope, len(source))
    except RecursionError:
        raise Unreadable(TOO_DEEP) from None


def _ranges(given: Iterable[Term]) -> dict[Term, tuple[Term, Term]]:
    pairs = (each.args for each in given if [arg.op for arg in each.args] == ["le", "le"])
    return {
        lower.args[1]: (lower.args[0], upper.args[1])
        for lower, upper in pairs
        if isinstance(lower.args[1], Var) and lower.args[1] == upper.args[0]
    }


def complete(reader: Reader, term: Term, at: int = 0) -> Term:
    """`term`, if nothing is wrong that only the whole of it shows."""
    if UNSIZED in term.free:
        why = "nothing here gives the size of I, of 0 or of 1: write I_n, or declare the name"
        raise Unreadable(why, at)
    if DOTS in term.free:
        raise Unreadable(UNCLEAR, max(reader.text.source.find("dots", at) - 1, at))
    if _doublings(term) > MAX_ORDER:
        kinds = "derivatives by an entry, gradients, inverses, variances and ranges from -oo to oo"
        raise Unreadable(f"{kinds} may be nested at most {MAX_ORDER} deep", at)
    if any(map(is_best, subterms(term, under_binders=True))):
        raise Unreadable("an argmax is read only as one whole side of an equation", at)
    if is_beyond_any_function(term):
        raise Unreadable(ONLY_DIFFERENTIABLE, at)
    with reader.building(Token("", at, at)):
        return with_values(term, sets_in(reader.scope))


def require_one_index(reader: Reader, terms: Sequence[Term]) -> None:
    """In a sum over i ≠ j, some authors sum over j too. They would not use j beside it."""
    pairs, reader.text.pairs = reader.text.pairs, []

    def is_beside(var: Var, term: Term) -> bool:
        if var not in term.free or any(term == each for each, *_ in pairs):
            return False
        return term == var or any(is_beside(var, each) for each in term.args)

    for _, var, at in pairs:
        if any(var in it.free for it in terms) and not any(is_beside(var, it) for it in terms):
            raise ambiguous(f"a sum for each {var.latex}", f"a sum over {var.latex} too", at)


def for_each_index(claim: Term, scope: Scope, at: int = 0) -> Term:
    """A hypothesis holds for each value of an index."""
    require_no_free_copy(claim, at)
    indices = indices_in(scope)
    for var in reversed([each for each in variables(claim) if each in indices]):
        claim = ForAll(claim, var)
    return claim


def _doublings(term: Term) -> int:
    """How deeply those notations nest whose spelling out repeats what is inside them."""
    if term.shape.operations.isdisjoint(_REPEATING):
        return 0
    return (term.op in _REPEATING) + max(map(_doublings, term.args))
