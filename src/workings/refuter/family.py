"""The value of a family: a number for each index."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from workings.refuter.numbers import Undefined, Value, as_integer, narrowed, widened

Index = tuple[int, ...]


class _Read(dict[Index, Value]):
    """The entries read so far. To read one again is a plain look-up."""

    __slots__ = ("draw", "entries")
    entries: dict[Index, Value]
    draw: Callable[[Index], Value] | None

    def __missing__(self, index: Index) -> Value:
        if index not in self.entries:
            if self.draw is None or None in index:
                raise Undefined("the index is out of range")
            self.entries[index] = self.draw(index)
        found = self[index] = narrowed(self.entries[index])
        return found


class Family:
    """A family's entries, which never change. One without end draws each when it is first read."""

    __slots__ = ("draw", "entries", "read")

    def __init__(
        self, entries: dict[Index, Value], draw: Callable[[Index], Value] | None = None
    ) -> None:
        self.entries, self.draw = entries, draw
        self.read = _Read()
        self.read.entries, self.read.draw = entries, draw

    def __call__(self, *at: Value) -> Value:
        index: Any = tuple(map(as_integer, at))
        return widened(self.read[index])

    def changed(self, entries: dict[Index, Value]) -> Family:
        return Family(self.entries | entries, self.draw)

    def unread(self) -> Family:
        """A twin of which no value is remembered, so that `read` will list all that a term uses."""
        return Family(self.entries, self.draw)


class Formula(dict[Index, Value]):
    """A family given by a formula, as an argument of a definition may be."""

    def __init__(self, function: Callable[..., Value]) -> None:
        self.function = function

    @property
    def read(self) -> Formula:
        return self

    def __call__(self, *at: Value) -> Value:
        return self.function(*at)

    def __missing__(self, index: Index) -> Value:
        return self.function(*index)
