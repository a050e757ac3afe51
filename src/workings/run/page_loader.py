"""Loading a checked page as if it were a script that imports all of the book's."""

from __future__ import annotations

import difflib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from workings.kernel.derivation import Derivation
from workings.pages import macros, sheet, sheet_reader
from workings.pages.errors import PageError
from workings.pages.front_matter import without_front_matter
from workings.pages.pieces import labels_in
from workings.pages.reading import read_page
from workings.pages.rendered import USUAL
from workings.report.records import Problem, is_page
from workings.run.layout import is_shipped, scripts_of, shown
from workings.run.library import Lemmas, bare, forms_of
from workings.run.loader import Loader, Script
from workings.run.reads import file_digest, imported
from workings.terms.tree import Op

Found = tuple[Derivation | Op, str]  # with its full name


class PageLoader(Loader):
    def __init__(self, root: Path, announce: Callable[[Path], None]) -> None:
        super().__init__(root, announce)
        self.pages: Sequence[Path] = ()  # those of the book that are checked
        self.site = USUAL
        self.sheets: dict[Path, sheet.Sheet] = {}

    def forget_pages(self) -> bool:
        """Make it fit for another run. False if the scripts would have to be run again."""
        for path in self.sheets:
            del self.scripts[path]
        self.sheets, self._needs = {}, {}
        own = {each for it in self.scripts.values() for each in (*it.results, *it.meanings)}
        self.names = {thing: name for thing, name in self.names.items() if thing in own}
        has_every_script = self.scripts.keys() == set(self.paths)
        return (
            has_every_script
            and not imported
            and vars(self.lemmas) == vars(Lemmas(self.root))
            and all(
                script.finished and file_digest(path) == held
                for script in self.scripts.values()
                for path, held in script.sources.items()
            )
        )

    def needs(self, path: Path) -> list[Path]:
        if not is_page(path.name):
            return super().needs(path)
        direct = [*self.lemmas.topics, *scripts_of(self.root), *self.load(path).imports]
        found = (each for other in direct for each in (*self.needs(other), other))
        return list(dict.fromkeys(found))

    def full_name(self, path: Path, result: Derivation) -> str:
        if is_page(path.name):
            return sheet.in_full(shown(path, self.root), bare(self.names[result]))
        return super().full_name(path, result)

    def _run(self, script: Script) -> None:
        path, file = script.path, shown(script.path, self.root)
        if not is_page(file):
            super()._run(script)
            return
        try:
            script.source = path.read_bytes()
            if why := self.stopped.get(path):
                raise PageError(why)
            script.reads.add(self.root / macros.FILE)
            known = macros.Macros()
            problems = known.read_file(self.root)
            find = partial(self._find, script)
            text = without_front_matter(read_page(path))
            read = sheet_reader.read_sheet(text, path, file, find, known, self.site)
            read.problems[:0] = problems
        except (PageError, OSError) as error:
            read = sheet.Sheet(problems=[Problem(file, 0, str(error), bad_input=True)])
        self.sheets[path] = read
        for name, result in read.results.items():
            self.names[result] = name if result.title else f"{path.stem}.{name}"
        self.names |= {meaning: sheet.in_full(file, name) for meaning, name in read.names.items()}
        script.results, script.definitions = [*read.results.values()], [*read.definitions.values()]
        script.problems, script.finished = read.problems, True

    def _find(self, asker: Script, name: str) -> Found:
        """As the book's names are settled: a script's, then a page's, then the package's."""
        known = dict(self._in_scripts())
        found = [known[name]] if name in known else []
        alike = [each for full, each in known.items() if bare(full) == name]
        own = [each for each in alike if not is_shipped(self._file_of(each[0]))]
        found = found or own or list(self._in_pages(asker, name)) or alike
        if len({thing for thing, _ in found}) > 1:
            choices = " or ".join(dict.fromkeys(f"`{forms_of(full)[1]}`" for _, full in found))
            raise PageError(f"`{name}` is defined in several places: write {choices}")
        if not found:
            nearest = difflib.get_close_matches(name, [*map(bare, known), *known], n=1, cutoff=0.6)
            hint = f"; the nearest name is `{nearest[0]}`" if nearest else ""
            raise PageError(f"no result or definition named `{name}` comes before this{hint}")
        return found[0]

    def _file_of(self, thing: Derivation | Op) -> str:
        source = thing if isinstance(thing, Derivation) else thing.definition
        return shown(Path(source.file), self.root) if source else ""

    def _in_scripts(self) -> Iterator[tuple[str, Found]]:
        for path in reversed(self.paths):  # the last has the name
            script = self.load(path)
            for result in script.results:
                found = result, self.full_name(path, result)
                names = found[1], self.lemmas.in_full(path, self.names[result])
                yield from ((name, found) for name in names)
            for call, meaning in zip(script.definitions, script.meanings, strict=True):
                yield self.names[meaning], (call, self.names[meaning])

    def _in_pages(self, asker: Script, name: str) -> Iterator[Found]:
        for path in (each for each in self.pages if each != asker.path):
            asker.reads.add(path)
            full = sheet.in_full(shown(path, self.root), bare(name))
            is_named = "." in name or name in labels_in(read_page(path))
            if not is_named or name not in forms_of(full):
                continue
            if path in self._running:
                raise PageError(f"this page and {shown(path, self.root)} draw on each other")
            asker.imports |= self.load(path).imports | {path: None}
            other = self.sheets[path]
            for table in (other.results, other.definitions):
                if bare(name) in table:
                    yield table[bare(name)], full
