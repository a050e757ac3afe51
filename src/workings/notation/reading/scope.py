"""The names in force: adding one, and what a scope holds beside names.

One letter may name several things, as t, tⱼ, p(k) and p(ν) do, so a key need not be a name. A
key that goes on after a space says more of the name before it, and ends when that name does.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from workings.notation.latex import SHAPED, is_plainly_an_integer
from workings.notation.reading.errors import Unreadable
from workings.notation.reading.marks import Row
from workings.notation.reading.names import Scope, Spelling, holder, key, named, spellings
from workings.notation.reading.nesting import spelt
from workings.terms.distributions import Distribution, range_of_values
from workings.terms.tree import Domain, Lambda, Op, Term, Var, binder, dimensions, is_family

# An index; a set; a distribution's typical members; the variables that a name stands on.
INDEX, SET, JOINT, PARTS = MARKS = ("index", "set", "joint", "parts")


def marked(name: str, mark: str, *terms: Term) -> dict[str, Term]:
    return {f"{name} {mark}": Op(mark, terms)}


def marks(scope: Scope, mark: str) -> list[Term]:
    return [each for each in scope.values() if each.op == mark]


def indices_in(scope: Scope) -> list[Var]:
    """Those declared with `in`, which stand for each of their values."""
    found = (each.args[0] for each in marks(scope, INDEX))
    return [each for each in found if isinstance(each, Var) and range_of_values(each)]


def sets_in(scope: Scope) -> dict[Domain, Var]:
    """Each declared set, with the family that gives its members values as numbers."""
    pairs = ((binder(it).variable.domain, it.args[1]) for it in marks(scope, SET))
    return {domain: values for domain, values in pairs if isinstance(values, Var)}


def set_named(scope: Scope, text: str) -> Domain | None:
    try:
        found = scope.get(f"|{key(named(text)[0])}| {SET}")
    except Unreadable:
        return None
    return None if found is None else binder(found).variable.domain


def distributions_in(scope: Scope) -> Iterator[Distribution]:
    for each in marks(scope, JOINT):
        table, typical = each.args
        assert isinstance(table, Var) and isinstance(typical, Lambda)
        yield Distribution(table, typical.variables)


def in_force(scope: Scope) -> set[Term]:
    """The variables that a statement may mention."""
    parts = (var for each in scope.values() if each.op in MARKS for var in each.free)
    return {*map(holder, scope.values()), *parts}


def scope_key(term: Term) -> str:
    """The name of a variable or of a definition."""
    own = holder(term)
    if isinstance(own, Var):
        return key(own.name)
    if not isinstance(own, Op) or not own.definition:
        return ""
    try:
        return key(named(own.definition.latex)[0])
    except Unreadable:
        return own.definition.latex


def with_name(scope: Scope, name: str, term: Term) -> dict[str, Term]:
    """A family keeps its letter beside a number, as wᵢ does beside w."""
    old, new = scope.get(name), dict[str, Term]()
    is_kept = isinstance(old, Var) and is_family(old) and isinstance(term, Var) and not term.index
    spare = unused(scope, name)
    for known, each in scope.items():
        if known != name and known.rpartition(" ")[0] != name:
            new[known] = each
        elif is_kept:
            new[spare + known.removeprefix(name)] = each
    return new | {name: term}


def unused(scope: Scope, name: str) -> str:
    while name in scope:
        name += "[]"
    return name


def parameters_of(term: Term) -> list[Term]:
    """Of a definition; and of a family or a vector, a stand-in for each index."""
    own = holder(term)
    if isinstance(own, Op) and own.definition:
        return list(own.definition.parameters)
    return [Var("", each, "i") for each in own.index] if isinstance(own, Var) else []


def written_alike(scope: Scope, template: Row) -> list[Spelling]:
    wanted = spelt(template)
    return [it for it in spellings(scope) if spelt(it.template) == wanted and not it.is_weak]


def key_for(scope: Scope, term: Term, name: str) -> str:
    """It takes the place of what is written as it is, unless their arguments tell them apart."""
    own = max(spellings({"": term}), key=lambda it: (not it.is_entry, it.places), default=None)
    for each in written_alike(scope, own.template) if own else ():
        if not are_told_apart(each.term, parameters_of(term)):
            return each.name
    return unused(scope, name)


def kind(term: Term) -> object:
    """What sort of argument it is: a family, a member of some set, an integer or a real number."""
    if is_family(term) or dimensions(term):
        return "family"
    return range_of_values(term) or ("integer" if is_plainly_an_integer(term) else "real")


def fits(parameter: Term, arg: Term) -> bool:
    wanted, found = kind(parameter), kind(arg)
    if label := getattr(arg, "label", ""):
        return (
            label in wanted.members if isinstance(wanted, Domain) else label.startswith(r"\left|")
        )
    if isinstance(wanted, Domain):
        return wanted == found or (found == "integer" and not wanted.name)
    is_a_number = found != "family" and not (isinstance(found, Domain) and found.name)
    return wanted == found or (
        is_a_number and (wanted == "real" or found != "real") and wanted != "family"
    )


def are_told_apart(known: Term, args: Sequence[Term]) -> bool:
    """Whether `args` are not meant for `known`. In p(k), even an integer is not a real."""
    parameters = parameters_of(known)
    if known.op in SHAPED or len(parameters) != len(args):
        return False
    pairs = list(zip(parameters, args, strict=True))
    is_a_law = known.op == "call" and scope_key(known).partition("(")[0] in ("p", "P", "q")
    if is_a_law and any((kind(a) == "real") != (kind(b) == "real") for a, b in pairs):
        return True
    return not all(fits(a, b) or fits(b, a) for a, b in pairs)
