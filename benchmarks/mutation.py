"""Mutation of the book: `python -m benchmarks.mutation [SCRIPT ...]`.

Each step, as written, gets one seeded mutant of each kind that applies. Each result loses each
hypothesis and has each domain widened in turn. The search and the kernel judge them alone, with
the refuter off, so the checker accepts no more than is accepted here. A starting
fact has no proof: its mutants meet only the refuter, at its usual patience.

Every survivor then meets the refuter with ten times the points and another seed. The run fails if
one of them is false, or could not be decided. For `--pages`, see page_mutation.py.
"""

from __future__ import annotations

import argparse
import random
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from pathlib import Path

from benchmarks import mutants, page_mutation
from workings.checker.proving import show, show_conditions
from workings.kernel.context import Context
from workings.kernel.derivation import Derivation, Reason, Rule
from workings.kernel.outline import Outline, outline, task
from workings.notation.latex import latex
from workings.notation.plain import plain, plain_prose
from workings.refuter.attack import Outcome, Refuter
from workings.report import describe
from workings.report.reasons import named
from workings.run.layout import course_root, scripts_of
from workings.run.loader import Loader
from workings.run.progress import Progress
from workings.run.worker import WIDTH
from workings.search.find import Search
from workings.search.oracles.counterexamples import hint
from workings.search.reasons import cited, workings_in
from workings.terms.notations import spelled_out
from workings.terms.tree import FORMULAS, Op, Term, same

FALSE, UNDECIDED = "FALSE", "UNDECIDED"


@dataclass(frozen=True)
class Claim:
    """A step, with all that the checker would know on reaching it."""

    context: Context
    refuter: Refuter
    written: Term
    reasons: Sequence[Reason] | None  # None for what is taken without proof
    line: int

    @property
    def goal(self) -> Term:
        return spelled_out(self.written)


@dataclass(frozen=True)
class Mutant:
    kind: str
    place: str
    change: Claim | Derivation
    original: Claim | None = None
    words: str = ""


@dataclass(frozen=True)
class Fate:
    mutant: Mutant
    refuted: bool = False  # rejected, and known to be false
    survived: str = ""  # why it is still true; or FALSE, or UNDECIDED
    points: int = 0  # that agreed, for the survivor's least tried step
    counterexample: str = ""


def _claims(plan: Outline, enclosing: Refuter | None = None) -> Iterator[Claim]:
    working = plan.working
    given = (enclosing.sampler.given if enclosing else ()) + working.hypotheses
    refuter = Refuter(plan.context.scope, given, [each.claim for each in plan.tasks], enclosing)
    for part in plan.parts:
        yield from _claims(part, refuter)
    for step, each, written in zip(working.steps, plan.tasks, working.claims, strict=True):
        reasons = step.reasons if each.truth else None
        yield Claim(each.context, refuter, written, reasons, step.line)


def _is_well_formed(plan: Outline) -> bool:
    is_defined = not plan.flaws and not show_conditions(Search(), plan.setting).stuck
    return is_defined and all(map(_is_well_formed, plan.parts))


def _accepted(claim: Claim) -> bool:
    whole = task(claim.context, claim.goal, on_trust=claim.reasons is None)
    if whole.truth:
        return not show(_search(claim.refuter), whole, claim.reasons or ()).stuck
    outcome = claim.refuter.harder().attack(claim.goal, hint(claim.context.facts, claim.goal))
    is_tried = outcome.counterexample is None and len(outcome.agreed) >= claim.refuter.enough
    return is_tried and not show_conditions(Search(), whole.defined).stuck


@lru_cache(maxsize=1)
def _search(working: Refuter) -> Search:
    """One for the mutants of a working, which share most of their side conditions."""
    return Search()


def mutants_of(root: Path, scripts: Sequence[str] = (), seed: int = 0) -> list[Mutant]:
    loader = Loader(root)
    paths = [path for path in scripts_of(root) if not scripts or path.stem in scripts]
    if missing := set(scripts) - {path.stem for path in paths}:
        raise ValueError(f"there is no script {min(missing)}")
    found: list[Mutant] = []
    for script in map(loader.load, paths):
        if script.problems:
            raise ValueError(f"{script.path.name}: {script.problems[0].message}")
        # A wrong reason is one that the script has used already: plausible, and never circular.
        used: dict[Reason, None] = dict.fromkeys(map(Rule, ("termwise", "last_term")))
        for result in script.results:
            if result.kind == "slip":
                continue
            for working in workings_in(result):
                reasons = (by for step in working.steps for by in step.reasons)
                used |= dict.fromkeys(cited(by) or by for by in reasons if _reusable(by))
            name = f"{script.path.stem}.{loader.names[result]}"
            found += _mutants(result, name, list(used), loader, random.Random(f"{seed} {name}"))
    return found


def _reusable(reason: Reason) -> bool:
    return (
        not reason.args if isinstance(reason, Rule) else getattr(reason, "op", "") not in FORMULAS
    )


def _mutants(
    result: Derivation, name: str, others: list[Reason], loader: Loader, chance: random.Random
) -> Iterator[Mutant]:
    def listed(reasons: Sequence[Reason]) -> str:
        return ", ".join(plain_prose(named(by, loader.names)) for by in reasons)

    for claim in _claims(outline(result)):
        place = f"{name}:{claim.line}"
        for kind, change in mutants.IN_FORMULAS.items():
            if goals := mutants.changed(claim.written, change, claim.context.scope):
                yield Mutant(kind, place, replace(claim, written=chance.choice(goals)), claim)
        if choices := list(mutants.wrong_reasons(claim.reasons or (), others)):
            wrong = chance.choice(choices)
            words = f"by {listed(wrong)}, not {listed(claim.reasons or ())}"
            yield Mutant(mutants.WRONG_REASON, place, replace(claim, reasons=wrong), claim, words)
    for kind, changes in mutants.IN_RESULTS.items():
        for words, changed in changes(result):
            yield Mutant(kind, f"{name}:{result.line}", changed, words=words)


def sampled(everyone: list[Mutant], count: int, seed: int = 0) -> list[Mutant]:
    """About `count` of them, shared equally among the kinds."""
    chance, share = random.Random(seed), -(-count // len(mutants.KINDS))
    kinds = ([each for each in everyone if each.kind == kind] for kind in mutants.KINDS)
    return [each for kind in kinds for each in chance.sample(kind, min(share, len(kind)))]


def fate(mutant: Mutant, seed: int = 0) -> Fate:
    if isinstance(mutant.change, Claim):
        claims = [mutant.change]
    else:
        plan = outline(mutant.change)
        if not _is_well_formed(plan):  # a hypothesis is no longer defined
            return Fate(mutant)
        claims = list(_claims(plan))
    for claim in claims:
        if not _accepted(claim):
            is_same = mutant.kind == mutants.WRONG_REASON
            return Fate(mutant, refuted=not is_same and _plainly_false(claim))
    points = []
    for claim in claims:
        refuter = _patient(claim.refuter, seed)
        outcome = refuter.attack(claim.goal)
        if outcome.counterexample is not None:
            return Fate(mutant, survived=FALSE, counterexample=_witness(claim, outcome))
        if len(outcome.agreed) < refuter.enough:
            return Fate(mutant, survived=UNDECIDED, points=len(outcome.agreed))
        points.append(len(outcome.agreed))
    return Fate(mutant, survived=_why_true(mutant, seed), points=min(points))


def _plainly_false(claim: Claim) -> bool:
    """Whether it fails at one of the refuter's usual points. This shows that the mutants bite."""
    return claim.refuter.fails_at_usual_points(claim.goal)


@cache
def _patient(usual: Refuter, seed: int) -> Refuter:
    return usual.second_opinion(f"survivors {seed}")


def _witness(claim: Claim, outcome: Outcome) -> str:
    return plain_prose(describe.counterexample(claim.goal, claim.refuter.sampler.given, outcome))


def _why_true(mutant: Mutant, seed: int) -> str:
    claim, original = mutant.change, mutant.original
    if not isinstance(claim, Claim) or original is None:
        dropped = mutant.kind != "widened domain"
        return "the hypothesis is not needed" if dropped else "it holds on the wider domain"
    if mutant.kind == mutants.WRONG_REASON:
        kept = [by for by in claim.reasons or () if by in (original.reasons or ())]
        if _accepted(replace(claim, reasons=kept)):
            return "it is algebra, and needs no reason"
        return "the other reason also does the job"
    if claim.goal.op == original.goal.op != "forall":
        pairs = zip(original.goal.args, claim.goal.args, strict=True)
        kept_values = tuple(same(a, b) for a, b in pairs if a != b)
        if not _plainly_false(replace(claim, written=Op("and", kept_values))):
            return "what changed keeps its value"
    return "it is weaker, or had room to spare"


def _shown(each: Fate) -> str:
    mutant = each.mutant
    lines = [f"{mutant.place}, {mutant.kind}: {each.survived} ({each.points} points)"]
    if mutant.words:
        lines.append(mutant.words)
    elif mutant.original and isinstance(mutant.change, Claim):
        lines.append(f"was {plain(latex(mutant.original.written))}")
        lines.append(f"now {plain(latex(mutant.change.written))}")
    return "\n    ".join(filter(None, [*lines, each.counterexample]))


def _table(fates: list[Fate]) -> Iterator[str]:
    row = "{:<20}{:>8}{:>10}{:>13}{:>12}{:>16}".format
    yield row("kind", "mutants", "rejected", "(seen false)", "still true", "false accepted")
    for kind in (*mutants.KINDS, "all"):
        own = [each for each in fates if kind in (each.mutant.kind, "all")]
        ends = Counter(each.survived for each in own)
        true = len(own) - ends[""] - ends[FALSE] - ends[UNDECIDED]
        yield row(kind, len(own), ends[""], sum(each.refuted for each in own), true, ends[FALSE])
    if survivors := [each for each in fates if each.survived]:
        yield "\nSurvivors:"
        for why, count in Counter(each.survived for each in survivors).most_common():
            yield f"{count:6}  {why}"
        points = sorted(each.points for each in survivors)
        yield (
            f"They agreed at {sum(points):,} points, a median of {points[len(points) // 2]} each. "
            "A claim with no variables has one."
        )


@dataclass(frozen=True)
class Trial:
    """Terms cannot be sent to another process, so each makes the same mutants from this."""

    root: Path
    scripts: tuple[str, ...]
    sample: int | None
    seed: int


@cache
def _chosen(trial: Trial) -> list[Mutant]:
    everyone = mutants_of(trial.root, trial.scripts, trial.seed)
    return sampled(everyone, trial.sample, trial.seed) if trial.sample else everyone


def _judged(trial: Trial, place: int) -> tuple[tuple[bool, str, int, str], float]:
    start = time.process_time()
    it = fate(_chosen(trial)[place], trial.seed)
    return (it.refuted, it.survived, it.points, it.counterexample), time.process_time() - start


def main(arguments: Sequence[str] | None = None, root: Path | None = None) -> int:
    parser = argparse.ArgumentParser(
        description="Mutate the book, and see what the prover accepts."
    )
    parser.add_argument("scripts", nargs="*", help="names such as entropy; by default, all")
    parser.add_argument("--sample", type=int, metavar="N", help="about N mutants, of every kind")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--survivors", action="store_true", help="list those that are still true")
    parser.add_argument("--pages", action="store_true", help="mutate pages, and not scripts")
    options = parser.parse_args(arguments)
    if options.sample is not None and options.sample < 1:
        parser.error("--sample must be at least 1")
    if options.pages:
        return page_mutation.main(options.sample, options.seed, options.survivors)
    names = tuple(Path(name).stem for name in options.scripts)
    trial = Trial(root or course_root(), names, options.sample, options.seed)
    try:
        chosen = _chosen(trial)
    except ValueError as error:
        parser.error(str(error))

    fates, seconds = [], time.process_time()
    with ProcessPoolExecutor(WIDTH) as pool, Progress("mutants", len(chosen)) as progress:
        # Neighbours go to one process, since they share their side conditions.
        judged = pool.map(partial(_judged, trial), range(len(chosen)), chunksize=16)
        for mutant, (found, spent) in zip(chosen, judged, strict=True):
            fates.append(Fate(mutant, *found))
            seconds += spent
            progress.advance(mutant.place)
    failed = [each for each in fates if each.survived in (FALSE, UNDECIDED)]
    for each in [each for each in fates if each.survived] if options.survivors else failed:
        print(_shown(each))
    print(*_table(fates), f"{seconds:.0f} s of CPU.", sep="\n")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
