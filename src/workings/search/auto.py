"""Choosing reasons: lists of them to attempt, from the likeliest and cheapest on."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache, partial
from typing import NamedTuple

from workings.kernel.context import Context, Goal
from workings.kernel.derivation import Derivation, Reason
from workings.kernel.derivatives import stated_derivative
from workings.kernel.normal import canonical
from workings.search.conditions import Conditions
from workings.search.matching import Lemma, heads, lemma_of, opaque_parts
from workings.search.reasons import (
    DIFFERENTIATE,
    LAST_TERM,
    SIFT,
    SIGNS,
    SWAP_SUMS,
    TERMWISE,
    call_of,
    reasons_of,
)
from workings.search.simplify.derivatives import gives_a_value, has_derivative
from workings.terms.build import And
from workings.terms.notations import PROBABILITIES
from workings.terms.tree import Definition, Term, substitute, subterms, unfold

Results = Callable[[], Sequence[Derivation]]  # those that may be cited, asked for when needed
MAX_LEMMAS = 8  # that are instantiated together
_INVERTIBLE = {"log", "exp", "pow"}
_SUM_RULES = [TERMWISE, LAST_TERM, SWAP_SUMS, SIFT]


class Plan(NamedTuple):
    reasons: list[Reason]
    simplifying: bool = False


def plans(goal: Goal, results: Results, conditions: Conditions) -> Iterator[Plan]:
    """Three rounds, each with the fewest definitions open first. The proof says what it used."""
    context, claim = goal.context, goal.claim
    yield Plan([])
    results = cache(partial(_worth_trying, results, PROBABILITIES in context.scope))
    openings = _openings(claim, context)
    settings = [_Setting(context, claim, each, results) for each in openings]
    # Instantiate the lemmas that speak of just what the step changes.
    for each in settings:
        yield Plan(each.opened)
        if each.is_about_indices:  # its sums must be simplified before anything will match
            yield Plan(each.rules, simplifying=True)
        yield Plan(each.rules)
        yield Plan([*each.rules, *each.exact])
        if has_derivative(claim) and not each.opened:  # as people do: simplify, then differentiate
            values = (it for it in reversed(results()) if _gives_a_value_in(claim, it.claim))
            yield from (Plan([it, *each.rules], simplifying=True) for it in values)
    # What was shown of these very things, under these hypotheses, may be all that is lacking.
    at_hand = [each for each in results() if each.given and _is_at_hand(each, context)]
    yield Plan([*at_hand[-MAX_LEMMAS:]])
    # Simplify with all the lemmas. One may be about definitions that the claim writes out.
    everything = _beneath(m for result in results() for m in result.claim.definitions)
    for opened in [openings[0], everything | openings[-1]][0 if claim.definitions else 1 :]:
        yield Plan([*_Setting(context, claim, opened, results).everything, SIGNS], simplifying=True)
    # Instantiate the lemmas that bring in new terms too.
    for each in settings:
        yield Plan([*each.rules, *each.remarks(conditions), *each.related])
        # Many instances at once can be more than the solver can take.
        yield from (Plan([*each.rules, lemma]) for lemma in each.exact)


def _is_at_hand(result: Derivation, context: Context) -> bool:
    return context.covers(result.claim) and {*result.hypotheses} <= {*context.facts}


def _gives_a_value_in(claim: Term, statement: Term) -> bool:
    return (
        gives_a_value(statement) and statement.left.definitions.keys() <= claim.definitions.keys()
    )


def _worth_trying(results: Results, has_probabilities: bool) -> list[Derivation]:
    apt = (each for each in results() if has_probabilities or PROBABILITIES not in each.variables)
    return [each for each in apt if not _is_routine(each)]


@lru_cache(maxsize=5_000)
def _is_routine(result: Derivation) -> bool:
    """An identity in sums that the rules alone give is found sooner than it is matched."""
    claim, reasons = result.claim, list(reasons_of(result))
    return (
        result.kind == "theorem"
        and claim.op in ("eq", "forall")
        and "sum" in claim.shape.operations
        and not (claim.definitions or result.parts)
        and all(by in (SWAP_SUMS, SIFT, DIFFERENTIATE) for by in reasons)
    )


def _openings(claim: Term, context: Context) -> list[frozenset[Definition]]:
    """Sets of definitions to open: none, one, those that the step changes, and then more."""
    changed = [m for part in _changed(claim) if (m := getattr(part, "definition", None))]
    changed = [meaning for meaning in claim.definitions if meaning in changed]
    found = [frozenset(), *(frozenset({meaning}) for meaning in changed)]
    found += [frozenset(changed), frozenset(claim.definitions), _beneath(claim.definitions)]
    found.append(_beneath(And(claim, *context.facts).definitions))
    return list(dict.fromkeys(found))


def _beneath(definitions: Iterable[Definition]) -> frozenset[Definition]:
    own = frozenset(definitions)
    return own.union(*(_beneath(each.body.definitions) for each in own))


def _atoms(term: Term) -> set[Term]:
    return {canonical(part) for part in opaque_parts(term, under_binders=True) if heads(part)}


def _changed(claim: Term) -> set[Term]:
    """The opaque terms that are on one side only."""
    if len(claim.args) != 2 or claim.op == "and":
        return _atoms(claim)
    return _atoms(claim.args[0]) ^ _atoms(claim.args[1])


def unmatched(claim: Term) -> list[Term]:
    """The outermost terms of `claim`, as written, that have no like on its other side."""
    changed = _changed(claim)
    parts = [part for part in opaque_parts(claim) if canonical(part) in changed]
    inner = {each for part in parts for arg in part.args for each in subterms(arg)}
    return [part for part in dict.fromkeys(parts) if part not in inner]


class _Setting:
    """A claim with some definitions open, and the reasons that then look promising."""

    def __init__(
        self, context: Context, claim: Term, opened: frozenset[Definition], results: Results
    ) -> None:
        self.context, self.definitions, self.results = context, opened, results
        self.claim = unfold(claim, opened)
        self.known = unfold(And(claim, *context.facts), opened)
        in_order = sorted(opened, key=lambda each: (each.file, each.line, each.latex))
        self.opened: list[Reason] = list(map(call_of, in_order))
        # To solve a hypothesis such as log x = y, the laws must be matched to its terms too.
        self.equations = [it for it in context.facts if it.op == "eq" and heads(it) & _INVERTIBLE]

    @property
    def rules(self) -> list[Reason]:
        found = list(self.opened)
        if heads(self.claim) & {"sum", "product"}:
            found += _SUM_RULES
        if has_derivative(self.claim):
            found += [DIFFERENTIATE, *self._derivatives()]
        return found

    @property
    def is_about_indices(self) -> bool:
        """Whether it has an expectation, or sums of sums or of indicators, as gradients do."""
        summations = (each for each in subterms(self.claim, under_binders=True) if each.op == "sum")
        inside = {op for each in summations for op in each.args[0].shape.operations}
        is_nested = not inside.isdisjoint(("sum", "indicator"))
        return not self.claim.definitions and (is_nested or PROBABILITIES in self.claim.free)

    def _derivatives(self) -> list[Derivation]:
        known = ((stated_derivative(each), each) for each in reversed(self.results()))
        return list({law[0]: r for law, r in known if law and r.claim.op == "eq"}.values())

    @property
    def everything(self) -> list[Reason]:
        others = [each for each in self.results() if not stated_derivative(each)]
        return [*self.opened, *_SUM_RULES, DIFFERENTIATE, *self._derivatives(), *others]

    @property
    def exact(self) -> list[Derivation]:
        """The results that speak of what the step changes, and of nothing new."""
        return [result for new, _, result in self._ranking if not new][:MAX_LEMMAS]

    @property
    def related(self) -> list[Derivation]:
        return [result for _, _, result in self._ranking][:MAX_LEMMAS]

    @cached_property
    def _ranking(self) -> list[tuple[int, int, Derivation]]:
        in_sight, fits = heads(self.known), []
        for result in self.results():
            lemma = lemma_of(result, self.definitions)
            if lemma.heads and lemma.heads <= in_sight and (fit := self._fit(lemma)):
                fits.append((*fit, result))
        return sorted(fits, key=lambda fit: (fit[0] + fit[1], fit[0]))

    def _fit(self, lemma: Lemma) -> tuple[int, int] | None:
        """Of its best instance: how many new terms it has, and minus how many changed ones."""
        both = And(self.claim, *self.equations)
        targets = list(dict.fromkeys(opaque_parts(both, under_binders=True)))
        known = _atoms(self.known)
        changed = _changed(self.claim).union(*map(_atoms, self.equations))
        instances = (
            _atoms(substitute(lemma.statement, values)) for values in lemma.proposals(targets, {})
        )
        fits = [(len(each - known), -len(each & changed)) for each in instances if each & changed]
        return min(fits, default=None)

    def remarks(self, conditions: Conditions) -> list[Reason]:
        """The equations to solve, and the sign of each term in the claim that has one."""
        found: list[Reason] = list(self.equations)
        for part in dict.fromkeys(subterms(self.claim)):
            if heads(part) and part in opaque_parts(part) and part.op != "forall":
                remarks = (part > 0, part >= 0, part < 0, part <= 0)
                found += [*filter(lambda each: conditions(self.context, each), remarks)][:1]
        return found
