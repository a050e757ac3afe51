"""The verdict on one claim, which comes with no reasons."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from fractions import Fraction
from pathlib import Path

from workings.checker.proving import Shown, save_queries, show_in_any_way
from workings.kernel.context import Context
from workings.kernel.derivation import Derivation
from workings.kernel.outline import Task, task
from workings.notation.claims import Claim
from workings.notation.latex import latex
from workings.notation.plain import plain, plain_prose
from workings.notation.reading.links import ONLY_SUFFICES, only_suffices
from workings.refuter.attack import Outcome, Refuter
from workings.refuter.numbers import Value
from workings.refuter.sample import Sample
from workings.report import describe, failures
from workings.report.reasons import Names
from workings.report.records import Decision
from workings.report.working import working_of
from workings.search.find import Search
from workings.search.oracles.counterexamples import hint
from workings.search.reasons import AUTO
from workings.terms.build import And, Eq, Piecewise, integers, variable
from workings.terms.tree import FALSE, ZERO, Lambda, Num, Op, Term, Var, substitute

Book = Callable[[], Mapping[Derivation, str]]  # the results that may be cited, and their names


def decide(text: Claim, book: Book, evidence: Path) -> Decision:
    """`evidence` is the folder for a proof that the refuter contradicts."""
    (variables, given, claim), (*_, written) = text.terms(), text.written()
    refuter = Refuter(variables, given, [claim])
    outcome = refuter.attack(claim)
    if outcome.counterexample is not None:
        return _refuted(claim, given, outcome)
    is_met = refuter.satisfiable(True) or refuter.harder().satisfiable(True)
    shown = prove(variables, given, claim if is_met else FALSE, book)
    if shown and not is_met:
        return Decision("vacuous", "No point meets the hypotheses.", uses=_uses(shown, book))
    if shown and len(outcome.agreed) >= refuter.enough:
        return _proved(written, claim, shown, book)
    patient = refuter.harder()
    outcome = patient.attack(claim)
    if outcome.counterexample is not None:
        bug = shown and failures.contradicted(save_queries(shown, evidence, "claim"))
        return _refuted(claim, given, outcome, bug or "")
    if shown and len(outcome.agreed) >= refuter.enough:
        return _proved(written, claim, shown, book)
    # Z3 comes last, since it can spend all the time that is left.
    whole = _task(variables, given, claim)
    conditions = (each.claim for each in whole.defined if each.context == whole.context)
    hinted = refuter.attack(claim, hint(whole.context.facts, And(*conditions, claim)))
    if hinted.counterexample is not None:
        return _refuted(claim, given, hinted)
    if not is_met:
        return Decision("unknown", "No point was found that meets the hypotheses.")
    if ties := patient.ties(claim):
        return _tie(claim, given, ties[0], book)
    if beyond := failures.out_of_scope(claim):
        return Decision("unknown", beyond)
    if len(outcome.agreed) < refuter.enough:
        return Decision("unknown", "It could be evaluated at too few points.")
    return Decision("unknown", "It is true at every point tried, but no proof was found.")


def prove(variables: list[Var], given: tuple[Term, ...], claim: Term, book: Book) -> Shown | None:
    """The search and the kernel alone, with no refuter."""
    search = Search(lambda: list(book()))
    shown = show_in_any_way(search, _task(variables, given, claim), [AUTO])
    return None if shown.stuck else shown


def _task(variables: list[Var], given: tuple[Term, ...], claim: Term) -> Task:
    return task(Context().declare(variables).assume(*given), claim)


def _uses(shown: Shown, book: Book) -> dict[str, Path]:
    cites = [each for theorem in shown.theorems for each in theorem.cites]
    return {book()[each]: Path(each.file) for each in cites}


def _proved(written: Term, claim: Term, shown: Shown, book: Book) -> Decision:
    names: Names = {each: book()[each] for proved in shown.theorems for each in proved.cites}
    working = tuple(working_of(claim, shown.proofs[-1], names))
    if written != claim and (first := f"  {plain(latex(written))}") != working[0]:
        working = (first, "that is,", *working)
    return Decision("proved", uses=_uses(shown, book), working=working)


def _refuted(claim: Term, given: tuple[Term, ...], outcome: Outcome, more: str = "") -> Decision:
    assert outcome.counterexample is not None
    if only_suffices(claim):
        return Decision("unknown", f"{ONLY_SUFFICES.capitalize()}.")
    why = f"{plain_prose(describe.counterexample(claim, given, outcome))} {more}".strip()
    return Decision("refuted", why, describe.witness(outcome.counterexample))


def _tie(claim: Term, given: tuple[Term, ...], point: Sample, book: Book) -> Decision:
    """Numbers cannot show that two inexact sides are equal, but the kernel may."""
    why = plain_prose(describe.counterexample(claim, given, Outcome(point)))
    shown = prove([], (), substitute(Op("eq", claim.args), _as_terms(point)), book)
    if shown is None:
        return Decision("unknown", f"Its sides may be equal, or only very close. {why}")
    return Decision("refuted", why, describe.witness(point), _uses(shown, book))


def _as_terms(point: Sample) -> dict[Var, Term]:
    def number(x: Value) -> Term:
        return Num(Fraction(str(x)))

    terms: dict[Var, Term] = {}
    for var, x in point.items():
        if var.index:
            indices = tuple(variable(f"i{place}", integers()) for place in range(len(var.index)))
            entries = describe.entries(var, x, point)
            cases = [(number(y), And(*map(Eq, indices, at))) for at, y in entries]
            terms[var] = Lambda(indices, Piecewise(*cases, (0, True)) if cases else ZERO)
        else:
            terms[var] = number(x)
    return terms
