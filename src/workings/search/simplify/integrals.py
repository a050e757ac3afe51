"""Working out an integral: by a law, in pieces, or by the fundamental theorem."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from itertools import permutations

from workings.kernel import analysis, normal, rules
from workings.kernel.context import Context
from workings.kernel.derivation import Reason
from workings.kernel.derivatives import derivative
from workings.kernel.normal import canonical, polynomial
from workings.kernel.proof import Proof
from workings.search.instantiate.direct import branch
from workings.search.matching import match, opaque_parts
from workings.search.reasons import FUNDAMENTAL_THEOREM, IN_PIECES, SUBSTITUTION
from workings.search.simplify.identities import Identities
from workings.search.tactics import Found, Tactic, move, ready
from workings.terms.build import Eq, Implies, Not, Piecewise, exp, log
from workings.terms.tree import (
    FORMULAS,
    ONE,
    RELATIONS,
    ZERO,
    Lambda,
    Op,
    Term,
    Var,
    binder,
    is_family,
    subterms,
)

_NO_SIGN = FORMULAS | {"add", "sub", "mul", "div", "neg", "when"}  # or none that SymPy needs
MAX_PIECES = 3  # times that an integral is split


class Integrals:
    """Each method gives a move that concludes: this integral equals something plainer."""

    def __init__(self, identities: Identities) -> None:
        self.identities, self.conditions = identities, identities.conditions
        self.solver = identities.solver

    def __call__(self, context: Context, integral: Term, depth: int = 0) -> Found | None:
        inner, t = context.enter(integral)
        body = binder(integral)(t)
        if corner := _corner(body, t):
            return (
                self._in_pieces(context, integral, *corner, depth)
                if depth < 3 * MAX_PIECES
                else None
            )
        if law := self._by_law(context, integral, t):
            return law
        for guess, *cited in self._primitives(inner, body, t):
            found = self._by_primitive(
                context, integral, Lambda((t,), guess), FUNDAMENTAL_THEOREM, *cited
            )
            # Gauss's integral is its own best form.
            if found and canonical(integral) not in _integrals_in(found.fact.right):
                return found
        return None

    def _by_law(self, context: Context, integral: Term, t: Var) -> Found | None:
        factor, rest = _constant_apart(binder(integral)(t), t)
        law = self.identities.fitted(context, _over(integral, t, rest))
        return law and self.solver.joining(context, Eq(integral, factor * law.fact.right), law)

    def _primitives(
        self, inner: Context, body: Term, t: Var
    ) -> Iterator[tuple[Term, *tuple[Reason, ...]]]:
        """Each with the result that gave it, if one did."""
        for reason, lemma, chosen in self.identities.laws("diff"):
            derived, value = lemma.statement.args
            if isinstance(x := derived.args[1], Var):
                values = match(value, body, {**chosen, x: t}) or {**chosen, x: t}
                if canonical(value.subs(values)) == canonical(body):
                    yield binder(derived)(x).subs(values), reason
        from workings.search.oracles.calculus import primitive  # SymPy loads only when it is needed

        constants = (part for part in subterms(body) if t not in part.free and part.free)
        plain = (each for each in constants if each.op not in _NO_SIGN and not is_family(each))
        positive = frozenset(each for each in plain if self.conditions(inner, each > 0))
        if (guess := primitive(body, t, positive)) is not None:
            for each in dict.fromkeys(subterms(guess)):
                if each.op == "log" and self.conditions(inner, each.args[0] < 0):
                    guess = rules.replaced(guess, each, log(-each.args[0]))
            yield (guess,)

    def _by_primitive(
        self, context: Context, integral: Term, primitive: Lambda, *reasons: Reason
    ) -> Found | None:
        by: list[Tactic] = [self.identities, self.conditions]
        return move(
            context, analysis.fundamental_theorem, integral, primitive, by=by, reasons=reasons
        )

    def _in_pieces(
        self, context: Context, integral: Term, corner: Term, at: Term, depth: int
    ) -> Found | None:
        inner, t = context.enter(integral)
        for option in _options(corner):
            if same := move(
                inner, rules.rewrite, binder(integral)(t), ((corner, option),), by=self.conditions
            ):
                plainer = _over(integral, t, same.fact.right)
                by: list[Tactic] = [self.solver, ready(Proof((same,)))]
                inside = move(context, rules.same_inside, integral, plainer, by=by)
                rest = self(context, plainer, depth + 1)
                return (
                    self.solver.joining(context, Eq(integral, rest.fact.right), inside, rest)
                    if inside and rest
                    else None
                )
        lo, hi = integral.ends
        if canonical(at) in (canonical(lo), canonical(hi)):
            first, second = sorted((lo, hi), key=normal.sort_key)  # one test for both its sides
            return self._either_way(context, integral, first <= second, depth + 1)
        apart = move(context, rules.split, integral, at, by=self.conditions, reasons=[IN_PIECES])
        pieces = [self(context, each, depth + 1) for each in apart.fact.right.args] if apart else []
        if not apart or not (pieces[0] and pieces[1]):
            return None
        value = pieces[0].fact.right + pieces[1].fact.right
        return self.solver.joining(context, Eq(integral, value), apart, pieces[0], pieces[1])

    def _either_way(self, context: Context, integral: Term, test: Term, depth: int) -> Found | None:
        """By cases, when it is not known which end is the lower."""
        if test in context.facts or Not(test) in context.facts:
            return None
        for case in (test, Not(test)):  # it may hold only near where a limit is going
            if known := move(context, rules.have, case, by=self.conditions):
                rest = self(context.assume(case), integral, depth)
                return rest and self.solver.joining(
                    context, Eq(integral, rest.fact.right), known, rest
                )
        cases, values = [], []
        for case in (test, Not(test)):
            found = self(context.assume(case), integral, depth)
            claim = found and Implies(case, found.fact)
            if not found or not (
                shown := move(context, rules.take_apart, claim, by=ready(Proof((found,))))
            ):
                return None
            cases.append(shown)
            values.append(found.fact.right)
        return self.solver.joining(
            context, Eq(integral, Piecewise((values[0], test), (values[1], True))), *cases
        )

    def related(self, context: Context, claim: Term) -> Iterator[Found]:
        """For integrals with no closed form: integration by parts, and substitution."""
        if claim.op not in RELATIONS:
            return
        gap = polynomial(claim.left - claim.right)
        integrals = [each for each in dict.fromkeys(opaque_parts(claim)) if each.op == "integral"]
        if len(integrals) > 1 and (ranged := _gathered(context, gap, integrals[0])) is not None:
            yield from filter(None, [self(context, ranged)])
        for first, second in permutations(integrals, 2):
            if found := self._substituted(context, first, second):
                yield found
                return

    def _substituted(self, context: Context, integral: Term, other: Term) -> Found | None:
        from workings.search.oracles.calculus import constant_ratio

        _, t = context.enter(integral)
        body, (a, b), (c, d) = binder(integral)(t), integral.ends, other.args[1:]
        derivatives = {"exp": Lambda((t,), exp(t)), "log": Lambda((t,), 1 / t)}
        lines = [c + (d - c) * (t - a) / (b - a), d - (d - c) * (t - a) / (b - a)]
        inner = [part for part in subterms(body) if t in part.free and part != t]
        by_ends = [d.subs({b: t})] if isinstance(b, Var) else []
        for g in dict.fromkeys([-t, *by_ends, *reversed(inner), *lines]):
            ends = {canonical(g.subs({t: end})) for end in (a, b)}
            if g not in lines and not ends & {canonical(c), canonical(d)}:
                continue
            slope = derivative(g, t, derivatives)
            if (
                slope is not None
                and (k := constant_ratio(body, binder(other)(g) * slope, t)) is not None
            ):
                guess = Lambda((t,), k * Op("integral", (other.args[0], c, g)))
                if found := self._by_primitive(context, integral, guess, SUBSTITUTION):
                    return found
        return None


def _integrals_in(term: Term) -> list[Term]:
    return [canonical(part) for part in subterms(term) if part.op == "integral"]


def _over(like: Term, t: Var, body: Term) -> Term:
    return Op("integral", (Lambda((t,), body), *like.ends))


def _gathered(context: Context, gap: normal.Poly, like: Term) -> Term | None:
    """The integrals of `gap` that have the range of `like`, with their factors, as one."""
    _, t = context.enter(like)
    ends, terms = tuple(map(canonical, like.ends)), []
    for monomial in normal.monomials(gap):
        for base, power in normal.factors(monomial):
            if base.op == "integral" and base.args[1:] == ends and power == 1:
                factor = normal.to_term({monomial - {(base, 1)}: gap[monomial]})
                terms.append(factor * binder(base)(t))
    return _over(like, t, reduce(Term.__add__, terms)) if len(terms) > 1 else None


def _constant_apart(term: Term, t: Var) -> tuple[Term, Term]:
    """As a constant times the factors that vary, which keep their order."""
    if t not in term.free:
        return term, ONE
    if term.op == "mul" or (term.op == "div" and t not in term.args[1].free):
        (a, x), (b, y) = (_constant_apart(arg, t) for arg in term.args)
        return Op(term.op, (a, b)), x if y == ONE else y if x == ONE else x * y
    return ONE, term


def _options(corner: Term) -> list[Term]:
    match corner.op:
        case "abs":
            return [corner.args[0], -corner.args[0]]
        case "ite":
            return [branch(corner, True), branch(corner, False)]
        case "indicator":
            return [ONE, ZERO]
    return list(corner.args)


def _corner(body: Term, t: Var) -> tuple[Term, Term] | None:
    """A part that changes its formula where a linear function of `t` is 0, and that place."""
    for part in reversed(list(subterms(body))):
        if part.op in ("ite", "indicator"):
            tests = (each.args for each in subterms(part.args[0]) if each.op in RELATIONS)
        elif part.op in ("abs", "min", "max"):
            tests = (each for each in [(part.args[0], ZERO) if part.op == "abs" else part.args])
        else:
            continue
        for left, right in tests:
            line = Lambda((t,), left - right)
            slope = canonical(line(1) - line(0))
            if slope != ZERO and canonical(line(0) + slope * t) == canonical(line(t)):
                return part, canonical(-line(0) / slope)
    return None
