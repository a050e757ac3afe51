"""The commands that mean nothing, and those that are one sign under several names."""

import re

from workings.terms.symbols import GREEK

# Decoration. Nothing else in a checked formula may go without a meaning.
SPACE = re.compile(r"~|\\([,;:>\s]|q?quad|(en|thin|med|thick)space)")
SIZE = re.compile(r"\\(?:m?(left|right)|middle|[bB]igg?([lrm]?))")
STYLE = re.compile(
    r"\\(!|(no)?limits|(display|text|script|scriptscript)style|no(number|tag)"
    r"|math(op|ord|bin|rel|it|normal))"
)
# These take an argument, which is no part of the mathematics.
COLOURS = (r"\color", r"\textcolor")
BLANKS = (r"\phantom", r"\vphantom", r"\hphantom", r"\hspace")

PROSE = (r"\text", r"\textrm", r"\textup", r"\textit", r"\textnormal", r"\textsf", r"\mbox")
UPRIGHT = (*PROSE, r"\mathrm", r"\operatorname")
ACCENTS = {"\\" + name for name in "bar hat tilde vec dot ddot check breve underline".split()}  # noqa: SIM905
FONTS = {rf"\math{name}" for name in ("bb", "bf", "cal", "frak", "scr", "sf", "tt")}
CLOSING = {
    "(": ")", "[": "]", r"\{": r"\}", r"\lfloor": r"\rfloor", r"\lceil": r"\rceil",
    r"\langle": r"\rangle",
}  # fmt: skip
# The environments that only set rows, with how each sets its columns, over and over.
ALIGNMENTS = {
    **dict.fromkeys(["align", "flalign", "alignat", "aligned", "alignedat", "split"], "rl"),
    **dict.fromkeys(["gather", "gathered", "multline", "multlined"], "c"),
    **dict.fromkeys(["equation", "displaymath", "math"], ""),
    "eqnarray": "rcl",
}

_SPELLINGS = {
    "<": r"\lt",
    ">": r"\gt",
    r"\le": r"≤ \leq \leqslant",
    r"\ge": r"≥ \geq \geqslant",
    r"\ne": r"≠ \neq",
    ":=": r"≔ \coloneqq \triangleq \defeq",
    r"\iff": r"⇔ ⟺ \Leftrightarrow \Longleftrightarrow",
    r"\implies": r"⇒ ⟹ \Rightarrow \Longrightarrow",
    r"\to": r"→ \rightarrow \longrightarrow",
    r"\gets": r"← \leftarrow \longleftarrow",
    "-": "−",
    "*": r"\ast",
    r"\cdot": "· ⋅",
    "'": r"′ \prime",
    "|": r"\vert",
    r"\|": r"‖ \Vert \lVert \rVert \parallel",
    "[": r"\lbrack",
    "]": r"\rbrack",
    r"\{": r"\lbrace",
    r"\}": r"\rbrace",
    r"\dots": r"… \ldots \cdots \dotsc \dotsb",
    r"\frac": r"\dfrac \tfrac \cfrac",
    r"\binom": r"\dbinom \tbinom",
    r"\bar": r"\overline",
    r"\hat": r"\widehat",
    r"\tilde": r"\widetilde",
    r"\boldsymbol": r"\bm \pmb",
    r"\mathbb": r"\mathbbm \mathds",
    r"\top": r"\intercal ⊤",
    r"\\": r"\cr \newline",
    r"\land": r"\wedge ∧",
    r"\lor": r"\vee ∨",
    r"\neg": r"\lnot ¬",
    **dict(zip([r"\times", r"\div", r"\forall", r"\ell", r"\sim"], "×÷∀ℓ∼", strict=True)),
    **dict(zip([r"\sum", r"\prod", r"\int", r"\infty"], "∑∏∫∞", strict=True)),
    **dict(zip([r"\partial", r"\nabla", r"\in"], "∂∇∈", strict=True)),
    **dict(zip([r"\lfloor", r"\rfloor", r"\lceil", r"\rceil"], "⌊⌋⌈⌉", strict=True)),
    **dict(zip([r"\langle", r"\rangle"], "⟨⟩", strict=True)),
    **{letter: "\\" + name for name, letter in GREEK.items()},
}
SAME = {other: usual for usual, others in _SPELLINGS.items() for other in others.split()}

# Whatever may relate two sides, whether or not it can be checked.
_RELATION = re.compile(
    r"[=<>←-⇿∈-∍∝∼-⊋⊏-⊒⊥⟂⟵-⟿⩦-⫒]|:=|\\(n?[lg](e|eq\w*|t|ess\w*|tr\w*)|ll+|gg+|ne|not\w*|n?(sim|cong"
    r"|prec|succ|sub|sup|sqsub|sqsup)(set\w*|eq\w*|sim)?|\w*(approx|propto|equiv|[aA]rrow|eqq)\w*"
    r"|doteq|eqcolon|asymp|in|ni|perp|iff|impli\w+|to|gets|(long)?mapsto|models|vdash|nmid)"
)


def is_relation(token: str) -> bool:
    return token != r"\sup" and _RELATION.fullmatch(SAME.get(token, token)) is not None


def is_layout(token: str) -> bool:
    """Whether it begins or ends an environment that only sets rows."""
    return token.partition("{")[2].rstrip("*}") in ALIGNMENTS
