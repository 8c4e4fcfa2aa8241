"""The value of a matrix game, in Lean."""

from typing import Any

from exact.check import Theorem
from exact.errors import Undecided
from exact.games.base import OTHER, SIDES
from exact.rationals import brief, text
from exact.render.lean.text import assemble, comment, list_literal, mix, part

MAX_STRATEGIES = 200


def source(theorem: Theorem) -> str:
    game = theorem.game
    sizes = {side: game.table.size(side) for side in SIDES}
    if max(sizes.values()) > MAX_STRATEGIES:
        raise Undecided(
            f"Lean export is limited to {MAX_STRATEGIES} strategies a player, "
            f"and this game is {sizes['row']:,}×{sizes['column']:,}"
        )
    fields = {
        "value": text(theorem.value),
        "maximiser": game.maximiser,
        "minimiser": OTHER[game.maximiser],
        "maximiser_moves": sizes[game.maximiser],
        "minimiser_moves": sizes[OTHER[game.maximiser]],
    }
    if game.numfield is None:
        moves = "i j" if game.maximiser == "row" else "j i"
        names = list_literal(f"row{i}" for i in range(sizes["row"]))
        rules = part("table", moves=moves, rows=_rows(game), table=names, **fields)
    else:
        rules = part("numfield", k=text(game.numfield), brief=brief(theorem.value), **fields)
    strategies = (
        mix(side, "Nat", ((p, i, _label(game, side, i)) for i, p in enumerate(theorem.facts[side])))
        for side in SIDES
    )
    return assemble(rules, strategies, part("matrix_proof", **fields))


def _label(game: Any, side: str, index: int) -> str:
    return comment(game.labels[side][index]) if side in game.labels else ""


def _rows(game: Any) -> str:
    columns = range(game.table.size("column"))
    return "\n".join(
        f"def row{i} : List Rat :={_label(game, 'row', i)}\n"
        + list_literal(text(game.table.entry(i, j)) for j in columns)
        for i in range(game.table.size("row"))
    )
