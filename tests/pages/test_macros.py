import pytest

from workings.pages.errors import PageError
from workings.pages.macros import Macros


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"\newcommand{\v}[1]{\mathbf{#1}}\v x\v{yz}", r"\mathbf{x}\mathbf{yz}"),
        (r"\newcommand\n[2][2]{|#2|_#1}\n{x}\n[p]{y}", "|x|_2|y|_p"),
        (r"\def\p(#1,#2){#2#1}\p(a,bc)", "bca"),
        (r"\def\a{\alpha}\def\b#1{\a#1}\b x", r"\alpha x"),
        (r"\let\old\phi\renewcommand{\phi}{\old_0}\phi", r"\phi_0"),
        (r"\def\a{1}\providecommand{\a}{2}\a", "1"),
        (r"\DeclareMathOperator*{\am}{argmax}\am_x", r"\operatorname*{argmax}_x"),
        (r"\DeclarePairedDelimiter\abs{|}{|}\abs{x}\abs*{y}", r"|x|\left|y\right|"),
        (r"\newenvironment{br}{[}{]}\begin{br}x\end{br}", "[x]"),
        (r"\definecolor{sea}{RGB}{0,9,99}\color{sea}x", r"\color[RGB]{0,9,99}x"),
    ],
)
def test_a_macro_expands(latex, expected):
    assert Macros().expand(latex) == expected


def test_what_is_left_keeps_its_line():
    text = "\\def\\a#1{\n#1\n} % why\nx \\a{y\nz}\nw"
    lines = Macros().expand(text).split("\n")
    assert ["".join(line.split()) for line in lines] == ["", "", "", "xy", "z", "w"]


@pytest.mark.parametrize("latex", [r"\def\a{\a}\a", r"\def\a#1{\a{#1#1}}\a x"])
def test_a_runaway_is_refused(latex):
    with pytest.raises(PageError, match="50,000 tokens"):
        Macros().expand(latex)


@pytest.mark.parametrize("last", ["\\newcommand{\\b}{", "\\section{A}"])
def test_a_mistake_in_the_book_s_file_has_its_line(tmp_path, last):
    text = f"\ufeff\\usepackage{{amsmath}}\r\n\\def\\a{{é}} % note\r\n{last}"
    (tmp_path / "macros.tex").write_bytes(text.encode())
    (problem,) = Macros().read_file(tmp_path)
    assert (problem.file, problem.line) == ("macros.tex", 3)


def test_checked_displays_follow_the_book_s_macros(check, blank_book):
    page = (
        "$\\def\\y{z}$\n\n::: let \\y: real\n\n$$\\def\\two{2}$$\n\n"
        "$$\n\\twice{\\y} = \\y + \\y \\\\\n= \\two \\y\n$$"
    )
    macros = blank_book / "macros.tex"
    try:
        macros.write_text(r"\newcommand{\twice}[1]{2 #1}")
        report = check(page)
        assert [each.status for each in report.results] == ["proved"]
        assert report.passages[-1].rows == ((0, 0, 1),)
        macros.write_text(r"\newcommand{\twice}[1]{3 #1}")
        assert [problem.line for problem in check(page).problems] == [8]
    finally:
        macros.unlink()
