"""Which files some code rests on."""

import importlib.metadata
import importlib.util
import os
import py_compile
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from workings.run.reads import Reads, file_digest


@pytest.fixture
def reads(tmp_path, monkeypatch):
    for folder in ("book/.venv", "home/.cache", "system"):
        (tmp_path / folder).mkdir(parents=True)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path / "book")
    return Reads(tmp_path / "book")


def is_stale(reads):
    return any(file_digest(path) != held for path, held in reads.found.items())


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("my tëxt.txt", True),
        ("../beside the book.txt", True),
        ("~/text.txt", True),
        (".env", True),
        ("{}/system/corpus.txt", True),
        (".venv/text.txt", False),
        ("~/.cache/fonts.json", False),
    ],
)
def test_only_the_authors_files_count(reads, tmp_path, name, counts):
    path = Path(name.format(tmp_path)).expanduser()
    path.write_text("old")
    with reads:
        path.read_text()
    assert not is_stale(reads)
    path.write_text("new")
    assert is_stale(reads) == counts


def test_an_edit_while_the_code_runs_is_seen(reads):
    Path("text").write_text("old")
    with reads:
        Path("text").read_text()
        Path("text").write_text("new")
    assert is_stale(reads)


def test_a_file_that_was_missing_is_seen_when_it_comes(reads):
    with reads, suppress(FileNotFoundError):
        Path("text").read_text()
    assert not is_stale(reads)
    Path("text").touch()
    assert is_stale(reads)


def test_the_systems_files_do_not_count(reads):
    reads.opened(Path("/usr/share/fonts/any.ttf"))
    reads.opened(Path("/proc"))  # which lists every process, and so is never the same twice
    assert not reads.found


@pytest.mark.parametrize(
    "question",
    [
        "Path('ne' + NAME).exists()",
        "os.path.isfile('ne' + NAME)",
        "os.access('ne' + NAME, os.R_OK)",
        "list(Path().glob('*.txt'))",
    ],
)
def test_asking_after_a_file_counts(reads, question):
    with reads:
        exec(question, {"Path": Path, "os": os, "NAME": "w.txt"})
    assert not is_stale(reads)
    Path("new.txt").touch()
    assert is_stale(reads)


def test_asking_after_a_folder_does_not_rest_on_what_it_holds(reads):
    Path("data").mkdir()
    with reads:
        Path("data").is_dir()
    Path("data/new.txt").touch()
    assert not is_stale(reads)
    Path("data").rename("other")
    assert is_stale(reads)


@pytest.mark.parametrize(
    "code",
    [
        "import os; os.environ.get('YEAR')",
        "import subprocess, sys; subprocess.run([sys.executable, '-c', ''])",
        "import sqlite3; sqlite3.connect(':memory:').close()",
    ],
)
def test_what_cannot_be_followed_is_never_kept(reads, code):
    with reads:
        exec(code, {})
    assert is_stale(reads)


def test_writing_and_looking_for_modules_are_not_reading(reads, monkeypatch):
    monkeypatch.syspath_prepend(Path.cwd())
    with reads:
        Path("output").write_text("made")
        importlib.util.find_spec("no_such_module")
        importlib.metadata.version("pytest")
    Path("unrelated.py").touch()
    Path("output").write_text("made again")
    assert not is_stale(reads)


HELPER_LOADED_BY = [
    "from a_helper import TWO",
    "import importlib; TWO = importlib.import_module('a_' + 'HELPER'.lower()).TWO",
    "import runpy; TWO = runpy.run_path('A_HELPER.PY'.lower())['TWO']",
    "exec(open('A_HELPER.PY'.lower()).read())",
    "from importlib.util import *\n"
    "spec = spec_from_file_location('any', 'A_HELPER.PY'.lower())\n"
    "spec.loader.exec_module(module := module_from_spec(spec)); TWO = module.TWO",
]


@pytest.fixture
def helper(reads, monkeypatch):
    monkeypatch.syspath_prepend(Path.cwd())
    yield Path("a_helper.py")
    sys.modules.pop("a_helper", None)


@pytest.mark.parametrize("code", HELPER_LOADED_BY)
def test_a_helper_is_followed_and_never_taken_from_bytecode(reads, helper, code):
    helper.write_text("TWO = 3")
    py_compile.compile(helper)
    saved = helper.stat()
    helper.write_text("TWO = 2")
    os.utime(helper, ns=(saved.st_atime_ns, saved.st_mtime_ns))
    with reads:
        exec(code, names := {})
    assert names["TWO"] == 2
    assert not is_stale(reads)
    helper.write_text("TWO = 4")
    assert is_stale(reads)


def test_a_helper_saved_while_it_is_in_use_is_seen(reads, helper):
    helper.write_text("TWO = 2")
    with reads:
        exec("import a_helper")
        helper.write_text("TWO = 3")
    assert is_stale(reads)


@pytest.mark.parametrize("name", ["a_helper.py", "a_helper/__init__.py"])
def test_a_helper_that_comes_after_a_failed_import_is_seen(reads, helper, name):
    with reads, suppress(ImportError):
        exec("import a_helper")
    assert not is_stale(reads)
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).touch()
    assert is_stale(reads)


def test_a_helper_that_comes_to_hide_another_is_seen(reads, helper, monkeypatch):
    helper.touch()
    Path("first").mkdir()
    monkeypatch.syspath_prepend(Path("first").absolute())
    with reads:
        exec("import a_helper")
    assert not is_stale(reads)
    Path("first", helper).touch()
    assert is_stale(reads)


def test_a_file_that_the_code_only_names_counts(reads):
    Path("for another program").write_text("old")
    with reads:
        exec("def command(): return ['cat', 'for another program']")
    Path("for another program").write_text("new")
    assert is_stale(reads)


def test_a_standard_extension_module_on_windows_is_not_the_authors(reads):
    reads.add(Path(sys.base_exec_prefix, "DLLs", "_decimal.pyd"))
    reads.add(Path("mine.pyd").absolute())
    assert [path.name for path in reads.found] == ["mine.pyd"]
