"""The rules for vectors and matrices that are not declared: 0, 1, a list of entries, softmax."""

from __future__ import annotations

from workings.notation.reading.arithmetic import Reader
from workings.notation.reading.atoms import Rules
from workings.notation.reading.nesting import MATRICES, split
from workings.notation.reading.products import filled_with
from workings.terms import build, linear
from workings.terms.tree import ONE, ZERO, Term, dimensions, fresh, variables


def softmax(scores: Term) -> Term:
    size = dimensions(scores)
    if not size or size[1] != ONE:
        raise TypeError("softmax takes a vector")
    k = fresh(build.variable("k", build.integers()), variables(scores))
    total = build.Sum(build.exp(scores[k]), (k, 1, size[0]))
    return linear.tabulated(size, lambda place: build.exp(scores[place]) / total, scores)


def _zero(reader: Reader) -> Term:
    reader.advance()
    return filled_with(ZERO)


def _ones(reader: Reader) -> Term:
    """Or an indicator, which has its condition after it."""
    if reader.ahead(1).text in ("(", "[", r"\{", "_"):
        return reader.text.rules[r"\mathbb{1}"](reader)
    reader.advance()
    return filled_with(ONE)


def _listed(reader: Reader) -> Term:
    group = reader.advance()
    rows = (split(row, ["&"]) for row in split(group.inside or (), [r"\\"]) if row)
    return linear.listed([[reader.term(cell, group.end) for cell in row] for row in rows])


RULES: Rules = {r"\mathbf{0}": _zero, r"\vec{0}": _zero, r"\mathbf{1}": _ones, MATRICES[0]: _listed}
