"""A game as the text of a file in another tool's format."""

from collections.abc import Callable
from typing import Any

from exact.base.errors import InputError, Undecided, quote
from exact.base.game import Game
from exact.families.conversions import as_pair, as_polytope, as_table, as_tree
from exact.families.normal_form.files.exported_csv import write_csv
from exact.families.normal_form.files.latex import write_latex
from exact.families.normal_form.files.nfg import write_nfg
from exact.families.normal_form.strategic.game import StrategicGame, SymmetricGame
from exact.families.tree.efg import write_efg

_TABLES = "tables, game trees and the search game"


def _write_mps(game: Any) -> str:
    from exact.families.polytope.mps import write_mps  # loads the LP solver

    return write_mps(game)


def _as_tables(game: Game) -> Game | None:
    if isinstance(game, SymmetricGame):
        return game.in_full()
    return game if isinstance(game, StrategicGame) else as_pair(game)


# The form that each format holds, its writer, and the games that have that form.
FORMATS: dict[str, tuple[Callable[[Game], Game | None], Callable[[Any], str], str]] = {
    "csv": (as_table, write_csv, _TABLES),
    "nfg": (_as_tables, write_nfg, _TABLES),
    "efg": (as_tree, write_efg, _TABLES),
    "mps": (as_polytope, _write_mps, f"polytope games, constant-sum {_TABLES}"),
    "latex": (as_table, write_latex, _TABLES),
}


def write_game(game: Game, to: str) -> str:
    """The game in a format, after any conversion that keeps its value."""
    if to not in FORMATS:
        raise InputError(f"the format {quote(to)} is not one of: {', '.join(FORMATS)}")
    convert, write, games = FORMATS[to]
    converted = convert(game)
    if converted is None:
        raise Undecided(_refusal(game, to, games))
    return write(converted)


def _refusal(game: Game, to: str, games: str) -> str:
    if game.family in ("strategic", "symmetric"):
        return f"a table of {game.player_count} players can be written only as nfg, not {to}"
    if game.family in ("parametric", "symbolic"):
        return "a game is written only in numbers; give each symbol one with --parameter"
    subject = "a general-sum game" if game.family == "bimatrix" else "this kind of game"
    advice = "; to write its solution, export a certificate from `solve`" if to == "latex" else ""
    return f"{subject} cannot be written as {to}, which is for {games}{advice}"
