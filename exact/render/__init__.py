"""Theorems, shown to people and programs. Only fields that the checker accepted are shown.

Each kind of theorem has a view: a module with
- `fields(theorem)`: the result as Python values, by JSON key;
- `summary(theorem)`: the blocks that the terminal, `print` and notebooks show.
"""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from exact.check import Theorem


def _view_name(theorem: Theorem) -> str:
    """Named after the game's family for its solution, and else after the claim."""
    name = theorem.game.family if theorem.kind in ("value", "equilibrium") else theorem.kind
    return f"exact.render.{name.replace('-', '_')}"


def has_view(theorem: Theorem) -> bool:
    """Most certificates of an audit have none: their statement says it all."""
    return find_spec(_view_name(theorem)) is not None


def view(theorem: Theorem) -> ModuleType:
    return import_module(_view_name(theorem))
