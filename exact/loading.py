"""Whatever a user calls a game, as a game object."""

import difflib
import os
from typing import Any

from exact.errors import InputError, quote
from exact.formats.options import ReadOptions
from exact.formats.reader import read_file
from exact.games.base import Game
from exact.games.builtins import BUILTINS, builtin_game, find_builtin
from exact.games.matrix import MatrixGame


def load_game(source: Any, options: ReadOptions) -> Game:
    game = _find_game(source, options)
    if options.payoffs_for in (None, getattr(game, "payoffs_for", "row")):
        return game
    if not isinstance(game, MatrixGame) or (isinstance(source, str) and find_builtin(source)):
        raise InputError(
            "--payoffs-for says whose payoffs a zero-sum table holds; this game's rules settle that"
        )
    labels = game.row_labels, game.column_labels
    return MatrixGame(game.payoffs, *labels, payoffs_for=str(options.payoffs_for))


def _find_game(source: Any, options: ReadOptions) -> Game:
    if isinstance(source, Game):
        return source
    if isinstance(source, str):
        if game := builtin_game(source):
            return game
        if source != "-" and not os.path.exists(source):
            names = {builtin.name: builtin.usage for builtin in BUILTINS}
            close = difflib.get_close_matches(source.partition(":")[0], names, n=1, cutoff=0.7)
            advice = f"did you mean {names[close[0]]}?" if close else "`exact games` lists those"
            shown = source if source.isprintable() else quote(source)
            raise InputError(f"{shown} is neither a file nor a built-in game; {advice}")
    if isinstance(source, str | os.PathLike):
        return read_file(source, options)
    return MatrixGame(source)
