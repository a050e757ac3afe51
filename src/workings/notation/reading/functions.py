"""The rules for functions, with their arguments in brackets or without."""

from __future__ import annotations

from collections.abc import Callable

from workings.notation.reading import matrices
from workings.notation.reading.arithmetic import PRODUCT_SIGNS, Reader
from workings.notation.reading.atoms import Rules
from workings.notation.reading.errors import MAX_DEPTH, ambiguous
from workings.notation.reading.marks import Token, is_letter, is_number
from workings.notation.reading.names import key
from workings.notation.reading.nesting import VISIBLE
from workings.notation.reading.products import combined, raised
from workings.terms import build, linear, probability
from workings.terms.notations import OUTCOME
from workings.terms.operations import FUNCTIONS, applied
from workings.terms.tree import NO_DETERMINANTS, ONE, Num, Term

BRACKETS = ("(", "[", r"\{")
# Textbooks write these with no brackets, so a bracket after one may be only part of its argument.
_BARE = ("log", "ln", "sin", "cos")
_BASES = {"log2": 2, "log10": 10}
_LOGARITHMS = ("log", "ln", *_BASES)
_OPERATORS = (r"\sum", r"\prod", r"\int", "lim", "max", "min", "exp", *_BARE, *_BASES)
_OF_QUANTITIES: dict[str, tuple[int, Callable[..., Term]]] = {
    "E": (1, probability.E), "Var": (1, probability.Var), "Cov": (2, probability.Cov),
    "trace": (1, linear.trace), "eye": (1, linear.eye), "grad": (2, linear.grad),
    "inverse": (1, linear.inverse), "softmax": (1, matrices.softmax),
}  # fmt: skip
EXPECTATIONS = ("E", r"\mathbb{E}", r"\mathrm{E}", r"\mathbf{E}", r"\mathsf{E}")
_OTHER_SPELLINGS = {
    **dict.fromkeys(EXPECTATIONS, "E"),
    **dict.fromkeys([r"\mathbb{V}", "var"], "Var"),
    "inv": "inverse", "cov": "Cov", "tr": "trace", "Tr": "trace", "Γ": "gamma", "√": "sqrt",
}  # fmt: skip


def function(reader: Reader) -> Term:
    start, token = reader.place, reader.advance()
    name = _OTHER_SPELLINGS.get(rule := reader.rule_for(token), rule.lstrip("\\"))
    base = reader.inside(reader.advance()) if name == "log" and reader.ahead().text == "_" else None
    power = _power_on_the_name(reader) if name in _BARE else None
    head = reader.since(start)
    if reader.ahead().text in BRACKETS:
        group = reader.advance()
        terms = [reader.term(each, group.end - 1) for each in reader.arguments(group)]
        _require_a_plain_end(reader, name, head, group)
    elif reader.ahead().text == "{" and name in _OF_QUANTITIES:
        terms = [reader.inside(reader.advance())]
    else:
        terms = [_bare_argument(reader, name, head)]
    term = _applied(name, terms if base is None else [*terms, base])
    return term if power is None else raised(term, power)


def _applied(name: str, terms: list[Term]) -> Term:
    if name in _BASES and len(terms) == 1:
        return build.log(terms[0], _BASES[name])
    if name in ("min", "max") and 2 < len(terms) < MAX_DEPTH:
        return (build.Min if name == "min" else build.Max)(*terms)
    if name in _OF_QUANTITIES and len(terms) == _OF_QUANTITIES[name][0]:
        return _OF_QUANTITIES[name][1](*terms)
    for op, record in FUNCTIONS.items():
        if name in record.typed and record.arity == len(terms):
            return applied(op, *terms)
    raise TypeError(f"{name} does not take {len(terms)} argument(s)")


def _power_on_the_name(reader: Reader) -> Term | None:
    if not (sign := reader.take("^")):
        return None
    power = reader.inside(sign) if sign.inside is not None else reader.primary()
    if not isinstance(power, Num) or power.value.denominator != 1:
        raise ambiguous("a power of the function's value", "another function", sign.start)
    return power


def _require_a_plain_end(reader: Reader, name: str, head: str, group: Token) -> None:
    after = reader.ahead()
    is_sum = any(each.text in ("+", "-") for each in group.inside or ())
    may_go_on = name in _BARE or (name == "E" and group.text == "(" and is_sum)
    is_centred = group.text == "[" and any(it.text == "-" for it in (group.inside or ())[1:])
    if name == "E" and is_centred and after.text in ("^", "["):
        may_go_on = goes_on = True
    elif name == "E":  # as in E(X - a)^2 and E(X - a)(Y - b)
        is_random = OUTCOME in reader.scope.get(key(after.text), ONE).free
        goes_on = is_random or after.text == "(" or reader.written([after]).startswith("^")
    else:  # in plain typing, log(x)^2 is what it is in Python
        is_tight = after.text == "^" or (after.text == "(" and not after.spaced)
        goes_on = is_tight and reader.text.in_latex
    if may_go_on and (goes_on or after.text == "!"):
        is_bare = after.text == "^" and after.inside is None
        bracket, more = reader.written([group]), reader.written(reader.rest[: 1 + is_bare])
        raise ambiguous(f"({head}{bracket}){more}", f"{head}({bracket}{more})", after.start)


def _bare_argument(reader: Reader, name: str, head: str) -> Term:
    """log 2x is log(2x), and log x log y is a product. Anything between is refused."""
    if name not in (*_BARE, *_BASES, "exp", "sqrt", "trace", "E", "Var") or not reader.at_factor():
        raise reader.refusal(f"put the argument of {head} in brackets")
    start, first = reader.place, reader.ahead()
    with reader.deeper():
        reader.enclosed = start
        term = reader.power()
    is_one_symbol = reader.place == start + 1 or reader.row[reader.place - 1].text == "_"
    if name in ("E", "Var", "sqrt") and not is_one_symbol and first.text not in _OPERATORS:
        raise reader.refusal(f"put the argument of {head} in brackets", first)
    is_simple = name in (*_BARE, *_BASES, "trace") and (is_number(first) or is_letter(first))
    is_simple = is_simple and reader.text.source[first.start] != "{"  # as in \log{x}y
    while is_simple and reader.at_factor() and _is_close_letter(reader.ahead()):
        with reader.deeper():
            term = combined("", term, reader.power())
    written, place = reader.since(start), reader.place
    sign = reader.take(*PRODUCT_SIGNS)
    if (sign or reader.at_factor()) and not _ends_the_argument(reader, name, term):
        at = sign or reader.ahead()
        more = reader.written([at, reader.ahead()])
        raise ambiguous(f"{head}({written} {more})", f"({head} {written}) {more}", at.start)
    reader.place = place
    return term


def _is_close_letter(token: Token) -> bool:
    return is_letter(token) and not token.spaced and token.text not in "eEΓΣΠ"


def _ends_the_argument(reader: Reader, name: str, argument: Term) -> bool:
    """A sum ends it in log θ Σ x, but not plainly in log (1/n) Σ x; nor does exp in log c exp x."""
    token = reader.settle()
    following, is_set_apart = token.text, token.name == VISIBLE
    while token.text in ("{", "(") and token.inside:
        token = token.inside[0]
    following = token.text if token.text == r"\sum" else following
    if name in ("sin", "cos", "sqrt"):
        return following in _OPERATORS
    if name not in _LOGARITHMS:
        return _OTHER_SPELLINGS.get(following, following) == name
    is_name = argument.op in ("variable", "entry", "call")
    return following in _LOGARITHMS or (
        is_name and (is_set_apart or following in (r"\sum", r"\int"))
    )


def _determinant(reader: Reader) -> Term:
    raise reader.refusal(NO_DETERMINANTS)


def rules() -> Rules:
    """A function goes by its record's typed names, and by the command that it prints with."""
    typed = [(name, each.notation) for each in FUNCTIONS.values() for name in each.typed]
    commands = ["\\" + name for name, prints in typed if prints and "\\" + name in prints[1]]
    names = [*(name for name, _ in typed), *commands, *_BASES, *_OF_QUANTITIES, *_OTHER_SPELLINGS]
    return dict.fromkeys(names, function) | dict.fromkeys(("det", "determinant"), _determinant)
