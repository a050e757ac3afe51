"""The words that stand beside a step."""

from __future__ import annotations

from collections.abc import Mapping

from workings.kernel.derivation import Derivation, Reason, Rule
from workings.notation.latex import latex
from workings.report import records
from workings.report.records import is_page
from workings.search.reasons import cited
from workings.terms.any_function import is_any_function
from workings.terms.tree import Definition, Op, Term

Names = Mapping[Derivation | Definition, str]

_BRIEF = 80  # characters of LaTeX
_RULES = {
    "differentiate": "differentiate",
    "termwise": "term by term",
    "last_term": "split off the last term",
    "shift": "shift the index",
    "split": "split the range",
    "swap_sums": "swap the sums",
    "sift": "only one term is not 0",
    "multiply": "multiply by ${}$",
    "induction": "induction on ${}$",
    "limit_laws": "the laws of limits",
    "difference_quotient": "a derivative is a limit",
    "in_numbers": "work out the numbers",
    "squeeze": "squeezed between its bounds",
    "telescoping_series": "the partial sums telescope",
    "fundamental_theorem": "the fundamental theorem of calculus",
    "substitution": "change the variable",
    "sign_of_derivative": "the sign of the derivative on each side",
    "in_pieces": "integrate piece by piece",
    "signs": "the sign of ${}$",
    "auto": "no reason found",
    "solve": "solve for ${}$",
}


def worded(reason: Reason, names: Names, step: Term | None = None) -> records.Reason:
    if isinstance(reason, Rule):
        return records.Reason(_RULES[reason.name].format(*map(latex, reason.args)))
    if result := cited(reason):
        name = names.get(result, "")
        title = result.title or name.rpartition(".")[2].replace("_", " ")
        if is_page(result.file) and not result.title:
            stated = latex(result.statement)
            title = f"${stated}$, above" if len(stated) <= _BRIEF else "an earlier display"
        owned = title.partition(" ")[0].endswith(("'", "'s", "’", "’s"))  # as in Bayes' rule
        return records.Reason(title if owned else title[:1].lower() + title[1:], name)
    assert isinstance(reason, Op)
    if reason.definition is None:
        is_the_step = step is not None and latex(reason) == latex(step)
        return records.Reason(_by_signs(reason) if is_the_step else f"since ${latex(reason)}$")
    return records.Reason(f"definition of ${latex(reason)}$", names.get(reason.definition, ""))


def _by_signs(remark: Op) -> str:
    """How a remark is shown, for when to repeat it would be to repeat the line."""
    named = [each for each in remark.args if isinstance(each, Op) and each.definition]
    where = f"in the definition of ${latex(named[0])}$" if named else "in it"
    return f"the sign of each term {where}"


def is_renaming(reason: Reason) -> bool:
    """Whether it is a definition whose two sides print alike, which would tell a reader nothing."""
    if not isinstance(reason, Op) or reason.definition is None:
        return False
    return is_any_function(reason) or latex(reason).replace(" ", "") == latex(
        reason.definition.written
    ).replace(" ", "")


def named(reason: Reason, names: Names) -> str:
    """As a message calls it."""
    if isinstance(reason, Op):
        return f"the {'definition of' if reason.definition else 'remark'} ${latex(reason)}$"
    return as_typed(reason, names)


def as_typed(reason: Reason, names: Names) -> str:
    """As an author writes it after `by=`; "auto" for what has no name to write."""
    if isinstance(reason, Rule):
        return "auto" if reason.name == "signs" else reason.name
    thing = reason.definition if isinstance(reason, Op) else cited(reason)
    return names[thing].rpartition(".")[2] if thing is not None and thing in names else "auto"
