"""Whether text for people may be abbreviated. `--full` says that it may not."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_FULL = ContextVar("full", default=False)


@contextmanager
def in_full(wanted: bool = True) -> Iterator[None]:
    token = _FULL.set(wanted or _FULL.get())
    try:
        yield
    finally:
        _FULL.reset(token)


def is_full() -> bool:
    return _FULL.get()


def most(usual: int) -> int:
    """How many rows, entries or characters to show."""
    return sys.maxsize if is_full() else usual
