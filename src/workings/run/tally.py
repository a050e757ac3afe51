"""How many of each page's displays are proved, and how many are left."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from workings.pages.claiming import claims_nothing
from workings.pages.errors import PageError
from workings.pages.front_matter import without_front_matter
from workings.pages.macros import Macros
from workings.pages.reading import read_page
from workings.pages.rendered import Extensions
from workings.pages.structure import fingerprints, scan
from workings.report.published import weakest
from workings.report.records import NO_CLAIM, NOT_CHECKED, SUPPOSED, Report
from workings.run.layout import extensions_of, shown

_WORDS = {"refuted": "false", "definition": "defining", NO_CLAIM: "with no claim"}


def tallies(root: Path, pages: Sequence[Path], report: Report) -> Iterator[str]:
    """A line for each page that has a display."""
    site = extensions_of(root)
    for path in pages:
        with suppress(PageError):  # the check has said so, if it matters
            if counts := Counter(statuses_in(root, path, site, report)).most_common():
                parts = ", ".join(f"{n} {_WORDS.get(status, status)}" for status, n in counts)
                total = sum(n for _, n in counts)
                yield f"{shown(path, root)}: {total} display{'s' * (total > 1)}: {parts}"


def statuses_in(root: Path, path: Path, site: Extensions, report: Report) -> Iterator[str]:
    pieces = scan(without_front_matter(read_page(path)).expandtabs(4), site)
    keys, file, macros = fingerprints(pieces), shown(path, root), Macros()
    passages = {each.key: each for each in report.passages if each.file == file}
    statuses = {each.name: each.mark or each.status for each in report.results}
    macros.read_file(root)
    for piece in (each for each in pieces if each.kind in ("math", "display")):
        latex = piece.body
        with suppress(PageError):
            latex = macros.expand(latex)
        passage = passages.get(keys.get(piece, ""))
        if passage and passage.names:
            yield weakest(statuses.get(name, "definition") for name in passage.names)
        elif passage and passage.opening == SUPPOSED:
            yield SUPPOSED
        elif piece.kind == "display" and latex.strip():
            yield NO_CLAIM if claims_nothing(latex) else NOT_CHECKED
