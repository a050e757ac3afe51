"""The typesetter and the parser know a function from its record alone."""

from dataclasses import replace

import pytest

from workings import variable
from workings.notation.latex import RULES, latex
from workings.notation.plain import plain
from workings.notation.reading.errors import Unreadable
from workings.notation.reading.grammar import parse
from workings.terms.notations import NOTATIONS
from workings.terms.operations import FORMS, FUNCTIONS, UnknownOperation, applied
from workings.terms.tree import Lambda, Op

x = variable("x")


def test_every_operation_has_one_way_to_print():
    by_record = {name for name, function in FUNCTIONS.items() if function.notation}
    assert (
        RULES.keys() - {"highlight", "argmax", "argmin"} == (FORMS.keys() | NOTATIONS) - by_record
    )


def test_an_unknown_operation_does_not_print():
    with pytest.raises(UnknownOperation, match="supremum"):
        latex(Op("supremum", (Lambda((x,), x), x, x)))


@pytest.mark.parametrize(("name", "command"), [("tanh", r"\tanh"), ("erf", r"\operatorname{erf}")])
def test_a_new_function_needs_only_a_record(monkeypatch, name, command):
    notation = ("applied", command + r"\left(#1\right)")
    monkeypatch.setitem(
        FUNCTIONS, name, replace(FUNCTIONS["exp"], notation=notation, typed=(name,))
    )
    claim = parse(f"2*{name}(x + 1)**2 > -{name.title()}(x)", {"x": x})
    assert claim == (2 * applied(name, x + 1) ** 2 > -applied(name, x))
    assert parse(latex(claim), {"x": x}) == claim
    assert plain(latex(claim)) == f"2 ({name}(x + 1))² > -{name}(x)"
    with pytest.raises(Unreadable, match="in brackets"):
        parse(f"{name} x > 0", {"x": x})
