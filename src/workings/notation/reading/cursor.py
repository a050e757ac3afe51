"""A place in a row of tokens, with the names that are declared there."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from workings.notation.reading.errors import MAX_DEPTH, MAX_RUN, TOO_DEEP, Unreadable, ambiguous
from workings.notation.reading.marks import IDENTIFIER, Row, Token
from workings.notation.reading.names import Scope, Spelling, key, named, spellings
from workings.notation.reading.nesting import unbracketed
from workings.notation.reading.notes import Notes
from workings.notation.reading.scope import INDEX, with_name
from workings.notation.reading.words import FOREIGN, partings, run_at
from workings.terms.build import variable
from workings.terms.symbols import GREEK
from workings.terms.tree import Domain, Term, Var, dimensions, substitute, variables

# In plain typing these are calls even where a variable has the name, as gamma may.
_ALWAYS_CALLED = re.compile(
    r"(?i:sum|product|integral)|diff|log(2|10)?|ln|exp|sqrt|abs|min|max|floor|ceil(ing)?"
    r"|gamma|factorial|binomial"
)
_WORDS = ("and", "or", "not", "independent", "oo")
_IN_A_RUN = ("pi", "log", "ln", "exp", "sqrt", "sin", "cos")  # words that need no space round them


def is_called(word: str, scope: Scope) -> bool:
    """Whether `word` is a function, where it is typed before a bracket."""
    return bool(_ALWAYS_CALLED.fullmatch(word if key(word) in scope else word.lower()))


def _as_latex(word: str) -> str:
    """TeX would print a word as a product of its letters."""
    if (word in GREEK and word != "gamma") or word == "oo":
        return "\\" + word.replace("oo", "infty") + " "
    return rf"\text{{ {word} }}" if word in _WORDS[:3] else rf"{{\operatorname{{{word}}}}}"


@dataclass
class Text:
    """What all the cursors in one text share."""

    source: str
    in_latex: bool
    rules: Mapping[str, Callable[[Any], Term]]  # by the word or sign that begins a term
    notes: Notes
    read_labels: Callable[[Any, int, int], None]  # of the braces in a stretch of the source
    given: tuple[Term, ...] = ()
    ranges: Mapping[Term, tuple[Term, Term]] = field(default_factory=dict)  # for Σ_i with no ends
    depth: int = 0
    bound: set[str] = field(default_factory=set)  # the names that have been bound so far
    evaluated: set[str] = field(default_factory=set)  # and those given a value, as in f|_{x=0}
    # Sums such as that over j ≠ i, each with its i, which some authors mean to be summed too.
    pairs: list[tuple[Term, Var, int]] = field(default_factory=list)
    integrated: Var | None = None  # the last variable of integration, for [F]_a^b


class Cursor:
    def __init__(self, text: Text, row: Sequence[Token], scope: Scope, end: int) -> None:
        self.text, self.row, self.scope, self.end = text, list(row), scope, end
        self.place = 0

    def within(self, row: Sequence[Token], end: int, scope: Scope | None = None) -> Self:
        """A cursor on another row. `end` is where to point if that row stops short."""
        inner = type(self)(self.text, row, self.scope if scope is None else scope, end)
        if scope is None:
            inner.spellings = self.spellings
        return inner

    @cached_property
    def spellings(self) -> list[Spelling]:
        return spellings(self.scope)

    def ahead(self, count: int = 0) -> Token:
        """Past the end, a token with no text."""
        place = self.place + count
        return self.row[place] if place < len(self.row) else Token("", self.end, self.end)

    @property
    def rest(self) -> Row:
        return tuple(self.row[self.place :])

    def advance(self, count: int = 1) -> Token:
        token = self.ahead()
        self.place += count
        return token

    def take(self, *texts: str) -> Token | None:
        return self.advance() if self.ahead().text in texts else None

    def written(self, row: Sequence[Token]) -> str:
        if not row:
            return ""
        return self.text.source[min(it.start for it in row) : max(it.end for it in row)]

    @property
    def before(self) -> str:
        return self.row[self.place - 1].text if self.place else ""

    def is_count(self, token: Token) -> bool:
        """Whether `token` names an integer."""
        var = self.scope.get(token.name or key(token.text))
        return isinstance(var, Var) and var.domain.integer and not var.index

    def runs_on(self, script: Token, token: Token) -> bool:
        """Whether `token` touches a `script` with no braces, and so may be meant as part of it."""
        return token.start == script.end and self.text.source[script.end - 1].isalnum()

    def since(self, place: int) -> str:
        return self.written(self.row[place : self.place])

    def refusal(self, message: str, token: Token | None = None) -> Unreadable:
        return Unreadable(message, (token or self.ahead()).start)

    @contextmanager
    def building(self, token: Token) -> Iterator[None]:
        """The builders' own refusals, as of shapes that do not fit, point at `token`."""
        try:
            yield
        except Unreadable:
            raise
        except (TypeError, ValueError) as error:
            raise Unreadable(str(error), token.start) from None

    @contextmanager
    def deeper(self) -> Iterator[None]:
        self.text.depth += 1
        try:
            if self.text.depth > MAX_DEPTH + 1:
                raise self.refusal(TOO_DEEP)
            yield
        finally:
            self.text.depth -= 1

    def declares(self, text: str) -> bool:
        """Whether some declared name begins with the token `text`."""
        return key(text) in self.scope or any(it.template[0].text == text for it in self.spellings)

    def binding(self, row: Sequence[Token], domain: Domain) -> tuple[Var, Scope]:
        """The variable that `row` names, and the scope in which it is bound."""
        at, row = row[0] if row else self.ahead(), unbracketed(row)
        try:
            name, latex = named(self.written(row))
        except Unreadable:
            raise self.refusal("expected the name of a variable here", at) from None
        with self.building(at):
            var = variable(name, domain, latex=latex)
        self.text.bound.add(key(name))
        outer, marker = self.scope.get(key(name)), f"{key(name)} {INDEX}"
        others = with_name(self.scope, key(name), var)
        del others[key(name)]
        if not isinstance(outer, Var) or outer.index:
            return var, others | {key(name): var}
        if any(outer in variables(*dimensions(each) or ()) for each in others.values()):
            raise self.refusal(f"{name} is the size of a vector or matrix: use another letter", at)
        # It is bound in the definitions that mention it too, as λ is in ∫ f dλ.
        is_alike = outer.domain.integer == domain.integer and outer.domain.name == domain.name
        if is_alike and (marker in self.scope or outer in variables(*others.values())):
            var = outer
        others = {known: substitute(term, {outer: var}) for known, term in others.items()}
        return var, others | {key(name): var}

    def settle(self) -> Token:
        """Make one token of the word that starts here, if it has several letters; and give it."""
        first, source = self.ahead(), self.text.source
        is_typed = first.inside is None and not first.name and len(first.text) == 1
        found = IDENTIFIER.match(source, first.start) if is_typed or first.text == "_" else None
        near = self.row[self.place : self.place + max(MAX_RUN, len(found[0]) if found else 0) + 1]
        span = [it for it in near if it.start < found.end()] if found else []
        if found and span and max(it.end for it in span) == found.end():
            is_call = self.ahead(len(span)).text == "(" and not self.text.in_latex
            if is_call and is_called(found[0], self.scope):
                return self._merged(len(span), found[0].lower())
            if key(found[0]) in self.scope and (len(span) > 1 or not self.text.in_latex):
                return self._merged(len(span), found[0])
            if found[0].lower() in ("log2", "log10"):
                return self._merged(len(span), found[0].lower())
            if based := re.fullmatch(r"log(2|10)([^\W\d_]+)", found[0]):
                base, more = based.groups()
                raise ambiguous(f"log{base}({more})", f"log({base}{more})", first.start)
        run = run_at(near) if is_typed else []
        if len(run) < 2:
            return first
        if len(run) > MAX_RUN:
            raise self.refusal(f"at most {MAX_RUN} letters may stand together with no space")
        word = self._first_word("".join(token.text for token in run))
        return first if len(word) == 1 else self._merged(len(word), word)

    def _first_word(self, letters: str) -> str:
        is_word = letters in GREEK or letters in self.text.rules or letters in _WORDS
        is_word = is_word or (letters.lower() in self.text.rules and len(letters) > 2)
        if self.declares(letters) or (is_word and not self.text.in_latex):
            return letters
        if is_word and all(map(self.declares, letters)):
            raise ambiguous(" ".join(letters), rf"\{letters}", self.ahead().start)
        match [(letters,)] if is_word else partings(letters, self._is_known):
            case [one, other]:
                raise ambiguous(" ".join(one), " ".join(other), self.ahead().start)
            case [only]:
                self._require_no_hidden_word(only)
                return only[0]
        # Name the letter that is lacking, unless the whole looks like a word.
        unknown = [letter for letter in letters if not self._is_known(letter)]
        return letters[0] if len(unknown) == 1 and len(letters) < 4 else letters

    def _require_no_hidden_word(self, words: Sequence[str]) -> None:
        """In tan(x) and xabs(y), the letters may all be declared."""
        letters = "".join(words)
        called = [name for name in self.text.rules if len(name) > 2 and letters.endswith(name)]
        for word in [*called, *(found[0] for found in FOREIGN.finditer(letters))]:
            if not any(word in each for each in words):
                raise ambiguous("*".join(words), f"a use of {word}", self.ahead().start)

    def _is_known(self, word: str) -> bool:
        if len(word) == 1:
            return self.declares(word) or word in self.text.rules
        return key(word) in self.scope or word in _IN_A_RUN or self.declares(GREEK.get(word, ""))

    def _merged(self, count: int, word: str) -> Token:
        span = self.row[self.place : self.place + count]
        token = replace(span[0], text=word, end=max(each.end for each in span), inside=None)
        is_call = self.ahead(count).text == "(" and _ALWAYS_CALLED.fullmatch(word)
        if key(word) in self.scope and (self.text.in_latex or not is_call):
            own = [it for it in self.spellings if it.name == key(word) and not it.places]
            heads = own[0].template if own else (token,)
            tokens = [replace(it, start=token.start, end=token.end, name=key(word)) for it in heads]
            tokens[0] = replace(tokens[0], spaced=token.spaced)
        elif word in GREEK and not is_call and (word != "gamma" or self.declares("γ")):
            tokens = [replace(token, text=GREEK[word], end=token.end)]
        else:
            known = word if word in self.text.rules else word.lower()
            is_word = known in self.text.rules and (len(word) > 2 or known == "ln")
            tokens = [replace(token, text=known if is_word else word, is_called=bool(is_call))]
        self.row[self.place : self.place + count] = tokens
        if word.isalpha() and self.written([token]) == word and len(word) > 1:
            self.text.notes.respelt[token.start, token.end] = _as_latex(word)
        return tokens[0]
