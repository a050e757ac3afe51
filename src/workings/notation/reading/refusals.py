"""Why the token at a cursor cannot be read there."""

from __future__ import annotations

import re

from workings.notation.reading.bars import RELATION_SIGNS
from workings.notation.reading.cursor import Cursor
from workings.notation.reading.errors import Unreadable
from workings.notation.reading.names import is_symbol, key
from workings.notation.reading.nesting import spelt
from workings.terms.tree import NO_INVERSES

INFINITY = "infinity is not a number: it can only bound a sum or an integral, or end a limit"
SEVERAL_VARIABLES = "integrals in several variables are out of scope"
ARGMAX = r"argmax and argmin are not read: state the inequality, such as f(x) \le f(a)"
INVERSES = ("inv", "inverse", "pinv", "det", "determinant")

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
    r"\dots": r"dots leave the pattern to be guessed: write \sum or \prod",
    "'": "a prime is read only on a function defined with one parameter, or in a declared name",
    "_": "what stands before this subscript was not declared as a family, such as x[i]",
    ",": "a comma cannot stand here: write one statement, and give its conditions as hypotheses",
    ":=": "a definition has only a name, and its parameters, before the :=",
    r"\|": "this bar has no partner, and no name is written so",
    **dict.fromkeys(
        ["|", r"\mid"],
        "this bar has no partner, and a conditional probability or expectation is not read: "
        r"write it as a quotient, such as \Pr(A, B) / \Pr(B)",
    ),
    **dict.fromkeys(RELATION_SIGNS, "a term is missing before this sign"),
    **dict.fromkeys([r"\arg", r"\argmax", r"\argmin"], ARGMAX),
    **dict.fromkeys([r"\pm", r"\mp", "±"], "write the two signs as two statements"),
    **dict.fromkeys(
        [r"\approx", "≈", r"\sim", r"\propto", r"\simeq", r"\equiv", r"\to", r"\ll", r"\gg"],
        "only =, ≠, <, ≤, >, ≥, ⟺ and ⟹ can be checked",
    ),
}


def unexpected(cursor: Cursor) -> Unreadable:
    token = cursor.ahead()
    written = cursor.written([token])
    if token.text == "." and token.text + cursor.ahead(1).text.lower() == ".i":
        return cursor.refusal(NO_INVERSES)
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
    if re.fullmatch(r"arg[ -]?(max|min)?", token.text):
        return cursor.refusal(ARGMAX)
    if token.is_prose and (" " in token.text or cursor.text.source[token.end :][:1].isspace()):
        return cursor.refusal(_WORDS)
    if name in (r"\mathbf{0}", r"\vec{0}", r"\boldsymbol{0}"):
        return cursor.refusal("a zero vector is not read: write 0 times a vector of that size")
    if token.text.startswith(r"\mathcal") and after.text not in ("(", "["):
        example = r"\{1, \dots, n\}"
        return cursor.refusal(f"{name} is not declared, and a set is read only as {example}")
    if name in cursor.text.bound:
        reach = "a sum, a product or a limit reaches only to the next + or -"
        return cursor.refusal(f"{name} is not declared, and not bound here: {reach}")
    if after.text == "(" and len(name) > 1:
        return cursor.refusal(f"there is no function {name}, and no such name is declared")
    if after.text == "(":
        return cursor.refusal(f"{name} is neither declared as a number nor defined as a function")
    if after.text == "_" and cursor.declares(token.text):
        name = cursor.written([token, after])
        return cursor.refusal(f'{name} is not declared: declare it, as in "{name}: real"')
    if cursor.place == 0 and re.search(r"(_\{?|\w\[)$", cursor.text.source[: token.start]):
        every = rf"\text{{ for all }} {name} \in \{{1, \dots, n\}}"
        one = f'for a single entry, declare "{name}: positive integer"'
        return cursor.refusal(
            f"the index {name} is not declared: for every entry, add {every}; {one}"
        )
    if after.text == "^" and spelt(after.inside or ()) == "*":
        name = cursor.written([token, after])
    index = "[i]" * (after.text in ("_", "["))
    return cursor.refusal(f'{name} is not declared: declare it, as in "{name}{index}: real"')
