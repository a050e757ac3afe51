"""How a declared name is written, and finding it in a row."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from workings.notation.latex import SHAPED, call_template, stem
from workings.notation.reading.errors import Unreadable
from workings.notation.reading.marks import Row, Token, is_letter
from workings.notation.reading.nesting import nested, spelt, split
from workings.terms.notations import OUTCOME
from workings.terms.symbols import GREEK_NAMES, default_latex
from workings.terms.tree import ONE, Num, Op, Term, Var, dimensions, is_family

# Variables, families, vectors, matrices and definitions. Of two that look alike, the later wins.
Scope = Mapping[str, Term]

SEPARATORS = (",", ";", "|", r"\mid", r"\|")
_VARIANTS = {rf"\var{GREEK_NAMES[letter]}": letter for letter in "εφθρ"}
_WORDS = {"*": "star", "'": "prime", "ℓ": "ell", "+": "plus", "-": "minus", "#": "count"}
_BOLD = re.compile(r"\\(?:mathbf|boldsymbol|bm|vec)\b\s*(?:\{([^{}]*)\})?")
_SYMBOL = re.compile(r"[^\W\d][\w -]*|\\var[a-z]+|\\[a-z]+\{.+\}|\\#")


@dataclass(frozen=True)
class Spelling:
    name: str
    term: Term
    template: Row  # with #1 for the first index or argument
    places: int
    is_entry: bool = False  # its last places pick an entry, as y_j does of a bold y

    @property
    def is_weak(self) -> bool:
        """It yields to any other meaning, as the bare x of a family xᵢ does."""
        own = holder(self.term)
        latex = own.definition.latex if isinstance(own, Op) and own.definition else ""
        has_places = is_family(self.term) or "#1" in latex
        return self.is_entry or (has_places and not self.places)


def key(identifier: str) -> str:
    """θ and theta are one name."""
    identifier = unicodedata.normalize("NFKC", identifier.replace("ℓ", "ell"))
    return GREEK_NAMES.get(identifier, identifier)


def is_symbol(token: Token) -> bool:
    return token.inside is None and _SYMBOL.fullmatch(token.text) is not None


def named(text: str) -> tuple[str, str]:
    """The identifier and the LaTeX of a name such as theta or \\hat\\theta."""
    text = text.strip()
    if text.isidentifier():
        is_command = key(text) == "ell" or "\\" + text in _VARIANTS
        return text, "\\" + key(text) if is_command else default_latex(text)
    row = nested(text, True)
    is_scripted = all(it.text == "'" or (it.text in "_^" and it.inside) for it in row[1:])
    if not row or not is_symbol(row[0]) or not is_scripted or re.search(r"(?<!\\)#|[$%&]", text):
        raise Unreadable(f"{text!r} is not a name such as x, or a family such as p[i]")
    words = re.findall(r"\\[a-z]+|[A-Za-z0-9]+|[^\W_]|[*'+#-]", spelt(row))
    # \hat\theta is theta_hat.
    words.sort(key=lambda word: word[0] == "\\" and word not in _VARIANTS)
    parts = (_WORDS.get(word) or key(word.lstrip("\\")).removeprefix("math") for word in words)
    return "_".join(parts), text


def aliases(source: str, scope: Scope) -> dict[str, str]:
    """\\varepsilon may stand for a declared epsilon, in a text that does not use both."""
    declared = {each.template[0].text for each in spellings(scope)}
    found: dict[str, str] = {}
    for variant, letter in _VARIANTS.items():
        uses_both = variant in source and re.search(rf"{letter}|(?<!var){variant[4:]}", source)
        if not uses_both and (variant in declared) != (letter in declared):
            found |= {letter: variant} if variant in declared else {variant: letter}
    return found


def spellings(scope: Scope) -> list[Spelling]:
    """The weak ones first."""
    found = (each for name, term in scope.items() for each in _spellings(name, term))
    return sorted(found, key=lambda each: not each.is_weak)


def holder(term: Term) -> Term:
    """The variable behind a vector, a matrix or a random variable."""
    is_held = term.op in SHAPED or (term.op == "entry" and term.args[1:] == (OUTCOME,))
    return term.args[0] if is_held else term


@lru_cache(maxsize=4096)
def _spellings(name: str, term: Term) -> tuple[Spelling, ...]:
    found = []
    usual = dict.fromkeys(_notations(term), False)
    for latex, is_entry in (dict.fromkeys(_entries(term), True) | usual).items():
        try:
            template = nested(latex, True)
        except Unreadable:
            continue  # it can still be typed by its name
        if template and not re.search(r"#\d", template[0].text + template[-1].text):
            places = len(set(re.findall(r"#\d", latex)))
            found.append(Spelling(name, term, template, places, is_entry))
    return tuple(found)


def _notations(term: Term) -> Iterator[str]:
    own = holder(term)
    if isinstance(own, Num):
        yield own.label
    elif isinstance(own, Var):
        yield from (stem(own.latex), own.latex)
        if term.op in SHAPED:
            bare = stem(own.latex)
            yield from (rf"{font}{{{bare}}}" for font in (r"\mathbf", r"\vec"))
    elif isinstance(own, Op) and own.definition:
        yield from (stem(own.definition.latex), call_template(own.definition))
        yield from _before_its_bracket(own.definition.latex)


def _before_its_bracket(latex: str) -> list[str]:
    """The J of J(θ; x). A probability never goes by its letter alone."""
    return re.findall(r"^(?![pPq][(\[])([^#(\[]+)[(\[].*#1", latex)


def _entries(term: Term) -> Iterator[str]:
    """How an entry of a vector or a matrix is written, in bold and without."""
    own, size = holder(term), dimensions(term)
    if size and isinstance(own, Op) and own.definition:
        yield from entry_notations(call_template(own.definition), 1 if ONE in size else 2)
    elif size and isinstance(own, Var):
        yield from entry_notations(stem(own.latex), len(own.index))[1:]


def entry_notations(latex: str, count: int) -> list[str]:
    known = len(set(re.findall(r"#\d", latex)))
    places = ",".join(f"#{known + k + 1}" for k in range(count))
    with_places, subscripts = re.subn(r"(_\{#[#\d,]*)\}", rf"\1,{places}}}", latex)
    if not subscripts and ("_" in latex or latex.endswith(")")):
        return []
    entry = with_places if subscripts else f"{latex}_{{{places}}}"
    plain = _BOLD.sub(lambda found: found[1] or "", entry)
    is_capital = count == 2 and not known and plain[0].isupper()
    return [entry, plain, *[plain[0].lower() + plain[1:]] * is_capital]


def best_match(
    candidates: Sequence[Spelling], row: Sequence[Token]
) -> tuple[Spelling, list[Row]] | None:
    """The spelling that accounts for most of the start of `row`, and what fills its places."""
    best, most = None, (0, 0)
    for each in candidates:
        template, filled = each.template, dict[int, Row]()
        if len(row) >= len(template) and all(
            _fits(wanted, found, filled) for wanted, found in zip(template, row, strict=False)
        ):
            extent = len(template), len(re.sub(r"#\d", "", spelt(template)))
            if extent >= most and len(filled) == each.places:
                best, most = (each, [filled[place] for place in sorted(filled)]), extent
    return best


def _sign(token: Token) -> str:
    return r"\mid" if token.text == "|" and token.inside is None else token.text


def _fits(wanted: Token, found: Token, filled: dict[int, Row]) -> bool:
    if _sign(wanted) != _sign(found) or (wanted.inside is None) != (found.inside is None):
        return False
    if wanted.inside is None or found.inside is None:
        return True
    if not re.search(r"#\d", spelt(wanted.inside)):
        one, other = (spelt(each.inside or ()).replace(r"\mid", "|") for each in (wanted, found))
        return one == other
    pattern, given = split(wanted.inside, SEPARATORS), split(found.inside, SEPARATORS)
    signs = [
        [_sign(it) for it in each if it.text in SEPARATORS and it.inside is None]
        for each in (wanted.inside, found.inside)
    ]
    if wanted.text == "_" and len(pattern) > len(given) == 1:  # A_{ij}
        given, signs[1] = [(each,) for each in singly(given[0])], signs[0]
    return (
        len(pattern) == len(given)
        and signs[0] == signs[1]
        and all(_fills(*pair, filled) for pair in zip(pattern, given, strict=True))
    )


def singly(row: Sequence[Token]) -> Iterator[Token]:
    """The indices in a subscript with no commas, such as ij or 12."""
    for token in row:
        if token.text.isdecimal():
            yield from (replace(token, text=digit) for digit in token.text)
        elif is_letter(token):
            yield token
        else:
            yield from [token] * 9  # so that nothing else is taken for a list of indices


def _fills(pattern: Row, given: Row, filled: dict[int, Row]) -> bool:
    """One place may stand among fixed marks, as in X = #1."""
    places = [k for k, token in enumerate(pattern) if re.fullmatch(r"#\d", token.text)]
    if len(places) == 1 and len(given) >= len(pattern):
        (first,), extra = places, len(given) - len(pattern)
        argument = given[first : first + extra + 1]
        is_raised = [it.text for it in pattern[first + 1 : first + 2]] == ["^"]
        if is_raised and any(it.text != "_" for it in argument[1:]):  # 2s² is not σ² at σ = 2s
            return False
        if spelt(argument) in (r"\bullet", r"\cdot", "*"):
            return False
        if spelt(filled.setdefault(int(pattern[first].text[1]), argument)) != spelt(argument):
            return False
        pattern, given = (
            pattern[:first] + pattern[first + 1 :],
            (given[:first] + given[first + extra + 1 :]),
        )
    pairs = zip(pattern, given, strict=False)
    return len(pattern) == len(given) and all(_fits(*pair, filled) for pair in pairs)
