"""The settings at the head of a page, which are no part of its text."""

import re
from contextlib import suppress

import yaml

# The two kinds of front matter that MkDocs takes off: YAML, and lines such as "Title: …".
_YAML = re.compile(r"(?s)---[ \t]*\n(.*?\n)(?:\.\.\.|---)[ \t]*\n")
_FIELD = r" {0,3}[A-Za-z0-9_-]+:.*"
_FIELDS = re.compile(rf"{_FIELD}(?:\n(?:{_FIELD}|(?: {{4}}|\t).*\S.*))*")


def without_front_matter(text: str) -> str:
    """All else keeps its place."""
    found = _FIELDS.match(text)
    if fenced := _YAML.match(text):
        with suppress(yaml.YAMLError, ValueError):
            found = fenced if isinstance(yaml.safe_load(fenced[1]), dict) else None
    return re.sub(".", " ", found[0]) + text[found.end() :] if found else text
