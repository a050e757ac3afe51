"""Finding what a limit comes to, and so that it converges."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from workings.kernel import analysis, rules
from workings.kernel.analysis import alike, tends
from workings.kernel.context import Context
from workings.kernel.defined import definedness
from workings.kernel.derivation import Reason
from workings.kernel.normal import canonical
from workings.kernel.proof import Proof
from workings.kernel.solver import is_evident
from workings.search.matching import match, opaque_parts
from workings.search.oracles.forms import (
    has_moving_power,
    in_lowest_terms,
    outermost_in,
    rearranged,
)
from workings.search.oracles.growth import by_growth
from workings.search.reasons import DIFFERENCE_QUOTIENT, LIMIT_LAWS, SQUEEZE
from workings.search.simplify.derivatives import differentiated
from workings.search.simplify.identities import Identities, stated
from workings.search.simplify.integrals import Integrals
from workings.search.simplify.series import PartialSums
from workings.search.tactics import Found, Tactic, after, knowing, move, ready
from workings.terms.build import Eq, converges, exp
from workings.terms.operations import FUNCTIONS
from workings.terms.tree import (
    LIMITS,
    RELATIONS,
    ZERO,
    Domain,
    Lambda,
    Op,
    Term,
    Var,
    binder,
)

MAX_FORMS = 6  # times that a body is put in another form, one within another


class Limits:
    """Each method gives a move that concludes `tends(limit, value)`."""

    def __init__(self, identities: Identities) -> None:
        self.identities, self.direct = identities, identities.direct
        self.conditions, self.solver = identities.conditions, identities.solver
        self.integrals, self.sums = Integrals(identities), PartialSums(identities)
        self._known: dict[tuple[Context, Term], Found | None] = {}
        self._depth, self._is_growing = 0, False
        self._squeezing: set[Reason] = set()

    def __call__(self, context: Context, limit: Term) -> Found | None:
        if (context, limit) not in self._known:
            self._known[context, limit] = None  # so that a circle of forms ends
            ways = (
                self._by_continuity,
                self._by_law,
                self._by_bounds,
                self._as_a_derivative,
                self._by_growth,
                self._in_another_form,
                self._at_the_reciprocal,
            )
            tries = (way(context, limit) for way in ways)
            self._known[context, limit] = next(filter(None, tries), None)
        return self._known[context, limit]

    def _or_itself(self, context: Context, limit: Term) -> Found | None:
        """A limit with no plainer value is still of use if it is known to converge."""
        if found := self(context, limit):
            return found
        is_known = is_evident(context.facts, converges(limit))
        return move(context, rules.have, tends(limit, limit), by=self.solver) if is_known else None

    def premise(self, context: Context, claim: Term) -> Proof | None:
        """Any premise of a rule about limits."""
        first = claim.args[0] if claim.op == "and" and claim.args else claim
        if is_evident(context.facts, claim) or first.op != "converges":
            return self.conditions(context, claim) or self.eventually(context, claim)
        if not (found := self._or_itself(context, first.args[0])):
            return None
        return after([found], self.identities, context, claim)

    def _by_continuity(self, context: Context, limit: Term) -> Found | None:
        near, x = context.approach(limit)
        body = binder(limit)(x)
        values: list[Term] = []
        if x not in body.free or body == (x if limit.ends else 1 / x):
            return move(context, analysis.continuity, limit, ())
        if body.op in ("sum", "product") and all(x not in end.free for end in body.args[1:]):
            inner, index = replace(context, scope=near.scope).enter(body)
            if not (each := self._or_itself(inner, alike(limit, x, binder(body)(index)))):
                return None
            values.append(Lambda((index,), value_in(each)))
        elif body.op in FUNCTIONS:
            for arg in body.args:
                found = self._or_itself(context, alike(limit, x, arg)) if x in arg.free else None
                if x in arg.free and not found:
                    return None
                values.append(value_in(found) if found else arg)
        else:
            return None
        args = limit, tuple(values)
        return move(context, analysis.continuity, *args, by=self.premise, reasons=[LIMIT_LAWS])

    def _by_law(self, context: Context, limit: Term) -> Found | None:
        """A law about f(y), where the body is f(g(x))."""
        _, x = context.approach(limit)
        body = binder(limit)(x)
        shapes = [body, exp(-canonical(-body.args[0]))] if body.op == "exp" else [body]
        for reason, lemma, chosen in self.identities.laws(*LIMITS):
            function = binder(lemma.statement.left)
            (y,), pattern = function.variables, function.body
            for values in filter(None, (match(pattern, each, chosen) for each in shapes)):
                inner = Lambda((x,), values.pop(y))
                if values.keys() == set(lemma.variables) and (
                    law := self.direct.cite(context, reason, lemma, values)
                ):
                    outer, value = stated(law).args
                    known = context.assume(law.fact)
                    composed = move(known, analysis.compose, limit, outer, inner, by=self.premise)
                    if composed:
                        return self._concluded(context, limit, value, law, composed)
        return None

    def _concluded(self, context: Context, limit: Term, value: Term, *moves: Found) -> Found | None:
        return self.solver.joining(context, tends(limit, value), *moves)

    def _by_growth(self, context: Context, limit: Term) -> Found | None:
        """Where logs, powers and exponentials pull different ways."""
        near, x = context.approach(limit)
        body = binder(limit)(x)
        if limit.op == "limit" or self._is_growing or not outermost_in(body, x):
            return None
        if not any(self.identities.laws("limit_up")):
            return None
        _, y = near.introduce(Var("y", Domain(), "y"))
        point = limit.ends[0] if limit.ends else ZERO
        there, back = {
            "limit_up": (y, x),
            "limit_down": (-y, -x),
            "limit_above": (point + 1 / y, 1 / (x - point)),
            "limit_below": (point - 1 / y, 1 / (point - x)),
        }[limit.op]
        if limit.op != "limit_up":
            far = in_lowest_terms(body.subs({x: there}), y)
            outer = Op("limit_up", (Lambda((y,), far),))
            found = self._by_growth(context, outer)
            return found and self._composed(context, limit, outer, Lambda((x,), back), found)
        form = by_growth(body, x, lambda term: self.conditions(context, term > 0))
        self._is_growing = True  # the parts of the new form are as plain as they get
        try:
            if form is None or not self(context, alike(limit, x, form)):
                return None
            return self._as(context, limit, x, form, self.identities)
        finally:
            self._is_growing = False

    def _composed(
        self, context: Context, limit: Term, outer: Term, inner: Lambda, found: Found
    ) -> Found | None:
        by: list[Tactic] = [self.premise, self.premise, self.premise, self.identities]
        composed = move(context.assume(found.fact), analysis.compose, limit, outer, inner, by=by)
        return composed and self._concluded(context, limit, value_in(found), found, composed)

    def _in_another_form(self, context: Context, limit: Term) -> Found | None:
        if self._depth >= MAX_FORMS:
            return None
        near, x = context.approach(limit)
        self._depth += 1
        try:
            for form, proof in self._forms(near, limit, x):
                if found := self._as(context, limit, x, form, proof):
                    return found
        finally:
            self._depth -= 1
        return None

    def _as(self, context: Context, limit: Term, x: Var, form: Term, equal: Tactic) -> Found | None:
        if not (found := self._or_itself(context, alike(limit, x, form))):
            return None
        same, by = Lambda((x,), form), [equal, ready(Proof((found,)))]
        return move(context, analysis.squeeze, limit, same, same, value_in(found), by=by)

    def _forms(self, near: Context, limit: Term, x: Var) -> Iterator[tuple[Term, Tactic]]:
        """Terms that equal the body near the point, each with the way to show that."""
        body = binder(limit)(x)
        for part in dict.fromkeys(
            [body, *(p for p in opaque_parts(body) if has_moving_power(p, x))]
        ):
            is_plain = part.op == "pow" and not has_moving_power(part, x)
            if (
                not is_plain
                and part.op not in ("exp", "log")
                and (law := self.identities.fitted(near, part))
            ):
                pairs = ((part, stated(law).args[1]),)
                if put := move(
                    near, rules.rewrite, body, pairs, by=partial(after, [law], self.solver)
                ):
                    yield put.fact.right, ready(Proof((put,)))
        if body.op in ("integral", "sum"):
            same = (
                [self.integrals(near, body)]
                if body.op == "integral"
                else self.sums.forms(near, body)
            )
            yield from ((each.fact.right, ready(Proof((each,)))) for each in same if each)
            return
        for ranged in dict.fromkeys(opaque_parts(body)):  # as in n∫… or (1/n)Σ…
            if ranged.op in ("integral", "sum") and x in ranged.free:
                for form, proof in self._forms(near, alike(limit, x, ranged), x):
                    if same_body := move(near, rules.rewrite, body, ((ranged, form),), by=proof):
                        yield same_body.fact.right, ready(Proof((same_body,)))
                return
        for form in dict.fromkeys(rearranged(body, x, is_at_infinity=not limit.ends)):
            if form != body:
                yield form, self.identities

    def _as_a_derivative(self, context: Context, limit: Term) -> Found | None:
        """0/0, as one difference quotient over another."""
        _, x = context.approach(limit)
        body = binder(limit)(x)
        if not limit.ends or body.op != "div" or not outermost_in(body, x):
            return None
        point, facts, quotients = limit.ends[0], [], []
        for function in (Lambda((x,), arg) for arg in body.args):
            quotients.append((function.body - function(point)) / (x - point))
            ranged = alike(limit, x, quotients[-1])
            zero = move(context, rules.have, Eq(function(point), 0), by=self.identities)
            rate = move(
                context,
                analysis.difference_quotient,
                ranged,
                function,
                by=self.conditions,
                reasons=[DIFFERENCE_QUOTIENT],
            )
            same = rate and zero and differentiated(context, value_in(rate), self.direct)
            if not (zero and rate and same):
                return None
            facts.append((zero, self._concluded(context, ranged, same.fact.right, rate, same)))
        zeros, derivatives = [zero for zero, _ in facts], [slope for _, slope in facts if slope]
        known, ratio = knowing(context, zeros), quotients[0] / quotients[1]
        if len(derivatives) < 2:
            return None
        self._known |= {(known, each.fact.left.args[0]): each for each in derivatives}
        found = self._as(known, limit, x, ratio, self._exactly)
        return found and self._concluded(context, limit, value_in(found), *zeros, found)

    def _exactly(self, near: Context, claim: Term) -> Proof | None:
        """An equation whose denominators are not 0 only near the point."""
        own = (each.claim for each in definedness(near, claim) if each.claim.op == "ne")
        facts = (move(near, rules.have, each, by=self.premise) for each in own if near.covers(each))
        return after(list(filter(None, facts)), partial(self.solver, patiently=True), near, claim)

    def _at_the_reciprocal(self, context: Context, limit: Term) -> Found | None:
        """A limit at ∞ as one at 0, where a derivative may show."""
        near, x = context.approach(limit)
        body = binder(limit)(x)
        if limit.op != "limit_up" or body.op != "mul" or x not in body.args:
            return None
        _, y = near.introduce(Var("y", Domain(), "y"))
        other = body.args[1 - body.args.index(x)].subs({x: 1 / y})
        outer = Op("limit_above", (Lambda((y,), in_lowest_terms(other, y) / y), ZERO))
        found = self._as_a_derivative(context, outer)
        return found and self._composed(context, limit, outer, Lambda((x,), 1 / x), found)

    def _by_bounds(self, context: Context, limit: Term) -> Found | None:
        """Between the two bounds of a cited result."""
        near, x = context.approach(limit)
        body = binder(limit)(x)
        for reason, (lemma, chosen) in self.direct.allowed.lemmas.items():
            parts = lemma.statement.args if lemma.statement.op == "and" else ()
            if reason in self._squeezing:
                continue
            if len(parts) != 2 or not all(each.op in ("le", "lt", "ge", "gt") for each in parts):
                continue
            (below, middle), (again, above) = (
                each.args if each.op in ("le", "lt") else each.args[::-1] for each in parts
            )
            values = match(middle, body, chosen) if middle == again else None
            if values is None or values.keys() != set(lemma.variables):
                continue
            if not (law := self.direct.cite(near, reason, lemma, values)):
                continue
            ends = [Lambda((x,), each.subs(values)) for each in (below, above)]
            self._squeezing.add(reason)  # its bounds may look like what they bound
            try:
                found = self(context, alike(limit, x, ends[0].body))
            finally:
                self._squeezing.remove(reason)
            if found:
                by: list[Tactic] = [partial(after, [law], self.solver), self.premise]
                args = limit, *ends, value_in(found)
                if squeezed := move(context, analysis.squeeze, *args, by=by, reasons=[SQUEEZE]):
                    return squeezed
        return None

    def eventually(self, context: Context, claim: Term) -> Proof | None:
        """A condition that holds near enough to where a variable is going."""
        if claim.op == "or":
            shown = (move(context, rules.have, each, by=self.conditions) for each in claim.args)
            found = next(filter(None, shown), None)
            return after([found], self.solver, context, claim) if found else None
        if claim.op == "not" and claim.args[0].op in RELATIONS:
            gaps = [claim.args[0].args[0] - claim.args[0].args[1]]
        elif claim.op in RELATIONS - {"eq"}:
            gaps = [claim.left - claim.right]
        else:
            return None
        for approach in reversed(context.approaches):
            x, limit = approach.variable, approach.limit
            in_sight = {*approach.before.scope, x}
            if x not in gaps[0].free or not gaps[0].free.keys() <= in_sight:
                continue
            scale = x - limit.ends[0] if limit.ends else x
            for term in (gaps[0], gaps[0] / scale, gaps[0] / scale**2):
                if not (found := self(approach.before, alike(limit, x, term))):
                    continue
                for signed, value in ((term, value_in(found)), (-term, -value_in(found))):
                    if self.conditions(approach.before, value > 0):
                        sign = move(context, analysis.eventually, x, signed, value, by=self.premise)
                        return after([sign], self.solver, context, claim) if sign else None
        return None

    def side_by_side(self, context: Context, claim: Term) -> Iterator[Found]:
        """Equate limits that are known to converge, if their bodies are equal."""
        if claim.op in RELATIONS:
            left, right = ([p for p in opaque_parts(side) if p.op in LIMITS] for side in claim.args)
            for first, second in ((a, b) for a in left for b in right if a.op == b.op):
                same = second.args[0]
                by: list[Tactic] = [self.identities, self.premise]
                args = first, same, same, second
                yield from filter(None, [move(context, analysis.squeeze, *args, by=by)])


def value_in(found: Found) -> Term:
    return found.fact.right.right
