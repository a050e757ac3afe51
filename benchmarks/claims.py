"""`workings claim` beside the usual checks: python benchmarks/claims.py [FILE]"""

from __future__ import annotations

import json
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterable
from itertools import compress
from pathlib import Path
from typing import Any

from workings.notation.claims import from_fields
from workings.notation.reading.domains import DOMAINS
from workings.run.book import check_book
from workings.run.claims import Claims
from workings.run.worker import Stopped, Worker

ROOT = Path(__file__).resolve().parents[1]
SECONDS_EACH = 3


class Usual:
    """One of `usual_checks`, in a process that is stopped when a claim takes too long."""

    def __init__(self, name: str) -> None:
        self.name, self.worker = name, self._started()

    def _started(self) -> Worker:
        worker = Worker("sympy")
        worker.call("site:addsitedir", str(Path(__file__).parent), seconds=60)
        return worker

    def __call__(self, fields: dict[str, Any]) -> tuple[str, float]:
        start = time.perf_counter()
        try:
            accepted = self.worker.call(f"usual_checks:{self.name}", fields, seconds=SECONDS_EACH)
        except Stopped:
            self.worker = self._started()  # not on its clock
            return "unknown", SECONDS_EACH
        return "proved" if accepted else "unknown", time.perf_counter() - start


def row(name: str, claims: list[Any], answers: Iterable[tuple[str, float]]) -> Counter[Any]:
    verdicts, times = zip(*answers, strict=True)
    counts = Counter(
        zip((str(fields["truth"]).lower() for fields in claims), verdicts, strict=True)
    )
    wrong = counts["false", "proved"] + counts["vacuous", "proved"]
    labels = Counter(truth for truth, _ in counts.elements())
    cells = [
        f"{counts['true', 'proved']} of {labels['true']}",
        wrong,
        f"{counts['false', 'refuted']} of {labels['false']}",
        counts["true", "refuted"],
    ]
    print(f"{name:<16}", *(f"{cell:>15}" for cell in cells), end="")
    print(f"{sum(times):>10.1f}{1000 * statistics.median(times):>11.0f}", flush=True)
    return counts


def main() -> int:
    path = Path(sys.argv[1]) if sys.argv[1:] else ROOT / "tests" / "claims" / "corpus.jsonl"
    claims = [json.loads(line) for line in path.read_text(encoding="utf-8-sig").splitlines()]
    print(dict(Counter(fields["truth"] for fields in claims)))
    headings = ["true accepted", "untrue accepted", "false refuted", "true refuted"]
    print(" " * 16, *(f"{each:>15}" for each in headings), "  seconds  median ms")
    check_book(ROOT)  # as after `make site`
    with Claims(ROOT) as judge:

        def ours(fields: dict[str, Any]) -> tuple[str, float]:
            start = time.perf_counter()
            return judge(from_fields(fields)).verdict, time.perf_counter() - start

        answers = list(map(ours, claims))
    counts = row("workings", claims, answers)
    groups = [fields.get("group", "") for fields in claims]
    for group in filter(None, dict.fromkeys(groups)):
        members = [each == group for each in groups]
        row(f"  {group}", list(compress(claims, members)), compress(answers, members))
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "workings", "claim", "--file", path],
        cwd=ROOT,
        stdout=subprocess.DEVNULL,
    )
    whole = time.perf_counter() - start
    # The usual checks cannot read a matrix or a random variable, and would lose unfairly.
    if all(kind in DOMAINS for fields in claims for kind in fields["vars"].values()):
        for name in ("simplify", "equals", "floats"):
            row(name, claims, map(Usual(name), claims))
    print(f"The rows take one claim at a time. `workings claim --file` takes {whole:.1f} s.")
    return int(
        any(
            counts[pair]
            for pair in [("false", "proved"), ("vacuous", "proved"), ("true", "refuted")]
        )
    )


if __name__ == "__main__":
    sys.exit(main())
