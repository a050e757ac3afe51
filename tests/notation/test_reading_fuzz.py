"""Any text ends in a term or in a refusal that points into it."""

import random
import re

import pytest

from tests.notation.test_reading import CASES, SCOPE
from workings.notation.explicit import explicit
from workings.notation.latex import latex
from workings.notation.reading import displays
from workings.notation.reading.errors import MAX_LENGTH, Unreadable
from workings.notation.reading.grammar import parse
from workings.terms.notations import spelled_out

TEXTS = [re.findall(r"\\[A-Za-z]+|\\.|[A-Za-z]{3,}|.", case[0]) for case in CASES]
PIECES = [
    *sorted({piece for text in TEXTS for piece in text}),
    *(":=", r"\iff", r"\implies", r"\label{a}", r"\begin{cases}", r"\end{cases}"),
    *(r"\begin{aligned}", r"\end{aligned}", r"\text{if}", r"\text{otherwise}", r"\forall"),
    *(r"\in", r"\dots", r"\left.", r"\right|", r"\substack", r"\overset"),
    *("and", "or", "not", " ", "\n", "\0", "#1", "%", "٣", "½", "ᵀ", "₁", "\ud800", "()", "{}"),
]


def mangled(rng):
    pieces = [*rng.choice(TEXTS), rng.choice([" = ", " = ", " < ", " := "]), *rng.choice(TEXTS)]
    for _ in range(rng.choice([0, 1, 1, 2, 4])):
        place = rng.randrange(len(pieces) + 1)
        insertion = rng.choice([[], [rng.choice(PIECES)], [rng.choice(PIECES)], rng.choice(TEXTS)])
        pieces[place : place + rng.choice([0, 1, 1, 3])] = insertion
    return "".join(pieces)


def as_a_claim(text):
    term = parse(text, SCOPE)
    return explicit(term), latex(term), spelled_out(term)


def as_a_display(text):
    return displays.read(text, SCOPE)


def is_read(reader, text):
    try:
        reader(text)
    except Unreadable as refusal:
        assert 0 <= refusal.at <= len(text), text
        return False
    return True


@pytest.mark.parametrize("reader", [as_a_claim, as_a_display])
def test_mangled_mathematics(reader):
    rng = random.Random(0)
    outcomes = [is_read(reader, mangled(rng)) for _ in range(2000)]
    assert 0 < sum(outcomes) < len(outcomes)


@pytest.mark.parametrize("reader", [as_a_claim, as_a_display])
@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ("(", ")"), ("{", "}"), ("|", "|"), ("|x", ""), ("-", ""), ("x^", ""), ("x^{", "}"),
        ("x", ""), ("x+", ""), ("", "!"), ("", ")"), ("w_{", "}"), ("log ", ""), ("not ", ""),
        (r"\sqrt", ""), (r"\frac1{", "}"), (r"\hat", ""), ("{2", "+x}"), ("{", "+x}"),
        (r"\sum_{i=1}^n", ""), (r"\int_0^1", "dx"), (r"\frac{d^6}{dx^6}", ""), ("Var(", ")"),
        ("d/dx ", ""), ("x=", ""), ("9^", ""), (r"\left.", r"\right|_{x=xx}"), (r"\|", r"u\|"),
        ("tr(", "A)"), (r"\|u", r"\|"), ("E(X", ")"), ("P(X<", ")"),
    ],
)  # fmt: skip
@pytest.mark.parametrize("most", [25, MAX_LENGTH])
def test_one_thing_repeated_up_to_the_limit(reader, opening, closing, most):
    count = min(most, (MAX_LENGTH - 5) // len(opening + closing))
    is_read(reader, f"{opening * count}x{closing * count} = 1")
