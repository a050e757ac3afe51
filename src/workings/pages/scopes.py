"""Following a page's structure: what is declared or supposed in a container ends with it."""

from collections import defaultdict
from functools import reduce

from workings.pages.pieces import Container, Piece
from workings.pages.setting import Setting


class Scopes:
    def __init__(self) -> None:
        self.setting = Setting()
        self._open: list[tuple[Container, Setting]] = []  # each with what held before it
        self._cited: dict[str, list[Setting]] = defaultdict(list)  # by the footnote's label

    def enter(self, piece: Piece) -> None:
        """Pieces come in the order of the published page."""
        while self._open and self._open[-1][0] not in piece.within:
            container, outer = self._open.pop()
            self.setting = outer.after(self.setting) if container.is_open else outer
        self.setting = self.setting.under(piece.under)
        for container in piece.within[len(self._open) :]:
            self._open.append((container, self.setting))
            self.setting = reduce(Setting.shared_with, self._cited[container.note], self.setting)
        if piece.kind == "note":
            self._cited[piece.body].append(self.setting)
