"""Several laws in one line: simplify with the equations, then try the inequalities."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial, reduce
from itertools import islice, permutations, product

from workings.kernel import rules
from workings.kernel.context import Context
from workings.kernel.derivation import Reason
from workings.kernel.normal import canonical, polynomial, value_of
from workings.kernel.proof import Proof
from workings.search import indices
from workings.search.instantiate import sum_rules
from workings.search.instantiate.direct import Direct, side_by_side
from workings.search.instantiate.inverses import by_multiplying, symmetric_inverses
from workings.search.matching import Lemma, Values, heads, match_factors, opaque_parts
from workings.search.reasons import LAST_TERM, SIGNS, SWAP_SUMS, TERMWISE
from workings.search.simplify import reindexing
from workings.search.simplify.calculus import Calculus
from workings.search.simplify.extremes import by_the_derivative
from workings.search.simplify.rewriting import Rewriter
from workings.search.tactics import (
    Found,
    Tactic,
    after,
    alone,
    instead,
    is_short,
    knowing,
    move,
    ready,
)
from workings.terms.build import And, Eq, Implies, log
from workings.terms.notations import SPACE
from workings.terms.tree import ONE, RELATIONS, Op, Term, Var, binder, subterms

MAX_DEPTH = 2
MAX_CASES = 6
MAX_ARGUMENTS = 4
MAX_ASSIGNMENTS = 24


class Combined:
    def __init__(self, direct: Direct) -> None:
        self.direct, self.allowed, self.solver = direct, direct.allowed, direct.solver
        self.calculus = Calculus(direct, partial(self, depth=1))
        self.rewrite = Rewriter(direct, self.calculus)
        self.bounds = {
            reason: lemma
            for reason, (lemma, _) in self.allowed.lemmas.items()
            if lemma.statement.op not in ("eq", "exists")
        }

    def __call__(self, context: Context, claim: Term, depth: int = 0) -> Proof | None:
        if claim.op in ("and", "forall", "implies"):
            return alone(move(context, rules.take_apart, claim, by=partial(self, depth=depth)))
        if claim.op == "iff" and {each.op for each in claim.args} == {"forall"}:
            by: list[Tactic] = [self.solver, partial(self, depth=depth)]
            if same := move(context, rules.same_inside, *claim.args, by=by):
                return Proof((same,))
        if claim.op == "converges":
            return self.calculus.converges(context, claim)
        if is_short(claim) and (proof := self._closed(context, [], claim)):
            return proof
        if SIGNS in self.allowed and (proof := self.direct.conditions.by_factors(context, claim)):
            return proof
        if depth == 0:
            deeper = partial(self, depth=1)
            proof = by_multiplying(self.direct, deeper, context, claim)
            if proof := proof or by_the_derivative(self.rewrite, deeper, context, claim):
                return proof
            self.rewrite.leave_alone(claim)
            if known := symmetric_inverses(self.direct, deeper, context, claim):
                return after(known, self, context, claim)
        raw = And(claim, *context.facts)
        facts = list(filter(None, (self._simplified(context, fact) for fact in context.facts)))

        def rest(inner: Context, simple: Term) -> Proof | None:
            proof = self._simple(knowing(inner, facts), simple, raw, depth)
            if proof is None or not facts:
                return proof
            # The hypotheses' rewriting is a reason only if it was of use.
            return self._simple(inner, simple, raw, depth) or Proof((*facts, *proof.moves))

        same = self.rewrite(context, claim)
        return instead(same, rest, context, claim) if same else rest(context, claim)

    def _simplified(self, context: Context, fact: Term) -> Found | None:
        # The equations of an inverse are rules for rewriting, just as they stand.
        if "inverse_entry" in fact.shape.operations or not (same := self.rewrite(context, fact)):
            return None
        by = partial(instead, same, self.solver)
        return move(context, rules.have, same.fact.right, by=by)

    def _simple(self, context: Context, claim: Term, raw: Term, depth: int) -> Proof | None:
        if proof := self._closed(context, [], claim):
            return proof
        instances = self._at_its_indices(context, claim)
        if proof := after(instances, self._reindexed, context, claim):
            return proof
        if instances and depth == 0 and (proof := self._closed(context, instances, claim)):
            return proof
        if depth == 0 and (proof := self._by_values(context, claim)):
            return proof
        for facts in self._stages(context, raw, claim, depth):
            if facts and (proof := self._closed(context, facts, claim)):
                return proof
        return self._by_logs(context, claim) if depth == 0 else None

    def _by_logs(self, context: Context, claim: Term) -> Proof | None:
        """Two products or powers compare as their logs do, and those can be taken apart."""
        comparison = claim
        if claim.op == "iff" and "log" in heads(claim):
            comparison = next((it for it in claim.args if "log" not in heads(it)), claim)
        elif heads(claim).isdisjoint(("product", "pow", "exp")):
            return None
        if comparison.op not in RELATIONS or any(
            it.op in ("add", "sub", "number") for it in comparison.args
        ):
            return None
        logs = rules.replaced(
            claim, comparison, Op(comparison.op, tuple(map(log, comparison.args)))
        )
        laws = [
            self.direct.cite(context, by, lemma, dict(zip(lemma.variables, sides, strict=True)))
            for by, lemma in self.bounds.items()
            if _says_log_keeps_order(lemma)
            for sides in permutations(comparison.args)
        ]
        if not laws or not all(laws):
            return None
        shown = move(context, rules.have, logs, by=partial(self, depth=1))
        return alone(self.solver.joining(context, claim, shown, *laws))

    def _at_its_indices(self, context: Context, claim: Term) -> list[Found]:
        """What each hypothesis about sums, "for all", says at an index of `claim`."""
        general = [it for it in context.facts if it.op == "forall" and "sum" in heads(it)]
        found: list[Found] = []
        while general and len(found) < MAX_ASSIGNMENTS:
            instances = [
                binder(fact)(index)
                for fact, index in product(general, claim.free)
                if not index.index and index.domain.hi == fact.args[2]
            ]
            known = knowing(context, found)
            shown = [
                it for each in instances if (it := move(known, rules.have, each, by=self.solver))
            ]
            found, general = found + shown, [it.fact for it in shown if it.fact.op == "forall"]
        return found

    def _reindexed(self, context: Context, claim: Term) -> Proof | None:
        """By finding that sums are the same, or nearly, but for their order and their ranges."""
        terms = [claim, *context.facts]
        if not any(indices.sums_in(each, ("sum", "product")) for each in terms):
            return None
        may_swap = SWAP_SUMS in self.allowed
        facts = reindexing.in_usual_order(context, terms) if may_swap else []
        in_order = partial(reindexing.put_in, facts, self.solver)
        if facts and (proof := after(facts, in_order, context, claim)):
            return proof
        last_term = LAST_TERM if LAST_TERM in self.allowed else None
        more = reindexing.aligned(context, terms, self.direct.conditions, last_term)
        more += reindexing.equal_terms(context, claim, self.solver, may_swap)
        if not more:
            return None
        return after(more, self.solver, context, claim) or after(
            facts + more, in_order, context, claim
        )

    def _closed(self, context: Context, facts: list[Found], claim: Term) -> Proof | None:
        """Arithmetic, from `facts` and the signs."""
        if not facts and (proof := self.solver(context, claim)):
            return proof
        if SIGNS in self.allowed:
            terms = [claim, canonical(claim), *knowing(context, facts).facts]
            facts = self.direct.conditions.signs(context, terms, said=True) + facts
        return after(facts, self.solver, context, claim) if facts else None

    def _stages(
        self, context: Context, raw: Term, claim: Term, depth: int
    ) -> Iterator[list[Found]]:
        atoms = list(dict.fromkeys(opaque_parts(And(claim, *context.facts))))
        found = [
            each
            for atom in atoms
            for each in sum_rules.by_rules(context, atom, self.allowed, self.solver)
        ]
        for rule in dict.fromkeys(each.rule for each in found):
            yield [each for each in found if each.rule is rule]
        if depth < (1 if claim.op == "eq" else MAX_DEPTH):
            yield list(self._inside(context, claim, depth + 1))
        if depth == 0:
            yield self.calculus.related(context, claim)
            yield list(self._summed(context))
        in_sight = heads(And(claim, raw))
        lemmas = {by: each for by, each in self.bounds.items() if each.heads <= in_sight}
        simple = {by: each for by, each in lemmas.items() if not each.has_family}
        tangents = {by: each for by, each in simple.items() if len(each.variables) == 1}
        targets = list(dict.fromkeys([*opaque_parts(raw), *atoms]))
        trials = [(simple, targets)]
        if claim.op != "eq":
            trials += [(tangents, _reflections(targets)), (tangents, _ratios(targets))]
        for chosen, terms in trials:
            yield [
                fact
                for by, lemma in chosen.items()
                for values in lemma.proposals(terms, {}, context.scope)
                if (fact := self._instance(context, by, values))
            ]
        if steps := _steps_between(atoms):
            yield [
                fact
                for by, lemma in self.rewrite.equations.items()
                if lemma.heads == {"gamma"}
                for values in lemma.proposals(steps, {}, context.scope)
                if (fact := self.direct.cite(context, by, lemma, values))
            ]
        for by, lemma in lemmas.items():
            if claim.op == "eq" and lemma.statement.op in ("le", "ge") and lemma.has_family:
                continue
            if depth == 0 and (lemma.has_family or len(lemma.variables) > 2):
                assignments = islice(_assignments(lemma, context, claim), MAX_ASSIGNMENTS)
                yield [fact for each in assignments if (fact := self._instance(context, by, each))]

    def _summed(self, context: Context) -> Iterator[Found]:
        """An equation for all k, cleared of fractions and summed, as for a Lagrange multiplier."""
        from workings.search.oracles.algebra import expanded  # SymPy loads only when it is needed

        for fact in (it for it in context.facts if it.op == "forall" and TERMWISE in self.allowed):
            _, k = context.enter(fact)
            if (equation := binder(fact)(k)).op != "eq":
                continue
            gap = equation.left - equation.right
            below = dict.fromkeys(
                it.right for it in subterms(gap) if it.op == "div" and k in it.right.free
            )
            total = sum_rules.summed(k, expanded(reduce(Term.__mul__, below, gap)), fact)
            if law := move(
                context, rules.termwise, total, "eq", by=self.direct.conditions, reasons=[TERMWISE]
            ):
                yield from filter(None, [law, self._simplified(knowing(context, [law]), law.fact)])

    def _instance(self, context: Context, reason: Reason, values: Values) -> Found | None:
        law = self.direct.cite(context, reason, self.bounds[reason], values)
        if law is None or not (same := self.rewrite(context, law.fact)):
            return law
        by = partial(instead, same, ready(Proof((law,))))
        return move(context, rules.have, same.fact.right, by=by, reasons=[reason])

    def _inside(self, context: Context, claim: Term, depth: int) -> Iterator[Found]:
        deeper = partial(self, depth=depth)
        relations = [claim] if claim.op in RELATIONS else context.facts
        for each in relations:
            yield from side_by_side(context, each, self.direct.conditions, deeper)
        if TERMWISE in self.allowed:
            # A hypothesis about a sum may be impossible for the bounds on its terms.
            for ranged in dict.fromkeys(opaque_parts(And(*context.facts))):
                if ranged.op == "sum":
                    less = sum_rules.summed(
                        binder(ranged).variable, binder(ranged).body - 1, ranged
                    )
                    found = move(
                        context, rules.termwise, less, "le", by=self.solver, reasons=[TERMWISE]
                    )
                    yield from filter(None, [found])
            yield from sum_rules.term_by_term(context, claim, deeper)

    def _by_values(self, context: Context, claim: Term) -> Proof | None:
        """Every value of an integer that has few."""
        for n in claim.free:
            if n.index or not n.domain.integer or n.domain.lo is None:
                continue
            values = [canonical(n.domain.lo + step) for step in range(MAX_CASES)]
            if not self.solver(context, n <= values[-1]):
                continue
            cases = []
            for value in values:
                at = partial(self._at, n, value)
                case = move(context, rules.take_apart, Implies(Eq(n, value), claim), by=at)
                if case is None:
                    break
                cases.append(case)
                if self.solver(context, n <= value):
                    return after(cases, self.solver, context, claim)
        return None

    def _at(self, n: Var, value: Term, context: Context, claim: Term) -> Proof | None:
        same = move(context, rules.substitution, claim, n, value, by=self.solver)
        return instead(same, partial(self, depth=1), context, claim)


def _says_log_keeps_order(lemma: Lemma) -> bool:
    if len(lemma.variables) != 2 or lemma.has_family:
        return False
    a, b = lemma.variables
    return lemma.statement == Op("iff", (a >= b, log(a) >= log(b)))


def _steps_between(atoms: list[Term]) -> list[Term]:
    """Γ at each step down from one of its arguments to another."""
    arguments = [each.args[0] for each in atoms if each.op == "gamma"]
    gaps = ((x, value_of(polynomial(x - y))) for x, y in permutations(arguments, 2))
    steps = ((x, int(gap)) for x, gap in gaps if gap is not None and gap <= MAX_CASES)
    return [Op("gamma", (x - step,)) for x, gap in steps for step in range(gap)]


def _arguments(targets: list[Term]) -> tuple[list[Term], list[Term]]:
    """Where log might be compared with its tangent, and where exp might."""
    logs = [t if t.op == "exp" else t.args[0] for t in targets if t.op in ("log", "logb", "exp")]
    exps = [t.args[0] for t in targets if t.op == "exp"]
    distinct = (list({canonical(x): x for x in each}.values()) for each in (logs, exps))
    first, second = (each[:MAX_ARGUMENTS] for each in distinct)
    return first, second


def _reflections(targets: list[Term]) -> list[Term]:
    logs, exps = _arguments(targets)
    found: list[Term] = [Op("log", (y,)) for x in logs for y in (x, ONE / x)]
    return found + [Op("exp", (y,)) for x in exps for y in (x, -x)]


def _ratios(targets: list[Term]) -> list[Term]:
    logs, exps = _arguments(targets)
    found: list[Term] = [Op("log", (x / y,)) for x, y in permutations(logs, 2)]
    found += [Op("log", (ONE / (x * y),)) for x, y in permutations(logs, 2) if not x.free]
    return found + [Op("exp", (x - y,)) for x, y in permutations(exps, 2)]


def _assignments(lemma: Lemma, context: Context, claim: Term) -> Iterator[Values]:
    """Factors of the claim's sums, or else its own variables as their kinds allow."""
    summations = indices.sums_in(claim)
    patterns = [each for each in lemma.patterns if each.op == "sum"]
    found = [
        values
        for known in lemma.supposing(context.facts)
        for pattern, ranged in product(patterns, summations)
        for values in match_factors(pattern, ranged, known)
        if values.keys() == set(lemma.variables)
    ]
    # Only an instance that brings in no other sum is likely to help.
    in_sight = {*summations, *indices.sums_in(And(*context.facts))}
    yield from (it for it in found if in_sight >= {*indices.sums_in(lemma.statement.subs(it))})
    if found:
        return
    if lemma.heads & {"greatest", "least"}:
        yield from lemma.proposals(list(opaque_parts(claim)), {}, context.scope)
        return

    def fits(var: Var, other: Var) -> bool:
        if var in SPACE or other in SPACE:
            return var == other
        return len(var.index) == len(other.index) and var.domain.integer <= other.domain.integer

    options = ([other for other in context.scope if fits(var, other)] for var in lemma.variables)
    for chosen in product(*options):
        if len(set(chosen)) == len(chosen):
            yield dict(zip(lemma.variables, chosen, strict=True))
