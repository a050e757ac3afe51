"""Formulas as SMT-LIB text: each atom is a constant, with the laws that it obeys."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations
from typing import NamedTuple

from workings.kernel import normal
from workings.kernel.defined import in_range
from workings.kernel.normal import MAX_DEGREE, Poly, canonical, polynomial, remembered
from workings.terms.build import And, Eq, Implies, Not, Or
from workings.terms.operations import FUNCTIONS
from workings.terms.tree import (
    CONNECTIVES,
    FALSE,
    FORMULAS,
    Domain,
    Num,
    Op,
    Term,
    Var,
    binder,
    fresh,
    is_family,
)

MAX_INDICES = 8
# The laws of these fix their values, so equal arguments need no law of their own.
_DETERMINED = {"div", "indicator", "integer", "abs", "min", "max", "floor", "ceiling"}
# Its argument is a limit, and two limits may have one value though only one converges.
_NOT_OF_A_VALUE = {"converges"}


class _Text(NamedTuple):
    """Kept between queries, so the atoms go unnamed: each has a {} in the template."""

    template: str
    atoms: tuple[Term, ...] = ()
    compared: tuple[Term, ...] = ()  # the polynomials that it compares with 0


def _applied(operator: str, *parts: _Text | str) -> _Text:
    texts = [_Text(part) if isinstance(part, str) else part for part in parts]
    templates, atoms, compared = zip(*texts, strict=True)
    return _Text(f"({operator} {' '.join(templates)})", (*chain(*atoms),), (*chain(*compared),))


class Query:
    def __init__(self, claims: list[Term]) -> None:
        self.names: dict[Term, str] = {}
        self._compared: set[Term] = set()
        self._laws: list[_Text] = []
        self.claims = {f"c{place}": claim for place, claim in enumerate(claims)}
        self._assert(_applied("!", _formula(it), ":named", k) for k, it in self.claims.items())
        self._instantiate(claims)
        self._equal_arguments_give_equal_values()

    @property
    def has_integers(self) -> bool:
        return any(map(normal.is_integer_atom, self.names))

    def text(self, as_reals: bool) -> str:
        lines, values, laws = [], {}, list(self._laws)
        for atom, name in self.names.items():
            whole = not as_reals and normal.is_integer_atom(atom)
            sort = "Bool" if atom.op in FORMULAS else "Int" if whole else "Real"
            lines.append(f"(declare-const {name} {sort})")
            values[atom] = f"(to_real {name})" if whole else name
            if atom.op == "integer" and not as_reals:
                laws.append(_applied("=", _atom(atom), _applied("is_int", _number(atom.args[0]))))
        asserted = (law.template.format(*map(values.get, law.atoms)) for law in laws)
        return "\n".join([*lines, *(f"(assert {each})" for each in asserted)])

    def _assert(self, laws: Iterable[_Text]) -> None:
        for law in laws:
            self._name(law.atoms)
            for term in law.compared:
                if term not in self._compared:
                    self._compared.add(term)
                    self._assert(_laws_of_comparing(term))
            self._laws.append(law)

    def _name(self, atoms: Iterable[Term]) -> None:
        for atom in atoms:
            if atom not in self.names:
                self.names[atom] = f"a{len(self.names)}"
                for arg in atom.args:  # atoms inside atoms have laws and indices too
                    if (
                        not is_family(arg)
                        and arg.op not in FORMULAS
                        and atom.op not in _NOT_OF_A_VALUE
                    ):
                        self._name(_number(arg).atoms)
                self._assert(_laws_of_atom(atom))

    def _instantiate(self, claims: list[Term]) -> None:
        """A "for all" that may fail does so at a witness; one that may hold, at each index."""
        done: set[tuple[Term, Term | None]] = set()
        quantified = dict.fromkeys(each for claim in claims for each in _quantifiers(claim, True))
        taken = And(*claims).free
        for _ in range(2):
            for claim, holds in sorted(quantified, key=lambda each: each[1]):
                for index in self._indices(claim) if holds else [None]:
                    if (claim, index) not in done:
                        done.add((claim, index))
                        lo, hi = claim.args[1:]
                        witness = Var(f"#witness{len(done)}", Domain(True, lo, hi), "#")
                        at = fresh(witness, taken) if index is None else index
                        law = _instance(claim, at, holds)
                        self._assert([_formula(law)])
                        quantified |= dict.fromkeys(_quantifiers(law.right, True))

    def _indices(self, claim: Term) -> Sequence[Term | None]:
        """The integers in sight whose own ranges look like that of `claim`, or have no end."""
        sizes, seen = (claim.args[2].free.keys(), None), [*chain(*map(_indices_in, self.names))]
        found = (index for size in sizes for hi, index in seen if hi == size)
        return [*dict.fromkeys(found)][:MAX_INDICES]

    def _equal_arguments_give_equal_values(self) -> None:
        groups: dict[object, list[Term]] = {}
        for atom in self.names:
            if isinstance(atom, Op) and atom.op not in _DETERMINED | _NOT_OF_A_VALUE:
                families = tuple(arg if is_family(arg) else None for arg in atom.args)
                groups.setdefault((atom.op, atom.definition, families), []).append(atom)
        for group in groups.values():
            for first, second in combinations(group, 2):
                self._assert(_congruence(first, second))


@remembered
def _formula(claim: Term) -> _Text:
    """`claim` must be canonical."""
    op = claim.op
    if op in ("and", "or") and not claim.args:
        return _Text("true" if op == "and" else "false")
    if op in CONNECTIVES:
        return _applied({"implies": "=>", "iff": "="}.get(op, op), *map(_formula, claim.args))
    if op in ("eq", "lt"):
        comparison = _applied("=" if op == "eq" else "<", _number(claim.args[0]), "0.0")
        return comparison._replace(compared=claim.args[:1])
    return _atom(claim)


def _atom(term: Term) -> _Text:
    return _Text("{}", (term,))


@remembered
def _number(term: Term) -> _Text:
    return _polynomial(polynomial(term))


def _polynomial(poly: Poly) -> _Text:
    terms = []
    for monomial in normal.monomials(poly):
        value = poly[monomial]
        size = f"(/ {abs(value.numerator)}.0 {value.denominator}.0)"
        parts = [_atom(base) for base, power in normal.factors(monomial) for _ in range(power)]
        terms.append(_applied("*", size if value > 0 else f"(- {size})", *parts or [_Text("1.0")]))
    return _applied("+", "0.0", *terms or [_Text("0.0")])


@remembered
def _laws_of_comparing(term: Term) -> list[_Text]:
    laws, poly, text = [], polynomial(term), _number(term)
    is_zero = _applied("=", text, "0.0")
    if normal.is_integer(poly):
        below, above = _applied("<=", text, "(- 1.0)"), _applied(">=", text, "1.0")
        laws.append(_applied("or", below, is_zero, above))
    if denominators := normal.cancelling_denominators(poly):
        vanishing = (_applied("=", _polynomial(each), "0.0") for each in denominators)
        laws.append(_applied("or", *vanishing, is_zero))
    return laws


@remembered
def _laws_of_atom(atom: Term) -> list[_Text]:
    """All that arithmetic knows of it. Of log, exp, a sum or a derivative it knows nothing."""
    laws: Iterable[Term] = ()
    match atom.op, atom.args:
        case "indicator", (condition,):
            return [_applied("=", _atom(atom), _applied("ite", _formula(condition), "1.0", "0.0"))]
        case "div", (_, x):  # the only quotients among the atoms are reciprocals
            laws = [Or(And(Eq(x, 0), Eq(atom, 0)), Eq(x * atom, 1))]
        case "pow", (x, Num(value=power)) if power.numerator == 1 < power.denominator <= MAX_DEGREE:
            laws = [Implies(x >= 0, And(atom >= 0, Eq(atom**power.denominator, x)))]
        case "entry", (Var(domain=values), *_):
            laws = [Implies(And(*in_range(atom)), And(*values.conditions(atom)))]
        case name, args if name in FUNCTIONS:
            laws = FUNCTIONS[name].facts(atom, *args)
    return [_formula(canonical(law)) for law in laws]


@remembered
def _congruence(first: Term, second: Term) -> list[_Text]:
    same = [canonical(Eq(a, b)) for a, b in zip(first.args, second.args, strict=True) if a != b]
    if FALSE in same:
        return []
    return [_applied("=>", _formula(And(*same)), _applied("=", _atom(first), _atom(second)))]


@remembered
def _instance(claim: Term, at: Term, holds: bool) -> Term:
    """If it holds, it does so `at` any index; if it fails, `at` a new witness."""
    function, lo, hi = binder(claim), *claim.args[1:]
    case = Implies(And(lo <= at, at <= hi), function(at))
    return canonical(Implies(claim, case) if holds else Or(claim, Not(case)))


@remembered
def _indices_in(atom: Term) -> list[tuple[object, Term]]:
    """The integers that `atom` is or is indexed by, each after the variables of its bound."""
    found: list[tuple[Domain, Term]] = []
    if isinstance(atom, Var) and atom.domain.hi is not None:
        found = [(atom.domain, atom)]
    elif isinstance(atom, Op) and atom.definition:
        given = zip(atom.definition.parameters, atom.args, strict=False)
        found = [(var.domain, arg) for var, arg in given if not var.index]
    elif atom.op == "entry" and isinstance(atom.args[0], Var):
        found = list(zip(atom.args[0].index, atom.args[1:], strict=True))
    return [
        (None if domain.hi is None else domain.hi.free.keys(), index)
        for domain, index in found
        if domain.integer and normal.is_integer(polynomial(index))
    ]


def _quantifiers(claim: Term, holds: bool) -> Iterator[tuple[Term, bool]]:
    """Each "for all" in `claim`, and whether it is taken to hold or to fail there."""
    if claim.op == "forall":
        yield claim, holds
    elif claim.op in CONNECTIVES:
        for place, arg in enumerate(claim.args):
            flipped = claim.op == "not" or (claim.op == "implies" and place == 0)
            for way in (True, False) if claim.op == "iff" else (holds != flipped,):
                yield from _quantifiers(arg, way)
