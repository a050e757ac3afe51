"""Declarations, such as "p[i]: positive" or "0 < x < 1", and the scope that they make."""

from __future__ import annotations

import keyword
import re
from collections.abc import Mapping, Sequence

from workings.notation.latex import is_plainly_an_integer
from workings.notation.reading.errors import Unreadable
from workings.notation.reading.grammar import parse
from workings.notation.reading.names import Scope, key, named
from workings.notation.reading.products import constant
from workings.terms import build, linear, probability
from workings.terms.notations import OUTCOME
from workings.terms.tree import Domain, Term

DOMAINS = {
    "real": build.reals,
    "positive": build.positive,
    "nonnegative": build.nonnegative,
    "integer": build.integers(),
    "positive integer": build.integers(1),
    "nonnegative integer": build.integers(0),
    "(0,1)": build.between(0, 1),
    "[0,1]": build.interval(0, 1),
}
_INDICES = r"\[\s*\w+\s*(?:,\s*\w+\s*)?\]"  # of a family, where it is declared
_BETWEEN_NAMES = r",(?![^[]*\])(?![^{]*\})"
# Any other bounds become hypotheses about a real variable.
_BOUNDED_DOMAINS = {
    "x>0": "positive", "0<x": "positive", "x>=0": "nonnegative", "0<=x": "nonnegative",
    "0<x<1": "(0,1)", "0<=x<=1": "[0,1]",
}  # fmt: skip


def settings(lets: Sequence[str]) -> tuple[dict[str, str], list[str]]:
    """What `--let` options say: a domain for each name, and hypotheses."""
    declarations: dict[str, str] = {}
    for names, _, domain in (let.partition(":") for let in lets if ":" in let):
        for name in re.split(_BETWEEN_NAMES, names):
            if name.strip() in declarations:
                raise Unreadable(f"{name.strip()} is declared twice")
            declarations[name.strip()] = domain
    hypotheses = []
    for let in (let for let in lets if ":" not in let):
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
        names = [_name_and_indices(each) for each in re.split(_BETWEEN_NAMES, text)]
    except Unreadable:
        return False
    return not any(re.search(r"\^(?!\{?(\*|\\ast|\\star))", latex) for _, latex, _ in names)


def _name_and_indices(text: str) -> tuple[str, str, int]:
    indices = re.search(rf"{_INDICES}\s*$", text)
    name, latex = named(text[: indices.start()] if indices else text)
    if keyword.iskeyword(name) and name != "lambda":
        raise Unreadable(f"{text!r} is not a name such as x, or a family such as p[i]")
    return name, latex, indices[0].count(",") + 1 if indices else 0


def declare(declarations: Mapping[str, str], outer: Scope | None = None) -> dict[str, Term]:
    """Variables, vectors and matrices by name. A size may be a name in `outer`."""
    found: dict[str, Term] = {}
    # Vectors and matrices come last, after the integers that give their sizes.
    for text, kind in sorted(declarations.items(), key=lambda pair: bool(_shaped(pair[1]))):
        name, latex, count = _name_and_indices(text)
        if key(name) in found:
            raise Unreadable(f"{name} is declared twice")
        try:
            found[key(name)] = _declared(name, latex, count, kind, {**(outer or {}), **found})
        except (TypeError, ValueError) as error:
            raise Unreadable(str(error)) from None
    return found


def _shaped(kind: str) -> re.Match[str] | None:
    return re.fullmatch(r"(?is)(.*?)(vector|matrix)\s*(?:\((.*)\))?\s*", kind)


def _declared(name: str, latex: str, count: int, kind: str, scope: Scope) -> Term:
    indices = [build.integers(1)] * count
    if shaped := _shaped(kind):
        domain, is_vector = _domain(shaped[1].strip() or "real"), shaped[2].lower() == "vector"
        sizes = shaped[3].split(",") if shaped[3] else []
        if indices or len(sizes) != (1 if is_vector else 2):
            raise Unreadable(f'write "{name}: vector(n)" or "{name}: matrix(m, n)"')
        rows, *columns = (_size(size, scope) for size in sizes)
        if is_vector:
            return linear.vector(name, rows, domain, latex=latex)
        return linear.matrix(name, rows, columns[0], domain, latex=latex)
    if random := re.fullmatch(r"(?is)(.*?)random\s*", kind):
        domain = _domain(random[1].strip() or "real")
        if indices:
            return probability.random_family(name, indices, domain, latex=latex).values
        return probability.random_variable(name, domain, latex=latex)
    if indices:
        return build.family(name, indices, _domain(kind), latex=latex)
    return build.variable(name, _domain(kind), latex=latex)


def _size(text: str, scope: Scope) -> Term:
    wanted = f'a size is a positive integer, or declared as in "n: positive integer", not {text!r}'
    try:
        size = parse(f"{text} >= 1", scope).args[0]
    except Unreadable:
        raise Unreadable(wanted) from None
    value = constant(size)
    if not is_plainly_an_integer(size) or OUTCOME in size.free or (value is not None and value < 1):
        raise Unreadable(wanted)
    return size


def _domain(kind: str) -> Domain:
    for name, domain in DOMAINS.items():
        if re.sub(r"[\s-]", "", kind.lower()) == name.replace(" ", ""):
            return domain
    known = "; ".join([*DOMAINS, "vector(n)", "matrix(m, n)", "random"])
    raise Unreadable(f"{kind.strip()!r} is not a domain: choose from {known}")
