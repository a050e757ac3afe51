"""Where a build writes: beside the site, which it replaces only if the whole build succeeds."""

import logging
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.utils import CountHandler

from workings.site.publish.staging import Staging


class Output:
    def __init__(self, root: Path, config: MkDocsConfig, keep_old: bool) -> None:
        self.builds = 0  # under way: mkdocs-static-i18n builds each language inside the first
        self.characters: set[str] = set()  # of the formulas, for the font
        self._site_dir = config.site_dir
        self._staging = Staging(root, Path(config.site_dir), keep_old=keep_old)
        config.site_dir = str(self._staging.folder)
        self._warnings = CountHandler()
        self._warnings.setLevel(logging.WARNING)
        logging.getLogger("mkdocs").addHandler(self._warnings)

    def publish(self, config: MkDocsConfig) -> None:
        config.site_dir = self._site_dir
        # MkDocs gives up on a strict build's warnings only after the last event.
        if not (config.strict and self._warnings.get_counts()):
            try:
                self._staging.publish()
            except OSError as error:
                advice = "close the program that has it open, and build again"
                raise PluginError(f"{error.filename}: {error.strerror}: {advice}") from None

    def close(self) -> None:
        self._staging.close()
        logging.getLogger("mkdocs").removeHandler(self._warnings)
