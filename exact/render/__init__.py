"""Theorems, shown to people and programs. Only fields that the checker accepted are shown.

Each kind of theorem has a view: a module with
- `fields(theorem)`: the result as Python values, by JSON key;
- `summary(theorem)`: the blocks that the terminal, `print` and notebooks show.
"""

from importlib import import_module
from types import ModuleType

from exact.check import Theorem


def view(theorem: Theorem) -> ModuleType:
    """The module named after the game's family for its solution, and else after the claim."""
    name = theorem.game.family if theorem.kind in ("value", "equilibrium") else theorem.kind
    return import_module(f"exact.render.{name.replace('-', '_')}")
