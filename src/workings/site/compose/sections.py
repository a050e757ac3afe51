"""Which of a page's results a `::: setting` speaks for."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from workings.pages.errors import PageError
from workings.pages.pieces import Piece
from workings.report.records import Result
from workings.site.render.catalogue import Catalogue

SETTING = "setting"


@dataclass(frozen=True)
class Section:
    results: list[Result]
    end: int  # in the page's text
    words: str  # HTML: how the page says so


def section_after(directive: Piece, pieces: Sequence[Piece], catalogue: Catalogue) -> Section:
    place = pieces.index(directive)
    after = list(takewhile(lambda it: not is_setting(it, catalogue), pieces[place + 1 :]))
    match directive.body.split():
        case [_]:
            own = directive.under
            placed = (it for it in after if it.kind == "directive" and not it.note)
            after = list(takewhile(lambda it: it.under[: len(own)] == own, placed))
            words = "In the rest of this section"
        case [_, "through", name]:
            last = catalogue.find(name)
            places = [k for k, piece in enumerate(after) if catalogue.placed_by(piece) is last]
            if not places or not isinstance(last, Result):
                raise PageError(f"the result `{name}` is not placed after this setting")
            after = after[: places[-1] + 1]
            words = f"From here to result {last.number}" if last.number else "In what follows"
        case _:
            raise PageError("write `::: setting`, or `::: setting through NAME`")
    results = [result for piece in after if (result := catalogue.placed_by(piece))]
    return Section(results, after[-1].end if after else directive.end, words)


def is_setting(piece: Piece, catalogue: Catalogue) -> bool:
    """Whatever a book named `setting` before there was such a directive keeps its name."""
    is_named = piece.kind == "directive" and piece.body.split()[:1] == [SETTING]
    return is_named and not catalogue.knows(piece.body.removesuffix(" statement"))
