"""A limit on CPU time, for a library that does not count all of its own work.

CPU time, unlike the wall clock, does not run on while other programs have the machine.
"""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

GLANCE_SECONDS = 0.25
_limits: dict[Callable[[], object], float] = {}


@contextmanager
def cpu_limit(seconds: float, interrupt: Callable[[], object]) -> Iterator[None]:
    """Another thread calls `interrupt` if the block takes longer than `seconds`."""
    _start_watching()
    _limits[interrupt] = seconds
    try:
        yield
    finally:
        del _limits[interrupt]


@cache
def _start_watching() -> None:
    if sys.platform != "emscripten":  # a browser has no threads, and stops the whole check
        threading.Thread(target=_watch, daemon=True).start()


def _watch() -> None:
    # Most blocks are over between two glances, and never pay for a look at the clock.
    deadlines: dict[Callable[[], object], float] = {}
    while True:
        time.sleep(GLANCE_SECONDS)
        now = time.process_time()
        deadlines = {it: deadlines.get(it, now + limit) for it, limit in _limits.copy().items()}
        for interrupt in (it for it, deadline in deadlines.items() if now > deadline):
            interrupt()
