"""Which of an author's files some running code rests on: its modules, its data, and their absence.

Scripts, pages and labs are all followed in this one way, by listening while they run.
A notebook's kernel runs this file by its path, and may lack Workings: import only Python's own.
"""

from __future__ import annotations

import hashlib
import json
import os
import sys
import sysconfig
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, wraps
from importlib.util import source_from_cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

_INSTALLED = (
    *(sysconfig.get_paths()[kind] + os.sep for kind in ("stdlib", "purelib", "platlib")),
    str(Path(sys.base_exec_prefix, "DLLs")) + os.sep,  # Windows' standard extension modules
)
_WORKINGS = str(Path(__file__).parents[1]) + os.sep
_SYSTEM = ("/usr/", "/etc/", "/lib/", "/proc/", "/sys/", "/System/", "/Library/", "C:\\Windows\\")
_PYTHON = (sysconfig.get_paths()["stdlib"] + os.sep, "<frozen ")
_EVENTS = frozenset({"open", "os.listdir", "os.scandir", "import", "exec"})
# What another program, a database or a server will answer cannot be followed.
_BEYOND = frozenset(
    {"subprocess.Popen", "os.system", "os.spawn", "socket.connect", "sqlite3.connect"}
)
# Names that stand for no file: one for whether its folder exists, and one that is always stale.
_FOLDER, UNKNOWN = "<folder>", Path("<unknown>")

_listening: list[Reads] = []
# The author's modules that this process has loaded. They outlive the code that asked for them.
imported: set[Path] = set()


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def file_digest(path: Path) -> str:
    """Of a file's bytes, or of the names in a folder. Empty if it is neither."""
    try:
        if path.name == _FOLDER:
            return str(path.parent.is_dir())
        if path.is_dir():
            names = sorted(each.name for each in path.iterdir() if not _is_hidden(each.name))
            return digest(os.fsencode("/".join(names)))
        return digest(path.read_bytes()) if path.is_file() else ""
    except OSError:
        return ""


class Reads:
    """The files that the code inside `with` rests on, and what each held as it was opened."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.found: dict[Path, str] = {}

    def __enter__(self) -> None:
        _install_hooks()
        _listening.append(self)

    def __exit__(self, *error: object) -> None:
        _listening.pop()

    def add(self, path: Path) -> None:
        if path not in self.found and _is_authors(path):
            self.found[path] = ""
            _listening.append(_DEAF)  # finding its digest opens it, but the code did not
            try:
                self.keep(path, file_digest(path))
            finally:
                _listening.pop()

    def keep(self, path: Path, held: str) -> None:
        self.found[path] = held

    def opened(self, path: Path) -> None:
        """Code counts anywhere. The system's data do not, nor what tools keep in hidden folders."""
        is_own = path.is_relative_to(self.root)
        folders = (path.relative_to(self.root) if is_own else path).parent.parts
        is_systems = not is_own and f"{path}{os.sep}".startswith(_SYSTEM)
        if path.suffix == ".py" or not (is_systems or any(map(_is_hidden, folders))):
            self.add(path)
            self.used(path)

    def used(self, path: Path) -> None:
        """The code opened it, and did not only name it or ask after it."""

    def asked_after(self, path: Path) -> None:
        self.add(path / _FOLDER if path.is_dir() else path)

    def ran(self, code: CodeType) -> None:
        """A file that the code names counts too, since another program may read it unheard."""
        folders = {self.root, Path.cwd(), Path(code.co_filename).absolute().parent}
        for text in set(_strings([code])):
            for path in (folder / text for folder in folders):
                with suppress(OSError, ValueError):
                    if path.is_file():
                        self.add(path)

    def sought(self, module: str, folders: Iterable[str]) -> None:
        """Each place where a module might have been: one that comes later changes the import."""
        for place in (Path(folder, module).absolute() for folder in folders):
            self.add(place.with_name(f"{module}.py"))
            self.add(place / "__init__.py" if os.path.isdir(place) else place)  # noqa: PTH112


_DEAF = Reads(Path())


class LoggedReads(Reads):
    """For a process that is killed when it is done: each read goes to a file at once."""

    def __init__(self, root: str, log: str) -> None:
        super().__init__(Path(root))
        self.log = Path(log)

    def keep(self, path: Path, held: str) -> None:
        self._write(path, held)

    def used(self, path: Path) -> None:
        if _is_authors(path):
            self._write(path, None)

    def _write(self, path: Path, held: str | None) -> None:
        with self.log.open("a", encoding="utf-8") as log:
            print(json.dumps([str(path), held]), file=log)


def logged(log: Path) -> list[tuple[Path, str | None]]:
    """Each file with its digest, and with None each time that it was opened."""
    lines = log.read_text(encoding="utf-8").splitlines()
    return [(Path(path), held) for path, held in map(json.loads, lines)]


def _is_hidden(name: str) -> bool:
    return (name.startswith(".") and name != "..") or name == "__pycache__"


def _is_library(file: str) -> bool:
    lent = f"{os.sep}site-packages{os.sep}" in file or f"{os.sep}dist-packages{os.sep}" in file
    return lent or file.startswith((*_INSTALLED, "<frozen "))


def _is_authors(path: Path | str) -> bool:
    """Libraries and Workings go by their versions instead."""
    return not _is_library(str(path)) and not str(path).startswith(_WORKINGS)


def _strings(constants: Iterable[object]) -> Iterator[str]:
    for each in constants:
        if isinstance(each, str):
            yield each
        elif isinstance(each, CodeType):
            yield from _strings(each.co_consts)
        elif isinstance(each, tuple | frozenset):
            yield from _strings(each)


@cache
def _install_hooks() -> None:
    sys.addaudithook(_hear)  # for the life of the process: Python cannot remove one
    sys.meta_path.insert(0, _Onlooker())
    # Python announces neither `Path.exists` and its like, nor a look at the environment.
    stat = _overheard(os.stat, _asked_after)
    for takers in (os.supports_fd, os.supports_dir_fd, os.supports_follow_symlinks):
        takers.update([stat] if os.stat in takers else [])
    os.stat, os.access = stat, _overheard(os.access, _asked_after)
    environ: Any = type(os.environ)
    environ.__getitem__ = _overheard(environ.__getitem__, _lose_track)


def _overheard(function: Callable[..., Any], note: Callable[[Any], None]) -> Any:
    @wraps(function)
    def heard(*args: Any, **options: Any) -> Any:
        if _listening and args and _is_authors_call(sys._getframe(1)):
            note(args[0])
        return function(*args, **options)

    return heard


def _is_authors_call(frame: FrameType) -> bool:
    """Whether their code asked, by itself or through Python's own modules."""
    while frame.f_code.co_filename.startswith(_PYTHON):
        is_lent = "site-packages" in frame.f_code.co_filename
        if is_lent or _is_importlib(frame) or not frame.f_back:
            return False
        frame = frame.f_back
    return _is_authors(frame.f_code.co_filename)


def _asked_after(subject: Any) -> None:
    if isinstance(subject, str | bytes | os.PathLike):
        _listening[-1].asked_after(Path(os.fsdecode(subject)).absolute())


def _lose_track(_: object) -> None:
    _listening[-1].keep(UNKNOWN, "never")


def _hear(event: str, args: tuple[Any, ...]) -> None:
    if event in _BEYOND and _listening and _is_authors_call(sys._getframe(1)):
        _lose_track(event)
    if event not in _EVENTS or not _listening or _listening[-1] is _DEAF:
        return
    reads, subject = _listening[-1], args[0]
    if event == "exec":
        if isinstance(subject, CodeType) and _is_authors(subject.co_filename):
            reads.ran(subject)
    elif event == "import":
        if args[1]:  # only a compiled extension comes with its file
            _loading(Path(args[1]).absolute())
    elif not isinstance(subject, int):
        path = Path(os.fsdecode(subject or ".")).absolute()
        caller = sys._getframe(1)
        if event != "open":
            if not _is_importlib(caller):  # which lists every folder on Python's path
                reads.opened(path)
        elif caller.f_globals.get("__name__") != "importlib._bootstrap_external":
            if not args[2] & os.O_WRONLY:
                reads.opened(path)
        else:
            source = _source_of(path)
            if source is None:
                _loading(path)
            elif _is_authors(source):
                # Bytecode goes by size and time, and can miss a flipped sign. Python now compiles.
                raise PermissionError(path)


def _loading(module: Path) -> None:
    if _is_authors(module):
        imported.add(module)
        _listening[-1].add(module)
        _listening[-1].used(module)


def _source_of(bytecode: Path) -> str | None:
    stem, suffix, _ = str(bytecode).rpartition(".pyc")  # it is written under a longer name
    try:
        return source_from_cache(stem + suffix)
    except ValueError:
        return None


def _is_importlib(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).partition(".")[0] == "importlib"


class _Onlooker:
    """Told of every search for a module. It finds none itself."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> None:
        asker = sys._getframe(1)
        while asker.f_back and _is_importlib(asker):
            asker = asker.f_back
        if _listening and not _is_library(asker.f_code.co_filename):
            _listening[-1].sought(name.rpartition(".")[2], sys.path if path is None else path)
