"""Text as a flat list of marks, with one spelling for each sign and nothing that is invisible."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace

from workings.notation.reading.decoration import require_harmless
from workings.notation.reading.errors import Unreadable
from workings.tex.spellings import BLANKS, COLOURS, PROSE, SAME, SIZE, SPACE, STYLE, UPRIGHT
from workings.tex.tokens import LENGTH, placed


@dataclass(frozen=True)
class Token:
    """A letter, a number, a sign or an upright word; with `inside`, a bracket or a script."""

    text: str
    start: int
    end: int
    spaced: bool = False  # from the one before it
    inside: Row | None = None
    size: str = ""  # the \left, \right or \big before a bracket
    is_prose: bool = False  # it stood in \text
    name: str = ""  # the declared name that it is known to be
    is_called: bool = False  # a function before its bracket, even if a variable has its name


Row = tuple[Token, ...]

_SUPERSCRIPTS, _SUBSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ⁿᵀ", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙ₊₋"
IDENTIFIER = re.compile(rf"[^\W\d{_SUPERSCRIPTS[:10]}][^\W{_SUPERSCRIPTS[:10]}]*")
_DIGITS = r"[0-9]+(?:_[0-9]+)*"
_NUMBERS = {
    True: r"[0-9]+(?:\.[0-9]+)?|\.[0-9]+",
    False: rf"(?:{_DIGITS}(?:\.(?!\.)(?:{_DIGITS})?)?|\.{_DIGITS})(?:[eE][+-]?{_DIGITS})?",
}
# Several of the lexer's tokens that are read as one.
_JOINED = {
    is_latex: re.compile(
        rf"\\\\\s*\[{LENGTH}\]|\{{\s*\\rm\b|\\not\s*=|\\(?:operatorname|tag|hspace)\*"
        rf"|\.\.\.|{number}|[{_SUPERSCRIPTS}]+|[{_SUBSCRIPTS}]+|\"[+-]\"|'[+-]'"
        r"|<=>|<=|>=|==|!=|:=|=>|->|\*\*|%"
    )
    for is_latex, number in _NUMBERS.items()
}
_FONTS = {"BOLD": "bf", "DOUBLE-STRUCK": "bb", "SCRIPT": "cal", "FRAKTUR": "frak"}  # as in ℝ
_FONT = re.compile(rf"\b({'|'.join(_FONTS)})\b")
_POWER = re.compile(rf"\s*(\^|\*\*|[{_SUPERSCRIPTS}])")
_WORDS = re.compile(r"\$([^$]*)\$|([A-Za-z]+(?:[ -][A-Za-z]+)*)|[0-9]+|%")
_OPERATORS = "log ln exp sin cos min max lim det Pr arg argmax argmin"
# What the grammar calls a sign, where that is not its usual spelling.
_CALLED = {
    "==": "=", r"\le": "<=", r"\ge": ">=", r"\not=": r"\ne", "<=>": r"\iff", "=>": r"\implies",
    "->": r"\to", r"\star": "*", r"\div": "/", "...": r"\dots", r"\ell": "ℓ",
    r"\boldsymbol": r"\mathbf", r"\textbf": r"\mathbf",
    r"\land": "and", r"\lor": "or", r"\neg": "not", r"\forall": "for all", "∝": r"\propto",
    "≈": r"\approx",
    **{"\\" + word: word for word in _OPERATORS.split()},
}  # fmt: skip


def is_latex(text: str) -> bool:
    """Plain typing differs only where LaTeX takes one character, as in x^12, and in bare words."""
    return "\\" in text or "{" in text


def is_letter(token: Token) -> bool:
    return len(token.text) == 1 and token.text.isalpha() and token.inside is None


def is_number(token: Token) -> bool:
    return re.match(r"\.?[0-9]", token.text) is not None


def upright(word: str) -> str:
    return word if len(word) > 1 else rf"\mathrm{{{word}}}"


def marks(source: str, in_latex: bool, start: int = 0, end: int | None = None) -> Iterator[Token]:
    end = len(source) if end is None else end
    position, spaced, size = start, False, ""
    while position < end:
        found = _JOINED[in_latex].match(source, position, end) or next(
            placed(source, position, end)
        )
        text, position = found[0], found.end()
        command = text.removesuffix("*")
        if text.isspace() or SPACE.fullmatch(text):
            spaced = True
        elif sized := SIZE.fullmatch(text):
            size = (sized[1] or sized[2] or "m")[0]
        elif command in (*COLOURS, *BLANKS, r"\tag"):
            model = re.compile(r"(\[\w+\])?").match(source, position)
            assert model
            first, last = argument(source, model.end(), end)
            require_harmless(text, model[0], source[first:last], found.start())
            position = last + 1
        elif text == r"\label":
            first, last = argument(source, position, end)
            position = last + 1
            yield Token(text, found.start(), position, name=source[first:last].strip())
        elif command in UPRIGHT or (text[0] == "{" and text[1:]):
            first, last = argument(source, position if text[0] != "{" else found.start(), end)
            words = list(_words(source, max(first, position), last, text in PROSE))
            position = last + 1
            if words:  # in braces, so that a script takes them all
                yield Token("{", found.start(), found.start(), spaced)
                yield from words
                yield Token("}", last, position)
            spaced = not words or source[last - 1].isspace()
        elif text[0] in _SUPERSCRIPTS and not in_latex and _POWER.match(source, position):
            # x²^n is x^2^n, as in Python.
            yield from _script(Token(text, found.start(), position), "(", ")")
            spaced = False
        elif not STYLE.fullmatch(text):
            yield from _respelt(Token(text, found.start(), position, spaced, size=size), in_latex)
            spaced, size = False, ""


def _called(text: str) -> str:
    return _CALLED.get(usual := SAME.get(text, text), usual)


def _respelt(token: Token, in_latex: bool) -> Iterator[Token]:
    text = "".join(token.text.split())
    if text[0] in _SUPERSCRIPTS + _SUBSCRIPTS:
        yield from _script(token, "{", "}")
    elif text == "!=" and in_latex and not token.spaced:
        yield replace(token, text="!", end=token.start + 1)
        yield replace(token, text="=", start=token.start + 1)
    elif text in (r"\lvert", r"\rvert"):
        yield replace(token, text="|", size=text[1])
    else:
        text = r"\\" if text.startswith(r"\\") else _called(text)
        usual = unicodedata.normalize("NFKC", text)  # as Python has it: ϕ is φ
        is_variant = text != "ℓ" and len(usual) == 1 and usual.isalpha()
        font = is_variant and in_latex and _FONT.search(unicodedata.name(text[0], ""))
        usual = rf"\math{_FONTS[font[0]]}{{{usual}}}" if font else usual
        yield replace(token, text=usual if is_variant else text)


def _script(token: Token, opening: str, closing: str) -> Iterator[Token]:
    """Of raised or lowered characters, such as ⁻¹."""
    sign = "^" if token.text[0] in _SUPERSCRIPTS else "_"
    inner = (each.text for each in marks(unicodedata.normalize("NFKC", token.text), False))
    return (replace(token, text=text) for text in (sign, opening, *inner, closing))


def argument(source: str, position: int, end: int) -> tuple[int, int]:
    """Where the text in the braces at `position` starts and ends."""
    depth = first = 0
    for token in (each for each in placed(source, position, end) if not each[0].isspace()):
        if not depth and token[0] != "{":
            break
        first = first if depth else token.end()
        depth += (token[0] == "{") - (token[0] == "}")
        if not depth:
            return first, token.start()
    raise Unreadable("expected an argument in braces here", position)


def _words(source: str, position: int, end: int, is_prose: bool) -> Iterator[Token]:
    while position < end:
        words = _WORDS.match(source, position, end)
        found = words or next(placed(source, position, end))
        position, word = found.end(), words and words[2]
        if words and words[1] is not None:
            yield from marks(source, True, *words.span(1))
        elif word and re.fullmatch("d[a-z]", word) and not is_prose:  # \mathrm{dx}
            yield Token(upright("d"), found.start(), found.start() + 1, spaced=True)
            yield Token(word[1], found.start() + 1, found.end())
        elif not found[0].isspace() and not SPACE.fullmatch(found[0]):
            text = upright(word) if word else _called(found[0])
            yield Token(text, *found.span(), spaced=True, is_prose=is_prose)
