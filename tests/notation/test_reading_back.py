"""What the typesetter prints, the product's own reader reads back as the same term."""

import random
import re

import pytest

import workings as w
from tests.notation.test_read_back import (
    NAMES,
    fingerprint,
    random_claim,
    random_term,
    small_cases,
)
from workings.notation.latex import latex
from workings.notation.reading.errors import Unreadable
from workings.notation.reading.grammar import parse
from workings.terms.tree import FORMULAS, Var, unfold

SCOPE = {
    (term.name if isinstance(term, Var) else name): term
    for name, term in NAMES.items()
    if name != r"\Omega"
}
a, i, n, t, x = (SCOPE[name] for name in "aintx")


def check(term):
    claim = term if term.op in FORMULAS else w.Eq(term, a)
    try:
        read = parse(f"${latex(claim)}$", SCOPE)
    except Unreadable as error:
        # An author may mean (L + a)(b) or dL(a)/dt in another way, so those are refused.
        assert claim.definitions or r"\right|_" in latex(claim)
        assert re.search("the value of|its value at a point", str(error))
        return
    assert fingerprint(unfold(read)) == fingerprint(unfold(claim)), latex(claim)


def test_small_cases_read_back():
    for term in random.Random(0).sample(list(small_cases()), 600):
        check(term)


@pytest.mark.parametrize("make", [random_term, random_claim])
def test_random_mathematics_reads_back(make):
    rng = random.Random(0)
    for _ in range(150):
        check(make(rng, 3))


@pytest.mark.parametrize("last", [w.Rational(2), w.Sum(x[i], i), w.Limit(t, t, 0)], ids=latex)
@pytest.mark.parametrize(
    "operator",
    [
        lambda body: w.Product(body, i),
        lambda body: w.Max(body, (i, 1, n)),
        lambda body: w.log(w.Sum(body, i)),
        lambda body: w.Limit(body, a, 0),
    ],
)
def test_a_last_factor_does_not_seem_to_stand_outside(operator, last):
    check(operator(a * x[i] * last))
    check(operator(-(a * x[i] * last)))
