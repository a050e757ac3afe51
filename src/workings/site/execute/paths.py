"""Keeping the folders of an author's machine out of what their code prints."""

import os
import re
import sys
import tempfile
from html import escape
from pathlib import Path

_COLOUR = r"(?:\x1b\[[\d;]*m)*"
_FOLDERS = r"(?:~|[A-Za-z]:)?[/\\](?:[^\n/\\:\x22]+[/\\]+)+"
# A warning and a traceback name a file, and a saved notebook's may be from any machine.
_REPORTED = re.compile(
    rf"(?m)(?:^|(?<=>)){_FOLDERS}(?=[^\n/\\:]+:\d+: \w*Warning)"
    rf"|(File {_COLOUR}(?:\x22|&quot;)?){_FOLDERS}(?=[^\n/\\:]+\.pyx?\b)"
)


def without_paths(text: str, root: Path) -> str:
    """A path in the book is then given from its folder, and one at home from ~."""
    text = _REPORTED.sub(lambda found: found[1] or "", text)
    home = os.path.expanduser("~")  # noqa: PTH111  Path.home raises if there is none
    names = {tempfile.gettempdir(): "…", home: "~", sys.base_prefix: "…", sys.prefix: "…"}
    for folder, name in sorted((names | {str(root): "."}).items(), key=lambda it: -len(it[0])):
        if len(Path(folder).parts) > 1 and folder not in ("/usr", "/tmp"):
            for spelling in {folder, escape(folder), repr(folder)[1:-1], Path(folder).as_posix()}:
                text = re.sub(rf"(?<![\w.+/]){re.escape(spelling)}(?![\w-])", name, text)
    return text
