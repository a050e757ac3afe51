"""The Python-Markdown extension that puts a page's mathematics and directives in place.

While Markdown reads the page, one private-use character stands for each piece of HTML, so the
bars and underscores of a formula mean nothing to it. The HTML goes in after `toc` has run,
which keeps markup out of the headings' ids.
"""

import re
from html import escape, unescape
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.extensions.toc import TocTreeprocessor
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor

from workings.site.compose.headings import HEADINGS, all_of, name_by_formulas
from workings.site.compose.page import Page
from workings.site.render.plain import formulas_as_text

_FIRST = 0x100000
_STAND_IN = re.compile("[\U00100000-\U0010fffd]")
_RESERVED = "workings-anchor"


class WorkingsExtension(Extension):
    """Set `page` before each conversion."""

    page: Page

    def extendMarkdown(self, md: Markdown) -> None:
        held = _Held()
        # After whitespace is normalised (30), and before fences are taken out (25).
        md.preprocessors.register(_Expand(md, self.page, held), "workings", 28)
        # On either side of `toc` (5).
        md.treeprocessors.register(_ReserveAnchors(md, self.page), "workings_anchors", 6)
        # Equals run in the order that they came: `toc`, this, and MkDocs' list of the anchors.
        md.treeprocessors.register(_NameHeadings(md, held), "workings_names", 5)
        md.treeprocessors.register(_Restore(md, held), "workings", 4)
        # After MkDocs has taken the page's title (1).
        md.treeprocessors.register(_TypesetHeadings(md, held), "workings_headings", -10)


class _Held:
    def __init__(self) -> None:
        self.html: dict[str, str] = {}
        self.written: dict[str, str] = {}
        self.in_headings: dict[int, str] = {}  # HTML, by its place in Markdown's stash

    def hold(self, html: str, written: str) -> str:
        stand_in = chr(_FIRST + len(self.html))
        self.html[stand_in], self.written[stand_in] = html, written
        return stand_in


def _fill(text: str, table: dict[str, str]) -> str:
    return _STAND_IN.sub(lambda match: table.get(match[0], match[0]), text)


class _Expand(Preprocessor):
    def __init__(self, md: Markdown, page: Page, held: _Held) -> None:
        super().__init__(md)
        self.page, self.held = page, held

    def run(self, lines: list[str]) -> list[str]:
        expanded = self.page.expand("\n".join(lines), self.held.hold)
        return [line if line.strip() else "" for line in expanded.split("\n")]


class _ReserveAnchors(Treeprocessor):
    """Shows `toc` the results' ids: no heading takes one, and links to them can be checked."""

    def __init__(self, md: Markdown, page: Page) -> None:
        super().__init__(md)
        self.page = page

    def run(self, root: Element) -> None:
        for anchor in self.page.anchors:
            SubElement(root, _RESERVED, id=anchor)


class _Holding(Treeprocessor):
    def __init__(self, md: Markdown, held: _Held) -> None:
        super().__init__(md)
        self.held = held


class _NameHeadings(_Holding):
    def run(self, root: Element) -> None:
        name_by_formulas(root, getattr(self.md, "toc_tokens", []), self._slug)

    def _slug(self, name: str) -> str:
        if not _STAND_IN.search(name):
            return ""
        toc = self.md.treeprocessors["toc"]
        assert isinstance(toc, TocTreeprocessor)
        return str(toc.slugify(_fill(unescape(name), self.held.written), toc.sep))


class _Restore(_Holding):
    def run(self, root: Element) -> None:
        for reserved in root.findall(_RESERVED):
            root.remove(reserved)
        html, written, stash = self.held.html, self.held.written, self.md.htmlStash
        stash.rawHtmlBlocks[:] = [
            _fill(raw, html) if isinstance(raw, str) else raw for raw in stash.rawHtmlBlocks
        ]
        _set_apart(root, html)
        headings = "".join("".join(it.itertext()) for it in root.iter() if it.tag in HEADINGS)
        stashed = {}
        for stand_in, markup in html.items():
            if stand_in in headings:
                self.held.in_headings[len(stash.rawHtmlBlocks)] = markup
            stashed[stand_in] = stash.store(
                formulas_as_text(markup) if stand_in in headings else markup
            )
        as_code = {stand_in: escape(text, quote=False) for stand_in, text in written.items()}
        for node in root.iter():
            # Markdown unwraps a block of HTML only if it is all that its paragraph holds.
            if node.tag == "p" and node.text and not len(node):
                node.text = node.text.rstrip()
            node.text = node.text and _fill(node.text, as_code if node.tag == "code" else stashed)
            node.tail = node.tail and _fill(node.tail, stashed)
            node.attrib.update({key: _fill(text, written) for key, text in node.items() if text})
        for token in all_of(getattr(self.md, "toc_tokens", [])):
            token["name"] = _fill(token["name"], html)


def _set_apart(root: Element, html: dict[str, str]) -> None:
    """A block cannot stand in a paragraph, and what shows nothing should leave no paragraph."""
    blocks = "".join(each for each, markup in html.items() if markup.startswith("<div"))
    blank = {ord(each): None for each, markup in html.items() if not markup}
    for parent in list(root.iter()):
        for paragraph in parent.findall("p"):
            text = "".join(paragraph.itertext())
            if not blank.keys().isdisjoint(map(ord, text)) or any(it in text for it in blocks):
                parts = _parted(paragraph, blocks)
                kept = [it for it in parts if len(it) or (it.text or "").translate(blank).strip()]
                place = list(parent).index(paragraph)
                parent[place : place + 1] = kept


def _parted(paragraph: Element, blocks: str) -> list[Element]:
    parts = [Element("p", paragraph.attrib)]
    for child in (None, *paragraph):
        if child is not None:
            parts[-1].append(child)
        text = (paragraph.text if child is None else child.tail) or ""
        first, *rest = re.split(rf"\s*([{blocks}])\s*", text) if blocks else [text]
        if child is None:
            parts[-1].text = first
        else:
            child.tail = first
        for each in rest:
            parts.append(Element("p"))
            parts[-1].text = each
    return parts


class _TypesetHeadings(_Holding):
    """Until now a heading's formulas were plain text, as a page's title needs them."""

    def run(self, root: Element) -> None:
        while self.held.in_headings:
            place, markup = self.held.in_headings.popitem()
            self.md.htmlStash.rawHtmlBlocks[place] = markup
