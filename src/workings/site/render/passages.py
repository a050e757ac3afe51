"""What a page shows for its own declarations and hypotheses."""

from html import escape

from workings.report.records import Passage
from workings.site.render.catalogue import Catalogue
from workings.site.render.markup import Address, centred, link, mark, paragraph, series


def unread(text: str) -> str:
    """A reader must still learn what the author supposed."""
    said = paragraph(f"<code>{escape(text)}</code>", mark("not read"))
    return f'<div class="wk-setting">{said}</div>'


def setting(passage: Passage, catalogue: Catalogue, address: Address) -> str:
    """The sentence for `let`, `given` or `use`. Empty if the next directive's takes it over."""
    recalled = "".join(
        paragraph(link("Recall", address(entry.name)), "that") + centred(entry.statement)
        for entry in catalogue.definitions(passage.names)
    )
    opening = passage.opening
    if opening != "Suppose" and any(each.startswith(r"\text") for each in passage.formulas):
        opening = "Take"  # a sample space, and random variables
    sentence = paragraph(opening, series(passage.formulas, ".")) if passage.formulas else ""
    return f'<div class="wk-setting">{recalled}{sentence}</div>' if recalled or sentence else ""
