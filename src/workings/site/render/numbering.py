"""Numbers for a chapter's results, such as 5.3, so that they can be cited in class."""

import re
from collections.abc import Mapping, Sequence

from workings.pages.pieces import Piece

_CHAPTER = re.compile(r"# +(?:Chapter +)?(\d+|[A-Z])[.:] ")


def chapter_of(markdown: str, pieces: Sequence[Piece]) -> str:
    """The number with which the page's first heading begins, or nothing."""
    starts = (each.start() for each in re.finditer("(?m)^#", markdown))
    first = next((at for at in starts if not any(it.start <= at < it.end for it in pieces)), 0)
    found = _CHAPTER.match(markdown, first)
    return found[1] if found else ""


def numbers(chapter: str, lines: Mapping[str, int]) -> dict[str, str]:
    """For each result, given the line on which the chapter first states it."""
    names = sorted(lines, key=lines.__getitem__) if chapter else []
    return {name: f"{chapter}.{place}" for place, name in enumerate(names, start=1)}
