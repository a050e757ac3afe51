"""A normal form: polynomials over opaque atoms, with sums, integrals and limits linear.

The kernel works in a model in which every term has a value (1/0 is 0, log 0 is some number),
and every law used here holds throughout that model; x/x is not cancelled. That a statement is
defined, so that the model agrees with its ordinary meaning, is shown apart, in `defined`.
"""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache, reduce

from workings.terms.build import Max, ceiling, floor
from workings.terms.operations import form
from workings.terms.tree import (
    FALSE,
    FORMULAS,
    LIMITS,
    TRUE,
    ZERO,
    Domain,
    Lambda,
    Num,
    Op,
    Term,
    Var,
    binder,
    fresh,
    rebuild,
    subterms,
    unfold,
)

Monomial = frozenset[tuple[Term, int]]
Poly = dict[Monomial, Fraction]

UNIT: Monomial = frozenset()
MAX_DEGREE = 64
MAX_MONOMIALS = 20_000
MAX_BITS = 40_000
remembered = lru_cache(maxsize=50_000)


class TooLarge(Exception):
    """Multiplying out would take too long."""


def constant(value: Fraction | int) -> Poly:
    return {UNIT: Fraction(value)} if value else {}


def value_of(poly: Poly) -> Fraction | None:
    return poly.get(UNIT, Fraction(0)) if poly.keys() <= {UNIT} else None


@remembered
def _shared(term: Term) -> Term:
    """One object for equal terms, which makes comparing them quick."""
    return term


def atom(term: Term) -> Poly:
    return {frozenset({(_shared(term), 1)}): Fraction(1)}


def plus(left: Poly, right: Poly, factor: Fraction | int = 1) -> Poly:
    total = dict(left)
    for monomial, coefficient in right.items():
        total[monomial] = total.get(monomial, 0) + factor * coefficient
    return {monomial: coefficient for monomial, coefficient in total.items() if coefficient}


def times(left: Poly, right: Poly) -> Poly:
    if len(left) * len(right) > MAX_MONOMIALS:
        raise TooLarge
    total: Poly = {}
    for first, a in left.items():
        for second, b in right.items():
            powers = dict(first)
            for base, power in second:
                powers[base] = 1 if base.op == "indicator" else powers.get(base, 0) + power
            monomial = frozenset(powers.items())
            total[monomial] = total.get(monomial, 0) + a * b
    return {monomial: coefficient for monomial, coefficient in total.items() if coefficient}


def raised(poly: Poly, power: int) -> Poly:
    return reduce(times, [poly] * power, constant(1))


@remembered
def sort_key(term: Term) -> str:
    """A sort key that, unlike a hash, is the same in every run."""
    if isinstance(term, Num):
        return str(term.value)
    if isinstance(term, Var):
        return term.name
    name = term.definition.latex if isinstance(term, Op) and term.definition else term.op
    return f"{name}({','.join(map(sort_key, term.args))})"


def factors(monomial: Monomial) -> list[tuple[Term, int]]:
    return sorted(monomial, key=lambda factor: sort_key(factor[0]))


def monomials(poly: Poly) -> list[Monomial]:
    return sorted(poly, key=lambda each: [(sort_key(base), power) for base, power in factors(each)])


def to_term(poly: Poly) -> Term:
    terms = []
    for monomial in monomials(poly):
        parts = [base if power == 1 else base**power for base, power in factors(monomial)]
        if poly[monomial] != 1 or not parts:
            parts.insert(0, Num(poly[monomial]))
        terms.append(reduce(Term.__mul__, parts))
    return _balanced_sum(terms) if terms else ZERO


def _balanced_sum(terms: list[Term]) -> Term:
    half = len(terms) // 2
    return _balanced_sum(terms[:half]) + _balanced_sum(terms[half:]) if half else terms[0]


@remembered
def polynomial(term: Term) -> Poly:
    """The normal form of a number. The result is shared: do not change it."""
    args = term.args
    if isinstance(term, Num):
        return constant(term.value)
    match term.op:
        case "add" | "sub":
            return plus(polynomial(args[0]), polynomial(args[1]), 1 if term.op == "add" else -1)
        case "neg":
            return plus({}, polynomial(args[0]), -1)
        case "mul":
            return times(polynomial(args[0]), polynomial(args[1]))
        case "div":
            return times(polynomial(args[0]), _inverse(args[1]))
        case "sqrt":
            return _power(args[0], Num(Fraction(1, 2)))
        case "pow":
            return _power(*args)
        case "indicator":
            return _indicator(canonical(args[0]))
        case "when":
            return times(_indicator(canonical(args[0])), polynomial(args[1]))
        case "ite":
            gap = times(_indicator(canonical(args[0])), polynomial(args[1] - args[2]))
            return plus(polynomial(args[2]), gap)
        case "floor" | "ceiling" if is_integer(polynomial(args[0])):
            return polynomial(args[0])
        case "integral" if canonical(args[1]) == canonical(args[2]):
            return {}
        case op if op in LIMITS or op in ("sum", "integral"):
            return _linear(term)
        case "call":
            args = tuple(map(_at_any_index, args))
    if isinstance(term, Op):
        form(term)  # an operation with no record has no meaning, not even an opaque one
    return atom(rebuild(term, tuple(map(canonical, args))))


def _at_any_index(arg: Term) -> Term:
    """A definition may read a family's formula anywhere, so ⌊i⌋ is not i there."""
    if not isinstance(arg, Lambda):
        return arg
    places = [fresh(Var(f"#at{k}", Domain(), "i"), arg.free) for k in range(len(arg.variables))]
    return Lambda(tuple(places), arg(*places))


def _indicator(condition: Term) -> Poly:
    if condition in (TRUE, FALSE):
        return constant(int(condition == TRUE))
    if condition.op == "not":
        return plus(constant(1), _indicator(condition.args[0]), -1)
    if condition.op == "and":
        return reduce(times, map(_indicator, condition.args))
    return atom(Op("indicator", (condition,)))


def _inverse(term: Term) -> Poly:
    if term.op == "mul":
        return times(_inverse(term.args[0]), _inverse(term.args[1]))
    if term.op == "pow" and isinstance(k := term.args[1], Num) and k.value.denominator == 1:
        return _power(term.args[0], Num(-k.value))
    poly = polynomial(term)
    if not poly:
        return {}
    first = monomials(poly)[0]
    result = constant(1 / poly[first])
    if len(poly) > 1:
        return times(result, atom(1 / to_term(times(poly, result))))
    for base, power in first:
        flipped = polynomial(base.args[1]) if base.op == "div" else atom(1 / base)
        result = times(result, raised(flipped, power))
    return result


def _power(base: Term, exponent: Term) -> Poly:
    power, value = value_of(polynomial(exponent)), value_of(polynomial(base))
    if power is not None and value and power.denominator == 1:
        if abs(power) * (value.numerator * value.denominator).bit_length() <= MAX_BITS:
            return constant(value**power.numerator)
    elif power is not None and max(abs(power.numerator), power.denominator) <= MAX_DEGREE:
        if power.denominator == 1:
            return raised(polynomial(base) if power >= 0 else _inverse(base), abs(power.numerator))
        root = canonical(base) ** Fraction(1, power.denominator)
        return raised(atom(root if power >= 0 else 1 / root), abs(power.numerator))
    return atom(Op("pow", (canonical(base), canonical(exponent))))


def count(ranged: Term) -> Term:
    """How many terms a sum or product has, unless this is negative."""
    return floor(ranged.ends[1]) - ceiling(ranged.ends[0]) + 1


def _linear(term: Term) -> Poly:
    function, ends = binder(term), tuple(map(canonical, term.args[1:]))
    total: Poly = {}
    for monomial, coefficient in polynomial(function.body).items():
        inside = frozenset(each for each in monomial if function.variable in each[0].free)
        if inside:
            body = Lambda(function.variables, to_term({inside: Fraction(1)}))
            ranged = atom(Op(term.op, (canonical(body), *ends)))
        elif term.op in LIMITS:
            ranged = constant(1)
        else:
            ranged = polynomial(Max(count(term), 0) if term.op == "sum" else ends[1] - ends[0])
        total = plus(total, times({monomial - inside: coefficient}, ranged))
    return total


@remembered
def _height(term: Term) -> int:
    own = len(term.variables) if isinstance(term, Lambda) else 0
    return own + max(map(_height, term.args), default=0)


@remembered
def canonical(term: Term) -> Term:
    """One shape for terms that differ only by algebra or in the names of bound variables."""
    if isinstance(term, Var):
        return term
    if isinstance(term, Lambda):
        taken, bound, height = dict(term.free), [], _height(canonical(term.body))
        for old in term.variables:
            domain = Domain(old.domain.integer)
            while (new := Var(f"#{height}", domain, f"i_{{{height}}}")) in taken:
                height += 1
            taken[new] = None
            bound.append(new)
        return Lambda(tuple(bound), canonical(term(*bound)))
    return _shared(_canonical_formula(term) if term.op in FORMULAS else to_term(polynomial(term)))


def _negated(claim: Term) -> Term:
    if claim in (TRUE, FALSE):
        return FALSE if claim == TRUE else TRUE
    return claim.args[0] if claim.op == "not" else Op("not", (claim,))


def _canonical_formula(claim: Term) -> Term:
    """Comparisons become p = 0, p < 0 and their negations."""
    op, args = claim.op, claim.args
    if op in ("ne", "le", "ge"):
        return _negated(canonical(Op({"ne": "eq", "le": "gt", "ge": "lt"}[op], args)))
    if op in ("eq", "lt", "gt"):
        gap = polynomial(args[1] - args[0] if op == "gt" else args[0] - args[1])
        if (value := value_of(gap)) is not None:
            return TRUE if (value == 0 if op == "eq" else value < 0) else FALSE
        if op == "eq" and gap[monomials(gap)[0]] < 0:
            gap = plus({}, gap, -1)
        return Op("eq" if op == "eq" else "lt", (_shared(to_term(gap)), ZERO))
    if op == "not":
        return _negated(canonical(args[0]))
    if op == "exists" or (op == "integer" and is_integer(polynomial(args[0]))):
        return TRUE
    if op == "converges":  # not linear, as the limit's value is
        return Op(op, (rebuild(args[0], tuple(map(canonical, args[0].args))),))
    parts = tuple(map(canonical, args))
    if op == "and":
        parts = tuple(part for part in parts if part != TRUE)
    if op == "iff":
        return TRUE if parts[0] == parts[1] else Op(op, tuple(sorted(parts, key=sort_key)))
    return parts[0] if op == "and" and len(parts) == 1 else Op(op, parts)


def is_integer(poly: Poly) -> bool:
    return all(
        coefficient.denominator == 1 and all(is_integer_atom(base) for base, _ in monomial)
        for monomial, coefficient in poly.items()
    )


@remembered
def is_integer_atom(term: Term) -> bool:
    if isinstance(term, Var):
        return term.domain.integer
    match term.op:
        case "entry":
            return is_integer_atom(term.args[0])
        case "sum" | "product":
            return is_integer(polynomial(binder(term).body))
        case "abs" | "min" | "max":
            return all(is_integer(polynomial(arg)) for arg in term.args)
        case "call":
            return is_integer(polynomial(unfold(term)))
    return term.op in ("floor", "ceiling", "indicator")


def cancelling_denominators(poly: Poly) -> list[Poly]:
    """Denominators such that `poly` is 0 unless one of them is. Z3 is slow to find these."""
    cleared: list[Poly] = []
    while inverses := [base for each in poly for base, _ in each if base.op == "div"]:
        # The largest first, since a denominator may hold smaller ones.
        inverse = max(inverses, key=lambda each: (len(list(subterms(each))), sort_key(each)))
        denominator = polynomial(inverse.args[1])
        highest = max(dict(monomial).get(inverse, 0) for monomial in poly)
        total: Poly = {}
        for power in range(highest + 1):
            part = {
                monomial - {(inverse, power)}: coefficient
                for monomial, coefficient in poly.items()
                if dict(monomial).get(inverse, 0) == power
            }
            total = plus(total, times(part, raised(denominator, highest - power)))
        if len(total) > 500:
            return []
        poly = total
        cleared.append(denominator)
    return [] if poly else cleared
