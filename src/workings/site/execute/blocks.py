"""Runs a page's Python blocks, and compares the output that they show."""

import contextlib
import doctest
import io
import sys
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from workings.pages.errors import describe, line_in
from workings.pages.pieces import ILLUSTRATION, Piece
from workings.report.records import Problem

Namespace = dict[str, Any]


@contextlib.contextmanager
def inside(root: Path) -> Iterator[None]:
    """Let code open the book's files and import its scripts, wherever the build began."""
    sys.path.insert(0, str(root))
    try:
        with contextlib.chdir(root):
            yield
    finally:
        sys.path.remove(str(root))


def run_block(block: Piece, namespace: Namespace, file: str) -> Problem | None:
    problem = _run(block, namespace, file)
    if problem and block.kind == "python":
        hint = f"if this block is not meant to run, open it with ```{ILLUSTRATION}"
        return replace(problem, message=f"{problem.message}\n  {hint}")
    return problem


def _run(block: Piece, namespace: Namespace, file: str) -> Problem | None:
    namespace.setdefault("__name__", "__main__")
    code = textwrap.dedent(block.body)
    try:
        if any(line.startswith(">>>") for line in code.splitlines()):
            return _run_session(code, block.line, namespace, file)
        # The blank lines make Python count lines as the page does.
        compiled = compile("\n" * block.line + code, file, "exec", dont_inherit=True)
        with contextlib.redirect_stdout(io.StringIO()):
            exec(compiled, namespace)
    except (Exception, SystemExit) as error:
        return Problem(file, line_in(error, file) or block.line, describe(error))
    return None


def _run_session(code: str, line: int, namespace: Namespace, file: str) -> Problem | None:
    parts = doctest.DocTestParser().parse(code, file)
    for part in parts:
        if isinstance(part, str) and any(
            text.strip() and not text.lstrip().startswith(("#", ">>> #"))
            for text in part.splitlines()
            if text.strip() != ">>>"
        ):
            stray = part.strip().splitlines()[0]
            return Problem(file, line, f"`{stray}` is neither after >>> nor compared as output")
    examples = [part for part in parts if isinstance(part, doctest.Example)]
    if any(example.options.get(doctest.SKIP) for example in examples):
        return Problem(file, line, "every example runs: remove `doctest: +SKIP`")
    test = doctest.DocTest(examples, {}, file, file, line, None)
    test.globs = namespace  # the constructor would copy it
    runner = doctest.DebugRunner(verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE)
    try:
        runner.run(test, clear_globs=False)
    except doctest.DocTestFailure as failure:
        shown, printed = (
            textwrap.indent(text.rstrip() or "(nothing)", "    ")
            for text in (failure.example.want, failure.got)
        )
        message = f"the page shows\n{shown}\n  but the code prints\n{printed}"
        return Problem(file, line + failure.example.lineno + 1, message)
    except doctest.UnexpectedException as failure:
        return Problem(file, line + failure.example.lineno + 1, describe(failure.exc_info[1]))
    return None
