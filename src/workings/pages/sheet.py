"""A page's declarations and displays, as the derivations that a script would have built."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from workings.authoring.results import calc
from workings.kernel.derivation import Derivation, Reason, Step, composed
from workings.notation.declarations import declarations
from workings.notation.latex import hypotheses
from workings.notation.reading import displays
from workings.notation.reading.declaring import settings
from workings.notation.reading.displays import Reading, Statement
from workings.notation.reading.errors import Unreadable
from workings.notation.reading.marks import Token
from workings.notation.ties import first_tie
from workings.pages import mentions
from workings.pages.claiming import DESCRIBING, claims_nothing, outermost
from workings.pages.equations import row_at
from workings.pages.errors import PageError
from workings.pages.macros import Macros
from workings.pages.pieces import Piece, label_name, labels_in
from workings.pages.rendered import Extensions
from workings.pages.scopes import Scopes
from workings.pages.setting import Doubt, names_in
from workings.pages.structure import ACCEPTING, as_read, fingerprints, scan
from workings.report.records import (
    NO_CLAIM,
    NOT_CHECKED,
    UNCHECKED,
    Passage,
    Problem,
    Result,
    Working,
)
from workings.search import reasons
from workings.terms.build import And
from workings.terms.notations import OUTCOME_COUNT
from workings.terms.tree import Definition, Op, Term, variables

UNLABELLED = "display_"
_RULES = ("AUTO", "DIFFERENTIATE", "TERMWISE", "LAST_TERM", "SWAP_SUMS", "SIFT")

# Finds a result or a definition elsewhere in the book, or raises PageError.
Lookup = Callable[[str], tuple[Derivation | Op, str]]


@dataclass
class Sheet:
    """Names are those within the page."""

    results: dict[str, Derivation] = field(default_factory=dict)
    definitions: dict[str, Op] = field(default_factory=dict)
    names: dict[Definition, str] = field(default_factory=dict)  # with those that were read again
    passages: list[Passage] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    blocked: dict[str, Result] = field(default_factory=dict)  # these have no derivation
    tested: set[Derivation] = field(default_factory=set)  # by `::: tested`
    doubts: dict[Derivation, str] = field(default_factory=dict)  # why a counterexample may be none


def in_full(file: str, name: str) -> str:
    return f"{file}.{name}"


def read_sheet(
    text: str, path: Path, file: str, elsewhere: Lookup, macros: Macros, site: Extensions
) -> Sheet:
    """`file` is `path` as messages give it."""
    text = text.expandtabs(4)  # as Markdown will
    pieces = scan(text, site)
    reader, keys, previous = _Reader(path, file, elsewhere, macros), fingerprints(pieces), None
    for piece in as_read(pieces):
        adjoins = previous and previous.within == piece.within
        adjoins = adjoins and previous and not text[previous.end : piece.start].strip("\n >")
        reader.read(piece, keys.get(piece), previous if adjoins else None)
        previous = piece
    reader.finish()
    return reader.sheet


class _Blocked(Exception):
    """A display rests on something that could not be read."""


class _Reader(Scopes):
    def __init__(self, path: Path, file: str, elsewhere: Lookup, macros: Macros) -> None:
        super().__init__()
        self.path, self.file, self.elsewhere = path, file, elsewhere
        self.sheet, self.macros = Sheet(), macros
        self.accepting: Piece | None = None  # for the next display, as are its reasons
        self.reasons: dict[Reason, Piece] = {}
        self.run: list[str] = []  # the lets that stand together
        self.sources: dict[Definition, str] = {}  # the display that each definition came from

    def read(self, piece: Piece, key: str | None, adjoining: Piece | None) -> None:
        self.enter(piece)
        if key is None or piece.key in ACCEPTING:
            self._pass_over(piece, is_checking=key is not None)
            return
        passage = Passage(self.file, key, UNCHECKED)
        word, text = piece.setting or ("", piece.body)
        try:
            text = self.macros.expand(text)
            if word:
                continues = adjoining and adjoining.setting and adjoining.setting[0] == word
                passage = self._directive(word, text, piece, passage, bool(continues))
            elif text.strip() or not piece.body:
                passage = self._display(replace(piece, body=text), passage)
            else:
                return  # it only defined macros
        except (PageError, ValueError) as error:
            is_placed = isinstance(error, Unreadable) and word != "let"
            line = piece.body_line + text.count("\n", 0, getattr(error, "at", 0))
            self._complain(line, error.pointing_into(text) if is_placed else str(error))  # type: ignore[union-attr]
            self._doubt(word, text, piece.line)
            passage = replace(passage, opening="") if word == "by" else passage
        if passage.opening == UNCHECKED and not word:
            defined = sorted(mentions.defined_by(text, self.setting.scope))
            for name in defined:
                self.setting = self.setting.define(name, None, piece.line)
            passage = replace(passage, lost=(*labels_in(text), *defined))
        self.sheet.passages.append(passage)

    def _pass_over(self, piece: Piece, is_checking: bool) -> None:
        if piece.kind in ("math", "display"):
            self.macros.learn(piece.body)
        elif is_checking:
            self.accepting = piece
        elif piece.is_unclosed_display:
            self._complain(piece.line, f"`{piece.body}` is never closed")
        elif piece.kind == "stray" or piece.is_misspelt:
            word, _, text = piece.body.strip(": ").partition(" ")
            if text:
                form = "begin its own line with `::: let` or `::: given`"
                self._complain(piece.line, f"for a declaration or a hypothesis, {form}")
                self._doubt(
                    word.lower() if word.lower() in ("let", "use") else "given", text, piece.line
                )
            else:  # the book may have a result of that name
                why = f"the `::: {word}` at line {piece.line} says nothing"
                self.setting = self.setting.doubting(Doubt(why, blocks=False))

    def _doubt(self, word: str, text: str, line: int) -> None:
        """What rests on a setting that could not be read is neither proved nor false."""
        names = {"let": mentions.declared_by(text), "use": frozenset(self.setting.scope)}
        if word in ("let", "given", "use"):
            why = f"the `::: {word}` at line {line} could not be read"
            self.setting = self.setting.doubting(Doubt(why, names.get(word, frozenset())))
        self.run = []

    def finish(self) -> None:
        waiting = [*self.reasons.values(), *filter(None, [self.accepting])]
        for piece in dict.fromkeys(it for it in waiting if it.body != UNCHECKED):
            self._complain(piece.line, f"no checked display follows `::: {piece.body}`")
        self.reasons, self.accepting = {}, None

    def _complain(self, line: int, message: str, bad_input: bool = True) -> None:
        self.sheet.problems.append(Problem(self.file, line, message, bad_input, is_tolerated=True))

    def _directive(
        self, word: str, text: str, piece: Piece, blank: Passage, continues: bool
    ) -> Passage:
        if word == "by":
            self.reasons |= dict.fromkeys(map(self._reason, _listed(text)), piece)
            return replace(blank, opening="")
        if word == "given":
            self.setting = self.setting.give(text)
            given = _stated([self.setting.given[-1]])
            return replace(blank, opening="Suppose", formulas=self._taken_over(continues) + given)
        if word == "let":
            self.run = [*self.run, text] if continues and _go_together(self.run, text) else [text]
            self.setting, declared, bounds = self.setting.let(self.run, piece.line)
            self._read_definitions_again()
            self._taken_over(len(self.run) > 1)
            return replace(blank, opening="Let", formulas=_declared(declared) + _stated(bounds))
        found, brought = [self._definition_named(name) for name in _listed(text)], []
        for call, _ in found:
            self.setting, own = self.setting.use(call, piece.line)
            brought += own
        self._read_definitions_again()
        formulas = _declared(brought, *(call for call, _ in found))
        return replace(blank, opening="Here", formulas=formulas, names=tuple(it for _, it in found))

    def _taken_over(self, continues: bool) -> tuple[str, ...]:
        """Directives that stand together make one sentence, which the last of them shows."""
        if not continues:
            return ()
        last = self.sheet.passages[-1]
        self.sheet.passages[-1] = replace(last, formulas=())
        return last.formulas

    def _found(self, name: str) -> tuple[Derivation | Op, str]:
        own = label_name(name.removeprefix(f"{self.path.stem}."))
        for table in (self.sheet.results, self.sheet.definitions):
            if own in table:
                return table[own], in_full(self.file, own)
        return self.elsewhere(name)

    def _reason(self, name: str) -> Reason:
        rules: dict[str, Reason] = {each.lower(): getattr(reasons, each) for each in _RULES}
        return rules.get(name) or self._found(name)[0]

    def _definition_named(self, name: str) -> tuple[Op, str]:
        call, full_name = self._found(name)
        if not isinstance(call, Op):
            raise PageError(f"`{name}` is a result, and `::: use` takes a definition")
        return replace(call, bare=True), full_name

    def _read_definitions_again(self) -> None:
        """A definition speaks of whatever its variables' names mean now."""
        for name, call in list(self.setting.scope.items()):
            old = call.definition if isinstance(call, Op) else None
            if old and old in self.sources and self.setting.outdated(call) is not None:
                with suppress(Unreadable):
                    for each in self._reading(self.sources[old], old.line).statements:
                        if each.defines == name:
                            self._record(each, self.sheet.names[old], self.sources[old])
                            scope = displays.with_name(self.setting.scope, name, each.lines[0].term)
                            self.setting = replace(self.setting, scope=scope)

    def _reading(self, text: str, line: int) -> Reading:
        place = str(self.path), line
        return displays.read(text, self.setting.scope, self.setting.hypotheses(), place)

    def _display(self, piece: Piece, blank: Passage) -> Passage:
        accepted = self.accepting.body if self.accepting else ""
        if accepted == UNCHECKED:
            self.finish()
            return blank
        by = () if accepted else tuple(dict.fromkeys([*self.reasons, reasons.AUTO]))
        self.reasons, self.accepting = {}, None
        # A display is checked whole or not at all.
        setting, sheet = self.setting, self.sheet
        self.sheet = replace(sheet, results={**sheet.results}, definitions={**sheet.definitions})
        try:
            return self._checked(piece, blank, by)
        except (PageError, ValueError, _Blocked) as error:
            self.setting, self.sheet = setting, sheet
            if claims_nothing(piece.body):
                return self._without_a_claim(piece, blank)
            doubt = setting.doubt_about(mentions.mentioned(piece.body))
            if not isinstance(error, _Blocked) and not (doubt and doubt.blocks):
                raise
            self._block(piece, doubt.why if doubt and doubt.blocks else str(error))
            return blank

    def _without_a_claim(self, piece: Piece, blank: Passage) -> Passage:
        tokens = list(outermost(piece.body))
        if places := [k for k, token in enumerate(tokens) if token in DESCRIBING]:
            why = f"line {piece.line} says more of it than the checks know"
            if names := mentions.mentioned(" ".join(tokens[: places[-1]])):
                law = mentions.mentioned(piece.body if r"\sim" in tokens else "")
                self.setting = self.setting.doubting(Doubt(why, names, blocks=False, law=law))
        return replace(blank, opening=NO_CLAIM)

    def _block(self, piece: Piece, why: str) -> None:
        self._complain(piece.line, f"this display is blocked, since {why}", bad_input=False)
        label = "".join(labels_in(piece.body)[-1:])
        name, nothing = self._new_name(None, label or UNLABELLED), Working("", (), (), "")
        self.sheet.blocked[name] = Result(
            in_full(self.file, name),
            label,
            "blocked",
            nothing,
            self.file,
            piece.line,
            mark=NOT_CHECKED,
        )

    def _checked(self, piece: Piece, blank: Passage, by: tuple[Reason, ...]) -> Passage:
        shown, within, rows = [], [], []
        reading = self._reading(piece.body, piece.body_line)
        for statement in reading.statements:
            *others, label = statement.labels or (None,)
            rows.append(tuple(row_at(piece.body, each.at) for each in statement.lines))
            if statement.defines:
                name, call = self._new_name(label, statement.defines), statement.lines[0].term
                assert isinstance(call, Op) and call.definition
                self._require_no_doubt([call.definition.written], frozenset())
                self.sheet.definitions[name] = self._record(statement, name, piece.body)
                self.setting = self.setting.define(statement.defines, call, piece.line)
                shown.append(name)
                continue
            shown.append(self._state(statement, label, piece, by))
            within += [self._state(_up_to(it, statement, piece), it, piece, by) for it in others]
        names, parts = (tuple(in_full(self.file, it) for it in each) for each in (shown, within))
        return replace(
            blank, opening="", names=names, within=parts, rows=tuple(rows), latex=reading.latex
        )

    def _require_no_doubt(self, terms: list[Term], more: frozenset[str]) -> Doubt | None:
        """Gives one that does not block, if there is one."""
        doubt = self.setting.doubt_about(names_in(terms) | more, terms)
        if doubt and doubt.blocks:
            raise _Blocked(doubt.why)
        return doubt

    def _record(self, statement: Statement, name: str, source: str) -> Op:
        call = statement.lines[0].term
        assert isinstance(call, Op) and call.definition
        self.sheet.names[call.definition], self.sources[call.definition] = name, source
        return replace(call, bare=False)

    def _new_name(self, label: Token | None, stem: str) -> str:
        taken = (
            self.sheet.results.keys() | self.sheet.definitions.keys() | self.sheet.blocked.keys()
        )
        if label is None:
            return next(name for name in _numbered(label_name(stem)) if name not in taken)
        if (name := label_name(label.name)) in taken or not name:
            raise Unreadable(f"the page has something called `{name}` already", label.start)
        return name

    def _state(
        self, statement: Statement, label: Token | None, piece: Piece, by: tuple[Reason, ...]
    ) -> str:
        first, *rest = statement.lines
        terms = [each.term for each in statement.lines]
        given = self.setting.hypotheses(terms)
        doubt = self._require_no_doubt([*terms, *given], mentions.mentioned(piece.body))
        self.setting.require_current(*terms, at=first.at)
        if why := first_tie(terms, given):
            raise Unreadable(why, first.at)
        composed({each.relation for each in rest})
        name, line = self._new_name(label, UNLABELLED), _line_of(piece, first.at)
        title = re.sub(r"[_:-]+", " ", re.sub(r"^eqn?[:_-]", "", name)) if label else ""
        stated = calc(first.term, given=given, title=title)
        result = Derivation("theorem", title, stated.given, str(self.path), line, first.term)
        steps = tuple(Step(it.relation, it.term, by, _line_of(piece, it.at)) for it in rest)
        result = replace(result, steps=steps)
        if not steps or variables(*terms).keys() - result.variables.keys():
            # Its ends alone would not say what the lines between them are about.
            claim = And(*result.claims) if steps else first.term
            result = replace(result, start=None, steps=(Step("", claim, by, line),))
        self.sheet.results[name] = result
        self.sheet.tested.update([] if by else [result])
        self.sheet.doubts |= {result: doubt.why} if doubt else {}
        return name


def _go_together(run: list[str], let: str) -> bool:
    with suppress(Unreadable):
        return bool(settings([*run, let]))
    return False


def _stated(claims: list[Term]) -> tuple[str, ...]:
    return hypotheses([it for each in claims for it in (each.args if each.op == "and" else [each])])


def _listed(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _line_of(piece: Piece, at: int) -> int:
    return piece.body_line + piece.body.count("\n", 0, at)


def _numbered(stem: str) -> Iterator[str]:
    if stem == UNLABELLED:
        return (f"{stem}{k}" for k in count(1))
    return (stem if k == 1 else f"{stem}_{k}" for k in count(1))


def _up_to(label: Token, chain: Statement, piece: Piece) -> Statement:
    """A label that is not a chain's last names it as far as that row."""
    end = (piece.body + r"\\").index(r"\\", label.start)
    rows = sum(line.at < end for line in chain.lines)
    return replace(chain, lines=chain.lines[: max(rows, 2)])


def _declared(terms: list[Term], *mentioned: Term) -> tuple[str, ...]:
    """Sizes that were declared before are not declared again."""
    own = variables(*terms)
    listed = [var for var in own if any(var in each.args[:1] or var is each for each in terms)]
    claim = Op("and", (*terms, *mentioned))
    return declarations(list(own) if OUTCOME_COUNT in own else listed, claim, says_integer=True)
