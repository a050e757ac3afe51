"""What one link of a chain says: a relation, A ∝ B, A ≈ B, or an equation with an argmax."""

from __future__ import annotations

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from workings.notation.latex import call_template, latex
from workings.notation.reading.arithmetic import Reader
from workings.notation.reading.bars import RELATION_SIGNS
from workings.notation.reading.errors import Unreadable
from workings.notation.reading.marks import Token
from workings.notation.reading.nesting import BEST
from workings.notation.reading.products import fitted
from workings.terms.build import Abs, And, Eq, Equivalent, Implies
from workings.terms.distributions import for_every, is_argmax, is_argmin, primed, range_of_values
from workings.terms.tree import Num, Op, Term, Var, arithmetic, substitute

ONLY_SUFFICES = "the two argmaxes put the points in different orders, though they may still agree"
_DECIMAL = re.compile(r"-?(\d*)(?:\.(\d+))?(?:\\(?:times|cdot)10\^⟨?(-?\d+)⟩?)?")


@dataclass(frozen=True)
class Link:
    left: Term
    right: Term
    sign: Token
    claim: Term | None  # None for an ≈ that is left out

    @property
    def is_plain(self) -> bool:
        return self.claim is not None and self.claim.args == (self.left, self.right)


def link(reader: Reader, first: Term, left: Term, sign: Token, right: Term, typed: str) -> Link:
    """`first` begins the chain, and `typed` is how `right` is spelt."""
    if sign.text == r"\propto":
        return Link(left, right, sign, _proportional(reader, first, left / right))
    if sign.text == r"\approx":
        return Link(left, right, sign, _to_the_digits_shown(left, right, typed))
    if sign.text == "=" and (is_best(left) or is_best(right)):
        return Link(left, right, sign, _best(*map(_opened, (left, right))))
    left, right = fitted(left, right)
    return Link(left, right, sign, arithmetic(RELATION_SIGNS[sign.text], left, right))


def _opened(term: Term) -> Term:
    """A name for an argmax, as that argmax."""
    meaning = term.definition if isinstance(term, Op) else None
    if meaning is None or meaning.written.op not in BEST:
        return term
    values = dict(zip(meaning.parameters + meaning.hidden, term.args, strict=True))
    return substitute(meaning.written, values)


def is_best(term: Term) -> bool:
    return _opened(term).op in BEST


def free_copies(claim: Term) -> list[Var]:
    """The real variables of which it says "for all" by leaving them free."""
    return [var for var in claim.free if var.name.endswith("'")]


def require_no_free_copy(claim: Term, at: int) -> Term:
    """A free variable says "for all" only in what is asserted."""
    if free_copies(claim):
        why = "over the reals, an argmax or a ∝ is read only as a claim of its own"
        raise Unreadable(why, at)
    return claim


def only_suffices(claim: Term) -> bool:
    """Whether it says more than was written, so that a counterexample to it refutes nothing."""
    return any(var.name.endswith("''") for var in free_copies(claim))


def own_variable(x: Term) -> Var:
    own = x if isinstance(x, Var) else x.args[0]
    assert isinstance(own, Var)
    return own


def restrictions(reader: Reader, x: Var) -> list[Term]:
    """The hypotheses that bound `x`. Any other about it would leave unclear what may vary."""
    found = []
    for given in (each for each in reader.text.given if x in each.free):
        for part in given.args if given.op == "and" else [given]:
            others = [each for each in part.args if each != x]
            is_a_bound = part.op in ("lt", "le", "gt", "ge") and len(others) == 1
            if x in part.free and not (is_a_bound and x not in others[0].free):
                raise TypeError(f"{x.written} varies here, but a hypothesis says {latex(part)}")
            found += [part] * (x in part.free)
    return found


def _best(one: Term, other: Term) -> Term:
    one, other = (one, other) if one.op in BEST else (other, one)
    x, body, *among = one.args
    if other.op not in BEST:
        return (is_argmax if one.op == "argmax" else is_argmin)(other, body, x, among)
    own, (y, other_body, *others) = own_variable(x), other.args
    as_x = {own_variable(y): own}
    is_alike = (own.domain, own.index) == (own_variable(y).domain, own_variable(y).index)
    if (
        not is_alike
        or (y != x and own in other.free)
        or among != [substitute(it, as_x) for it in others]
    ):
        raise TypeError("two argmaxes are compared only over one range")
    first = primed(own, one, other)
    second = primed(own, one, other, first)

    def at_least_as_good(op: str, score: Term) -> Term:
        sides = (substitute(score, {own: each}) for each in (second, first))
        return for_every(second, Op("le" if op == "argmax" else "ge", tuple(sides)))

    # Over the reals this says that both put the points in one order, which suffices.
    same = Equivalent(
        at_least_as_good(one.op, body), at_least_as_good(other.op, substitute(other_body, as_x))
    )
    inside = [substitute(it, {own: each}) for it in among for each in (first, second)]
    if inside and range_of_values(own):
        raise TypeError("two argmaxes are compared only over a whole range")
    return for_every(first, Implies(And(*inside), same) if inside else same)


def _proportional(reader: Reader, first: Term, ratio: Term) -> Term:
    varying = _before_the_bar(first)
    if not varying or not all(isinstance(each, Var) and not each.index for each in varying):
        raise TypeError(r"∝ is read in a chain that begins as p(x \mid y) does, to say what varies")
    copies = {var: primed(var, ratio, first) for var in map(own_variable, varying)}
    among = [substitute(it, copies) for var in copies for it in restrictions(reader, var)]
    same = Eq(ratio, substitute(ratio, copies))
    same = Implies(And(*among), same) if among else same
    for each in copies.values():
        same = for_every(each, same)
    return And(ratio > 0, same)


def _before_the_bar(term: Term) -> list[Term]:
    if isinstance(term, Op) and term.definition:
        template, args = call_template(term.definition), term.args
    elif term.op == "entry":
        template, args = own_variable(term).latex, term.args[1:]
    else:
        return []
    varying = re.split(r"\\mid|;", template[max(template.rfind("("), 0) :])[0]
    return [args[int(place) - 1] for place in re.findall(r"#(\d)", varying)]


def _to_the_digits_shown(left: Term, right: Term, typed: str) -> Term | None:
    """Within half a unit of the last digit. The zeros that end an integer may be no digits."""
    if left.free or right.free or not (found := _DECIMAL.fullmatch(typed)):
        return None
    other = (
        _DECIMAL.fullmatch(str(Decimal(left.value.numerator) / left.value.denominator))
        if isinstance(left, Num)
        else None
    )
    return (
        Abs(left - right) <= Fraction(10) ** max(map(_last_place, filter(None, (found, other)))) / 2
    )


def _last_place(decimal: re.Match[str]) -> int:
    units, decimals, power = decimal.groups()
    last = -len(decimals) if decimals else len(units) - len(units.rstrip("0") or "0")
    return last + int(power or 0)
