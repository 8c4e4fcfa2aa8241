"""Progress on standard error, for work that turns out to be long."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from exact.base.progress import listening

_QUIET_SECONDS = 1.5
_LOG_SECONDS = 10


@contextmanager
def showing_progress() -> Iterator[None]:
    """Show the latest report: a spinner on a terminal, an occasional line in a log."""
    latest, done, start = ["reading the game"], threading.Event(), time.monotonic()

    def remember(activity: str) -> None:
        latest[0] = activity

    def line() -> str:
        return f"[{time.monotonic() - start:.0f} s] {latest[0]}"

    def log() -> None:
        while not done.wait(_LOG_SECONDS):
            print(line(), file=sys.stderr, flush=True)

    def spin() -> None:
        if done.wait(_QUIET_SECONDS):
            return
        from rich.console import Console
        from rich.text import Text

        with Console(stderr=True).status(Text(line())) as status:
            while not done.wait(0.2):
                status.update(Text(line()))

    watcher = threading.Thread(target=spin if sys.stderr.isatty() else log, daemon=True)
    watcher.start()
    try:
        with listening(remember):
            yield
    finally:
        done.set()
        watcher.join()
