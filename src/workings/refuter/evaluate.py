"""The value of a term at a point. A term is turned, once, into a function of the point."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from enum import IntEnum
from functools import lru_cache, partial
from typing import Any

from flint import fmpq, fmpq_mat

from workings.refuter import calculus, numbers
from workings.refuter.family import Formula
from workings.refuter.functions import FUNCTIONS
from workings.refuter.numbers import (
    Diverges,
    NoEvaluator,
    Undecided,
    Undefined,
    Value,
    narrowed,
    widened,
)
from workings.terms.tree import LIMITS, ONE, ZERO, Lambda, Num, Op, Term, Var, binder

# A number for each variable, and a Family for each family.
Point = Mapping[Var, Value]
Compiled = Callable[[Point], Any]
MAX_TERMS = 2_000
MAX_REMEMBERED = 20_000


class Truth(IntEnum):
    """The middle two are for sides that agree closely, which is not certain equality."""

    FALSE = 0
    NEARLY_FALSE = 1
    NEARLY_TRUE = 2
    TRUE = 3


FALSE, NEARLY_FALSE, NEARLY_TRUE, TRUE = Truth
_OPPOSITE = dict(zip(Truth, reversed(Truth), strict=True))
_EXACT = (int, fmpq)


def value(term: Term, point: Point) -> Value:
    if isinstance(term, Var):
        return widened(point[term])
    return widened(_number(term)(_narrowed(term, point)))


def truth(claim: Term, point: Point) -> Truth:
    verdict: Truth = _claim(claim)(_narrowed(claim, point))
    return verdict


def indices(ranged: Term, point: Point) -> range:
    return span(value(ranged.args[1], point), value(ranged.args[2], point))


def span(lo: Value, hi: Value) -> range:
    first, last = (lo, hi) if type(lo) is type(hi) is int else map(numbers.as_integer, (lo, hi))
    if first is None or last is None or last - first >= MAX_TERMS:
        raise Undecided
    return range(first, last + 1)


def _narrowed(term: Term, point: Point) -> Point:
    return {var: point[var] if var.index else narrowed(point[var]) for var in term.free}


def _number(term: Term) -> Compiled:
    return _compiled(term, "_as_number", _NUMBERS)


def _claim(term: Term) -> Compiled:
    return _compiled(term, "_as_claim", _CLAIMS)


def _compiled(
    term: Term, slot: str, compilers: Mapping[str, Callable[[Any], Compiled]]
) -> Compiled:
    # Kept on the object itself: a cache would compare equal trees at every use.
    kept: dict[str, Compiled] = term.__dict__
    if slot not in kept:
        if term.op not in compilers:
            raise NoEvaluator(term.op)
        kept[slot] = compilers[term.op](term)
    return kept[slot]


# The steps of a proof share most of their parts, and a move leaves most of a point as it was.
_memory: dict[tuple[object, ...], tuple[Value, ...]] = {}


@lru_cache(maxsize=20_000)
def _token(term: Term) -> object:
    """The same for equal terms, and quicker to compare."""
    return object()


def _remembered(term: Term, compute: Compiled) -> Compiled:
    """`compute`, run once for as long as the variables of `term` hold the very same objects."""
    token, inputs_at = _token(term), _getter(*term.free)

    def recall(point: Point) -> Value:
        if calculus.depth:  # what can be decided here differs from what can outside
            return compute(point)
        inputs = inputs_at(point)
        key = (token, *map(object.__hash__, inputs))  # as `id`, which would call the audit hook
        if (known := _memory.get(key)) is None:
            if len(_memory) >= MAX_REMEMBERED:
                _memory.clear()
            # The inputs are kept alive, so that no other object can come to have their ids.
            known = _memory[key] = (compute(point), *inputs)
        return known[0]

    return recall


def _getter(*variables: Var) -> Callable[[Point], tuple[Value, ...]]:
    if len(variables) > 1:
        return operator.itemgetter(*variables)
    return lambda point: tuple([point[var] for var in variables])


def _constant(term: Num) -> Compiled:
    constant = narrowed(fmpq(term.value.numerator, term.value.denominator))
    return lambda point: constant


def _arithmetic(term: Op) -> Compiled:
    """Of all functions only these take ints as they are, and cost less than remembering."""
    function, args = FUNCTIONS[term.op].real, list(map(_number, term.args))
    if term.op == "neg":
        (only,) = args
        return lambda point: function(only(point))
    left, right = args
    return lambda point: function(left(point), right(point))


def _function(term: Op) -> Compiled:
    function, args = FUNCTIONS[term.op].real, list(map(_number, term.args))

    def applied(point: Point) -> Value:
        try:
            return function(*[widened(arg(point)) for arg in args])
        except Undefined as error:
            error.blame(term)
            raise

    return _remembered(term, applied)


def _entry(term: Op) -> Compiled:
    family, *places = map(_number, term.args)
    first, last = places[0], places[-1]

    def of_one(point: Point) -> Value:
        try:
            i = first(point)
            return family(point).read[i,] if type(i) is int else family(point)(i)
        except Undefined as error:
            error.blame(term)
            raise

    def of_two(point: Point) -> Value:
        try:
            i, j = first(point), last(point)
            return family(point).read[i, j] if type(i) is type(j) is int else family(point)(i, j)
        except Undefined as error:
            error.blame(term)
            raise

    def of_many(point: Point) -> Value:
        try:
            return family(point)(*[place(point) for place in places])
        except Undefined as error:
            error.blame(term)
            raise

    return {1: of_one, 2: of_two}.get(len(places), of_many)


def _formula(term: Lambda) -> Compiled:
    bound, body = term.variables, _remembered(term.body, _number(term.body))

    def family(point: Point) -> Formula:
        outer = dict(point)  # a sum goes on to change its index in `point`
        return Formula(lambda *at: body(outer | dict(zip(bound, at, strict=True))))

    return _remembered(term, family)


def _call(term: Op) -> Compiled:
    if (meaning := term.definition) is None:
        raise NoEvaluator(term.op)
    body = _number(meaning.body)
    if meaning.body.op not in ("sum", "product"):  # which remember for themselves
        body = _remembered(meaning.body, body)
    named = list(zip(meaning.parameters + meaning.hidden, map(_number, term.args), strict=True))
    return lambda point: body({var: arg(point) for var, arg in named})


def _cases(condition: Term, then: Term, otherwise: Term) -> Compiled:
    test, yes, no = _claim(condition), _number(then), _number(otherwise)

    def chosen(point: Point) -> Value:
        verdict = test(point)
        if verdict is TRUE:
            return yes(point)
        if verdict is FALSE:
            return no(point)
        raise Undecided

    return chosen


def _ranged(combine: Callable[[Any, Any], Any], empty: Any, term: Op) -> Compiled:
    (var,), lo, hi = binder(term).variables, _number(term.args[1]), _number(term.args[2])
    body = (_claim if term.op == "forall" else _number)(binder(term).body)

    def combined(point: Point) -> Any:
        so_far, inner = empty, dict(point)
        for inner[var] in span(lo(point), hi(point)):
            so_far = combine(so_far, body(inner))
        return so_far

    return _remembered(term, combined)


def _extreme(choose: Callable[[Value, Value], Value], term: Op) -> Compiled:
    best = _ranged(lambda x, y: y if x is None else choose(widened(x), widened(y)), None, term)

    def chosen(point: Point) -> Value:
        if (found := best(point)) is None:
            error = Undefined("its range is empty")
            error.blame(term)
            raise error
        return found

    return chosen


def _inverse_entry(term: Op) -> Compiled:
    """0 where there is no inverse. Only exact entries can show which it is."""
    entries, size, row, column = map(_number, term.args)

    def inverted(point: Point) -> fmpq_mat:
        places, entry = span(1, size(point)), entries(point)
        rows = [[widened(entry(i, j)) for j in places] for i in places]
        if not all(isinstance(x, fmpq) for each in rows for x in each):
            raise Undecided
        square = fmpq_mat(rows)
        return square.inv() if square.det() else 0 * square

    inverse = _remembered(Op("and", term.args[:2]), inverted)

    def chosen(point: Point) -> Value:
        places, at = span(1, size(point)), (row(point), column(point))
        if not all(each in places for each in at):
            raise Undefined("the index is out of range")
        return inverse(point)[int(at[0]) - 1, int(at[1]) - 1]

    return chosen


def _relation(holds: Callable[[Any, Any], bool], claim: Op) -> Compiled:
    left, right = map(_number, claim.args)
    if_close = NEARLY_TRUE if holds(0, 0) else NEARLY_FALSE

    def compared(point: Point) -> Truth:
        x, y = left(point), right(point)
        if type(x) in _EXACT and type(y) in _EXACT:
            return TRUE if holds(x, y) else FALSE
        if (order := numbers.compare(x, y)) is None:
            return if_close
        return TRUE if holds(order, 0) else FALSE

    return compared


def _not(claim: Compiled) -> Compiled:
    return lambda point: _OPPOSITE[claim(point)]


def _all(claims: list[Compiled]) -> Compiled:
    """Each claim need be defined only where those before it hold."""

    def weakest(point: Point) -> Truth:
        so_far = TRUE
        for claim in claims:
            try:
                so_far = min(so_far, claim(point))
            except Undefined:
                if so_far is TRUE:
                    raise
                if so_far is NEARLY_TRUE:
                    raise Undecided from None
            if so_far is FALSE:
                break
        return so_far

    return weakest


def _implies(claim: Op) -> Compiled:
    condition, conclusion = map(_claim, claim.args)
    return _not(_all([condition, _not(conclusion)]))


def _iff(claim: Op) -> Compiled:
    first, second = map(_claim, claim.args)

    def alike(point: Point) -> Truth:
        left, right = first(point), second(point)
        return min(max(_OPPOSITE[left], right), max(left, _OPPOSITE[right]))

    return alike


def _is_an_integer(claim: Op) -> Compiled:
    number = _number(claim.args[0])
    return lambda point: FALSE if numbers.as_integer(number(point)) is None else TRUE


def _exists(claim: Op) -> Compiled:
    number = _number(claim.args[0])

    def evaluated(point: Point) -> Truth:
        number(point)  # raises where there is no value
        return TRUE

    return evaluated


def _converges(claim: Op) -> Compiled:
    limit = _number(claim.args[0])

    def evaluated(point: Point) -> Truth:
        try:
            limit(point)
        except Diverges as error:
            if error.term == claim.args[0]:
                return FALSE
            raise
        return NEARLY_TRUE

    return evaluated


def _of_calculus(method: Callable[[Term, Point], Value], term: Op) -> Compiled:
    _number(binder(term).body)  # so that an unknown operation raises, whatever the point

    def evaluated(point: Point) -> Value:
        try:
            return method(term, point)
        except Undefined as error:
            error.blame(term)
            raise

    return _remembered(term, evaluated)


_CALCULUS = calculus.Calculus(value, indices)
_NUMBERS: dict[str, Callable[[Any], Compiled]] = {
    **dict.fromkeys(FUNCTIONS, _function),
    **dict.fromkeys(["add", "sub", "mul", "neg"], _arithmetic),
    "variable": operator.itemgetter,
    "number": _constant,
    "lambda": _formula,
    "entry": _entry,
    "call": _call,
    "inverse_entry": _inverse_entry,
    "indicator": lambda term: _cases(term.args[0], ONE, ZERO),
    "when": lambda term: _cases(term.args[0], term.args[1], ZERO),
    "ite": lambda term: _cases(*term.args),
    "sum": partial(_ranged, operator.add, 0),
    "product": partial(_ranged, operator.mul, 1),
    "greatest": partial(_extreme, FUNCTIONS["max"].real),
    "least": partial(_extreme, FUNCTIONS["min"].real),
    "diff": partial(_of_calculus, _CALCULUS.derivative),
    "integral": partial(_of_calculus, _CALCULUS.integral),
    **dict.fromkeys(LIMITS, partial(_of_calculus, _CALCULUS.limit)),
}
_CLAIMS: dict[str, Callable[[Any], Compiled]] = {
    **{
        op: partial(_relation, getattr(operator, op)) for op in ("eq", "ne", "lt", "le", "gt", "ge")
    },
    "not": lambda claim: _not(_claim(claim.args[0])),
    "and": lambda claim: _remembered(claim, _all([_claim(arg) for arg in claim.args])),
    "or": lambda claim: _not(_all([_not(_claim(arg)) for arg in claim.args])),
    "implies": _implies,
    "iff": _iff,
    "forall": partial(_ranged, min, TRUE),
    "integer": _is_an_integer,
    "exists": _exists,
    "converges": _converges,
}
