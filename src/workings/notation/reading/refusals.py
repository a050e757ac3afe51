"""Why the token at a cursor cannot be read there."""

from __future__ import annotations

import re

from workings.notation.reading.bars import CHAIN_SIGNS
from workings.notation.reading.cursor import Cursor
from workings.notation.reading.errors import Undeclared, Unreadable
from workings.notation.reading.marks import Token
from workings.notation.reading.names import is_symbol, key
from workings.notation.reading.nesting import spelt
from workings.terms.symbols import GREEK
from workings.terms.tree import ONE, Domain, Var

INFINITY = "infinity is not a number: it can only bound a sum or an integral, or end a limit"
SEVERAL_VARIABLES = "integrals in several variables are out of scope"
VARYING_JOINT = "a joint of a varying number of arguments is out of scope: define it, with :="
NAMED_LAWS = "the laws of named distributions are out of scope: define its formula, with :="
_LAWS = re.compile(
    r"\\mathcal\{[NU]\}|(?i:normal|bern\w*|bin(omial)?|bet|beta|dir\w*|poiss\w*|gam|mult\w*|cat)"
)

_WORDS = (
    r"these words are neither a declared name nor a remark, which follows \quad or && and runs to "
    "the end of its row. A condition goes in a hypothesis"
)
_WHY = {
    "": "a term is missing here",
    r"\infty": INFINITY,
    r"\partial": r"write a derivative as \frac{\partial}{\partial x}",
    r"\iint": SEVERAL_VARIABLES,
    r"\iiint": SEVERAL_VARIABLES,
    "'": "a prime is read only on a function defined with one parameter, or in a declared name",
    "_": "what stands before this subscript was not declared as a family, such as x[i]",
    ",": "a comma cannot stand here: write one statement, and give its conditions as hypotheses",
    ":=": "a definition has only a name, and its parameters, before the :=",
    r"\|": "this bar has no partner, and no name is written so",
    **dict.fromkeys(["|", r"\mid"], "this bar has no partner, and nothing here takes a condition"),
    **dict.fromkeys(CHAIN_SIGNS, "a term is missing before this sign"),
    **dict.fromkeys([r"\pm", r"\mp", "±"], "write the two signs as two statements"),
    **dict.fromkeys(
        [r"\sim", r"\simeq", r"\equiv", r"\to", r"\ll", r"\gg"],
        "only =, ≠, <, ≤, >, ≥, ∝, ⟺ and ⟹ can be checked",
    ),
}


def unexpected(cursor: Cursor) -> Unreadable:
    token = cursor.ahead()
    written = cursor.written([token])
    if token.text == "|" and cursor.ahead(1).text == "_":
        return cursor.refusal(r"show where this starts, as in \left. f \right|_{x=0}")
    if token.is_prose:
        return cursor.refusal(_WORDS)
    if token.text in _WHY:
        return cursor.refusal(_WHY[token.text])
    if token.text[0] == "\\" and token.text[1:].isalpha():
        return cursor.refusal(f"the command {written} is not one that can be checked")
    return cursor.refusal(f"{written} cannot stand here: the operators are + - * / ^ ! and @")


def undeclared(cursor: Cursor) -> Unreadable:
    token, after = cursor.ahead(), cursor.ahead(1)
    if not is_symbol(token):
        return unexpected(cursor)
    name = key(token.text) if token.text.isalpha() else cursor.written([token])
    if name.lower() in ("oo", "inf", "infty", "infinity"):
        return cursor.refusal(INFINITY)
    if token.is_prose and (" " in token.text or cursor.text.source[token.end :][:1].isspace()):
        return cursor.refusal(_WORDS)
    if name in cursor.text.bound:
        reach = "a sum, a product or a limit reaches only to the next + or -"
        return cursor.refusal(f"{name} is not declared, and not bound here: {reach}")
    if after.text == "(":
        return _no_function(cursor, name)
    if after.text == "_" and cursor.declares(token.text) and not _is_an_index(after):
        name = cursor.written([token, after])
        return lacking(name, f"{name}: real", token)
    if cursor.place == 0 and re.search(r"(_\{?|\w\[|\^\{\()$", cursor.text.source[: token.start]):
        lets = index_lets(cursor, name)
        every = f'for every entry, declare "{lets[-1]}"'
        one = f'for a single one, "{name}: positive integer"'
        return Undeclared(f"the index {name} is not declared: {every}; {one}", token.start, *lets)
    script = spelt(after.inside or ())
    if after.text == "^" and re.fullmatch(r"\*|\(⟨[a-z]⟩", script):
        name = cursor.written([token, after])
    elif after.text == "[" or (after.text == "_" and _is_an_index(after)):
        letters = re.findall("[a-z]", script) if re.fullmatch("[a-z],?[a-z]?", script) else ["i"]
        return lacking(name, f"{name}[{', '.join(letters)}]: real", token)
    elif after.text == "_":
        name = cursor.written([token, after])
    if token.text.startswith(r"\mathbf"):
        *size, n = _size(cursor)
        shape = f"matrix({n}, {n})" if token.text[-2].isupper() else f"vector({n})"
        return lacking(name, f"{name}: {shape}", token, *size)
    return lacking(name, f"{name}: {'finite set' if 'mathcal' in token.text else 'real'}", token)


def lacking(name: str, let: str, at: Token, *before: str) -> Undeclared:
    return Undeclared(f'{name} is not declared: declare it, as in "{let}"', at.start, *before, let)


def _is_an_index(script: Token) -> bool:
    return re.fullmatch(r"[a-z],?[a-z]?([-+]\d)?", spelt(script.inside or ())) is not None


def _size(cursor: Cursor) -> list[str]:
    """The `let` of a size, if there is none yet, and its name."""
    for each in cursor.scope.values():
        if (
            isinstance(each, Var)
            and each.domain == Domain(True, ONE)
            and not each.index
            and each.name.isalpha()
        ):
            return [each.name]
    name = next((it for it in "nmNM" if not cursor.declares(it)), "size")
    return [f"{name}: positive integer", name]


def index_lets(cursor: Cursor, name: str) -> list[str]:
    *size, n = _size(cursor)
    return [*size, f"{name} in 1..{n}"]


def _no_function(cursor: Cursor, name: str) -> Unreadable:
    token, inside = cursor.ahead(), spelt(cursor.ahead(1).inside or ())
    if _LAWS.fullmatch(token.text):
        return cursor.refusal(NAMED_LAWS)
    if name in ("p", "q", r"\mathrm{p}"):
        if r"\dots" in inside:
            return cursor.refusal(VARYING_JOINT)
        return cursor.refusal(
            f'{name} is not declared. On finite sets, write "{name}(x, y): distribution". '
            "An unspecified density is out of scope: define its formula, with :="
        )
    if len(name) > 1 and name not in GREEK:
        return cursor.refusal(f"there is no function {name}, and no such name is declared")
    why = f"{name} is neither declared as a number nor defined as a function"
    return Undeclared(why, token.start, f"{name}: differentiable function")
