"""`workings upgrade`: the general lemmas that a book lacks, and their page."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from workings.commands import navigation
from workings.commands.scaffold import LEMMAS_PAGE, editing_settings, write_new
from workings.pages.structure import scan
from workings.run import library
from workings.run.layout import GENERAL_SCRIPTS, PACKAGE, course_root, pages_folder, shown
from workings.site.render.catalogue import ALL_LEMMAS


def upgrade(root: Path) -> list[str]:
    """Add what is lacking, and say what was written. Only the navigation is ever edited."""
    files = dict(_scripts(root))
    with editing_settings(root) as before:
        folder = pages_folder(root)
        after = before
        if not any(map(_lists_the_lemmas, folder.rglob("*.md"))):
            page = next(filter(_is_free, _pages(folder)))
            files[shown(page, root)] = (course_root() / "docs" / LEMMAS_PAGE).read_bytes()
            after = navigation.with_page(before, page.name, beside="foundations.md")
    write_new(root, files)
    if after == before:
        return list(files)
    (root / "mkdocs.yml").write_bytes(after.encode())
    return [*files, "mkdocs.yml"]


def _pages(folder: Path) -> Iterator[Path]:
    yield folder / LEMMAS_PAGE
    yield from (folder / f"{Path(LEMMAS_PAGE).stem}-{k}.md" for k in count(2))


def _is_free(page: Path) -> bool:
    """A notebook or a folder of the same name could have the same address."""
    return not page.with_suffix("").exists() and not any(page.parent.glob(f"{page.stem}.*"))


def _lists_the_lemmas(page: Path) -> bool:
    text = page.read_text(encoding="utf-8-sig", errors="replace") if page.is_file() else ""
    return any((piece.kind, piece.body) == ("directive", ALL_LEMMAS) for piece in scan(text))


def _scripts(root: Path) -> Iterator[tuple[str, bytes]]:
    """A script whose name is taken goes under another, and those that import it are told."""
    if not (root / PACKAGE / "__init__.py").exists():
        yield f"{PACKAGE}/__init__.py", library.shipped("__init__").read_bytes()
    stems: dict[str, str] = {}
    for topic in GENERAL_SCRIPTS:
        text = _importing(library.shipped(topic).read_text(encoding="utf-8"), stems)
        path = next((each for each in library.copies(root, topic) if _holds(each, text)), None)
        if path is None:
            path = library.free_place(root, topic)
            yield shown(path, root), text.encode()
        stems[topic] = path.stem


def _importing(text: str, stems: dict[str, str]) -> str:
    def module(name: str) -> str:
        topic, _, alias = name.partition(" as ")
        return name if stems[topic] == topic else f"{stems[topic]} as {alias or topic}"

    text = re.sub(rf"(?m)^(from {PACKAGE}\.)(\w+)", lambda it: it[1] + stems[it[2]], text)
    return re.sub(
        rf"(?m)^(from {PACKAGE} import )(.+)",
        lambda it: it[1] + ", ".join(map(module, it[2].split(", "))),
        text,
    )


def _holds(script: Path, text: str) -> bool:
    """Whether `script` says all that `text` does. It may say more, under other names."""
    try:
        own = ast.parse(script.read_bytes()).body
    except (SyntaxError, ValueError):
        return False
    wanted = ast.parse(text).body
    names, statements = set().union(*map(_bound, wanted)), list(map(ast.dump, wanted))
    kept = (each for each in own if ast.dump(each) in statements or _bound(each) & names)
    return list(map(ast.dump, kept)) == statements


def _bound(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef):
        return {statement.name}
    targets = statement.targets if isinstance(statement, ast.Assign) else []
    return {node.id for each in targets for node in ast.walk(each) if isinstance(node, ast.Name)}
