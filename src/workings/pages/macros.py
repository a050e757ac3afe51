"""An author's own commands: those of `macros.tex`, and those that a page defines as it goes."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from workings.pages.arguments import Cursor
from workings.pages.errors import PageError
from workings.pages.reading import read_page
from workings.report.records import Problem
from workings.tex.spellings import COLOURS
from workings.tex.tokens import Tokens, is_comment, joined, tokens_of, usual, written

FILE = "macros.tex"
MAX_TOKENS = 50_000  # that the macros of one formula may give

_DEFINER = re.compile(
    r"\\(?:(?:re)?new(?:command|environment)|providecommand|[gex]?def|let|definecolor|require"
    r"|Declare(?:MathOperator|PairedDelimiter|RobustCommand))(?![A-Za-z])"
)


class _Placed(str):
    """A token of the formula itself, and not of a macro's body."""

    line = 0


class _Primitive(str):
    """A command as it was before any macro took its name."""


@dataclass(frozen=True)
class Macro:
    body: Tokens
    ends: tuple[str, ...] = ()  # for each argument, the token that closes it, if one does
    default: Tokens | None = None  # of the first argument, which is then optional
    opening: tuple[str, ...] = ()  # what must follow its name
    starred: Tokens | None = None  # its body when a star follows

    def applied(self, name: str, cursor: Cursor) -> Tokens:
        body = self.starred if self.starred and cursor.skip("*") else self.body
        if not all(map(cursor.skip, self.opening)):
            raise PageError(f"`{name}` must be followed by `{joined(self.opening)}`")
        given: dict[str, Tokens] = {"##": ["#"]}
        for k, end in enumerate(self.ends, start=1):
            if k == 1 and self.default is not None:
                optional = cursor.optional(name)
                given["#1"] = self.default if optional is None else optional
            else:
                given[f"#{k}"] = cursor.until(end, name) if end else cursor.argument(name)
        parts = [given.get(token, [token]) for token in body]
        if sum(map(len, parts)) > MAX_TOKENS:
            raise _runaway(name)
        return [token for part in parts for token in part]


class Macros:
    def __init__(self) -> None:
        self.known: dict[str, Macro] = {}
        self._colours: dict[str, Tokens] = {}
        self._line = 0  # how far the last text was read

    def read_file(self, root: Path) -> list[Problem]:
        """Learn the book's macros, if it has any."""
        self._line = -1
        try:
            text = read_page(root / FILE) if (root / FILE).exists() else ""
            left = self._expanded(text).split("\n")
        except PageError as error:
            return [Problem(FILE, self._line + 1, str(error), bad_input=True)]
        idle = r"\\(usepackage|RequirePackage)(\[.*?\])?\{.*?\}|\\makeat\w+|\$|\\[][()]"
        return [
            Problem(FILE, line, f"`{stray}` is not a definition: remove it", bad_input=True)
            for line, each in enumerate(left, start=1)
            if (stray := re.sub(idle, "", each).strip())
        ]

    def expand(self, latex: str) -> str:
        """Learn its definitions, and put its macros in. What is left stays on the same lines."""
        is_touched = self._colours or not self.known.keys().isdisjoint(tokens_of(latex))
        return self._expanded(latex) if is_touched or _DEFINER.search(latex) else latex

    def _expanded(self, latex: str) -> str:
        cursor, self._line, budget = Cursor(_placed(latex)), 0, MAX_TOKENS
        done: Tokens = []
        while cursor:
            token = cursor.take()
            if isinstance(token, _Placed) and token.line > self._line:
                done.append("\n" * (token.line - self._line))
                self._line = token.line
            if token in self.known and not isinstance(token, _Primitive):
                given = self.known[token].applied(token, cursor)
                if (budget := budget - len(given) - 1) < 0:
                    raise _runaway(token)
                cursor.put_back(given)
            elif _DEFINER.fullmatch(token):
                self._define(token, cursor)
            elif token in COLOURS and cursor.ahead() == "{":
                name = cursor.argument(token)
                done.append(token)
                cursor.put_back(self._colours.get(joined(name), ["{", *name, "}"]))
            elif token != r"\global":
                done.append(token)
        return joined(done)

    def _define(self, definer: str, cursor: Cursor) -> None:
        star = "*" * cursor.skip("*")
        name = joined(cursor.argument(definer)).strip()

        def group() -> Tokens:
            return [each[:] for each in cursor.argument(definer)]  # no longer of any one line

        if definer == r"\require":  # MathJax's way to load a package
            return
        if definer == r"\definecolor":
            self._colours[name] = ["[", *group(), "]", "{", *group(), "}"]
        elif definer.endswith("environment"):
            shape = _shape(definer, cursor)
            self.known[rf"\begin{{{name}}}"] = replace(shape, body=group())
            self.known[rf"\end{{{name}}}"] = Macro(group())
        elif name[:1] != "\\" or len(written(name)) != 1:
            raise PageError(f"`{definer}` defines a command such as `\\name`, and not `{name}`")
        elif definer == r"\let":
            cursor.skip("=")
            other = joined(group())
            self.known[name] = self.known.get(other) or Macro([_Primitive(other)])
        elif definer == r"\DeclareMathOperator":
            self.known[name] = Macro([_Primitive(r"\operatorname"), *star, "{", *group(), "}"])
        elif definer == r"\DeclarePairedDelimiter":
            left, right = group(), group()
            stretched = [r"\left", *left, "#1", r"\right", *right]
            self.known[name] = Macro([*left, "#1", *right], ("",), starred=stretched)
        else:
            shape = (_pattern if definer.endswith("def") else _shape)(definer, cursor)
            macro = replace(shape, body=group())
            if definer != r"\providecommand" or name not in self.known:
                self.known[name] = macro

    def learn(self, latex: str) -> None:
        """For a formula whose mistakes are reported by whoever shows it."""
        with suppress(PageError):
            self.expand(latex)


def _shape(definer: str, cursor: Cursor) -> Macro:
    """From the [2][default] of a \\newcommand."""
    count = joined(cursor.optional(definer) or "0").strip()
    if not re.fullmatch("[0-9]", count):
        raise PageError(f"`{definer}` takes from 0 to 9 arguments, and not `{count}`")
    default = cursor.optional(definer)
    return Macro([], ("",) * int(count), default and [each[:] for each in default])


def _pattern(definer: str, cursor: Cursor) -> Macro:
    """From the (#1,#2) of a \\def."""
    opening: Tokens = []
    ends: Tokens = []
    while cursor.ahead() not in ("{", ""):
        (token,) = cursor.argument(definer)
        if token[0] == "#":
            ends.append("")
        elif not ends:
            opening.append(token)
        elif ends[-1]:
            raise PageError(f"an argument of `{definer}` may end with one token, and no more")
        else:
            ends[-1] = token
    return Macro([], tuple(ends), opening=tuple(opening))


def _placed(latex: str) -> Tokens:
    tokens: Tokens = []
    line = 0
    for each in written(latex):
        if not is_comment(each):
            token = _Placed(usual(each))
            token.line = line
            tokens.append(token)
        line += each.count("\n")
    return tokens


def _runaway(name: str) -> PageError:
    return PageError(f"`{name}` expands to more than {MAX_TOKENS:,} tokens: does it call itself?")
