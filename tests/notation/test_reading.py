"""Mathematics as people type it is read as they mean it, or refused."""

import json
from pathlib import Path

import pytest

import workings as w
from workings.notation.claims import from_fields
from workings.notation.explicit import explicit
from workings.notation.reading.declaring import declare
from workings.notation.reading.errors import Unreadable
from workings.notation.reading.grammar import parse
from workings.notation.reading.lets import settings
from workings.terms.tree import unfold

USUAL = [
    "a, b, c, t, x, y, z, theta, lambda, mu, sigma, w[i], C[i, j]: real",
    "j, k, m, n: positive integer",
    "p[i]: positive",
    "X, Y: random",
    "u, v: vector(n)",
    "A, B: matrix(n, n)",
]
SCOPE = declare(settings(USUAL)[0]).scope
LINES = Path(__file__).with_name("readings.txt").read_text(encoding="utf-8").splitlines()
CASES = [line.split(" ⇒ ") for line in LINES if line and not line.startswith("#")]


def read(text, scope):
    """A formula, or a term as one side of a formula."""
    try:
        return parse(text, scope)
    except Unreadable as error:
        if "expected one relation" not in str(error):
            raise
    return parse(f"{text} = {text}", scope).args[0]


def with_scope(typed):
    text, _, let = typed.partition(" where ")
    return text, declare(settings([let])[0]).scope if let else SCOPE


@pytest.mark.parametrize(("typed", "meant"), [case for case in CASES if "✗" not in case[1]])
def test_it_is_read_as_meant_and_says_so(typed, meant):
    text, scope = with_scope(typed)
    term = read(text, scope)
    assert term == read(meant, scope)
    assert term == read(explicit(term), scope)


@pytest.mark.parametrize(("typed", "words"), [case for case in CASES if "✗" in case[1]])
def test_it_is_refused(typed, words):
    with pytest.raises(Unreadable) as refusal:
        read(*with_scope(typed))
    assert words.removeprefix("✗ ") in str(refusal.value)


def test_a_refusal_points_at_the_place():
    with pytest.raises(Unreadable) as refusal:
        parse(r"$y = 1/2x$", SCOPE)
    assert refusal.value.pointing_into(r"$y = 1/2x$").endswith("\n    $y = 1/2x$\n            ^")


@pytest.mark.parametrize(
    ("letter", "domain", "is_integer"),
    [("n", "", True), ("t", "", False), ("n", "real", False), ("t", "integer", True)],
)
def test_what_goes_to_infinity_is_as_declared_or_else_by_its_letter(letter, domain, is_integer):
    scope = declare({letter: domain} if domain else {}).scope
    limit = read(rf"\lim_{{{letter} \to \infty}} \sin(\pi {letter})", scope)
    assert ('"integers"' in explicit(limit)) == is_integer


@pytest.mark.parametrize("domain", [w.positive, w.integers(1)])
@pytest.mark.parametrize("text", [r"\int_1^2 f \, dr", r"\sum_{r=1}^2 f", r"\lim_{r \to 1} f"])
def test_an_operator_binds_its_variable_inside_a_definition_too(domain, text):
    r = w.variable("r", domain)
    assert not unfold(read(text, {"r": r, "f": w.define("f", r**2)})).free


def test_the_latex_of_every_course_claim_is_read():
    lines = (Path(__file__).parents[1] / "claims" / "course.jsonl").read_text(encoding="utf-8")
    for fields in map(json.loads, lines.splitlines()):
        _, _, in_python = from_fields(fields).written()
        _, _, in_latex = from_fields(fields | {"claim": fields["latex"]}).written()
        assert in_latex.free.keys() == in_python.free.keys(), fields["id"]
