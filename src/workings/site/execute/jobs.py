"""Running pages' code and notebooks side by side in workers, unless nothing they read changed."""

import importlib.metadata
import threading
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from workings.pages.pieces import Piece
from workings.report.records import Problem
from workings.run.cache import Cache, engine_version
from workings.run.layout import cache_folder
from workings.run.pool import Team
from workings.run.reads import digest, file_digest
from workings.run.worker import Stopped
from workings.site.execute.computed import Computed, key
from workings.site.execute.notebooks import Notebook

SECONDS = 300  # for one page or notebook

Job = Callable[[], Computed]  # waits until the work is done


@cache
def _libraries() -> str:
    installed = importlib.metadata.distributions()
    return " ".join(sorted(f"{each.name}=={each.version}" for each in installed))


def site_version() -> str:
    """Changes whenever Workings or any installed library does."""
    here = Path(__file__).parents[1]
    own = map(
        file_digest, sorted(each for kind in ("py", "mplstyle") for each in here.rglob(f"*.{kind}"))
    )
    return digest(" ".join([engine_version(), _libraries(), *own]).encode())


# Its workers are new for each build, so they hold nothing that an earlier one left.
_runners = Team("workings.site.execute.computed")


class Jobs:
    """One build's work. It takes the cores that checking leaves free, in the order given."""

    def __init__(self, root: Path, figures: Path) -> None:
        self.root, self.figures = root, figures
        self.cache = Cache(cache_folder(root) / "pages", site_version())

    def page(self, file: str, pieces: list[Piece]) -> Job:
        if not pieces:
            return Computed
        name = "\n".join([str(self.root / file), str(self.figures), *map(key, pieces)])
        return self._start(name, file, "computed:compute", pieces, file, self.root, self.figures)

    def notebook(self, notebook: Notebook) -> Job:
        if not notebook.options.execute:
            return lambda: Computed(notebook.stored)
        file = notebook.file
        name = f"{self.root / file}\n{notebook.fingerprint()}"
        return self._start(name, file, "kernel:run", self.root, file, notebook.options)

    def font(self, characters: Iterable[str]) -> Callable[[], Mapping[str, bytes]]:
        """The files of the mathematics font, by name."""
        wanted = "".join(sorted(characters))
        last, known = self.cache.get("font") or (None, {})
        if last == wanted:
            return lambda: known
        cutting = _runners.submit("workings.site.publish.font:files", wanted, seconds=SECONDS)

        def wait() -> Mapping[str, bytes]:
            files: Mapping[str, bytes] = cutting.result()
            self.cache.put("font", {}, (wanted, files))
            return files

        return wait

    def _start(self, name: str, file: str, function: str, *args: Any) -> Job:
        known: Computed | None = self.cache.get(name)
        if known is not None:
            return lambda: known
        running: Future[Computed] = _runners.submit(
            f"workings.site.execute.{function}", *args, seconds=SECONDS
        )
        kept = threading.Event()

        def keep(_: object) -> None:  # even if the build then fails for another reason
            with suppress(Stopped, CancelledError):
                if not (done := running.result()).problems:
                    self.cache.put(name, done.read, done)
            kept.set()

        def wait() -> Computed:
            try:
                done = running.result()
            except Stopped as stop:
                why = stop.why(f"was still running after {SECONDS} s", "crashed Python")
                return Computed(problems=[Problem(file, 0, f"its code {why}")])
            kept.wait()
            return done

        running.add_done_callback(keep)
        return wait

    def stop(self) -> None:
        _runners.stop()
