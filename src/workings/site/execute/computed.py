"""The parts of a page that run its author's code: blocks, values, tables, figures, sources."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from workings.pages.errors import PageError
from workings.pages.pieces import Piece
from workings.report.records import Problem
from workings.run import reads
from workings.site.execute import figures, values
from workings.site.execute.blocks import Namespace, inside, run_block
from workings.site.execute.paths import without_paths

DIRECTIVES = ("table", "figure", "source", "widget")

# One for all of a worker's pages, since a module may remember a file that it read for another.
_reads = cache(reads.Reads)


@dataclass
class Computed:
    made: dict[str, str] = field(default_factory=dict)  # by `key`; a notebook's by its cell
    problems: list[Problem] = field(default_factory=list)
    read: dict[Path, str] = field(default_factory=dict)  # the digests of the files it rests on
    # The files that a lab opened, less the data of its hidden cells. None if it was not run.
    opened: frozenset[Path] | None = None


def request(piece: Piece) -> tuple[str, str] | None:
    """What kind of thing `piece` asks to have computed, and from what."""
    if piece.kind == "value":
        return "value", piece.body
    kind, *rest = piece.body.split(maxsplit=1) or [""]
    if kind == "widget" and rest:
        rest = [" ".join(rest[0].split(maxsplit=1)[1:]) or "None"]  # what follows its name
    return (kind, rest[0]) if piece.kind == "directive" and kind in DIRECTIVES and rest else None


def key(piece: Piece) -> str:
    return f"{piece.kind} {piece.body}"


def code_in(pieces: Iterable[Piece], with_blocks: bool) -> list[Piece]:
    return [piece for piece in pieces if request(piece) or (piece.runs and with_blocks)]


def compute(pieces: list[Piece], file: str, root: Path, figure_folder: Path) -> Computed:
    heard = _reads(root).found
    drawn = {
        figures.module_of(figure_folder, name)
        for kind, name in filter(None, map(request, pieces))
        if kind == "figure"
    } - heard.keys()
    done = _compute(pieces, file, root, figure_folder)
    done.read = dict(heard)
    # A figure's module is run afresh each time, so later pages do not rest on it.
    for path in drawn - reads.imported:
        heard.pop(path, None)
    if not reads.imported:  # or a module might remember the answer
        heard.pop(reads.UNKNOWN, None)
    done.made = {name: without_paths(text, root) for name, text in done.made.items()}
    return done


def _compute(pieces: list[Piece], file: str, root: Path, figure_folder: Path) -> Computed:
    done = Computed()
    namespace: Namespace = {}
    with inside(root), _reads(root):
        failures = (run_block(piece, namespace, file) for piece in pieces if piece.runs)
        failure = next(filter(None, failures), None)
        done.problems += [failure] if failure else []
        for piece in pieces:
            try:
                match request(piece):
                    # After a block has failed, every value would only repeat the news.
                    case ("value", text) if not failure:
                        done.made[key(piece)] = values.value(text, namespace)
                    case ("table", text) if not failure:
                        done.made[key(piece)] = values.table(text, namespace)
                    case ("widget", text) if not failure:
                        done.made[key(piece)] = values.data(text, namespace)
                    case ("figure", name):
                        done.made[key(piece)] = figures.figure(figure_folder, name)
                    case ("source", name):
                        done.made[key(piece)] = values.source(name)
            except PageError as error:
                done.problems.append(Problem(file, piece.line, str(error)))
    return done
