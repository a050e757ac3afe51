"""A report as a site shows it, where a display that is not false may go out with a mark."""

from collections.abc import Iterable
from dataclasses import replace

from workings.report.records import Problem, Report, Result

_STANDING = ("definition", "proved", "assumed", "tested", "not checked")


def weakest(statuses: Iterable[str]) -> str:
    """What can be said of several statements together."""
    return max(statuses, key=lambda it: _STANDING.index(it) if it in _STANDING else len(_STANDING))


def tolerating(problems: Iterable[Problem]) -> list[Problem]:
    return [replace(each, warning=True) if each.is_tolerated else each for each in problems]


def as_published(report: Report) -> Report:
    results = (_marked(each) for each in report.results if each.working.statement)
    return replace(report, results=tuple(results), problems=tuple(tolerating(report.problems)))


def _marked(result: Result) -> Result:
    """Why it failed is for its author, and no step of it keeps a reason that might mislead."""
    if result.mark is None:
        return result
    return replace(without_reasons(result), status=result.mark)


def without_reasons(result: Result) -> Result:
    steps = (replace(it, reasons=(), failure="", conditions=()) for it in result.working.steps)
    return replace(result, working=replace(result.working, steps=tuple(steps)), uses=())
