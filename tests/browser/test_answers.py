"""Every answer box of the book, tried with many wrong answers and with its own question.

A box is opened by itself here, so the book need only be checked, and not built.
"""

import re
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import pytest

from workings import Eq, Rational, calc, diff, exp, log, positive, variable
from workings.notation.latex import latex
from workings.notation.plain import plain
from workings.refuter.evaluate import value
from workings.refuter.numbers import Undecided, Undefined
from workings.refuter.sample import Sampler
from workings.report import export
from workings.report.records import Result, Working
from workings.run.book import check_book
from workings.run.loader import Loader
from workings.site.interactive.ask import question
from workings.site.render.assets import STATIC
from workings.terms.notations import spelled_out
from workings.terms.operations import FUNCTIONS
from workings.terms.tree import Num, Op, Var, rebuild, subterms

ROOT = Path(__file__).parents[2]
ASKED = {
    name
    for path in ROOT.glob("docs/*.md")
    for name in re.findall(r"(?m)^ *::: ask (\w+)$", path.read_text(encoding="utf-8"))
}
YES, WRONG, UNREADABLE = "Yes.", "Not yet.", "Cannot read that."
RESTATED = "Nearly. That is equal, but not yet in the form asked for."
CLOSE = "Nearly. That is right, to the figures"
FRESH_POINTS = 120


@pytest.fixture(scope="module")
def replies(browser):
    """What the box for a result says to each of some answers."""
    page = browser.new_page()
    for script in ("formula.js", "restated.js"):
        page.add_script_tag(path=STATIC / script)

    def replies(result, answers):
        page.evaluate("html => { document.body.innerHTML = html }", question(result))
        page.add_script_tag(path=STATIC / "ask.js")
        said = page.evaluate(
            """answers => answers.map(text => {
                document.querySelector("input").value = text;
                document.querySelector("form").requestSubmit();
                return document.querySelector("[role=status]").textContent;
            })""",
            list(answers),
        )
        return dict(zip(answers, said, strict=True))

    yield replies
    page.close()


@pytest.fixture(scope="module")
def boxes(book_report):
    found = {it.name: it for it in book_report.results if it.name in ASKED and it.status != "slip"}
    assert len(found) > 40
    return found


@pytest.fixture(scope="module")
def derivations(boxes):
    loader = Loader(ROOT)
    return {name: vars(loader.load(ROOT / it.file).module)[name] for name, it in boxes.items()}


def sides(derivation):
    claim = derivation.statement
    while claim.op in ("iff", "implies"):
        claim = claim.args[1]
    return claim.args


def is_symbol(term):
    return isinstance(term, Var) or term.op == "call"


def typed(term):
    if isinstance(term, Num):
        return (
            str(term.value)
            if term.value >= 0 and term.value.denominator == 1
            else f"({term.value})"
        )
    if is_symbol(term):
        return f"({plain(latex(term))})" if "*" in latex(term) else plain(latex(term))
    args = [typed(arg) for arg in term.args]
    if sign := {"add": "+", "sub": "-", "mul": "*", "div": "/", "pow": "^"}.get(term.op):
        return f"({sign.join(args)})"
    name = {"neg": "-", "logb": "log"}.get(term.op, term.op)
    return f"({name}({','.join(args)}))" if args else name


def parts(term):
    yield term
    for arg in () if is_symbol(term) else term.args:
        yield from parts(arg)


def with_one_part_changed(term, changes):
    yield from changes(term)
    for place, arg in enumerate(() if is_symbol(term) else term.args):
        for new in with_one_part_changed(arg, changes):
            yield rebuild(term, (*term.args[:place], new, *term.args[place + 1 :]))


def swapped(term, pairs):
    if is_symbol(term) or not term.args:
        return pairs.get(term, term)
    return rebuild(term, tuple(swapped(arg, pairs) for arg in term.args))


def mutants(solution, symbols):
    def changes(part):
        yield from (-part, part**2, 1 / part, 1 - part, part + 1, part - 1, 2 * part, part / 2)
        yield Op("abs", (part,))
        if is_symbol(part):
            yield from symbols
        elif isinstance(part, Num):
            yield Num(part.value + Fraction(1, 100))
            yield from (Rational(part.value.numerator + k, part.value.denominator) for k in (1, -1))
        else:
            yield from part.args
            if len(part.args) == 2:
                yield Op(part.op, part.args[::-1])
                yield from (Op(op, part.args) for op in ("add", "sub", "mul", "div"))

    yield from with_one_part_changed(solution, changes)
    ratios = [x / y for pair in combinations(symbols, 2) for x, y in (pair, pair[::-1])]
    for factor in (*parts(solution), *symbols, *ratios):
        yield from (solution * factor, solution / factor, solution + factor)
    for x, y in combinations(symbols, 2):
        yield swapped(solution, {x: y, y: x})


def at(term, point):
    with suppress(Undecided, Undefined, OverflowError):
        return float(value(term, point))


def differs(mutant, solution, points):
    """By the refuter's own points and arithmetic, which owe nothing to those of the box."""
    mutant, solution = spelled_out(mutant), spelled_out(solution)
    pairs = ((at(mutant, point), at(solution, point)) for point in points)
    return any(None not in (x, y) and x != pytest.approx(y, 1e-6, 1e-12) for x, y in pairs)


def test_every_wrong_mutant_of_a_solution_is_refused(replies, boxes, derivations):
    accepted = []
    for name, derivation in derivations.items():
        solution, names = sides(derivation)[1], boxes[name].answer.symbols.values()
        seen = (each for term in derivation.terms for each in subterms(term))
        symbols = list(
            {latex(it): it for it in seen if is_symbol(it) and latex(it) in names}.values()
        )
        sampler = Sampler(derivation.variables, derivation.hypotheses, [derivation.claim])
        drawn = (sampler.reseeded(f"fresh {k}").point(40) for k in range(FRESH_POINTS))
        points = [point for point in drawn if point is not None]
        texts = {typed(each): each for each in mutants(solution, symbols)}
        texts = {text: each for text, each in texts.items() if len(text) <= 200}
        said = replies(boxes[name], [typed(solution), *texts])
        assert said[typed(solution)].startswith(YES), (name, said[typed(solution)])
        wrong = [text for text, each in texts.items() if differs(each, solution, points)]
        assert len(wrong) >= 5, name
        refusals = (WRONG, CLOSE, "Nearly. That is close")
        accepted += [(name, it, said[it]) for it in wrong if not said[it].startswith(refusals)]
    assert not accepted, "\n".join(map(str, accepted))


def test_no_box_takes_its_question_for_the_answer(replies, boxes, derivations):
    accepted = []
    for name, derivation in derivations.items():
        answer, asked = boxes[name].answer, sides(derivation)[0]
        texts = [plain(answer.asked)] if answer.asked and answer.relation == "=" else []
        # Where the left side is hidden, a single fraction such as 3/12 is an answer in itself.
        is_arithmetic = all(isinstance(it, Num) or it.op in FUNCTIONS for it in parts(asked))
        if is_arithmetic and not re.fullmatch(r"[(-]*\d+(/\d+)?\)*", typed(asked)):
            texts.append(typed(asked))
        said = replies(boxes[name], texts)
        accepted += [(name, text, reply) for text, reply in said.items() if reply != RESTATED]
    assert not accepted, "\n".join(map(str, accepted))


def test_a_formula_is_tried_at_many_points(boxes):
    few = [n for n, it in boxes.items() if it.answer.offered and len(it.answer.rows) < 10]
    assert few == []


def test_the_help_offers_only_names_from_the_statement(boxes):
    for name, result in boxes.items():
        for symbol in result.answer.offered:
            assert result.answer.symbols[symbol] in result.working.statement, (name, symbol)
    assert list(boxes["halving_costs_one_bit"].answer.symbols) == ["x"]
    assert "free" not in boxes["tagging_without_context"].answer.symbols


def assert_replies(replies, result, expected):
    wanted = {text: reply for reply, texts in expected.items() for text in texts}
    said = replies(result, list(wanted))
    assert {text: said[text] for text in wanted if not said[text].startswith(wanted[text])} == {}


# fmt: off
IN_THE_BOOK = {
    "log_of_five_tokens": {
        YES: ["3ln θ + 2ln(1−θ)", "2 log[1-θ] + log θ³", "3 Log Theta + 2 LN(1 - theta)",
              r"$3\log\theta + 2\log\left(1-\theta\right)$"],
        RESTATED: ["log(theta^3 (1-theta)**2)", "ln((1-θ)²θθθ)", "log(θ^3(1-θ)^2) + 0"],
        WRONG: ["3ln θ - 2ln(1-θ)", "3log2(θ) + 2log2(1-θ)", "log(-θ)", "1/0"],
    },
    "halving_costs_one_bit": {
        YES: ["log2 x - 1", "log_2(x) - 1", "log_{2}(x) - 1", "log₂x − 1", r"\log_2 x - 1",
              "log(x, 2) - 2^0", "ln x / ln 2 + -1^2", "(ln x - ln 2)/ln 2",
              "log2(x/2) = log2(x) - 1"],
        RESTATED: ["log2(x/2)", "log_{2}(0.5x)", "ln(x/2)/ln 2"],
        "Nearly. That is close": ["ln(x/2) * 1.4427"],
        UNREADABLE: ["y/log(2) - 1"],
    },
    "log_odds_slope": {YES: ["1/θ + 1/(1-θ)", r"\frac{1}{\theta(1-\theta)}", "1/(θ-θ²)"]},
    "slope_at_the_fair_coin": {
        YES: ["2a-2b", "2(2a − n)", "4a - 2n", "dL/dtheta = 2(a-b)", "slope = 2(a-b)"],
        RESTATED: ["a/θ - b/(1-θ)", "a/0.5 - b/0.5", "a/(1/2) - b/(1-1/2)", "dL/dθ"],
        WRONG: ["a-b", "2ab", "2 abs(a-b)"],
    },
    "pull_at_the_peak": {
        YES: ["n", "a + b", "b/(1-theta_star)", "a/θ* = n", "n = a + b"],
        RESTATED: ["a/theta_star", "a/θ^{*}", "a/(a/n)"],
        UNREADABLE: ["a = n"],
    },
    "slope_points_to_the_estimate": {
        YES: ["n(theta_star-theta)/(theta*(1-theta))", "(a(1-θ) - bθ)/θ/(1-θ)"],
        RESTATED: ["a/θ - b/(1-θ)", "-b/(1-θ) + a/θ"],
        WRONG: ["n(θ^* - θ)/θ(1-θ)"],
    },
    "height_of_the_peak": {
        YES: ["θ* log θ* + (1-θ*) log(1-θ*)", "log(1-θ*) + θ* log(θ*/(1-θ*))"],
        RESTATED: ["(a log θ* + b log(1-θ*))/n", "L(theta_star)/n"],
    },
    "two_imagined_tokens": {
        YES: ["theta=(a+1)/(n+2)", "(a+1)/(a+b+2) = θ", "= (a+1)/(n+2)"],
        WRONG: ["theta = a/n", "θ > (a+1)/(n+2)"],
        UNREADABLE: ["theta =", "2theta = (a+1)/(n+2)"],
    },
    "chance_of_a_first_blah": {
        YES: ["1/(n+2)", "(2+n)^-1"],
        RESTATED: ["1-(a+1)/(n+2)", "1-(n+1)/(n+2)"],
    },
    "run_that_convinces": {
        YES: ["n>=8alpha", "n ≥ 8α", "8 alpha <= n", ">= 8alpha", r"n \geq 8\alpha"],
        WRONG: ["n <= 8alpha", "n > 8alpha", "n = 8alpha", "n >= 9alpha"],
        UNREADABLE: ["alpha >= 8alpha", "n"],
    },
    "mode_less_mean": {
        YES: ["(a-b)/(n(n+2))", "(2a-n)/(n^2+2n)", "(a-b)/((a+b)(a+b+2))"],
        RESTATED: ["a/n-(a+1)/(n+2)", "θ* - (a+1)/(a+b+2)"],
    },
    "news_in_one_word": {
        YES: ["β/((α+β)(α+β+1))", "β/(α²+2αβ+β²+α+β)"],
        RESTATED: ["(alpha+1)/(alpha+beta+1)-alpha/(alpha+beta)"],
    },
    "uniform_average_log_likelihood": {YES: ["log(1/d)", "-Log d"], RESTATED: ["L/n"]},
    "lead_per_token": {YES: ["e^(n delta)", "exp(δ)^n", "e^{nδ}"], WRONG: ["nδ", "1 + nδ"]},
    "saving_over_uniform": {
        YES: ["log d - H", "-H(p) + ln(d)", "Log d - H( p )", "KL(p||u) = log d - H (p)"],
        WRONG: ["log d"],
    },
    "price_of_a_surprise": {YES: ["log2(2d)", "1 + log_2 d"]},
    "ideal_lengths_add": {
        YES: ["log2(1/x) + log2(1/y)", "-(log2 x + log2 y)"],
        RESTATED: ["-log2(xy)", "log2(1/(yx))"],
    },
    "posterior_exceeds_prior": {
        YES: ["p_X", "p(X=x)", "p(X=x|Y=y) > p(X = x)"],
        WRONG: ["p_Y", "p_X p_Y"],
    },
    "tagging_without_context": {
        YES: ["count(t,w)/n", "count( t , w ) / n"],
        RESTATED: ["count(t)/n * count(t,w)/count(t)"],
        WRONG: ["count(t,w)/count(t) * count(t,w)/n"],
    },
    "clean_hands_posterior": {
        YES: ["2/7", "0.1/0.35", "2^3^0/7", "= 2/7", "p = 4/14", r"\frac27", "0.1/0.35 = 2/7"],
        RESTATED: ["0.25 * 0.4 / 0.35", "1 - 5/7"],
        CLOSE: ["0.29", ".286", "28.6%", "2.86e-1", "≈ 0.286"],
        WRONG: ["0.28", "0", "5/7"],
        UNREADABLE: ["", "0,29", "(2/7", "2/", "2 7", "log2", "=", "1 = 2/7", r"\frac{2}"],
    },
}
# fmt: on


@pytest.fixture(scope="module")
def typed_report(book_report, book_lock):
    with book_lock:
        return check_book(ROOT, asked=frozenset({*ASKED, *IN_THE_BOOK}))


@pytest.mark.parametrize("name", IN_THE_BOOK)
def test_answers_as_students_type_them(replies, typed_report, name):
    [result] = (each for each in typed_report.results if each.name == name)
    assert_replies(replies, result, IN_THE_BOOK[name])


x, p = variable("x"), variable("p", positive)
QUARTER = Rational(1, 4)
# fmt: off
MADE_UP = [
    (Rational(1, 2) * Rational(231, 1000), Rational(231, 2000), (), {
        YES: ["1.155e-1", "1.155E-1", "1155e-4", "1.155×10^-1", "11.55%"], WRONG: ["1.155e - 1"]}),
    (1 + Rational(2) ** -3, Rational(9, 8), (), {YES: ["1 1/8", "1⅛", "1+1/8", "9/2^3"]}),
    (Rational(10) ** -6 * Rational(10) ** -7, Rational(1, 10**13), (), {
        YES: ["1e-13", "10^-13"], WRONG: ["0", "1e-14"]}),
    (Rational(2 + 1) / (Rational(9) + 3), QUARTER, (), {
        YES: ["3/12", "¼"], RESTATED: ["(2+1)/(9+3)"]}),
    (p * (1 - p), Rational(3, 16), Eq(p, QUARTER), {
        YES: ["3/16"], RESTATED: ["p(1-p)"],
        "Not yet. Read as 1, your answer is too large.": ["1"]}),
    (-log(Rational(1, 8) * Rational(1, 3), 2), 3 + log(3, 2), (), {
        YES: ["log2(24)", "log2(3) + 3"], RESTATED: ["-log2(0.125 * (1/3))"], CLOSE: ["4.58"]}),
    (exp(1) / (exp(1) + exp(1) + exp(0)), exp(1) / (2 * exp(1) + 1), (), {
        YES: ["e/(2e+1)", "1/(2+1/e)"]}),
    (2 * x * 3, 6 * x, (), {YES: ["6x", "x*6"], RESTATED: ["2*x*3"]}),
    # Undefined at one point is forgiven; undefined for every negative x is not.
    (x + x, 2 * x, (), {YES: ["2x²/x"], WRONG: ["2exp(log x)", "2x + 0/(x-x)"]}),
]
# fmt: on


def test_a_line_of_the_working_may_be_a_fair_answer(replies):
    slope = calc(diff(p**2 / 2 - p**3 / 3, p)).eq(p - p**2).eq(p * (1 - p))
    assert_replies(replies, box_for(slope), {YES: ["p - p²", "(1-p)p"]})


def made_up(left, right, given=()):
    return box_for(calc(left, given=given).eq(right))


def box_for(derivation):
    answer = export.answer(derivation, [], {})
    return Result("made_up", "", "proved", Working("", (), (), ""), "", 0, answer=answer)


@pytest.mark.parametrize(("left", "right", "given", "expected"), MADE_UP)
def test_other_kinds_of_exercise(replies, left, right, given, expected):
    assert_replies(replies, made_up(left, right, given), expected)


def test_an_answer_is_not_refused_for_a_point_on_an_edge(replies):
    result = made_up(x + x, 2 * x)
    result = replace(result, answer=replace(result.answer, rows=((0, 0), *result.answer.rows)))
    assert_replies(replies, result, {YES: ["2x²/x"], WRONG: ["2/x", "2 sqrt(x)²"]})
