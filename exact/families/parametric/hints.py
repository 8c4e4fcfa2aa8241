"""Pointers to `--parameter`, for a game that was read without it."""

import os
import re
from collections.abc import Callable

from exact.base.errors import InputError
from exact.base.game import Game, Raw
from exact.base.symbols import advice, likely_symbol

_REFUSED = re.compile(
    r"'([^']+)' is not a number(?!, nor)|(?:payoff|probability), and found '([^']+)'"
)
_FORMULA = re.compile(rb"[0-9] ?[-+*] ?([a-z])\b|\b([a-z]) ?[-+*/^] ?[0-9]")
_BYTES_SEEN = 10_000


def with_hints(find: Callable[[], Game], source: Raw) -> Game:
    try:
        return find()
    except InputError as error:
        raise hinted(error, source) from None


def hinted(error: InputError, source: Raw = None) -> InputError:
    refused = _REFUSED.search(str(error))
    name = likely_symbol(refused[1] or refused[2]) if refused else _symbol_in(source, error)
    return InputError(f"{error}; if {name} is a symbol, {advice(name)}") if name else error


def _symbol_in(source: Raw, error: InputError) -> str | None:
    """Spaces within formulas can make a table look ragged before any cell is read."""
    is_file = isinstance(source, str | os.PathLike) and os.path.isfile(source)
    if not is_file or not re.search(r"\b(row|line) [0-9]+, column", str(error)):
        return None
    with open(source, "rb") as file:
        found = _FORMULA.search(file.read(_BYTES_SEEN))
    return (found[1] or found[2]).decode() if found else None
