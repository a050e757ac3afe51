"""What a statement must say of its named sets and labels, since a name hides a value.

A named set is finite and not empty. That is all that goes without saying.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from workings.notation.appearance import look
from workings.notation.latex import as_set, latex, range_of
from workings.terms.build import integers
from workings.terms.tree import ONE, RANGED, Definition, Domain, Num, Op, Term, Var, binder
from workings.terms.tree import variables as free_variables


@dataclass(frozen=True)
class NamedSets:
    sizes: set[Var]  # the variables that only count a set, and need no declaration of their own
    counted: list[str]  # LaTeX, as d = |V| ≥ 1
    listed: list[str]  # LaTeX, as V = {1, …, d}


def size_of(domain: Domain) -> str:
    return rf"\left|{domain.name}\right|"


def members_of(domain: Domain) -> str:
    return as_set(replace(domain, name=""))


def named_sets(variables: Sequence[Var], claim: Term) -> NamedSets:
    declared = [each for var in variables for each in (*var.index, var.domain)]
    ends = [end for each in declared if not each.name for end in each.bounds()]
    parts = list(_printed_parts([claim, *ends], set()))
    ranges = [range_of(part) for part in parts if part.op in RANGED]
    sets = list(dict.fromkeys(each for each in (*declared, *ranges) if each.name))
    numeric = {each for part in parts for each in _used_as_numbers(part)}

    numeric.update(ends)
    free = free_variables(claim, *variables)

    spelt_out = [each for each in sets if each in numeric or not _is_counted(each, free)]
    parts += _printed_parts([end for each in spelt_out for end in each.bounds()], set())
    by_size: dict[Var, list[Domain]] = {}
    for each in sets:
        if each not in spelt_out and isinstance(each.hi, Var):
            by_size.setdefault(each.hi, []).append(each)

    counted = []
    for size, alike in by_size.items():
        is_seen = size in parts
        names = [latex(size)] if is_seen else []
        names += [size_of(each) for each in alike if look(size_of(each)) not in map(look, names)]
        if len(names) > 1 and (size in variables or len(alike) > 1):
            counted.append(" = ".join(names) + (r" \ge 1" if is_seen else ""))

    listed = [
        f"{each.name} = {members_of(each)}"
        for each in spelt_out
        if look(each.name) != look(members_of(each))
        and not _was_declared(each, free.keys() - set(variables))
    ]
    labels = list(dict.fromkeys(each for each in parts if isinstance(each, Num) and each.label))
    values = [each.value for each in labels]
    numeric |= {end for each in sets if each in numeric for end in each.bounds()}
    for word in labels:
        value = latex(Num(word.value))
        if (word in numeric or values.count(word.value) > 1) and look(value) != look(word.label):
            listed.append(f"{word.label} = {value}")
    return NamedSets(set(by_size), counted, listed)


def _is_counted(domain: Domain, free: Collection[Var]) -> bool:
    """Whether it could be any finite set that is not empty."""
    size = domain.hi
    is_any_size = isinstance(size, Var) and size in free and size.domain == integers(1)
    return domain.lo == ONE and is_any_size


def _was_declared(domain: Domain, outer: set[Var]) -> bool:
    """A part of a proof does not say again what the statement said of its `outer` variables."""
    mentioned = {var for end in domain.bounds() for var in end.free}
    return bool(mentioned) and mentioned <= outer


def _printed_parts(terms: Sequence[Term], entered: set[Definition]) -> Iterator[Term]:
    """What a reader sees of `terms`, and of the definitions in them."""
    for term in terms:
        yield term
        shown = term.args
        if term.op in RANGED and range_of(term).name:
            shown = term.args[:1]
        elif isinstance(term, Op) and (meaning := term.definition):
            count = len(meaning.parameters)
            changed = [arg for arg in term.args[count:] if arg not in meaning.hidden]
            shown = (*term.args[:count], *changed)
            if meaning not in entered:
                entered.add(meaning)
                shown += (meaning.written,)
        yield from _printed_parts(shown, entered)


def _set_of(term: Term) -> Domain | None:
    """The named set of which `term` is plainly a member."""
    if isinstance(term, Op) and term.definition:
        return _set_of(term.definition.body)
    holder = term.args[0] if term.op == "entry" else term
    return holder.domain if isinstance(holder, Var) and holder.domain.name else None


def _is_label(term: Term) -> bool:
    return isinstance(term, Num) and bool(term.label)


def _used_as_numbers(term: Term) -> Iterator[Domain | Term | None]:
    """The sets and labels among the operands of `term` that serve as more than names."""
    wanted: list[Domain | None] = [None for _ in term.args]
    args = term.args
    if term.op == "entry" and isinstance(args[0], Var):
        wanted, args = list(args[0].index), args[1:]
    elif isinstance(term, Op) and term.definition:
        pairs = zip(term.definition.parameters, args, strict=False)
        scalars = [(var.domain, arg) for var, arg in pairs if not var.index]
        wanted, args = [domain for domain, _ in scalars], tuple(arg for _, arg in scalars)
    elif term.op in ("eq", "ne"):
        if any(map(_is_label, args)) and all(_is_label(arg) or _set_of(arg) for arg in args):
            return
        wanted = [_set_of(arg) for arg in reversed(args)]
    elif term.op in RANGED:
        if range_of(term).name:
            return
        yield binder(term).variable.domain
    for domain, arg in zip(wanted, args, strict=True):
        is_named = domain is not None and bool(domain.name)
        if not (is_named and (_set_of(arg) == domain or _is_label(arg))):
            yield from (domain, arg if _is_label(arg) else _set_of(arg))
