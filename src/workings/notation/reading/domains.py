"""The domain of a declaration: a word, a range, a set, or a list of numbers; and a size."""

from __future__ import annotations

import re
from contextlib import suppress

from workings.notation.latex import is_plainly_an_integer
from workings.notation.reading.errors import Unreadable
from workings.notation.reading.grammar import parse, reading
from workings.notation.reading.names import Scope
from workings.notation.reading.products import constant
from workings.notation.reading.ranges import listed_range
from workings.notation.reading.scope import (
    set_named,
)
from workings.terms import build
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


def says(kind: str, words: str) -> bool:
    return re.sub(r"[\s-]", "", kind.lower()) == words.replace(" ", "")


def usual_domain(kind: str) -> Domain | None:
    return next((domain for name, domain in DOMAINS.items() if says(kind, name)), None)


def size_of(text: str, scope: Scope) -> Term:
    wanted = f'a size is a positive integer, or declared as in "n: positive integer", not {text!r}'
    try:
        size = parse(f"{text} >= 1", scope).args[0]
    except Unreadable:
        raise Unreadable(wanted) from None
    value = constant(size)
    if not is_plainly_an_integer(size) or OUTCOME in size.free or (value is not None and value < 1):
        raise Unreadable(wanted)
    return size


def domain_of(kind: str, scope: Scope) -> tuple[Domain, list[Term]]:
    """With the numbers that it lists, if there are gaps between them."""
    kind = kind.strip()
    if (domain := usual_domain(kind) or set_named(scope, kind)) is not None:
        return domain, []
    lo, is_a_range, hi = kind.partition("..")
    braced = re.fullmatch(r"(?s)\\?\{(.*?)\\?\}", kind)
    if is_a_range and not braced:
        return build.integers(_integer(lo, scope), _integer(hi, scope)), []
    if braced:
        with reading(rf"\{{{braced[1]}\}}", True, scope, ()) as reader:
            with suppress(Unreadable):
                return build.integers(*listed_range(reader, reader.rest, reader.ahead())), []
            values = [reader.term(it, reader.end) for it in reader.arguments(reader.ahead())]
        numbers = [each for each in map(constant, values) if each is not None]
        if len(numbers) == len(values):
            return build.interval(min(numbers), max(numbers)), values
    known = "; ".join(
        [
            *DOMAINS,
            "a set",
            "{0, 1}",
            "vector(n)",
            "matrix(m, n)",
            "random",
            "distribution",
            "finite set",
            "differentiable function",
        ]
    )
    raise Unreadable(f"{kind!r} is not a domain: choose from {known}")


def _integer(text: str, scope: Scope) -> Term:
    term = parse(f"{text} >= 1", scope).left
    if not is_plainly_an_integer(term) or OUTCOME in term.free:
        raise Unreadable(f"the ends of a range are integers, and {text.strip()} may not be one")
    return term
