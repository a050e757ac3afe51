"""The rules for sums, products, maxima, limits and integrals: as signs, and as calls."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from itertools import takewhile

from workings.notation.reading.arithmetic import PRODUCT_SIGNS, Factor, Reader
from workings.notation.reading.atoms import Rules, unlabelled
from workings.notation.reading.bars import RELATION_SIGNS
from workings.notation.reading.errors import ambiguous
from workings.notation.reading.formulas import conditions
from workings.notation.reading.functions import function
from workings.notation.reading.marks import Row, Token, is_letter, is_number
from workings.notation.reading.names import Scope, is_symbol, key
from workings.notation.reading.nesting import spelt, split
from workings.notation.reading.ranges import (
    Bounds,
    counts,
    end_of,
    over_each,
    range_and_conditions,
    require_integers,
)
from workings.notation.reading.refusals import SEVERAL_VARIABLES, undeclared
from workings.notation.reading.scope import indices_in
from workings.notation.reading.words import run_at
from workings.terms import build, linear
from workings.terms.symbols import GREEK
from workings.terms.tree import ONE, Domain, Term, Var, dimensions

_BUILDERS: dict[str, Callable[..., Term]] = {
    **dict.fromkeys([r"\sum", "sum", "Σ"], build.Sum),
    **dict.fromkeys([r"\prod", "prod", "product", "Π"], build.Product),
    **dict.fromkeys([r"\int", "int", "integral"], build.Integral),
    "max": build.Max,
    "min": build.Min,
}
_REACHING = (r"\sum", r"\prod", r"\int", "lim", "max", "min", "sum", "prod", "Σ", "Π")


def operand(reader: Reader, scope: Scope | None = None) -> list[Factor]:
    """An operator reaches to the next + or −."""
    inner = reader.within(reader.row, reader.end, scope)
    inner.place = reader.place
    factors = inner.factors()
    reader.row, reader.place, reader.last = inner.row, inner.place, inner.last
    return factors


def refuse_at(reader: Reader, head: str, factors: Sequence[Factor], place: int) -> None:
    """It is not clear whether the operator `head` reaches the factor at `place`."""
    at = factors[place].sign or factors[place].row[0]
    near = reader.written([factors[0].row[0], *factors[place - 1].row])
    far = reader.written([at, *factors[-1].row])
    raise ambiguous(f"{head} ({near} {far})", f"({head} {near}) {far}", at.start)


def _scripts(reader: Reader) -> tuple[Row | None, Row | None]:
    below = reader.take("_")
    above = reader.take("^")
    if above and above.inside is None:  # typed plainly, as in sum_(i=1)^n
        signs = [sign] if (sign := reader.take("-", "+")) else []
        token = reader.settle()
        reader.advance()
        above = replace(above, inside=(*signs, token))
    if above and reader.runs_on(above, after := reader.ahead()):
        end, is_digit = reader.written(above.inside or ()), spelt(above.inside or ()).isdecimal()
        is_multiple = is_digit and end != "1" and (after.text == "π" or reader.is_count(after))
        is_shifted = not is_digit and after.text in ("+", "-") and is_number(reader.ahead(1))
        if is_multiple or is_shifted:
            more = reader.written(reader.rest[: 1 + is_shifted])
            raise ambiguous(f"^{{{end}{more}}}", f"^{{{end}}} {more}", after.start)
    return below.inside if below else None, above.inside if above else None


def _ranged(reader: Reader) -> Term:
    start, token = reader.place, reader.ahead()
    builder = _BUILDERS[reader.rule_for(token)]
    is_bare = reader.ahead(1).text != "_"
    if is_bare and not _has_an_index_to_find(reader, token):
        return _called(reader, builder)
    # A constant factor passes through a sum, unless that is a divisor or an argument.
    is_linear = (
        builder is build.Sum and reader.before not in ("/", "^") and reader.enclosed != start
    )
    reader.advance()
    below, above = _scripts(reader)
    below, where = range_and_conditions(reader, below or ())
    says_integer = [spelt(below[-4:-3]), spelt(below[-2:])] == [",", r"\in\mathbb{Z}"]
    says_integer = says_integer and below[-3].text in (it.text for it in below[:-4])
    counted = below[:-4] if says_integer else below
    ranges, scope = ([], reader.scope) if is_bare else over_each(reader, counted, above, token)
    head, labelled = reader.since(start), len(reader.text.notes.claims)
    factors = operand(reader, scope)
    term = reader.product(factors)
    ranges = ranges or [_only_index(reader, term, token)]
    for place, each in enumerate(factors if not is_linear else ()):
        is_parted = each.sign is not None or (place > 0 and _reaches(each.row))
        if is_parted and all(_is_free_of(factors[place:], var) for var, *_ in ranges):
            refuse_at(reader, head, factors, place)
    for bounds in ranges if builder in (build.Max, build.Min) else ():
        require_integers(reader, bounds, term, token, below)
    if not where:
        _for_each_term(reader, labelled, ranges)
        return over_ranges(builder, term, ranges)
    if reader.text.notes.claims[labelled:]:
        raise reader.refusal("a label is not read in a sum that has a condition", token)
    if builder not in (build.Sum, build.Product):
        raise reader.refusal("only a sum or a product takes a condition", token)
    condition = build.And(*(conditions(reader, each, token.end, scope) for each in where))
    whole = over_ranges(builder, term, ranges, condition)
    if where[0][: len(below)] == below:
        # Letters in their own order, as in i < j, are how pairs are written.
        named = (it for it in indices_in(reader.scope) if it in condition.free)
        others = (it for it in named if it in term.free or it.name > ranges[0][0].name)
        reader.text.pairs += [(whole, it, token.start) for it in others if it in whole.free]
    return whole


def over_ranges(
    builder: Callable[..., Term], term: Term, ranges: Sequence[Bounds], where: Term | None = None
) -> Term:
    """Vectors and matrices are summed entry by entry."""
    if builder is build.Sum and (size := dimensions(term)):
        beside = [term, *(var for var, *_ in ranges)]
        return linear.tabulated(
            size, lambda *at: over_ranges(builder, term[at], ranges, where), *beside
        )
    if where is not None and builder is build.Sum:
        term, ranges = build.Sum(term, ranges[-1], where=where), ranges[:-1]
    elif where is not None:
        term = build.Piecewise((term, where), (1, True))
    return reduce(builder, reversed(ranges), term)


def _has_an_index_to_find(reader: Reader, token: Token) -> bool:
    after = reader.ahead(1)
    is_a_call = after.text == "(" and len(reader.arguments(after)) > 1
    is_a_sign = reader.written([token])[:1] in "\\∑∏" and after.text != "^"
    return is_a_sign and not is_a_call and bool(indices_in(reader.scope))


def _only_index(reader: Reader, term: Term, at: Token) -> Bounds:
    sign = reader.written([at])
    match [each for each in indices_in(reader.scope) if each in term.free]:
        case [only]:
            lo, hi = only.domain.bounds()
            return only, lo, hi
        case [one, other, *_]:
            raise ambiguous(f"{sign}_{{{one.latex}}}", f"{sign}_{{{other.latex}}}", at.start)
    raise reader.refusal(f"say what this runs over, as in {sign}_{{i=1}}^{{n}}", at)


def _for_each_term(reader: Reader, first: int, ranges: Sequence[Bounds]) -> None:
    """The label of a brace in a sum speaks of every term."""
    claims = reader.text.notes.claims
    for place, (claim, at) in enumerate(claims[first:], first):
        for var, lo, hi in reversed(ranges):
            if var in claim.free and isinstance(lo, Term) and isinstance(hi, Term):
                claim = build.ForAll(claim, (var, lo, hi))
        claims[place] = claim, at


def _reaches(row: Sequence[Token]) -> bool:
    return row[0].text in _REACHING and [token.text for token in row[1:2]] == ["_"]


def _is_free_of(factors: Sequence[Factor], var: Var) -> bool:
    return not any(var in each.term.free for each in factors)


def _greek(reader: Reader) -> Term:
    """An undeclared Σ or Π with a range is the operator."""
    if reader.ahead(1).text != "_" or "=" not in spelt(reader.ahead(1).inside or ()):
        raise undeclared(reader)
    return _ranged(reader)


def _called(reader: Reader, builder: Callable[..., Term]) -> Term:
    """As Python has it: Sum(term, (i, lo, hi))."""
    token, group = reader.ahead(), reader.ahead(1)
    args = reader.arguments(group) if group.text == "(" else []
    lists = [reader.arguments(arg[0]) for arg in args[1:] if len(arg) == 1 and arg[0].text == "("]
    lists = [each for each in lists if len(each) > 1]
    if builder in (build.Max, build.Min) and not lists:
        return function(reader)
    if builder is build.Integral and len(lists) > 1:
        raise reader.refusal(SEVERAL_VARIABLES)
    if len(args) != 2 or [len(each) for each in lists] != [3]:
        sign = reader.written([token])
        as_call = f"write {sign}(term, (i, lo, hi))"
        raise reader.refusal(
            f"give its ends, as in {sign}_{{a}}^{{b}}" if "\\" in sign else as_call
        )
    reader.advance(2)
    name, *ends = lists[0]
    var, scope = reader.binding(name, Domain(builder is not build.Integral))
    lo, hi = (end_of(reader, each, group.end - 1) for each in ends)
    body = reader.term(args[0], group.end - 1, scope)
    if builder in (build.Max, build.Min):
        require_integers(reader, (var, lo, hi), body, token, ())
    return builder(body, (var, lo, hi))


def _limit(reader: Reader) -> Term:
    start, token = reader.place, reader.advance()
    if reader.ahead().text == "(":
        return _called_limit(reader, token)
    approach, *kind = split(_scripts(reader)[0] or (), [","])
    arrows = {r"\to": "", r"\downarrow": "+", r"\searrow": "+", r"\uparrow": "-", r"\nearrow": "-"}
    if len(parts := split(approach, arrows)) != 2:
        raise reader.refusal(r"write \lim_{x \to a}", token)
    (name, point), side = parts, arrows[approach[len(parts[0])].text]
    if point[1:] and (mark := spelt(point[-1].inside or point[-1:])) in ("+", "-"):
        point, side = point[:-1], mark
    end, is_count = end_of(reader, point, token.end), counts(reader, name)
    if kind:
        said = {spelt(name) + rf"\in\mathbb{{{each}}}": each != "R" for each in "RZN"}
        if len(kind) > 1 or spelt(kind[0]) not in said:
            raise reader.refusal(r"write \lim_{x \to a}", token)
        is_count = said[spelt(kind[0])]
    x, scope = reader.binding(name, Domain(is_count and not isinstance(end, Term)))
    head, factors = reader.since(start), operand(reader, scope)
    for place, each in enumerate(factors[1:], 1):
        if each.row[0].text == "lim" and _is_free_of(factors[place:], x):
            refuse_at(reader, head, factors, place)
    return build.Limit(reader.product(factors), x, end, side)


def _called_limit(reader: Reader, token: Token) -> Term:
    group = reader.advance()
    args = reader.arguments(group)
    side = spelt(args[3]) if len(args) == 4 else ""
    if len(args) != 3 and side not in ('"+"', '"-"', "'+'", "'-'"):
        form = 'write Limit(term, x, a), or for one side Limit(term, x, a, "+")'
        raise reader.refusal(form, token)
    x, scope = reader.binding(args[1], build.reals)
    body = reader.term(args[0], group.end - 1, scope)
    return build.Limit(body, x, end_of(reader, args[2], group.end - 1), side[1:2])


def _integral(reader: Reader) -> Term:
    token = reader.ahead()
    if reader.ahead(1).text != "_":
        return _called(reader, build.Integral)
    reader.advance()
    below, above = _scripts(reader)
    if below is None or above is None:
        raise reader.refusal(r"give both of its ends, as in \int_{a}^{b}", token)
    var, body = _integrand(reader, token)
    lo, hi = (end_of(reader, unlabelled(reader, it, var), token.end) for it in (below, above))
    if reader.ahead().text in ("^", "!"):
        raise reader.refusal("put the integral in brackets, or this before its differential")
    reader.text.integrated = var
    return build.Integral(body, (var, lo, hi))


def _integrand(reader: Reader, integral: Token) -> tuple[Var, Term]:
    """It ends at its differential, which may also stand above a fraction's line."""
    row = list(takewhile(lambda token: token.text not in RELATION_SIGNS, reader.rest))
    waiting = 0
    for place, token in enumerate(row):
        waiting += token.text == r"\int"
        name = _differential(reader, row, place)
        lifted = None if name else _from_a_fraction(reader, token)
        if (name or lifted) and waiting:
            waiting -= 1
        elif lifted:
            var, scope = reader.binding(lifted[1], build.reals)
            reader.row[reader.place + place] = lifted[0]
            factors = operand(reader, scope)
            if reader.row[reader.place - 1].end < token.end:
                raise reader.refusal("write the differential after what is integrated", token)
            return var, reader.product(factors)
        elif name:
            var, scope = reader.binding(name, build.reals)
            before = row[: place - 1] if row[place - 1].text in ("*", r"\cdot") else row[:place]
            reader.advance(place + 1 + len(name))
            if not place and (reader.at_factor() or reader.ahead().text in PRODUCT_SIGNS):
                raise reader.refusal("write the differential after what is integrated", token)
            return var, reader.term(before, token.start, scope) if place else ONE
    raise reader.refusal("this integral has no differential, such as dx", integral)


def _differential(reader: Reader, row: Sequence[Token], place: int) -> Row:
    """The name after the d at `place`, if that is a differential."""
    token, after = row[place], row[place + 1 :]
    if token.text not in ("d", r"\mathrm{d}") or not after or not is_symbol(after[0]):
        return ()
    if len(after[0].text) > 1 and after[0].text in reader.text.rules:  # d log x
        return ()
    run = run_at(after)
    word = "".join(each.text for each in run)
    count = len(run) if word in GREEK or (word and key(word) in reader.scope) else 1
    count += any(each.text == "_" for each in after[count : count + 1])
    following = after[count].text if after[count:] else "+"
    if following == "(" and after[count].start == after[count - 1].end:  # dF(x)
        return ()
    is_derivative = any(each.text == "/" for each in row[max(place - 1, 0) : place])
    is_factor = token.text == "d" and reader.declares("d") and following not in ("+", "-", "d")
    is_in_a_word = place > 0 and is_letter(row[place - 1]) and len(run) > count and not token.spaced
    return () if is_derivative or is_factor or is_in_a_word else tuple(after[:count])


def _from_a_fraction(reader: Reader, token: Token) -> tuple[Token, Row] | None:
    if token.text != r"\frac" or not token.inside:
        return None
    top, bottom = token.inside
    above = top.inside or ()
    if spelt((bottom.inside or ())[:1]) == "d":
        return None
    for place in range(len(above)):
        if (name := _differential(reader, above, place)) and place + 1 + len(name) == len(above):
            rest = above[:place] or (replace(above[0], text="1"),)
            return replace(token, inside=(replace(top, inside=rest), bottom)), name
    return None


RULES: Rules = {
    **dict.fromkeys(_BUILDERS, _ranged),
    **dict.fromkeys("ΣΠ", _greek),
    **dict.fromkeys([r"\int", "int", "integral"], _integral),
    **dict.fromkeys(["lim", "limit"], _limit),
}
