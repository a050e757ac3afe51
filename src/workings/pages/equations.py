"""A display's rows and cells, and which rows take a number."""

from dataclasses import dataclass, field

from workings.pages.arguments import Cursor
from workings.tex.spellings import ALIGNMENTS
from workings.tex.tokens import (
    ROW_ENDS,
    Tokens,
    environment,
    joined,
    nesting,
    split,
    tokens_of,
    without_gap,
)

MARKS = (r"\label", r"\tag", r"\notag", r"\nonumber")
_BY_ROW = ("align", "flalign", "alignat", "gather", "eqnarray")
_NUMBERED = (*_BY_ROW, "equation", "multline")
_PUNCTUATION = {*" .,;", r"\,", r"\;", r"\ ", r"\quad"}


@dataclass
class Marks:
    labels: list[str] = field(default_factory=list)
    tags: list[tuple[str, bool]] = field(default_factory=list)  # each with whether it is bare
    is_exempt: bool = False

    def take_from(self, other: "Marks") -> None:
        self.labels += other.labels
        self.tags += other.tags
        self.is_exempt |= other.is_exempt
        other.labels, other.tags = [], []


@dataclass
class Row:
    cells: list[str]
    marks: Marks
    gap: str = ""  # above it, as in \\[2pt]
    is_counted: bool = False  # it takes the page's next number


@dataclass
class Display:
    rows: list[Row]
    alignment: str
    depth: int  # how many environments are round its rows


def read_display(latex: str) -> Display:
    tokens, outer, names = tokens_of(latex), Marks(), []
    while True:
        rest, marks = _without_marks(tokens, at_any_depth=False)
        if not (found := _sole_environment(rest)):
            break
        outer.take_from(marks)
        names.append(found[0])
        tokens = found[1]
    rows = [_row(each, k > 0) for k, each in enumerate(split(tokens, ROW_ENDS))]
    if len(rows) > 1 and not any(rows[-1].cells):
        rows[-2].marks.take_from(rows.pop().marks)
    innermost = names[-1].rstrip("*") if names else ""
    is_numbered = any(name in _NUMBERED for name in names)
    _count(rows, outer, is_numbered, by_row=innermost in _BY_ROW)
    is_aligned = any(row.cells[1:] for row in rows)
    return Display(rows, (ALIGNMENTS.get(innermost) or "rl") if is_aligned else "c", len(names))


def row_at(latex: str, position: int) -> int:
    """Which of a display's rows holds the character at `position`."""
    depth, outer, ends = 0, read_display(latex).depth, 0
    for token in tokens_of(latex[:position]):
        depth += nesting(token)
        ends += depth == outer and token in ROW_ENDS
    return ends


def layout_body(begin: str, cursor: Cursor) -> Tokens:
    """What an environment of ALIGNMENTS holds, without its options."""
    inside = Cursor(cursor.body(begin))
    if (place := inside.optional(begin)) is not None and joined(place) not in ("t", "b", "c"):
        inside.put_back(["[", *place, "]"])
    if environment(begin).rstrip("*").endswith("at"):
        inside.argument(begin)
    return inside.rest()


def _count(rows: list[Row], outer: Marks, is_numbered: bool, by_row: bool) -> None:
    """As amsmath does, and besides a row with a label has a number for references to show."""
    rows[0 if by_row else -1].marks.take_from(outer)
    labels = sum(len(row.marks.labels) for row in rows)
    tags = sum(len(row.marks.tags) for row in rows)
    if not by_row and labels <= 1 and tags <= 1:
        for row in rows[:-1]:
            rows[-1].marks.take_from(row.marks)
    for row in rows:
        is_due = is_numbered and (by_row or row is rows[-1]) and not row.marks.is_exempt
        row.is_counted = not row.marks.tags and (is_due or bool(row.marks.labels))


def _sole_environment(tokens: Tokens) -> tuple[str, Tokens] | None:
    cursor = Cursor(tokens)
    begin = cursor.ahead()
    if environment(begin).rstrip("*") not in ALIGNMENTS:
        return None
    cursor.skip(begin)
    body, after = layout_body(begin, cursor), cursor.rest()
    return (environment(begin), body + after) if _PUNCTUATION.issuperset(after) else None


def _row(tokens: Tokens, is_later: bool) -> Row:
    gap, tokens = without_gap(tokens) if is_later else ("", tokens)
    tokens, marks = _without_marks(tokens, at_any_depth=True)
    cells = [joined(cell) for cell in split(tokens, ["&"])]
    return Row([cell if cell.strip() else "" for cell in cells], marks, gap)


def _without_marks(tokens: Tokens, at_any_depth: bool) -> tuple[Tokens, Marks]:
    cursor, marks, rest, depth = Cursor(tokens), Marks(), [], 0
    while cursor:
        token = cursor.take()
        depth += nesting(token)
        if token not in MARKS or (depth and not at_any_depth):
            rest.append(token)
        elif token == r"\label":
            marks.labels.append(joined(cursor.argument(token)).strip())
        elif token == r"\tag":
            is_bare = cursor.skip("*")
            marks.tags.append((joined(cursor.argument(token)).strip(), is_bare))
        else:
            marks.is_exempt = True
    return rest, marks
