"""Rewrites a formula in the LaTeX that math-core reads.

What that LaTeX cannot say is an `Effect`. A private-use character holds its place, and
`convert.py` finds the character in the MathML.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain

from workings.pages.arguments import Cursor
from workings.pages.equations import layout_body
from workings.pages.errors import PageError
from workings.site.render.latex import aliases
from workings.tex.spellings import ALIGNMENTS
from workings.tex.tokens import (
    ROW_ENDS,
    Tokens,
    environment,
    is_word,
    joined,
    length,
    nesting,
    split,
    tokens_of,
    without_gap,
)

MAX_DEPTH = 100  # groups inside one another
_FIRST = 0xF0000
_SIZED = re.compile(r"\\(?:left|right|middle|[bB]igg?[lrm]?)")
_MATRIX = re.compile(r"([pbBvV]?)(small)?matrix(\*?)")
_SPACES = {" ", r"\ ", r"\,", r"\;", r"\:", r"\!", r"\quad", r"\qquad"}
_NAME = re.compile(r"(?:[^\W_]|[ -]|\\[ ,;:!])+")


@dataclass(frozen=True)
class Effect:
    attribute: str  # or "operator", whose value is LaTeX to put in its place
    value: str


class Rewriter:
    def __init__(self) -> None:
        self.effects: dict[str, Effect] = {}
        self._depth = 0

    def group(self, tokens: Tokens) -> str:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise PageError(f"groups may be nested at most {MAX_DEPTH} deep")
        if len(split(tokens, ("&", *ROW_ENDS))) > 1:
            text = self._lines(tokens, "")
        else:
            cursor, parts = Cursor(tokens), []
            while cursor:
                parts.append(self._next(cursor.take(), cursor))
            text = "".join(parts)
        self._depth -= 1
        return text

    def _next(self, token: str, cursor: Cursor) -> str:
        if token == "{":
            return f"{{{self.group(cursor.until('}', token))}}}"
        if token == r"\textcolor" and (model := cursor.optional(token)):
            colour, content = cursor.argument(token), cursor.argument(token)
            cursor.put_back(["{", r"\color", "[", *model, "]", "{", *colour, "}", *content, "}"])
            return ""
        if alias := aliases.COMMANDS.get(token):
            cursor.put_back(alias.applied(token, cursor))
            return ""
        if token[0] != "\\":
            return token
        if environment(token):
            return self._environment(token, cursor)
        if token in aliases.TEXT_FONTS:
            return self._text(token, cursor.argument(token))
        if token in aliases.SIZES:
            return self._set("mathsize", f"{aliases.SIZES[token]}%", self.group(_scope(cursor)))
        if _SIZED.fullmatch(token):
            sign = joined(cursor.argument(token)).strip()
            if sign == "." and token[1] in "bB":  # \big. draws nothing
                return ""
            cursor.put_back(tokens_of(aliases.DELIMITERS.get(sign, sign)))
        elif handler := _HANDLERS.get(token):
            return handler(self, token, cursor)
        return f"{token} " if is_word(token) else token

    def _held(self, attribute: str, value: str) -> str:
        holder = chr(_FIRST + len(self.effects))
        self.effects[holder] = Effect(attribute, value)
        return holder

    def _set(self, attribute: str, value: str, latex: str) -> str:
        holder = rf"\text{{{self._held(attribute, value)}}}"
        return "{{" + latex + "}^{" + holder + "}}"

    def _environment(self, begin: str, cursor: Cursor) -> str:
        name = environment(begin)
        if name.rstrip("*") in ALIGNMENTS:
            return self._lines(layout_body(begin, cursor), ALIGNMENTS[name.rstrip("*")])
        inside = Cursor(cursor.body(begin))
        if name in ("array", "darray", "subarray"):
            inside.optional(begin)
            columns = _columns(inside.argument(begin))
            return self._table(name, inside.rest(), f"{{{columns}}}")
        if (matrix := _MATRIX.fullmatch(name)) and any(matrix.groups()[1:]):
            side = joined((matrix[3] and inside.optional(begin)) or "c")
            table = self._table("subarray" if matrix[2] else "array", inside.rest(), side)
            left, right = aliases.BRACKETS[matrix[1]]
            return rf"\left{left}{table}\right{right}"
        if name in ("cases*", "dcases*"):  # whose conditions are text
            rows = (split(row, ["&"]) for row in split(inside.rest(), ROW_ENDS))
            text = (rf"{joined(row[0])}&\text{{{joined(chain(*row[1:]))}}}" for row in rows)
            name, inside = name[:-1], Cursor(tokens_of(r"\\".join(text)))
        if name in ("cases", "dcases"):
            return self._set("class", "wk-cases", self._table(name, inside.rest()))
        return self._table(name, inside.rest())

    def _lines(self, tokens: Tokens, alignment: str) -> str:
        if alignment == "rcl":
            return self._table("darray", tokens, "{rcl}")
        if len(split(tokens, ["&"])) > 1:
            return self._table("aligned", tokens)
        is_tall = len(split(tokens, ROW_ENDS)) > 1
        return self._table("gathered", tokens) if is_tall else self.group(tokens)

    def _table(self, name: str, tokens: Tokens, columns: str = "") -> str:
        """`columns` is in braces, or is one letter for them all."""
        rows = split(tokens, ROW_ENDS)
        if len(rows) > 1 and not joined(without_gap(rows[-1])[1]).strip():
            rows.pop()
        if len(columns) == 1:
            columns = f"{{{columns * max(len(split(row, ['&'])) for row in rows)}}}"
        text = ""
        for k, written in enumerate(rows):
            gap, row = without_gap(written) if k else ("", written)
            is_ruled = Cursor(row).ahead() in (r"\hline", r"\hdashline")
            text += r"\\" * (k > 0) + (f"[{_ems(gap)}]" if gap and not is_ruled else " ")
            text += "&".join(map(self.group, split(row, ["&"])))
        return rf"\begin{{{name}}}{columns}{text}\end{{{name}}}"

    def _text(self, font: str, tokens: Tokens) -> str:
        """Words, with the formulas among them lifted out."""
        cursor, parts, words = Cursor(tokens), [], list[str]()
        while cursor:
            token = cursor.take()
            if token in ("$", r"\("):
                inner = cursor.until("$" if token == "$" else r"\)", token)
            elif token in aliases.TEXT_SWITCHES:
                cursor.put_back([] if not cursor or (first := cursor.take()) == " " else [first])
                inner = [aliases.TEXT_SWITCHES[token], "{", *cursor.rest(), "}"]
            elif token == "{" and not (words and words[-1].startswith("\\")):
                inner = [font, "{", *cursor.until("}", token), "}"]
            elif is_word(token) and token not in aliases.IN_TEXT:
                inner = [token, *_groups(cursor, token)]
            else:
                words.append(aliases.IN_TEXT.get(token, token))
                continue
            parts += [f"{font}{{{joined(words)}}}"] * bool(words) + [f"{{{self.group(inner)}}}"]
            words = []
        parts += [f"{font}{{{joined(words)}}}"] * bool(words or not parts)
        return f"{{{''.join(parts)}}}" if parts[1:] else parts[0]

    def _operator(self, token: str, cursor: Cursor) -> str:
        star = "*" * (token == r"\mathop" or cursor.skip("*"))
        name = cursor.argument(token)
        if token == r"\mathop":
            name = [self._held("operator", self.group(name))]
        elif not _NAME.fullmatch(joined(name)):
            name = [self._held("operator", rf"\mathrm{{{self.group(name)}}}")]
        star *= not cursor.skip(r"\nolimits")
        return rf"\operatorname{star}{{{joined(name)}}}"

    def _colour(self, token: str, cursor: Cursor) -> str:
        model = joined(cursor.optional(token) or ())
        name = joined(cursor.argument(token)).strip()
        if not model and name.islower() and name.isalpha():
            from matplotlib.colors import CSS4_COLORS  # slow to load, and seldom needed

            name = str(CSS4_COLORS.get(name, name))
        if name.startswith("#"):
            model, name = "HTML", "".join(each * (1 + (len(name) == 4)) for each in name[1:])
        elif model == "gray":
            model, name = "rgb", ",".join([name] * 3)
        return rf"\color{f'[{model}]' * bool(model)}{{{name}}}"

    def _space(self, token: str, cursor: Cursor) -> str:
        cursor.skip("*")
        size = joined(cursor.argument(token))
        while length(size) is None and len(size) < 12 and len(cursor.ahead()) == 1:  # \kern 1em
            size += cursor.take()
        return rf"\hspace{{{_ems(size)}}}"

    def _negated(self, token: str, cursor: Cursor) -> str:
        while cursor.skip(r"\!"):
            pass
        sign = self.group(cursor.argument(token))
        is_relation = sign in ("=", "<", ">") or is_word(sign.strip())
        return rf"\not{sign}" if is_relation else self._set("class", "wk-cancel", sign)

    def _box(self, token: str, cursor: Cursor) -> str:
        options = (joined(each).strip() for each in split(cursor.optional(token) or [], [","]))
        style = ";".join(
            each if ":" in each else f"{'background' if length(each) is None else 'padding'}:{each}"
            for each in filter(None, options)
        )
        return self._set("style", style, self.group(cursor.argument(token)))

    def _rule(self, token: str, cursor: Cursor) -> str:
        cursor.optional(token)
        width, height = (_ems(joined(cursor.argument(token))) for _ in range(2))
        return self._set("style", f"background:currentColor;width:{width};height:{height}", "")

    def _attribute(self, token: str, cursor: Cursor) -> str:
        attribute, value = (joined(cursor.argument(token)) for _ in range(2))
        return self._set(attribute, value, self.group(cursor.argument(token)))

    def _plain(self, token: str, cursor: Cursor) -> str:
        """Its option only adjusts the spacing, and is dropped."""
        cursor.optional(token)
        return "" if token == r"\smash" else f"{token} "

    def _ignored(self, token: str, cursor: Cursor) -> str:
        cursor.argument(token)
        return ""

    def _character(self, token: str, cursor: Cursor) -> str:
        code = joined(cursor.argument(token)).strip()
        try:
            character = chr(int(f"0{code}", 16) if code[:1] == "x" else int(code, 0))
        except (ValueError, OverflowError):
            raise PageError(f"`{code}` is not the number of a character") from None
        return self._text(r"\text", [character])


_HANDLERS: dict[str, Callable[[Rewriter, str, Cursor], str]] = {
    r"\operatorname": Rewriter._operator,
    r"\mathop": Rewriter._operator,
    r"\color": Rewriter._colour,
    r"\hspace": Rewriter._space,
    r"\not": Rewriter._negated,
    r"\bbox": Rewriter._box,
    r"\rule": Rewriter._rule,
    r"\wkset": Rewriter._attribute,
    r"\smash": Rewriter._plain,
    r"\cfrac": Rewriter._plain,
    r"\require": Rewriter._ignored,
    r"\vspace": Rewriter._ignored,
    r"\unicode": Rewriter._character,
}


def ems(size: str) -> float:
    if (found := length(size)) is None:
        raise PageError(f"`{size}` is not a length, such as 2pt or 1em")
    return found


def _ems(size: str) -> str:
    return f"{ems(size)}em"


def _scope(cursor: Cursor) -> Tokens:
    """All that a switch such as \\small acts on."""
    taken: Tokens = []
    depth = 0
    while cursor and (depth or cursor.ahead() not in (r"\middle", r"\right")):
        taken.append(cursor.take())
        depth += nesting(taken[-1])
    return taken


def _groups(cursor: Cursor, of: str) -> Tokens:
    """The groups in braces that come next, with no space before them."""
    taken: Tokens = []
    while cursor:
        if (token := cursor.take()) != "{":
            cursor.put_back([token])
            break
        taken += ["{", *cursor.until("}", of), "}"]
    return taken


def _columns(tokens: Tokens) -> str:
    cursor, columns = Cursor(tokens), ""
    while cursor:
        token = cursor.take()
        if token == "*":
            times = joined(cursor.argument(token)).strip()
            if not re.fullmatch("[0-9]{1,2}", times):
                raise PageError(f"columns may be repeated up to 99 times, and not `{times}`")
            columns += (_columns(cursor.argument(token)) * int(times))[:200]
        elif token in ("@", "p", "m", "b"):
            if not _SPACES.issuperset(cursor.argument(token)) and token == "@":
                raise PageError("`@{…}` may hold only a space: give the rest a column")
            columns += "l" * (token != "@")
        else:
            columns += token.strip()
    return columns or "c"
