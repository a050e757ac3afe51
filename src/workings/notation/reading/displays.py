"""A display of a page: definitions, relations and chains, row by row."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from workings.notation.reading import braces, remarks
from workings.notation.reading.arithmetic import Reader
from workings.notation.reading.atoms import matched
from workings.notation.reading.bars import LINKS, RELATION_SIGNS
from workings.notation.reading.errors import MAX_DISPLAY, Unreadable, ambiguous
from workings.notation.reading.formulas import chain, require_one_kind_of_arrow, statement
from workings.notation.reading.grammar import complete, reading
from workings.notation.reading.marks import Row, Token
from workings.notation.reading.names import SEPARATORS, Scope, best_match, holder, key, named
from workings.notation.reading.nesting import split
from workings.notation.reading.notes import REMARK
from workings.notation.reading.outcomes import of_wholes
from workings.notation.reading.ranges import declared
from workings.notation.reading.rows import sentences
from workings.notation.reading.words import run_at
from workings.terms.build import And, define
from workings.terms.tree import Op, Term, Var
from workings.tex.tokens import ROW_ENDS, without_comments

_OF_FORMULAS = {"and", "or", "not", "for all", "for", ",", r"\implies", r"\in", r"\perp"}

Place = tuple[str, int]  # a file and a line


@dataclass(frozen=True)
class Line:
    relation: str  # to the line above; empty for the first
    term: Term
    at: int


@dataclass(frozen=True)
class Statement:
    """A definition, a formula on one line, or a calculation on several."""

    lines: tuple[Line, ...]
    labels: tuple[Token, ...] = ()
    defines: str = ""  # its key in the scope; the one line is then its call


@dataclass(frozen=True)
class Reading:
    statements: tuple[Statement, ...]
    latex: str  # what was read, as it is to be shown


def read(text: str, scope: Scope, given: Iterable[Term] = (), place: Place = ("", 1)) -> Reading:
    """A definition in one row holds for the rows below it. `place` is where the text begins."""
    if len(text) > MAX_DISPLAY:
        raise Unreadable(f"a display may have at most {MAX_DISPLAY} characters")
    source = typed = without_comments(text)
    asides = list(remarks.remarks(typed))
    for start, end in asides:
        source = remarks.without(source, start, end)
    found: list[Statement] = []
    with reading(source, True, scope, given) as reader:
        for row, labels in sentences(reader.rest, source):
            for each in _read(reader, row, labels, place):
                found.append(each)
                if each.defines:
                    scope = with_name(reader.scope, each.defines, each.lines[0].term)
                    reader = reader.within((), reader.end, scope)
            found += [Statement((Line("", *each),)) for each in braces.claimed(reader, row)]
    if not found:
        raise Unreadable("expected a relation" if reader.rest else "this display is empty")
    for line in (line for each in found for line in each.lines):
        complete(line.term, line.at)
    reader.text.notes.groups |= dict.fromkeys(asides, REMARK)
    return Reading(tuple(found), reader.text.notes.shown(typed))


def with_name(scope: Scope, name: str, term: Term) -> dict[str, Term]:
    return {known: each for known, each in scope.items() if known != name} | {name: term}


def scope_key(term: Term) -> str:
    """The key under which a script's variable or definition is declared."""
    own = holder(term)
    if isinstance(own, Var):
        return key(own.name)
    assert isinstance(own, Op) and own.definition
    try:
        return key(named(own.definition.latex)[0])
    except Unreadable:
        return own.definition.latex


def _read(reader: Reader, row: Row, labels: Row, place: Place) -> Iterator[Statement]:
    texts, at, end = [token.text for token in row], row[0].start, row[-1].end
    if texts[0] in LINKS - {":="}:
        why = "a display does not go on from the one before: begin it with its left side"
        raise reader.refusal(why, row[0])
    if ":=" in texts:
        sign = texts.index(":=")
        yield from _definition(reader, row[:sign], row[sign:], labels, place)
    elif r"\iff" in texts:
        require_one_kind_of_arrow(row)
        signs = [row[0], *(token for token in row if token.text == r"\iff")]
        sides = tuple(statement(reader, part, end) for part in split(row, [r"\iff"]))
        pairs = zip(signs, of_wholes(Op("iff", sides), at).args, strict=True)
        lines = (Line("" if it is row[0] else "iff", side, it.start) for it, side in pairs)
        yield Statement(tuple(lines), labels)
    elif _OF_FORMULAS.isdisjoint(texts) and not LINKS.isdisjoint(texts):
        inner = reader.within(row, end)
        yield Statement(_calculation(inner, _left_side(inner, row), at), labels)
    elif _OF_FORMULAS.isdisjoint(texts) and reader.text.notes.braces and not labels:
        reader.term(row, end)  # only its labels claim anything
    else:
        yield Statement((Line("", of_wholes(statement(reader, row, end), at), at),), labels)


def _left_side(reader: Reader, row: Row) -> Term:
    try:
        return reader.sum()
    except Unreadable as error:
        sign = next(token.text for token in row if token.text in LINKS)
        if sign == "=" and error.at == row[0].start and "declared" in str(error):
            raise Unreadable(f"{error}, or write := to define it here", error.at) from None
        raise


def _calculation(reader: Reader, first: Term, at: int) -> tuple[Line, ...]:
    links = chain(reader, first)
    reader.finish()
    claims = [link for link, _ in links]
    relations = {claim.op for claim in claims}
    signs = [sign for _, sign in links]
    on_one_row = not any(each in reader.text.source[at : signs[-1].start] for each in ROW_ENDS)
    if len(claims) == 2 and relations <= {"lt", "le"} and on_one_row:
        # 0 ≤ H ≤ log d says two things of H, and is not a proof that 0 ≤ log d.
        (least, middle), flipped = claims[0].args, "g" + claims[0].op[1]
        return (Line("", And(Op(flipped, (middle, least)), claims[1]), at),)
    if "ne" in relations or ({"lt", "le"} & relations and {"gt", "ge"} & relations):
        if not on_one_row and sum(claim.op != "eq" for claim in claims) > 1:
            raise ambiguous("a chain", "several claims of the first left side", signs[-1].start)
        return (Line("", And(*claims), at),)
    lines = [Line(link.op, link.args[1], sign.start) for link, sign in links]
    return (Line("", claims[0].args[0], at), *lines)


def _definition(
    reader: Reader, head: Row, rest: Row, labels: Row, place: Place
) -> Iterator[Statement]:
    if not head:
        raise reader.refusal("a name is missing before this", rest[0])
    inner = reader.within(rest[1:], rest[-1].end)
    body = inner.sum()
    notation, parameters = _notation(reader, head, body)
    with reader.building(head[0]):
        call = define(notation, body, *parameters)
    assert isinstance(call, Op) and call.definition
    goes_on, at = bool(inner.rest), head[0].start
    line = place[1] + reader.text.source.count("\n", 0, at)
    call = replace(call, definition=replace(call.definition, file=place[0], line=line))
    yield Statement((Line("", call, at),), () if goes_on else labels, scope_key(call))
    complete(body, at)
    if goes_on:
        if inner.ahead().text not in RELATION_SIGNS:
            inner.finish()
        links = chain(inner, body)
        inner.finish()
        lines = [Line(link.op, link.args[1], sign.start) for link, sign in links]
        yield Statement((Line("", call, at), Line("eq", body, rest[0].start), *lines), labels)


def _notation(reader: Reader, head: Row, body: Term) -> tuple[str, list[Term]]:
    """What stands before a :=, as LaTeX with places, and the parameters that fill them."""
    bracket = head[-1] if len(head) > 1 and head[-1].text in ("(", "[") else None
    symbol = head[:-1] if bracket else head
    parameters = _subscripts(reader, symbol, body)
    letters = run_at(symbol)
    if len(letters) > 1 and re.fullmatch("[A-Za-z]+", reader.written(letters)):
        base = named(reader.written(letters))[1]
    else:
        base, letters = reader.written(symbol[:1]), list(symbol[:1])
    scripts = [reader.written([each]) for each in symbol[len(letters) :]]
    try:
        named(base + "".join(scripts))
    except Unreadable:
        why = "a definition has only a name, and its parameters, before the :="
        raise reader.refusal(why, head[0]) from None
    if parameters:
        scripts[0] = "_{" + ",".join(f"#{k + 1}" for k in range(len(parameters))) + "}"
    notation = base + "".join(scripts)
    known = best_match(reader.spellings, symbol)
    if known and known[1] and known[0].term.op == "call" and not parameters and not bracket:
        raise reader.refusal(
            "this is a case of an earlier definition: give it another name", head[0]
        )
    if not bracket:
        return notation, parameters
    inside = bracket.inside or ()
    signs = [token.text for token in inside if token.text in SEPARATORS]
    is_usual = not parameters and bracket.text == "(" and set(signs) <= {","}
    places = ""
    for sign, name in zip(["", *signs], split(inside, SEPARATORS), strict=True):
        parameters.append(_parameter(reader, name, bracket))
        between = {"|": r" \mid ", r"\mid": r" \mid ", r"\|": r" \parallel "}.get(sign, sign + " ")
        places += f"{between}#{len(parameters)}"
    closing = ")" if bracket.text == "(" else "]"
    return notation + ("" if is_usual else bracket.text + places.strip() + closing), parameters


def _subscripts(reader: Reader, symbol: Row, body: Term) -> list[Term]:
    """In S_n := …, the n is a parameter if the body uses it, unless S_0 is a name already."""
    if len(symbol) < 2 or symbol[1].text != "_":
        return []
    names = [token for token in symbol[1].inside or () if token.text != ","]
    indices = [declared(reader, [each]) for each in names]
    siblings = (each for each in reader.spellings if each.template[0].text == symbol[0].text)
    if any(len(each.template) > 1 and not each.places for each in siblings):
        return []
    found: list[Term] = [it for it in indices if it is not None and it in body.free]
    return found if len(found) == len(names) and all(map(_is_integer, found)) else []


def _is_integer(term: Term) -> bool:
    return isinstance(term, Var) and term.domain.integer


def _parameter(reader: Reader, name: Sequence[Token], bracket: Token) -> Term:
    inner = reader.within(name, bracket.end - 1)
    found = matched(inner) if name else None
    is_variable = found and not found[1] and isinstance(holder(found[0].term), Var)
    if not found or not is_variable or inner.rest or found[0].term.op == "entry":
        why = "a parameter is a declared variable, family, vector or matrix"
        raise reader.refusal(why, name[0] if name else bracket)
    return found[0].term
