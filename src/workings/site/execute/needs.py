"""What a notebook's code needs besides Python, found by following its imports."""

import ast
import importlib.util
import sys
import warnings
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from importlib.machinery import all_suffixes
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path
from typing import NamedTuple

from workings.site.execute import libraries

_WITH_JUPYTER = {"IPython", "ipykernel", "__main__"}


class _Mentions(NamedTuple):
    modules: list[tuple[str, bool]]  # each with whether the code can do without it
    distributions: list[str]
    strings: list[str]


class Needs:
    def __init__(
        self, cells: Iterable[str], folders: Sequence[Path], opened: Container[Path] | None = None
    ) -> None:
        """Modules are looked for in `folders`, in order. `opened` is what it read, if it ran."""
        self.libraries: set[str] = set()  # public distributions
        self.own: dict[str, Path] = {}  # modules, by their place on Python's path
        self.unknown: set[str] = set()  # modules that can be neither installed nor copied
        self.strings: set[str] = set()  # any of which may name a file
        self._folders, self._opened = folders, opened
        self._seen: set[str] = set()
        for cell in cells:
            self._follow(_mentions(cell), "")

    def _follow(self, mentions: _Mentions, package: str) -> None:
        self.strings.update(mentions.strings)
        for name in mentions.distributions:
            with suppress(PackageNotFoundError, ValueError):
                self._add_if_public(distribution(name))
        for written, is_optional in mentions.modules:
            try:
                name = importlib.util.resolve_name(written, package)
            except ImportError:
                continue
            top = name.partition(".")[0]
            if name in self._seen or top in sys.stdlib_module_names or top in _WITH_JUPYTER:
                continue
            if self._add(name):
                self._seen.add(name)
            elif not is_optional:
                self.unknown.add(top)

    def _add(self, name: str) -> bool:
        """Whether anything was found."""
        found = list(_files(name, self._folders)) or list(_files(name, _hooked(name)))
        for folder, file in found:
            place = file.relative_to(folder)
            if place.as_posix() in self.own:
                continue
            if self._add_if_public(libraries.owner(folder, file)):
                break
            if file.suffix != ".py":  # compiled for this machine
                self.unknown.add(name.partition(".")[0])
                break
            if self._opened is not None and file.resolve() not in self._opened:
                break  # as where a function that is never called would import the solutions
            self.own[place.as_posix()] = file
            source = file.read_text(encoding="utf-8-sig", errors="replace")
            self._follow(_mentions(source), ".".join(place.parent.parts))
        return bool(found)

    def _add_if_public(self, library: Distribution | None) -> bool:
        if name := library and libraries.public_name(library):
            self.libraries.add(name)
        return bool(name)


def _files(name: str, folders: Sequence[Path]) -> Iterator[tuple[Path, Path]]:
    """Those that importing `name` runs, each after the folder that it is found through."""
    places = [(folder, folder) for folder in folders]
    for part in name.split("."):
        places = [(folder, place / part) for folder, place in places]
        candidates = (
            (folder, file)
            for folder, place in places
            for stem in (place / "__init__", place)
            for suffix in all_suffixes()
            if (file := Path(f"{stem}{suffix}")).is_file()
        )
        if found := next(candidates, None):  # otherwise it may be a package with no __init__.py
            yield found
            if not found[1].name.startswith("__init__."):
                return
            places = [(found[0], found[1].parent)]


def _hooked(name: str) -> list[Path]:
    """The folder of a package that `pip install -e` serves through an import hook."""
    with suppress(ImportError, ValueError):
        spec = importlib.util.find_spec(name.partition(".")[0])
        if spec and spec.origin and spec.has_location:
            return [Path(spec.origin).parents[bool(spec.submodule_search_locations)]]
    return []


@lru_cache(maxsize=512)  # labs share modules
def _mentions(code: str) -> _Mentions:
    found = _Mentions([], [], [])
    nodes = list(ast.walk(_parsed(code)))
    tried = {inner for node in nodes if isinstance(node, ast.Try) for inner in ast.walk(node)}
    for node in nodes:
        names = []
        match node:
            case ast.Import():
                names = [each.name for each in node.names]
            case ast.ImportFrom():
                start = "." * node.level + (f"{node.module}." if node.module else "")
                names = [start + each.name for each in node.names]
            case ast.Constant(value=str(text)):
                found.strings.append(text)
            case ast.Call(
                func=ast.Name(id=function) | ast.Attribute(attr=function),
                args=[ast.Constant(value=str(name)), *_],
            ):
                if function == "distribution":
                    found.distributions.append(name)
                elif (
                    function in ("import_module", "files") and name.replace(".", "").isidentifier()
                ):
                    found.modules.append((name, True))
        found.modules.extend((name, node in tried) for name in names)
    return found


def _parsed(code: str) -> ast.AST:
    with warnings.catch_warnings(action="ignore"):  # running it has shown them
        with suppress(SyntaxError, ValueError):
            return ast.parse(code)
        from IPython.core.inputtransformer2 import TransformerManager  # slow, and seldom needed

        if code.lstrip().startswith("%%"):  # the rest may be Python, as under %%time
            code = code.lstrip().partition("\n")[2]
        with suppress(SyntaxError, ValueError):
            return ast.parse(TransformerManager().transform_cell(code))  # type: ignore[no-untyped-call]
    return ast.parse("")
