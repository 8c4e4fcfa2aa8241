"""One module per family of games, each with `solve(game)`: game in, unchecked certificate out."""

from importlib import import_module
from typing import Any

from exact.base.game import Game
from exact.families import module


def solve(game: Game) -> dict[str, Any]:
    certificate: dict[str, Any] = import_module(module(game.family, "solve")).solve(game)
    return certificate
