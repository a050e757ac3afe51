"""Reads printed mathematics as a mathematician would, knowing nothing of the printer.

Spacing and colour mean nothing. Log, Σ, Π, lim, ∇ and d/dx reach over the whole product after them,
unless a bracket follows the log. What could be read in two ways is refused.
"""

import re
from fractions import Fraction

from workings import And, Integral, Limit, Or, Piecewise, Sum, diff, oo
from workings.matrices import eye, grad, trace
from workings.probability import Cov, E, Pr, Var, independent
from workings.terms.tree import FORMULAS, Infinity, Lambda, Num, Op, dimensions, fresh, unfold

RELATIONS = {"=": "eq", r"\ne": "ne", "<": "lt", r"\le": "le", ">": "gt", r"\ge": "ge"}
FENCES = {
    r"\left|": ("abs", r"\right|"),
    r"\left\lfloor": ("floor", r"\right\rfloor"),
    r"\left\lceil": ("ceiling", r"\right\rceil"),
}
FUNCTIONS = {r"\exp": "exp", r"\Gamma": "gamma", r"\min": "min", r"\max": "max"}
WORDS = {r"\operatorname{Var}": Var, r"\operatorname{Cov}": Cov, r"\operatorname{tr}": trace}
OPEN, CLOSE = r"\left(", r"\right)"
DS = (r"\partial", r"\mathrm{d}")
ENDS = re.compile(
    r"$|[-+=<>,&})|^]|\\(right|text|end|mathrm\{d|mid|(ne|le|ge|in|to|iff|implies|\\|\})$)"
)
TOKEN = re.compile(
    r"\\(?:text|mathrm|mathbb|operatorname|begin|end|color)\{[^{}]*\}|\\(?:left|right)(?:\\[a-z]+|.)"
    r"|\\theta\^\{\*\}|\\[A-Za-z]+|\\.|\S"
)


class Ambiguous(Exception):
    pass


def op(name, *args):
    return Op(name, args)


class Tokens:
    def __init__(self, tokens):
        self.tokens = tokens

    def peek(self, ahead=0):
        return self.tokens[ahead] if ahead < len(self.tokens) else ""

    def take(self, *wanted):
        found = self.tokens[: len(wanted)] == list(wanted)
        if found:
            del self.tokens[: len(wanted)]
        return found

    def need(self, *wanted):
        if not self.take(*wanted):
            raise Ambiguous(f"expected {wanted} at {self.tokens}")

    def until(self, read, *closing):
        found = read()
        self.need(*closing)
        return found

    def digits(self):
        text = ""
        while re.fullmatch("[0-9]", self.peek()):
            text += self.tokens.pop(0)
        return Num(Fraction(text))

    def sum(self):
        total = -self.product() if self.take("-") else self.product()
        while self.peek() in ("+", "-"):
            total = total + self.product() if self.tokens.pop(0) == "+" else total - self.product()
        return total

    def all(self, read):
        found = read()
        if self.tokens:
            raise Ambiguous(f"left over: {self.tokens}")
        return found


class LatexReader(Tokens):
    """`names` maps each symbol to its variable, family, definition or named set."""

    def __init__(self, text, names):
        self.names, tokens, coloured = names, [], []
        for token in TOKEN.findall(text):
            if token == "{":
                coloured.append(False)
            if token.startswith(r"\color"):
                coloured[-1] = bool(tokens.pop())
            elif not (token == "}" and coloured.pop()) and token not in (r"\,", r"\quad"):
                tokens.append(token.replace(" ", ""))
        super().__init__(tokens)

    def read(self):
        return self.all(self.statement)

    def statement(self):
        left = self.quantified()
        if self.take(r"\implies"):
            return self.for_all(op("implies", left, self.joined()))
        if not self.take(r"\iff"):
            return left
        right = self.quantified()
        # A last "for all" belongs to the right side alone, unless the left side uses its letter.
        if right.op == "forall" and right is self.bare and self.bound & set(left.free):
            raise Ambiguous("how far back does 'for all' reach?")
        return op("iff", left, right)

    def quantified(self):
        return self.for_all(self.joined())

    def for_all(self, claim):
        self.bare = None
        if not self.take(r"\text{forall}"):
            return claim
        ranges = self.members()
        while self.take(","):
            ranges += self.members()
        for var, bounds in reversed(ranges):
            claim = op("forall", Lambda((var,), claim), *bounds)
        self.bare, self.bound = claim, {var for var, _ in ranges}
        return claim

    def members(self):
        letters = [self.name()]
        while self.take(","):
            letters.append(self.name())
        self.need(r"\in")
        if self.take(r"\{"):
            lo = self.until(self.side, ",")
            self.take(r"\dots", ",")
            bounds = lo, self.until(self.side, r"\}")
        else:
            bounds = self.name().bounds()
        return [(var, bounds) for var in letters]

    def joined(self):
        claims = [self.chain()]
        word = self.peek()
        while word in (r"\text{and}", r"\text{or}") and self.take(word):
            claims.append(self.chain())
        return claims[0] if len(claims) == 1 else (And if "and" in word else Or)(*claims)

    def chain(self):
        if self.take(r"\text{not}"):
            return op("not", self.chain())
        left, links = self.side(), []
        if self.take(r"\text{exists}") or self.take(r"\text{converges}"):
            return op("exists", left)
        if left.op not in FORMULAS and self.take(r"\text{and}"):
            return independent(left, self.until(self.side, r"\text{areindependent}"))
        while self.peek() in RELATIONS:
            relation, right = RELATIONS[self.tokens.pop(0)], self.side()
            links.append(op(relation, left, right))
            left = right
        return And(*links) if links else left

    def side(self):
        if not self.take(r"\begin{cases}"):
            return self.sum()
        rows = []
        while not rows or self.take("\\\\"):
            value = self.until(self.sum, "&")
            if self.take(r"\text{if}"):
                rows.append((value, self.statement()))
        self.need(r"\text{otherwise}", r"\end{cases}")
        # Cases have no closing brace, so a sign after them seems to go on with a row.
        if self.peek() in (*RELATIONS, "+", "-", r"\text{exists}"):
            raise Ambiguous("a sign after cases")
        return Piecewise(*rows, (value, True))

    def product(self):
        total = self.factor()
        while not ENDS.match(self.peek()):
            if not self.take(r"\cdot") and self.peek().isdigit():
                raise Ambiguous("a numeral straight after a factor")
            factor = self.factor()
            total = total @ factor if dimensions(total) and dimensions(factor) else total * factor
        return total

    def group(self):
        self.need("{")
        return self.until(self.end, "}")

    def end(self):
        return oo if self.take(r"\infty") else -oo if self.take("-", r"\infty") else self.side()

    def name(self):
        if self.peek() not in self.names:
            raise Ambiguous(f"no such name at {self.tokens}")
        thing = self.names[self.tokens.pop(0)]
        while self.take("'"):
            thing = fresh(thing, {thing: None})
        return thing

    def arguments(self, closing):
        found = [self.side()]
        while self.take(",") or self.take(r"\mid"):
            found.append(self.side())
        self.need(closing)
        return found

    def factor(self):
        if self.take(r"\log"):
            base = [self.group()] if self.take("_") else []
            operand = self.until(self.side, CLOSE) if self.take(OPEN) else self.product()
            return op("logb" if base else "log", operand, *base)
        if self.peek() in (r"\max", r"\min") and self.peek(1) == "_":
            return self.extreme("greatest" if self.tokens.pop(0) == r"\max" else "least")
        if self.take(r"\lim", "_", "{"):
            return self.limit()
        if self.take(r"\nabla", "_"):
            by = self.group()
            return grad(self.product(), by)
        if self.take(r"\mathbb{E}", r"\left["):
            return E(self.until(self.side, r"\right]"))
        if self.take(r"\Pr", OPEN):
            return Pr(self.until(self.statement, CLOSE))
        if self.peek() in WORDS and self.peek(1) == OPEN:
            build, _ = WORDS[self.tokens.pop(0)], self.need(OPEN)
            return build(*self.arguments(CLOSE))
        if self.peek() in FUNCTIONS:
            name = FUNCTIONS[self.tokens.pop(0)]
            self.need(OPEN)
            return op(name, *self.arguments(CLOSE))
        if self.peek() in (r"\sum", r"\prod"):
            return self.big("sum" if self.tokens.pop(0) == r"\sum" else "product")
        if self.take(r"\int", "_"):
            lo, hi = self.until(self.group, "^"), self.group()
            body = self.until(self.product, r"\mathrm{d}")
            return Integral(body, (self.name(), lo, hi))
        if self.peek() == r"\frac" and self.peek(2) in DS:
            return self.derivative()
        if self.take(r"\frac"):
            return self.group() / self.group()
        if self.take(r"\sqrt"):
            return op("sqrt", self.group())
        starred = self.peek().endswith("^{*}")
        base = self.atom()
        if self.take("^", "{", r"\top", "}"):
            return base.T
        if not starred and self.peek(2) + self.peek(3) not in ("+}", "-}") and self.take("^"):
            return base ** self.group()
        return op("factorial", base) if self.take("!") else base

    def limit(self):
        var, point, side = self.until(self.name, r"\to"), self.end(), ""
        if self.take("^", "{"):
            side = self.until(lambda: self.tokens.pop(0), "}")
        is_integer = isinstance(point, Infinity) and var.name[0] in "ijklmn"
        if self.take(","):
            self.until(self.name, r"\in")
            is_integer = self.take(r"\mathbb{Z}") or self.need(r"\mathbb{R}")
        if bool(is_integer) != var.domain.integer:
            raise Ambiguous("a limit through the integers, or through the reals?")
        self.need("}")
        return Limit(self.product(), var, point, side)

    def extreme(self, name):
        self.need("_", "{")
        if next(each for each in self.tokens[1:] if each != "'") == r"\in":
            ((var, bounds),) = self.members()
        else:
            lo, var = self.until(self.side, r"\le"), self.until(self.name, r"\le")
            bounds = lo, self.until(self.side, ",")
            self.until(self.name, r"\in", r"\mathbb{Z}")  # or it would be a range of reals
        self.need("}")
        return op(name, Lambda((var,), self.product()), *bounds)

    def big(self, name):
        self.need("_", "{")
        stacked = self.take(r"\begin{subarray}", "{", "c", "}")
        var, conditions = self.name(), []
        bounds = [self.end()] if self.take("=") else self.need(r"\in") or self.name().bounds()
        while stacked and self.take("," if conditions else "\\\\"):
            conditions.append(self.statement())
        self.need(*[r"\end{subarray}"] * stacked, "}")
        bounds += [self.group()] if self.take("^") else []
        body = op("when", And(*conditions), self.product()) if conditions else self.product()
        if any(isinstance(end, Infinity) for end in bounds):
            endless = Sum(0, (var, *bounds))
            return op(endless.op, Lambda((var,), body), *endless.args[1:])
        return op(name, Lambda((var,), body), *bounds)

    def derivative(self):
        d = self.peek(2)
        self.need(r"\frac", "{", d)
        order = self.group() if self.take("^") else None
        body = None if self.peek() == "}" else self.product()
        self.need("}", "{", d)
        var = self.until(self.name, CLOSE) if self.take(OPEN) else self.name()
        if self.take("_", "{"):
            var = var[tuple(self.arguments("}"))]
        if order != (self.group() if self.take("^") else None):
            raise Ambiguous("the orders of a derivative differ")
        self.need("}")
        body = self.product() if body is None else body
        return diff(body, var, 1 if order is None else int(order.value))

    def atom(self):
        if self.peek().isdigit():
            whole = self.digits()
            mixed = self.peek() == r"\frac" and self.peek(2) not in DS
            return whole + self.factor() if mixed else whole
        if self.take(OPEN):
            inside = self.until(self.statement, CLOSE)
            return inside[tuple(self.arguments("}"))] if self.take("_", "{") else inside
        if self.take("I"):  # with no size shown, it takes that of the matrices, which is n
            return eye(self.group() if self.take("_") else self.names["n"])
        if self.peek() in FENCES:
            name, closing = FENCES[self.tokens.pop(0)]
            return op(name, self.until(self.side, closing))
        if self.take(r"\left."):
            term, values = self.until(self.side, r"\right|", "_", "{"), {}
            while not values or self.take(","):
                var = self.until(self.name, "=")
                values[var] = self.side()
            self.need("}")
            return unfold(term).subs(values)
        if self.take(r"\binom"):
            return op("binomial", self.group(), self.group())
        if self.take(r"\mathbb{1}", r"\left["):
            return op("indicator", self.until(self.statement, r"\right]"))
        if self.take(r"\pi"):
            return op("pi")
        thing = self.name()
        if self.take("_", "{"):
            return thing[tuple(self.arguments("}"))]
        if thing.op == "call" or getattr(thing, "index", ()):
            if self.peek() == r"\binom":
                raise Ambiguous("a function's name before a bracket")
            return thing(*self.arguments(CLOSE)) if self.take(OPEN) else thing
        return thing


class DeclarationReader(LatexReader):
    """A declaration of numbers, as conditions on them. A listed set goes up in steps of one."""

    def read(self):
        return self.all(self.declaration)

    def declaration(self):
        if r"\in" not in self.tokens and "," not in self.tokens:
            return self.chain()
        letters = [self.name()]
        while self.take(","):
            letters.append(self.name())
        if self.take(r"\in"):
            conditions = self.set()
            return And(*(each for letter in letters for each in conditions(letter)))
        relation, bound = RELATIONS[self.tokens.pop(0)], self.side()
        return And(*(op(relation, letter, bound) for letter in letters))

    def set(self):
        if self.take(r"\mathbb{R}"):
            return lambda x: []
        if self.take(r"\mathbb{Z}"):
            return lambda x: [op("integer", x)]
        if self.take(r"\emptyset"):
            return lambda x: [Or()]
        if not self.take(r"\{"):
            is_open = self.take(OPEN) or self.need(r"\left[")
            lo, hi = self.until(self.side, ","), self.side()
            self.need(CLOSE if is_open else r"\right]")
            return lambda x: [x > lo, x < hi] if is_open else [x >= lo, x <= hi]
        listed = []
        while not listed or self.take(","):
            listed.append(None if self.take(r"\dots") else self.side())
        self.need(r"\}")
        first, last = listed[0], listed[-1]
        if first is None:
            return lambda x: [op("integer", last - x), x <= last]
        if last is None:
            return lambda x: [op("integer", (x - first) / (listed[1] - first)), x >= first]
        if None in listed:
            return lambda x: [op("integer", x - first), x >= first, x <= last]
        return lambda x: [Or(*(op("eq", x, each) for each in listed))]


class LineReader(Tokens):
    """Arithmetic on one line, where a/b c, a/b/c and a^b^c have no agreed meaning."""

    RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ", "0123456789n")

    def __init__(self, text, names):
        text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ]+", lambda run: f"^({run[0].translate(self.RAISED)})", text)
        super().__init__(re.findall(r"log|exp|\S", text))
        self.names = names

    def read(self):
        return self.all(self.sum)

    def product(self):
        total = self.factor()
        if self.take("/"):
            return total / self.factor()
        while self.peek() not in ("", "+", "-", ")"):
            self.take("·")
            total = total * self.factor()
        return total

    def factor(self):
        for sign, name in (("log", "log"), ("exp", "exp"), ("√", "sqrt")):
            if self.take(sign):
                return op(name, self.atom() if self.peek() == "(" else self.product())
        base = self.atom()
        if self.take("^"):
            return base ** self.atom()
        return op("factorial", base) if self.take("!") else base

    def atom(self):
        if self.take("("):
            return self.until(self.sum, ")")
        if self.peek() in self.names:
            return self.names[self.tokens.pop(0)]
        if not self.peek().isdigit():
            raise Ambiguous(f"expected a factor at {self.tokens}")
        return self.digits()
