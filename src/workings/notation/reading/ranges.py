"""What a bound variable runs over: i = 1 to n, 1 ≤ i ≤ n, or i in a set."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from workings.notation.latex import COUNTING_LETTERS, is_plainly_an_integer
from workings.notation.reading.arithmetic import Reader
from workings.notation.reading.atoms import matched
from workings.notation.reading.bars import RELATION_SIGNS
from workings.notation.reading.errors import Undeclared, ambiguous
from workings.notation.reading.marks import Row, Token, is_letter
from workings.notation.reading.names import Scope, holder, is_symbol, key
from workings.notation.reading.nesting import nested, spelt, split
from workings.notation.reading.products import constant
from workings.notation.reading.refusals import index_lets, lacking
from workings.notation.reading.scope import set_named
from workings.notation.reading.words import run_at
from workings.terms import build
from workings.terms.distributions import range_of_values
from workings.terms.tree import Domain, Term, Var, subterms, unfold

Bounds = tuple[Var, build.End, build.End]


def end_of(reader: Reader, row: Sequence[Token], end: int) -> build.End:
    text = spelt(row)
    word = text[1:] if text.startswith(("+", "-")) else text
    if word in (r"\infty", "oo", "inf", "infinity") and word not in reader.scope:
        return -build.oo if text[0] == "-" else build.oo
    return reader.term(row, end)


def declared(reader: Reader, name: Sequence[Token]) -> Var | None:
    """The plain variable that all of `name` is, if there is one."""
    inner = reader.within(name, reader.end)
    is_one = all(token.text in ("'", "_", "^") for token in name[1:])
    is_name = inner.ahead().text and (is_one or inner.declares(reader.written(name)))
    found = matched(inner) if is_name else None
    var = found[0].term if found and not inner.rest else None
    return var if isinstance(var, Var) and not var.index else None


def counts(reader: Reader, name: Sequence[Token]) -> bool:
    """Whether a variable that is being bound is an integer: as declared, or else by its letter."""
    known = declared(reader, name)
    return known.domain.integer if known is not None else spelt(name[:1]) in COUNTING_LETTERS


def require_integers(reader: Reader, bounds: Bounds, body: Term, at: Token, below: Row) -> None:
    """A maximum or a "for all" from a to b might be over the reals. `below` is how it says so."""
    (var, *ends), signs = bounds, {token.text for token in below}
    known = reader.scope.get(key(var.name))
    if var.domain.bounds():
        is_integer = True
    elif isinstance(known, Var) and not known.index:
        is_integer = known.domain.integer
    else:
        entries = (it for it in subterms(unfold(body), True) if it.op in ("entry", "element"))
        has_a_size = any(isinstance(end, Term) and end.free for end in ends)
        counts = var.name[0] in COUNTING_LETTERS and (has_a_size or signs.isdisjoint(("<", "<=")))
        is_integer = counts or any(var in it.free for entry in entries for it in entry.args[1:])
    if not is_integer and signs.isdisjoint((r"\in", r"\dots")):
        whole = rf"{var.latex} \in \{{a, \dots, b\}}"
        raise ambiguous(f"every real {var.latex} there, which is out of scope", whole, at.start)


def over(reader: Reader, below: Row, above: Row | None, at: Token) -> tuple[Bounds, Scope]:
    """The range of a sum, a product or a maximum, from its two scripts."""
    signs = [token.text for token in below if token.text in ("=", "<", "<=", r"\in")]
    parts = split(below, signs)
    if signs == ["="] and above is not None:
        var, scope = reader.binding(parts[0], build.integers())
        return (var, end_of(reader, parts[1], at.end), end_of(reader, above, at.end)), scope
    if above is None and len(signs) == 2 and set(signs) <= {"<", "<="}:
        var, scope = reader.binding(parts[1], build.integers())
        lo, hi = (reader.term(parts[place], at.end) for place in (0, 2))
        is_extreme = at.text in ("max", "min")
        are_integers = is_plainly_an_integer(unfold(lo)) and is_plainly_an_integer(unfold(hi))
        if not are_integers and ("<" in signs or not is_extreme):
            raise reader.refusal("the ends of this range must be integers", at)
        return (var, lo + 1 if signs[0] == "<" else lo, hi - 1 if signs[1] == "<" else hi), scope
    if above is None and signs in ([r"\in"], ["="]):
        return _member(reader, parts[0], parts[1], at)
    if not signs and (found := index_named(reader, below)):
        bounds, scope = found
        return bounds if above is None else (*bounds[:2], end_of(reader, above, at.end)), scope
    why = "say what this runs over, as in _{i=1}^{n}"
    if not signs and len(below) == 1 and is_letter(below[0]):
        *size, index = index_lets(reader, reader.written(below))
        raise Undeclared(f'{why}, or declare "{index}"', at.start, *size, index)
    raise reader.refusal(why, at)


def index_named(reader: Reader, name: Sequence[Token]) -> tuple[Bounds, Scope] | None:
    """A variable whose range is known. If w is one, so is w′."""
    known = declared(reader, name)
    if known is None and spelt(name[-1:]) == "'" and (like := index_named(reader, name[:-1])):
        var, scope = reader.binding(name, like[0][0].domain)
        return (var, *like[0][1:]), scope
    if known is None or not known.domain.integer:
        return None
    ends = reader.text.ranges.get(known) or tuple(known.domain.bounds())
    return ((known, ends[0], ends[1]), reader.scope) if len(ends) == 2 else None


def range_and_conditions(reader: Reader, below: Row) -> tuple[Row, list[Row]]:
    """Of j ≠ i; of j ∈ V, j ≠ i; of i : yᵢ = k; or of rows one under another."""
    below, *where = split(below, [r"\\", ":", r"\mid"])
    *items, last = split(below, [","])
    if items and any(token.text == r"\ne" for token in last):
        return below[: -len(last) - 1], [last, *where]
    name, *others = split(below, RELATION_SIGNS.keys() - {"="})
    var = (
        declared(reader, name[:1] if spelt(name[1:]) == "'" else name) if len(others) == 1 else None
    )
    return (name, [below, *where]) if var is not None and range_of_values(var) else (below, where)


def over_each(
    reader: Reader, below: Row, above: Row | None, at: Token
) -> tuple[list[Bounds], Scope]:
    """Also k ≥ 0, which has no end; i, j = 1 to n; and u, v."""
    name, *least = split(below, [">="])
    if len(least) == 1 and above is None:
        var, scope = reader.binding(name, build.integers())
        return [(var, reader.term(least[0], at.end), build.oo)], scope
    signs = {token.text for token in below}
    if r"\in" in signs and above is None:
        return memberships(reader, below, at)
    names = split(below, ["="])[0] if above is not None or signs.isdisjoint(RELATION_SIGNS) else ()
    listed = split(names, [","])
    if len(run_at(names)) == len(names) > 1 and all(index_named(reader, [it]) for it in names):
        listed = [(each,) for each in names]
    found, scope = [], dict(reader.scope)
    for name in listed:
        bounds, inner = over(reader, name + below[len(names) :], above, at)
        found.append(bounds)
        scope = {key(var.name): var for var, *_ in found[:-1]}
        scope = {known: term for known, term in inner.items() if known not in scope} | scope
        reader = reader.within((), reader.end, scope) if above is None else reader
    return found, scope


def memberships(reader: Reader, row: Sequence[Token], at: Token) -> tuple[list[Bounds], Scope]:
    """Of "s, t ∈ T, i ∈ {1, …, n}", or of "i = 1, …, n"."""
    if not any(token.text == r"\in" for token in row):
        return over_each(reader, tuple(row), None, at)
    found, names = [], []
    for item in split(row, [","]):
        name, *members = split(item, [r"\in"])
        names.append(name)
        for each in names if members else ():
            bounds, scope = _member(reader, each, members[0], at)
            reader = reader.within((), reader.end, scope)
            found.append(bounds)
        names = [] if members else names
    if names:
        raise reader.refusal(r"say what each of these runs over, as in i \in \{1, \dots, n\}", at)
    return found, reader.scope


def _member(reader: Reader, name: Row, members: Row, at: Token) -> tuple[Bounds, Scope]:
    domains = [
        it for it in _named_sets(reader.scope) if spelt(nested(it.name, True)) == spelt(members)
    ]
    if domain := set_named(reader.scope, reader.written(members)) or next(iter(domains), None):
        var, scope = reader.binding(name, domain)
        lo, hi = domain.bounds()
        return (var, lo, hi), scope
    if len(members) == 1 and is_symbol(members[0]) and not reader.declares(members[0].text):
        raise lacking(text := reader.written(members), f"{text}: finite set", members[0])
    lo, hi = listed_range(reader, members, at)
    var, scope = reader.binding(name, build.integers())
    return (var, lo, hi), scope


def listed_range(reader: Reader, members: Row, at: Token) -> tuple[Term, Term]:
    """The ends of {1, …, n}, or of {0, 1, 2}."""
    is_braced = len(members) == 1 and members[0].text == r"\{"
    items = split(members[0].inside or () if is_braced else members, [","])
    dots = [place for place, item in enumerate(items) if spelt(item) == r"\dots"]
    is_listed = is_braced or bool(dots)
    listed = [reader.term(it, at.end) for it in items if is_listed and spelt(it) != r"\dots"]
    start = listed[:-1] if dots else listed
    if not start or dots not in ([], [len(items) - 2]) or not _count_up(start):
        raise reader.refusal(
            r"a set is read only as \{1, \dots, n\}", members[0] if members else at
        )
    first, last = constant(listed[0]), constant(listed[-1])
    if last is not None and (last <= 1 if first is None else last < first):
        raise reader.refusal("a range is read only upwards: put its least member first", at)
    return listed[0], listed[-1]


def _count_up(terms: Sequence[Term]) -> bool:
    values = [constant(each) for each in terms]
    return all(one is not None and other == one + 1 for one, other in pairwise(values))


def _named_sets(scope: Scope) -> list[Domain]:
    """A script's sets come with the variables of its definitions."""
    own = [var for var in map(holder, scope.values()) if isinstance(var, Var)]
    domains = (each for var in reversed(own) for each in (var.domain, *var.index))
    return [each for each in domains if each.name and len(each.bounds()) == 2]
