"""A sum or a product with dots. Its last term gives the rule, and its first terms must obey it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import count, product
from math import factorial

from workings.notation.latex import is_plainly_an_integer, latex
from workings.notation.reading.products import constant
from workings.notation.rereading import fingerprint
from workings.notation.tidying import tidy
from workings.terms import build
from workings.terms.tree import Lambda, Num, Term, Var, is_family, number, rebuild, subterms

DOTS = build.variable("the dots", latex=r"\dots")
UNCLEAR = (
    "dots are read only between terms, where the last gives the rule and the first obey it: "
    r"write \sum or \prod"
)
MAX_PLACES = 4  # at which one integer stands in the last term
_STARTS = [number(k) for k in range(4)]


def filled(before: Sequence[Term], last: Term, builder: Callable[..., Term]) -> tuple[int, Term]:
    """How many of the terms `before` the dots belong to them, and what those come to."""
    taken = {var.latex for var in _letters(last, *before)}
    letters = (letter + "'" * primes for primes in count() for letter in "klm")
    k = build.variable(next(it for it in letters if it not in taken), build.integers())
    readings: dict[tuple[int, ...], tuple[int, Term]] = {}
    for rule, end in _rules(last, k):
        if found := _start(before, rule, end):
            used, start = found
            going_on = tuple(_value(rule(start + step)) for step in range(used + 2))
            readings.setdefault(going_on, (used, builder(rule.body, (k, start, end))))
    most = max((used for used, _ in readings.values()), default=0)
    match [each for each in readings.values() if each[0] == most]:
        case [only]:
            return only
        case [(_, one), (_, other), *_]:
            raise TypeError(f"these dots could mean  {latex(one)}  or  {latex(other)}")
    raise TypeError(UNCLEAR)


def _letters(*terms: Term) -> list[Var]:
    parts = (part for term in terms for part in subterms(term, under_binders=True))
    return [part for part in parts if isinstance(part, Var)]


def _integers(term: Term) -> list[Term]:
    parts = dict.fromkeys(subterms(term))
    return [
        it for it in parts if not is_family(it) and it.op != "entry" and is_plainly_an_integer(it)
    ]


def _rules(last: Term, k: Var) -> Iterator[tuple[Lambda, Term]]:
    """Each way to put `k` for an integer of `last`, at some of the places where that stands."""
    for end in _integers(last):
        places = sum(part == end for part in subterms(last))
        for chosen in product((True, False), repeat=places) if places <= MAX_PLACES else ():
            if any(chosen):
                yield Lambda((k,), _put(last, end, k, iter(chosen))), end


def _put(term: Term, end: Term, k: Var, chosen: Iterator[bool]) -> Term:
    if term == end:
        return k if next(chosen) else term
    if isinstance(term, Lambda):
        return term
    return rebuild(term, tuple(_put(arg, end, k, chosen) for arg in term.args))


def _start(before: Sequence[Term], rule: Lambda, end: Term) -> tuple[int, Term] | None:
    values = list(map(_value, before))
    starts = [*_STARTS, *(it for each in before for it in _integers(each))]
    for first, start in product(range(len(before)), dict.fromkeys(starts)):
        used = len(before) - first
        if values[first:] != [_value(rule(start + step)) for step in range(used)]:
            continue
        lo, hi = constant(start), constant(end)
        if lo is None:  # with letters at both ends, something must show which way it counts
            goes_up = hi is None and (used > 1 or _is_above(end, start))
        else:
            goes_up = hi is None or hi > lo + used  # dots stand for one term at least
        skips = first and values[first - 1] in (_value(rule(each)) for each in starts)
        return (used, start) if goes_up and not skips else None
    return None


def _is_above(end: Term, start: Term) -> bool:
    """As 2n and n + m are above n."""

    def is_a_count(term: Term) -> bool:
        least = term.domain.lo if isinstance(term, Var) else term
        return isinstance(least, Num) and least.value >= 0

    others = [each for each in end.args if each != start or end.op == "mul"]
    return end.op in ("add", "mul") and start in end.args and all(map(is_a_count, others))


def _value(term: Term) -> int:
    return fingerprint(tidy(_worked_out(term)))


def _worked_out(term: Term) -> Term:
    term = rebuild(term, tuple(map(_worked_out, term.args)))
    match term.op, term.args:
        case "factorial", (Num(value=n),) if n in range(20):
            return number(factorial(int(n)))
    return term if (value := constant(term)) is None or isinstance(term, Num) else Num(value)
