"""Mathematics to and from SymPy. What cannot be carried over exactly is refused by name."""

from __future__ import annotations

from dataclasses import replace
from functools import reduce
from typing import Any

import sympy

from workings.kernel.derivation import Derivation
from workings.search.oracles.bridge import Bridge, NotCarried
from workings.terms import build
from workings.terms.notations import OUTCOMES
from workings.terms.tree import (
    ONE,
    ZERO,
    Domain,
    Infinity,
    Num,
    Op,
    Term,
    Var,
    binder,
    fresh,
    unfold,
    variables,
)

__all__ = ["NotCarried", "from_sympy", "to_sympy"]

_FORMULAS = {
    "eq": sympy.Eq, "ne": sympy.Ne, "lt": sympy.Lt, "le": sympy.Le, "gt": sympy.Gt, "ge": sympy.Ge,
    "and": sympy.And, "or": sympy.Or, "not": sympy.Not, "implies": sympy.Implies,
    "iff": sympy.Equivalent,
}  # fmt: skip
_FORMULA_NAMES = {kind: name for name, kind in _FORMULAS.items()}
_RANGED = {"sum": sympy.Sum, "product": sympy.Product, "integral": sympy.Integral}
_BUILDERS = {sympy.Sum: build.Sum, sympy.Product: build.Product, sympy.Integral: build.Integral}
_SIDES = {"limit": "+-", "limit_above": "+", "limit_below": "-"}
# Each sign that SymPy can assume: as a set of reals, and of integers.
_SIGNS = {
    "positive": (build.positive, build.integers(1)),
    "negative": (build.between(None, 0), build.integers(None, -1)),
    "nonnegative": (build.nonnegative, build.integers(0)),
    "nonpositive": (build.interval(None, 0), build.integers(None, 0)),
    "real": (build.reals, build.integers()),
}


def to_sympy(thing: Term | Derivation) -> Any:
    """A term or a formula. A result comes as an implication from all that it supposes."""
    term = unfold(thing if isinstance(thing, Term) else _with_its_conditions(thing))
    _require_distinct_names(term)
    expression = _Exact().across(term)
    _require_ranges_upwards(expression)
    return expression


def from_sympy(expression: Any) -> Term:
    """An expression or a relation. Each symbol's assumptions become its variable's domain."""
    expression = sympy.sympify(expression, strict=True)
    _require_ranges_upwards(expression)
    term = _Exact().back(expression)
    _require_distinct_names(term)
    return term


def _with_its_conditions(result: Derivation) -> Term:
    given = list(result.given)
    for var in (it for it in result.variables if it.domain != _assumed(it.domain)[1]):
        if var.index:
            raise NotCarried(f"SymPy cannot assume the bounds of the family {var.written}")
        given += [each for each in var.domain.conditions(var) if each.op != "integer"]
    return build.Implies(build.And(*given), result.statement) if given else result.statement


def _require_distinct_names(term: Term) -> None:
    names = [var.name for var in variables(term)]
    if twice := [name for name in names if names.count(name) > 1]:
        raise NotCarried(f"two different symbols are both called {twice[0]}")


def _assumed(domain: Domain) -> tuple[dict[str, bool], Domain]:
    """The most that SymPy can assume of `domain`, and the set which that describes."""
    lo, hi = (end.value if isinstance(end, Num) else None for end in (domain.lo, domain.hi))
    sign = "real"
    if lo is not None and lo >= 0:
        sign = "positive" if lo or domain.open else "nonnegative"
    elif hi is not None and hi <= 0:
        sign = "negative" if hi or domain.open else "nonpositive"
    return {sign: True} | ({"integer": True} if domain.integer else {}), _SIGNS[sign][
        domain.integer
    ]


def _domain_of(symbol: Any) -> Domain:
    if not symbol.is_real:
        raise NotCarried(f"{symbol} may be complex: make it with real=True, or positive=True")
    sign = next(each for each in _SIGNS if getattr(symbol, f"is_{each}"))
    domain = _SIGNS[sign][bool(symbol.is_integer)]
    carried = sympy.Symbol("x", **_assumed(domain)[0]).assumptions0
    if lost := sorted(symbol.assumptions0.items() - carried.items(), key=lambda it: not it[1]):
        raise NotCarried(f"the assumption {lost[0][0]}={lost[0][1]} on {symbol} has no equal here")
    return domain


class _Exact(Bridge):
    def new_symbol(self, term: Term, name: str) -> Any:
        assert isinstance(term, Var)
        kind = sympy.IndexedBase if term.index else sympy.Symbol
        return kind(term.name, **_assumed(term.domain)[0])

    def across(self, term: Term) -> Any:
        kind, _, way = term.op.partition("_")
        match term.op, term.args:
            case "variable", _:
                return self.symbol(term)
            case op, args if op in _FORMULAS:
                return _FORMULAS[op](*map(self.across, args))
            case "entry", (Var(index=index) as family, *at) if OUTCOMES not in index:
                return self.symbol(family)[tuple(map(self.across, at))]
            case "ite" | "when" | "indicator", (test, *values):
                there, elsewhere = map(self.across, [*(values or [ONE]), ZERO][:2])
                return sympy.Piecewise((there, self.across(test)), (elsewhere, True))
            case "diff", (_, point):
                x, body = self._bound(term, build.reals)
                return sympy.Derivative(body, x).subs(x, self.across(point))
            case op, (_, *point) if kind == "limit" and not binder(term).variable.domain.integer:
                x, body = self._bound(term, build.reals)
                to = self.across(point[0]) if point else sympy.oo if way == "up" else -sympy.oo
                return sympy.Limit(body, x, to, _SIDES.get(op, "+"))
            case _, (_, *ends) if kind in _RANGED:
                lo = [-sympy.oo] if way in ("down", "both") else []
                hi = [sympy.oo] if way in ("up", "both") else []
                x, body = self._bound(term, Domain(integer=kind != "integral"))
                return _RANGED[kind](body, (x, *lo, *map(self.across, ends), *hi))
        return super().across(term)

    def _bound(self, term: Term, domain: Domain) -> tuple[Any, Any]:
        """A bound variable's own domain says nothing of its range, so SymPy must not assume it."""
        function = binder(term)
        var = fresh(replace(function.variable, domain=domain), term.free)
        return self.symbol(var), self.across(function(var))

    def back(self, expression: Any) -> Term:
        kind, args = type(expression), expression.args
        if isinstance(expression, sympy.Symbol) and expression not in self.meanings:
            return self._variable(expression, _domain_of(expression))
        if kind in _FORMULA_NAMES and (kind is not sympy.Equivalent or len(args) == 2):
            return Op(_FORMULA_NAMES[kind], tuple(map(self.back, args)))
        if kind in _BUILDERS:
            return self._over_ranges(expression)
        match kind.__name__, args:
            case "BooleanTrue" | "BooleanFalse", _:
                return build.And() if expression else build.Or()
            case "Float", _:
                raise NotCarried(f"{expression} is a float: write it as a Rational")
            case "Indexed", (base, *at):
                ranges = [build.integers(0)] * len(at)
                return build.family(base.name, ranges, _domain_of(base))(*map(self.back, at))
            case "Piecewise", (*cases, last) if last.cond == sympy.true:
                pairs = [(self.back(value), self.back(test)) for value, test in cases]
                return build.Piecewise(*pairs, (self.back(last.expr), True))
            case "Derivative", (body, *_) if all(it.is_Integer for _, it in args[1:]):
                return reduce(build.diff, map(self.back, expression.variables), self.back(body))
            case "Subs", (body, symbols, point):
                values = zip(map(self.back, symbols), map(self.back, point), strict=True)
                return self.back(body).subs(dict(values))
            case "Limit", (body, x, point, side):
                var = self._variable(x, build.integers() if x.is_integer else build.reals)
                side = "" if point.is_infinite or str(side) == "+-" else str(side)
                return build.Limit(self._body(body, x, var), var, self._end(point), side)
        return super().back(expression)

    def _variable(self, symbol: Any, domain: Domain) -> Var:
        is_dummy = isinstance(symbol, sympy.Dummy)
        return build.variable(
            f"{symbol.name}_{symbol.dummy_index}" if is_dummy else symbol.name, domain
        )

    def _end(self, end: Any) -> Term | Infinity:
        return Infinity(1 if end > 0 else -1) if end in (sympy.oo, -sympy.oo) else self.back(end)

    def _body(self, body: Any, symbol: Any, var: Var) -> Term:
        outer, self.meanings = self.meanings, self.meanings | {symbol: var}
        term, self.meanings = self.back(body), outer
        return term

    def _over_ranges(self, expression: Any) -> Term:
        kind, (*inner, limits) = type(expression), expression.limits
        if len(limits) != 3:
            raise NotCarried(f"an integral needs both of its ends: {expression}")
        x, lo, hi = limits
        var = self._variable(x, build.reals if kind is sympy.Integral else build.integers())
        body = kind(expression.function, *inner) if inner else expression.function
        return _BUILDERS[kind](self._body(body, x, var), (var, self._end(lo), self._end(hi)))


def _require_ranges_upwards(expression: Any) -> None:
    """SymPy counts a range that runs backwards negatively, where here it is empty."""
    if isinstance(expression, sympy.Sum | sympy.Product):
        *inner, (index, lo, hi) = expression.limits
        if not (hi - lo + 1).is_extended_nonnegative:
            raise NotCarried(f"the range from {lo} to {hi} may run backwards, which SymPy counts")
        body = type(expression)(expression.function, *inner) if inner else expression.function
        steps = sympy.Dummy(integer=True, nonnegative=True)
        _require_ranges_upwards(body.xreplace({index: lo + steps} if lo.is_finite else {}))
    else:
        for arg in expression.args:
            _require_ranges_upwards(arg)
