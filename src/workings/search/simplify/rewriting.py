"""Simplifying a term with the allowed equations, each applied only where its conditions hold."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import partial, reduce

from workings.kernel import normal, rules
from workings.kernel.context import Context
from workings.kernel.derivation import Reason
from workings.kernel.normal import canonical, polynomial
from workings.kernel.proof import Proof
from workings.search import indices
from workings.search.instantiate.direct import Direct, branch
from workings.search.matching import ARITHMETIC, Lemma, match, match_factors
from workings.search.reasons import DIFFERENTIATE, LAST_TERM, SIFT, SWAP_SUMS
from workings.search.simplify import reindexing
from workings.search.simplify.calculus import Calculus
from workings.search.simplify.hypotheses import equations_in
from workings.search.simplify.reindexing import Rewrite, from_just, rewritten
from workings.search.tactics import Found, Tactic, alone, move, ready
from workings.terms.build import Abs, Eq, Not
from workings.terms.tree import (
    FORMULAS,
    ONE,
    RANGED,
    ZERO,
    Lambda,
    Num,
    Op,
    Term,
    binder,
    rebuild,
    subterms,
)

MAX_REWRITES = 400
MAX_RETURNS = 6  # of one term, after it was rewritten
MAX_WRITTEN_OUT = 12  # terms of a sum
# An equation is used only to trade a function for lower ones, or for itself at simpler arguments.
_RANK = {
    "diff": 6, "binomial": 5, "factorial": 4, "logb": 4, "pow": 3, "log": 2, "exp": 2, "gamma": 2,
}  # fmt: skip
_UNSPLIT = ("variable", "entry", "call")  # SymPy would find no factors in these


class Rewriter:
    def __init__(self, direct: Direct, calculus: Calculus) -> None:
        self.calculus = calculus
        self.direct, self.conditions, self.solver = direct, direct.conditions, direct.solver
        self.equations = {
            reason: lemma
            for reason, (lemma, _) in direct.allowed.lemmas.items()
            if lemma.statement.op == "eq" and lemma.statement.left in lemma.patterns
        }
        self.budget = MAX_REWRITES
        self.shared: set[str] = set()
        self.reordered: set[Term] = set()  # never again, lest two orders take turns
        self.known: dict[tuple[Context, Term], Rewrite | None] = {}

    def __call__(self, context: Context, term: Term, cancelling: bool = False) -> Found | None:
        """A move that says what `term` simplifies to; None if it is as simple as it gets."""
        rewrites: list[Rewrite] = []
        now = term
        while self.budget > 0 and (each := self._innermost(context, now)):
            if [it.old for it in rewrites].count(each.old) == MAX_RETURNS:
                break  # two laws are undoing each other
            self.budget -= 1
            rewrites.append(each)
            now = rules.replaced(now, each.old, each.new)
        if cancelling and (each := self._cancelled(context, now)):
            rewrites.append(each)
        return rewritten(context, term, rewrites)

    def leave_alone(self, claim: Term) -> None:
        """A factorial that both sides share need not become Γ, if there is no other."""
        special = ("factorial", "gamma", "binomial")
        sides = [{it for it in subterms(side, True) if it.op in special} for side in claim.args]
        if sides and sides[1:] == sides[:1] and len(sides[0]) == 1:
            self.shared = {each.op for each in sides[0] if each.free}

    def _innermost(self, context: Context, term: Term) -> Rewrite | None:
        if not term.args or term.op in ("lambda", "converges") or term.op in self.shared:
            return None
        if (context, term) not in self.known and (value := self.calculus.value(context, term)):
            self.known[context, term] = Rewrite(term, value.fact.right, Proof((value,)))
        if (context, term) not in self.known:
            if term.op == "sum":
                inner = self._by_monomials(context, term) or self._inside(context, term)
            elif term.op in RANGED:
                inner = self._inside(context, term)
            elif term.op == "log" and (outer := self._outermost(context, term)):
                inner = outer  # as people do: log aˣ is x log a, with no detour through exp
            else:
                inner = next(filter(None, map(partial(self._innermost, context), term.args)), None)
            self.known[context, term] = inner or self._outermost(context, term)
        return self.known[context, term]

    def _inside(self, context: Context, ranged: Term) -> Rewrite | None:
        inner, index = context.enter(ranged)
        if not (same := self(inner, binder(ranged)(index), cancelling=ranged.op != "forall")):
            return None
        new = Op(ranged.op, (Lambda((index,), same.fact.right), *ranged.ends))
        by: list[Tactic] = [self.solver, ready(Proof((same,)))]
        return _rewrite(ranged, new, alone(move(context, rules.same_inside, ranged, new, by=by)))

    def _outermost(self, context: Context, term: Term) -> Rewrite | None:
        if term.op in ("entry", "call") and (plainer := self._as_supposed(context, term)):
            return plainer
        if plainer := next(filter(None, self._evident(context, term)), None):
            return plainer
        if term.op in ARITHMETIC | FORMULAS or _is_plain_power(term):
            return None
        if not any(each.statement.left.op == term.op for each in self.equations.values()):
            return None
        for shape in self._shapes(context, term):
            for reason, lemma in self.equations.items():
                values = match(lemma.statement.left, shape, {})
                if values is None or values.keys() != set(lemma.variables):
                    continue
                matched, simpler = lemma.statement.subs(values).args
                if (
                    canonical(matched) == canonical(shape)
                    and _is_simpler(simpler, shape if term.op == "log" else term)
                    and (law := self.direct.cite(context, reason, lemma, values))
                    and (proof := self._in_shape(context, term, shape, law, simpler))
                ):
                    return Rewrite(term, simpler, proof)
        return None

    def _by_monomials(self, context: Context, term: Term) -> Rewrite | None:
        """A sum is split into sums of one monomial, which the rules are more likely to fit."""
        summations = indices.sums_in(term)
        found = [each for ranged in summations if (each := self._monomial(context, ranged))]
        if not (same := rewritten(context, canonical(term), found)):
            return None
        return Rewrite(term, indices.named(same.fact.right, context.scope), Proof((same,)))

    def _monomial(self, context: Context, ranged: Term) -> Rewrite | None:
        allowed = self.direct.allowed
        # A derivative by one entry leaves an indicator, which is no concern of the author's.
        why = SIFT if SIFT in allowed else DIFFERENTIATE
        if why in allowed and (found := reindexing.sifted(context, ranged, self.conditions, why)):
            return found
        if found := self._as_supposed(context, ranged):
            return found
        for reason, lemma in self.equations.items():
            if lemma.statement.left.op == "sum" and (
                found := self._by_law(context, ranged, reason, lemma)
            ):
                return found
        if SWAP_SUMS in allowed and ranged not in self.reordered:
            if found := reindexing.summable_inside(context, ranged):
                self.reordered.add(canonical(found.new))
            return found
        return None

    def _as_supposed(self, context: Context, term: Term) -> Rewrite | None:
        for equation in equations_in(context.facts):
            if not (found := equation.applied_to(term)):
                continue
            if proof := self.solver(context, Eq(term, found.new)):
                return Rewrite(term, found.new, proof)
            if found.condition.op == "ne":
                return reindexing.but_for_the_diagonal(context, found, self.solver)
        return None

    def _by_law(
        self, context: Context, ranged: Term, reason: Reason, lemma: Lemma
    ) -> Rewrite | None:
        for known in lemma.supposing(context.facts):
            for values in match_factors(lemma.statement.left, ranged, known):
                if values.keys() != set(lemma.variables):
                    continue
                matched, simpler = lemma.statement.subs(values).args
                if _is_simpler(simpler, ranged) and (
                    same := move(context, rules.same_inside, ranged, matched, by=self.solver)
                ):
                    law = self.direct.cite(context, reason, lemma, values)
                    if law and (
                        proof := from_just([same, law], self.solver, context, Eq(ranged, simpler))
                    ):
                        return Rewrite(ranged, simpler, proof)
        return None

    def _in_shape(
        self, context: Context, term: Term, shape: Term, law: Found, simpler: Term
    ) -> Proof | None:
        """That `term` is `simpler`, from a law about the same function of an equal argument."""
        moves = [law]
        if canonical(term) != canonical(shape):
            same = move(context, rules.have, Eq(term.args[0], shape.args[0]), by=self.conditions)
            if same is None:
                return None
            moves.append(same)
        return from_just(moves, self.solver, context, Eq(term, simpler))

    def _evident(self, context: Context, term: Term) -> Iterator[Rewrite | None]:
        """What `term` plainly is, by arithmetic or by the rule for a last term."""
        op, args = term.op, term.args

        def granted(condition: Term, new: Term, *laws: Found | None) -> Rewrite | None:
            if not (shown := move(context, rules.have, condition, by=self.conditions)):
                return None
            moves = [shown, *filter(None, laws)]
            return _rewrite(term, new, from_just(moves, self.solver, context, Eq(term, new)))

        if op in ("when", "ite"):
            yield granted(args[0], branch(term, True))
            yield granted(Not(args[0]), branch(term, False))
        elif op in ("abs", "max", "min"):
            for option in (args[0], -args[0]) if op == "abs" else args:
                yield granted(Eq(term, option), option)
        elif op in ("sum", "product"):
            function, lo, hi = binder(term), *args[1:]
            if op == "sum" and function.variable not in function.body.free:
                count = canonical(normal.count(term))
                yield granted(count >= 0, count * function.body)
            if LAST_TERM in self.direct.allowed:
                law = move(context, rules.last_term, term, reasons=[LAST_TERM])
                yield granted(hi < lo, ZERO if op == "sum" else ONE, law)
                # Take off last terms until the upper bound has no positive constant in it.
                extra = polynomial(hi if hi.free else hi - lo + 1).get(normal.UNIT, 0)
                if 0 < extra <= MAX_WRITTEN_OUT:
                    yield granted(*rules.peeled(term), law)

    def _cancelled(self, context: Context, term: Term) -> Rewrite | None:
        if not any(part.op == "div" for part in subterms(term)):
            return None
        from workings.search.oracles.algebra import expanded  # SymPy loads only when it is needed

        has_sums = "sum" in term.shape.operations
        new = (
            indices.named(expanded(canonical(term)), context.scope) if has_sums else expanded(term)
        )
        if canonical(new) == canonical(term):
            return None
        return _rewrite(term, new, self.conditions(context, Eq(term, new)))

    def _shapes(self, context: Context, term: Term) -> Iterator[Term]:
        """`term` with its argument in other forms, which SymPy may suggest."""
        if term.op == "exp":
            cancelled = self._cancelled(context, term.args[0])
            yield Op("exp", (_first_term_apart(cancelled.new if cancelled else term.args[0]),))
            return
        yield term
        if not term.free or term.op in ("gamma", "factorial"):
            yield rebuild(term, tuple(map(canonical, term.args)))
        if term.op == "log":
            x = term.args[0]
            if x.op == "sqrt":
                yield Op("log", (x.args[0] ** Fraction(1, 2),))
            elif (
                x.op not in _UNSPLIT and (product := self._positive_factors(context, x)) is not None
            ):
                yield Op("log", (product,))

    def _positive_factors(self, context: Context, term: Term) -> Term | None:
        from workings.search.oracles.algebra import factors

        found = factors(indices.named(canonical(term), context.scope) if term.op == "sum" else term)
        if len(found) == 1 and found[0][1] == 1:
            only = found[0][0]
            return next((x for x in (only, -only) if self.conditions(context, Eq(term, x))), None)
        powers = []
        for factor, power in found:
            signed = (each for each in (factor, -factor) if self.conditions(context, each > 0))
            size = next(signed, Abs(factor))
            powers.append(size if power == 1 else size**power)
        return reduce(Term.__mul__, powers) if powers else ONE


def _rewrite(old: Term, new: Term, proof: Proof | None) -> Rewrite | None:
    return Rewrite(old, new, proof) if proof else None


def _first_term_apart(term: Term) -> Term:
    poly = polynomial(term)
    first = next(iter(normal.monomials(poly)), normal.UNIT)
    head, rest = poly.get(first, Fraction(0)), {k: x for k, x in poly.items() if k != first}
    if rest:
        return normal.to_term({first: head}) + normal.to_term(rest)
    body = normal.to_term({first: Fraction(1)})
    return ZERO if head == 0 else body if head == 1 else Num(head) * body


def _is_plain_power(term: Term) -> bool:
    return term.op == "pow" and normal.value_of(polynomial(term.args[1])) is not None


def _weight(term: Term) -> tuple[int, Fraction]:
    parts = subterms(canonical(term), under_binders=True)
    sizes = (
        2 * p.value.denominator + abs(p.value.numerator) if isinstance(p, Num) else 4 for p in parts
    )
    return _RANK.get(term.op, 1 if term.op == "product" else 0), Fraction(sum(sizes))


def _is_simpler(new: Term, old: Term) -> bool:
    if old.op == "sum":
        before, after = (indices.sums_in(each) for each in (old, new))
        largest = max((each.args[0].shape.size for each in before), default=0)
        if any(each.args[0].shape.size >= largest for each in after):
            return False
        if "product" not in new.shape.operations:
            return bool(before)
    inside = {canonical(part) for arg in old.args for part in subterms(arg, under_binders=True)}
    if old.op == "log" and old.args[0].op in ("mul", "div"):
        # Its argument is split, so the pieces are simpler whatever their size.
        inside |= {canonical(Op("log", (arg,))) for arg in old.args[0].args}
    inside -= {canonical(old)}
    return canonical(new) != canonical(old) and all(
        canonical(part) in inside or _weight(part) < _weight(old)
        for part in subterms(new, under_binders=True)
        if (part.op in _RANK or part.op == "product") and not _is_plain_power(part)
    )
