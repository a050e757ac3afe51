"""What holds at a point of a page: its names, its hypotheses, and what could not be read."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from workings.notation.claims import MAX_HYPOTHESES
from workings.notation.reading.declaring import Declared, declare
from workings.notation.reading.definitions import Place
from workings.notation.reading.errors import Unreadable
from workings.notation.reading.grammar import for_each_index, parse
from workings.notation.reading.lets import settings
from workings.notation.reading.links import free_copies
from workings.notation.reading.names import holder, key
from workings.notation.reading.scope import in_force, scope_key, with_name
from workings.terms.notations import OUTCOME, OUTCOME_COUNT, PROBABILITIES, SPACE, spelled_out
from workings.terms.probability import is_random
from workings.terms.tree import LIMITS, Op, Term, Var, binder, subterms, unfold, variables

_UNNAMED = (*SPACE, OUTCOME)


@dataclass(frozen=True)
class Doubt:
    """Something that a reader has seen, and that the checks know nothing of."""

    why: str
    # Those whose meaning it may have changed. With none, it is a hypothesis, and ends as one does.
    names: frozenset[str] = frozenset()
    blocks: bool = True  # otherwise a proof stands, and only a counterexample is not believed
    law: frozenset[str] = frozenset()  # for X ∼ …: the names that its distribution depends on

    def stops(self, terms: Sequence[Term]) -> bool:
        """The checks would hold X fixed while those names move, or take a number to be constant."""
        parts = [it for term in terms for it in subterms(unfold(spelled_out(term)), True)]
        for mean in (
            it for it in parts if self.law and it.op == "sum" and PROBABILITIES in it.free
        ):
            for var in (it for it in mean.free if key(it.name) in self.names):
                moved = (it for it in parts if it.op in ("diff", "integral", *LIMITS))
                names = {key(binder(each).variable.name) for each in moved}
                if not is_random(var) or names & self.law:
                    return True
        return self.blocks


@dataclass(frozen=True)
class Setting:
    scope: Mapping[str, Term] = field(default_factory=dict)
    bounds: Mapping[Term, frozenset[str]] = field(default_factory=dict)  # each with what it bounds
    given: tuple[Term, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    section: tuple[int, ...] = ()
    # What displays have defined, in order: a name, its call unless that was not read, and the line.
    defined: tuple[tuple[str, Term | None, int], ...] = ()

    def under(self, section: tuple[int, ...]) -> Setting:
        if section == self.section:
            return self
        doubts = tuple(each for each in self.doubts if each.names)
        return replace(self, given=(), doubts=doubts, section=section)

    def let(self, run: Sequence[str], place: Place) -> tuple[Setting, Declared]:
        """Lets that stand together are one list of options."""
        declarations, texts = settings(run)
        found = declare(declarations, self.scope, place)
        for var in _UNNAMED if OUTCOME in variables(*found.scope.values()) else ():
            if key(var.name) in found.scope:
                raise Unreadable(f"{var.name} is a name of the sample space: choose another")
        after = self._with_scope(found.scope, found.new, place[1])
        found.hypotheses += [for_each_index(parse(it, after.scope), after.scope) for it in texts]
        own = {
            each: frozenset(names_in([each]) & {*map(scope_key, found.new.values())})
            for each in found.hypotheses
        }
        return replace(after, bounds={**after.bounds, **own}), found

    def use(self, call: Op, line: int) -> tuple[Setting, list[Term]]:
        """Bring in a definition from elsewhere. Gives the variables that come with it too."""
        assert call.definition
        parts = subterms(call.definition.written, under_binders=True)
        wholes = {holder(part): part for part in parts if holder(part) is not part}
        own = [wholes.get(var, var) for var in variables(call) if var not in _UNNAMED]
        return self._naming({scope_key(each): each for each in (*own, call)}, line), own

    def define(self, name: str, call: Term | None, line: int) -> Setting:
        after = replace(self, defined=(*self.defined, (name, call, line)))
        if call is not None:
            return after._naming({name: call}, line)
        why = f"the definition at line {line} was not checked"
        return after.doubting(Doubt(why, frozenset([name])))

    def give(self, hypothesis: Term, at: int = 0) -> Setting:
        if len(self.given) >= MAX_HYPOTHESES:
            raise Unreadable(f"a section may have at most {MAX_HYPOTHESES} hypotheses", at)
        self.require_current(hypothesis, at=at)
        return replace(self, given=(*self.given, for_each_index(hypothesis, self.scope, at)))

    def updating(self, names: Collection[str]) -> Setting:
        """After x ← …, what was supposed of the old x is not known of the new."""
        given = tuple(each for each in self.given if names_in([each]).isdisjoint(names))
        return replace(self, given=given)

    def doubting(self, doubt: Doubt) -> Setting:
        return replace(self, doubts=(*self.doubts, doubt))

    def after(self, inner: Setting) -> Setting:
        """On leaving a box that is in plain sight. Only its definitions of new names go on."""
        outer = self
        for name, call, line in inner.defined[len(self.defined) :]:
            outer = outer.define(name, call, line)
            if name in self.scope:
                why = f"{name} was defined again in a box, at line {line}, and may mean either"
                outer = outer.doubting(Doubt(why, frozenset([name])))
        return outer

    def shared_with(self, other: Setting) -> Setting:
        """For a footnote, which is read both at the foot of the page and where it is cited."""
        place = "where this footnote is cited, and at the foot of the page"
        changed = {it for it in other.scope if self.scope.get(it) != other.scope[it]}
        changed |= {
            it for each in self.bounds.keys() ^ other.bounds.keys() for it in names_in([each])
        }
        doubts = [Doubt(f"{it} is declared differently {place}", frozenset([it])) for it in changed]
        given = tuple(each for each in self.given if each in other.given)
        if self.given != other.given:
            doubts.append(Doubt(f"the hypotheses differ {place}", blocks=False))
        return replace(self, given=given, doubts=(*self.doubts, *other.doubts, *doubts))

    def hypotheses(self, about: Iterable[Term] | None = None) -> list[Term]:
        """All that is given, and the bounds on the variables that bear on `about`."""
        bounds = list(self.bounds)
        if about is not None:
            bounds = _bearing_on([*about, *self.given], bounds)
        return list(dict.fromkeys([*bounds, *self.given]))

    def doubt_about(self, names: Collection[str], terms: Sequence[Term] = ()) -> Doubt | None:
        apt = (each for each in self.doubts if not each.names or not each.names.isdisjoint(names))
        # Of a number, the checks go by what is declared, whatever it was drawn from.
        is_of_numbers = terms and OUTCOME_COUNT not in variables(*terms)
        apt = (each for each in apt if not (each.law and is_of_numbers))
        judged = (replace(each, blocks=each.stops(terms)) for each in apt)
        return max(judged, key=lambda each: each.blocks, default=None)

    def outdated(self, *terms: Term) -> Var | None:
        """A variable of `terms` whose name has since been given to another."""
        named = {*in_force(self.scope), *_UNNAMED, *free_copies(Op("and", terms))}
        return next((var for var in variables(*terms) if var not in named), None)

    def require_current(self, *terms: Term, at: int = 0) -> None:
        if (stale := self.outdated(*terms)) is not None:
            why = f"something here was declared or defined with an earlier {stale.written}"
            raise Unreadable(f"{why}: declare or define it again", at)

    def _naming(self, new: Mapping[str, Term], line: int) -> Setting:
        scope = self.scope
        for name, term in new.items():
            scope = with_name(scope, name, term)
        return self._with_scope(scope, new, line)

    def _with_scope(
        self, scope: Mapping[str, Term], named: Mapping[str, Term], line: int
    ) -> Setting:
        """What was said of a name ends when it is declared or defined again."""
        kept = [term for name, term in scope.items() if name not in named]
        ended = (self.scope[it] for it in named if it in self.scope and self.scope[it] not in kept)
        new = {*(name for name in named if name not in self.scope), *map(scope_key, ended)}
        doubts = [
            replace(each, names=each.names.difference(new))
            for each in self.doubts
            if not each.names or each.names.difference(new)
        ]
        bounds = {it: its for it, its in self.bounds.items() if names_in([it]).isdisjoint(new)}
        for bound in self.bounds.keys() - bounds.keys():
            for name in self.bounds[bound].difference(new):
                why = f"the bound on {name} names something that line {line} declares again"
                doubts.append(Doubt(why, frozenset([name])))
        given = tuple(each for each in self.given if names_in([each]).isdisjoint(new))
        return replace(self, scope=scope, bounds=bounds, given=given, doubts=tuple(doubts))


def names_in(terms: Sequence[Term]) -> set[str]:
    """Those of their variables and their definitions, at any remove."""
    names = {key(var.name) for var in variables(*terms)}
    for part in {it for term in terms for it in subterms(term, under_binders=True)}:
        if isinstance(part, Op) and part.definition:
            names |= {scope_key(part)} | names_in([part.definition.written]).difference(
                key(var.name) for var in part.definition.parameters
            )
    return names


def _bearing_on(terms: list[Term], bounds: list[Term]) -> list[Term]:
    known = variables(*terms).keys()
    apt = [each for each in bounds if known & each.free.keys()]
    return apt if variables(*terms, *apt).keys() == known else _bearing_on([*terms, *apt], bounds)
