"""Looking for a point at which a claim fails."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from fractions import Fraction

from flint import fmpq

from workings.refuter.evaluate import Truth, truth
from workings.refuter.family import Family
from workings.refuter.numbers import Undecided, Undefined
from workings.refuter.sample import Sample, Sampler
from workings.refuter.shapes import edge_cases, is_costly, may_lack_a_value
from workings.terms.tree import Term, Var

POINTS = 24
PATIENCE = 150  # tries at meeting the hypotheses, before any has succeeded
# With fewer points decided than this, the refuter has not really tried.
ENOUGH = 4
PLAIN = 4  # a counterexample in quarters is easy enough to follow
SHORT = 2  # and so is one whose sizes go no further than this
FINEST = 13  # the denominator from which rounding is no help


@dataclass(frozen=True)
class Outcome:
    counterexample: Sample | None = None
    undefined: Undefined | None = None
    agreed: tuple[Sample, ...] = ()


class Refuter:
    """Attacks claims that share their variables and hypotheses."""

    def __init__(
        self,
        variables: Iterable[Var],
        given: tuple[Term, ...],
        claims: list[Term],
        outer: Refuter | None = None,
    ) -> None:
        self.sampler = Sampler(variables, given, claims)
        self.surest = Truth.NEARLY_TRUE if may_lack_a_value(given) else Truth.TRUE
        self.points: list[Sample] = []
        self.starts = outer.points if outer else []  # they meet most of the hypotheses already
        self.wanted = POINTS if self.sampler.variables else 1
        self.enough = min(ENOUGH, self.wanted)
        self.tries = 0
        self._is_costly = is_costly([*given, *claims])
        self._aimed: dict[tuple[Term, int], Sample | None] = {}  # by edge case and attempt

    def _points(self, count: int) -> Iterator[Sample]:
        for place in range(count):
            while place == len(self.points):
                # Where the hypotheses are hard to meet, settle for fewer points.
                tries = 2 * count if len(self.points) >= 2 * ENOUGH else 8 * count
                if self.tries >= min(tries, PATIENCE + 20 * len(self.points)):
                    return
                start = self.starts[self.tries] if self.tries < len(self.starts) else None
                # Hypotheses that few points meet are more often met by simple ones.
                is_stuck = self.tries >= POINTS and len(self.points) < 2 * ENOUGH
                effort = self.tries % 4 if is_stuck and self.tries % 3 else self.tries
                if (point := self.sampler.point(effort, start)) is not None:
                    self.points.append(point)
                self.tries += 1
            yield self.points[place]

    def harder(self) -> Refuter:
        """The same refuter with more patience, for a claim that the prover could not show."""
        patient = copy(self)
        times = 3 if self._is_costly else 10
        patient.wanted = self.wanted * times if self.sampler.variables else 1
        patient.points, patient._aimed = list(self.points), {}
        return patient

    def second_opinion(self, seed: str) -> Refuter:
        """A refuter as patient as `harder` gives, whose points are all drawn anew from `seed`."""
        other = self.harder()
        other.sampler = self.sampler.reseeded(seed)
        other.points, other.starts, other.tries = [], [], 0
        return other

    def fails_at_usual_points(self, claim: Term) -> bool:
        """Whether `claim` is certainly false or undefined at one, with none aimed at it."""
        verdicts = (self._verdict(claim, point) for point in self._points(self.wanted))
        return any(verdict is False or isinstance(verdict, Undefined) for verdict in verdicts)

    def satisfiable(self, certainly: bool) -> bool:
        least = Truth.TRUE if certainly else Truth.NEARLY_TRUE
        points = list(self._points(self.wanted))  # all of them, as the parts will start from these
        return any(self._allowed(point) >= least for point in points)

    def _allowed(self, point: Sample) -> Truth:
        return min(truth(self.sampler.hypotheses, point), self.surest)

    def attack(
        self, claim: Term, hint: Mapping[Var, Fraction] | None = None, where_defined: bool = False
    ) -> Outcome:
        agreed: list[Sample] = []
        undecided = 0
        for point in map(_unread, self._trials(claim, hint, agreed)):
            verdict = self._verdict(claim, point)
            if verdict is True:
                agreed.append(point)
            elif verdict is None or (where_defined and verdict is not False):
                undecided += 1
                if undecided > 2 * POINTS and len(agreed) >= self.enough:
                    break  # such points are the slow ones, and teach nothing
            else:
                point = self._shrunk(claim, point, verdict)
                if verdict is False:
                    point = self._plainest(claim, point)
                point = _unread(point)
                verdict = self._verdict(claim, point)
                return Outcome(point, verdict if isinstance(verdict, Undefined) else None)
        return Outcome(agreed=tuple(agreed))

    def ties(self, claim: Term) -> list[Sample]:
        """Points at which a relation that forbids equality has sides too close to tell apart."""
        found = []
        for point in self.points if claim.op in ("lt", "gt", "ne") else ():
            with suppress(Undecided, Undefined):
                if (self._allowed(point), truth(claim, point)) == (Truth.TRUE, Truth.NEARLY_FALSE):
                    found.append(point)
        return sorted(found, key=_largest_denominator)

    def _trials(
        self, claim: Term, hint: Mapping[Var, Fraction] | None, agreed: list[Sample]
    ) -> Iterator[Sample]:
        if hint:
            exact = {var: fmpq(x.numerator, x.denominator) for var, x in hint.items()}
            yield from filter(None, [self.sampler.point(0, exact)])
        yield from self._points(self.wanted)
        if len(agreed) < self.enough:
            yield from self._points(6 * self.wanted)
        if self.points and self.sampler.variables:
            yield from filter(None, self._at_edges(edge_cases(claim, self.sampler.variables)))

    def _at_edges(self, edges: list[Term]) -> Iterator[Sample | None]:
        """The steps of a calculation share most of their edge cases, and so these points."""
        starts = self.points[self.wanted // 4 :] or self.points
        for turn in range(min(3 * len(edges), self.wanted) * self.wanted // POINTS):
            attempt, place = divmod(turn, len(edges))
            if (key := (edges[place], attempt)) not in self._aimed:
                self._aimed[key] = self.sampler.steered(starts[turn % len(starts)], edges[place])
            yield self._aimed[key]

    def _verdict(self, claim: Term, point: Sample) -> bool | Undefined | None:
        """True, certainly false, certainly undefined, or None for a point that shows nothing."""
        try:
            allowed = self._allowed(point)
        except (Undecided, Undefined):
            return None
        if allowed < Truth.NEARLY_TRUE:
            return None
        try:
            found = truth(claim, point)
        except Undecided:
            return None
        except Undefined as error:
            return error if self._counts(point, allowed) else None
        if found >= Truth.NEARLY_TRUE:
            return True
        return False if found == Truth.FALSE and self._counts(point, allowed) else None

    def _counts(self, point: Sample, allowed: Truth) -> bool:
        """A counterexample meets the hypotheses and every declaration, however it was reached."""
        with suppress(Undecided, Undefined):
            return allowed == Truth.TRUE and self.sampler.is_declared(point)
        return False

    def _shrunk(self, claim: Term, point: Sample, verdict: bool | Undefined) -> Sample:
        for move in list(self.sampler.simpler(point)):
            if (simpler := move(point)) is not None:
                found = self._verdict(claim, simpler)
                if found is False or (isinstance(found, Undefined) and verdict is not False):
                    point = simpler
        return point

    def _plainest(self, claim: Term, point: Sample) -> Sample:
        """A distribution's entries cannot be simplified one at a time, so change them together."""
        if not any(var.index for var in point):
            return point
        point = self._rounded(claim, point)
        for attempt in range(POINTS if self._is_costly else 4 * POINTS):
            if _bulk(point) <= (PLAIN, SHORT, PLAIN):
                break
            drawn = self.sampler.point(attempt % 4)
            if drawn and _bulk(drawn) < _bulk(point) and self._verdict(claim, drawn) is False:
                point = drawn
        return self._rounded(claim, point)

    def _rounded(self, claim: Term, point: Sample) -> Sample:
        for denominator in range(1, min(_largest_denominator(point), FINEST)):
            rounded = self.sampler.rounded(point, denominator)
            if rounded is not None and self._verdict(claim, rounded) is False:
                return rounded
        return point


def _unread(point: Sample) -> Sample:
    """A family without end is shown as far as it was read, so each claim reads its own copy."""
    endless = {var: x.unread() for var, x in point.items() if var.index and x.draw}
    return point | endless if endless else point


def _bulk(point: Sample) -> tuple[int, int, int]:
    """Least for a point that is plain, then for one that is short, then for the plainest."""
    denominator = _largest_denominator(point)
    sizes = (abs(int(x)) for var, x in point.items() if var.domain.integer and not var.index)
    return max(denominator, PLAIN), max([SHORT, *sizes]), denominator


def _largest_denominator(point: Sample) -> int:
    families = (each for each in point.values() if isinstance(each, Family))
    entries = (x for each in families for x in each.entries.values() if isinstance(x, fmpq))
    return max((int(x.q) for x in entries), default=1)
