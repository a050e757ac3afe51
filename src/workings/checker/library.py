"""What a result may draw on."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from workings.kernel.derivation import Derivation
from workings.report.reasons import Names
from workings.report.records import Result, Status


@dataclass
class Library:
    names: Names
    files: Mapping[str, str] = field(default_factory=dict)  # as a message should show them
    checked: dict[Derivation, Result] = field(default_factory=dict)
    # What `auto` may cite for a result, if it stands.
    before: Callable[[Derivation], Sequence[Derivation]] = lambda result: ()
    # Everything that a failed step might have cited; asked for only when one fails.
    whole_book: Callable[[], Names] = dict
    on_step: Callable[[int], None] = lambda line: None  # told of each step before it is checked
    evidence: Path | None = None  # the folder for a proof that the refuter contradicts
    usable: tuple[Status, ...] = ("proved", "starting fact")  # with no reason named

    def citable(self, result: Derivation) -> list[Derivation]:
        records = ((each, self.checked.get(each)) for each in self.before(result))
        return [each for each, it in records if it and it.status in self.usable]
