"""Building random variables. One is a family's entry at `OUTCOME`, which E and the rest bind."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from workings.terms import tree
from workings.terms.build import family, reals, variable
from workings.terms.notations import OUTCOME, OUTCOMES, SPACE
from workings.terms.tree import Domain, Lambda, Like, Op, Term, formula, number


def random_variable(name: str, domain: Domain = reals, *, latex: str = "") -> Term:
    """A number in `domain` for each outcome."""
    return replace(variable(name, domain, latex=latex), index=(OUTCOMES,))(OUTCOME)


@dataclass(frozen=True)
class RandomFamily:
    values: tree.Var  # its last index is the outcome, which its notation leaves out

    def __getitem__(self, index: Like | tuple[Like, ...]) -> Term:
        return self.values(*(index if isinstance(index, tuple) else (index,)), OUTCOME)

    __iter__ = None


def random_family(
    name: str, index: Domain | Sequence[Domain], domain: Domain = reals, *, latex: str = ""
) -> RandomFamily:
    """A random variable `X[i]` for each index."""
    plain = family(name, index, domain, latex=latex)
    return RandomFamily(replace(plain, index=(*plain.index, OUTCOMES)))


def is_random(var: tree.Var) -> bool:
    return var.index[-1:] == (OUTCOMES,) and var not in SPACE


def _over_the_space(op: str, *bodies: Term) -> Term:
    return Op(op, (*(Lambda((OUTCOME,), body) for body in bodies), *SPACE))


def E(x: Like) -> Term:
    return _over_the_space("expectation", number(x))


def Var(x: Like) -> Term:
    return _over_the_space("variance", number(x))


def Cov(x: Like, y: Like) -> Term:
    return _over_the_space("covariance", number(x), number(y))


def Pr(event: Term) -> Term:
    return _over_the_space("probability", formula(event))


def independent(x: Like, y: Like) -> Term:
    return _over_the_space("independent", number(x), number(y))
