"""Mutation of pages: `python -m benchmarks.mutation --pages`.

Every display in `pages.txt` is proved. A mutant has one token of a display, a declaration or a
hypothesis changed or dropped, or one of those moved into a container or out of one. Whatever
Workings then marks as proved must be true by `second_reader.py`. The run fails if one is false,
or could not be decided.
"""

from __future__ import annotations

import random
import re
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.second_reader import truths
from workings.commands.scaffold import new_book
from workings.run.book import check_book
from workings.run.layout import extensions_of
from workings.run.tally import statuses_in

PAGES = Path(__file__).with_name("pages.txt").read_text(encoding="utf-8").split("----\n")
KINDS = ("changed token", "dropped token", "moved")
REJECTED, TRUE, FALSE, UNDECIDED = "rejected", "still true", "FALSE", "UNDECIDED"

_TOKEN = re.compile(r"\\(?:begin|end|color|text)\{[^}]*\}|\\[A-Za-z]+|\\.|[a-z]{4,}|\(0,1\)|\S")
_ALIKE = [
    ["+", "-", r"\cdot", "/"],
    ["=", "<", ">", r"\le", r"\ge", r"\ne"],
    [r"\log", r"\exp", r"\sqrt"],
    [r"\ln", r"\exp"],
    [r"\sum", r"\prod"],
    [r"\iff", r"\implies"],
    ["^", "_"],
    ["&", r"\\", r"\quad"],
    ["real", "positive", "nonnegative", "integer", "(0,1)"],
    [*"01234"],
]
_CONTAINERS = ("??? note", '=== "Tab"', "!!! note")


@dataclass(frozen=True)
class Mutant:
    kind: str
    page: str


def mutants_of(page: str) -> Iterator[Mutant]:
    blocks = page.strip("\n").split("\n\n")
    letters = sorted(set(re.findall(r"(?<![\\\w])[A-Za-z](?![a-z])", page)))

    def with_blocks(place: int, *new: str) -> str:
        return "\n\n".join([*blocks[:place], *new, *blocks[place + 1 :]]) + "\n"

    for place, block in enumerate(blocks):
        if not (found := re.fullmatch(r"( *)(\$\$|::: \w+ )(.*?)(\$\$)?", block)):
            continue
        for token in _TOKEN.finditer(block, *found.span(3)):
            others = {it for alike in (*_ALIKE, letters) if token[0] in alike for it in alike}
            for other in sorted(others - {token[0]} | {""}):
                spaced = f" {other} " if len(other) > 1 else other or " "
                changed = block[: token.start()] + spaced + block[token.end() :]
                yield Mutant(KINDS[not other], with_blocks(place, changed))
        margin = found[1]
        for opening in _CONTAINERS:
            yield Mutant("moved", with_blocks(place, margin + opening, f"    {block}"))
        yield Mutant("moved", with_blocks(place, f"{margin}## Next", block))
        if margin:
            inside = range(place, len(blocks))
            end = next((k for k in inside if not blocks[k].startswith(margin)), len(blocks))
            moved = [*blocks[:place], *blocks[place + 1 : end], block.lstrip(), *blocks[end:]]
            yield Mutant("moved", "\n\n".join(moved) + "\n")


def sampled(count: int | None, seed: int = 0) -> list[Mutant]:
    """About `count`, shared equally among the kinds; or all."""
    everyone = list(dict.fromkeys(each for page in PAGES for each in mutants_of(page)))
    if count is None:
        return everyone
    chance, share = random.Random(seed), -(-count // len(KINDS))
    kinds = ([each for each in everyone if each.kind == kind] for kind in KINDS)
    return [each for kind in kinds for each in chance.sample(kind, min(share, len(kind)))]


def marks(pages: Sequence[str], book: Path) -> list[list[str]]:
    """What Workings says of each display of each page."""
    paths = [book / "docs" / f"mutant-{k}.md" for k in range(len(pages))]
    for path, page in zip(paths, pages, strict=True):
        path.write_text(f"# Page\n\n{page}", encoding="utf-8")
    report, site = check_book(book, paths), extensions_of(book)
    return [list(statuses_in(book, path, site, report)) for path in paths]


def fate(page: str, said: Sequence[str]) -> str:
    """A display that is marked as proved counts, even if another of its page is rejected."""
    if "proved" not in said:
        return REJECTED
    found = [it for it, mark in zip(truths(page), said, strict=True) if mark == "proved"]
    if False in found or None in found:
        return FALSE if False in found else UNDECIDED
    return TRUE if {*said} <= {"proved", "definition", "supposed"} else REJECTED


def main(sample: int | None, seed: int, lists_survivors: bool) -> int:
    mutants = sampled(sample, seed)
    with tempfile.TemporaryDirectory() as folder:
        book = Path(folder, "book").resolve()
        new_book(book, blank=True)
        said = marks([each.page for each in mutants], book)
    fates = [fate(each.page, its) for each, its in zip(mutants, said, strict=True)]
    for mutant, its in zip(mutants, fates, strict=True):
        if its in (FALSE, UNDECIDED) or (lists_survivors and its == TRUE):
            print(f"{its}:\n{mutant.page}")
    row = "{:<16}{:>8}{:>10}{:>12}{:>11}{:>16}".format
    print(row("kind", "mutants", "rejected", "still true", "undecided", "false accepted"))
    for kind in (*KINDS, "all"):
        ends = Counter(
            its for it, its in zip(mutants, fates, strict=True) if kind in (it.kind, "all")
        )
        print(row(kind, ends.total(), *(ends[it] for it in (REJECTED, TRUE, UNDECIDED, FALSE))))
    return int(FALSE in fates or UNDECIDED in fates)
