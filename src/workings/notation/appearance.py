"""What a piece of LaTeX looks like, apart from how it was spelt."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from workings.terms.operations import FUNCTIONS
from workings.tex.spellings import (
    ACCENTS,
    BLANKS,
    CLOSING,
    COLOURS,
    FONTS,
    SAME,
    SIZE,
    SPACE,
    STYLE,
    UPRIGHT,
)
from workings.tex.tokens import printed

# Marks that can be seen, with braces round each script and argument, and nowhere else.
Look = tuple[str, ...]

_BARS = dict.fromkeys([r"\mid", r"\lvert", r"\rvert"], "|")
DECORATIONS = ACCENTS | FONTS | {r"\boldsymbol", r"\textbf", r"\textsf", r"\texttt"}
_ARGUMENTS = {
    **dict.fromkeys([r"\frac", r"\binom", r"\overset", r"\underset"], 2),
    **dict.fromkeys([r"\sqrt", *DECORATIONS], 1),
}
_SCRIPTS = ("_", "'", "^")
_CLOSING = CLOSING | {"|": "|", r"\|": r"\|"}
_LATEX_FUNCTIONS = (
    "log ln lg exp sin cos tan cot sec csc sinh cosh tanh arcsin arccos arctan "
    "min max sup inf lim arg det dim deg gcd Pr"
)
_WORDS = {"\\" + word for word in _LATEX_FUNCTIONS.split()}


def upright(word: str) -> str:
    return rf"\mathrm{{{word}}}"


def is_letter(mark: str) -> bool:
    return mark.isalpha() or mark == r"\ell" or mark.startswith(r"\var")


@lru_cache(maxsize=1024)
def is_function_name(mark: str) -> bool:
    """Whether `mark`, such as log or Γ, would seem to take what follows as its argument."""
    applied = (each.notation for each in FUNCTIONS.values() if each.notation)
    return mark in map(upright, _LATEX_FUNCTIONS.split()) or any(
        shape == "applied" and look(template)[0] == mark for shape, template in applied
    )


@lru_cache(maxsize=8192)
def look(latex: str) -> Look:
    return tuple(mark for item in _items(_tokens(latex)) for mark in item)


@lru_cache(maxsize=8192)
def pieces(latex: str) -> tuple[Look, ...]:
    """What stands side by side on the line: each sign, symbol or bracket, with its scripts."""
    found: list[Look] = []
    awaited: list[str] = []
    for item in _items(_tokens(latex)):
        if awaited or (found and item[0].isdigit() and "".join(found[-1]).isdigit()):
            found[-1] += item
        else:
            found.append(item)
        if awaited and item[0] == awaited[-1]:
            awaited.pop()
        elif item[0] in _CLOSING and not (awaited and item[0] in ("|", r"\|")):
            awaited.append(_CLOSING[item[0]])
    # A bracket that is never closed, as in a | b, encloses nothing.
    return tuple(_items(_tokens(latex))) if awaited else tuple(found)


def is_bracket(piece: Look) -> bool:
    return piece[0] in ("(", "[", r"\{")


def factors(latex: str) -> list[Look]:
    """The pieces, but for a bracket after a name, which holds its arguments."""
    row = pieces(latex)
    called = {
        place + 1
        for place, piece in enumerate(row[:-1])
        if is_bracket(row[place + 1]) and not _is_product(piece, row[place + 1])
    }
    return [piece for place, piece in enumerate(row) if place not in called]


def _is_product(piece: Look, bracket: Look) -> bool:
    if is_bracket(piece) or piece[0].isdigit() or piece[0].startswith(("#", r"\frac", r"\sqrt")):
        return True
    # As n(n + 1) is. Were it a function's value, brackets round it would do no harm.
    inside = [each[0] for each in pieces(" ".join(bracket[1:-1]))]
    is_sum = not {"+", "-"}.isdisjoint(inside) and {",", "|", "=", ";"}.isdisjoint(inside)
    return is_sum and is_letter(piece[0]) and not is_function_name(piece[0])


def _tokens(latex: str) -> list[str]:
    """Last first, for popping."""
    seen = (token for token in printed(latex) if not _is_unseen(token))
    return [_BARS.get(token) or SAME.get(token, token) for token in seen][::-1]


def _is_unseen(token: str) -> bool:
    return token in (" ", r"\textit") or any(kind.fullmatch(token) for kind in (SPACE, SIZE, STYLE))


def _items(tokens: list[str]) -> list[Look]:
    """Each symbol with its arguments and scripts, as far as the closing brace."""
    items: list[Look] = []
    while tokens and tokens[-1] != "}":
        if tokens[-1] in _SCRIPTS:
            base = items.pop() if items else ()
            scripts = sorted(_scripts(tokens), key=lambda script: _SCRIPTS.index(script[0]))
            items.append(sum(scripts, base))
        else:
            items += _next_items(tokens)
    return [item for item in items if item]


def _scripts(tokens: list[str]) -> Iterator[Look]:
    while tokens and tokens[-1] in _SCRIPTS:
        sign = tokens.pop()
        script = (sign,) if sign == "'" else _argument(tokens)
        if set(script) == {"'"}:
            yield script
        elif script:
            yield (sign, "{", *script, "}")


def _argument(tokens: list[str]) -> Look:
    return sum(_next_items(tokens), ()) if tokens else ()


def _next_items(tokens: list[str]) -> list[Look]:
    token = tokens.pop()
    if token == "{":
        inside = _items(tokens)
        del tokens[-1:]
        return inside
    if token in (*COLOURS, *BLANKS):
        _argument(tokens)
        return []
    if token in UPRIGHT:
        inside = _next_items(tokens) if tokens else []
        word = "".join(sum(inside, ()))
        # Digits, signs and Greek capitals are upright in any case.
        return [(upright(word),)] if re.search("[A-Za-z]", word) else inside
    if token in _WORDS:
        return [(upright(token[1:]),)]
    arguments = [("{", *_argument(tokens), "}") for _ in range(_ARGUMENTS.get(token, 0))]
    return [sum(arguments, (token,))]
