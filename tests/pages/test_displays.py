"""Derivations written in a page: what is checked, under which hypotheses, and by what name."""

import subprocess
import sys

import pytest
from bs4 import BeautifulSoup

from workings.pages.structure import is_checked, scan

POISSON = r"""# Poisson

::: let n: positive integer
::: let x[i]: nonnegative integer
::: let lambda: positive

$$\ell := \sum_{i=1}^n \log \frac{\lambda^{x_i} e^{-\lambda}}{x_i!}$$

\begin{align}
\ell &= \sum_{i=1}^n (x_i \log\lambda - \lambda - \log x_i!) \\
     &= \log\lambda \sum_{i=1}^n x_i - n\lambda - \sum_{i=1}^n \log x_i! \label{ll}
\end{align}

\[ \frac{\partial \ell}{\partial \lambda} = \frac{1}{\lambda}\sum_{i=1}^n x_i - n. \label{score} \]
"""
REAL = "::: let x, y: real\n\n"


def statuses(report):
    return [each.status for each in report.results]


def messages(report):
    return "\n".join(map(str, report.problems))


def test_a_derivation_is_proved_with_reasons_found(check):
    report = check(POISSON)
    assert messages(report) == ""
    ll, score = report.results
    assert (ll.name, ll.status, ll.file, ll.line) == ("ll", "proved", "docs/trial/page.md", 10)
    assert "log_power" in ll.uses
    assert [step.line for step in ll.working.steps] == [10, 11]
    assert len(ll.uses) <= 4
    assert (score.name, score.status, score.uses) == ("score", "proved", ("ll", "log_derivative"))
    assert [each.name for each in report.definitions if each.file == ll.file] == ["page.ell"]


def test_a_false_line_is_reported_at_its_own_line(check):
    report = check(POISSON.replace(r"- n\lambda", r"+ n\lambda"))
    assert report.results[0].status == "refuted"
    assert "page.md:11: error: a step of ll is false" in messages(report)
    assert "the left side is" in messages(report)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: b"\xef\xbb\xbf" + text.removeprefix("# Poisson\n\n").encode() + b"\n",
    ],
)
def test_a_page_may_be_saved_as_windows_saves_it(check, saved):
    assert statuses(check(saved(POISSON))) == ["proved", "proved"]


def test_a_page_in_another_encoding_is_reported(check):
    assert "save it as UTF-8" in messages(check(POISSON.encode("utf-16")))


@pytest.mark.parametrize(
    "display",
    [
        "$$x + x = 3x$$",
        "so $$x + x = 3x,$$ and then",
        r"\[x + x = 3x\]",
        "\\[\nx + x = 3x.\n\\]",
        r"\begin{equation} x + x = 3x \end{equation}",
        r"\begin{equation*}\begin{split} x + x &= 2x \\ &= 3x \end{split}\end{equation*}",
        r"$$\begin{aligned} x &= x \\ y &= 2y \end{aligned}$$",
        r"\begin{gather} x = x \\ y < y \end{gather}",
        "> $$\n> x + x = 3x\n> $$",
        "- item\n\n    $$x + x = 3x$$",
        r"$$x = y \iff x^2 = y^2$$",
        r"$$x \le x + 1 < x$$",
    ],
)
def test_every_kind_of_display_is_checked(check, display):
    assert "refuted" in statuses(check(REAL + display))


def test_only_displays_after_the_first_let_are_checked(check):
    page = "$$1 = 2$$\n\n" + REAL + "$x = y$ and \\[1\\]\n\n```\n$$x = y$$\n```\n\n$$x = x$$"
    assert statuses(check(page)) == ["proved"]
    assert not is_checked("$$1 = 2$$\n\n```\n::: let x: real\n```\n\n::: let statement")


def test_unchecked_exempts_one_display(check):
    report = check(REAL + "::: unchecked\n$$x \\approx y$$\n\n$$x = y$$")
    assert statuses(report) == ["refuted"]


@pytest.mark.parametrize("heading", ["## Next", "Next\n----", "<h2>Next</h2>"])
def test_a_hypothesis_holds_until_the_next_heading(check, heading):
    report = check(REAL + f"::: given x > y\n\n$$x + 1 > y$$\n\n{heading}\n\n$$x + 1 > y$$")
    assert statuses(report) == ["proved", "refuted"]
    assert report.results[0].working.given == ("x > y",)


def test_hypotheses_that_contradict_each_other_prove_nothing(check):
    assert statuses(check(REAL + "::: given x > y\n::: given x < y\n$$1 = 2$$")) == ["vacuous"]


def test_a_later_let_shadows_an_earlier_one(check):
    page = "::: let 1 < x < 3\n\n$$f := x^3$$\n\n$$f > 1$$\n\nNow\n\n::: let x: real\n\n$$f > 1$$"
    assert statuses(check(page)) == ["proved", "refuted"]


def test_lets_that_stand_together_add_up(check):
    report = check("::: let n: integer\n::: let n > 1\n::: let 0 < y < 5\n\n$$n \\ge 2$$")
    assert statuses(report) == ["proved"]
    assert report.results[0].working.given == ("n > 1",)


def test_a_definition_from_a_script_brings_its_variables(check):
    report = check("::: use sample.first_tail\n\n$$t + \\theta^n = 1$$")
    assert statuses(report) == ["proved"]
    assert "sample_example" in report.results[0].uses


def test_a_definition_does_not_keep_a_domain_that_the_page_has_dropped(check):
    report = check("::: use sample.first_tail\n\n::: let theta: real\n\n$$t < 1$$")
    assert not report.results
    assert "page.md:5: error: something here was declared or defined with an earlier theta" in (
        messages(report)
    )


@pytest.mark.parametrize(
    ("lets", "display", "remedy"),
    [
        ("n: positive integer", r"\frac{n^2 - 1}{n - 1} = n + 1", r"n - 1 \ne 0"),
        ("x: real", r"\log x^2 = 2 \log x", "x > 0"),
        (
            "n: positive integer\n::: let x[i]: real",
            r"\sum_{i=1}^n \log e^{\log x_i} = \sum_{i=1}^n \log x_i",
            "x_{i} > 0",
        ),
    ],
)
def test_an_undefined_line_is_told_what_would_mend_it(check, lets, display, remedy):
    said = messages(check(f"::: let {lets}\n\n$${display}$$"))
    given = [each for each in said.split("`") if each.startswith("::: given")]
    assert any(remedy in each for each in given), said
    mended = check("\n".join([f"::: let {lets}", *given, f"$${display}$$"]))
    assert statuses(mended) == ["proved"]


def test_a_line_that_is_false_as_well_is_promised_nothing(check):
    assert "would mend" not in messages(check(REAL + r"$$\log x = x$$"))


def test_labels_belong_to_their_page(check):
    own = REAL + r"$$x + y = y + x \label{same}$$"
    report = check(own + r" $$x = x \label{log_product}$$ $$y = y \label{eq:1.2}$$", other=own)
    names = {each.name for each in report.results}
    assert names == {"page.same", "other.same", "log_product", "eq:1_2"}
    assert "called `same` already" in messages(check(own + "\n\n" + own))


def test_a_label_on_a_middle_row_names_the_chain_so_far(check):
    report = check(REAL + r"\begin{align} x &= 2x - x \label{a} \\ &< x + 1 \label{b} \end{align}")
    assert {each.name: each.working.statement for each in report.results} == {
        "a": r"x = 2 \, x - x",
        "b": "x < x + 1",
    }


def test_by_cites_another_page(check):
    setting = "::: let a: positive\n\n"
    other = setting + r"$$g(a) := \log a$$ $$g(a) \le a - 1 \label{tangent}$$"
    page = "::: use other.g\n\n::: by tangent\n\n$$g(2a) \\le 2a - 1 < 2a$$"
    report = check(page, other=other)
    assert (statuses(report), messages(report)) == (["proved", "proved"], "")
    assert report.results[-1].uses == ("tangent",)
    report = check(page, other=other.replace("a - 1", "a - 2"))
    assert statuses(report) == ["refuted", "blocked"]


def test_pages_may_not_cite_each_other(check):
    page = REAL + "::: by {}\n$$x = y \\label{{{}}}$$"
    report = check(page.format("b", "a"), other=page.format("a", "b"))
    assert "draw on each other" in messages(report)
    assert "proved" not in statuses(report)


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("$$\nx = x\n+ z\n$$", 5, "z"),
        ("::: let z: huge", 3, "is not a domain"),
        ("::: given z > 0", 3, "z"),
        ("::: by log_prodcut\n$$x = x$$", 3, "the nearest name is `log_product`"),
        ("::: by log_product", 3, "no checked display follows"),
        ("::: use log_product", 3, "takes a definition"),
        (r"$$x \le y \label{a}$$ $$x = x \\ x + y$$", 3, "relation"),
        ("$$ $$", 3, "empty"),
        ("$$" + "x + " * 3000 + "x = x$$", 3, "at most"),
    ],
)
def test_bad_input_is_located(check, text, line, said):
    problems = [each for each in check(REAL + text).problems if each.bad_input]
    assert [each.line for each in problems] == [line]
    assert said in problems[0].message


def test_a_needless_reason_warns_once(check):
    (problem,) = check(REAL + "::: by log_product\n$$x = x + 0 = x \\cdot 1$$").problems
    assert problem.warning


def test_an_edit_checks_only_what_it_changes(check, blank_book):
    def stamps():
        folder = blank_book / ".cache" / "workings" / "results"
        return {(path, path.stat().st_mtime_ns) for path in folder.iterdir()}

    displays = [f"$$(x + {k})^2 = x^2 + {2 * k} x + {k * k}$$" for k in range(1, 31)]
    first, before = check(REAL + "\n\n".join(displays)), stamps()
    second = check(REAL + "\n\n".join(["$$x y = y x$$", *displays]))
    assert len(stamps() - before) == 1
    assert statuses(second) == ["proved"] * 31
    moved, old = second.results[-1], first.results[-1]
    assert (moved.name, moved.line) == ("page.display_31", old.line + 2)
    assert moved.working.steps[0].line == moved.line


def test_a_kept_verdict_does_not_outlive_what_it_rests_on(check):
    page = REAL + "$$f := x^2$$\n\n$$f \\ge 0$$"
    assert statuses(check(page)) == ["proved"]
    assert statuses(check(page.replace("x^2", "x^3"))) == ["refuted"]
    assert statuses(check("::: let x: positive\n\n$$x > 0$$")) == ["proved"]
    assert statuses(check("::: let x: real\n\n$$x > 0$$")) == ["refuted"]


def test_a_bracket_that_markdown_escapes_is_no_display():
    pieces = scan(r"As \[1\] says, $x$ is \[a = b\].")
    assert [piece.kind for piece in pieces] == ["math", "display"]


def test_the_page_shows_what_was_checked(check, blank_book):
    page = POISSON + (
        "\n::: given n > 1\n\n::: unchecked\n\n$$n \\approx 2$$\n\n"
        "!!! note\n\n    $$f := {{{\\lambda}}}   ^2 % remark\n    $$\n\n"
        "    $$f + f = 2\\lambda^2 \\label{twice}$$\n\n    ::: ask twice\n\n"
        "::: plot f over lambda=0..2\n\n{{ score }}\n"
    )
    check(page, other="# Other\n\n[It](page.md#score)\n\n::: page.score statement\n")
    settings = blank_book / "trial.yml"
    nav = "nav: [trial/page.md, trial/other.md]\nvalidation: {omitted_files: ignore}"
    settings.write_text(f"INHERIT: mkdocs.yml\n{nav}\n")
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "-f", settings]
    build = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert build.returncode == 0, build.stderr
    html = (blank_book / "site" / "trial" / "page.html").read_text(encoding="utf-8")
    soup = BeautifulSoup(html, "html.parser")
    assert [each.p.get_text().split()[0] for each in soup.select(".wk-setting")] == [
        "Let",
        "Suppose",
    ]
    assert soup.select_one("#ll")["data-status"] == "proved"
    assert soup.select("#ll .wk-why") and soup.select(".admonition #twice")
    assert not soup.select("p > div, p > section")
    assert "not checked" in soup.select_one(".wk-unchecked").get_text()
    assert "remark" not in html
    other = (blank_book / "site" / "trial" / "other.html").read_text(encoding="utf-8")
    assert 'href="page.html#score"' in other


def test_a_hypothesis_is_solved_row_by_row(check):
    setting = "::: let p: (0,1)\n::: let t: real\n::: given \\log \\frac{p}{1 - p} = t\n"
    solved = r"p &= \frac{e^t}{1 + e^t} = \frac{1}{1 + e^{-t}}"
    rows = rf"\begin{{align*}} \frac{{p}}{{1 - p}} &= e^t \\ {solved} \end{{align*}}"
    assert statuses(check(setting + rows)) == ["proved", "proved"]


def test_a_misspelt_name_is_not_defined_unnoticed(check):
    report = check(REAL + "$$\\text{score} = x + y$$\n\n$$\\text{scroe} = x - y$$")
    assert "this defines scroe, which is never used" in messages(report)


def test_the_lets_that_a_page_lacks_can_be_pasted(check):
    displays = "$$\\sum_i (a_i + b) = \\sum_i a_i + \\sum_i b$$\n\n$$z^2 + x^2 \\ge 0$$"
    lines = messages(check(REAL + displays)).splitlines()
    lets = dict.fromkeys(it.strip() for it in lines if it.strip().startswith("::: let"))
    assert statuses(check(REAL + "\n".join(lets) + "\n\n" + displays)) == ["proved", "proved"]
