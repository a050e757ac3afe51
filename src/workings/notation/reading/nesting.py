"""Marks gathered into a tree: each bracket, script and argument holds its own row."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from workings.notation.reading.bars import LINKS, RELATION_SIGNS, paired
from workings.notation.reading.errors import MAX_DEPTH, TOO_DEEP, Unreadable, ambiguous
from workings.notation.reading.marks import IDENTIFIER, Row, Token, is_letter, is_number, marks
from workings.notation.reading.notes import REMARK, Brace, Notes
from workings.tex.spellings import ACCENTS, ALIGNMENTS, CLOSING, FONTS

_CLOSING = CLOSING | {"{": "}"}
_STACKED = {r"\over": r"\frac", r"\choose": r"\binom"}
_WITH_COLUMNS = ("alignat", "alignedat", "subarray")  # these take an argument first
_SCRIPTS = ("_", "'", "^")
_BEFORE_ROWS = re.compile(r"|\{|\\\\|\\label|\\begin.*")
_AFTER_ROWS = re.compile(r"|[},.;]|\\\\|\\label|\\end.*")
# As they are typed, TeX would print these as something else.
_TYPED = {
    "!=": r"\ne ", "<=": r"\le ", ">=": r"\ge ", "==": "=", "=>": r"\implies ", "<=>": r"\iff ",
    "->": r"\to ", "**": "^",
}  # fmt: skip
_DEFINING = r"(?i:def(n|ined|inition)?\.?)|Δ|\\triangle"
# Over a sign: a tag, a reference, a condition or some words. Not the d of "equal in distribution".
_REASON = re.compile(
    r"(?i)$|\(|\d|\\(eq)?ref|.*[=<>]|(?!law|dist|approx|const|mod|not|set|want|iid)[a-z]{2}"
)
BEST = ("argmax", "argmin")
MATRICES = ("bmatrix", "pmatrix")
_TAKING_A_RANGE = (*BEST, "max", "min", "lim", r"\sum", r"\prod", r"\mathbb{E}")
VISIBLE = "in a box or a brace"  # the name of such a group
_SUBSCRIPT = re.compile(rf"(?!_){IDENTIFIER.pattern}|[0-9(]")
EVALUATED = r"\left."  # as a group: what stands before the bar in f|_{x=0}


def nested(
    source: str,
    in_latex: bool,
    aliases: Mapping[str, str] | None = None,
    notes: Notes | None = None,
) -> Row:
    flat = [
        replace(mark, text=aliases[mark.text]) if aliases and mark.text in aliases else mark
        for mark in marks(source, in_latex)
    ]
    notes = notes or Notes()
    for mark in flat:
        if latex := _TYPED.get(source[mark.start : mark.end]):
            notes.respelt[mark.start, mark.end] = latex
    return _Nesting(source, in_latex, flat[::-1], notes).row(None, "", 0)


def split(row: Sequence[Token], signs: Collection[str]) -> list[Row]:
    """The stretches between the `signs`."""
    parts: list[list[Token]] = [[]]
    for token in row:
        if token.text in signs and token.inside is None:
            parts.append([])
        else:
            parts[-1].append(token)
    return list(map(tuple, parts))


def unbracketed(row: Sequence[Token]) -> Sequence[Token]:
    while len(row) == 1 and row[0].text == "(":
        row = row[0].inside or ()
    return row


def edge(token: Token, place: int) -> Token:
    """What is seen at the start (0) or the end (-1) of `token`, since braces are not."""
    return edge(token.inside[place], place) if token.text == "{" and token.inside else token


def is_a_sum(bracket: Token) -> bool:
    """Such a bracket is more often a factor than an argument."""
    return any(token.text in ("+", "-") for token in (bracket.inside or ())[1:])


def spelt(row: Iterable[Token]) -> str:
    """The same for two rows that look the same, give or take an upright font."""
    texts = (it.text if it.inside is None else f"{it.text}⟨{spelt(it.inside)}⟩" for it in row)
    return "".join(text[8] if text.startswith(r"\mathrm{") else text for text in texts)


class _Nesting:
    def __init__(self, source: str, in_latex: bool, waiting: list[Token], notes: Notes) -> None:
        self.source, self.in_latex, self.waiting = source, in_latex, waiting  # last first
        self.notes = notes
        self.end, self.last = 0, ""  # of the last mark that was taken

    def _take(self) -> Token:
        token = self.waiting.pop()
        self.end, self.last = max(self.end, token.end), token.text
        return token

    def row(self, opening: Token | None, closing: str, depth: int) -> Row:
        if opening and depth > MAX_DEPTH:
            raise Unreadable(TOO_DEEP, opening.start)
        row: list[Token] = []
        while self.waiting:
            token = self.waiting[-1]
            is_right_bar = token.text == "|" and token.size == "r"
            if token.text == closing and (closing != "|" or is_right_bar):
                self._take()
                return self._finished(row)
            if is_right_bar and (marked := [k for k, it in enumerate(row) if it.text == EVALUATED]):
                inside = self._finished(row[marked[-1] + 1 :])
                row[marked[-1] :] = [replace(row[marked[-1]], end=self._take().end, inside=inside)]
            elif token.text in ("_", "^", "**"):
                row.append(self._script(depth))
            else:
                row += self._items(depth)
        if opening:
            raise Unreadable(f"this {opening.text} is never closed", opening.start)
        return self._finished(row)

    def _finished(self, row: list[Token]) -> Row:
        row = [token for token in row if token.text != EVALUATED or token.inside is not None]
        for place, token in enumerate(row):
            if token.text in _STACKED:
                parts = (paired(part, self.source) for part in (row[:place], row[place + 1 :]))
                whole = replace(token, start=row[0].start, end=row[-1].end)
                arguments = tuple(replace(whole, text="{", inside=part) for part in parts)
                return (replace(whole, text=_STACKED[token.text], inside=arguments),)
        for place in reversed(range(len(row))):
            for count in (2, 1):
                words = row[place : place + count]
                if (word := "".join(it.text for it in words).replace(" ", "")) in BEST:
                    row[place : place + count] = [replace(words[0], text=word, end=words[-1].end)]
        # x^2_i is x_i^2.
        for place in [*range(len(row) - 1)] * 2:
            one, other = row[place : place + 2]
            is_script = one.text == "'" or (one.text == "^" and one.inside is not None)
            if is_script and other.text == "_":
                row[place : place + 2] = other, one
        return paired(row, self.source)

    def _group(self, opening: Token, closing: str, depth: int) -> Token:
        inside = self.row(opening, closing, depth + 1)
        return replace(opening, end=self.end, inside=inside)

    def _items(self, depth: int) -> list[Token]:
        before, token = self.last, self._take()
        text = token.text
        if depth > MAX_DEPTH:
            raise Unreadable(TOO_DEEP, token.start)
        if text == "." and token.size:  # an invisible bracket
            return [replace(token, text=EVALUATED)] if token.size == "l" else []
        if text == "{":
            return _unbraced(self._group(token, "}", depth))
        if text in _CLOSING or (text == "|" and token.size == "l"):
            group = self._group(token, _CLOSING.get(text, text), depth)
            texts = [it.text for it in group.inside or () if it.text != "&"]
            is_stretched = token.size == "l" and r"\right." not in self.source[token.end : self.end]
            if is_stretched and (r"\\", "-") in pairwise(texts):
                raise ambiguous("a column", "a difference", token.start)
            inside = (it for it in group.inside or () if it.text not in ("&", r"\\"))
            return [replace(group, inside=tuple(inside))]
        if text in _CLOSING.values() or text.startswith(r"\end{"):
            raise Unreadable(f"this {text} closes nothing that is open", token.start)
        if text.startswith(r"\begin{"):
            return self._environment(token, before, depth)
        if text in (r"\frac", r"\binom", r"\sqrt"):
            is_indexed = text == r"\sqrt" and self.waiting and self.waiting[-1].text == "["
            parts = self._items(depth + 1) if is_indexed else []
            parts += [self._argument(token, depth) for _ in range(1 if text == r"\sqrt" else 2)]
            self._require_no_more_digits(token)
            return [replace(token, end=self.end, inside=tuple(parts))]
        if text in ACCENTS | FONTS:
            return _decorated(replace(self._argument(token, depth), text=text, start=token.start))
        return self._annotated(token, depth)

    def _require_no_more_digits(self, command: Token) -> None:
        """TeX takes only the 2 of \\sqrt 23."""
        if cut := re.compile(r"([0-9])(\.?[0-9]+)").match(self.source, self.end - 1):
            head = self.source[command.start : self.end - 1]
            raise ambiguous(f"{head}{{{cut[0]}}}", f"{head}{{{cut[1]}}} {cut[2]}", cut.start())

    def _annotated(self, token: Token, depth: int) -> list[Token]:
        if token.text in (r"\overset", r"\stackrel", r"\underset"):
            remark, below = (self._argument(token, depth) for _ in range(2))
            sign = spelt(below.inside or ())
            if sign in _TAKING_A_RANGE and token.text == r"\underset":
                return [replace(token, text=sign), replace(remark, text="_", end=self.end)]
            if sign not in LINKS - {":="}:
                raise Unreadable(f"{token.text} is read only on a sign such as =", token.start)
            if sign == "=" and re.fullmatch(_DEFINING, spelt(remark.inside or ())):
                return [replace(token, text=":=", end=self.end)]
            if not _REASON.match(spelt(remark.inside or ())):
                why = (
                    "this mark may change what the sign means: give a reason in words, or a number"
                )
                raise Unreadable(why, remark.start)
            self._mark_as_remark(remark)
            return [replace(token, text=sign, end=self.end)]
        if token.text in (r"\underbrace", r"\overbrace", r"\boxed", r"\substack"):
            group = replace(self._argument(token, depth), spaced=token.spaced, name=VISIBLE)
            label_sign = {r"\underbrace": "_", r"\overbrace": "^"}.get(token.text)
            if self.waiting and self.waiting[-1].text == label_sign:
                self._label(group.inside or (), self._argument(self._take(), depth))
            return _unbraced(group)
        return [token]

    def _label(self, content: Row, label: Token) -> None:
        row = label.inside or ()
        has_words = any(it.is_prose and it.text[-1:] not in "0123456789." for it in row)
        is_tag = len(row) == 1 and row[0].text == "(" and len(row[0].inside or ()) == 1
        if not row or not content or is_tag or (has_words and row[0].text not in RELATION_SIGNS):
            self._mark_as_remark(label)
        else:
            self.notes.braces.append(Brace(content, row, (label.start, label.end)))

    def _mark_as_remark(self, argument: Token) -> None:
        self.notes.groups[argument.start, argument.end] = REMARK

    def _environment(self, begin: Token, before: str, depth: int) -> list[Token]:
        name = begin.text[7:-1]
        if name.rstrip("*") not in (*ALIGNMENTS, "subarray", "cases", "dcases", *MATRICES):
            raise Unreadable(f"the environment {name} is not read", begin.start)
        if re.fullmatch(r"\[[tbc]\]", spelt(self.waiting[:-4:-1])) and "cases" not in name:
            for _ in range(3):
                self._take()
        if name.rstrip("*") in _WITH_COLUMNS:
            self._argument(begin, depth)
        group = self._group(begin, rf"\end{{{name}}}", depth)
        if "cases" in name or name in MATRICES:
            return [replace(group, text="cases" if "cases" in name else MATRICES[0])]
        texts = {token.text for token in group.inside or ()}
        after = self.waiting[-1].text if self.waiting else ""
        is_alone = _BEFORE_ROWS.fullmatch(before) and _AFTER_ROWS.fullmatch(after)
        is_one_side = texts.isdisjoint(LINKS) and before in (*LINKS, *CLOSING, "&")
        is_one_side = is_one_side and (
            after in CLOSING.values() or bool(_AFTER_ROWS.fullmatch(after))
        )
        if r"\\" in texts and not is_alone and not is_one_side:
            raise Unreadable("rows with something beside them cannot be read", begin.start)
        return list(group.inside or ())

    def _require_nothing_before(self, command: Token) -> None:
        """TeX would take a space or a colour for the argument."""
        between = self.source[self.end : self.waiting[-1].start] if self.waiting else ""
        if not re.fullmatch(r"\s*(\\math[a-z]+\s*)?", between):
            raise Unreadable(f"put the argument of {command.text} in braces", command.start)

    def _argument(self, command: Token, depth: int) -> Token:
        """What TeX gives to `command`: a group in braces, or else one symbol."""
        if not self.waiting or self.waiting[-1].text in ("}", "&", r"\\", *_SCRIPTS):
            raise Unreadable(f"{command.text} lacks an argument", command.start)
        self._require_nothing_before(command)
        token = self.waiting[-1]
        if token.text == "{":
            inside = self._group(self._take(), "}", depth).inside or ()
            while len(inside) == 1 and inside[0].text == "{":
                inside = inside[0].inside or ()
        else:
            if self.in_latex and is_number(token) and len(token.text) > 1:
                rest = marks(self.source, True, token.start + 1, token.end)
                first = replace(token, text=token.text[0], end=token.start + 1)
                self.waiting[-1:] = [*list(rest)[::-1], first]
            inside = tuple(self._items(depth + 1))
            if token.text in _CLOSING:  # TeX would take the bracket alone
                self.notes.groups[token.start, self.end] = "{"
        return Token("{", token.start, self.end, command.spaced, inside)

    def _script(self, depth: int) -> Token:
        """A script holds its argument, except that the grammar finds a plainly typed exponent."""
        sign = self._take()
        is_underscore = self.source[sign.start] == "_" and not self.in_latex
        if is_underscore and not _SUBSCRIPT.match(self.source, sign.end):
            return sign  # part of a name, such as lambda_
        self._require_nothing_before(sign)
        first, second = (*(it.text for it in self.waiting[:-3:-1]), "", "")[:2]
        is_side = first in ("+", "-") and second in ("", "}", ")")
        is_typed = sign.text == "**" or not self.in_latex or first in ("(", "+", "-")
        is_typed = is_typed and not (first.isdecimal() and second == "_")  # x^2_i
        if sign.text != "_" and is_typed and first not in ("{", "*") and not is_side:
            return replace(sign, text="^")
        if self.in_latex and self.waiting and is_number(self.waiting[-1]) and len(first) > 1:
            whole, parted = f"{{{first}}}", f"{{{first[0]}}} {first[1:]}"
            raise ambiguous(sign.text + whole, sign.text + parted, sign.start)
        inside = self._argument(sign, depth).inside or ()
        if first == "(":
            inside = inside[0].inside or ()
        if sign.text == "^" and spelt(inside) == "'":
            return replace(sign, text="'", end=self.end)
        return replace(sign, text="_" if sign.text == "_" else "^", end=self.end, inside=inside)


def _unbraced(group: Token) -> list[Token]:
    """Braces round one symbol or one bracket, round prose or round a relation, change nothing."""
    inside = group.inside or ()
    if not inside:
        return []
    if len(inside) == 1:
        return [replace(inside[0], start=group.start, end=group.end, spaced=group.spaced)]
    is_one = all(token.text == "_" for token in inside[1:])
    is_upright = any(it.is_prose or it.text == r"\mathrm{d}" for it in inside[:1])
    if is_one or is_upright or any(it.text in LINKS or it.text == r"\\" for it in inside):
        return [replace(inside[0], spaced=group.spaced), *inside[1:]]
    return [group]


def _decorated(decoration: Token) -> list[Token]:
    """\\hat{x_i} is \\hat{x}_i, but \\overline{x^2} is not the square of \\overline{x}."""
    inside = decoration.inside or ()
    movable = _SCRIPTS if decoration.text in FONTS else ("_",)
    scripts = [token for token in inside[1:] if token.text in movable]
    if not (inside and is_letter(inside[0]) and scripts and len(scripts) == len(inside) - 1):
        scripts = []
    symbol = spelt(inside[: len(inside) - len(scripts)])
    return [replace(decoration, text=f"{decoration.text}{{{symbol}}}", inside=None), *scripts]
