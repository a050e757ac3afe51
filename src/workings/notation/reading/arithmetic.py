"""The grammar of terms: sums of products of powers of names, numbers and brackets."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from workings.notation.latex import is_plainly_an_integer
from workings.notation.reading import products
from workings.notation.reading.cursor import Cursor
from workings.notation.reading.dots import DOTS, UNCLEAR, filled
from workings.notation.reading.errors import (
    MAX_DEPTH,
    MAX_DIGITS,
    MAX_SIZE,
    TOO_BIG,
    TOO_DEEP,
    ambiguous,
)
from workings.notation.reading.marks import Token, is_letter, is_number
from workings.notation.reading.names import Scope, is_symbol, singly
from workings.notation.reading.nesting import edge, is_a_sum, spelt, split
from workings.notation.reading.refusals import lacking, unexpected
from workings.terms import build
from workings.terms.tree import ONE, Num, Op, Term, dimensions, subterms

NAME = "a name"  # the rule for a declared name, and for whatever else has no rule
PRODUCT_SIGNS = ("*", "/", "@", r"\cdot", r"\times")
_TRANSPOSES = (r"\top", r"\mathsf{T}", "T")
WIDE_GAP = re.compile(r"\\q?quad|\\hspace|\\\\|&")
_ENDING_WORDS = (
    "and",
    "or",
    "for all",
    "for",
    "if",
    "exists",
    "converges",
    "are independent",
    "is invertible",
    "where",
    "with",
    "when",
    "for every",
    "for each",
)


@dataclass(frozen=True)
class Factor:
    sign: Token | None  # None where it stands beside the one before
    term: Term
    row: Sequence[Token]

    @property
    def signed(self) -> Term:
        return -self.term if self.sign and self.sign.text == "-" else self.term


def _may_be_a_function(factor: Factor, is_before_a_sum: bool) -> bool:
    """As (f + g) and df/dx may, where f stands for f(x)."""
    is_derivative = factor.term.op in ("diff", "partial") and len(factor.row) == 1
    calls = (
        it for it in subterms(factor.term, is_derivative) if isinstance(it, Op) and it.definition
    )
    has_a_name = any(it.bare and it.definition and it.definition.parameters for it in calls)
    if is_derivative:
        return has_a_name or not is_before_a_sum
    return has_a_name and len(factor.row) == 1 and factor.row[0].text in ("(", "[")


class Reader(Cursor):
    last: Term | None = None  # what a ! at this place would apply to
    enclosed = -1  # the place of the last argument that had no brackets

    def term(self, row: Sequence[Token], end: int, scope: Scope | None = None) -> Term:
        """The term that all of `row` is."""
        inner = self.within(row, end, scope)
        term = inner.sum()
        inner.finish()
        return term

    def inside(self, group: Token, scope: Scope | None = None) -> Term:
        return self.term(group.inside or (), group.end - 1, scope)

    def arguments(self, group: Token) -> list[Sequence[Token]]:
        parts = split(group.inside or (), [","])
        return [*parts[:-1]] if len(parts) > 1 and not parts[-1] else [*parts]

    def finish(self) -> None:
        if self.ahead().text:
            raise unexpected(self)

    def sum(self, begun: Sequence[Factor] = ()) -> Term:
        start, first = self.place, self.product(begun or self.factors())
        terms = [Factor(None, first, self.row[start : self.place])]
        while sign := self.take("+", "-"):
            terms.append(Factor(sign, self.product(self.factors()), (sign,)))
            if len(terms) > 3 * MAX_DEPTH:
                raise self.refusal(TOO_DEEP)
        return self._joined(self._without_dots(terms, build.Sum))

    def product(self, factors: Sequence[Factor]) -> Term:
        return self._joined(self._without_dots(factors, build.Product))

    def _without_dots(self, parts: Sequence[Factor], builder: Callable[..., Term]) -> list[Factor]:
        done: list[Factor] = []
        for each in parts:
            if len(done) < 2 or done[-1].term is not DOTS:
                done.append(each)
                continue
            dots = done.pop()
            with self.building(dots.row[0]):
                used, term = filled([it.signed for it in done], each.signed, builder)
                signs = {it.sign.text for it in (dots, each, *done[-used:]) if it.sign}
                if "/" in signs or (used == 1 and {"+", "-"} <= signs):
                    raise TypeError(UNCLEAR)
            plus = each.sign if builder is build.Product else replace(each.row[0], text="+")
            done[-used:] = [Factor(plus, term, each.row)]
        return done

    def _joined(self, factors: Sequence[Factor]) -> Term:
        term = factors[0].term
        for each in factors[1:]:
            sign = each.sign.text if each.sign else ""
            term = self._combined(each.sign or each.row[0], sign, term, each.term)
        return term

    def _combined(self, at: Token, sign: str, left: Term, right: Term) -> Term:
        with self.building(at):
            term = products.combined(sign, left, right)
        if term.shape.depth > 3 * MAX_DEPTH:  # a binder or an entry is a few levels of the tree
            raise self.refusal(TOO_DEEP, at)
        return term

    def factors(self) -> list[Factor]:
        found: list[Factor] = []
        start = self.place
        while not found or self.ahead().text in PRODUCT_SIGNS or self.at_factor():
            sign = self.take(*PRODUCT_SIGNS) if found else None
            place = self.place
            factor = Factor(sign, self.signed(), self.row[place : self.place])
            if found and not sign:
                self._require_plain_product(found[-1], factor, start)
            if len(found) > 3 * MAX_DEPTH:
                raise self.refusal(TOO_DEEP)
            found.append(factor)
        return found

    def _require_plain_product(self, left: Factor, right: Factor, start: int) -> None:
        one, other, at = self.written(left.row), self.written(right.row), right.row[0]
        if left.sign and left.sign.text == "/":
            above = self.written(self.row[start : self.row.index(left.sign)])
            raise ambiguous(f"({above}/{one}) {other}", f"{above}/({one} {other})", at.start)
        before = left.row[-1]
        if WIDE_GAP.search(self.text.source, before.end, at.start):
            raise ambiguous(rf"{one} \cdot {other}", "the start of something else", at.start)
        if at.text == "(" and _may_be_a_function(left, is_a_sum(at)):
            raise ambiguous(rf"{one} \cdot {other}", f"the value of {one} at {other}", at.start)
        if at.text == "{" and spelt(at.inside or ())[:1] in ("+", "-"):
            signed = self.written(at.inside or ())
            raise ambiguous(f"{one} ({signed})", f"{one} {signed}", at.start)
        if before.text == "_" and self.is_count(at) and self.runs_on(before, at):
            index = self.written(before.inside or ())
            raise ambiguous(f"{one}*{other}", f"the subscript {{{index}{at.text}}}", at.start)
        if "{" in (before.text, at.text) and is_number(edge(before, -1)):
            seen = edge(at, 0)
            if is_number(seen) or seen.text == r"\frac":
                raise ambiguous(f"{one}*{other}", "one number, as it prints", at.start)
        if is_number(before) and (len(left.row) == 1 or left.row[-2].text in "+-"):
            if is_number(at):
                raise ambiguous(f"{one}*{other}", one + other, at.start)
            if at.text == r"\frac" and all(
                spelt(it.inside or ()).isdigit() for it in at.inside or ()
            ):
                raise ambiguous(f"{one}*{other}", f"{one} + {other}", at.start)
            if written := re.compile(r"e[+-]?[0-9]+").match(self.text.source, before.end):
                as_power = f"{one}*10^{{{written[0][1:]}}}"
                raise ambiguous(f"{one}*e {written[0][1:]}", as_power, at.start)
        if is_letter(before) and is_number(at) and not at.spaced and len(right.row) == 1:
            raise ambiguous(f"{one}*{other}", f"{one}_{{{other}}}", at.start)

    def at_factor(self) -> bool:
        token = self.settle()
        if token.text in _ENDING_WORDS or token.text in ("_", "^", r"\|", "otherwise"):
            return token.text == r"\|" and [it.text for it in self.rest].count(r"\|") % 2 == 0
        return (
            token.inside is not None
            or is_number(token)
            or is_symbol(token)
            or (token.text in self.text.rules and token.text != "|")
        )

    def signed(self) -> Term:
        with self.deeper():
            sign = self.take("+", "-")
            if not sign:
                return self.power()
            operand = self.signed()
            return -operand if sign.text == "-" else operand

    def power(self) -> Term:
        start = self.place
        term = self.last = self.primary()
        is_raised = False
        while True:
            token = self.ahead()
            with self.building(token):
                if token.text == "^" and not is_raised:
                    term, is_raised = self._raised(term, start), True
                    continue
                if token.text == "!" and not is_raised:
                    term = self._factorial(term, start)
                elif token.text == "." and self.ahead(1).text == "T":
                    term = term.T
                    self.advance(2)
                elif token.text == "'" and dimensions(term):
                    term = term.T
                    self.advance()
                elif dimensions(term) and self._is_index(token):
                    term = term[self.indices(self.advance(), ONE not in (dimensions(term) or ()))]
                else:
                    break
            self.last = term
        if token.text in ("^", "!"):
            self._refuse_after_power(start)
        if term.shape.size > MAX_SIZE:
            raise self.refusal(f"a term may have at most {MAX_SIZE} parts", self.row[start])
        if self.text.notes.braces:
            self.text.read_labels(self, self.row[start].start, self.row[self.place - 1].end)
        return term

    def _refuse_after_power(self, start: int) -> None:
        power, token = self.since(start), self.ahead()
        base, _, exponent = power.rpartition("^")
        more = self.written([token])
        raise ambiguous(f"({power}){more}", f"{base}^{{{exponent}{more}}}", token.start)

    def _is_index(self, token: Token) -> bool:
        if token.text != "[":
            return token.text == "_"
        return not self.text.in_latex or len(self.arguments(token)) > 1

    def indices(self, group: Token, are_two: bool = False) -> tuple[Term, ...]:
        parts = self.arguments(group)
        if group.text == "_" and len(parts) == 1:
            pair = list(singly(parts[0]))
            if len(pair) == 2 and (are_two or all(map(is_letter, pair))):
                parts = [[each] for each in pair]
        return tuple(self.term(part, group.end - 1) for part in parts)

    def _factorial(self, term: Term, start: int) -> Term:
        operand, bang = self.since(start), self.advance()
        if self.ahead().text == "!":
            raise ambiguous(f"({operand}!)!", f"the double factorial of {operand}", bang.start)
        if self.ahead().text == "=" and not self.ahead().spaced and not is_plainly_an_integer(term):
            raise ambiguous(f"{operand}! = …", rf"{operand} \ne …", bang.start)
        return build.factorial(term)

    def _raised(self, base: Term, start: int) -> Term:
        written, first, sign = self.since(start), self.row[start], self.advance()
        is_name = is_symbol(first) and not any(
            it.text in "([" for it in self.row[start : self.place]
        )
        is_e = (
            base == build.exp(1) and self.place == start + 2 and first.text in ("e", r"\mathrm{e}")
        )
        script = sign.inside if sign.inside is not None else [self.ahead()]
        if self.row[self.place - 2].text == "_" and self._is_matrix_entry(base):
            below = self.row[self.place - 2]
            if sign.start < below.start or spelt(script) in (*_TRANSPOSES, "-1"):
                matrix = self.written([first])
                index, power = self.written([below]), f"^{{{self.written(script)}}}"
                raise ambiguous(
                    f"({matrix}{power}){index}", f"({matrix}{index}){power}", sign.start
                )
        if is_name and spelt(script) == "*":
            name = self.since(start)
            raise lacking(name, f"{name}: real", first)
        has_matrix = not base.shape.operations.isdisjoint(("matrix", "vector", "eye"))
        if spelt(script) in _TRANSPOSES and (
            dimensions(base) or script[0].text != "T" or (has_matrix and not self.declares("T"))
        ):
            if not has_matrix and script[0].text == r"\mathrm{T}" and self.declares("T"):
                raise ambiguous(f"{written}^T", "a transpose", sign.start)
            self.advance(0 if sign.inside is not None else 1)
            return base.T
        if sign.inside is None:
            exponent = self._typed_exponent(written, is_e or isinstance(base, Num))
        elif is_name and not is_e and len(script) == 1 and script[0].text == "(":
            label, power = self.written(script), self.written(script[0].inside or ())
            raise ambiguous(f"{written}^{{{power}}}", f"the {written} labelled {label}", sign.start)
        else:
            exponent = self.last = self.inside(sign)
        if is_e:
            term = build.exp(exponent) if self.declares("e") else products.power_of_e(exponent)
        else:
            term = products.raised(base, exponent)
        if isinstance(exponent, Num):
            self.last = term
        return term

    def _is_matrix_entry(self, term: Term) -> bool:
        matrices = [each.args[0] for each in self.scope.values() if each.op == "matrix"]
        return term.op == "element" or (term.op == "entry" and term.args[0] in matrices)

    def _typed_exponent(self, base: str, is_exponential: bool) -> Term:
        """In a^2b the b is a factor; but e^2x, x^2n and x^ab might each mean either."""
        start = self.place
        exponent = self.signed()
        written, before = self.since(start), self.row[self.place - 1]
        first = self.row[start]
        if first is before and first.text == "(" and written[0] + written[-1] == "()":
            self.text.notes.respelt |= {(first.start, first.start + 1): "{"}
            self.text.notes.respelt |= {(first.end - 1, first.end): "}"}
        else:
            self.text.notes.groups[first.start, before.end] = "{"
        if before.text == "!":
            raise ambiguous(f"{base}^({written})", f"({base}^{written[:-1]})!", before.start)
        if self.ahead().spaced or before.inside is not None or not self.at_factor():
            return exponent
        after = self.ahead()
        is_exponential = is_exponential or self.is_count(after)
        if after.inside is None and (is_exponential or not is_number(before)):
            more = self.written([after])
            raise ambiguous(f"{base}^({written}{more})", f"{base}^{written}*{more}", after.start)
        return exponent

    def primary(self) -> Term:
        token = self.settle()
        with self.building(token):
            if is_number(token):
                return self._number(self.advance())
            is_named = bool(token.name) and token.inside is None
            is_declared = not token.is_called and (is_named or self.declares(token.text))
            return self.text.rules[NAME if is_declared else self.rule_for(token)](self)

    def rule_for(self, token: Token) -> str:
        names = [token.text, token.text.lower()] if len(token.text) > 2 else [token.text]
        return next((name for name in names if name in self.text.rules), NAME)

    def _number(self, token: Token) -> Term:
        exponent = token.text.lower().partition("e")[2]
        if len(token.text) > MAX_DIGITS or abs(int(exponent or 0)) > MAX_DIGITS:
            raise self.refusal(TOO_BIG, token)
        return Num(Fraction(token.text))
