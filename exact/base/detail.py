"""Whether text for people may be abbreviated. `--full` says that it may not."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

_ROOM = ContextVar("room", default=0)  # the least that `most` gives


@contextmanager
def with_room(rows: int) -> Iterator[None]:
    """For a medium that has space for so many rows."""
    token = _ROOM.set(most(rows))
    try:
        yield
    finally:
        _ROOM.reset(token)


def in_full(wanted: bool = True) -> AbstractContextManager[None]:
    """Within this, nothing is abbreviated, if that is wanted."""
    return with_room(sys.maxsize if wanted else 0)


def is_full() -> bool:
    """Has `--full` been asked for?"""
    return _ROOM.get() == sys.maxsize


def most(usual: int) -> int:
    """How many rows or entries to show."""
    return max(usual, _ROOM.get())
