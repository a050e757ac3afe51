"""Which of a row's bars open an absolute value, and which close one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from workings.notation.reading.errors import MAX_DEPTH, TOO_DEEP, Unreadable, ambiguous
from workings.notation.reading.marks import Row, Token

RELATION_SIGNS = {"=": "eq", r"\ne": "ne", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
CHAIN_SIGNS = {*RELATION_SIGNS, r"\propto", r"\approx"}
LINKS = {*CHAIN_SIGNS, ":=", r"\iff", r"\implies"}
_DIVIDERS = {*LINKS, ",", ";", "&", r"\\", r"\mid"}
_INFIX = {"+", "-", "*", "/", "@", "^", r"\cdot", r"\times"}
_PREFIX = {"log", "ln", "exp", "sin", "cos", "min", "max", "lim", r"\sum", r"\prod", r"\int"}


def paired(row: Sequence[Token], source: str) -> Row:
    """`row` with each pair made one token. A bar with no partner stays, as in p(x|y)."""
    done: list[Token] = []
    stretch: list[Token] = []
    for token in row:
        if token.text in _DIVIDERS:
            done += [*_paired(stretch, source), token]
            stretch = []
        else:
            stretch.append(token)
    return (*done, *_paired(stretch, source))


def _is_bar(token: Token) -> bool:
    return token.text == "|" and token.inside is None


def _paired(row: list[Token], source: str) -> list[Token]:
    if not (bars := list(filter(_is_bar, row))):
        return row
    if len(bars) > 6 * MAX_DEPTH:  # more than the longest sum can hold
        raise Unreadable(TOO_DEEP, bars[0].start)
    # By depth, and by whether an operand has just ended: up to two ways of getting there.
    ways: dict[tuple[int, bool], list[tuple[int, ...]]] = {(0, False): [()]}
    for place, token in enumerate(row):
        following = row[place + 1] if place + 1 < len(row) else None
        may_multiply = following is not None and following.text not in _INFIX | {"_", "!"}
        reached: dict[tuple[int, bool], list[tuple[int, ...]]] = {}
        for (depth, ended), paths in ways.items():
            moves = []
            if not _is_bar(token):
                is_script = token.text in ("_", "^") and token.inside is not None
                moves.append((depth, ended if is_script else token.text not in _INFIX | _PREFIX))
            elif following and (may_multiply or not ended) and depth < MAX_DEPTH:
                moves.append((depth + 1, False))
            if _is_bar(token) and ended and depth:
                moves.append((depth - 1, True))
            for move in moves:
                longer = [(*path, place) for path in paths] if move[0] > depth else paths
                reached[move] = [*reached.get(move, []), *longer][:2]
        ways = reached
    match [*ways.get((0, True), []), *ways.get((0, False), [])]:
        case []:
            return _unpaired(row)
        case [opening]:
            return _grouped(row, opening)
        case several:
            one, other = (_in_words(row, opening, source) for opening in several[:2])
            raise ambiguous(one, other, bars[0].start)


def _unpaired(row: list[Token]) -> list[Token]:
    done: list[Token] = []
    for token in row:
        if _is_bar(token) and done and _is_bar(done[-1]) and not token.spaced:
            done[-1] = replace(done[-1], text=r"\|", end=token.end)
        else:
            done.append(token)
    return done


def _grouped(row: list[Token], opening: tuple[int, ...]) -> list[Token]:
    levels: list[list[Token]] = [[]]
    for place, token in enumerate(row):
        if place in opening:
            levels.append([token])
        elif _is_bar(token):
            bar, *inside = levels.pop()
            if not inside:
                raise Unreadable("there is nothing between these bars", bar.start)
            levels[-1].append(replace(bar, end=token.end, inside=tuple(inside)))
        else:
            levels[-1].append(token)
    return levels[0]


def _in_words(row: list[Token], opening: tuple[int, ...], source: str) -> str:
    words = (
        (" abs(" if place in opening else ") ") if _is_bar(it) else source[it.start : it.end]
        for place, it in enumerate(row)
    )
    return "".join(words)
