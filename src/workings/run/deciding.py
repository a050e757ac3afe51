"""The worker's side of deciding a claim."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from workings.checker import claim as checker
from workings.kernel.derivation import Derivation
from workings.notation.claims import SECONDS, Claim
from workings.report.records import Decision
from workings.run.layout import evidence_folder
from workings.run.library import settled
from workings.run.loader import Loader
from workings.run.worker import announce

LOAD_SECONDS = 30


def decide(claim: Claim, root: Path, barred: frozenset[str]) -> Decision:
    """Draw on the book at `root`, except for the results named in `barred`."""
    announce(None, SECONDS)
    return checker.decide(claim, lambda: _usable(root, barred), evidence_folder(root))


@cache
def _usable(root: Path, barred: frozenset[str]) -> Mapping[Derivation, str]:
    return {each: name for each, name in results_of(root).items() if name not in barred}


@cache
def results_of(root: Path) -> Mapping[Derivation, str]:
    announce(None, LOAD_SECONDS)
    loader = Loader(root)
    found = loader.results_in(loader.paths)
    announce(None, SECONDS)
    lemmas = {
        each: loader.full_name(path, each)
        for path in loader.lemmas.topics
        for each in loader.scripts[path].results
    }
    names = {each: loader.names[each] for each in found if each not in lemmas}
    called = settled(lemmas.values(), set(names.values()))
    names |= {each: called[name] for each, name in lemmas.items()}
    # The shortest statements first, so that a law is cited before an exercise that restates it.
    found.sort(key=lambda each: each.statement.shape.size)
    return {each: names[each] for each in found if each.kind in ("theorem", "starting fact")}
