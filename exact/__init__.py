"""Solve games in exact arithmetic and prove the answers."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from exact.api import load as load
    from exact.api import solve as solve
    from exact.api import verify as verify
    from exact.check import Rejected as Rejected
    from exact.check import Theorem as Theorem
    from exact.check import Undecided as Undecided
    from exact.errors import InputError as InputError
    from exact.errors import InputWarning as InputWarning
    from exact.games.matrix import MatrixGame as MatrixGame
    from exact.results import Solution as Solution

# Names load on first use, so that importing the package costs next to nothing.
_PUBLIC = {
    "api": "load solve verify",
    "check": "Rejected Theorem Undecided",
    "errors": "InputError InputWarning",
    "games.matrix": "MatrixGame",
    "results": "Solution",
}
_HOMES = {name: module for module, names in _PUBLIC.items() for name in names.split()}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'exact' has no attribute {name!r}")
    return getattr(import_module(f"exact.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
