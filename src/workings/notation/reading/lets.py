"""Taking a `let` apart: the names that it declares, what each is, and any bounds on them."""

from __future__ import annotations

import keyword
import re
from collections.abc import Sequence

from workings.notation.reading.errors import Unreadable
from workings.notation.reading.names import named

INDICES = r"\[\s*\w+\s*(?:,\s*\w+\s*){0,3}\]"  # of a family, where it is declared
_BETWEEN_NAMES = r",(?![^[]*\])(?![^{]*\})(?![^(]*\))"
# Any other bounds become hypotheses about a real variable.
_BOUNDED_DOMAINS = {
    "x>0": "positive", "0<x": "positive", "x>=0": "nonnegative", "0<=x": "nonnegative",
    "0<x<1": "(0,1)", "0<=x<=1": "[0,1]",
}  # fmt: skip


def settings(lets: Sequence[str]) -> tuple[dict[str, str], list[str]]:
    """What `--let` options say: a domain for each name, and hypotheses."""
    declarations: dict[str, str] = {}
    kinds = {let: _names_and_kind(let) for let in lets}
    for names, domain in filter(None, map(kinds.get, lets)):
        for name in [names] if domain.startswith(":=") else re.split(_BETWEEN_NAMES, names):
            if name.strip() in declarations:
                raise Unreadable(f"{name.strip()} is declared twice")
            declarations[name.strip()] = domain
    hypotheses = []
    for let in (let for let in lets if not kinds[let]):
        names, before, after = _bounded(let)
        for name in map(str.strip, re.split(_BETWEEN_NAMES, names)):
            domain = _BOUNDED_DOMAINS.get(re.sub(r"\s", "", f"{before}x{after}"), "")
            if domain and name not in declarations:
                declarations[name] = domain
            elif "[" in name:
                raise Unreadable(f'a family takes one domain, as in "{name}: positive"')
            else:
                declarations.setdefault(name, "real")
                hypotheses.append(f"{before} {name} {after}".strip())
    return declarations, hypotheses


def _names_and_kind(let: str) -> tuple[str, str] | None:
    """None for bounds, such as x > 0."""
    if defined := re.fullmatch(r"(?s)(.*?)(?::=|≔|\\coloneqq\b)(.*)", let):
        return defined[1], f":= {defined[2]}"
    names, colon, domain = let.partition(":")
    if colon:
        return names, domain
    index = re.fullmatch(r"(?s)(.*?)(?:\sin\s|\\in\b|∈)(.*)", let)
    return index and (index[1], f"in {index[2].strip()}")


def _bounded(let: str) -> tuple[str, str, str]:
    """Of "0 < a, b < 1": the names, and what stands before and after them."""
    text = re.sub(r"≥|\\geq?\b", ">=", re.sub(r"≤|\\leq?\b", "<=", let))
    parts = re.split(r"(<=|>=|!=|[<>≠]|\\neq?\b)", text)
    # The names are in the middle of a chain; of two sides, on the left unless that is a number.
    for place in {3: (0, 2), 5: (2,)}.get(len(parts), ()):
        is_constant = place == 0 and parts[0].strip() in ("pi", r"\pi", "π", "e")
        if _are_names(parts[place]) and not (is_constant and _are_names(parts[2])):
            return parts[place], "".join(parts[:place]), "".join(parts[place + 1 :])
    raise Unreadable(f'write "x, y: real" or "x, y > 0", not {let!r}')


def _are_names(text: str) -> bool:
    """In "x^2 < 1" there is a power, and no name."""
    try:
        names = [name_and_indices(each) for each in re.split(_BETWEEN_NAMES, text)]
    except Unreadable:
        return False
    return not any(re.search(r"\^(?!\{?(\*|\\ast|\\star))", latex) for _, latex, _ in names)


def name_and_indices(text: str) -> tuple[str, str, int]:
    indices = re.search(rf"{INDICES}\s*$", text)
    name, latex = named(text[: indices.start()] if indices else text)
    if keyword.iskeyword(name) and name != "lambda":
        raise Unreadable(f"{text!r} is not a name such as x, or a family such as p[i]")
    return name, latex, indices[0].count(",") + 1 if indices else 0
