"""A lab as a student downloads it: one file, which needs only Jupyter to run."""

import inspect
import os
import re
import sys
from collections.abc import Callable, Collection, Mapping
from html import escape
from pathlib import Path

from workings.report.records import Problem
from workings.run.layout import shown
from workings.run.reads import digest
from workings.site.execute import libraries
from workings.site.execute.cell_markdown import in_prose
from workings.site.execute.needs import Needs
from workings.site.execute.notebooks import Cell, Notebook
from workings.site.execute.set_up import set_up

MAX_BYTES = 2_000_000  # of one file: Jupyter's editor is slow with more in a cell

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_LINK = re.compile(
    r"""(?m)(\]\(\s*<|\s(?:src|href)=["'])([^<>"'\n]+)|(\]\(\s*|^ {0,3}\[[^^\]]+\]: +)([^\s)]+)"""
)
_TO_SOURCE = re.compile(r"[^?#]*\.(?:md|py)(?:[?#].*)?")


class Download:
    def __init__(
        self,
        notebook: Notebook,
        root: Path,
        opened: Collection[Path] | None,
        published: Mapping[Path, str],
        address: Callable[[str], str],
    ) -> None:
        """`opened` is what the lab read, if it ran, and `published` has the address of each file
        that the site serves. `address` mends a link for the downloaded copy."""
        self._notebook, self._root = notebook, root
        self._start = notebook.folder(root)
        self._cells = notebook.published_cells()
        self.problems: list[Problem] = []
        self._code: dict[str, bytes] = {}
        self._data: dict[str, bytes] = {}
        self._apart: dict[str, str] = {}  # data that the student saves: their addresses, by name
        self.carried: list[str] = []  # the author's files, as messages name them

        files = sorted(filter(Path.is_file, opened or ()))
        is_python = notebook.language == "python"
        code = [it.source for it in self._cells if it.cell_type == "code" and is_python]
        folders = [self._start, *map(Path, filter(None, sys.path)), root]
        self._needs = Needs(code, folders, opened)
        if added := _folders_of(self._needs.unknown, files):  # the lab put them on sys.path
            self._needs = Needs(code, [*folders, *added], opened)
        self._take_code(files, was_run=opened is not None)
        self._take_data(files if is_python else [], published)

        links = self._mend_links(address)
        leads_to_source = any(map(_TO_SOURCE.fullmatch, links))
        is_ours = bool(self._code or self._data or leads_to_source) or not notebook.is_ipynb
        self._sets_up = is_ours and bool(self._code or self._data or self._needs.libraries)
        self.has_links = is_ours and bool(links)
        if is_ours:
            cells = [self._first_cell(), *self._cells] if self._sets_up else self._cells
            self.text = notebook.download(cells=cells, kernel=_KERNEL if is_python else None)
        else:
            self.text = notebook.download()

    def instructions(self) -> str:
        """In HTML."""
        said = ["Open it in Jupyter and run all the cells."]
        names = sorted(self._needs.libraries, key=str.lower)
        if self._sets_up:
            jobs = ["unpacks the book’s own files beside it"] * bool(self._code or self._data)
            jobs += [f"installs {_listed(names)} if need be"] * bool(names)
            said.append(f"Its first cell {', and '.join(jobs)}.")
        elif names:
            said.append(f"It needs {_as_code('%pip install ' + ' '.join(names))} first.")
        if unknown := sorted(self._needs.unknown):
            said.append(f"You will also need {_listed([*map(_as_code, unknown)])}.")
        for name, url in self._apart.items():
            link = f'<a download href="{escape(url)}">this file</a>'
            said.append(f"Save {link} as {_as_code(name)}, from the notebook's folder.")
        if self._notebook.hides_code or self.problems:
            said.append("Some of what the lab uses is not published.")
        return " ".join(said)

    def _take_code(self, read: list[Path], was_run: bool) -> None:
        """The modules, and those of their packages' data that were read."""
        own = self._needs.own
        for name, module in [*own.items()]:
            if module.name != "__init__.py":
                continue
            package = module.resolve().parent
            for path in (it for it in read if it.is_relative_to(package) and it.suffix != ".py"):
                own[name.removesuffix(module.name) + path.relative_to(package).as_posix()] = path
            for path in [] if was_run else sorted(package.rglob("*")):
                if path.name in self._needs.strings and path.suffix != ".py" and path.is_file():
                    self._lacks(path, "the lab was not run, and so has not read it")
        for name, path in sorted(own.items()):
            if path.stat().st_size <= MAX_BYTES:
                self._code[name] = path.read_bytes()
                self.carried.append(shown(path.resolve(), self._root))
            else:
                self._lacks(path, f"it is over {MAX_BYTES:,} bytes")

    def _take_data(self, read: list[Path], published: Mapping[Path, str]) -> None:
        """Only what the site serves anyway: a lab may also read marks, or a licensed corpus."""
        named = (self._start / text for text in self._needs.strings)
        # Path.is_file would raise for a long string.
        files = {path.resolve() for path in [*read, *filter(os.path.isfile, named)]}
        taken = {path.resolve() for path in self._needs.own.values()}
        # A module that stands alone has no package to keep its data in.
        beside = {it.resolve().parent for name, it in self._needs.own.items() if "/" not in name}
        for path in sorted(files - taken):
            if path.suffix == ".py" or not path.is_relative_to(self._root):
                continue
            name = Path(os.path.relpath(path, self._start)).as_posix()
            if path not in published:
                self._lacks(path, "the site does not publish it. To do so, put it with the pages")
            elif name.startswith("../") or path.stat().st_size > MAX_BYTES:
                self._apart[name] = published[path]
            else:
                self._data[name] = path.read_bytes()
                self.carried.append(shown(path, self._root))
                for folder in filter(path.is_relative_to, sorted(beside)):
                    self._code[path.relative_to(folder).as_posix()] = self._data[name]

    def _lacks(self, path: Path, why: str) -> None:
        message = f"its download lacks {shown(path, self._root)}, as {why}"
        self.problems.append(Problem(self._notebook.file, 0, message, warning=True))

    def _mend_links(self, address: Callable[[str], str]) -> list[str]:
        """Gives those that changed, as they were written."""
        changed = []

        def mended(found: re.Match[str]) -> str:
            before, old = found[1] or found[3], found[2] or found[4]
            if (new := address(old)) != old:
                changed.append(old)
            return before + new

        for cell in self._cells:
            if cell.cell_type == "markdown":
                cell.source = in_prose(cell.source, lambda prose: _LINK.sub(mended, prose))
        return changed

    def _first_cell(self) -> Cell:
        import nbformat

        # Named by what it holds, so that a newer download never runs an older one's code.
        folder = f"book-code-{digest(repr(self._code).encode())[:8]}" if self._code else ""
        files = {f"{folder}/{name}": it for name, it in self._code.items()} | self._data
        wanted = {name: libraries.requirement(name) for name in sorted(self._needs.libraries)}
        lines = [
            "# Run this first: it installs missing libraries, and unpacks the book's own files.",
            inspect.getsource(set_up),
            "",
            f"set_up({wanted!r}, {folder!r}, {{",
            *(f"    {name!r}: {content!r}," for name, content in files.items()),
            "})",
        ]
        folded = {"jupyter": {"source_hidden": True}}
        return nbformat.v4.new_code_cell("\n".join(lines), metadata=folded)  # type: ignore[no-untyped-call]


def _folders_of(modules: set[str], files: list[Path]) -> list[Path]:
    places = (it.parent if it.stem == "__init__" else it for it in files if it.suffix == ".py")
    return [place.parent.resolve() for place in places if place.stem in modules]


def _as_code(text: str) -> str:
    return f"<code>{escape(text)}</code>"


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
