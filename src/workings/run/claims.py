"""Deciding claims within a time limit, and only on results that the book has proved."""

from __future__ import annotations

import threading
from pathlib import Path

from workings.notation.claims import SECONDS, Claim
from workings.report.records import Decision, Status
from workings.run.book import check_book
from workings.run.library import bare
from workings.run.pool import Team
from workings.run.worker import Stopped

START_SECONDS = 30


class Claims:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.team = Team("workings.run.deciding")
        self.checking = threading.Lock()
        self.statuses: dict[tuple[Path, str], Status] = {}
        self.barred: frozenset[str] = frozenset()

    def __enter__(self) -> Claims:
        return self

    def __exit__(self, *_: object) -> None:
        self.team.stop()

    def __call__(self, claim: Claim) -> Decision:
        """Raises Unreadable for a claim that cannot be read."""
        claim.terms()
        while True:
            verdict = self._attempt(claim)
            unproved = {name for name, path in verdict.uses.items() if not self._sound(name, path)}
            if not unproved:
                return verdict
            self.barred |= unproved

    def _attempt(self, claim: Claim) -> Decision:
        try:
            verdict: Decision = self.team.submit(
                "workings.run.deciding:decide",
                claim,
                self.root,
                self.barred,
                seconds=START_SECONDS,
            ).result()
        except Stopped as stopped:
            why = stopped.why(f"was not decided within {SECONDS} s", "crashed the checker")
            return Decision("unknown", f"It {why}.")
        return verdict

    def _sound(self, name: str, script: Path) -> bool:
        """A script is checked when a proof first cites it, so most of the book never need be."""
        key = (script, bare(name))
        with self.checking:
            if key not in self.statuses:
                for result in check_book(self.root, [script]).results:
                    self.statuses[script, bare(result.name)] = result.status
        return self.statuses.setdefault(key, "unknown") in ("proved", "starting fact")
