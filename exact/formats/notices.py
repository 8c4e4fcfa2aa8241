"""What a reader tells the user without stopping."""

import warnings

from exact.base.errors import InputWarning, quote


def warn(message: str) -> None:
    warnings.warn(message, InputWarning, stacklevel=1)


def warn_of_skipping(row: int, text: str, kind: str = "text") -> None:
    warn(f"row {row} was skipped as {kind}: {quote(text)}")
