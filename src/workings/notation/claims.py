"""A claim as a user gives it, and the verdict that comes back."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from workings.notation.explicit import explicit
from workings.notation.reading.declaring import declare
from workings.notation.reading.errors import Unreadable
from workings.notation.reading.grammar import for_each_index, parse
from workings.notation.reading.lets import settings
from workings.notation.reading.names import Scope
from workings.notation.reading.outcomes import of_wholes
from workings.notation.ties import first_tie
from workings.terms.notations import OUTCOME, OUTCOME_COUNT, SPACE, spelled_out, supposed
from workings.terms.tree import Term, Var, variables

SECONDS = 10  # for one claim
MAX_VARIABLES = 30
MAX_HYPOTHESES = 30


@dataclass(frozen=True)
class Claim:
    text: str
    declarations: Mapping[str, str]
    given: Sequence[str] = ()

    def terms(self) -> tuple[list[Var], tuple[Term, ...], Term]:
        """The variables, the hypotheses and the claim, spelled out for the checks."""
        declared, given, goal = self.written()
        given, goal = supposed(given, goal), spelled_out(goal)
        found = [*dict.fromkeys([*declared, *variables(*given, goal)])]
        for own in (*SPACE, OUTCOME):
            if own in found and any(
                own.name == text.split("[")[0].strip() for text in self.declarations
            ):
                raise Unreadable(f"{own.name} is a name of the sample space: choose another")
        return found, given, goal

    def written(self) -> tuple[list[Var], tuple[Term, ...], Term]:
        """The same as they were typed, for printing."""
        if len(self.declarations) > MAX_VARIABLES or len(self.given) > MAX_HYPOTHESES:
            limits = f"{MAX_VARIABLES} variables and {MAX_HYPOTHESES} hypotheses"
            raise Unreadable(f"a claim may have at most {limits}")
        found = declare(self.declarations)
        scope = found.scope
        given = [*found.hypotheses, *(for_each_index(_read(it, scope), scope) for it in self.given)]
        goal = of_wholes(_read(self.text, scope, given))
        if why := first_tie([goal], given):
            raise Unreadable(why)
        named = (each for each in found.new.values() if each.op != "call")
        declared = [var for var in variables(*named) if var != OUTCOME]
        return declared, tuple(given), goal

    def reading(self) -> str:
        declared, given, goal = self.written()
        read = explicit(goal) + (", given " + "; ".join(map(explicit, given)) if given else "")
        return read + ", on a finite sample space" * (OUTCOME_COUNT in declared)


def _read(text: str, scope: Scope, given: Sequence[Term] = ()) -> Term:
    try:
        return parse(text, scope, given)
    except Unreadable as error:
        raise Unreadable(error.pointing_into(text)) from None


def from_options(text: str, lets: Sequence[str], given: Sequence[str]) -> Claim:
    declarations, hypotheses = settings(lets)
    return Claim(text, declarations, [*hypotheses, *given])


def numbered_lines(text: str, name: str) -> list[tuple[int, str]]:
    """The lines of the claims file `name` that are not blank, each with its number."""
    whole = text.removeprefix("\ufeff")
    lines = [(number, line) for number, line in enumerate(whole.split("\n"), 1) if line.strip()]
    form = 'write one JSON object a line, such as {"claim": "1 < 2"}'
    if not lines:
        raise Unreadable(f"{name} holds no claims: {form}")
    if whole.lstrip().startswith("[") and whole.rstrip().endswith("]"):
        raise Unreadable(f"{name} is a JSON array: {form}, with no brackets or commas between them")
    if lines[0][1].strip() == "{":
        raise Unreadable(f"{name} spreads an object over several lines: {form}")
    return lines


def fields_of(line: str) -> dict[str, Any]:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise Unreadable(
            f"the line is not JSON: {getattr(error, 'msg', 'it is too large')}"
        ) from None
    if not isinstance(fields, dict):
        raise Unreadable("the line is not a JSON object")
    return fields


def from_fields(fields: Mapping[str, Any]) -> Claim:
    text, declarations, given = fields.get("claim"), fields.get("vars"), fields.get("given")
    declarations, given = (
        {} if declarations is None else declarations,
        [] if given is None else given,
    )
    if not isinstance(text, str):
        raise Unreadable('"claim" must be a string')
    if not isinstance(declarations, dict) or not all(
        isinstance(x, str) for x in declarations.values()
    ):
        raise Unreadable('"vars" must map each name to a domain, as in {"x": "real"}')
    if not isinstance(given, list) or not all(isinstance(each, str) for each in given):
        raise Unreadable('"given" must be a list of strings')
    return Claim(text, declarations, given)
