"""Progress reports from long work, and their display on standard error."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar

_QUIET_SECONDS = 1.5
_LOG_SECONDS = 10

_listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)


def report(activity: str) -> None:
    """Say what is being done now. Never report a result: it has not been checked yet."""
    if listener := _listener.get():
        listener(activity)


def notify(advice: str) -> None:
    """Say something at once that may save a long wait. Python's logging prints it by default."""
    import logging

    logging.getLogger("exact").warning("note: %s", advice)


@contextmanager
def listening(listener: Callable[[str], None] | None) -> Iterator[None]:
    """Within this, progress reports go to the listener."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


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
        from rich.live import Live
        from rich.spinner import Spinner
        from rich.text import Text

        spinner = Spinner("dots", Text(line()))
        # What a user's rules print must still reach standard output.
        with Live(spinner, console=Console(stderr=True), transient=True, redirect_stdout=False):
            while not done.wait(0.2):
                spinner.update(text=Text(line()))

    watcher = threading.Thread(target=spin if sys.stderr.isatty() else log, daemon=True)
    watcher.start()
    try:
        with listening(remember):
            yield
    finally:
        done.set()
        watcher.join()


@contextmanager
def progress_on_terminal() -> Iterator[None]:
    """For the library's functions, which write nothing to a log."""
    with showing_progress() if _listener.get() is None and _has_terminal() else nullcontext():
        yield


def _has_terminal() -> bool:
    """Workers share their parent's terminal, and leave it to the parent."""
    if not (hasattr(sys.stderr, "isatty") and sys.stderr.isatty()):
        return False
    from multiprocessing import parent_process

    return parent_process() is None and threading.current_thread() is threading.main_thread()
