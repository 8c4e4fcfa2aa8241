"""The ways a request can fail. The command line maps each to an exit code."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy

from exact.check import Rejected, Undecided

__all__ = ["Fault", "InputError", "InputWarning", "Rejected", "Undecided", "located", "quote"]


class InputError(ValueError):
    """Bad input or usage. The message names the place and the cause."""

    __module__ = "exact"  # where users find it, and so what tracebacks should say


class InputWarning(UserWarning):
    """The input was read, in a way that the user should know about."""


class Fault(Exception):
    """A bug of ours, as the command reports it. It says nothing of the game or the claim."""

    @classmethod
    def of(cls, error: Exception) -> "Fault":
        """An unexpected error, with the place in our code that raised it."""
        import traceback

        frame = traceback.extract_tb(error.__traceback__)[-1]
        return cls(
            f"this is a fault in exact itself, and no verdict: {type(error).__name__}: {error} "
            f"(in {frame.name}, {os.path.basename(frame.filename)} line {frame.lineno})"
        )


@contextmanager
def located(place: object, *only: type[Exception]) -> Iterator[None]:
    """Put the place before the message of bad input or a limit; or of `only` these errors."""
    kinds = only or (InputError, Undecided)
    try:
        yield
    except kinds as error:
        raise at_place(error, place) from None


def at_place(error: Exception, place: object) -> Exception:
    """The error with the place before its message. It keeps what else it carries."""
    placed = copy(error)
    placed.args = (f"{place}: {error}",)
    return placed


def quote(value: object) -> str:
    """A user's text for a message: quoted, cut short, with control characters escaped."""
    try:
        shown = str(value)
    except ValueError:  # Python refuses to spell an integer of over 4,300 digits
        return "a value too long to show"
    return repr(shown if len(shown) <= 40 else shown[:37] + "...")
