"""How else an author's notation could be read: as arithmetic, or as another of the names."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from hashlib import blake2b

from workings.notation.appearance import Look, is_letter, look
from workings.notation.latex import stem
from workings.terms.build import reals
from workings.terms.operations import FUNCTIONS
from workings.terms.tree import Domain, Lambda, Num, Op, Term, Var, dimensions, unfold

Readings = Iterator[tuple[Term, int]]  # each with the place where it ends

PRIME = 2**127 - 1
_UNKNOWN = "?"  # the name of a letter that means nothing here
_SIGNS = {"+": "add", "-": "sub", "/": "div", r"\cdot": "mul", r"\times": "mul"}


@dataclass(frozen=True)
class Name:
    """A way in which `term` is written. Its template has a place for each of its `parameters`."""

    template: str
    term: Term
    parameters: tuple[Var, ...] = ()

    @property
    def look(self) -> Look:
        # In a terminal, an upright letter is just the letter.
        return look(re.sub(r"^\\(?:mathrm|text)(\{[A-Za-z]\})", r"\1", self.template))

    def at(self, args: Sequence[Term]) -> Term:
        return self.term.subs(dict(zip(self.parameters, args, strict=True)))


def placeholders(domains: Sequence[Domain]) -> tuple[Var, ...]:
    return tuple(Var(f"#{k}", domain, r"\bullet") for k, domain in enumerate(domains, 1))


def fingerprint(term: Term) -> int:
    """Equal for terms that are the same by arithmetic, once definitions are written out."""
    return _residue(unfold(term), ())


def _residue(term: Term, bound: tuple[Var, ...]) -> int:
    """A value modulo a prime, with each operation but arithmetic an arbitrary function."""
    if isinstance(term, Num):
        return term.value.numerator * pow(term.value.denominator, PRIME - 2, PRIME) % PRIME
    if isinstance(term, Var):
        return _scrambled(("bound", bound.index(term)) if term in bound else id(term))
    if isinstance(term, Lambda):
        return _residue(term.body, term.variables + bound)
    values = [_residue(arg, bound) for arg in term.args]
    match term.op, *values:
        case "add", int(x), int(y):
            return (x + y) % PRIME
        case "sub", int(x), int(y):
            return (x - y) % PRIME
        case "mul", int(x), int(y):
            return x * y % PRIME
        case "div", int(x), int(y):
            return x * pow(y, PRIME - 2, PRIME) % PRIME
        case "neg", int(x):
            return -x % PRIME
        case "pow", int(x), int(y) if x and abs(as_integer(y)) < 1000:
            return pow(x, as_integer(y), PRIME)
    return _scrambled((term.op, values))


def as_integer(residue: int) -> int:
    """The integer nearest to zero that has this fingerprint."""
    return residue if residue < PRIME // 2 else residue - PRIME


def _scrambled(value: object) -> int:
    return int.from_bytes(blake2b(repr(value).encode(), digest_size=15).digest())


@cache
def _functions() -> list[Name]:
    templates = [(op, each.notation[1]) for op, each in FUNCTIONS.items() if each.notation]
    templates += [("log", r"\log(#1)"), ("log", r"\ln(#1)"), ("logb", r"\log_{#2}(#1)")]
    places = {op: placeholders([reals for _ in range(FUNCTIONS[op].arity)]) for op, _ in templates}
    return [Name(text, Op(op, places[op]), places[op]) for op, text in templates if places[op]]


def readings(name: Name, others: Sequence[Name]) -> Iterator[Term]:
    """Every term that would be written as `name` is, given the `others`."""
    reader = _Reader(name, [*others, *_functions()])
    return (term for term, end in reader.sum(0, False) if end == len(reader.marks))


class _Reader:
    """Where `inside` a name's arguments, a letter that means nothing is taken for an index."""

    def __init__(self, name: Name, names: Sequence[Name]) -> None:
        self.marks = name.look
        self.places = {f"#{k}": var for k, var in enumerate(name.parameters, 1)}
        self.names = [each for each in names if each != name and each.look]

    def mark(self, at: int) -> str:
        return self.marks[at] if at < len(self.marks) else ""

    def sum(self, at: int, inside: bool) -> Readings:
        negative = self.mark(at) == "-"
        for first, end in self.product(at + negative, inside):
            yield from self._sum_from(-first if negative else first, end, inside)

    def _sum_from(self, left: Term, at: int, inside: bool) -> Readings:
        yield left, at
        if self.mark(at) in ("+", "-"):
            for right, end in self.product(at + 1, inside):
                yield from self._sum_from(Op(_SIGNS[self.mark(at)], (left, right)), end, inside)

    def product(self, at: int, inside: bool) -> Readings:
        for first, end in self.power(at, inside):
            yield from self._product_from(first, end, inside)

    def _product_from(self, left: Term, at: int, inside: bool) -> Readings:
        yield left, at
        if (op := _SIGNS.get(self.mark(at))) in ("mul", "div"):
            for right, end in self.power(at + 1, inside):
                yield from self._product_from(Op(op, (left, right)), end, inside)
        elif not self.mark(at).isdigit() and not (isinstance(left, Var) and left.name == _UNKNOWN):
            # The letters of a word, as in x_{max}, are not indices; nor is f(x) a product.
            for right, end in self.power(at, inside and isinstance(left, Num)):
                if self.mark(at) != "(" or isinstance(left, Num) or right.op in ("add", "sub"):
                    op = "matmul" if dimensions(left) and dimensions(right) else "mul"
                    yield from self._product_from(Op(op, (left, right)), end, inside)

    def power(self, at: int, inside: bool) -> Readings:
        for base, end in self.atom(at, inside):
            yield base, end
            if self.mark(end) == "!":
                yield Op("factorial", (base,)), end + 1
            # A raised bracket, as in x⁽²⁾, is a label.
            if self.mark(end) == "^" and self.mark(end + 2) != "(":
                for exponent, last in self._enclosed(end + 2, "}", False):
                    yield Op("pow", (base, exponent)), last

    def _enclosed(self, at: int, closing: str, inside: bool) -> Readings:
        return ((term, end + 1) for term, end in self.sum(at, inside) if self.mark(end) == closing)

    def atom(self, at: int, inside: bool) -> Readings:
        mark = self.mark(at)
        if mark.isdecimal() and (digits := re.match(r"\d+(\.\d+)?", "".join(self.marks[at:]))):
            yield Num(Fraction(digits[0])), at + len(digits[0])
        if mark == "(":
            yield from self._enclosed(at + 1, ")", inside)
        if mark in self.places and not self.places[mark].index:
            yield self.places[mark], at + 1
        if inside and is_letter(mark) and all(each.look != (mark,) for each in self.names):
            yield Var(_UNKNOWN, reals, mark), at + 1 + (self.mark(at + 1) == "'")
        for name in self.names:
            # A template that begins with a place, as #1! does, would be read for ever.
            if name.look[0] == mark and not mark.startswith("#"):
                yield from self._filled(name, name.look, at, {})

    def _filled(self, name: Name, rest: Look, at: int, args: Mapping[int, Term]) -> Readings:
        """The readings of what is left of a name's template."""
        if not rest:
            with suppress(KeyError, TypeError):  # a place that cannot be seen, or takes no matrix
                yield name.at([args[k] for k in range(len(name.parameters))]), at
        elif re.fullmatch(r"#\d", rest[0]):
            place = int(rest[0][1]) - 1
            for arg, end in self._argument(name, name.parameters[place], at):
                if args.get(place, arg) == arg:
                    yield from self._filled(name, rest[1:], end, {**args, place: arg})
        elif rest[0] == self.mark(at):
            yield from self._filled(name, rest[1:], at + 1, args)
        elif rest == ("(", "#1", ")") and name in _functions():  # log x, for log(x)
            for arg, end in self.product(at, False):
                if not dimensions(arg):
                    yield name.at([arg, *args.values()]), end

    def _argument(self, name: Name, parameter: Var, at: int) -> Readings:
        if parameter.index:
            families = [(look(mark), var) for mark, var in self.places.items()]
            for each in self.names:
                families += [(look(stem(var.latex)), var) for var in each.term.free]
            for marks, var in dict.fromkeys(families):
                if (
                    len(var.index) == len(parameter.index)
                    and self.marks[at:][: len(marks)] == marks
                ):
                    yield var, at + len(marks)
        elif name in _functions():
            yield from self.sum(at, False)
        else:
            for arg, end in self.sum(at, True):
                # Nobody takes the word in p(argh) for a real number.
                is_word = isinstance(arg, Num) and arg.label.startswith((r"\text", r"\mathrm"))
                if parameter.domain.integer or not is_word:
                    yield arg, end
