"""What the reader refuses, and how it points at the place."""

from __future__ import annotations

import re

MAX_LENGTH = 2_000  # characters in one claim
MAX_DISPLAY = 10_000  # characters in one display of a page
MAX_DEPTH = 60  # operations inside one another
MAX_DIGITS = 1_000  # in a number, written out or as a power of numbers
MAX_ORDER = 6  # of a derivative, or of a matrix's power
MAX_RUN = 40  # letters with nothing between them, unless they are one declared name
MAX_SIZE = 20_000  # operations in a term, once what repeats is written out

TOO_DEEP = f"operations may be nested at most {MAX_DEPTH} deep"
TOO_BIG = f"a number may have at most {MAX_DIGITS} digits"
_SIZES = re.compile(r"\\(left|right)\b(?!\.)")  # a quoted bracket may have lost one of its pair
_CONTEXT = 40  # characters shown on each side of a mistake


class Unreadable(ValueError):
    """`at` counts characters from the start of the text that was being read."""

    def __init__(self, message: str, at: int = 0) -> None:
        super().__init__(message)
        self.at = at

    def pointing_into(self, text: str) -> str:
        """The message, over the line of `text` and a caret."""
        before, after = text[: self.at].rpartition("\n")[2].lstrip(), text[self.at :]
        after = after.partition("\n")[0].rstrip()
        before = before if len(before) <= _CONTEXT else "…" + before[-_CONTEXT:]
        after = after if len(after) <= _CONTEXT else after[:_CONTEXT] + "…"
        return f"{self}\n    {before}{after}\n    {' ' * len(before)}^"


class Undeclared(Unreadable):
    """With the `let`s that would declare the name."""

    def __init__(self, message: str, at: int, *lets: str) -> None:
        super().__init__(message, at)
        self.lets = lets


def ambiguous(one: str, other: str, at: int) -> Unreadable:
    one, other = (" ".join(_SIZES.sub("", each).split()) for each in (one, other))
    return Unreadable(f"this could mean  {one}  or  {other}  : write the one that you mean", at)
