"""The names that a text may be about, for when it could not be read."""

import re
from contextlib import suppress

from workings.notation.reading.errors import Unreadable
from workings.notation.reading.names import Scope, key, named
from workings.terms.tree import Var
from workings.tex.spellings import ACCENTS, FONTS, SAME, SIZE, SPACE, is_layout
from workings.tex.tokens import ROW_ENDS, joined, tokens_of

_NO_NAMES = re.compile(r"\\(?:label|tag|color|begin|end)\s*\{[^{}]*\}|\\text\w*\{[^{}]*\s[^{}]*\}")
_DEFINING = re.compile(
    r"\\(overset|stackrel)\{\W*(\\\w+\W*)*(def|Delta|triangle)[^=]*=|:\s*=|\\(equiv|doteq)"
)
_NAMING = re.compile(r"(?:= ?:|\\eqq?colon|≕)([^;&=,.]*)")
_PARTING = (*ROW_ENDS, r"\quad", r"\qquad")


def mentioned(text: str) -> frozenset[str]:
    """Each word, and each of its letters."""
    words = re.findall(r"\\?[^\W\d_]+", _NO_NAMES.sub(" ", text))
    letters = (letter for word in words if word[0] != "\\" for letter in word)
    names = (word.lstrip("\\") for word in words if SAME.get(word, word) not in ACCENTS | FONTS)
    return frozenset(key(name.removeprefix("var") or name) for name in (*names, *letters))


def declared_by(let: str) -> frozenset[str]:
    names, colon, _ = let.partition(":")
    each = re.sub(r"\[[^]]*\]", "", names).split(",")
    return (
        frozenset().union(*(_name(it) or mentioned(it) for it in each)) if colon else mentioned(let)
    )


def defined_by(latex: str, scope: Scope) -> frozenset[str]:
    tokens = (
        ":=" if SAME.get(it) == ":=" else ";" if it in _PARTING or is_layout(it) else it
        for it in tokens_of(latex)
    )
    text = _NO_NAMES.sub(";", joined(tokens))
    while (shorter := re.sub(r"(\\left)?[(\[][^()[\]:]*[)\]]", "", text)) != text:
        text = shorter
    befores = (text[: each.start()].rstrip("& ") for each in _DEFINING.finditer(text))
    heads = [re.split(r"[;&=]|,(?![^{]*\})", each)[-1] for each in befores]
    heads += _NAMING.findall(text)
    names: set[str] = set()
    for head in heads:
        names |= _name(head) or mentioned(head)
        # x₀ leaves a number x as it was, but Sₙ is the whole of S.
        stems = _name(re.split("[_^]", head)[0])
        names |= {it for it in stems if not isinstance(var := scope.get(it), Var) or var.index}
    return frozenset(names)


def left_sides(latex: str) -> set[str]:
    """What stands before each statement's first =, with no spaces."""
    tokens = (
        ";" if it in (*_PARTING, ",") or is_layout(it) else SAME.get(it, it)
        for it in tokens_of(_NO_NAMES.sub(";", latex))
        if it not in (" ", "&", "{", "}") and not (SIZE.fullmatch(it) or SPACE.fullmatch(it))
    )
    sides = re.findall(r"(?:^|;)((?:[^;=(]|\([^()]*\))+)=", "".join(tokens))
    return set(sides)


def _name(text: str) -> frozenset[str]:
    with suppress(Unreadable):
        return frozenset([key(named(text)[0])])
    return frozenset()
