"""What a true step lacks: a condition, a reason, or a law for some part of its line."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from workings.checker.library import Library
from workings.kernel.context import Context, Goal
from workings.kernel.derivation import Derivation, Step
from workings.kernel.normal import canonical
from workings.kernel.outline import Task
from workings.refuter.attack import Refuter
from workings.report import failures
from workings.report.reasons import Names
from workings.report.records import is_page
from workings.search.auto import unmatched
from workings.search.find import Finding, Search, identity
from workings.search.reasons import AUTO, Allowed, citations, cited
from workings.terms.build import ForAll, Ne, indicator
from workings.terms.linear import invertible
from workings.terms.notations import spelled_out
from workings.terms.tree import Op, Term, subterms


def advice(
    result: Derivation, step: Step, goal: Goal, finding: Finding, library: Library, is_tried: bool
) -> str:
    """With `is_tried`, the refuter could decide the step at enough points."""
    lacking = {by: each for by, each in finding.missed.items() if by not in finding.applied}
    written = [by for by in step.reasons if by != AUTO]
    names, search = _whole_book(result, library)
    # A display has been offered the whole book already.
    better = finding if is_page(result.file) else search.find(goal, [*written, AUTO])
    sentences = [failures.needs(by, lacking[by], names) for by in written if by in lacking][:1]
    sentences = sentences or [failures.no_proof(is_tried, AUTO in step.reasons)]
    if better.proof:
        new = [by for by in better.reasons if identity(by) not in map(identity, written)]
        keeps_all = bool(written) and len(better.reasons) - len(new) == len(written)
        sentences.append(failures.would_do(new if keeps_all else better.reasons, keeps_all, names))
        sentences += failures.found_in(new, result.file, names)
        return " ".join(sentences)
    if not lacking.keys() & set(written):
        idle = [by for by in written if cited(by) and by not in finding.applied]
        sentences += [failures.no_match(by, names) for by in idle]
        sentences.append(failures.unmatched(unmatched(Allowed(written).opened(goal.claim))))
        nearly = finding.missed or better.missed
        sentences += [failures.one_use_needs(by, each, names) for by, each in nearly.items()][:1]
    return " ".join(sentences)


def for_convergence(result: Derivation, goal: Goal, library: Library) -> str:
    """The results from which a limit's convergence would follow, if there are any."""
    if is_page(result.file):
        return ""
    names, search = _whole_book(result, library)
    found = [by for by in search.find(goal, [AUTO]).reasons if cited(by)]
    sentences = [
        failures.would_do(found, True, names),
        *failures.found_in(found, result.file, names),
    ]
    return " ".join(sentences) if found else ""


def for_definedness(written: Iterable[Term], task: Task, search: Search, refuter: Refuter) -> str:
    """The hypotheses that a display lacks, if it is only undefined somewhere."""
    lacking: list[Term] = []
    squares = (
        each.args[0] for term in written for each in _written_parts(term) if each.op == "inverse"
    )
    inverses = {canonical(Ne(indicator(spelled_out(it)), 0)): it for it in map(invertible, squares)}
    for goal in task.defined:
        context = goal.context.assume(*map(spelled_out, lacking))
        if goal.claim.op != "converges" and not search.conditions(context, goal.claim):
            goal = replace(goal, claim=inverses.get(canonical(goal.claim), goal.claim))
            if goal.unless is not None or (needed := _from_outside(goal, task.context)) is None:
                return ""
            lacking.append(needed)
    given = (*refuter.sampler.given, *map(spelled_out, lacking))
    mended = Refuter(task.context.scope, given, [task.claim])
    if not lacking or not mended.satisfiable(False):
        return ""
    is_false = mended.attack(task.claim).counterexample is not None
    return "" if is_false else failures.given_would_do(lacking)


def _written_parts(term: Term) -> Iterator[Term]:
    for part in subterms(term, under_binders=True):
        yield part
        if isinstance(part, Op) and part.definition:
            yield from _written_parts(part.definition.written)


def _from_outside(goal: Goal, outer: Context) -> Term | None:
    """A condition on a typical term of a sum, as one on all of them."""
    claim = goal.claim
    for var in reversed([each for each in goal.context.scope if each not in outer.scope]):
        facts = [each.args for each in goal.context.facts if each.op == "le"]
        los, his = [lo for lo, it in facts if it == var], [hi for it, hi in facts if it == var]
        if var in claim.free and not (los and his):
            return None
        claim = ForAll(claim, (var, los[0], his[0])) if var in claim.free else claim
    return claim


def _whole_book(result: Derivation, library: Library) -> tuple[Names, Search]:
    names = library.whole_book() or library.names
    citable = [each for each in names if isinstance(each, Derivation) and _may_cite(result, each)]
    return names, Search(lambda: citable)


def _may_cite(result: Derivation, other: Derivation) -> bool:
    """Not a slip, nor what comes later in the same script, nor what rests on `result`."""
    if other.kind == "slip" or (other.file == result.file and other.line >= result.line):
        return False
    seen, waiting = set(), [other]
    while waiting:
        if (each := waiting.pop()) not in seen:
            seen.add(each)
            waiting += citations(each)
    return result not in seen
