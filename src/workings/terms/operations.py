"""One record for each operation: how it is written, where it is defined, and what is known of it.

The kernel trusts these records. The refuter reads none of their mathematics: it has evaluators
of its own, so that a mistake here cannot hide from it.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from workings.terms.build import And, Eq, Implies, Ne, Or, is_an_integer, log
from workings.terms.tree import (
    CONNECTIVES,
    LIMITS,
    ONE,
    RANGED,
    RELATIONS,
    Num,
    Op,
    Term,
    Var,
    arithmetic,
)

Form = Literal[
    "function", "relation", "connective", "cases", "ranged", "derivative", "limit", "named"
]
Claims = Sequence[Term]
# How a notation holds together: as |x| does, as a fraction does, or as exp(x) does.
Shape = Literal["atom", "fraction", "applied"]


class UnknownOperation(TypeError):
    def __init__(self, name: str) -> None:
        super().__init__(f"there is no operation {name!r} here")


@dataclass(frozen=True, kw_only=True)
class Function:
    """A function of numbers. Whatever could let a false claim through has no default."""

    arity: int
    notation: tuple[Shape, str] | None  # None where the typesetter has a rule for its brackets
    typed: tuple[str, ...] = ()  # its names in a claim or an answer
    floating: str = ""  # its name in both Python's math and JavaScript's Math, if it has one
    defined: Callable[..., Claims]  # of its arguments: enough for it to have a value
    # Each takes a flag for each argument, true if it varies, and then the arguments. It gives
    # conditions under which the function, if defined, is continuous, or has every derivative
    # nearby. None if no such conditions are known.
    continuous: Callable[..., Claims] | None
    smooth: Callable[..., Claims] | None
    # Of itself and its arguments. Without these, only a cited result can differentiate it.
    derivatives: Callable[..., Claims] | None = None
    facts: Callable[..., Claims] = lambda *_: ()  # what arithmetic always knows
    signs: Callable[..., Claims] = lambda *_: ()  # what a side condition may use as well


def _everywhere(*_: object) -> Claims:
    return ()


def _is_count(x: Term) -> Term:
    """Elsewhere writers give factorials and binomials other values, such as (1/2)! < 1."""
    return And(is_an_integer(x), x >= 0)


def _power_is_defined(x: Term, y: Term) -> Claims:
    if isinstance(y, Num) and y.value.denominator == 1:
        return [] if y.value >= 0 else [Ne(x, 0)]
    return [Or(x > 0, And(Eq(x, 0), y >= 0), And(x < 0, is_an_integer(y)))]


def _power_is_continuous(varies: Sequence[bool], x: Term, y: Term) -> Claims:
    return [x > 0] if varies[1] else []


def _power_is_smooth(varies: Sequence[bool], x: Term, y: Term) -> Claims:
    return [x > 0] if varies[1] else [Or(x > 0, is_an_integer(y))]


def _log_signs(it: Term, x: Term) -> Claims:
    return [
        Implies(x > 1, it > 0),
        Implies(Eq(x, 1), Eq(it, 0)),
        Implies(And(x > 0, x < 1), it < 0),
    ]


def _arithmetic(arity: int, derivatives: Callable[..., Claims]) -> Function:
    return Function(
        arity=arity,
        notation=None,
        defined=_everywhere,
        continuous=_everywhere,
        smooth=_everywhere,
        derivatives=derivatives,
    )


FUNCTIONS: dict[str, Function] = {
    "add": _arithmetic(2, lambda it, x, y: [ONE, ONE]),
    "sub": _arithmetic(2, lambda it, x, y: [ONE, -ONE]),
    "mul": _arithmetic(2, lambda it, x, y: [y, x]),
    "neg": _arithmetic(1, lambda it, x: [-ONE]),
    "div": Function(
        arity=2,
        notation=("fraction", r"\frac{#1}{#2}"),
        defined=lambda x, y: [Ne(y, 0)],
        continuous=_everywhere,
        smooth=_everywhere,
        derivatives=lambda it, x, y: [1 / y, -x / y**2],
    ),
    "pow": Function(
        arity=2,
        notation=None,
        defined=_power_is_defined,
        continuous=_power_is_continuous,
        smooth=_power_is_smooth,
        derivatives=lambda it, x, y: [y * x ** (y - 1), it * log(x)],
        facts=lambda it, x, y: [
            Implies(Or(Eq(y, 0), Eq(x, 1)), Eq(it, 1)),
            Implies(Eq(y, 1), Eq(it, x)),
            Implies(And(Eq(x, 0), y > 0), Eq(it, 0)),
        ],
        signs=lambda it, x, y: [Implies(x > 0, it > 0), Implies(And(x >= 0, y >= 0), it >= 0)],
    ),
    "sqrt": Function(
        arity=1,
        notation=("fraction", r"\sqrt{#1}"),
        typed=("sqrt",),
        floating="sqrt",
        defined=lambda x: [x >= 0],
        continuous=_everywhere,
        smooth=lambda varies, x: [Ne(x, 0)],
        derivatives=lambda it, x: [1 / (2 * it)],
    ),
    "pi": Function(
        arity=0,
        notation=("atom", r"\pi"),
        defined=_everywhere,
        continuous=_everywhere,
        smooth=_everywhere,
        facts=lambda it: [it > Fraction(3141592, 10**6), it < Fraction(3141593, 10**6)],
    ),
    "exp": Function(
        arity=1,
        notation=("applied", r"\exp\left(#1\right)"),
        typed=("exp",),
        floating="exp",
        defined=_everywhere,
        continuous=_everywhere,
        smooth=_everywhere,
        signs=lambda it, x: [it > 0],
    ),
    "log": Function(
        arity=1,
        notation=None,
        typed=("log", "ln"),
        floating="log",
        defined=lambda x: [x > 0],
        continuous=_everywhere,
        smooth=_everywhere,
        signs=_log_signs,
    ),
    "logb": Function(
        arity=2,
        notation=None,
        typed=("log",),
        defined=lambda x, base: [x > 0, base > 0, Ne(base, 1)],
        continuous=_everywhere,
        smooth=_everywhere,
        signs=lambda it, x, base: [Implies(base > 1, sign) for sign in _log_signs(it, x)],
    ),
    "sin": Function(
        arity=1,
        notation=("applied", r"\sin\left(#1\right)"),
        typed=("sin",),
        floating="sin",
        defined=_everywhere,
        continuous=_everywhere,
        smooth=_everywhere,
        derivatives=lambda it, x: [applied("cos", x)],
        facts=lambda it, x: [Implies(Eq(x, 0), Eq(it, 0))],
        signs=lambda it, x: [it >= -1, it <= 1],
    ),
    "cos": Function(
        arity=1,
        notation=("applied", r"\cos\left(#1\right)"),
        typed=("cos",),
        floating="cos",
        defined=_everywhere,
        continuous=_everywhere,
        smooth=_everywhere,
        derivatives=lambda it, x: [-applied("sin", x)],
        facts=lambda it, x: [Implies(Eq(x, 0), Eq(it, 1))],
        signs=lambda it, x: [it >= -1, it <= 1],
    ),
    "abs": Function(
        arity=1,
        notation=("atom", r"\left|#1\right|"),
        typed=("abs",),
        defined=_everywhere,
        continuous=_everywhere,
        smooth=lambda varies, x: [Ne(x, 0)],
        derivatives=lambda it, x: [x / it],
        facts=lambda it, x: [it >= 0, Or(Eq(it, x), Eq(it, -x))],
    ),
    "min": Function(
        arity=2,
        notation=("applied", r"\min\left(#1, #2\right)"),
        typed=("min",),
        defined=_everywhere,
        continuous=_everywhere,
        smooth=lambda varies, x, y: [Ne(x, y)],
        facts=lambda it, x, y: [it <= x, it <= y, Or(Eq(it, x), Eq(it, y))],
    ),
    "max": Function(
        arity=2,
        notation=("applied", r"\max\left(#1, #2\right)"),
        typed=("max",),
        defined=_everywhere,
        continuous=_everywhere,
        smooth=lambda varies, x, y: [Ne(x, y)],
        facts=lambda it, x, y: [it >= x, it >= y, Or(Eq(it, x), Eq(it, y))],
    ),
    "floor": Function(
        arity=1,
        notation=("atom", r"\left\lfloor #1\right\rfloor"),
        typed=("floor",),
        floating="floor",
        defined=_everywhere,
        continuous=None,
        smooth=None,
        facts=lambda it, x: [it <= x, x < it + 1],
    ),
    "ceiling": Function(
        arity=1,
        notation=("atom", r"\left\lceil #1\right\rceil"),
        typed=("ceiling", "ceil"),
        floating="ceil",
        defined=_everywhere,
        continuous=None,
        smooth=None,
        facts=lambda it, x: [it >= x, x > it - 1],
    ),
    "gamma": Function(
        arity=1,
        notation=("applied", r"\Gamma\left(#1\right)"),
        typed=("gamma",),
        defined=lambda x: [x > 0],
        continuous=_everywhere,
        smooth=_everywhere,
        signs=lambda it, x: [Implies(x > 0, it > 0)],
    ),
    "factorial": Function(
        arity=1,
        notation=None,
        typed=("factorial",),
        defined=lambda n: [n >= 0, is_an_integer(n)],
        continuous=None,
        smooth=None,
        signs=lambda it, n: [Implies(_is_count(n), it >= 1)],
    ),
    "binomial": Function(
        arity=2,
        notation=("atom", r"\binom{#1}{#2}"),
        typed=("binomial",),
        defined=lambda n, k: [n >= 0, is_an_integer(n), is_an_integer(k)],
        continuous=None,
        smooth=None,
        signs=lambda it, n, k: [
            Implies(And(_is_count(n), _is_count(k), k <= n), it >= 1),
            Implies(And(_is_count(n), is_an_integer(k)), it >= 0),
        ],
    ),
}

# Every operation of a statement that is spelled out. The functions have their records, and
# the rest rules of their own.
FORMS: dict[str, Form] = {
    **dict.fromkeys(FUNCTIONS, "function"),
    **dict.fromkeys(RELATIONS | {"integer", "exists"}, "relation"),
    **dict.fromkeys(LIMITS | {"converges"}, "limit"),
    **dict.fromkeys(CONNECTIVES, "connective"),
    **dict.fromkeys(["ite", "when", "indicator"], "cases"),
    **dict.fromkeys(RANGED, "ranged"),
    "diff": "derivative",
    **dict.fromkeys(["call", "entry", "inverse_entry"], "named"),
}


def form(term: Op) -> Form:
    if term.op not in FORMS:
        raise UnknownOperation(term.op)
    return FORMS[term.op]


def varying(term: Term, x: Var) -> list[bool]:
    return [x in arg.free for arg in term.args]


def applied(name: str, *args: object) -> Term:
    """The function `name` of `args`."""
    if name not in FUNCTIONS or len(args) != FUNCTIONS[name].arity:
        raise UnknownOperation(name)
    return arithmetic(name, *args)
