"""Code that wraps, on a phone or on paper, without hiding which block a line belongs to."""

import re
from html import unescape

_BLOCK = re.compile(r"(?s)(<pre><span></span><code>)(.*?)(</code>)")  # as Pygments writes it
_UNCOLOURED = re.compile(r'<span class="[wn]">([^<]*)</span>')  # blanks and plain names
_FITS = 36  # characters, on the narrowest screen


def with_hanging_lines(page: str) -> str:
    """Gives each long line its indent, so that the style sheet can carry it on further in."""
    return _BLOCK.sub(
        lambda block: block[1] + "\n".join(map(_hanging, block[2].split("\n"))) + block[3], page
    )


def _hanging(line: str) -> str:
    line = _UNCOLOURED.sub(r"\1", line)
    text = unescape(re.sub(r"<[^>]*>", "", line))
    is_balanced = line.count("<span") == line.count("</span>") and not line.startswith("</")
    if len(text) <= _FITS or not is_balanced:
        return line
    indent = len(text) - len(text.lstrip(" "))
    style = f' style="--indent:{indent}ch"' if indent else ""
    return f'<span class="wk-hang"{style}>{line}</span>'
