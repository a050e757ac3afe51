"""Telling a formula between dollar signs from prices and a shell's variables."""

import re

INLINE_MATH = (
    r"\$(?P<math>(?:\\(?:text[a-z]*|[mhf]box)\s*\{[^{}\n]*\}|\\.|[^\\$`\n]|\n(?![ \t>]*\n))++)\$"
)

_COMMAND = re.compile(r"\\[A-Za-z]")
_SIGN = re.compile(r"[\\^_=<>]")
_ENGLISH = re.compile(r"(?<![^\s(])(?:and|or|to|the|for|per|of|in|is|at|each|than|but)(?![^\s,.)])")
_WORDS = re.compile(r"[^\W\d_]{2}[,.;:]?\s+\w|\w\s+[^\W\d_]{2}|\s\|\s.*\s\|\s|^\s\|\s|[,.;:(]\s$")


def is_formula(match: re.Match[str]) -> bool:
    """Of a match of INLINE_MATH."""
    body, after = match["math"], match.string[match.end() : match.end() + 1]
    is_english = _ENGLISH.search(re.sub(r"\{[^{}]*\}", "", body)) is not None
    is_amount = body[0].isdigit() and not _SIGN.search(body)
    if body == body.strip():
        is_shell = (body[-1] in "/:" or re.fullmatch(r"\w+=", body)) and after.isalpha()
        is_price = after.isdigit() and not _COMMAND.search(body)  # Pandoc's rule
        return not (is_shell or is_price or (is_amount and is_english))
    is_padded = body[0].isspace() and body[-1].isspace()
    if _COMMAND.search(body):
        return is_padded or not is_english
    if body.isspace() or is_english or (body[-1].isspace() and after.isalnum()):
        return False
    return bool(_SIGN.search(body)) or not (is_amount or after.isdigit() or _WORDS.search(body))
