"""What MathJax knows and math-core does not, in terms of what it does."""

from workings.pages.macros import Macro
from workings.tex.tokens import tokens_of

# `\wkset{attribute}{value}{formula}` sets an attribute of the formula's element.
CHANGED = r"\wkset{class}{wk-changed}"

_COMMANDS = {
    r"\dotsc \dotso \mathellipsis": r"\ldots",
    r"\dotsb \dotsi \dotsm": r"\cdots",
    r"\arrowvert \bracevert": r"\vert",
    r"\Arrowvert": r"\Vert",
    r"\centerdot": r"\cdot",
    r"\enskip": r"\enspace",
    r"\intop": r"\int\limits",
    r"\smallint": r"{\textstyle\int}",
    r"\LaTeX": r"\text{LaTeX}",
    r"\TeX": r"\text{TeX}",
    r"\shortmid": r"\mid",
    r"\nshortmid": r"\nmid",
    r"\shortparallel": r"\parallel",
    r"\nshortparallel": r"\nparallel",
    r"\smallfrown": r"\frown",
    r"\smallsmile": r"\smile",
    r"\smallsetminus": r"\setminus",
    r"\thickapprox": r"\approx",
    r"\thicksim": r"\sim",
    r"\varpropto": r"\propto",
    r"\varliminf": r"\mathop{\underline{\mathrm{lim}}}",
    r"\varlimsup": r"\mathop{\overline{\mathrm{lim}}}",
    r"\varinjlim": r"\mathop{\underrightarrow{\mathrm{lim}}}",
    r"\varprojlim": r"\mathop{\underleftarrow{\mathrm{lim}}}",
    r"\ordinarycolon": ":",
    r"\colon": r"{:}\;",  # math-core leaves no space after it
    r"\textbackslash": r"\backslash",
    r"\textasciitilde": r"\text{˜}",
    r"\textunderscore": r"\_",
    r"\euro": r"\text{€}",
    "%": r"\%",
    "√": r"\surd",
    r"\strut": r"\mathstrut",
    r"\* \/ \- \allowbreak \nobreak \nonscript \protect \hfill \hfil \mit \oldstyle \xspace": "",
    r"\notag \nonumber \qedhere \displaybreak \displaylimits": "",
    r"\scr": r"\cal",
    r"\pmb \mathbfit": r"\boldsymbol",
    r"\mathds \mathbbm": r"\mathbb",
    r"\mathnormal": r"\mathit",
    r"\mbox \hbox \textnormal \textup \intertext \shortintertext": r"\text",
    r"\textsl": r"\textit",
    r"\ensuremath": "#1",
    r"\shoveleft \shoveright \vcenter \displaylines \eqalign \lefteqn": "{#1}",
    r"\substack": r"\begin{subarray}{c}#1\end{subarray}",
    r"\matrix \array": r"\begin{matrix}#1\end{matrix}",
    r"\pmatrix": r"\begin{pmatrix}#1\end{pmatrix}",
    r"\cases": r"\begin{cases}#1\end{cases}",
    r"\nicefrac \sfrac": "{{}^{#1}/_{#2}}",
    r"\ketbra": r"\ket{#1}\bra{#2}",
    r"\boxed": r"\wkset{class}{wk-boxed}{#1}",
    r"\wkremark": r"\wkset{class}{wk-remark}{{#1}}",
    r"\fbox \framebox": r"\boxed{\text{#1}}",
    r"\cancel": r"\wkset{class}{wk-cancel}{#1}",
    r"\bcancel": r"\wkset{class}{wk-bcancel}{#1}",
    r"\xcancel": r"\cancel{\bcancel{#1}}",
    r"\cancelto": r"{\cancel{#2}^{#1}}",
    r"\sout": r"\wkset{class}{wk-struck}{#1}",
    r"\rlap \mathrlap": r"\wkset{class}{wk-rlap}{{#1}}",
    r"\llap \mathllap": r"\wkset{class}{wk-llap}{{#1}}",
    r"\clap \mathclap": r"\wkset{class}{wk-clap}{{#1}}",
    r"\class": r"\wkset{class}{#1}{#2}",
    r"\cssId": r"\wkset{id}{#1}{#2}",
    r"\style": r"\wkset{style}{#1}{#2}",
    r"\colorbox": r"\bbox[#1,2px]{\text{#2}}",
    r"\fcolorbox": r"\bbox[#2,2px,border:1px solid #1]{\text{#3}}",
    r"\textcolor": r"{\color{#1}#2}",
    r"\mspace \mskip \mkern \hskip \kern": r"\hspace",
}
COMMANDS = {
    name: Macro(tokens_of(body), ("",) * sum(f"#{k}" in body for k in (1, 2, 3)))
    for names, body in _COMMANDS.items()
    for name in names.split()
}

SIZES = {
    r"\tiny": 50, r"\Tiny": 60, r"\scriptsize": 70, r"\footnotesize": 80, r"\small": 85,
    r"\normalsize": 100, r"\large": 120, r"\Large": 144, r"\LARGE": 173, r"\huge": 207,
    r"\Huge": 249,
}  # fmt: skip
DELIMITERS = {"<": r"\langle", ">": r"\rangle", r"\lt": r"\langle", r"\gt": r"\rangle"}
# The brackets of each kind of matrix, by the letter before `matrix`.
BRACKETS = {
    "": (".", "."), "p": ("(", ")"), "b": ("[", "]"), "B": (r"\{", r"\}"), "v": ("|", "|"),
    "V": (r"\|", r"\|"),
}  # fmt: skip

TEXT_FONTS = (r"\text", r"\textrm", r"\textbf", r"\textit", r"\textsf", r"\texttt", r"\emph")
TEXT_SWITCHES = {r"\bf": r"\textbf", r"\it": r"\textit", r"\tt": r"\texttt", r"\rm": r"\textrm"}
# What stands for a token inside \text. Any other command there is set as mathematics.
IN_TEXT = {
    "_": r"\_", "&": r"\&", "#": r"\#", "%": r"\%", "^": "ˆ", r"\\": " ", r"\!": "",
    **{it: it for it in (r"\quad", r"\qquad", r"\ldots", r"\dots")},
    **{it: it for it in (r"\ss", r"\ae", r"\o", r"\O", r"\AA", r"\c", r"\v", r"\u", r"\H")},
}  # fmt: skip
