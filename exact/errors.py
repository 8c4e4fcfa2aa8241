"""The ways a request can fail. The command line maps each to an exit code."""

from exact.check import Rejected, Undecided

__all__ = ["InputError", "InputWarning", "Rejected", "Undecided", "quote"]


class InputError(ValueError):
    """Bad input or usage. The message names the place and the cause."""


class InputWarning(UserWarning):
    """The input was read, in a way that the user should know about."""


def quote(value: object) -> str:
    """A user's text for a message: quoted, cut short, with control characters escaped."""
    try:
        shown = str(value)
    except ValueError:  # Python refuses to spell an integer of over 4,300 digits
        return "a value too long to show"
    return repr(shown if len(shown) <= 40 else shown[:37] + "...")
