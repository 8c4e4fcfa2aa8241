"""Progress reports from long work. They go nowhere unless a caller, such as the CLI, listens."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)


def report(activity: str) -> None:
    """Say what is being done now. Never report a result: it has not been checked yet."""
    if listener := _listener.get():
        listener(activity)


@contextmanager
def listening(listener: Callable[[str], None] | None) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def notify(advice: str) -> None:
    """Say something at once that may save a long wait. Python's logging prints it by default."""
    import logging

    logging.getLogger("exact").warning("note: %s", advice)
