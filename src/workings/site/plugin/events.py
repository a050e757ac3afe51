"""The plugin's events: it checks the book, then hands each page to the Markdown extension."""

import html
import logging
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page as MkDocsPage
from mkdocs.utils import CountHandler, get_relative_url, write_file

from workings.pages.errors import PageError, describe, mistake
from workings.pages.reading import read_page, without_front_matter
from workings.pages.rendered import Extensions, extensions
from workings.pages.structure import scan
from workings.report.published import as_published, tolerating
from workings.report.records import Problem, Report, errors
from workings.run.layout import PACKAGE, is_shipped, shown
from workings.run.library import Lemmas
from workings.run.progress import Progress
from workings.run.reads import file_digest
from workings.site.compose.extension import WorkingsExtension
from workings.site.compose.formulas import title_as_text
from workings.site.compose.page import Page
from workings.site.execute.computed import Computed, code_in
from workings.site.execute.jobs import Job, Jobs
from workings.site.execute.notebook_page import NotebookPage
from workings.site.execute.notebooks import Notebook
from workings.site.plugin.labs import Labs
from workings.site.plugin.look import Look
from workings.site.plugin.neighbours import Neighbours, traced
from workings.site.publish import lemmas, search_index
from workings.site.publish.preview import Renderings
from workings.site.publish.staging import Staging
from workings.site.render import assets
from workings.site.render.catalogue import Catalogue

_MACROS = "macros.tex"
_AS_JUPYTER = ["md_in_html", "sane_lists"]  # for a notebook, whatever the site has
_LAST = -101  # mkdocs-static-i18n, and others that want the last word, take -100


class _Settings(Config):  # type: ignore[no-untyped-call]
    run_ignore = config_options.ListOfItems(config_options.Type(str), default=[])
    restyle = config_options.Optional(config_options.Type(bool))


@dataclass
class _Source:
    """A page, with its code set running."""

    written: str
    scanned: str  # with its snippets
    code: Job
    notebook: Notebook | None = None
    cells: Job = Computed


class WorkingsPlugin(BasePlugin[_Settings]):  # type: ignore[no-untyped-call]
    def __init__(self) -> None:
        self._previewing = self._dirty = False
        self._staging: Staging | None = None
        self._jobs: Jobs | None = None
        self._builds = 0  # under way: mkdocs-static-i18n builds each language inside the first
        self._extension = WorkingsExtension()
        self._renderings = Renderings()
        self._warnings = CountHandler()

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._previewing, self._dirty = command == "serve", dirty

    def on_config(self, config: MkDocsConfig) -> None:
        root = self._root = Path(config.config_file_path).resolve().parent
        self._figures = Path(config.docs_dir, "figures")
        # For a plugin that converts Markdown before any page's turn.
        self._extension.page = Page("", "", root, self._figures, Catalogue(Report()), str)
        listed: list[Any] = config.markdown_extensions
        listed[:] = [
            *(it for it in listed if not isinstance(it, WorkingsExtension)),
            self._extension,
        ]
        self._look = Look(config, self.config.restyle)
        self._labs, self._neighbours = Labs(config), Neighbours(config)
        self._is_strict = config.strict
        config.watch += [str(path) for path in (root / PACKAGE, root / _MACROS) if path.exists()]

    @event_priority(100)
    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        self._problems: list[Problem] = []
        self._builds += 1
        if self._builds > 1:
            return
        self._characters: set[str] = set()
        self._site_dir = config.site_dir
        # Even --dirty makes every page: one whose file is unchanged may show a result that has.
        self._staging = Staging(self._root, Path(config.site_dir), keep_old=self._dirty)
        config.site_dir = str(self._staging.folder)
        self._warnings = CountHandler()
        self._warnings.setLevel(logging.WARNING)
        logging.getLogger("mkdocs").addHandler(self._warnings)

    @event_priority(-40)  # after mkdocs-jupyter has made pages of the notebooks
    def _find_labs(self, /, files: Files, **_: Any) -> None:
        self._labs.find(files)

    @event_priority(_LAST)
    def _add_files(self, /, files: Files, *, config: MkDocsConfig) -> None:
        self._labs.keep_as_pages(files)
        for url, asset in assets.shipped().items():
            files.append(File.generated(config, url, abs_src_path=str(asset)))

    on_files = CombinedEvent(_find_labs, _add_files)

    @event_priority(_LAST)  # only now has Material's blog said which posts are published
    def on_nav(self, nav: Navigation, *, config: MkDocsConfig, files: Files) -> None:
        from workings.run.book import check_book

        inclusion = InclusionLevel.is_in_serve if self._previewing else InclusionLevel.is_included
        pages = files.documentation_pages(inclusion=inclusion)
        self._jobs, self._site = Jobs(self._root, self._figures), _extensions(config)
        self._sources = {file.src_uri: self._start(file, files) for file in pages}
        written = (it for it in pages if it.src_uri.endswith(".md") and it not in self._labs)
        paths = [Path(file.abs_src_path) for file in written if file.abs_src_path]
        scanned = [source.scanned for source in self._sources.values()]
        report = check_book(self._root, pages=paths, with_lemmas=":::" in "".join(scanned))
        self._report_problems(report.problems)
        general = {shown(path, self._root): it for path, it in Lemmas(self._root).topics.items()}
        self._report = lemmas.with_lemmas_shown(as_published(report), scanned, general)
        shows_lemmas = any(is_shipped(each.file) for each in self._report.results)
        if shows_lemmas and not lemmas.lists_lemmas(scanned):
            pages = [*pages, self._page_of_lemmas(config, files)]

        in_order = [it.file for it in nav.pages if it.file.src_uri in self._sources] + list(pages)
        # The front page only quotes results: their addresses are in the chapters.
        in_order.sort(
            key=lambda file: (file.inclusion == InclusionLevel.DRAFT, file.src_uri == "index.md")
        )
        texts = {file.url: self._sources[file.src_uri].scanned for file in in_order}
        urls = {self._name(file): file.url for file in in_order}
        self._catalogue = Catalogue(self._report, texts.items(), general, urls, self._site)
        self._progress = Progress("pages made", len(pages))
        self._set_titles(nav.items)

    def _page_of_lemmas(self, config: MkDocsConfig, files: Files) -> File:
        file = File(lemmas.PAGE_NAME, None, config.site_dir, config.use_directory_urls)
        file.content_string, file.inclusion = lemmas.PAGE, InclusionLevel.NOT_IN_NAV
        file.generated_by = "workings"
        files.append(file)
        self._sources[file.src_uri] = self._start(file, files)
        return file

    def _set_titles(self, items: Sequence[Any]) -> None:
        for item in items:
            if vars(item).get("title"):  # from the nav; a page's own is not known yet
                item.title = self._as_text(item.title, "mkdocs.yml")
            self._set_titles(item.children or ())

    def _as_text(self, title: object, file: str) -> str:
        try:
            return title_as_text(str(title), self._root)
        except PageError as error:
            self._problems.append(Problem(file, 0, f"in the title `{title}`: {error}"))
            return str(title)

    def _start(self, file: File, files: Files) -> _Source:
        assert self._jobs is not None
        name, notebook = self._name(file), None
        try:
            if file in self._labs:
                notebook = self._labs.read(file, name, files)
                text = NotebookPage(notebook, {}).markdown
            else:
                text = read_page(Path(file.abs_src_path)) if file.abs_src_path else ""
                text = text or file.content_string
        except (PageError, ValueError) as error:
            why = error if isinstance(error, PageError) else f"cannot be read: {describe(error)}"
            raise _failure([Problem(name, 0, str(why))]) from None
        cells = self._jobs.notebook(notebook) if notebook else Computed
        scanned = text if notebook else self._neighbours.with_snippets(without_front_matter(text))
        is_ignored = any(fnmatchcase(file.src_uri, each) for each in self.config.run_ignore)
        pieces = code_in(scan(scanned.expandtabs(4), self._site), not (notebook or is_ignored))
        return _Source(text, scanned, self._jobs.page(name, pieces), notebook, cells)

    def _report_problems(self, problems: Sequence[Problem]) -> None:
        problems = problems if self._is_strict else tolerating(problems)
        for problem in problems:
            if self._previewing or problem.warning:  # in MkDocs' log, it would fail --strict
                print(f"\n{problem}\n", file=sys.stderr)
        if errors(problems) and not self._previewing:
            raise _failure(errors(problems))

    def on_page_read_source(self, *, page: MkDocsPage, config: MkDocsConfig) -> str | None:
        return "" if page.file in self._labs else None  # its file is not Markdown

    @event_priority(100)
    def _shield(self, /, markdown: str, *, page: MkDocsPage, files: Files, **_: Any) -> str:
        if page.file.src_uri not in self._sources:  # a plugin has only just made it
            self._sources[page.file.src_uri] = self._start(page.file, files)
        if page.meta.get("title"):
            page.meta["title"] = self._as_text(page.meta["title"], self._name(page.file))
        self._seen = self._catalogue.seen_from(self._name(page.file))
        # MkDocs has cut off the front matter. As many blank lines keep the line numbers true.
        self._cut = self._sources[page.file.src_uri].written.count("\n") - markdown.count("\n")
        page.markdown = self._neighbours.shielded(markdown, self._seen)
        return page.markdown

    @event_priority(-49)  # after mkdocs-macros, and before the blog prepares a post's excerpt
    def _compose(
        self, /, markdown: str, *, page: MkDocsPage, config: MkDocsConfig, files: Files
    ) -> str:
        source, seen = self._sources[page.file.src_uri], self._seen
        computed = source.code()  # waits for this page alone: the later ones run while it is set
        self._url, self._lab = page.url, None
        if source.notebook:
            vars(page).pop("render", None)  # mkdocs-jupyter's, which would run it again
            self._lab = self._labs.page(source.notebook, source.cells(), page.file, files)
            computed = replace(computed, made=computed.made | self._lab.made)
            markdown = self._lab.markdown
            config.markdown_extensions.extend(_AS_JUPYTER)
        else:
            markdown = "\n" * self._cut + self._neighbours.unshielded(markdown)
        self._code_problems = computed.problems
        ours = self._extension.page = Page(
            file=self._name(page.file),
            url=page.file.url,
            root=self._root,
            figures=self._figures,
            catalogue=seen,
            # A post's excerpt is set again for each page that lists it.
            relative_url=lambda url: get_relative_url(url, self._url),
            computed=computed,
            preview=self._previewing,
            site=_extensions(config),
            is_foreign=lambda piece: self._neighbours.owns(piece, source.scanned, seen),
        )
        if self._previewing and not self._neighbours.read_other_files:
            read = filter(Path.is_file, [Path(config.config_file_path), self._root / _MACROS])
            setting = " ".join([*map(file_digest, read), page.url, *files.src_uris])
            self._renderings.reuse(page, ours, markdown, setting)
        return markdown

    on_page_markdown = CombinedEvent(_shield, _compose)

    def on_page_content(
        self, content: str, *, page: MkDocsPage, config: MkDocsConfig, files: Files
    ) -> str:
        problems = self._located(page)
        if self._lab:
            del config.markdown_extensions[-len(_AS_JUPYTER) :]
            self._labs.set_headings(page)
        self._problems += problems
        self._progress.advance(page.file.src_uri)
        for formula in re.findall(r"(?s)<math.*?</math>", content):
            self._characters.update(html.unescape(formula))
        # Whatever page the author has open, it says that something is wrong.
        notices = map(mistake, errors(tolerating([*self._report.problems, *problems])))
        return self._look.content("".join(it for it in notices if it not in content) + content)

    def _located(self, page: MkDocsPage) -> list[Problem]:
        """The page's problems, each at its line in the author's file."""
        source = self._sources[page.file.src_uri]
        problems = []
        for problem in dict.fromkeys(self._extension.page.problems):
            in_code = problem in self._code_problems  # which ran before any plugin saw the text
            if problem.file != self._extension.page.file:
                problems.append(problem)
            elif source.notebook and self._lab:
                lab = NotebookPage(source.notebook, {}) if in_code else self._lab
                problems.append(lab.located(problem))
            else:
                text = self._neighbours.with_snippets(page.markdown or "")
                problems.append(
                    traced(problem, source.scanned if in_code else text, source.written)
                )
        return problems + (self._lab.problems if self._lab else []) + source.cells().problems

    def on_env(self, env: Any, *, config: MkDocsConfig, files: Files) -> None:
        self._progress.close()
        self._report_problems(list(dict.fromkeys(self._problems)))
        assert self._jobs is not None
        self._font = self._jobs.font(self._characters)  # cut while MkDocs fills its templates

    # The search plugin reads the page between these two.
    @event_priority(50)
    def _show_to_search(self, /, context: Any, *, page: MkDocsPage, **_: Any) -> None:
        self._url = page.url
        self._look.rank(page)
        self._content, page.content = page.content, search_index.searchable(page.content or "")

    @event_priority(-50)
    def _show_to_reader(self, /, context: Any, *, page: MkDocsPage, **_: Any) -> None:
        page.content = (self._content or "").replace(' data-search-exclude=""', "")

    on_page_context = CombinedEvent(_show_to_search, _show_to_reader)

    @event_priority(-10)  # after mkdocs-jupyter
    def on_post_page(self, output: str, *, page: MkDocsPage, config: MkDocsConfig) -> str:
        if notebook := self._sources[page.file.src_uri].notebook:
            self._labs.mend_source(notebook, page.file)
        return self._look.page(output, page.url)

    def on_post_template(self, output: str, *, template_name: str, config: MkDocsConfig) -> str:
        return self._look.template(output)

    @event_priority(_LAST)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self._builds -= 1
        if self._builds:
            return
        for name, content in self._font().items():
            write_file(content, str(Path(config.site_dir, assets.FOLDER, name)))
        self._look.finish(Path(config.site_dir))
        config.site_dir = self._site_dir
        # MkDocs gives up on a strict build's warnings only after this last event.
        if self._staging and not (config.strict and self._warnings.get_counts()):
            try:
                self._staging.publish()
            except OSError as error:
                advice = "close the program that has it open, and build again"
                raise PluginError(f"{error.filename}: {error.strerror}: {advice}") from None
        self.on_shutdown()

    def on_build_error(self, *, error: Exception) -> None:
        self.on_shutdown()

    def on_shutdown(self) -> None:
        self._builds = 0
        if self._jobs:
            self._jobs.stop()
        if self._staging:
            self._staging.close()
            self._staging = None  # its folders may now be another build's
        logging.getLogger("mkdocs").removeHandler(self._warnings)

    def _name(self, file: File) -> str:
        return shown(Path(file.abs_src_path or file.src_uri).resolve(), self._root)


def _extensions(config: MkDocsConfig) -> Extensions:
    names = (each for each in config.markdown_extensions if isinstance(each, str))
    return extensions({name: config.mdx_configs.get(name, {}) for name in names})


def _failure(problems: Sequence[Problem]) -> PluginError:
    count = "1 problem" if len(problems) == 1 else f"{len(problems)} problems"
    return PluginError("\n".join([f"{count} in the book:", *map(str, problems)]))
