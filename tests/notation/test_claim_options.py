import pytest

from workings.notation.claims import Claim, from_options, numbered_lines
from workings.notation.reading.errors import Unreadable
from workings.terms.notations import NOTATIONS


@pytest.mark.parametrize(
    ("lets", "declared", "given"),
    [
        (["x > 0"], {"x": "positive"}, []),
        (["x≥0"], {"x": "nonnegative"}, []),
        (["0 < x < 1"], {"x": "(0,1)"}, []),
        (["a, b > 0", "p[i] >= 0"], {"a": "positive", "b": "positive", "p[i]": "nonnegative"}, []),
        (["0 < x <= 1"], {"x": "real"}, ["0 < x <= 1"]),
        (["a, b < -1/2"], {"a": "real", "b": "real"}, ["a < -1/2", "b < -1/2"]),
        (["pi > x"], {"x": "real"}, ["pi > x"]),
        (["x != 0"], {"x": "real"}, ["x != 0"]),
        (["x > y", "y > 0"], {"x": "real", "y": "positive"}, ["x > y"]),
        (["n > 0", "n: integer"], {"n": "integer"}, ["n > 0"]),
    ],
)
def test_bounds_declare_what_they_say(lets, declared, given):
    assert from_options("1 < 2", lets, []).terms() == Claim("1 < 2", declared, given).terms()


@pytest.mark.parametrize("let", ["x", "x + y > 0", "x > 0, y > 0", "p[i] > 1", "x > y", "x >"])
def test_bounds_that_declare_nothing_clearly_are_refused(let):
    with pytest.raises(Unreadable):
        from_options("1 < 2", [let], []).terms()


def test_lines_keep_their_numbers():
    assert numbered_lines("\ufeff{}\r\n\r\n[]\n{}", "f") == [(1, "{}\r"), (3, "[]"), (4, "{}")]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "holds no claims"),
        ("\ufeff \r\n", "holds no claims"),
        ('[{"claim": "1 < 2"}]', "is a JSON array"),
        ('[\r\n  {"claim": "1 < 2"},\r\n]\r\n', "is a JSON array"),
        ('{\n  "claim": "1 < 2"\n}', "spreads an object"),
    ],
)
def test_a_file_that_is_not_a_claim_a_line(text, why):
    with pytest.raises(Unreadable, match=f"claims.json {why}"):
        numbered_lines(text, "claims.json")


def test_a_claim_is_spelled_out_for_the_checks_with_its_variables_in_order():
    lets = ["A: matrix(n, 2)", "c[i, j], a: real", "X: positive random", "n: positive integer"]
    claim = from_options("X >= E(X) + trace(A.T @ A)", lets, ["X > a"])
    variables, given, goal = claim.terms()
    names = [var.name for var in variables]
    assert names == ["a", "n", "A", "c", "outcomes", "X", "probabilities", "outcome"]
    assert [each.op for each in given] == ["eq", "forall"]
    assert goal.shape.operations.isdisjoint(NOTATIONS)
    assert {"expectation", "trace"} <= claim.written()[2].shape.operations


def test_a_name_of_the_sample_space_is_free_only_where_there_is_none():
    assert Claim("outcomes > 0", {"outcomes": "positive integer"}).terms()
    with pytest.raises(Unreadable, match="a name of the sample space"):
        Claim("E(X) < outcomes", {"outcomes": "positive integer", "X": "random"}).terms()
