"""The worker's side of packing a book for the browser."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from workings.pages.writing import as_a_page, says_the_same
from workings.report.records import Result, Status, Working
from workings.run.checking import imports, loader_for
from workings.run.layout import shown
from workings.run.library import bare
from workings.run.messages import Packed, Run
from workings.run.shelf import Shelf
from workings.run.worker import announce

# By file and bare name: the name in the whole book, and a result's status.
Known = Mapping[tuple[str, str], tuple[str, Status | None]]


def pack(run: Run, known: Known) -> Packed:
    loader, shelf = loader_for(run), Shelf({}, {})
    order = imports(run, [*loader.lemmas.topics, *loader.paths, *run.pages])
    for path in order:
        script, file = loader.scripts[path], shown(path, run.root)
        for result in script.results:
            name, status = known.get((file, bare(loader.names[result])), ("", None))
            blank = Working("", (), (), "")
            shelf.results[result] = Result(name, result.title, status or "unknown", blank, file, 0)
        for call, meaning in zip(script.definitions, script.meanings, strict=True):
            if found := known.get((file, bare(loader.names[meaning]))):
                shelf.definitions[found[0]] = call
    announce(None, run.seconds_to_check)
    names = shelf.names
    texts = {
        result: as_a_page(result, names)
        for result, record in shelf.results.items()
        if record.status in ("proved", "slip")
    }
    pages = {
        names[result]: text
        for result, text in texts.items()
        if text and says_the_same(shelf.read(text), result)
    }
    sources = {file: it for path in order for file, it in loader.scripts[path].sources.items()}
    return Packed(shelf.packed(lambda file: shown(Path(file), run.root)), pages, sources)
