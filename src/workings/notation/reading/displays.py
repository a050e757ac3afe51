"""A display of a page: definitions, relations and chains, row by row."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby, takewhile
from typing import NamedTuple

from workings.notation.latex import latex
from workings.notation.reading import braces, remarks
from workings.notation.reading.arithmetic import Reader
from workings.notation.reading.bars import CHAIN_SIGNS, LINKS
from workings.notation.reading.definitions import Place, definition, is_new
from workings.notation.reading.errors import MAX_DISPLAY, Unreadable, ambiguous
from workings.notation.reading.formulas import chain, require_one_kind_of_arrow, statement
from workings.notation.reading.grammar import complete, reading, require_one_index
from workings.notation.reading.links import Link, is_best, require_no_free_copy
from workings.notation.reading.marks import Row, Token
from workings.notation.reading.names import Scope, holder, key
from workings.notation.reading.nesting import split
from workings.notation.reading.notes import REMARK
from workings.notation.reading.outcomes import of_wholes
from workings.notation.reading.ranges import memberships
from workings.notation.reading.rows import parted, range_after, sentences
from workings.notation.reading.scope import parameters_of, with_name
from workings.terms.build import And
from workings.terms.tree import Op, Term, Var, number
from workings.tex.tokens import ROW_ENDS, without_comments

_OF_FORMULAS = {
    "and", "or", "not", "for all", "for", "for every", "for each", "if", "when", ",",
    "is invertible", r"\implies", r"\in", r"\perp",
}  # fmt: skip

_NAMING = ("=", r"\equiv", r"\doteq")  # each defines a left side that is new


class Chain(NamedTuple):
    first: Term
    last: Term
    is_hanging: bool = False  # it ends with an =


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
    is_unannounced: bool = False  # a definition with no :=
    is_aside: bool = False  # it comes from the label of a brace


@dataclass(frozen=True)
class Reading:
    statements: tuple[Statement, ...]
    latex: str  # what was read, as it is to be shown
    chain: Chain | None = None  # for the next display to go on from
    leaves_out: bool = False  # an ≈


def read(
    text: str,
    scope: Scope,
    given: Iterable[Term] = (),
    place: Place = ("", 1),
    before: Chain | None = None,
    may_define: bool = True,
) -> Reading:
    """A definition holds for the statements after it. `place` is where the text begins."""
    if len(text) > MAX_DISPLAY:
        raise Unreadable(f"a display may have at most {MAX_DISPLAY} characters")
    source = typed = without_comments(text)
    asides = list(remarks.remarks(typed))
    for start, end in asides:
        if not may_define and remarks.weakens(typed[start:end]):
            raise Unreadable(
                "a hypothesis holds for each index, and these words may deny it", start
            )
        source = remarks.without(source, start, end)
    with reading(source, True, scope, given) as reader:
        display = _Display(reader, place, before, may_define)
        rows = list(sentences(reader.rest, source))
        for row, labels in rows:
            is_hanging = row is rows[-1][0] and row[-1].text == "=" and len(row) > 1
            goes_on = before and before.is_hanging and row is rows[0][0]
            sign = Token("=", row[0].start, row[0].start)
            opening = (sign,) if goes_on and row[0].text not in LINKS else ()
            display.read(opening + row[: len(row) - is_hanging], labels)
            display.chain = display.chain and display.chain._replace(is_hanging=is_hanging)
    if not display.found and not display.leaves_out:
        raise Unreadable("expected a relation" if reader.rest else "this display is empty")
    notes = reader.text.notes
    notes.groups |= dict.fromkeys(asides, REMARK)
    return Reading(tuple(display.found), notes.shown(typed), display.chain, display.leaves_out)


class _Display:
    def __init__(
        self, reader: Reader, place: Place, before: Chain | None, may_define: bool
    ) -> None:
        self.reader, self.place, self.chain, self.may_define = reader, place, before, may_define
        self.found: list[Statement] = []
        self.leaves_out = False

    def read(self, row: Row, labels: Row) -> None:
        """One row, with those that go on from it. Its labels name its last statement."""
        count = len(self.found)
        parts = parted(row, self.reader.text.source, bool(labels))
        # What "where" defines may be needed before it.
        clauses = [it for it, is_where in parts if is_where]
        is_waiting = clauses and not self._defines_alone(parts[0][0])
        first = [it for it in clauses if is_waiting and self._defines_alone(it)]
        for part in (it for it in clauses if not self._heads(it)):
            self._require_no_condition(part)
        for part in [*first, *(it for it, _ in parts if it not in first)]:
            self._statement(part)
            for claim, at in braces.claimed(self.reader, part):
                self._add([Line("", claim, at)], is_aside=True)
        own = [k for k in range(count, len(self.found)) if not self.found[k].is_aside]
        if labels and not own:
            raise self.reader.refusal("this label names no statement", labels[0])
        if labels:
            self.found[own[-1]] = replace(self.found[own[-1]], labels=labels)

    def _require_no_condition(self, row: Row) -> None:
        """After "where", x = 2 or 0 < x < 1 restricts what came before it."""
        for side in split(row, LINKS)[:-1] + split(row, LINKS)[1:2] * (row[0].text[0].isdigit()):
            with suppress(Unreadable):
                term = self.reader.term(side, row[-1].end)
                if term.op == "entry" or isinstance(holder(term), Var):
                    break
        else:
            return
        raise self.reader.refusal("this is a condition: put it in a `::: given`", row[0])

    def _defines_alone(self, row: Row) -> bool:
        if not self._heads(row):
            return False
        with suppress(Unreadable):
            return bool(self.reader.term(split(row, ["=", ":="])[-1], row[-1].end).op)
        return False

    def _add(self, lines: Sequence[Line], is_aside: bool = False) -> None:
        require_one_index(self.reader, [each.term for each in lines])
        done = (replace(it, term=complete(self.reader, it.term, it.at)) for it in lines)
        self.found.append(Statement(tuple(done), is_aside=is_aside))

    def _define(self, head: Row, body: Term, replaces: bool, is_aside: bool = False) -> Term:
        name, call = definition(self.reader, head, body, self.place, replaces)
        require_one_index(self.reader, [call, body])
        line = Line("", call, head[0].start)
        self.found.append(Statement((line,), (), name, not replaces, is_aside))
        self.reader = self.reader.within(
            (), self.reader.end, with_name(self.reader.scope, name, call)
        )
        return call

    def _heads(self, row: Row) -> list[Row]:
        """The notations that `row` begins by defining."""
        heads: list[Row] = []
        while sign := next((it for it in row if it.text in (*LINKS, *_NAMING)), None):
            head = row[: row.index(sign)]
            if sign.text == ":=" and not self.may_define:
                raise self.reader.refusal("a hypothesis defines nothing", sign)
            if sign.text == ":=" and not head:
                raise self.reader.refusal("a name is missing before this", sign)
            is_plain = sign.text in _NAMING and self.may_define and head and head not in heads
            is_ranged = head and head[0].text in (it.text for it in range_after(row)[1])
            if sign.text != ":=" and not (is_plain and not is_ranged and is_new(self.reader, head)):
                break
            heads, row = [*heads, head], row[len(head) + 1 :]
        return heads

    def _name_braces(self, row: Row) -> None:
        waiting = self.reader.text.notes.braces
        for brace in [it for it in waiting if row[0].start <= it.content[0].start < row[-1].end]:
            name = braces.name_in(brace.label)
            if brace in waiting and self.may_define and name and is_new(self.reader, name):
                waiting.remove(brace)
                try:
                    self._define(name, self.reader.term(brace.content, brace.span[0]), False, True)
                except Unreadable:  # it is inside an operator, which binds one of its names
                    waiting.append(brace)

    def _statement(self, row: Row) -> None:
        self._name_braces(row)
        reader, before, self.chain = self.reader, self.chain, None
        if row[0].text == r"\implies" and row[1:]:  # what it follows from is known, or is false
            row = row[1:]
        texts, at, end = [token.text for token in row], row[0].start, row[-1].end
        if texts[0] in CHAIN_SIGNS and before and all(each.is_aside for each in self.found):
            self._chain(reader.within(row, end), before.last, at, before.first)
        elif texts[0] in LINKS - {":="}:
            why = "no chain that was read comes just before this: begin with its left side"
            raise reader.refusal(why, row[0])
        elif heads := self._heads(row):
            self._definitions(heads, row)
        elif r"\iff" in texts:
            require_one_kind_of_arrow(row)
            signs = [row[0], *(token for token in row if token.text == r"\iff")]
            sides = tuple(
                require_no_free_copy(statement(reader, it, end), at) for it in split(row, [r"\iff"])
            )
            pairs = zip(signs, of_wholes(Op("iff", sides), at).args, strict=True)
            self._add([Line("" if it is row[0] else "iff", side, it.start) for it, side in pairs])
        elif _OF_FORMULAS.isdisjoint(texts) and not LINKS.isdisjoint(texts):
            inner = reader.within(row, end)
            self._chain(inner, inner.sum(), at)
        elif _OF_FORMULAS.isdisjoint(texts) and (reader.text.notes.braces or self.found):
            reader.term(row, end)  # only its labels say anything
            if not any(each.is_aside for each in self.found) and not reader.text.notes.claims:
                raise reader.refusal("expected a relation", row[0])
        else:
            self._add([Line("", of_wholes(statement(reader, row, end), at), at)])

    def _definitions(self, heads: list[Row], row: Row) -> None:
        """They are defined by the first ordinary term, and the rest of the chain is checked."""
        sign = row[len(heads[0])]
        rest, ranges = range_after(row[sum(len(each) + 1 for each in heads) :])
        indices = self._indices(ranges)
        inner = self.reader.within(rest, row[-1].end)
        first = inner.sum()
        links = chain(inner, first) if is_best(first) else []
        equal = [first, *(it.right for it in takewhile(lambda it: it.sign.text == "=", links))]
        body = next((each for each in equal if not is_best(each)), first)
        for head in heads:
            call = self._define(head, body, replaces=row[row.index(head[-1]) + 1].text == ":=")
            if not {*indices} <= {*parameters_of(call)}:
                raise self.reader.refusal("the left side lacks this range's index", ranges[0])
        links += chain(inner, first, call)
        inner.finish()
        place = equal.index(body)
        own = Link(call, body, sign, Op("eq", (call, body)))
        goes_on = links[place:] and links[place].is_plain
        self._links([*links[:place], *[own] * bool(goes_on), *links[place:]], heads[-1][0].start)
        self.chain = Chain(call, links[-1].right if links else body)

    def _indices(self, ranges: Row) -> list[Term]:
        """A definition holds at every value of its index, so its range can only repeat that."""
        found: list[Term] = []
        for var, *ends in memberships(self.reader, ranges, ranges[0])[0] if ranges else ():
            own = self.reader.scope.get(key(var.name))
            if not isinstance(own, Var) or own.domain.bounds() != [*map(number, ends)]:
                span = "..".join(latex(number(each)) for each in ends)
                why = f'declare "{var.written} in {span}", or else define this by cases'
                raise self.reader.refusal(
                    f"a definition covers its index's range: {why}", ranges[0]
                )
            found.append(own)
        return found

    def _chain(self, reader: Reader, left: Term, at: int, first: Term | None = None) -> None:
        links = chain(reader, left, first)
        reader.finish()
        self._links(links, at)
        self.chain = Chain(left if first is None else first, links[-1].right)

    def _links(self, links: Sequence[Link], at: int) -> None:
        for is_plain, run in groupby(links, key=lambda each: each.is_plain):
            own = list(run)
            at = at if own[0] is links[0] else own[0].sign.start
            if is_plain:
                self._add(_calculation(self.reader, own, at))
            for each in () if is_plain else own:
                if each.claim is not None:
                    self._add([Line("", each.claim, each.sign.start)])
                else:
                    self.leaves_out = True
                    self.reader.text.notes.groups[each.sign.start, each.sign.end] = REMARK


def _calculation(reader: Reader, links: Sequence[Link], at: int) -> list[Line]:
    claims = [each.claim for each in links if each.claim is not None]
    relations, last = {claim.op for claim in claims}, links[-1].sign.start
    on_one_row = not any(each in reader.text.source[at:last] for each in ROW_ENDS)
    if len(claims) == 2 and relations <= {"lt", "le"} and on_one_row:
        # 0 ≤ H ≤ log d says two things of H, and is not a proof that 0 ≤ log d.
        (least, middle), flipped = claims[0].args, "g" + claims[0].op[1]
        return [Line("", And(Op(flipped, (middle, least)), claims[1]), at)]
    if "ne" in relations or ({"lt", "le"} & relations and {"gt", "ge"} & relations):
        if not on_one_row and sum(claim.op != "eq" for claim in claims) > 1:
            raise ambiguous("a chain", "several claims of the first left side", last)
        return [Line("", And(*claims), at)]
    lines = [
        Line(claim.op, claim.right, it.sign.start) for claim, it in zip(claims, links, strict=True)
    ]
    return [Line("", claims[0].left, at), *lines]
