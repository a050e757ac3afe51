import shutil
from pathlib import Path

import pytest
import yaml
from bs4 import BeautifulSoup
from markdown import Markdown
from mkdocs.commands.build import build as mkdocs_build
from mkdocs.config import load_config

from workings.report.records import Definition, Reason, Report, Result, Step, Working
from workings.site.compose.extension import WorkingsExtension
from workings.site.compose.page import Page
from workings.site.render.catalogue import Catalogue

ROOT = Path(__file__).parents[2]
LONG = " + ".join(rf"\frac{{a_{i}}}{{\theta}} \log\left(1 - \theta\right)" for i in range(6))


def result(name, status, working, title="", **fields):
    return Result(name, title or name.title(), status, working, "derivations/a.py", 1, **fields)


def claim(statement, **fields):
    return Working(
        **{"note": "", "variables": (), "given": (), "statement": statement, **fields},
    )


DIFFERENCE_QUOTIENT = claim(
    rf"\frac{{\partial L}}{{\partial \theta}} = {LONG}",
    variables=(r"\theta \in \left(0, 1\right)",),
    given=("a > 0", "b > 0"),
    parts=(claim("x = x", note="First <b>this</b>", steps=(Step("", "x = x", (), 2),)),),
    start=r"\frac{\partial L}{\partial \theta}",
    steps=(
        Step("=", rf"\sum_i \left({LONG}\right)", (Reason("the $\\exp$ of a sum", "exp_sum"),), 3),
        Step(r"\le", "0", (Reason("a lemma", "unplaced"), Reason("definition", "a.L")), 4),
    ),
)
REPORT = Report(
    results=(
        result("slope", "proved", DIFFERENCE_QUOTIENT, "The slope in $\\theta$"),
        result("exp_sum", "starting fact", claim("e^{a+b} = e^a e^b")),
        result("unplaced", "tested", claim("|x| \\ge 0")),
        result("log_of_sum", "slip", claim("a + b = a b"), counterexample="At $a = b = 1$"),
    ),
    definitions=(
        Definition("a.L", "Log-likelihood", r"L = \sum_{i=1}^{n} \log p_i", "derivations/a.py", 1),
        Definition("a.H", "", "H = 1", "derivations/a.py", 2),
        Definition("b.H", "", "H = 2", "derivations/b.py", 2),
    ),
)


@pytest.fixture
def render(tmp_path):
    """One page through Markdown alone: gives its HTML, with `problems` and `contents` on it."""

    def render(text, report=REPORT):
        extension = WorkingsExtension()
        catalogue = Catalogue(report, [("page.html", text)])
        extension.page = Page(
            "page.md", "page.html", tmp_path, tmp_path / "figures", catalogue, str
        )
        names = ["admonition", "tables", "toc", "pymdownx.details", "pymdownx.superfences"]
        markdown = Markdown(extensions=[*names, extension])
        soup = BeautifulSoup(markdown.convert(text), "html.parser")
        soup.problems = [str(problem) for problem in extension.page.problems]
        soup.contents_table = markdown.toc_tokens
        return soup

    return render


@pytest.fixture
def build(tmp_path, monkeypatch):
    """A plain build of the given pages, with the book's own configuration under `settings`."""

    def build(pages, report=REPORT, strict=False, serve=False, **settings):
        monkeypatch.setattr("workings.run.book.check_book", lambda root, **_: report)
        root = tmp_path / "a bóok"
        for name, text in pages.items():
            path = root / "docs" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        shutil.copy(ROOT / "mkdocs.yml", root / "base.yml")
        nav = [name for name in pages if name.endswith((".md", ".py", ".ipynb"))]
        nav = [name for name in nav if not name.startswith("figures/")]
        settings = {"INHERIT": "base.yml", "nav": nav, "strict": strict, **settings}
        (root / "mkdocs.yml").write_text(yaml.safe_dump(settings), encoding="utf-8")
        config = load_config(str(root / "mkdocs.yml"))
        config.plugins.on_startup(command="serve" if serve else "build", dirty=False)
        mkdocs_build(config, serve_url="http://localhost/" if serve else None)
        return root / "site"

    return build
