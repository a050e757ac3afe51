"""Finite sets, distributions on them, and what it is to be the argmax."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, reduce

from workings.terms import build
from workings.terms.build import And, Eq, ForAll, Implies, Ne, Sum
from workings.terms.symbols import default_latex
from workings.terms.tree import Domain, Op, Term, Var, variables

DERIVED = "From the joint distribution"  # the title of a marginal or a conditional


class WrongSet(TypeError):
    """An argument belongs to none of a distribution's sets."""


def finite_set(name: str, *, latex: str = "") -> Domain:
    """Not empty, and of any size. The checks number its members from 1."""
    latex = latex or default_latex(name)
    size = build.variable(f"|{name}|", build.integers(1), latex=rf"\left|{latex}\right|")
    return build.integers(1, size, latex=latex)


def range_of_values(term: Term) -> Domain | None:
    """The finite range that a variable or an entry was declared in."""
    own = term.args[0] if term.op == "entry" else term
    if isinstance(own, Var) and own.domain.integer and len(own.domain.bounds()) == 2:
        return own.domain
    return None


def letter_of(term: Term) -> str:
    """The w of w, w′ and wᵢ."""
    own = term.args[0] if term.op == "entry" else term
    return own.name.partition("_")[0].rstrip("'") if isinstance(own, Var) else ""


@dataclass(frozen=True)
class Distribution:
    """Called with members of its sets, it gives a joint, a marginal or a conditional."""

    table: Var
    axes: tuple[Var, ...]  # a typical member of each set

    @property
    def outcomes(self) -> int:
        """How many of its axes stand before a bar."""
        return self.table.latex.partition(r"\mid")[0].partition(";")[0].count("#")

    @property
    def sums_to_one(self) -> Term:
        summed, fixed = self.axes[: self.outcomes], self.axes[self.outcomes :]
        total = reduce(Sum, reversed(summed), self.table(*self.axes))
        return reduce(ForAll, reversed(fixed), Eq(total, 1))

    def __call__(self, *outcome: Term, given: Term | Sequence[Term] = ()) -> Term:
        args = (*outcome, *([given] if isinstance(given, Term) else given))
        places = tuple(self._places(args, len(outcome)))
        before, after = places[: len(outcome)], places[len(outcome) :]
        if not outcome or not set(range(self.outcomes, len(self.axes))) <= set(after):
            raise WrongSet(f"{self.table.written} gives no such probability")
        if len(before) == self.outcomes:
            return self.table(*(args[places.index(k)] for k in range(len(self.axes))))
        return _derived(self, before, after)(*args)

    def _places(self, args: Sequence[Term], before: int) -> Iterator[int]:
        """Each argument's axis: by its set, and where two axes share that, by its letter."""
        options = [self._axes_for(each) for each in args]
        is_in_order = len(args) == len(self.axes) and before == self.outcomes
        if is_in_order and all(place in each for place, each in enumerate(options)):
            if {*args[:before]} == {*self.axes[:before]} and tuple(args[:before]) != self.axes[
                :before
            ]:
                raise TypeError("these arguments could go by their letters, or by their places")
            options = [[place] for place in range(len(args))]
        for place, (arg, fitting) in enumerate(zip(args, options, strict=True)):
            options[place] = [k for k in fitting if arg == self.axes[k]] or fitting
            if len(options[place]) > 1:
                one, other = (self.axes[k].written for k in fitting[:2])
                raise TypeError(f"this argument could be {one} or {other}: write the one you mean")
        if len({*(k for each in options for k in each)}) != len(args):
            raise WrongSet(f"the arguments of {self.table.written} must come from its own sets")
        return (each[0] for each in options)

    def _axes_for(self, arg: Term) -> list[int]:
        own = range_of_values(arg)
        return [
            place
            for place, axis in enumerate(self.axes)
            if own == axis.domain or (own is None and _may_hold(axis.domain, arg))
        ]


def _may_hold(domain: Domain, arg: Term) -> bool:
    """A word of a listed set, or a number of a range."""
    label = getattr(arg, "label", "")
    return label in domain.members if domain.name else not label and not isinstance(arg, Var)


@cache
def _derived(joint: Distribution, before: tuple[int, ...], after: tuple[int, ...]) -> Term:
    """The definition of a marginal or a conditional."""
    own = [joint.axes[k] for k in before + after]
    fixed = tuple(k for k in after if k >= joint.outcomes)
    if moved := tuple(k for k in after if k not in fixed):

        def of(places: tuple[int, ...]) -> Term:
            outcome, given = ([joint.axes[k] for k in each] for each in (places, fixed))
            return joint(*outcome, given=given)

        body = of(tuple(sorted(before + moved))) / of(tuple(sorted(moved)))
    else:
        others = [each for each in joint.axes if each not in own]
        body = reduce(Sum, reversed(others), joint.table(*joint.axes))
    places = [f"#{k + 1}" for k in range(len(own))]
    inside = filter(None, (", ".join(places[: len(before)]), ", ".join(places[len(before) :])))
    bar = r" \mid "
    return build.define(
        f"{joint.table.latex.partition('(')[0]}({bar.join(inside)})", body, *own, title=DERIVED
    )


def distribution(name: str, *axes: Var, positive: bool = False) -> Distribution:
    """On the sets of `axes`. A result that needs it takes `.sums_to_one` as a hypothesis."""
    if not axes or not all(isinstance(it, Var) and range_of_values(it) for it in axes):
        raise TypeError("a distribution takes a member of each of its finite sets")
    places = ", ".join(f"#{k + 1}" for k in range(len(axes)))
    domain, latex = build.positive if positive else build.nonnegative, default_latex(name)
    table = build.family(name, [it.domain for it in axes], domain, latex=f"{latex}({places})")
    return Distribution(table, axes)


def primed(var: Var, *beside: Term) -> Var:
    taken = variables(*beside)
    while True:
        stem, place, rest = var.latex.partition("_{#")
        var = Var(var.name + "'", var.domain, f"{stem}'{place}{rest}", var.index)
        if all(var.latex != each.latex for each in taken):
            return var


def for_every(other: Term, claim: Term) -> Term:
    """A real variable stays free, since the kernel says "for all" only of finite ranges."""
    return ForAll(claim, other) if isinstance(other, Var) and range_of_values(other) else claim


def is_argmax(best: Term, body: Term, x: Term, among: Sequence[Term] = ()) -> Term:
    """That `best` is the one value of `x` at which `body` is greatest, where `among` holds."""
    return _is_extreme("lt", best, body, x, among)


def is_argmin(best: Term, body: Term, x: Term, among: Sequence[Term] = ()) -> Term:
    return _is_extreme("gt", best, body, x, among)


def _is_extreme(worse: str, best: Term, body: Term, x: Term, among: Sequence[Term]) -> Term:
    own = x if isinstance(x, Var) else x.args[0]
    assert isinstance(own, Var)
    if own in best.free:
        raise TypeError(f"{own.written} varies in the argmax, so it cannot stand on the other side")
    other = x.subs({own: primed(own, best, body, *among)})
    rivals = And(*(each.subs({own: other}) for each in among), Ne(other, best))
    beaten = Implies(rivals, Op(worse, (body.subs({own: other}), body.subs({own: best}))))
    if own.index and own.domain != build.reals:
        raise TypeError("an argmax is read over all the vectors of a size, and not over some")
    inside = [*([] if own.index else own.domain.conditions(own)), *among]
    return And(*(each.subs({own: best}) for each in inside), for_every(other, beaten))
