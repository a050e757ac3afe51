"""What reading a text finds besides its term: what its braces claim, and how it is to be shown."""

from __future__ import annotations

from dataclasses import dataclass, field

from workings.notation.reading.marks import Row
from workings.terms.tree import Term

REMARK = r"{\wkremark{"


@dataclass(frozen=True)
class Brace:
    """An \\underbrace or an \\overbrace whose label is not words."""

    content: Row
    label: Row
    span: tuple[int, int]  # of the label


@dataclass
class Notes:
    braces: list[Brace] = field(default_factory=list)  # that are still to be read
    claims: list[tuple[Term, int]] = field(default_factory=list)  # theirs, each with its place
    # Stretches to put in braces, each with what opens them; and stretches to replace.
    groups: dict[tuple[int, int], str] = field(default_factory=dict)
    respelt: dict[tuple[int, int], str] = field(default_factory=dict)

    def shown(self, source: str) -> str:
        """`source` with its remarks marked, and with LaTeX for what TeX would print otherwise."""
        edits = [(start, 2, end, text) for (start, end), text in self.respelt.items()]
        for (start, end), opening in self.groups.items():
            edits += [(start, 1, start, opening), (end, 0, end, "}" * opening.count("{"))]
        parts, position = [], 0
        for start, _, end, text in sorted(edits):
            parts += [source[position:start], text]
            position = max(position, end)
        return "".join(parts) + source[position:]
