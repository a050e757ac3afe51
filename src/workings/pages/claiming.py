"""Telling, with no declarations, whether a display claims anything that could be true or false."""

import re
from collections.abc import Iterator

from workings.tex.spellings import SAME, SIZE, SPACE, is_layout, is_relation
from workings.tex.tokens import joined, tokens_of

DESCRIBING = (r"\sim", r"\in")  # these say what a thing is, as a hypothesis would
_NO_CLAIM = (*DESCRIBING, r"\gets")
_VERB = re.compile(
    r"\\(text\w*|mbox|mathrm)\{[^{}]*\b(is|are|has|have|equals|exists|\w+verges|holds)\b"
)
_RANGE = re.compile(r"\w ?= ?\d ?,[\d, ]*(\\[lc]?dots|\.\.\.)")  # as in i = 1, …, n
_CONSTRAINTS = re.compile(r"(?s)(subject to|s\.t\.).*")
_OPENING, _CLOSING = ("{", "(", "[", r"\{"), ("}", ")", "]", r"\}")


def claims_nothing(latex: str) -> bool:
    """A lone term, x ∼ …, x ∈ … or an update. In doubt, it claims something."""
    text = _RANGE.sub("", _CONSTRAINTS.sub("", joined(tokens_of(latex))))
    outer = list(outermost(text))
    is_labelled = re.search(r"(?s)brace.*\} ?[_^] ?(?! |\{? ?\\text\w*\{[^=<>\d])", text)
    if not outer or outer[0] == "+" or is_labelled or _VERB.search(text):
        return False
    return not any(is_relation(token) and token not in _NO_CLAIM for token in outer)


def outermost(latex: str) -> Iterator[str]:
    """Its tokens, but for those in a script, in a set, or in the brackets after a name."""
    hidden: list[bool] = []
    before = ""
    for token in (SAME.get(each, each) for each in tokens_of(latex)):
        if token == " " or SIZE.fullmatch(token) or SPACE.fullmatch(token) or is_layout(token):
            continue
        if token in _OPENING:
            is_called = token != "{" and (before[-1:].isalnum() or before == "}")
            is_called = is_called and not is_relation(before)
            hidden.append(before in ("_", "^", r"\in") or is_called)
        elif token in _CLOSING:
            del hidden[-1:]
        elif not any(hidden):
            yield token
        before = token
