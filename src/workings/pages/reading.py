"""A page's text, as it was saved."""

import re
from contextlib import suppress
from pathlib import Path

import yaml

from workings.pages.errors import PageError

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


def read_page(path: Path) -> str:
    try:
        text = path.read_text(encoding="utf-8-sig")
        if "\0" not in text:  # as UTF-16 has, even with no byte-order mark
            return text
    except UnicodeDecodeError:
        pass
    except OSError as error:
        raise PageError(f"cannot be read: {error.strerror}") from None
    raise PageError("cannot be read, since it is not UTF-8 text: save it as UTF-8")
