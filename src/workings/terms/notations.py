"""Operations that are only ways of writing others. The page prints them; the checks spell them out.

A series is the limit of its partial sums, an expectation is a sum over the outcomes, and two
matrices are equal if their entries are.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, reduce
from itertools import product

from workings.terms.tree import (
    ENTRYWISE,
    ONE,
    ZERO,
    Domain,
    Lambda,
    Num,
    Op,
    Term,
    Var,
    dimensions,
    fresh,
    number,
    rebuild,
    substitute,
    unfold,
    variables,
)

# The one sample space. Its probabilities are positive: an outcome that cannot happen is left out.
OUTCOME_COUNT = Var("outcomes", Domain(True, ONE), r"\left|\Omega\right|")
OUTCOMES = Domain(True, ONE, OUTCOME_COUNT)
OUTCOME = Var("outcome", OUTCOMES, r"\omega")
PROBABILITIES = Var("probabilities", Domain(lo=ZERO, open=True), r"\Pr(#1)", (OUTCOMES,))
SPACE = (PROBABILITIES, OUTCOME_COUNT)
MAX_LISTED = 6  # rows or columns of a matrix that is given entry by entry


def spelled_out(term: Term) -> Term:
    """A number or a formula, with no notation left in it."""
    if term.shape.operations.isdisjoint(NOTATIONS):
        return term
    if term.op in ("eq", "ne") and (size := dimensions(term.args[0])):
        return _same_entries(term, size)
    if term.op in ("trace", "matmul", "element", "invertible"):  # these take whole matrices
        return spelled_out(_MEANINGS[term.op](*term.args))
    term = rebuild(term, tuple(map(spelled_out, term.args)))
    return _MEANINGS[term.op](*term.args) if term.op in _MEANINGS else term


def supposed(given: tuple[Term, ...], *claims: Term) -> tuple[Term, ...]:
    """Hypotheses spelled out: one about a random variable holds at every outcome."""
    found = [spelled_out(each) for each in given]
    found = [
        _over("forall", OUTCOME, OUTCOME_COUNT, it) if OUTCOME in it.free else it for it in found
    ]
    if PROBABILITIES in variables(*given, *claims):
        found.insert(
            0, Op("eq", (_over("sum", OUTCOME, OUTCOME_COUNT, PROBABILITIES(OUTCOME)), ONE))
        )
    return tuple(found)


def _over(op: str, index: Var, last: Term, body: Term) -> Term:
    return Op(op, (Lambda((index,), body), ONE, last))


def _new(name: str, domain: Domain, *beside: Term) -> Var:
    return fresh(Var(name, domain, name), variables(*beside))


def _is(left: Term, right: Term) -> Term:
    return Op("indicator", (Op("eq", (left, right)),))


# Without end


def _upwards(op: str, function: Lambda, lo: Term) -> Term:
    end = _new("N" if op == "sum" else "T", Domain(op == "sum"), function, lo)
    return Op("limit_up", (Lambda((end,), Op(op, (function, lo, end))),))


def _downwards(op: str, function: Lambda, hi: Term) -> Term:
    end = _new("N" if op == "sum" else "T", Domain(op == "sum"), function, hi)
    return Op("limit_down", (Lambda((end,), Op(op, (function, end, hi))),))


def _both_ways(op: str, function: Lambda) -> Term:
    """Each end must converge by itself."""
    return _downwards(op, function, ZERO) + _upwards(op, function, ONE if op == "sum" else ZERO)


def _by_one_entry(function: Lambda, family: Term, *place: Term) -> Term:
    """Put t for the one entry, and differentiate at that entry's value."""
    taken = variables(function, family, *place)
    t = fresh(Var("t", Domain(), "t"), taken)
    indices = [fresh(Var(f"i{k}", Domain(True), f"i_{k}"), taken) for k in range(len(place))]
    nudge = t - family(*place)
    for index, chosen in zip(indices, place, strict=True):
        nudge = nudge * _is(index, chosen)
    moved = Lambda(tuple(indices), family(*indices) + nudge)
    body = substitute(function.body, {function.variable: moved})
    return Op("diff", (Lambda((t,), body), family(*place)))


# Random variables


def _mean(
    value: Callable[[Term], Term], beside: tuple[Term, ...], probabilities: Term, count: Term
) -> Term:
    at = fresh(OUTCOME, variables(*beside, probabilities, count))
    return _over("sum", at, count, probabilities(at) * value(at))


def _expectation(x: Lambda, *space: Term) -> Term:
    return _mean(x, (x,), *space)


def _covariance(x: Lambda, y: Lambda, *space: Term) -> Term:
    x_mean, y_mean = _expectation(x, *space), _expectation(y, *space)
    return _mean(lambda at: (x(at) - x_mean) * (y(at) - y_mean), (x, y), *space)


def _variance(x: Lambda, *space: Term) -> Term:
    mean = _expectation(x, *space)
    return _mean(lambda at: (x(at) - mean) ** 2, (x,), *space)


def _probability(event: Lambda, *space: Term) -> Term:
    return _mean(lambda at: Op("indicator", (event(at),)), (event,), *space)


def _independent(x: Lambda, y: Lambda, probabilities: Term, count: Term) -> Term:
    """For each value of the one and each value of the other, the probabilities multiply."""
    first = fresh(Var("first", OUTCOMES, r"\omega_1"), variables(x, y, probabilities, count))
    second = fresh(Var("second", OUTCOMES, r"\omega_2"), variables(x, y, probabilities, count))

    def probability(*tests: tuple[Lambda, Var]) -> Term:
        def happens(at: Term) -> Term:
            one, *other = (_is(each(at), each(outcome)) for each, outcome in tests)
            return one * other[0] if other else one

        return _mean(happens, (x, y), probabilities, count)

    law = Op(
        "eq",
        (probability((x, first), (y, second)), probability((x, first)) * probability((y, second))),
    )
    return _over("forall", first, count, _over("forall", second, count, law))


# Matrices


def element(matrix: Term, row: Term, column: Term) -> Term:
    """One entry of a matrix, which may still hold notation. Of a number, the number."""
    args = matrix.args
    if not dimensions(matrix):
        return matrix
    if matrix.op in ENTRYWISE:
        return Op(matrix.op, tuple(element(arg, row, column) for arg in args))
    if isinstance(matrix, Op) and (meaning := matrix.definition):
        values = dict(zip(meaning.parameters + meaning.hidden, args, strict=True))
        return element(substitute(meaning.written, values), row, column)
    match matrix.op:
        case "matrix":
            return args[0](row, column)
        case "vector":
            return args[0](row)
        case "transpose":
            return element(args[0], column, row)
        case "eye":
            return _is(row, column)
        case "grad":
            place = (row,) if args[1].op == "vector" else (row, column)
            return Op("partial", (args[0], args[1].args[0], *place))
        case "inverse":
            exists = Op("indicator", (Op("invertible", args),))
            return element(_candidate_inverse(args[0]), row, column) + 0 / exists
        case "matmul":
            return _row_by_column(args[0], args[1], row, column)
    raise TypeError(f"{matrix.op} has no entries")


def _candidate_inverse(square: Term) -> Term:
    """Some function of the entries, of which the kernel knows nothing. The refuter inverts."""
    size = dimensions(square)
    assert size
    i, j = (_new(name, Domain(True), square) for name in "ij")
    entry = Op("inverse_entry", (Lambda((i, j), element(square, i, j)), size[0], i, j))
    return Op("matrix", (Lambda((i, j), entry), *size))


def _invertible(square: Term) -> Term:
    """The two equations that make the candidate the inverse."""
    other = _candidate_inverse(square)
    products = (Op("matmul", pair) for pair in ((square, other), (other, square)))
    return Op(
        "and",
        tuple(
            _same_entries(Op("eq", (it, Op("eye", other.args[1:2]))), dimensions(other))
            for it in products
        ),
    )


def _element_in_range(matrix: Term, row: Term, column: Term) -> Term:
    """It adds 0/1 inside the matrix and 0/0 outside, where eye(n) would not be undefined."""
    size = dimensions(matrix)
    assert size
    places = zip(size, (row, column), strict=True)
    inside = tuple(it for last, at in places for it in Domain(True, ONE, last).conditions(at))
    return element(matrix, row, column) + 0 / Op("indicator", (Op("and", inside),))


def _row_by_column(left: Term, right: Term, row: Term = ONE, column: Term = ONE) -> Term:
    size = dimensions(left)
    assert size
    if places := _few(size[1], left, right):
        return reduce(
            Term.__add__, (element(left, row, k) * element(right, k, column) for k in places)
        )
    k = _new("k", Domain(True, ONE, size[1]), left, right, row, column)
    return _over("sum", k, size[1], element(left, row, k) * element(right, k, column))


def _trace(matrix: Term) -> Term:
    size = dimensions(matrix)
    assert size
    if size[0] != ONE and (places := _few(size[0], matrix)):
        return reduce(Term.__add__, (element(matrix, k, k) for k in places))
    i = _new("i", Domain(True, ONE, size[0]), matrix)
    return _over("sum", i, size[0], element(matrix, i, i))


def _few(size: Term, *matrices: Term) -> list[Term]:
    """Each place from 1 to `size`, if there is one, or if the entries of a matrix are listed."""
    is_listed = any("ite" in unfold(each).shape.operations for each in matrices)
    if not isinstance(size, Num) or size.value > (MAX_LISTED if is_listed else 1):
        return []
    return [number(k + 1) for k in range(int(size.value))]


def _same_entries(claim: Term, size: tuple[Term, Term] | None) -> Term:
    assert size
    if places := list(product(*(_few(each, claim) for each in size))):
        pairs = (tuple(spelled_out(element(side, *at)) for side in claim.args) for at in places)
        every = Op("and", tuple(Op("eq", pair) for pair in pairs))
        return every if claim.op == "eq" else Op("not", (every,))
    ranges = [
        (_new(name, Domain(True, ONE, n), claim), n) for name, n in zip("ij", size, strict=True)
    ]
    row, column = (ONE if last == ONE else index for index, last in ranges)
    same: Term = Op("eq", tuple(spelled_out(element(side, row, column)) for side in claim.args))
    for index, last in reversed(ranges):
        same = same if last == ONE else _over("forall", index, last, same)
    return same if claim.op == "eq" else Op("not", (same,))


_MEANINGS: dict[str, Callable[..., Term]] = {
    **{f"{op}_up": partial(_upwards, op) for op in ("sum", "integral")},
    **{f"{op}_down": partial(_downwards, op) for op in ("sum", "integral")},
    **{f"{op}_both": partial(_both_ways, op) for op in ("sum", "integral")},
    "partial": _by_one_entry,
    "expectation": _expectation,
    "variance": _variance,
    "covariance": _covariance,
    "probability": _probability,
    "independent": _independent,
    "trace": _trace,
    "invertible": _invertible,
    "matmul": _row_by_column,
    "element": _element_in_range,
}
NOTATIONS = frozenset(_MEANINGS) | {"matrix", "vector", "transpose", "eye", "grad", "inverse"}
