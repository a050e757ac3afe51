"""The checker in the reader's browser: its page, its files, and a link from each result."""

import logging
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url, write_file

from workings.report.published import tolerating
from workings.report.records import Report, errors
from workings.site.publish import checker, runtime
from workings.site.render.catalogue import Catalogue

_log = logging.getLogger("mkdocs.plugins.workings")


class Browser:
    """Under `mkdocs serve` it keeps the book as it first was, so that an edit is not slowed."""

    def __init__(self) -> None:
        self._files: dict[str, bytes] = {}
        self._pages: dict[str, str] = {}
        try:
            self._archives = runtime.fetched()
        except runtime.Unavailable as why:
            self._archives = {}
            _log.info(f"The checker for browsers was left out. To have it, {why}, and build again.")

    def add_page(self, files: Files, config: MkDocsConfig) -> None:
        if files.get_file_from_path(checker.PAGE_NAME):
            raise PluginError(f"rename {checker.PAGE_NAME}: the option `checker` makes that page")
        self._file = File(checker.PAGE_NAME, None, config.site_dir, config.use_directory_urls)
        self._file.content_string = checker.PAGE if self._archives else checker.LEFT_OUT
        self._file.generated_by = "workings"
        files.append(self._file)
        if config.nav and repr(checker.PAGE_NAME) not in repr(config.nav):
            config.nav.append(checker.PAGE_NAME)

    def offer(self, root: Path, report: Report, catalogue: Catalogue) -> None:
        from workings.run.book import packed

        # A preview goes on though a script is broken, and one that hangs cannot be packed.
        if self._archives and not self._files and not errors(tolerating(report.problems)):
            book, base = packed(root, report), self._file.url
            homes = ((it.name, catalogue.home(it.name)) for it in catalogue.report.entries)
            addresses = {
                name: f"{get_relative_url(home, base)}#{catalogue.anchor(name)}"
                for name, home in homes
                if home is not None
            }
            self._files = checker.files(self._archives, book.shelf, addresses)
            self._pages = book.pages
        catalogue.offer(self._file.url, self._pages)

    def content(self, html: str, page: Page) -> str:
        if not self._archives or page.file.src_uri != checker.PAGE_NAME:
            return html
        return checker.with_form(html, get_relative_url(f"{checker.FOLDER}/LICENCES.txt", page.url))

    def write(self, site: Path) -> None:
        for name, content in self._files.items():
            write_file(content, str(site / checker.FOLDER / name))
