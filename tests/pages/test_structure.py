"""The one reading of a page agrees with what Markdown renders, and with what MkDocs takes off."""

import random
import re

import pytest
from bs4 import BeautifulSoup
from markdown import Markdown
from mkdocs.config import load_config
from mkdocs.utils.meta import get_data

from workings.pages.front_matter import without_front_matter
from workings.pages.rendered import extensions
from workings.pages.structure import fingerprints, is_checked, scan
from workings.report.records import Report
from workings.run.layout import extensions_of
from workings.site.compose.extension import WorkingsExtension
from workings.site.compose.page import Page
from workings.site.render.catalogue import Catalogue

SITES = {
    "bare": ["tables", "fenced_code"],
    "usual": [
        *("tables", "fenced_code", "admonition", "def_list", "footnotes", "md_in_html"),
        *("pymdownx.details", "pymdownx.superfences", "pymdownx.tabbed"),
    ],
    "blocks": ["tables", "fenced_code", "pymdownx.blocks.details", "pymdownx.blocks.tab"],
}
INDENTING = ["??? note", "!!! tip", '=== "Tab"', "- Item", "1. Item", "Term\n:   Meaning", "Code:"]


def blocks(chance, names, depth=0):
    """Nested at random, and not always indented or spaced as Markdown wants."""
    for _ in range(chance.randint(1, 3)):
        kind = chance.randrange(9 if depth < 3 else 4)
        if kind < 2:
            yield f"$$x = {next(names)}$$"
        elif kind == 2:
            yield chance.choice(["Words.", "## Heading", "```\n$$x = 0$$\n```", "`code`"])
        elif kind == 3:
            yield f"| a |\n|---|\n| $$x = {next(names)}$$ |"
        else:
            inner = chance.choice(["\n\n", "\n\n", "\n"]).join(blocks(chance, names, depth + 1))
            indented = re.sub(r"(?m)^(?=.)", " " * chance.choice([4, 4, 4, 2, 8]), inner)
            note, fence = next(names), "/" * (6 - depth)
            yield chance.choice(
                [
                    *(f"{opening}\n\n{indented}" for opening in INDENTING),
                    re.sub(r"(?m)^", "> ", inner),
                    # Deeper, it may open in a paragraph, where html.parser is unlike a browser.
                    f"<details markdown>\n\n{inner}\n\n</details>" if not depth else inner,
                    f"{fence} details | More\n\n{inner}\n\n{fence}",
                    f"Cited.[^{note}]\n\n[^{note}]: Note.\n\n{indented}",
                ]
            )


def ancestors(node):
    tags = [each.name for each in node.parents][-2::-1]
    return [tag for tag in tags if tag != "p"]


@pytest.mark.parametrize("site", SITES)
def test_each_display_is_where_markdown_puts_it(site, tmp_path):
    chance, options = random.Random(0), extensions({name: {} for name in SITES[site]})
    seen = set()
    for _ in range(150):
        text = "\n\n".join(blocks(chance, iter(range(100, 1000))))
        displays = [each for each in scan(text, options) if each.kind == "display"]
        read = {each.body[4:]: [it.tag for it in each.within] for each in displays}
        seen |= {tag for tags in read.values() for tag in tags}

        stock = BeautifulSoup(Markdown(extensions=SITES[site]).convert(text), "html.parser")
        rendered = {
            name: ancestors(node)
            for node in stock.find_all(string=True)
            for name in re.findall(r"\$\$x = (\d\d\d)", node)
        }
        assert read == {k: it for k, it in rendered.items() if "code" not in it}, text

        extension = WorkingsExtension()
        catalogue = Catalogue(Report())
        extension.page = Page("a.md", "", tmp_path, tmp_path, catalogue, str, site=options)
        html = Markdown(extensions=[*SITES[site], extension]).convert(text)
        shown = BeautifulSoup(html, "html.parser").select(".wk-unchecked")
        assert read == {each.mn.text: ancestors(each) for each in shown}, text
    assert seen >= {"li", "blockquote", "td", "details"}


def test_front_matter_is_what_mkdocs_takes_off():
    lines = ["---", "...", "a: $$", "Title: b", "    more", "", "# H", "- [", "::: let x: real"]
    chance = random.Random(0)
    for _ in range(3000):
        text = "\n".join(chance.choices(lines, k=chance.randint(1, 6))) + "\n"
        assert without_front_matter(text).split() == get_data(text)[0].split(), text
        assert len(without_front_matter(text)) == len(text)


def test_a_check_reads_the_extensions_that_mkdocs_does(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "base.yml").write_text("markdown_extensions: {admonition: {}}")
    (tmp_path / "mkdocs.yml").write_text(
        "INHERIT: base.yml\nsite_name: !ENV [NAME, A]\nmarkdown_extensions:\n"
        "  pymdownx.blocks.details: {types: [spoiler]}\n"
        "  pymdownx.tabbed: {slugify: !!python/name:markdown.extensions.toc.slugify ''}\n"
    )
    config, site = load_config(str(tmp_path / "mkdocs.yml")), extensions_of(tmp_path)
    listed = config.markdown_extensions
    assert site == extensions({name: config.mdx_configs.get(name, {}) for name in listed})
    (given,) = scan("/// spoiler\n::: given x > 0\n///", site)
    assert [each.tag for each in given.within] == ["details"]


@pytest.mark.parametrize(
    "changed",
    [
        "::: let x: real\n\n$$|x| = x$$",
        "::: let x: real\n\n::: given x > 0\n\n## Added\n\n$$|x| = x$$",
        "::: let x: real\n\n??? note\n\n    ::: given x > 0\n\n$$|x| = x$$",
    ],
)
def test_a_verdict_does_not_follow_a_display_into_another_setting(changed):
    def last(text):
        return [*fingerprints(scan(text)).values()][-1]

    page = "::: let x: real\n\n::: given x > 0\n\n$$|x| = x$$"
    assert last(page) == last(f"# Added\n\n$$1 = 1$$\n\n{page}") != last(changed)


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("Let $$x$$ be $$y = 1$$.", ["math", "math"]),
        ("- The mean $$m$$", ["math"]),
        ("So\n$$x = 1$$.\nNext", ["display"]),
        ("So $$\nx = 1\n$$ then", ["display"]),
        ("As $`x^2`$ shows", ["math"]),
        ("```math\nx\n```", ["display"]),
        ("Code:\n\n    {{ target }} $$\n    ::: let x: real", []),
        ("It is $5*2=$10, or $a=$b.", []),
    ],
)
def test_what_is_mathematics(text, kinds):
    assert [each.kind for each in scan(text)] == kinds
    assert not is_checked(text)
