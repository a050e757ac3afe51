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
from workings.notation.claims import MAX_VARIABLES
from workings.notation.latex import latex, stem
from workings.notation.plain import plain
from workings.notation.reading import displays
from workings.notation.reading.declaring import declare, settings
from workings.notation.reading.displays import Chain, Line, Reading, Statement
from workings.notation.reading.errors import Undeclared, Unreadable
from workings.notation.reading.grammar import parse
from workings.notation.reading.links import ONLY_SUFFICES, only_suffices
from workings.notation.reading.marks import Token
from workings.notation.reading.names import Scope
from workings.notation.reading.scope import scope_key, with_name
from workings.notation.ties import first_tie
from workings.pages import mentions, sentences
from workings.pages.claiming import DESCRIBING, claims_nothing, outermost
from workings.pages.equations import row_at
from workings.pages.errors import PageError
from workings.pages.macros import Macros
from workings.pages.misspelling import resembled
from workings.pages.pieces import Piece, label_name, labels_in
from workings.pages.rendered import Extensions
from workings.pages.scopes import Scopes
from workings.pages.setting import Doubt, names_in
from workings.pages.structure import ACCEPTING, as_read, fingerprints, scan
from workings.report.records import (
    NO_CLAIM,
    NOT_CHECKED,
    SUPPOSED,
    UNCHECKED,
    Passage,
    Problem,
    Result,
    Working,
)
from workings.search import reasons
from workings.terms.build import And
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
    reader.warn_of_misspellings()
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
        self.supposing: Piece | None = None  # a `::: given` with nothing after it
        self.run: list[str] = []  # the lets that stand together
        self.before_run = self.setting
        self.chain: Chain | None = None  # of the last display, which the next may go on from
        self.chain_at: object = None
        self.unread: dict[str, int] = {}  # the left sides of displays that were not, by their lines
        self.suspects: dict[Definition, Term] = {}  # each with the name that it is close to
        self.sources: dict[Definition, str] = {}  # the display that each definition came from

    def read(self, piece: Piece, key: str | None, adjoining: Piece | None) -> None:
        self.enter(piece)
        if key is None or piece.key in ACCEPTING:
            self._pass_over(piece, is_checking=key is not None)
            return
        passage = Passage(self.file, key, UNCHECKED)
        word, text = piece.setting or ("", piece.body)
        self.next_chain: Chain | None = None
        try:
            text = self.macros.expand(text)
            if word:
                continues = adjoining and adjoining.setting and adjoining.setting[0] == word
                passage = self._directive(word, text, piece, passage, bool(continues))
            elif text.strip() or not piece.body:
                passage = self._display(replace(piece, body=text), passage)
            else:
                return  # it only defined macros
        except (PageError, ValueError, _Blocked) as error:
            is_placed = isinstance(error, Unreadable) and word != "let"
            line = piece.body_line + text.count("\n", 0, getattr(error, "at", 0))
            message = error.pointing_into(text) if is_placed else str(error)  # type: ignore[union-attr]
            self._complain(
                line,
                message
                + (self._lets_for(text) if isinstance(error, Undeclared) and is_placed else ""),
            )
            self._doubt(word, text, piece.line)
            passage = replace(passage, opening="") if word == "by" else passage
        if passage.opening == UNCHECKED and not word:
            defined = sorted(mentions.defined_by(text, self.setting.scope))
            for name in defined:
                self.setting = self.setting.define(name, None, piece.line)
            passage = replace(passage, lost=(*labels_in(text), *defined))
            self.unread |= dict.fromkeys(mentions.left_sides(text), piece.line)
            if self.supposing:
                self._doubt("given", "", self.supposing.line)
        if not word:
            self.supposing = None
            self.chain, self.chain_at = self.next_chain, (piece.within, piece.under)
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
        waiting = [*self.reasons.values(), *filter(None, [self.accepting, self.supposing])]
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
        if word == "given" and not text:
            self.supposing = piece
            return replace(blank, opening="")
        if word == "given":
            self.setting = self.setting.give(
                parse(text, self.setting.scope, self.setting.hypotheses())
            )
            given = sentences.of_hypotheses(self.setting.given[-1:])
            return replace(blank, opening="Suppose", formulas=self._taken_over(continues) + given)
        if word == "let":
            return self._let(text, piece, blank, continues)
        found, brought = [self._definition_named(name) for name in _listed(text)], []
        for call, _ in found:
            self.setting, own = self.setting.use(call, piece.line)
            brought += own
        self._read_definitions_again()
        formulas = sentences.of_variables(brought, *(call for call, _ in found))
        return replace(blank, opening="Here", formulas=formulas, names=tuple(it for _, it in found))

    def _let(self, text: str, piece: Piece, blank: Passage, continues: bool) -> Passage:
        if not (continues and _go_together(self.run, text)):
            self.run, self.before_run = [], self.setting
        self.setting, found = self.before_run.let([*self.run, text], (str(self.path), piece.line))
        self._taken_over(bool(self.run))
        self.run.append(text)
        for name, call in found.new.items():
            if isinstance(call, Op) and call.definition and ":=" in text:
                self._require_no_doubt([call.definition.written], frozenset())
                own = self.sheet.names[call.definition] = self._new_name(None, _stem(name))
                self.sheet.definitions[own], self.sources[call.definition] = (
                    replace(call, bare=False),
                    text,
                )
        self._read_definitions_again()
        return replace(blank, opening="Let", formulas=sentences.of_lets(found))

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
                others = {it: term for it, term in self.setting.scope.items() if it != name}
                with suppress(Unreadable):
                    for each in self._reading(self.sources[old], old.line, others).statements:
                        if each.defines == name:
                            self._record(each, self.sheet.names[old], self.sources[old])
                            scope = with_name(self.setting.scope, name, each.lines[0].term)
                            self.setting = replace(self.setting, scope=scope)

    def _reading(self, text: str, line: int, scope: Scope, before: Chain | None = None) -> Reading:
        place, given = (str(self.path), line), self.setting.hypotheses()
        return displays.read(text, scope, given, place, before, may_define=not self.supposing)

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
            if claims_nothing(piece.body) and not self.supposing:
                return self._without_a_claim(piece, blank)
            doubt = setting.doubt_about(mentions.mentioned(piece.body))
            if not isinstance(error, _Blocked) and not (doubt and doubt.blocks):
                raise
            self._block(piece, doubt.why if doubt and doubt.blocks else str(error))
            return blank

    def _lets_for(self, text: str) -> str:
        """Lines that would declare all that `text` lacks, but what could not be read before."""
        scope, lets = self.setting.scope, list[str]()
        with suppress(Unreadable):
            for _ in range(MAX_VARIABLES):
                try:
                    self._reading(text, 0, scope)
                    break
                except Undeclared as error:
                    lets += error.lets
                    scope = declare(settings(lets)[0], self.setting.scope).scope
        doubted = {name for each in self.setting.doubts for name in each.names}
        lines = [it for it in dict.fromkeys(lets) if doubted.isdisjoint(mentions.declared_by(it))]
        return "".join(
            ["\n  To declare what it lacks:"] * bool(lines)
            + [f"\n    ::: let {it}" for it in lines]
        )

    def _without_a_claim(self, piece: Piece, blank: Passage) -> Passage:
        tokens = list(outermost(piece.body))
        if places := [k for k, token in enumerate(tokens) if token in DESCRIBING]:
            why = f"line {piece.line} says more of it than the checks know"
            if names := mentions.mentioned(" ".join(tokens[: places[-1]])):
                law = mentions.mentioned(piece.body if r"\sim" in tokens else "")
                self.setting = self.setting.doubting(Doubt(why, names, blocks=False, law=law))
        if r"\gets" in tokens:
            updated = " ".join(tokens[: len(tokens) - tokens[::-1].index(r"\gets") - 1])
            self.setting = self.setting.updating(mentions.mentioned(updated))
        return replace(blank, opening=NO_CLAIM)

    def _block(self, piece: Piece, why: str) -> None:
        self._complain(
            piece.line,
            f"this display is blocked, since {why}{self._lets_for(piece.body)}",
            bad_input=False,
        )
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
        shown, within, rows, supposed = [], [], [], []
        before = self.chain if self.chain_at == (piece.within, piece.under) else None
        reading = self._reading(piece.body, piece.body_line, self.setting.scope, before)
        for statement in reading.statements:
            if self.supposing and not statement.is_aside:
                statement, hypothesis = _last_link_apart(statement)
                supposed.append(hypothesis)
            *others, label = statement.labels or (None,)
            if statement.defines:
                shown.append(self._define(statement, label, piece, len(reading.statements) == 1))
            elif statement.lines:
                shown.append(self._state(statement, label, piece, by))
                within += [
                    self._state(_up_to(it, statement, piece), it, piece, by) for it in others
                ]
            rows += [tuple(row_at(piece.body, each.at) for each in statement.lines)] * bool(
                statement.lines
            )
        for each in supposed:
            self._require_no_doubt([each.term], mentions.mentioned(piece.body))
            self.setting = self.setting.give(each.term, each.at)
        terms = [line.term for each in reading.statements for line in each.lines]
        notes = ("the last link is supposed",) * bool(supposed and shown)
        notes += (
            sentences.for_each(terms, self.setting.scope)
            + ("≈ is not checked",) * reading.leaves_out
        )
        self.next_chain = reading.chain
        if not shown and not supposed:
            return blank
        names, parts = (tuple(in_full(self.file, it) for it in each) for each in (shown, within))
        opening = SUPPOSED if supposed else ""
        return replace(
            blank,
            opening=opening,
            names=names,
            within=parts,
            rows=tuple(rows),
            latex=reading.latex,
            notes=notes,
        )

    def _define(
        self, statement: Statement, label: Token | None, piece: Piece, is_alone: bool
    ) -> str:
        name, call = self._new_name(label, _stem(statement.defines)), statement.lines[0].term
        assert isinstance(call, Op) and call.definition
        self._require_no_doubt([call.definition.written], frozenset())
        if statement.is_unannounced:
            self._require_no_doubt([], frozenset([scope_key(call)]))
            for side in self.unread.keys() & mentions.left_sides(piece.body):
                raise _Blocked(
                    f"line {self.unread[side]} may define its left side, and was not checked"
                )
            if is_alone and (other := resembled(call, self.setting.scope)) is not None:
                self.suspects[call.definition] = other
        self.sheet.definitions[name] = self._record(statement, name, piece.body)
        self.setting = self.setting.define(statement.defines, call, piece.line)
        return name

    def warn_of_misspellings(self) -> None:
        terms = [term for each in self.sheet.results.values() for term in each.terms]
        terms += [each.written for each in self.sheet.names]
        for meaning, other in self.suspects.items():
            if not any(meaning in each.definitions for each in terms):
                new, old = (plain(each) for each in (stem(meaning.latex), latex(other)))
                why = f"this defines {new}, which is never used: write {old}, or := for a new name"
                self.sheet.problems.append(Problem(self.file, meaning.line, why, warning=True))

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
        if doubt or only_suffices(result.statement):
            self.sheet.doubts[result] = doubt.why if doubt else ONLY_SUFFICES
        return name


def _go_together(run: list[str], let: str) -> bool:
    """A definition stands by itself, unless it is of a set."""
    if any(re.search(r":=(?!\s*\\\{)", each) for each in (*run, let)):
        return False
    with suppress(Unreadable):
        return bool(settings([*run, let]))
    return False


def _last_link_apart(statement: Statement) -> tuple[Statement, Line]:
    """What is checked of a display that is a hypothesis, and what is supposed."""
    *checked, last = statement.lines
    if not checked:
        return replace(statement, lines=()), last
    link = Line("", Op(last.relation, (checked[-1].term, last.term)), last.at)
    return replace(statement, lines=tuple(checked) if checked[1:] else ()), link


def _stem(key: str) -> str:
    """A definition's name in a page, from a key such as p(#1 \\mid #2)."""
    return (
        key
        if key.isidentifier()
        else "_".join(
            re.findall(
                r"[^\W\d_]+",
                re.sub(r"\\(mid|text|math\w+|parallel|dots)", " ", key),
            )
        )
    )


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
