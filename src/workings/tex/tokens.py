"""The lexer. What reads a formula and what shows it both begin here, so they see the same text."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence

Tokens = list[str]

ROW_ENDS = (r"\\", r"\cr", r"\newline")
# A per cent sign just inside a closing brace is taken as meant, as MathJax takes \text{5%}.
_TOKEN = re.compile(
    r"(?s)%(?![^{\n]*\})[^\n]*|\\(?:begin|end)\s*\{[A-Za-z]+\*?\}|\\[A-Za-z]+|\\.|#[#\d]|\s+|."
)
# In ems, for type of ten points.
_UNITS = {
    "em": 1, "ex": 0.43, "mu": 1 / 18, "pt": 0.1, "bp": 0.1, "px": 1 / 16, "pc": 1.2,
    "mm": 0.2845, "cm": 2.845, "in": 7.227,
}  # fmt: skip
LENGTH = rf"\s*([-+]?\s*(?:\d+\.?\d*|\.\d+))\s*({'|'.join(_UNITS)})\s*"


def written(latex: str) -> Tokens:
    """Every character is in one of these, comments included."""
    return _TOKEN.findall(latex)


def placed(latex: str, start: int = 0, end: int | None = None) -> Iterator[re.Match[str]]:
    """The same, with where each stands."""
    return _TOKEN.finditer(latex, start, len(latex) if end is None else end)


def tokens_of(latex: str) -> Tokens:
    return [usual(each) for each in written(latex) if not is_comment(each)]


def printed(latex: str) -> Tokens:
    """Without the dot of a bracket that is not drawn, as in \\left."""
    tokens = tokens_of(latex)
    pairs = zip(["", *tokens], tokens, strict=False)
    return [each for before, each in pairs if each != "." or before not in (r"\left", r"\right")]


def without_comments(latex: str) -> str:
    """All else keeps its place."""
    return "".join(" " * len(each) if is_comment(each) else each for each in written(latex))


def is_comment(token: str) -> bool:
    return token[0] == "%" and len(token) > 1


def usual(token: str) -> str:
    if token.isspace():
        return " "
    return r"\ " if token[1:].isspace() else "".join(token.split())


def is_word(token: str) -> bool:
    return token[:1] == "\\" and token[1:].isalpha()


def joined(tokens: Iterable[str]) -> str:
    parts = [""]
    for token in filter(None, tokens):
        parts += [" ", token] if token[0].isalpha() and is_word(parts[-1]) else [token]
    return "".join(parts)


def environment(token: str) -> str:
    """The name in a \\begin{…}, and otherwise nothing."""
    return token[7:-1] if token.startswith(r"\begin{") else ""


def nesting(token: str) -> int:
    opens = token in ("{", r"\left") or token.startswith(r"\begin{")
    return opens - (token in ("}", r"\right") or token.startswith(r"\end{"))


def split(tokens: Sequence[str], separators: Container[str]) -> list[Tokens]:
    """At those separators that are inside nothing."""
    parts: list[Tokens] = [[]]
    depth = 0
    for token in tokens:
        depth += nesting(token)
        if depth == 0 and token in separators:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def length(text: str) -> float | None:
    """In ems."""
    found = re.fullmatch(LENGTH, text)
    return round(float("".join(found[1].split())) * _UNITS[found[2]], 4) if found else None


def without_gap(row: Tokens) -> tuple[str, Tokens]:
    """The 2pt of a row that follows \\\\[2pt], and the row itself."""
    if "[" in row and "]" in row and not joined(row[: row.index("[")]).strip():
        gap = joined(row[row.index("[") + 1 : row.index("]")])
        if length(gap) is not None:
            return gap, row[row.index("]") + 1 :]
    return "", row
