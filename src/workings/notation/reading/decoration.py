"""Colours, spaces and tags are passed over, so none may hide mathematics or pass for it."""

from __future__ import annotations

import re

from workings.notation.reading.errors import Unreadable
from workings.tex.spellings import COLOURS, is_relation
from workings.tex.tokens import length, tokens_of

_PALE = re.compile(
    r"(?i)\w*white\w*|transparent|snow|ivory|azure|honeydew|mintcream|seashell|aliceblue|oldlace"
    r"|linen|light(yellow|cyan|goldenrodyellow)|beige|cornsilk|lemonchiffon|lavender\w*"
)
_FULL = {"[RGB]": 255, "[rgb]": 1, "[gray]": 1}
_PALEST = 0.88  # of the way to white
_GAPS = (-0.5, 10)  # in ems: less would overprint, and more would leave the screen


def require_harmless(command: str, model: str, argument: str, at: int) -> None:
    argument = argument.strip()
    if command in COLOURS:
        if not _is_visible(model, argument):
            raise Unreadable(f"the colour {argument} may not be seen: choose another", at)
    elif model:
        raise Unreadable(f"{command} takes no option", at)
    elif command.startswith(r"\hspace"):
        if (gap := length(argument)) is None or not _GAPS[0] <= gap <= _GAPS[1]:
            raise Unreadable(f"a space may be from {_GAPS[0]}em to {_GAPS[1]}em", at)
    elif command.startswith(r"\tag") and any(map(is_relation, tokens_of(argument))):
        raise Unreadable("a tag may hold no relation: put a condition in a hypothesis", at)
    elif command == r"\tag*" and re.match(r"\W*([-+]|\\cdot|\\times)", argument):
        raise Unreadable(r"this tag would seem to go on from the row: write \tag", at)


def _is_visible(model: str, colour: str) -> bool:
    if re.fullmatch("[A-Za-z]+", colour) and not model:
        return not _PALE.fullmatch(colour)
    digits = colour.removeprefix("#")
    if model in ("", "[HTML]") and re.fullmatch("([0-9A-Fa-f]{3}){1,2}", digits):
        return min(int(each, 16) for each in digits[:: len(digits) // 3]) / 15 <= _PALEST
    parts = re.findall(r"\d*\.?\d+", colour)
    return model in _FULL and min(map(float, parts), default=1e9) / _FULL[model] <= _PALEST
