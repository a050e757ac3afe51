"""Finding two different things that print alike, so that a true statement could read as false."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from string import ascii_lowercase

from workings.notation.appearance import DECORATIONS, Look, factors, is_letter, look, pieces
from workings.notation.latex import (
    DERIVATIVES,
    OF_PROBABILITY,
    SHAPED,
    call_template,
    differentiated,
    is_declared_shape,
    latex,
    named_family,
    range_of,
    rounded,
    stem,
    whole_matrix,
)
from workings.notation.rereading import Name, as_integer, fingerprint, placeholders, readings
from workings.notation.sets import members_of, size_of
from workings.terms.build import pi
from workings.terms.distributions import DERIVED
from workings.terms.notations import OUTCOME, SPACE
from workings.terms.probability import is_random
from workings.terms.tree import (
    LIMITS,
    RANGED,
    Definition,
    Domain,
    Lambda,
    Num,
    Op,
    Term,
    Var,
    dimensions,
    substitute,
    subterms,
    variables,
)

Bound = tuple[Var, ...]  # the variables of the binders round a term, outermost first
Pairs = Iterator[tuple[str, str]]  # two things, in words

_NEAR = 1000  # a fingerprint smaller than this is that of an integer
_RANDOM = {*OF_PROBABILITY, "random"}
# The typesetter's own signs: what each means, and the operations near which no name may use it.
_SIGNS = {
    r"\mathbb{E}": ("an expectation", _RANDOM),
    "E[": ("an expectation", _RANDOM),
    r"\mathrm{Var}": ("a variance", _RANDOM),
    r"\mathrm{Cov}": ("a covariance", _RANDOM),
    r"\Pr": ("a probability", _RANDOM),
    r"\mathrm{tr}": ("a trace", {*SHAPED, "eye"}),
    r"\top": ("a transpose", {*SHAPED, "eye"}),
    "I": ("the identity matrix", {"eye"}),
    r"\nabla": ("a gradient", {"grad"}),
    r"\lim": ("a limit", {*LIMITS}),
    r"\infty": ("infinity", {*LIMITS, "sum", "integral", "product"}),
}


def clash(terms: Iterable[Term]) -> str | None:
    """A sentence that names two things in `terms` that print alike, if there are any."""
    pair = next(_Setting(list(terms)).clashes(), None)
    return pair and f"{pair[0][0].upper()}{pair[0][1:]} and {pair[1]} print alike."


@lru_cache(maxsize=1024)
def _in_definition(meaning: Definition) -> tuple[str, str] | None:
    """A statement is read with the help of its definitions, so they too must print truly."""
    call = Op("call", meaning.parameters + meaning.hidden, meaning)
    return next(_Setting([call, meaning.written], meaning).clashes(), None)


class _Setting:
    """Everything that is printed together."""

    def __init__(self, terms: Sequence[Term], defining: Definition | None = None) -> None:
        self.defining = defining
        free = variables(*terms)
        domains = [each for var in free for each in (*var.index, var.domain)]
        self.parts: dict[tuple[Term, Bound], None] = {}
        for term in (*terms, *(end for each in domains for end in each.bounds())):
            self._enter(term, ())
        domains += [range_of(part) for part, _ in self.parts if part.op in RANGED]
        self.sets = list(dict.fromkeys(each for each in domains if each.name))

        # Each name, with the binders in whose sight it stands.
        self.uses: dict[tuple[Name, Bound], None] = {
            (name, ()): None for var in free for name in _names(var)
        }
        for part, bound in self.parts:
            self.uses |= {(name, bound): None for name in _names(part)}
        self.names = list(
            dict.fromkeys(name for name, bound in self.uses if name.term not in bound)
        )

    def _enter(self, term: Term, bound: Bound) -> None:
        if (term, bound) in self.parts:
            return
        self.parts[term, bound] = None
        inside = term.args
        if term.op in DERIVATIVES:
            inside = (differentiated(term)[0], *term.args[1:])
        elif term.op in OF_PROBABILITY:  # the outcome that it binds is not printed
            inside = tuple(arg(OUTCOME) for arg in term.args if isinstance(arg, Lambda))
        elif isinstance(term, Lambda) and (matrix := whole_matrix(term)) is not None:
            inside = (matrix,)
        elif isinstance(term, Lambda) and named_family(term):
            inside = tuple(term.free)
        elif isinstance(term, Lambda):
            bound = (*(var for var in bound if var not in term.variables), *term.variables)
            inside = (*term.variables, term.body)
        for each in inside:
            self._enter(each, bound)

    def clashes(self) -> Pairs:
        yield from self._borrowed_signs()
        yield from self._sizes()
        yield from self._misread_names()
        yield from self._captured_letters()
        yield from self._families()
        yield from self._sets()
        yield from self._products()
        yield from self._instances()
        for name in self.names:
            if (meaning := _definition(name.term)) and meaning is not self.defining:
                yield from filter(None, [_in_definition(meaning)])

    def _borrowed_signs(self) -> Pairs:
        """A name such as I or Var, where that could be the identity or a variance."""
        near = {part.op.partition("_")[0] for part, _ in self.parts} | {
            "random" for part, _ in self.parts if isinstance(part, Var) and is_random(part)
        }
        for sign, (meaning, operations) in _SIGNS.items():
            if not near.isdisjoint(operations):
                for name, bound in self.uses:
                    if _borrows(name, sign):
                        yield _described(name.term, bound), meaning

    def _sizes(self) -> Pairs:
        """A matrix does not show its size, so neither a binder nor a definition may change that."""
        for part, bound in self.parts:
            if meaning := _definition(part):
                yield from _resized(meaning, part.args)
            for var in bound if part.op in SHAPED else ():
                if any(var in size.free for size in part.args[1:]):
                    yield _described(part), f"the part of it that ${latex(var)}$ counts"

    def _misread_names(self) -> Pairs:
        """A name that reads as another, as an entry of a family, or as arithmetic."""
        sizes = [
            Name(size_of(each), ends[1] - ends[0] + 1)
            for each in self.sets
            if len(ends := rounded(each).bounds()) == 2
        ]
        for name, bound in self.uses:
            # A binder takes its letter from whatever had it outside.
            letters = {each.look: each for var in bound for each in _names(var)}
            others = [each for each in self.names if each.look not in letters]
            others += [*letters.values(), *sizes]
            if not name.term.free:
                others += _names(pi)
            # Only a name that begins with one of its marks could be part of a reading.
            marks = set(name.look)
            others = [each for each in others if each != name and marks.issuperset(each.look[:1])]
            others = [each for each in others if not _are_told_apart(name, each)]
            if (other := _misreading(name, tuple(others))) is not None:
                yield _described(name.term), _described(other, bound)

    def _captured_letters(self) -> Pairs:
        """A notation such as xᵢ, which seems to vary with a binder and does not."""
        for part, bound in self.parts:
            # Of a definition with no places, such as yᵢ for y(i), the arguments count too.
            for name in _names(part)[-1:]:
                free = part.free if _definition(part) and not name.parameters else name.term.free
                for var in (each for each in bound if not each.index):
                    if var not in free and _mentions(name.look, look(var.latex)):
                        yield f"a letter in {_described(name.term)}", _described(var, bound)

    def _families(self) -> Pairs:
        """A family that is passed whole goes by its stem."""
        for part, bound in self.parts:
            meaning = _definition(part)
            for parameter, arg in zip(
                meaning.parameters if meaning else (), part.args, strict=False
            ):
                if not parameter.index or (
                    isinstance(arg, Lambda) and whole_matrix(arg) is not None
                ):
                    continue
                places = placeholders(parameter.index)
                for name in (*self.names, *(it for var in bound for it in _names(var))):
                    if look(_stem_of(name)) != look(latex(arg)):
                        continue
                    if len(name.parameters) == len(places) and not any(
                        each.index for each in name.parameters
                    ):
                        if fingerprint(name.at(places)) != fingerprint(arg(*places)):
                            yield _described(arg(*places)), _described(name.term)
                    elif not name.parameters and not (
                        name.term.op in SHAPED and arg in name.term.args
                    ):
                        yield _described(arg(*places)), _described(name.term, bound)

    def _sets(self) -> Pairs:
        seen: dict[Look, Domain] = {}
        for each in self.sets:
            marks, words = look(each.name), f"the set ${each.name} = {members_of(each)}$"
            first = seen.setdefault(marks, each)
            if list(map(fingerprint, first.bounds())) != list(map(fingerprint, each.bounds())):
                yield f"the set ${first.name} = {members_of(first)}$", words
            is_listed = marks[:1] == (r"\{",) and "".join(marks[1:3]).lstrip("-")[:1].isdigit()
            is_standard = marks in (look(r"\mathbb{Z}"), look(r"\mathbb{R}"))
            if (is_listed or is_standard) and not _is_true_list(each):
                yield f"the set ${members_of(each)}$", f"the set ${each.name}$"
            yield from ((words, _described(it.term)) for it in self.names if it.look == marks)
        for part, bound in self.parts:
            if part.op in RANGED and (name := range_of(part).name):
                for var in bound:
                    varies = any(var in end.free for end in part.args[1:])
                    if varies != _mentions(look(name), look(var.latex)):
                        yield (
                            f"a set ${name}$ that varies with ${latex(var)}$",
                            "one that does not",
                        )

    def _products(self) -> Pairs:
        """p (i + 1), where there is a function p as well as a number."""
        for part, bound in self.parts:
            if part.op not in ("mul", "matmul"):
                continue
            left, right = part.args
            while left.op in ("mul", "matmul", "neg"):
                left = left.args[-1]
            text = latex(left)
            if _names(left) and rf"{text} \left(" in latex(Op("mul", (left, right))):
                opening = look(text + "(")
                for name in self.names:
                    if name.parameters and name.look[: len(opening)] == opening:
                        yield f"{_described(left, bound)} times a bracket", _described(name.term)

    def _instances(self) -> Pairs:
        """Names that meet only at some arguments, and notations too rich to be read again."""
        is_rich = any(len(factors(name.template)) > 1 for name in self.names)
        seen: dict[tuple[Look, frozenset[Var]], Term] = {}
        for part, bound in self.parts:
            if part.op in ("entry", "call") or (is_rich and not isinstance(part, Lambda)):
                key = look(latex(part)), frozenset(part.free).intersection(bound)
                first = seen.setdefault(key, part)
                differs = first != part and (_names(first) or _names(part))
                if (
                    differs
                    and not _is_family(first, part)
                    and fingerprint(first) != fingerprint(part)
                ):
                    yield _described(first), _described(part)


def _are_told_apart(one: Name, other: Name) -> bool:
    """As p(u) and p(v) are, by the sets that their arguments come from."""
    if one.look != other.look or not one.parameters:
        return False
    meanings = [_definition(each.term) for each in (one, other)]
    if all(each and each.title == DERIVED for each in meanings):
        return True
    is_typed = any(each and not each.file.endswith(".py") for each in meanings)
    pairs = [(a.domain, b.domain) for a, b in zip(one.parameters, other.parameters, strict=True)]
    return any(
        (a.name and b.name and a != b) or (is_typed and a.integer != b.integer) for a, b in pairs
    )


def _resized(meaning: Definition, args: Sequence[Term]) -> Pairs:
    values = dict(zip(meaning.parameters + meaning.hidden, args, strict=True))
    for part in subterms(meaning.written, under_binders=True):
        if part.op in SHAPED and part.args[0] in meaning.parameters:
            given, *sizes = (used := substitute(part, values)).args
            matrix = whole_matrix(given) if isinstance(given, Lambda) else None
            if (isinstance(given, Var) and not is_declared_shape(given, sizes)) or (
                matrix is not None and dimensions(matrix) != dimensions(used)
            ):
                yield f"the whole of ${latex(given)}$", f"the part ${latex(used)}$"


def _borrows(name: Name, sign: str) -> bool:
    marks = look(sign)
    if sign == r"\top":
        return sign in name.look
    row = pieces(name.template)
    starts = (name.look, *(sum(row[start:], ()) for start in range(len(row))))
    return any(each[: len(marks)] == marks for each in starts)


def _is_family(*terms: Term) -> bool:
    return any(isinstance(term, Var) and term.index for term in terms)


def _is_true_list(domain: Domain) -> bool:
    """Whether a set named {1, …, n} or {1, 2, 3} has those members."""
    lo, hi = domain.lo, domain.hi
    if look(domain.name) == look(members_of(domain)):
        return True
    if not isinstance(lo, Num) or not isinstance(hi, Num) or hi.value - lo.value > _NEAR:
        return False
    members = ", ".join(map(str, range(int(lo.value), int(hi.value) + 1)))
    return look(domain.name) == look(rf"\{{{members}\}}")


def _definition(term: Term) -> Definition | None:
    return term.definition if isinstance(term, Op) else None


def _names(term: Term) -> list[Name]:
    """The ways in which the thing at the head of `term` is written, if it has a name."""
    if isinstance(term, Var):
        return _variable_names(term)
    if meaning := named_family(term) if isinstance(term, Lambda) else _definition(term):
        return _definition_names(meaning)
    if term.op == "entry":
        return _names(term.args[0])
    if term.op in SHAPED and isinstance(term.args[0], Var):
        return [Name(stem(term.args[0].latex), term)]
    is_named = term.op == "pi" or (isinstance(term, Num) and term.label)
    return [Name(latex(term), term)] if is_named else []


@lru_cache(maxsize=4096)
def _variable_names(var: Var) -> list[Name]:
    if var in (*SPACE, OUTCOME):
        return []
    if is_random(var):
        places = placeholders(var.index[:-1])
        return [Name(var.latex, var(*places, OUTCOME), places)]
    places = placeholders(var.index)
    return [Name(var.latex, var(*places) if places else var, places)]


@lru_cache(maxsize=4096)
def _definition_names(meaning: Definition) -> list[Name]:
    places = tuple(replace(var, name=f"#{k}") for k, var in enumerate(meaning.parameters, 1))
    names = [Name(call_template(meaning), Op("call", places + meaning.hidden, meaning), places)]
    if places and "#" not in meaning.latex:  # L, for L(θ)
        names.append(Name(meaning.latex, Op("call", meaning.parameters + meaning.hidden, meaning)))
    return names


def _stem_of(name: Name) -> str:
    # The bare L of L(θ) is the function, and is compared as one.
    meaning = _definition(name.term)
    return "" if meaning and len(meaning.parameters) > len(name.parameters) else stem(name.template)


@lru_cache(maxsize=8192)
def _misreading(name: Name, others: tuple[Name, ...]) -> Term | None:
    for reading in readings(name, others):
        if not _is_past_the_end(reading) and fingerprint(reading) != fingerprint(name.term):
            return reading
    return None


def _is_past_the_end(term: Term) -> bool:
    """Beside x₁, …, xₙ, the names x₀ and xₙ₊₁ are free to mean something else."""
    if term.op != "entry" or not isinstance(family := term.args[0], Var):
        return False
    gaps = []
    for domain, index in zip(family.index, term.args[1:], strict=True):
        gaps += [] if domain.lo is None else [domain.lo - index]
        gaps += [] if domain.hi is None else [index - domain.hi]
    return any(0 < as_integer(fingerprint(gap)) < _NEAR for gap in gaps)


def _mentions(notation: Look, letter: Look) -> bool:
    """Whether `letter` stands in `notation` as itself, and not in a name such as x̄, x₀ or x*."""
    for start in range(len(notation)):
        before, after = notation[:start], notation[start + len(letter) :]
        if notation[start:][: len(letter)] == letter and (before or after):
            is_decorated = not DECORATIONS.isdisjoint(before[-2:-1]) and before[-1] == "{"
            is_power = after[:1] == ("^",) and (after[2].isdigit() or is_letter(after[2]))
            goes_on = not {"_", "'", "^", "("}.isdisjoint(after[:1]) and not is_power
            if not (is_decorated or goes_on or _is_in_word(notation, start)):
                return True
    return False


def _is_in_word(notation: Look, place: int) -> bool:
    """The letters of x_{max} spell a word; those of x_{ij} and x_{ijk} do not."""
    line = "".join(mark if len(mark) == 1 else " " for mark in notation)
    runs = re.finditer("[A-Za-z]{3,}", line)
    return any(run.start() <= place < run.end() and run[0] not in ascii_lowercase for run in runs)


def _described(term: Term, bound: Bound = ()) -> str:
    if isinstance(term, Var):
        kind = "bound variable" if term in bound else "family" if term.index else "variable"
        return f"the {kind} {term.name}" + (
            "" if term.name == latex(term) else f" (${latex(term)}$)"
        )
    if term.op in SHAPED and isinstance(term.args[0], Var):
        return f"the {term.op} {term.args[0].name}"
    if term.op == "entry" and isinstance(term.args[0], Var) and is_random(term.args[0]):
        return f"the random variable {term.args[0].name}"
    if term.op == "entry":
        return f"an entry of {_described(term.args[0])}"
    if meaning := _definition(term):
        return f"the definition of ${stem(meaning.latex)}$ on line {meaning.line}"
    if isinstance(term, Num) and term.label:
        return f"the label ${term.label}$ for {term.value}"
    return f"the {'expression' if term.free else 'number'} ${latex(term)}$"
