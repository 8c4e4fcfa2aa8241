"""What a reader tells the user without stopping: never anything that changes the game."""

import warnings
from collections.abc import Sequence

from exact.base.errors import InputWarning, quote

_SHOWN = 3


def warn(message: str) -> None:
    """An `InputWarning`, which the command prints as a note."""
    warnings.warn(message, InputWarning, stacklevel=1)


def note_skipped(texts: Sequence[str]) -> None:
    """One note for all of a table's titles, captions and headings."""
    if texts:
        more = f" and {len(texts) - _SHOWN} more" if len(texts) > _SHOWN else ""
        warn(f"skipped as text: {', '.join(map(quote, texts[:_SHOWN]))}{more}")


def note_idle_parameter(name: str) -> None:
    """The name may be mistyped."""
    warn(f"--parameter {name} changes nothing in the game, which holds no such symbol")
