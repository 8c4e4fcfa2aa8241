"""A matrix game in JSON."""

from typing import Any

from exact.errors import InputError
from exact.formats import bimatrix_json
from exact.formats.json_text import require_keys
from exact.formats.nested import nested_game
from exact.games.base import Game
from exact.games.bimatrix import two_player_game, with_maximiser
from exact.games.matrix import MatrixGame
from exact.rationals import to_rational

_ADVICE = (
    'write {"row_payoffs": A, "column_payoffs": B} for two tables, '
    'or {"kind": "bimatrix", "payoffs": ...} for pairs'
)


def from_json(node: dict[str, Any]) -> Game:
    if "row_payoffs" in node or "column_payoffs" in node:
        return bimatrix_json.from_json(node)
    if "data" in node:  # as pandas writes it with orient="split"
        require_keys(node, "the game", ["data"], ["index", "columns"])
        return nested_game(node["data"], _ADVICE, node.get("index"), node.get("columns"))
    optional = ["kind", "row_labels", "column_labels", "payoffs_for", "constant_sum"]
    require_keys(node, "the game", ["payoffs"], optional)
    labels = node.get("row_labels"), node.get("column_labels")
    game = nested_game(node["payoffs"], _ADVICE, *labels)
    if "constant_sum" in node:  # as in the `game` of a certificate
        if type(game) is not MatrixGame:
            raise InputError("constant_sum goes with one table of payoffs, not with pairs")
        total = to_rational(node["constant_sum"])
        rest = [[total - entry for entry in row] for row in game.payoffs]
        game = two_player_game(game.payoffs, rest, *labels)
    return with_maximiser(game, node.get("payoffs_for", "row"), "payoffs_for")
