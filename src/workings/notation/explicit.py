"""A term in Python's syntax, where no reading rests on a convention: what a claim was read as."""

from __future__ import annotations

from workings.notation.latex import listed_in
from workings.terms.notations import OUTCOME
from workings.terms.operations import FUNCTIONS
from workings.terms.tree import FORMULAS, RELATIONS, Lambda, Num, Op, Term, Var, binder, substitute

_SIGNS = {
    "add": " + ", "sub": " - ", "mul": "*", "div": "/", "matmul": " @ ", "pow": "**",
    "eq": " == ", "ne": " != ", "lt": " < ", "le": " <= ", "gt": " > ", "ge": " >= ",
    "and": " and ", "or": " or ", "implies": " => ", "iff": " <=> ",
}  # fmt: skip
_SUMS, _PRODUCTS = ("add", "sub"), ("mul", "div", "matmul")
_LOOSE = {*_SIGNS, "neg", "forall", "not", "exists", "integer"}
_NAMES = {
    "sum": "Sum", "product": "Product", "integral": "Integral", "greatest": "Max", "least": "Min",
    "expectation": "E", "variance": "Var", "covariance": "Cov", "probability": "Pr",
    "independent": "independent",
}  # fmt: skip
_OF_PROBABILITY = ("expectation", "variance", "covariance", "probability", "independent")
_SIDES = {"": "", "above": ', "+"', "below": ', "-"'}


def explicit(term: Term) -> str:
    """A definition is written out."""
    op, args = term.op, term.args
    if isinstance(term, Num):
        return term.label or _decimal(term)
    if isinstance(term, Var):
        return term.written
    if isinstance(term, Op) and (meaning := term.definition):
        values = dict(zip(meaning.parameters + meaning.hidden, args, strict=True))
        return f"({explicit(substitute(meaning.written, values))})"
    if op in ("vector", "matrix") and isinstance(entries := args[0], Lambda):
        if (rows := listed_in(term)) is not None:
            return f"Matrix([{', '.join('[' + ', '.join(map(explicit, it)) + ']' for it in rows)}])"
        return f"[{explicit(entries.body)} for each {', '.join(map(explicit, entries.variables))}]"
    if op in _SIGNS:
        return _SIGNS[op].join(_operand(term, place) for place in range(len(args)))
    if op in _OF_PROBABILITY:
        return _call(_NAMES[op], *(each.body for each in args if isinstance(each, Lambda)))
    if args and isinstance(args[0], Lambda):
        return _binding(term)
    match op:
        case "pi":
            return "pi"
        case "neg":
            return "-" + _operand(term, 0)
        case "vector" | "matrix":
            return explicit(args[0])
        case "transpose":
            return _operand(term, 0) + ".T"
        case "entry" | "element":
            indices = ", ".join(explicit(each) for each in args[1:] if each != OUTCOME)
            return _operand(term, 0) + (f"[{indices}]" if indices else "")
        case "not":
            return f"not ({explicit(args[0])})"
        case "exists" | "integer":
            return f"({explicit(args[0])}) {'exists' if op == 'exists' else '∈ ℤ'}"
        case "ite" | "when":
            otherwise = explicit(args[2]) if op == "ite" else "0"
            return f"(({explicit(args[1])}) if {explicit(args[0])} else {otherwise})"
    return _call(FUNCTIONS[op].typed[0] if op in FUNCTIONS and FUNCTIONS[op].typed else op, *args)


def _call(name: str, *args: Term) -> str:
    return f"{name}({', '.join(map(explicit, args))})"


def _decimal(number: Num) -> str:
    """A number that was typed is an integer, or a decimal that ends."""
    value = number.value
    places = next(
        (k for k in range(value.denominator.bit_length()) if _ends_within(number, k)), None
    )
    if places is None or value < 0:
        return f"({value})"
    whole, rest = divmod(int(value * 10**places), 10**places)
    return f"{whole}.{rest:0{places}}" if places else str(whole)


def _ends_within(number: Num, places: int) -> bool:
    return pow(10, places, number.value.denominator) == 0


def _operand(term: Term, place: int) -> str:
    text = explicit(term.args[place])
    return text if _is_clear(term.op, term.args[place].op, place) else f"({text})"


def _is_clear(outer: str, inner: str, place: int) -> bool:
    """Brackets are left out only where school arithmetic leaves no doubt."""
    if inner not in _LOOSE or outer in RELATIONS:
        return True
    if outer in FORMULAS:
        return inner in RELATIONS
    if outer in _SUMS:
        return place == 0 or inner not in (*_SUMS, "neg")
    if inner == "pow":
        return outer in _PRODUCTS
    return place == 0 and inner == outer and outer in ("mul", "matmul")


def _binding(term: Term) -> str:
    (var,), body = binder(term).variables, explicit(binder(term).body)
    (op, _, way), ends = term.op.partition("_"), [explicit(each) for each in term.args[1:]]
    ends = ["-oo"] * (way in ("down", "both")) + ends + ["oo"] * (way in ("up", "both"))
    match op:
        case "limit":
            through = ', "integers"' if var.domain.integer else _SIDES.get(way, "")
            return f"Limit({body}, {var.name}, {ends[0]}{through})"
        case "forall" if var == OUTCOME:
            return f"({body}) at every outcome"
        case "forall":
            return f"({body}) for all {ends[0]} <= {var.name} <= {ends[1]}"
        case "diff" | "partial" | "grad":
            by = f"{var.name}[{', '.join(ends[1:])}]" if op == "partial" else var.name
            derivative = f"{'grad' if op == 'grad' else 'diff'}({body}, {by})"
            return (
                derivative if ends[0] == var.name else f"({derivative} at {var.name} = {ends[0]})"
            )
    return f"{_NAMES[op]}({body}, ({var.name}, {', '.join(ends)}))"
