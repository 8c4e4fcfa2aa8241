"""The value of a matrix game, in Lean."""

from exact.base.game import SIDES
from exact.base.rationals import brief, text
from exact.check import Theorem
from exact.check.games.normal_form.matrix import Matrix
from exact.check.games.normal_form.table import Table
from exact.check.lemmas.zero_sum import Optimum
from exact.render.lean.limits import MAX_CELLS, MAX_STRATEGIES, require_at_most, require_short
from exact.render.lean.text import assemble, comment, list_literal, mix, packed, part


def source(theorem: Theorem) -> str:
    """A Lean file with the table, the strategies, and the proof of the value."""
    game, optimum = theorem.game_as(Matrix), theorem.facts_as(Optimum)
    sizes = game.table.shape
    cells = sizes[0] * sizes[1]
    require_at_most(MAX_CELLS, cells, "cells")
    require_at_most(MAX_STRATEGIES, max(sizes), "strategies a player")
    require_short(cells, max(game.table.largest, game.table.denominator))
    high, low = game.maximiser, 1 - game.maximiser
    fields = {
        "value": text(optimum.value),
        "brief": brief(optimum.value),
        "maximiser": SIDES[high],
        "minimiser": SIDES[low],
        "maximiser_moves": sizes[high],
        "minimiser_moves": sizes[low],
        "moves": "j i" if high else "i j",
    }
    if game.numfield is None:
        rules = part("table", table=_table(game), **fields)
        proof = part("table_proof", **_packing(game.table), **fields)
    else:
        rules, proof = part("numfield", k=text(game.numfield), **fields), part("numfield_proof")
    strategies = (
        mix(side, "Nat", ((p, i, _label(game, k, i)) for i, p in enumerate(optimum.strategies[k])))
        for k, side in enumerate(SIDES)
    )
    return assemble(rules, strategies, proof)


def _label(game: Matrix, player: int, index: int) -> str:
    names = game.labels[player]
    return comment(names[index]) if names else ""


def _table(game: Matrix) -> str:
    """A definition for each row, because Lean is slow to read long nested lists."""
    rows, columns = map(range, game.table.shape)
    lines = [
        f"noncomputable def row{i} : List Rat :={_label(game, 0, i)}\n"
        + list_literal(text(game.table.entry(i, j)) for j in columns)
        for i in rows
    ]
    names = game.labels[1]
    heading = [comment(*names)] if names else []
    return "\n".join(
        [*heading, *lines, "noncomputable def table :=", list_literal(f"row{i}" for i in rows)]
    )


def _packing(table: Table) -> dict[str, object]:
    bits = table.largest.bit_length() + 1
    return {
        "packed": packed([entry + table.largest for row in table.rows for entry in row], bits),
        "bits": bits,
        "offset": text(table.largest),
        "denominator": text(table.denominator),
        "rows": table.shape[0],
        "columns": table.shape[1],
    }
