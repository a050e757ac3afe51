"""Checking a page's displays, and keeping each verdict, so that one edit costs one check."""

from __future__ import annotations

from collections import Counter
from dataclasses import fields, is_dataclass, replace

from workings.checker.library import Library
from workings.checker.result import check
from workings.kernel.derivation import Derivation
from workings.pages.sheet import Sheet
from workings.report.published import without_reasons
from workings.report.records import FAILED, NOT_CHECKED, Problem, Result, is_page
from workings.run.cache import Cache
from workings.run.library import renamed
from workings.run.reads import digest
from workings.terms.tree import Definition


class Displays:
    """Serves one page, in order. A verdict stands while the displays that it cites do."""

    def __init__(self, library: Library, sheet: Sheet, cache: Cache, fresh: bool) -> None:
        self.library, self.sheet, self.cache, self.fresh = library, sheet, cache, fresh
        self._signatures: dict[int, tuple[str, object]] = {}  # by id, which the object keeps alive
        self._has_failed = False

    def check(self, result: Derivation) -> tuple[Result, list[Problem]]:
        checked, signature = self.library.checked, self._signature(result)
        earlier = {
            f"{self._signature(each)} {record.standing}": record.name
            for each, record in checked.items()
            if is_page(each.file)
        }
        if kept := not self.fresh and self.cache.get(signature):
            record, cited = kept
            if cited.keys() <= earlier.keys():
                names = {name: earlier[each] for each, name in cited.items()}
                return self._moved(renamed(record, names), result), []
            if self._has_failed:  # what it cited is being mended, and a search would be slow
                return replace(self._moved(record, result), status="blocked", uses=()), []
        record, problems = self._judged(result)
        problems = _without_idle_warnings(problems, len(result.steps))
        self._has_failed |= record.status in FAILED and record.mark is None
        if not problems and record.status not in FAILED:
            cited = {each: name for each, name in earlier.items() if name in record.uses}
            self.cache.put(signature, {}, (record, cited))
        return record, problems

    def _judged(self, result: Derivation) -> tuple[Result, list[Problem]]:
        record, problems = check(result, self.library)
        if result in self.sheet.tested and record.standing in ("proved", "tested"):
            return replace(without_reasons(record), status="tested", mark=None), []
        if record.mark == "tested" and not self.sheet.tested.isdisjoint(self.library.checked):
            # Only now, so that what has a proof of its own never rests on a test.
            trusting = replace(self.library, usable=(*self.library.usable, "tested"))
            record, problems = check(result, trusting)
        if record.status == "refuted" and (why := self.sheet.doubts.get(result)):
            record, problems = replace(record, status="blocked", mark=NOT_CHECKED), []
        elif record.status == "blocked" and not problems:
            why = "it cites a result that does not stand"
        elif record.mark == "tested":
            remedy = "To publish it as tested, put `::: tested` before the display."
            return record, [replace(it, message=f"{it.message}\n  {remedy}") for it in problems]
        else:
            return record, problems
        message = f"{record.name} is blocked, since {why}"
        return record, [Problem(record.file, record.line, message, is_tolerated=True)]

    def _moved(self, record: Result, result: Derivation) -> Result:
        pairs = zip(record.working.steps, result.steps, strict=True)
        steps = tuple(replace(old, line=new.line) for old, new in pairs)
        working = replace(record.working, steps=steps)
        return replace(record, name=self.library.names[result], line=result.line, working=working)

    def _signature(self, thing: object) -> str:
        """All that it says, and nothing of where on the page it stands."""
        if isinstance(thing, tuple):
            return f"({','.join(map(self._signature, thing))})"
        if not is_dataclass(thing):
            return repr(thing)
        if id(thing) not in self._signatures:
            parts = [getattr(thing, each.name) for each in fields(thing) if each.name != "line"]
            if isinstance(thing, Definition | Derivation):
                name = self.library.names.get(thing)
                if not is_page(thing.file):  # the scripts are part of the cache's version
                    parts = [thing.file, name]
                elif isinstance(thing, Definition):
                    parts.append(name)
            text = type(thing).__name__ + self._signature(tuple(parts))
            self._signatures[id(thing)] = digest(text.encode()), thing
        return self._signatures[id(thing)][0]


def _without_idle_warnings(problems: list[Problem], steps: int) -> list[Problem]:
    """A `by` is offered to every step of its display, and is needless only if none takes it."""
    times = Counter(each.message for each in problems if each.warning)
    warnings = {it.message: it for it in reversed(problems) if times[it.message] == steps}
    return [*(each for each in problems if not each.warning), *warnings.values()]
