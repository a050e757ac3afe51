"""The ways in which published notes go wrong, as changes to a formula or a whole result."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from workings import induction, multiply
from workings.kernel.derivation import Derivation, Instance, Reason, Rule
from workings.notation.latex import latex
from workings.notation.plain import plain
from workings.search.reasons import cited, workings_in
from workings.terms.build import Eq, log
from workings.terms.linear import trace
from workings.terms.notations import OUTCOME, SPACE
from workings.terms.operations import FUNCTIONS
from workings.terms.tree import (
    ENTRYWISE,
    FORMULAS,
    LIMITS,
    RANGED,
    ZERO,
    Domain,
    Lambda,
    Num,
    Op,
    Term,
    Var,
    arithmetic,
    binder,
    dimensions,
    rebuild,
    substitute,
    subterms,
    variables,
)

Scope = tuple[Var, ...]
Change = Callable[[Term, Scope], Iterator[Term]]

_ENDLESS = {f"{op}_{way}" for op in ("sum", "integral") for way in ("up", "down", "both")}
_AT_A_POINT = ("limit", "limit_above", "limit_below")
_OVER_THE_SPACE = ("expectation", "variance", "covariance", "probability", "independent")


def _is_quantity(term: Term) -> bool:
    family = isinstance(term, Lambda) or (isinstance(term, Var) and bool(term.index))
    return not family and term.op not in FORMULAS | {"when"} and term != ZERO


def _sign(term: Term, scope: Scope) -> Iterator[Term]:
    if term.op in ("add", "sub"):
        yield Op("sub" if term.op == "add" else "add", term.args)
    elif _is_quantity(term):
        yield term.args[0] if term.op == "neg" else -term


def _factor(term: Term, scope: Scope) -> Iterator[Term]:
    if term.op in ("mul", "div"):
        yield term.args[term.op == "mul"]
    if _is_quantity(term):
        yield 2 * term


def _bound(term: Term, scope: Scope) -> Iterator[Term]:
    if term.op in RANGED:
        body, lo, hi = term.args
        for ends in ((lo + 1, hi), (lo - 1, hi), (lo, hi + 1), (lo, hi - 1)):
            yield Op(term.op, (body, *ends))
    elif term.op in _ENDLESS:
        for end in term.args[1:]:
            yield from (Op(term.op, (term.args[0], moved)) for moved in (end + 1, end - 1))


def _variable(term: Term, scope: Scope) -> Iterator[Term]:
    if term.op in ("vector", "matrix"):
        own = term.args[0]
        for other in dict.fromkeys(scope):
            if isinstance(own, Var) and other != own and other.index == own.index:
                yield Op(term.op, (other, *term.args[1:]))
    elif isinstance(term, Var) and term != OUTCOME:
        for other in dict.fromkeys(scope):
            alike = len(other.index) == len(term.index) and other not in (*SPACE, OUTCOME)
            if alike and other != term and other.domain.integer == term.domain.integer:
                yield other
    elif term.op == "entry" and term.args[-1] != OUTCOME:
        yield Op("entry", (*term.args[:-1], term.args[-1] + 1))


def _base(term: Term, scope: Scope) -> Iterator[Term]:
    if term.op == "log":
        yield log(term.args[0], 2)
    elif term.op == "logb":
        yield log(term.args[0])
    elif term.op == "exp":
        yield 2 ** term.args[0]
    elif term.op == "pow" and isinstance(base := term.args[0], Num):
        yield Num(base.value + 1) ** term.args[1]


def _reversed(term: Term, scope: Scope) -> Iterator[Term]:
    if other := {"le": "ge", "ge": "le", "lt": "gt", "gt": "lt"}.get(term.op):
        yield Op(other, term.args)
    elif term.op == "implies":
        yield Op("implies", term.args[::-1])


def _strict(term: Term, scope: Scope) -> Iterator[Term]:
    if other := {"le": "lt", "lt": "le", "ge": "gt", "gt": "ge"}.get(term.op):
        yield Op(other, term.args)


def _transpose(term: Term, scope: Scope) -> Iterator[Term]:
    if term.op == "transpose":
        yield term.args[0]
    elif term.op == "matrix":
        yield term.T
    elif term.op == "entry" and len(term.args) == 3 and OUTCOME not in term.args:
        yield Op("entry", (term.args[0], term.args[2], term.args[1]))


def _swapped(term: Term, scope: Scope) -> Iterator[Term]:
    if term.op == "matmul":
        left, right = term.args
        yield Op("matmul", (right, left))
        if left.op == "matmul":
            yield Op("matmul", (Op("matmul", (left.args[0], right)), left.args[1]))


def _limit(term: Term, scope: Scope) -> Iterator[Term]:
    if term.op in _AT_A_POINT:
        function, point = term.args
        yield from (Op(op, term.args) for op in _AT_A_POINT if op != term.op)
        yield from (Op(term.op, (function, point + 1)), Op("limit_up", (function,)))
    elif term.op in LIMITS:
        yield Op("limit_down" if term.op == "limit_up" else "limit_up", term.args)
        if not binder(term).variables[0].domain.integer:
            yield Op("limit_above", (*term.args, ZERO))


def _infinity(term: Term, scope: Scope) -> Iterator[Term]:
    """An end that goes to ∞, or one that no longer does."""
    op, _, way = term.op.partition("_")
    if term.op in ("sum", "integral"):
        yield Op(f"{op}_up", term.args[:2])
    elif term.op in _ENDLESS and way == "both":
        yield Op(f"{op}_up", (*term.args, ZERO))
    elif term.op in _ENDLESS:
        function, end = term.args
        yield Op(f"{op}_both", (function,))
        yield Op(op, (function, end, end + 9) if way == "up" else (function, end - 9, end))


def _mean_moved(term: Term, scope: Scope) -> Iterator[Term]:
    """E[f(X)] for f(E[X]), E[X] E[Y] for E[XY], and the other way about."""

    def mean(value: Term) -> Term:
        is_random = OUTCOME in value.free
        return Op("expectation", (Lambda((OUTCOME,), value), *SPACE)) if is_random else value

    if term.op == "expectation":
        inside = binder(term)(OUTCOME)
        if _is_curved(inside):
            yield rebuild(inside, tuple(map(mean, inside.args)))
    elif any(arg.op == "expectation" for arg in term.args):
        values = tuple(binder(x)(OUTCOME) if x.op == "expectation" else x for x in term.args)
        if _is_curved(inside := rebuild(term, values)):
            yield mean(inside)


def _is_curved(term: Term) -> bool:
    is_random = [OUTCOME in arg.free for arg in term.args]
    if term.op in ENTRYWISE:
        return (term.op == "mul" and all(is_random)) or (term.op == "div" and is_random[1])
    return (term.op == "pow" or term.op in FUNCTIONS) and any(is_random)


def _moment(term: Term, scope: Scope) -> Iterator[Term]:
    if other := {"expectation": "variance", "variance": "expectation"}.get(term.op):
        yield Op(other, term.args)
    elif term.op == "covariance":
        yield Op("variance", term.args[1:])


def _extreme(term: Term, scope: Scope) -> Iterator[Term]:
    if other := {"max": "min", "min": "max", "greatest": "least", "least": "greatest"}.get(term.op):
        yield Op(other, term.args)


IN_FORMULAS: dict[str, Change] = {
    "sign": _sign,
    "factor": _factor,
    "bound off by one": _bound,
    "index or variable": _variable,
    "base": _base,
    "reversed": _reversed,
    "strict or not": _strict,
    "transpose": _transpose,
    "swapped factors": _swapped,
    "limit or side": _limit,
    "end at infinity": _infinity,
    "E moved": _mean_moved,
    "Var for E": _moment,
    "max for min": _extreme,
}


def changed(claim: Term, change: Change, scope: Scope) -> list[Term]:
    """Every claim that `change` makes of a written one, acting at one place."""
    return [new for new in _changed(claim, change, scope) if new != claim and _can_be_written(new)]


def _can_be_written(claim: Term) -> bool:
    """A script would refuse shapes that do not fit, and no checker would see them."""
    if claim.shape.operations.isdisjoint(("matrix", "vector", "eye")):
        return True
    try:
        for part in subterms(claim, under_binders=True):
            if part.op == "matmul":
                part.args[0] @ part.args[1]
            elif part.op == "trace":
                trace(part.args[0])
            elif part.op == "transpose" and not dimensions(part.args[0]):
                return False
            elif part.op in ("transpose", "element", "grad", "call"):
                continue
            elif any(map(dimensions, part.args)):
                if isinstance(part, Lambda):
                    return False
                arithmetic(part.op, *part.args)
    except TypeError:
        return False
    return True


def _changed(term: Term, change: Change, scope: Scope) -> Iterator[Term]:
    yield from change(term, scope)
    if isinstance(term, Lambda):
        scope += term.variables
    for place in _places(term, change):
        for new in _changed(term.args[place], change, scope):
            yield rebuild(term, (*term.args[:place], new, *term.args[place + 1 :]))


def _places(term: Term, change: Change) -> Sequence[int]:
    if isinstance(term, Op) and term.definition:
        return range(len(term.definition.parameters))  # an author does not write the rest
    if term.op in _OVER_THE_SPACE:
        return range(len(term.args) - len(SPACE))
    if term.op in ("vector", "matrix", "eye"):
        return ()
    if term.op in ("grad", "partial"):  # the second is what it is taken by
        return (0, *range(2, len(term.args))) if change is _variable else (0,)
    # A negated or doubled index is merely out of range, and would make too easy a mutant.
    if change in (_sign, _factor) and term.op in RANGED | _ENDLESS | {"entry", "element", "diff"}:
        return range(1)
    return range(len(term.args))


def wrong_reasons(reasons: Sequence[Reason], others: Sequence[Reason]) -> Iterator[list[Reason]]:
    """`reasons`, with one of them exchanged for one of `others`, or given the wrong factor."""
    present = [cited(reason) or reason for reason in reasons]
    for place, reason in enumerate(reasons):
        wrong = [other for other in others if other not in present]
        if isinstance(reason, Rule) and reason.name == "multiply":
            wrong = [multiply(2 * reason.args[0])]
        for other in wrong:
            yield [*reasons[:place], other, *reasons[place + 1 :]]


def dropped_hypotheses(working: Derivation) -> Iterator[tuple[str, Derivation]]:
    """The result without one hypothesis, its own or a part's."""
    return _supposing(working, lambda each: [] if each.op == "independent" else [()])


def lost_independence(working: Derivation) -> Iterator[tuple[str, Derivation]]:
    """The result with two variables no longer independent, or only uncorrelated."""

    def weaker(each: Term) -> list[tuple[Term, ...]]:
        return [(), (Eq(Op("covariance", each.args), 0),)] if each.op == "independent" else []

    return _supposing(working, weaker)


def _supposing(
    working: Derivation, instead: Callable[[Term], list[tuple[Term, ...]]]
) -> Iterator[tuple[str, Derivation]]:
    for place, hypothesis in enumerate(working.given):
        for others in instead(hypothesis):
            given = (*working.given[:place], *others, *working.given[place + 1 :])
            words = (plain(latex(each)) for each in (hypothesis, *others))
            yield f"without {', but with '.join(words)}", replace(working, given=given)
    for place, part in enumerate(working.parts):
        for words, new in _supposing(part, instead):
            parts = (*working.parts[:place], new, *working.parts[place + 1 :])
            yield f"a part {words}", replace(working, parts=parts)


def widened_domains(result: Derivation) -> Iterator[tuple[str, Derivation]]:
    """The result with one of its variables ranging over more."""
    everyone = variables(*(term for each in workings_in(result) for term in each.terms))
    for var in variables(result.statement, *result.given):
        for words, domain in () if var in (*SPACE, OUTCOME) else _wider(var.domain):
            new: dict[Var, Term] = {var: replace(var, domain=domain)}
            for other in everyone:  # each comes after those that its domain mentions
                if other is not var:
                    own, *index = (_moved(each, new) for each in (other.domain, *other.index))
                    new[other] = replace(other, domain=own, index=tuple(index))
            try:
                yield f"{var.name} {words}", _renamed(result, new)
            except (TypeError, ValueError):
                continue  # a script could not say it: induction on a real number, for one


def _wider(domain: Domain) -> Iterator[tuple[str, Domain]]:
    if domain.open and domain.bounds():
        yield "may reach its bounds", replace(domain, open=False)
    if domain.integer and domain.lo is not None:
        yield "starts one lower", replace(domain, lo=domain.lo - 1)
    elif domain.lo is not None:
        yield "has no lower bound", replace(domain, lo=None)
    if domain.hi is not None:
        yield "goes one higher", replace(domain, hi=domain.hi + 1)
    if domain.integer and domain.hi is None:
        yield "is real", replace(domain, integer=False)


def _moved(domain: Domain, new: dict[Var, Term]) -> Domain:
    return domain.map(lambda end: substitute(end, new))


def _renamed(working: Derivation, new: dict[Var, Term]) -> Derivation:
    def reason(by: Reason) -> Reason:
        if isinstance(by, Rule):
            args = tuple(substitute(arg, new) for arg in by.args)
            return induction(*args) if by.name == "induction" else Rule(by.name, args)
        if isinstance(by, Instance):
            return Instance(by.result, {var: substitute(x, new) for var, x in by.values.items()})
        return substitute(by, new) if isinstance(by, Term) else by

    return replace(
        working,
        given=tuple(substitute(each, new) for each in working.given),
        start=None if working.start is None else substitute(working.start, new),
        parts=tuple(_renamed(part, new) for part in working.parts),
        steps=tuple(
            replace(step, term=substitute(step.term, new), reasons=tuple(map(reason, step.reasons)))
            for step in working.steps
        ),
    )


IN_RESULTS = {
    "dropped hypothesis": dropped_hypotheses,
    "lost independence": lost_independence,
    "widened domain": widened_domains,
}
WRONG_REASON = "wrong reason"
KINDS = (*IN_FORMULAS, *IN_RESULTS, WRONG_REASON)
