"""The reasons that a search may use, sorted by kind."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from workings.kernel.derivation import Derivation, Instance, Reason, Rule
from workings.search.matching import Lemma, Values, lemma_of
from workings.terms.notations import spelled_out
from workings.terms.tree import FORMULAS, Definition, Op, Term, unfold

AUTO = Rule("auto")
DIFFERENTIATE = Rule("differentiate")
TERMWISE = Rule("termwise")
LAST_TERM = Rule("last_term")
SWAP_SUMS = Rule("swap_sums")
SIFT = Rule("sift")
# These need not be cited: the page names them where they were used.
LIMIT_LAWS = Rule("limit_laws")
DIFFERENCE_QUOTIENT = Rule("difference_quotient")
IN_NUMBERS = Rule("in_numbers")
SQUEEZE = Rule("squeeze")
TELESCOPE = Rule("telescoping_series")
FUNDAMENTAL_THEOREM = Rule("fundamental_theorem")
SUBSTITUTION = Rule("substitution")
IN_PIECES = Rule("in_pieces")
SIGN_OF_DERIVATIVE = Rule("sign_of_derivative")
UNASKED = (
    SIGN_OF_DERIVATIVE,
    LIMIT_LAWS,
    DIFFERENCE_QUOTIENT,
    IN_NUMBERS,
    SQUEEZE,
    TELESCOPE,
    FUNDAMENTAL_THEOREM,
    SUBSTITUTION,
    IN_PIECES,
)
SIGNS = Rule("signs")  # only `auto` gives it
SHIFT, SPLIT = Rule("shift"), Rule("split")  # nobody gives these: a range may always be changed


class Allowed:
    def __init__(self, reasons: Sequence[Reason]) -> None:
        self.rules = {by.name: by for by in reasons if isinstance(by, Rule)}
        terms = [by for by in reasons if isinstance(by, Op)]
        self.calls = {by.definition: by for by in terms if by.definition}
        self.definitions = frozenset(self.calls)
        self.remarks = {by: self.opened(spelled_out(by)) for by in terms if by.op in FORMULAS}
        self.lemmas: dict[Reason, tuple[Lemma, Values]] = {}
        for by in reasons:
            if result := cited(by):
                chosen = by.values.items() if isinstance(by, Instance) else ()
                values = {var: self.opened(spelled_out(value)) for var, value in chosen}
                self.lemmas[by] = lemma_of(result, self.definitions), values

    def __contains__(self, rule: Rule) -> bool:
        return rule.name in self.rules

    def opened(self, term: Term) -> Term:
        return unfold(term, self.definitions)

    def opened_in(self, *terms: Term) -> list[Reason]:
        """The definitions among these reasons that opening `terms` would use."""
        found: dict[Reason, None] = {}
        for meaning in (each for term in terms for each in term.definitions):
            if meaning in self.calls and self.calls[meaning] not in found:
                found |= dict.fromkeys([self.calls[meaning], *self.opened_in(meaning.body)])
        return list(found)


def call_of(meaning: Definition) -> Op:
    """A definition as a reason."""
    return Op("call", meaning.parameters + meaning.hidden, meaning, bare=True)


def cited(reason: Reason) -> Derivation | None:
    result = reason.result if isinstance(reason, Instance) else reason
    return result if isinstance(result, Derivation) else None


def workings_in(result: Derivation) -> Iterator[Derivation]:
    yield result
    for part in result.parts:
        yield from workings_in(part)


def reasons_of(result: Derivation) -> Iterator[Reason]:
    return (by for each in workings_in(result) for step in each.steps for by in step.reasons)


def citations(result: Derivation) -> list[Derivation]:
    return list(dict.fromkeys(filter(None, map(cited, reasons_of(result)))))
