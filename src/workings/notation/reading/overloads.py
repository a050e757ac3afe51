"""Telling apart, by their arguments, the things that are written alike: p(k), p(ν) and p(x | y)."""

from __future__ import annotations

from collections.abc import Sequence

from workings.notation.latex import latex
from workings.notation.reading.arithmetic import Reader
from workings.notation.reading.marks import Row, Token
from workings.notation.reading.names import SEPARATORS, Spelling, holder, key
from workings.notation.reading.nesting import nested, spelt, split
from workings.notation.reading.refusals import VARYING_JOINT
from workings.notation.reading.scope import distributions_in, fits, kind, parameters_of
from workings.terms.distributions import Distribution, WrongSet, letter_of
from workings.terms.tree import Term, Var

BARS = ("|", r"\mid")


def the_one_meant(options: Sequence[Spelling], args: Sequence[Term]) -> Spelling:
    """By what its parameters take, then by their letters, and then by their exact kind."""
    for test in (fits, lambda a, b: letter_of(a) == letter_of(b), lambda a, b: kind(a) == kind(b)):
        passing = [it for it in options if all(map(test, parameters_of(it.term), args))]
        if not passing and test is fits:
            break
        options = passing or options
    if options[1:]:
        one, other = (_typical(each.term) for each in options[:2])
        raise TypeError(f"this could mean  {one}  or  {other}  : their arguments do not say which")
    return options[0]


def _typical(term: Term) -> str:
    own = holder(term)
    if isinstance(own, Var):
        sets = (each.name or "…" for each in own.index)
        return f"{own.written} on {' and '.join(sets)}"
    return latex(term(*parameters_of(term)))


def distributions_named(reader: Reader, row: Sequence[Token]) -> list[Distribution]:
    """Those that are written as `row` and then a bracket."""
    tables = ((nested(each.table.latex, True), each) for each in distributions_in(reader.scope))
    return [it for name, it in tables if name[-1].text == "(" and spelt(name[:-1]) == spelt(row)]


def probability(reader: Reader, joints: Sequence[Distribution], group: Token) -> Term:
    """A joint, a marginal or a conditional. Raises WrongSet if none of the `joints` has it."""
    sides = [split(side, [","]) for side in split(group.inside or (), BARS)]
    rows = [row for side in sides for row in side]
    if any(spelt(row) == r"\dots" for row in rows):
        raise WrongSet(VARYING_JOINT)
    if sides[2:] or any(it.text in SEPARATORS and not it.inside for row in rows for it in row):
        raise WrongSet("a probability has commas, and at most one bar, between its arguments")
    labels = [_label(reader, row) for row in rows]
    args = [
        reader.term(row[2:] if it else row, group.end - 1)
        for row, it in zip(rows, labels, strict=True)
    ]
    found, why, count = [], WrongSet(), len(sides[0])
    for joint in joints:
        try:
            if any(labels):
                found.append(_by_labels(joint, labels, args, count))
            else:
                found.append(joint(*args[:count], given=args[count:]))
        except WrongSet as error:
            why = error
    # One that was declared as it is written comes before one that is derived.
    found = [each for each in found if each.op == "entry"] or found
    if found[1:]:
        raise TypeError("this could come from either of two distributions that share a letter")
    if not found:
        raise why
    return found[0]


def _label(reader: Reader, row: Row) -> str:
    """The X of X = x, in lower case."""
    is_labelled = (
        spelt(row[1:2]) == "=" and row[0].text.isupper() and not reader.declares(row[0].text)
    )
    return key(row[0].text.lower()) if is_labelled else ""


def _by_labels(joint: Distribution, labels: list[str], args: list[Term], count: int) -> Term:
    by_letter = {key(each.name): each for each in joint.axes}
    if not by_letter.keys() >= set(labels) or len(set(labels)) < len(labels):
        raise WrongSet("in p(X = a, Y = b), each capital must be that of a letter in p(x, y)")
    axes = [by_letter[each] for each in labels]
    outcome = sorted(axes[:count], key=joint.axes.index)
    given = sorted(axes[count:], key=joint.axes.index)
    return joint(*outcome, given=given).subs(dict(zip(axes, args, strict=True)))
