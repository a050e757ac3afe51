"""Fetching what the checker needs in a browser, through the user's own npm and pip."""

from __future__ import annotations

import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

SECONDS = 300  # for one package
_FOR_PYODIDE = "--only-binary=:all: --platform=pyemscripten_2026_0_wasm32 --python-version=3.14"


class Package(NamedTuple):
    wanted: str  # as npm or pip names it
    sha256: str
    licence: str
    source: str
    files: tuple[str, ...] = ()  # those of an npm package that are published; a wheel is whole


PACKAGES = (
    Package(
        "pyodide@314.0.8",
        "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
        "MPL-2.0 (https://mozilla.org/MPL/2.0/), and for Python, PSF-2.0",
        "https://github.com/pyodide/pyodide",
        (
            "pyodide.mjs",
            "pyodide.asm.mjs",
            "pyodide.asm.wasm",
            "pyodide-lock.json",
            "python_stdlib.zip",
        ),
    ),
    Package(
        "temml@0.14.0",
        "6be7cc75cd61af39a98fd1d88146732818b042ae665963cf0473b44a44b090e2",
        "MIT",
        "https://github.com/ronkok/Temml",
        ("dist/temml.min.js",),
    ),
    Package(
        "z3-solver==5.3.3.0",
        "9381d9516345f53b21a8f4df243c5d608e9625aac658c3fb3975457bad260f60",
        "MIT, copyright Microsoft Corporation",
        "https://github.com/Z3Prover/z3",
    ),
    Package(
        "python-flint==0.9.0",
        "b31f5c00e0e36040ab58d00b3025156e20869b990d776e4bf90f870b1ee11ad3",
        "MIT, and for FLINT, GMP and MPFR, LGPL-3.0-or-later",
        "https://github.com/flintlib/python-flint",
    ),
    Package(
        "sympy==1.14.0",
        "e091cc3e99d2141a0ba2847328f5479b05d94a6635cb96148ccb3f34671bd8f5",
        "BSD-3-Clause",
        "https://github.com/sympy/sympy",
    ),
    Package(
        "mpmath==1.3.0",
        "a0b2b9fe80bbcd81a6647ff13108738cfb482d481d826cc0e02f5b35e5c88d2c",
        "BSD-3-Clause",
        "https://github.com/mpmath/mpmath",
    ),
    Package(
        "markdown==3.11.4",
        "2e30b19cead1968f391206e184ca67dfe6805c2eb8f383fb07b4dc90f8288075",
        "BSD-3-Clause",
        "https://github.com/Python-Markdown/markdown",
    ),
)


class Unavailable(Exception):
    """The message says what to do."""


def fetched() -> dict[Package, Path]:
    return {each: _archive(each) for each in PACKAGES}


def _archive(package: Package) -> Path:
    folder = user_cache_path("workings") / "runtime" / package.sha256
    if kept := next((it for it in folder.glob("*.*") if _is_whole(it, package)), None):
        return kept
    npm = shutil.which("npm")
    if package.files and not npm:
        raise Unavailable("install Node.js, which has npm")
    pip = [
        sys.executable,
        "-m",
        "pip",
        "download",
        "--no-deps",
        "--retries=1",
        *_FOR_PYODIDE.split(),
    ]
    command = [str(npm), "pack", "--ignore-scripts", "--fetch-retries=0"] if package.files else pip
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            subprocess.run(
                [*command, package.wanted],
                cwd=scratch,
                capture_output=True,
                check=True,
                timeout=SECONDS,
            )
            found = next((it for it in Path(scratch).iterdir() if _is_whole(it, package)), None)
            if not found:
                raise Unavailable(f"use a registry whose {package.wanted} has the expected hash")
            return found.replace(folder / found.name)
    except subprocess.SubprocessError:
        tool = "npm" if package.files else "pip"
        raise Unavailable(f"go online, so that {tool} can fetch {package.wanted}") from None
    except OSError as error:
        raise Unavailable(f"mend {error.filename}: {error.strerror}") from None


def _is_whole(file: Path, package: Package) -> bool:
    return file.is_file() and sha256(file.read_bytes()).hexdigest() == package.sha256


def published(archives: dict[Package, Path]) -> Iterator[tuple[str, bytes]]:
    """Each file for the site, by name."""
    notices = []
    for package, path in archives.items():
        if package.files:
            with tarfile.open(path) as tar:
                files = {
                    it.name.removeprefix("package/"): stream.read()
                    for it in tar
                    if (stream := tar.extractfile(it))
                }
            yield from ((Path(name).name, files[name]) for name in package.files)
        else:
            with zipfile.ZipFile(path) as wheel:
                files = {it: wheel.read(it) for it in wheel.namelist() if ".dist-info/" in it}
            yield path.name, path.read_bytes()
        notices.append(f"{package.wanted}\n{package.licence}\nSource: {package.source}\n".encode())
        notices += [text for name, text in files.items() if "LICENSE" in name or "COPYING" in name]
    yield "LICENCES.txt", b"\n\n".join(notices)
