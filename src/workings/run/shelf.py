"""A book's results, packed to check one more page with: no script, file or process is needed.

This is all that a browser runs.
"""

from __future__ import annotations

import io
import json
import pickle
from collections.abc import Callable
from dataclasses import asdict, dataclass, fields, is_dataclass
from pathlib import Path
from typing import Any

from workings.checker.library import Library
from workings.kernel.derivation import Derivation, Rule
from workings.notation.latex import latex
from workings.pages.errors import PageError
from workings.pages.macros import Macros
from workings.pages.rendered import extensions
from workings.pages.sheet import Sheet
from workings.pages.sheet_reader import read_sheet
from workings.report import records
from workings.report.records import Report, Result
from workings.run.displays import Displays
from workings.search import reasons
from workings.terms.tree import Definition, Op

PAGE = "page.md"


@dataclass
class Shelf:
    results: dict[Derivation, Result]  # each after those that it cites
    definitions: dict[str, Op]

    def _find(self, name: str) -> tuple[Derivation | Op, str]:
        named = {record.name: result for result, record in self.results.items()}
        if name not in named and name not in self.definitions:
            raise PageError(f"the book has no result or definition named `{name}`")
        return named.get(name) or self.definitions[name], name

    @property
    def names(self) -> dict[Derivation | Definition, str]:
        meanings = {it.definition: name for name, it in self.definitions.items() if it.definition}
        return dict(
            [*meanings.items(), *((it, record.name) for it, record in self.results.items())]
        )

    def read(self, text: str) -> Sheet:
        return read_sheet(
            text, Path(PAGE), PAGE, self._find, Macros(), extensions({}), is_all_checked=True
        )

    def check(self, text: str) -> Report:
        sheet = self.read(text)
        own = {result: name for name, result in sheet.results.items()}
        known = [record.name for record in self.results.values()]
        # A display with the label of one of the book's results may not lean on that, or on more.
        end = min((known.index(it) for it in own.values() if it in known), default=len(known))
        earlier = [*self.results][:end]
        library = Library(
            dict([*self.names.items(), *sheet.names.items(), *own.items()]),
            checked=dict(self.results),
            before=lambda result: [*earlier, *[*own][: [*own].index(result)]],
        )
        results, problems = list(sheet.blocked.values()), list(sheet.problems)
        for result in own:
            library.checked[result], found = Displays(library, sheet).check(result)
            results.append(library.checked[result])
            problems += found
        defined = (
            records.Definition(name, "", latex(Op("eq", (call, it.written))), PAGE, it.line)
            for name, call in sheet.definitions.items()
            if (it := call.definition)
        )
        return Report(tuple(results), tuple(defined), tuple(problems))

    def answer(self, text: str) -> str:
        """As JSON."""
        report = self.check(text)
        results = [
            {"status": it.status, "line": it.line, "working": asdict(it.working)}
            for it in report.results
        ]
        others = {key: [*map(asdict, getattr(report, key))] for key in ("definitions", "problems")}
        return json.dumps({"results": results, **others})

    def packed(self, published: Callable[[str], str]) -> bytes:
        """For `pickle.loads`. `published` gives a file's name without this machine's folders."""
        rules = {id(it): name for name, it in vars(reasons).items() if isinstance(it, Rule)}

        class Packer(pickle.Pickler):
            def reducer_override(self, thing: Any) -> Any:
                if id(thing) in rules:
                    return _rule, (rules[id(thing)],)
                if not is_dataclass(thing) or isinstance(thing, type):
                    return NotImplemented
                # It is built anew, since the hash that a term remembers holds in one process only.
                parts = {it.name: getattr(thing, it.name) for it in fields(thing) if it.init}
                if "file" in parts:
                    parts["file"] = published(parts["file"])
                return type(thing), tuple(parts.values())

        Packer(stream := io.BytesIO(), protocol=5).dump(self)
        return stream.getvalue()


def _rule(name: str) -> Any:
    return getattr(reasons, name)
