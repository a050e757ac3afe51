"""A new name that is close to an old one, and is never used, may be that one misspelt."""

from __future__ import annotations

import difflib
import re

from workings.notation.latex import latex
from workings.notation.reading.names import Scope, holder
from workings.terms.tree import Term

_FONT_OR_ACCENT = re.compile(r"\\(math[a-z]+|text\w*|operatorname|left|right|bold\w+|var)|[{}\s]")
_ACCENT = re.compile(r"\\(wide)?(hat|tilde|bar|overline)")
CLOSE = 0.75


def resembled(call: Term, scope: Scope) -> Term | None:
    """A word that is nearly its own, or the same letter in another case, font or accent."""
    own = _bare(call)
    for other in (it for it in map(holder, scope.values()) if it.op in ("call", "variable")):
        its = _bare(other)
        are_words = all(re.match(r"[a-z]{3}", each) for each in (own, its))
        is_same_letter = _ACCENT.sub("^", own) == _ACCENT.sub("^", its)
        if is_same_letter and (other.op == "call" or _ACCENT.search(own)):
            return other
        if are_words and difflib.SequenceMatcher(None, own, its).ratio() >= CLOSE:
            return other
    return None


def _bare(term: Term) -> str:
    return _FONT_OR_ACCENT.sub("", latex(term)).partition("(")[0].replace(r"\ell", "l").lower()
