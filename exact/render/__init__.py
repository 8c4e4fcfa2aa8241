"""Theorems, shown to people and programs. Only fields that the checker accepted are shown.

Each kind of theorem has a view: a module with
- `fields(theorem)`: the result as Python values, by JSON key;
- `summary(theorem)`: the blocks that the terminal, `print` and notebooks show.
"""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from exact.check import Theorem
from exact.families import module


def _view_name(theorem: Theorem) -> str:
    """Named after the game's family for its solution, and else after the claim."""
    lists = {
        "optimal-sets": "optimal_sets_view",
        "equilibria": "list_view",
        "some-equilibria": "partial_list_view",
    }
    job = "view" if theorem.kind in ("value", "equilibrium") else lists.get(theorem.kind, "none")
    return module(theorem.game.family, job)


def has_view(theorem: Theorem) -> bool:
    """Most certificates of an audit have none: their statement says it all."""
    return find_spec(_view_name(theorem)) is not None


def view(theorem: Theorem) -> ModuleType:
    return import_module(_view_name(theorem))
