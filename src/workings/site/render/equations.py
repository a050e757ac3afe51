"""A display as its author typed it: rows that keep their alignment, and their numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from itertools import zip_longest

from workings.pages.equations import Display
from workings.site.render import mathml
from workings.site.render.latex.rewrite import ems

_WIDE = 26  # characters; on a phone, a wider display gives up its columns


@dataclass(frozen=True)
class Number:
    text: str  # LaTeX for text, as \tag takes it
    is_bare: bool = False  # it has no brackets
    anchors: tuple[str, ...] = ()

    @property
    def shown(self) -> str:
        return self.text if self.is_bare else f"({self.text})"


def words(latex: str) -> str:
    is_plain = not any(sign in latex for sign in "\\${~")
    return escape(latex) if is_plain else mathml.inline(rf"\text{{{latex}}}")


def tag(numbers: Sequence[Number]) -> str:
    anchors = (f'<span id="{escape(it)}"></span>' for each in numbers for it in each.anchors)
    shown = " ".join(words(each.shown) for each in numbers)
    return f'<span class="wk-tag">{"".join(anchors)}{shown}</span>' if numbers else ""


def laid_out(display: Display, numbers: Sequence[Sequence[Number]]) -> str:
    """`numbers` has those of each row."""
    if len(display.rows) == len(display.rows[0].cells) == 1 and not numbers[0]:
        return mathml.cell(display.rows[0].cells[0])[0]
    grid = Grid(display, numbers)
    rows = "".join(grid.row(k, "span") for k in range(len(display.rows)))
    return f'<span class="{grid.classes}" {grid.style}>{rows}</span>'


class Grid:
    def __init__(self, display: Display, numbers: Sequence[Sequence[Number]]) -> None:
        self.rows, self._numbers, alignment = display.rows, numbers, display.alignment
        self._cells = [
            [_cell(it, k, alignment) for k, it in enumerate(row.cells)] for row in self.rows
        ]
        widths = [max(n for _, n in it) for it in zip_longest(*self._cells, fillvalue=("", 0))]
        self.classes = "wk-rows" + " wk-wide" * (sum(widths) > _WIDE)
        self.style = f'style="--wk-columns:{len(widths)}"'

    def row(self, place: int, element: str, beside: str = "") -> str:
        row = self.rows[place]
        gap = f' style="margin-top:{ems(row.gap)}em"' if row.gap else ""
        cells = "".join(html for html, _ in self._cells[place]) + tag(self._numbers[place])
        return f'<{element} class="wk-row"{gap}>{cells}{beside}</{element}>'


def _cell(latex: str, column: int, alignment: str) -> tuple[str, int]:
    side = alignment[column % len(alignment)]
    # As in amsmath, an empty group gives a sign at the edge of a cell its usual space.
    before, after = column > 0 and side != "r", alignment == "rcl" and side == "c"
    formula, width = mathml.cell("{}" * before + latex + "{}" * after) if latex else ("", 0)
    return f'<span class="wk-cell wk-{side}">{formula}</span>', width
