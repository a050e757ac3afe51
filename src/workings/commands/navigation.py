"""Editing the `nav` of mkdocs.yml as text, so that its comments and layout survive."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence

import yaml

from workings.run.layout import setting


def _nav(config: str) -> yaml.SequenceNode | None:
    nav = setting(config, "nav")
    return nav if isinstance(nav, yaml.SequenceNode) else None


def _scalars(node: yaml.Node) -> Iterator[yaml.Node]:
    if isinstance(node, yaml.ScalarNode):
        yield node
    else:
        for child in node.value:
            yield from _scalars(child[1] if isinstance(child, tuple) else child)


def _chapters(nav: yaml.SequenceNode) -> yaml.SequenceNode:
    """The last section called "Part …" or "Chapters", or else the whole list."""
    sections = [
        pair for item in nav.value if isinstance(item, yaml.MappingNode) for pair in item.value
    ]
    parts = [
        pages
        for title, pages in sections
        if isinstance(pages, yaml.SequenceNode) and re.match(r"Part\b|Chapters", str(title.value))
    ]
    return parts[-1] if parts else nav


def _lists(pages: yaml.Node, page: str) -> bool:
    return page in (each.value for each in _scalars(pages))


def with_chapter(config: str, page: str) -> str:
    """`config` with `page` after the last chapter. With no `nav`, MkDocs lists every page."""
    nav = _nav(config)
    return config if nav is None or _lists(nav, page) else _appended(config, _chapters(nav), page)


def _appended(config: str, pages: yaml.SequenceNode, page: str) -> str:
    if pages.flow_style:
        place: int = pages.value[-1].end_mark.index if pages.value else pages.start_mark.index + 1
        return config[:place] + (", " if pages.value else "") + json.dumps(page) + config[place:]
    end = _end_of_line(config, _end(pages))
    newline = "\r\n" if "\r\n" in config else "\n"
    return f"{config[:end]}{newline}{' ' * pages.start_mark.column}- {page}{config[end:]}"


def _end(node: yaml.Node) -> int:
    """A block's own end lies beyond the comments and blank lines that follow it."""
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        last = node.value[-1]
        return _end(last[1] if isinstance(last, tuple) else last)
    return int(node.end_mark.index)


def with_nav(config: str, lines: Sequence[str]) -> str:
    """`config` with `lines` in place of its whole navigation."""
    nav = _nav(config)
    assert nav is not None
    end = _end_of_line(config, _end(nav))
    indent = "\n" + " " * nav.start_mark.column
    return f"{config[: nav.start_mark.index]}{indent.join(lines)}{config[end:]}"


def _end_of_line(text: str, place: int) -> int:
    return place + len(re.split(r"[\r\n]", text[place:], maxsplit=1)[0])
