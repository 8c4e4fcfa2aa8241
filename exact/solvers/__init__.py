"""One module per family of games, each with `solve(game)`: game in, unchecked certificate out."""

from importlib import import_module
from typing import Any

from exact.games.base import Game


def solve(game: Game) -> dict[str, Any]:
    certificate: dict[str, Any] = import_module(f"exact.solvers.{game.family}").solve(game)
    return certificate
