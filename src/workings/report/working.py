"""A proof that was found, as lines for a terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from workings.kernel import rules
from workings.kernel.derivation import Reason
from workings.kernel.proof import Proof
from workings.notation.latex import in_a_message
from workings.notation.plain import plain, plain_prose
from workings.notation.tidying import tidy
from workings.report.reasons import Names, worded
from workings.report.terminal import beside
from workings.search.reasons import LIMIT_LAWS
from workings.search.simplify.identities import stated
from workings.search.tactics import Found, moves_in, reasons_in
from workings.terms.tree import Term

_IN_PARTS = (rules.take_apart, rules.induction, rules.same_inside, rules.termwise)


def working_of(claim: Term, proof: Proof, names: Names) -> Iterator[str]:
    yield f"  {_shown(claim)}"
    yield from _lines(claim, proof, names)


def _lines(claim: Term, proof: Proof, names: Names) -> Iterator[str]:
    for each in proof.moves:
        assert isinstance(each, Found)
        premises = each.inference.premises
        if each.rule in (rules.exchange, rules.open_definitions) and each.fact == claim:
            why = each.reasons or reasons_in(each.proofs[0])
            laws = [] if each.reasons else _laws_used(each.proofs[0], names)
            for line, words in laws if len(laws) > 1 else ():
                yield from beside(f"where {line}", words)
            words = "by the above" if len(laws) > 1 else _words(why, names)
            yield from beside(f"⇔ {_shown(premises[-1].claim)}", words)
            yield from _lines(premises[-1].claim, each.proofs[-1], names)
            return
        if each.rule in _IN_PARTS and reasons_in(Proof((each,))):
            for goal, part in zip(premises, each.proofs, strict=True):
                if reasons_in(part):
                    yield from (f"| {line}" for line in working_of(goal.claim, part, names))
                    yield "|"
            yield from beside(f"so {_shown(each.fact)}", _words(each.reasons, names))
        elif why := reasons_in(Proof((each,))):
            yield from beside(f"where {_shown(_point_of(each))}", _words(why, names))
        if each.fact == claim and each.rule in _IN_PARTS:
            return
    yield "which holds by arithmetic"


def _point_of(move: Found) -> Term:
    """What a move says, without the cases that do not arise."""
    if move.rule is rules.last_term:
        _, single, apart = move.fact.args
        lo, hi = single.args[1].args[0].args[1:]
        return (single if lo == hi else apart).args[1]
    return move.fact.args[0].args[1] if move.rule is rules.sift else stated(move)


def _laws_used(proof: Proof, names: Names) -> list[tuple[str, str]]:
    """Each equation that went into one line. The laws of limits go without saying."""
    lines = (
        (_shown(stated(each)), _words(each.reasons, names))
        for each in moves_in(proof)
        if each.reasons and stated(each).op == "eq" and each.reasons != (LIMIT_LAWS,)
    )
    return list(dict.fromkeys(lines))


def _shown(term: Term) -> str:
    return plain(in_a_message(tidy(term)))


def _words(reasons: Sequence[Reason], names: Names) -> str:
    return "; ".join(plain_prose(worded(by, names).words) for by in reasons) or "algebra"
