"""A notation as a pattern: its declared names are parameters, and the rest is spelling."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from workings.notation.reading.arithmetic import Reader
from workings.notation.reading.atoms import matched
from workings.notation.reading.errors import Unreadable
from workings.notation.reading.marks import Row, Token, is_number
from workings.notation.reading.names import SEPARATORS, holder, is_symbol, named
from workings.notation.reading.nesting import nested, spelt, split
from workings.notation.reading.ranges import declared
from workings.notation.reading.words import run_at
from workings.terms.distributions import range_of_values
from workings.terms.tree import Term, Var

NO_NAME = "a definition has only a name, and its parameters, before the :="
_SCRIPTS = ("_", "^", "'")
_BETWEEN = {"|": r" \mid ", r"\mid": r" \mid ", r"\|": r" \parallel ", ",": ", ", ";": "; "}
_MARKS = ("=", r"\dots", r"\bullet", r"\cdot", "*", r"\to", "<", ">", "<=", ">=", ":")
_STANDING_APART = ("=", r"\bullet", r"\cdot", "*", r"\to", "<", ">", "<=", ">=")  # beside a place


@dataclass
class Pattern:
    base: str = ""  # LaTeX: its symbol
    latex: str = ""  # with #1 for the first parameter
    parameters: list[Term] = field(default_factory=list)

    @property
    def is_usual(self) -> bool:
        """As f(x, y) is, which may also go by its name alone."""
        places = ", ".join(f"#{k + 1}" for k in range(len(self.parameters)))
        return (
            bool(places)
            and self.latex.endswith(f"({places})")
            and self.latex.count("#") == len(self.parameters)
        )

    def place_of(self, parameter: Term) -> str:
        self.parameters += [parameter] * (parameter not in self.parameters)
        return f"#{self.parameters.index(parameter) + 1}"


def pattern(
    reader: Reader, head: Row, is_index: Callable[[Var], bool] = lambda var: False
) -> Pattern:
    """In a script, a parameter is a variable that has a finite range, or for which `is_index`."""
    letters = run_at(head) if head else []
    is_a_word = (
        len(letters) > 1 and reader.written(letters).isascii() and reader.written(letters).isalpha()
    )
    symbol = letters if is_a_word else head[:1]
    bracket = head[-1] if head[len(symbol) :] and head[-1].text in ("(", "[") else None
    scripts = head[len(symbol) : len(head) - bool(bracket)]
    if not symbol or not is_symbol(symbol[0]) or any(it.text not in _SCRIPTS for it in scripts):
        raise reader.refusal(NO_NAME, head[0] if head else None)
    found = Pattern(
        named(reader.written(letters))[1] if is_a_word else _spelling(reader, symbol[0])
    )
    builder = _Builder(reader, found, is_index)
    found.latex = found.base + "".join(map(builder.script, scripts))
    if bracket:
        found.latex += (
            bracket.text + builder.listed(bracket) + (")" if bracket.text == "(" else "]")
        )
    return found


def _spelling(reader: Reader, token: Token) -> str:
    """As it was typed, unless that holds more than this token."""
    typed = reader.written([token])
    with suppress(Unreadable):
        if spelt(nested(typed, True)) == spelt([token]):
            return typed
    return rf"\text{{{token.text}}}" if token.is_prose else token.text


@dataclass
class _Builder:
    reader: Reader
    found: Pattern
    is_index: Callable[[Var], bool]

    def _refusal(self, token: Token) -> Unreadable:
        return self.reader.refusal(NO_NAME, token)

    def script(self, script: Token) -> str:
        inside = script.inside or ()
        if script.text == "'":
            return "'"
        if not inside:
            raise self._refusal(script)
        if script.text == "^" and [it.text for it in inside] == ["("]:
            return f"^{{({self._indices(inside[0].inside or (), is_a_label=True)})}}"
        if script.text == "^" and any(self._index([it], False) is not None for it in inside):
            raise self._refusal(script)  # it is a power
        return f"{script.text}{{{self._indices(inside, is_a_label=False)}}}"

    def _index(self, name: Sequence[Token], is_a_label: bool) -> Var | None:
        var = declared(self.reader, name)
        if var is None or not var.domain.integer:
            return None
        return var if is_a_label or range_of_values(var) or self.is_index(var) else None

    def _indices(self, row: Row, is_a_label: bool) -> str:
        parts = []
        for part in split(row, [","]):
            names = [part] if self._index(part, is_a_label) is not None else [(it,) for it in part]
            indices = [self._index(each, is_a_label) for each in names]
            fixed = [name[0] for name, var in zip(names, indices, strict=True) if var is None]
            if len(fixed) == len(names) or (len(run_at(part)) == len(part) > 2 and fixed):
                parts.append(self.reader.written(part))  # a word, as in x_max, or a number
            elif any(each.text not in _STANDING_APART and not each.is_prose for each in fixed):
                raise self._refusal(fixed[0])
            else:
                texts = (
                    _spelling(self.reader, name[0]) if var is None else self.found.place_of(var)
                    for name, var in zip(names, indices, strict=True)
                )
                parts.append((" " if fixed else ",").join(texts))
        return ",".join(parts)

    def listed(self, bracket: Token) -> str:
        inside = bracket.inside or ()
        signs = [_BETWEEN[it.text] for it in inside if it.text in SEPARATORS and not it.inside]
        parts = (self._argument(each, bracket) for each in split(inside, SEPARATORS))
        return "".join(sign + part for sign, part in zip(["", *signs], parts, strict=True))

    def _argument(self, row: Row, bracket: Token) -> str:
        """At most one name, among words and marks. The y of y = 1 is spelling."""
        inner, texts, names = self.reader.within(row, bracket.end - 1), list[str](), 0
        while inner.rest:
            token = inner.ahead()
            is_before_a_value = not texts and any(it.text == "=" for it in row)
            if token.text in _SCRIPTS:
                texts.append(self.script(inner.advance()))
                continue
            names += (
                (is_symbol(token) or is_number(token))
                and not token.is_prose
                and not is_before_a_value
            )
            trial = inner.within(inner.rest, inner.end)
            if not is_before_a_value and (parameter := _parameter(trial)) is not None:
                texts.append(f" {self.found.place_of(parameter)}")
                inner = trial
                continue
            if not (is_symbol(token) or is_number(token) or token.text in _MARKS):
                raise self._refusal(token)
            word = run_at(inner.rest) or [token]
            texts.append(" " + "".join(_spelling(self.reader, each) for each in word))
            inner.advance(len(word))
        if names > 1 or not texts:
            raise self._refusal(row[0] if row else bracket)
        return "".join(texts).strip()


def _parameter(reader: Reader) -> Term | None:
    """The variable, family, vector or matrix that stands here by its bare name."""
    found = matched(reader) if is_symbol(reader.ahead()) else None
    if not found or found[1] or found[0].term.op == "entry" or reader.ahead().text in ("_", "'"):
        return None
    is_alone = not run_at(reader.rest) or reader.ahead().spaced
    return found[0].term if is_alone and isinstance(holder(found[0].term), Var) else None
