import pytest


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("a.L", "it is a definition"),
        ("log_of_sum", "a slip needs two or more steps"),
        ("unplaced", "an answer must be proved"),
        ("slope", "it does not end in an equation"),
    ],
)
def test_a_name_that_cannot_be_asked_is_reported_with_its_line(render, name, why):
    [problem] = render(f"# Title\n\n::: ask {name}").problems
    assert problem.startswith(f"page.md:3: error: cannot ask `{name}`: ")
    assert why in problem


def test_only_what_may_be_asked_for_gets_sample_points():
    from workings.site.interactive.ask import asked_in

    assert asked_in(["::: one\n\n  ::: ask two", "::: ask page.three"]) == {"two", "page", "three"}
    assert {"one", "two"} <= asked_in(["{% for it in ['one', 'two'] %}\n::: ask {{ it }}"])
