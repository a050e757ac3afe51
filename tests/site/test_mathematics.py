"""Mathematics as it is written for MathJax."""

import re

import pytest
from bs4 import BeautifulSoup

from workings.site.compose.formulas import title_as_text


def tags(page):
    return [tag.text for tag in page.select(".wk-tag")]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (r"\(a_1 + b_1\)", "a1+b1"),
        (r"\[ a \]", "a"),
        ("$ x $ or $y $", "xy"),
        (r"$\sim$5", "∼"),
        (r"It is $5, and $x$ is $6", "x"),
        (r"$a \text{ if $x>0$}$", "a\xa0if\xa0x>0"),
        ("<div>$a &lt; b$</div>", "a<b"),
        ("- item\n\n    $a$\n\n!!! note\n\n    $b$", "ab"),
        ("$$a % b\n+ c$$", "a+c"),
        (r"$\sum_{\substack{a \\ b}} \dotsc \pmb{x} \* \mbox{a_b}$", "∑ab...𝒙a_b"),
        (r"$\mathop{\rm E}\limits_x \left< a \right>$", "Ex⟨a⟩"),
        (r"\begin{alignat*}{2} a &= b \cr c \end{alignat*}", "a=bc"),
        (r"$\begin{smallmatrix} a & b \end{smallmatrix}$", "ab"),
        (r"$\begin{array}{@{}*{2}{c|}} a & b \\[2pt] \hline c \end{array}$", "abc"),
    ],
)
def test_it_is_typeset(render, text, shown):
    page = render(text)
    assert not page.problems
    assert re.sub("[\u2061\u2063]", "", "".join(it.text for it in page.select("math"))) == shown


@pytest.mark.parametrize(
    "text",
    ["$5 (or 4$ there)", "In $HOME/$USER", "US$ 3 or US$ 4", "    echo $a_$b", "<code>$a$</code>"],
)
def test_it_is_not_mathematics(render, text):
    page = render(text)
    assert not page.problems
    assert not page.math
    assert page.text.count("$") == 2


def test_numbers_run_through_the_page(render):
    page = render(
        r"""See \eqref{eq:c}, $\ref{b}$ and \eqref{t}.

\begin{equation}\begin{split} a &= 1 \\ &= 2 \end{split}\end{equation}

\begin{align} a &= 1 \nonumber \\ b &= 2 \label{b} \\ c \tag{A} \label{t} \\ \end{align}

$$ x $$

$$ \label{eq:c} c \overset{\eqref{b}}{=} d $$"""
    )
    assert not page.problems
    assert tags(page) == ["(1)", "(2)", "(A)", "(3)"]
    links = [(link["href"], link.text) for link in page.select("a")]
    assert links == [("#eq:c", "(3)"), ("#b", "2"), ("#t", "(A)"), ("#b", "(2)")]
    assert page.find(id="b").parent.text == "(2)"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (r"\eqref{no}", "error: no equation"),
        (r"$$a \label{x}$$ $$b \label{x}$$", "warning: the label `x` is used twice"),
        (r"\begin{align} a", "never closed"),
        (r"$\def\a{\a}\a$", "does it call itself"),
        (r"$\mine$", "macros.tex"),
        ("$" + "{" * 200 + "a" + "}" * 200 + "$", "at most 100 deep"),
        ("```python\nnope\n```", "{ .python .illustration }"),
    ],
)
def test_a_mistake_says_what_to_do(render, text, message):
    (problem,) = render(text).problems
    assert problem.startswith("page.md:")
    assert message in problem


def test_macros_last_for_the_page_and_spare_checked_terms(render, tmp_path):
    (tmp_path / "macros.tex").write_text(r"\def\a{1}")
    page = render(r"$$\renewcommand{\ge}{\a}$$" + "\n\n" + r"$\ge$ {{ unplaced }}")
    assert not page.select(".wk-unchecked")
    assert page.text.startswith("1 |x|≥0")


def test_marks_and_colours(render):
    page = render(r"$\cancel{a} \boxed{b} {\color{red} c}$")
    assert [page.select_one(it).text for it in (".wk-cancel", ".wk-boxed", "[style]")] == [*"abc"]
    assert not page.select(".wk-changed")


@pytest.mark.parametrize(("name", "folds"), [("cases", True), ("pmatrix", False)])
def test_only_cases_fold(render, name, folds):
    page = render(rf"$$\begin{{{name}}} {'a' * 20} & {'b' * 20} \end{{{name}}}$$")
    assert bool(page.select(".wk-wide-cases")) == folds


def test_an_illustration_says_that_it_was_not_run(render):
    page = render("!!! note\n\n    ```{ .python .illustration }\n    1 / 0\n    ```\n\n    After.")
    assert not page.problems
    assert page.pre.text.strip() == "1 / 0"
    assert page.select_one(".admonition > .wk-not-run").text == "illustration, not run"


def test_titles_anchors_and_attributes(build, tmp_path):
    text = "# On $\\frac{a}{b^2}$\n\n## $x^2$\n\n[it](#on-fracab2){ download }"
    site = build({"page.md": text}, strict=True)
    page = BeautifulSoup((site / "page.html").read_text(encoding="utf-8"), "html.parser")
    assert page.title.text.startswith("On a/(b^2) ")
    assert page.h1.mfrac
    assert [each["id"] for each in page.article.select("[id]")] == ["on", "on-fracab2", "x2", "_1"]
    assert page.select("a[download]")
    assert title_as_text(r"On \(\frac{a}{b}\) for $5", tmp_path) == "On a/b for $5"
