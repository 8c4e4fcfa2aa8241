"""The value of a matrix game, in Lean."""

from typing import Any

from exact.base.game import OTHER, SIDES
from exact.base.rationals import brief, text
from exact.check import Theorem
from exact.render.lean.limits import MAX_CELLS, MAX_STRATEGIES, require_at_most, require_short
from exact.render.lean.text import assemble, comment, list_literal, mix, packed, part


def source(theorem: Theorem) -> str:
    game = theorem.game
    sizes = {side: game.table.size(side) for side in SIDES}
    cells = sizes["row"] * sizes["column"]
    require_at_most(MAX_CELLS, cells, "cells")
    require_at_most(MAX_STRATEGIES, max(sizes.values()), "strategies a player")
    require_short(cells, max(game.table.largest, game.table.denominator))
    high, low = game.maximiser, OTHER[game.maximiser]
    fields = {
        "value": text(theorem.value),
        "brief": brief(theorem.value),
        "maximiser": high,
        "minimiser": low,
        "maximiser_moves": sizes[high],
        "minimiser_moves": sizes[low],
        "moves": "i j" if high == "row" else "j i",
    }
    if game.numfield is None:
        rules = part("table", table=_table(game), **fields)
        proof = part("table_proof", **_packing(game.table), **fields)
    else:
        rules, proof = part("numfield", k=text(game.numfield), **fields), part("numfield_proof")
    strategies = (
        mix(side, "Nat", ((p, i, _label(game, side, i)) for i, p in enumerate(theorem.facts[side])))
        for side in SIDES
    )
    return assemble(rules, strategies, proof)


def _label(game: Any, side: str, index: int) -> str:
    return comment(game.labels[side][index]) if side in game.labels else ""


def _table(game: Any) -> str:
    """A definition for each row, because Lean is slow to read long nested lists."""
    rows, columns = (range(game.table.size(side)) for side in SIDES)
    lines = [
        f"noncomputable def row{i} : List Rat :={_label(game, 'row', i)}\n"
        + list_literal(text(game.table.entry(i, j)) for j in columns)
        for i in rows
    ]
    heading = [comment(*game.labels["column"])] if "column" in game.labels else []
    return "\n".join(
        [*heading, *lines, "noncomputable def table :=", list_literal(f"row{i}" for i in rows)]
    )


def _packing(table: Any) -> dict[str, object]:
    bits = table.largest.bit_length() + 1
    return {
        "packed": packed([entry + table.largest for row in table.rows for entry in row], bits),
        "bits": bits,
        "offset": text(table.largest),
        "denominator": text(table.denominator),
        "rows": table.size("row"),
        "columns": table.size("column"),
    }
