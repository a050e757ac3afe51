"""The words at the end of a row, which are shown as a remark and are no part of what is checked."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from workings.tex.spellings import PROSE, SAME, is_layout, is_relation
from workings.tex.tokens import ROW_ENDS, nesting, placed, usual

_GAP = re.compile(r"(?:\s|&|~|\\[,;: ]|\\q?quad|\\hspace\*?\{[^{}]*\})+")
_BEFORE_WORDS = r"\{|[(\[]|\\(?:left|color\{\w+\}|textcolor\{\w+\}|small|gets|leftarrow)|\s"
_OPENING = re.compile(
    rf"(?:{_BEFORE_WORDS})*(?:{'|'.join(map(re.escape, PROSE))})\s*\{{[\s(\[,]*([^\W_]*)"
)
# These would change what the row says, so they are left for the grammar to read or refuse.
_MEANINGFUL = re.compile(
    r"(?i)and|or|not|for|if|iff|when(ever)?|where|unless|provided|given|assuming|except|otherwise"
    r"|else|subject|s|exists|converges|are|plus|minus|times|over|at|on|bits?|nats?|\d+|"
)
_QUALIFYING = re.compile(
    r"(?i)\b(mod(ulo)?|base \d+|approximately|almost|up to|as long as|only (if|when|for))\b"
)
_REASONS = ("since", "because", "by", "as", "using", "from")
_NEEDS_MORE = {*"+-*/(", r"\cdot", r"\times"}
# A remark keeps to its own place, and to its own type.
_INTRUDING = re.compile(r"\\(wk\w+|style|class|\w*lap|m?kern|[hm]skip|[hm]space\*?\{\s*-)")
_MARK = re.compile(r"\\(?:label|tag\*?)\s*\{[^{}]*\}")


def remarks(source: str) -> Iterator[tuple[int, int]]:
    """Where each starts and ends. It follows a gap or a column of its own, to the row's end."""
    before = ""
    for row in _rows(source):
        ampersands = 0
        for token in row:
            gap = _GAP.match(source, token.start())
            if not gap:
                before = SAME.get(token[0], token[0])
                continue
            is_parted = re.search("quad|hspace", gap[0]) or ampersands + gap[0].count("&") > 1
            ampersands += token[0] == "&"
            is_complete = before and before not in _NEEDS_MORE and not is_relation(before)
            rest = [each for each in row if each.start() >= gap.end()]
            if is_parted and is_complete and rest and _is_remark(source, rest):
                yield gap.end(), rest[-1].end()
                break


def weakens(remark: str) -> bool:
    return bool(re.search(r"(?i)\b(some|one|most|there|exists?|except|only|not|no)\b", remark))


def without(source: str, start: int, end: int) -> str:
    """With a remark blanked, but for its row's label."""
    kept = {k for mark in _MARK.finditer(source, start, end) for k in range(*mark.span())}
    blank = (source[k] if k in kept or source[k] == "\n" else " " for k in range(start, end))
    return source[:start] + "".join(blank) + source[end:]


def _rows(source: str) -> Iterator[list[re.Match[str]]]:
    """The tokens of each row that are inside nothing, with those that close what they open."""
    row: list[re.Match[str]] = []
    depth = 0
    for token in placed(source):
        text = usual(token[0])
        if not depth and (text in ROW_ENDS or is_layout(text)):
            yield row
            row = []
            continue
        was, depth = depth, depth + nesting(text)
        if not was or not depth:
            row.append(token)
    yield row


def _is_remark(source: str, rest: Sequence[re.Match[str]]) -> bool:
    text = _MARK.sub("", source[rest[0].start() : rest[-1].end()])
    opening = _OPENING.match(text)
    if not opening or _MEANINGFUL.fullmatch(opening[1]) or _INTRUDING.search(text):
        return False
    if _QUALIFYING.search(text):
        return False
    if any(token[0] == "&" for token in rest) or re.match(r"\\\w+\{[^{}]*\}[_^]", text):
        return False
    after = text[opening.end() :]
    # "hence x = 1" would be a claim that nothing checked.
    return opening[1].lower() in _REASONS or not any(is_relation(it[0]) for it in placed(after))
