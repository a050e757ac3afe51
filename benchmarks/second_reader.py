"""A second reading of a page, in floats. It shares no code with Workings, nor any with its tests.

It reads as an eye would: a container ends where the indentation does, and braces are not seen.
It knows only as much as `pages.txt` and its mutants need, and raises `Unread` for the rest.
"""

from __future__ import annotations

import math
import operator
import random
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise, product
from typing import Any

import numpy as np

Point = dict[str, Any]
Value = Callable[[Point], Any]

TRIES, ENOUGH, STEP, TOLERANCE = 600, 3, 1e-5, 1e-7
NUMBERS = [-3, -2, -1, -0.5, 0, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 5, 6]
DOMAINS = {
    "real": lambda x: True,
    "positive": lambda x: x > 0,
    "nonnegative": lambda x: x >= 0,
    "integer": lambda x: x % 1 == 0,
    "(0,1)": lambda x: 0 < x < 1,
}
RELATIONS = {"=": {0}, "<": {-1}, ">": {1}, r"\le": {-1, 0}, r"\ge": {0, 1}, r"\ne": {-1, 1}}
FUNCTIONS = {r"\log": math.log, r"\ln": math.log, r"\exp": math.exp}
UNSEEN = r"\\(begin|end|color)\{\w+\}|\\text\{[^}]*\}|\\(quad|boxed|,)|&|\.\s*$"
_SIGN = r"(?:[=<>]|\\[lgn]e\b)"
BETWEEN = rf"({_SIGN}[^&]*?[\w|)]\s*)(?:&|\\quad)(?=\s*[\w|][^\\]*{_SIGN})"  # two statements
ENDS = {"", "+", "-", ")", "}", ",", r"\iff", r"\implies", r"\propto", *RELATIONS}


class Unread(Exception):
    pass


@dataclass
class Known:
    domains: dict[str, str] = field(default_factory=dict)  # a family's name ends in [i]
    defined: dict[str, tuple[str, Value]] = field(default_factory=dict)  # its parameter, its body
    given: list[tuple[set[str], Value]] = field(default_factory=list)  # each with its tokens
    joints: dict[str, list[str]] = field(default_factory=dict)  # the index of each axis

    def copy(self) -> Known:
        return Known(dict(self.domains), dict(self.defined), list(self.given), dict(self.joints))

    def values(self, index: str, point: Point) -> range:
        """A set stands for its size."""
        lo, _, hi = self.domains[index].removeprefix("in ").rpartition("..")
        first, last = (Line(it, self).whole(False)(point) for it in (lo or "1", hi))
        return range(int(first), int(last) + 1)

    def for_each(self, line: Line) -> Value:
        indices = [name for name, its in self.domains.items() if its.startswith("in ")]
        known, claim = self.copy(), line.whole()

        def at(point: Point) -> bool:
            places = product(*(known.values(each, point) for each in indices))
            return all(claim(point | dict(zip(indices, it, strict=True))) for it in places)

        return at

    def forget(self, name: str) -> None:
        self.given = [each for each in self.given if name not in each[0]]
        self.defined.pop(name, None)
        self.joints.pop(name, None)
        self.domains.pop(name, None)
        self.domains.pop(f"{name}[i]", None)


def truths(page: str) -> Iterator[bool | None]:
    """Of each display: whether it held at every point, or None if that could not be told."""
    stack, is_supposed = [Known()], False
    for block in page.strip("\n").split("\n\n"):
        depth, text = (len(block) - len(block.lstrip())) // 4, block.strip()
        del stack[depth + 1 :]
        known = stack[-1]
        try:
            if text.startswith(("???", "===", "!!!")):
                stack.append(known.copy())
            elif text.startswith("#"):
                for each in stack:
                    each.given = []
            elif text.startswith("::: let"):
                _let(text.removeprefix("::: let"), known)
            elif text == "::: given":
                is_supposed = True
            elif text.startswith("::: given") or is_supposed:
                is_supposed, line = False, Line(text.removeprefix("::: given").strip("$"), known)
                known.given.append((set(line.tokens), known.for_each(line)))
                yield from [True] * text.startswith("$$")
            else:
                yield _display(text.strip("$"), stack, page)
        except (Unread, LookupError, TypeError, ValueError):
            yield from [None] * text.startswith("$$")


def _let(text: str, known: Known) -> None:
    names, sign, domain = text.partition(":" if ":" in text else " in ")
    names, domain = names.replace(" ", ""), " ".join(f"{sign.strip(':')}{domain}".split())
    joint = re.fullmatch(r"(\w)\((.*)\)", names)
    for name in [joint[1]] if joint else re.sub(r"\[\w\]", "[i]", names).split(","):
        known.forget(name.removesuffix("[i]"))
        known.domains[name] = domain
    if joint:
        known.joints[joint[1]] = joint[2].split(",")


def _display(latex: str, stack: list[Known], page: str) -> bool | None:
    known = stack[-1]
    found = re.fullmatch(r"\s*(\\?[^\W\d_]+)\s*(?:\(\s*(\w)\s*\))?\s*(:?=)(.*)", latex)
    names = {it.removesuffix("[i]") for it in (*known.domains, *known.defined)}
    is_new = found and len(found[1]) == 1 and found[1] not in names
    if found and (found[3] == ":=" or is_new):
        body = Line(found[4], known.copy()).sum()
        # A definition in an admonition is seen from outside it.
        for each in stack if "???" not in page and "===" not in page else [known]:
            each.forget(found[1])
            each.defined[found[1]] = found[2], body
        if RELATIONS.keys().isdisjoint(Line(found[4], known).tokens):
            return True
        latex = found[4]
    rows: list[str] = []
    for row in filter(
        str.strip, re.sub(BETWEEN, r"\1\\\\", latex).replace(r"\quad", "").split(r"\\")
    ):
        goes_on = rows and re.match(r"\s*(&\s*[-+]|&?\s*([=<>+]|\\[lgn]e\b))", row)
        goes_on = goes_on or (rows and re.search(r"([=<>]|\\[lgn]e)\s*$", rows[-1]))
        rows[-1:] = [f"{rows[-1]} {row}"] if goes_on else [*rows[-1:], row]
    claims = [known.for_each(Line(row, known)) for row in rows]
    chance, agreed = random.Random(0), 0
    for _ in range(TRIES):
        try:
            point = _point(known, chance)
            if not all(hypothesis(point) for _, hypothesis in known.given):
                continue
        except (ArithmeticError, ValueError):
            continue
        try:
            if not all(claim(point) for claim in claims):
                return False
        except (ArithmeticError, ValueError):
            return False
        agreed += 1
    return True if agreed >= ENOUGH else None


def _point(known: Known, chance: random.Random) -> Point:
    point: Point = {}

    def turn(pair: tuple[str, str]) -> tuple[bool, bool]:
        return pair[0] in known.joints, pair[1].endswith(")") or pair[1].startswith("in ")

    for name, domain in sorted(known.domains.items(), key=turn):
        shape = re.search(r"(vector|matrix)\s*\((.*)\)", domain)
        words = domain[: shape.start()] if shape else domain
        tests = [test for word, test in DOMAINS.items() if word in words.replace(" ", "")]
        numbers = [x for x in NUMBERS if all(test(x) for test in tests)]
        if not numbers:
            continue
        if domain == "finite set":
            point[name] = chance.randint(1, 3)
        elif domain.startswith("in "):
            point[name] = chance.choice(known.values(name, point) or [math.nan])
        elif name in known.joints:
            sizes = [len(known.values(each, point)) for each in known.joints[name]]
            weights = np.reshape(chance.choices(numbers, k=math.prod(sizes)), sizes) * 1.0
            weights = abs(weights) if "distribution" in domain else weights
            point[name] = weights * (1 / float(weights.sum()) if "distribution" in domain else 1)
        elif shape:
            sizes = [int(Line(it, known).whole(False)(point)) for it in shape[2].split(",")]
            if min(sizes) < 1:
                raise ValueError("no matrix has that size")
            sizes += [1] * (len(sizes) == 1)
            point[name] = np.reshape(chance.choices(numbers, k=math.prod(sizes)), sizes) * 1.0
        elif name.endswith("[i]"):
            first = int(not any(it.startswith("in 0") for it in known.domains.values()))
            point[name[:-3]] = dict(enumerate(chance.choices(numbers, k=9), first))
        else:
            point[name] = chance.choice(numbers)
    return point


def _related(sign: str, left: Any, right: Any) -> bool:
    gap = np.ravel(left - right)
    worst = gap[np.argmax(abs(gap))]
    is_level = abs(worst) <= TOLERANCE * max(1, np.max(np.abs(left)))
    return (0 if is_level else int(np.sign(worst))) in RELATIONS[sign]


def _times(left: Any, right: Any) -> Any:
    product = left @ right if np.ndim(left) and np.ndim(right) else left * right
    return product.item() if np.size(product) == 1 and np.ndim(product) else product


def _both(combine: Callable[[Any, Any], Any], left: Value, right: Value) -> Value:
    return lambda point: combine(left(point), right(point))


def _derivative(body: Value, name: str) -> Value:
    def at(point: Point) -> Any:
        x, found = point[name], []
        for step in np.eye(np.size(x)) * STEP:
            move = step.reshape(np.shape(x)) if np.ndim(x) else step.item()
            found.append(body(point | {name: x + move}) - body(point | {name: x - move}))
        return np.reshape(found, np.shape(x)) / (2 * STEP) if np.ndim(x) else found[0] / (2 * STEP)

    return at


class Line:
    def __init__(self, latex: str, known: Known) -> None:
        self.tokens = re.findall(r"\\[A-Za-z]+|\d+(?:\.\d+)?|\.\d+|\S", re.sub(UNSEEN, " ", latex))
        self.known, self.labels, self.closing = known, list[Value](), [""]
        self.outcomes: list[list[str]] = []  # what stands before the bar, in each probability

    def take(self, *wanted: str) -> str:
        return self.tokens.pop(0) if self.ahead() in wanted and self.tokens else ""

    def ahead(self) -> str:
        return self.tokens[0] if self.tokens else ""

    def need(self, wanted: str) -> None:
        if not self.take(wanted):
            raise Unread(wanted)

    def whole(self, is_claim: bool = True) -> Value:
        first = self.sum()
        value = self.chain(first) if is_claim else first
        if self.take(r"\propto"):
            value = self.proportional(first)
        if arrow := self.take(r"\iff", r"\implies"):
            value = _both(operator.eq if arrow == r"\iff" else operator.le, value, self.whole())
        if self.tokens:
            raise Unread(self.tokens)
        return lambda point: all(label(point) for label in self.labels) and value(point)

    def proportional(self, left: Value) -> Value:
        varying, ratio = self.outcomes[0], _both(operator.truediv, left, self.sum())

        def at(point: Point) -> bool:
            places = product(*(self.known.values(each, point) for each in varying))
            ratios = [ratio(point | dict(zip(varying, it, strict=True))) for it in places]
            return all(each > 0 and _related("=", each, ratios[0]) for each in ratios)

        return at

    def probability(self, name: str) -> Value:
        end = self.tokens.index(")")
        inside, self.tokens = "".join(self.tokens[:end]), self.tokens[end + 1 :]
        outcome, _, given = (re.findall(r"\w", it) for it in inside.partition(r"\mid"))
        self.outcomes.append(outcome)
        axes = self.known.joints[name]
        sets = [self.known.domains[each] for each in axes]

        def of(letters: list[str]) -> Value:
            fixed = {
                axes.index(it) if it in axes else sets.index(self.known.domains[it]): it
                for it in letters
            }
            return lambda it: float(
                it[name][
                    tuple(it[fixed[k]] - 1 if k in fixed else slice(None) for k in range(len(sets)))
                ].sum()
            )

        return _both(operator.truediv, of(outcome + given), of(given)) if given else of(outcome)

    def chain(self, first: Value) -> Value:
        sides, signs = [first], []
        while sign := self.take(*RELATIONS):
            signs.append(sign)
            sides.append(self.sum())
        links = list(zip(signs, pairwise(sides), strict=True))
        return lambda point: all(_related(sign, a(point), b(point)) for sign, (a, b) in links)

    def sum(self) -> Value:
        value = self.product()
        while sign := self.take("+", "-"):
            value = _both(operator.add if sign == "+" else operator.sub, value, self.product())
        return value

    def product(self) -> Value:
        value = self.factor()
        while self.ahead() not in ENDS | {self.closing[-1]}:
            sign = self.take("/", r"\cdot")
            value = _both(operator.truediv if sign == "/" else _times, value, self.factor())
        return value

    def factor(self) -> Value:
        if sign := self.take("+", "-"):
            return _both(_times, lambda _: int(f"{sign}1"), self.factor())
        value = self.atom()
        while mark := self.take("^", "!", "_"):
            if mark == "!":
                value = _both(lambda n, _: math.gamma(n + 1), value, value)
            elif self.take(r"\top"):
                value = _both(lambda matrix, _: np.transpose(matrix), value, value)
            else:
                value = _both(math.pow if mark == "^" else _entry, value, self.argument())
        return value

    def argument(self) -> Value:
        return self.until("}") if self.take("{") else self.atom()

    def until(self, closing: str) -> Value:
        self.closing.append(closing)
        value = self.sum()
        self.need(self.closing.pop())
        return value

    def atom(self) -> Value:
        token = self.take(self.ahead())
        if re.fullmatch(r"[\d.]*\d", token):
            return lambda _: float(token)
        if token in ("(", "{", "|"):
            inside = self.until({"(": ")", "{": "}", "|": "|"}[token])
            return (lambda point: abs(inside(point))) if token == "|" else inside
        if token in FUNCTIONS or token == r"\sqrt":
            is_bracket = self.ahead() == "(" or token == r"\sqrt"
            operand = self.argument() if is_bracket else self.factor()
            return lambda point: FUNCTIONS.get(token, math.sqrt)(operand(point))
        if rule := getattr(self, "read_" + token.lstrip("\\"), None):
            return rule(token)
        if token in self.known.joints and self.take("("):
            return self.probability(token)
        if token in self.known.defined:
            parameter, body = self.known.defined[token]
            if not parameter or not self.take("("):
                return body
            given = self.until(")")
            return lambda point: body(point | {parameter: given(point)})
        if not re.fullmatch(r"[A-Za-z]|\\theta", token):
            raise Unread(token)
        return lambda point: point.get(token, math.e) if token == "e" else point[token]

    def read_frac(self, _: str) -> Value:
        match self.tokens:
            case ["{", "d" | r"\partial" as d, *rest] if d in rest:
                end = rest.index("}")
                top, name, self.tokens = rest[:end], rest[end + 3], rest[end + 5 :]
                body = Line(" ".join(top), self.known).whole(False) if top else self.product()
                return _derivative(body, name)
        return _both(operator.truediv, self.argument(), self.argument())

    def read_nabla(self, _: str) -> Value:
        self.need("_")
        name = self.take(self.ahead())
        return _derivative(self.product(), name)

    def read_underbrace(self, _: str) -> Value:
        content = self.argument()
        if self.take("_"):
            self.need("{")
            self.tokens[:0] = ["="] * (self.ahead() not in RELATIONS)
            self.labels.append(self.chain(content))
            self.need("}")
        return content

    def ends(self) -> tuple[str, Value, Value]:
        if not self.take("_"):
            self.tokens[:0] = [
                it for it, its in self.known.domains.items() if its.startswith("in ")
            ]
        if not self.take("{"):
            index, known = self.take(self.ahead()), self.known.copy()
            return (
                index,
                lambda it: known.values(index, it).start,
                lambda it: known.values(index, it).stop - 1,
            )
        name = self.tokens[0] if self.tokens[1] == "=" else ""
        del self.tokens[: 2 * bool(name)]
        lo = self.until("}")
        self.need("^")
        return name, lo, self.argument()

    def read_sum(self, sign: str) -> Value:
        (name, lo, hi), body = self.ends(), self.product()
        combine = sum if sign == r"\sum" else math.prod
        return lambda it: combine(
            body(it | {name: k}) for k in range(math.ceil(lo(it)), math.floor(hi(it)) + 1)
        )

    read_prod = read_sum

    def read_int(self, _: str) -> Value:
        (label, lo, hi), body = self.ends(), self.until("d")
        name = self.take(self.ahead())
        nodes, weights = np.polynomial.legendre.leggauss(20)

        def at(point: Point) -> Any:
            half, middle = (hi(point) - lo(point)) / 2, (hi(point) + lo(point)) / 2
            heights = [body(point | {label or name: middle + half * x}) for x in nodes]
            return half * float(weights @ heights)

        return at


def _entry(family: Any, index: float) -> Any:
    if index not in (family if isinstance(family, dict) else range(1, 1 + len(family))):
        raise ValueError(index)
    return family[int(index)] if isinstance(family, dict) else family[int(index) - 1, 0]
