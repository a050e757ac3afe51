"""One formula as a tree of MathML."""

import html
import re
from xml.etree.ElementTree import Element, ParseError, SubElement, fromstring

from math_core import LatexError, LatexToMathML

from workings.pages.errors import PageError
from workings.site.render.latex.rewrite import Effect, Rewriter
from workings.tex.tokens import tokens_of

_CONVERTER = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
_QUOTED = 200  # characters of a formula, in a message


def convert(latex: str, displaystyle: bool) -> Element:
    rewriter = Rewriter()
    try:
        return _tree(rewriter.group(tokens_of(latex)), displaystyle, rewriter.effects)
    except (LatexError, PageError, ParseError) as error:
        reason = re.sub(r"^\d+: ", "", str(error))
    except RecursionError:
        reason = "it is nested too deeply"
    if reason.startswith("Unknown command"):
        reason += r" Define it with \newcommand, on the page or in macros.tex"
    quoted = latex.strip()[:_QUOTED] + "…" * (len(latex.strip()) > _QUOTED)
    raise PageError(f"malformed LaTeX in `{quoted}`: {reason}")


def _tree(latex: str, displaystyle: bool, effects: dict[str, Effect]) -> Element:
    markup = _CONVERTER.convert_with_local_state(latex, displaystyle=displaystyle)
    markup = markup.replace("color:#000000", "color:var(--md-default-fg-color)")  # for dark mode
    # XML knows only five of HTML's named characters.
    math = fromstring(re.sub(r"&\w+;", lambda name: html.escape(html.unescape(name[0])), markup))
    for node in reversed(list(math.iter())) if effects else ():
        if node.tag == "mi" and (effect := effects.get(node.text or "")):
            _become(node, "mrow", list(_tree(effect.value, displaystyle, effects)))
        elif node.tag in ("msup", "mover") and (effect := effects.get("".join(node[1].itertext()))):
            _apply(effect, node)
    return math


def _apply(effect: Effect, node: Element) -> None:
    content = node[0]
    if effect.attribute == "href":  # which MathML Core lacks
        _become(node, "mtext", [])
        SubElement(node, "a", href=effect.value).text = "".join(content.itertext())
    else:
        is_bare = content.tag == "mrow" and not content.attrib and "lap" not in effect.value
        _become(node, "mrow", list(content) if is_bare else [content])
        node.set(effect.attribute, effect.value)


def _become(node: Element, tag: str, children: list[Element]) -> None:
    node.clear()
    node.tag = tag
    node.extend(children)
