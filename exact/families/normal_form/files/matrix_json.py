"""A matrix game in JSON."""

from fractions import Fraction

from exact.base.errors import InputError
from exact.base.game import Document, Game
from exact.base.rationals import to_rational
from exact.families.normal_form.bimatrix.game import two_player_game, with_maximiser
from exact.families.normal_form.files import bimatrix_json
from exact.families.normal_form.files.nested import nested_game
from exact.families.normal_form.matrix.game import MatrixGame
from exact.formats.json_text import require_keys

_ADVICE = 'write {"row_payoffs": A, "column_payoffs": B} for two tables, or add --pairs'


def from_json(node: Document) -> Game:
    """The game of a JSON object of payoffs, or of pandas's "split" layout."""
    if "row_payoffs" in node or "column_payoffs" in node:
        return bimatrix_json.from_json(node)
    if "data" in node:  # as pandas writes it with orient="split"
        require_keys(node, "the game", ["data"], ["index", "columns"])
        return nested_game(node["data"], _ADVICE, node.get("index"), node.get("columns"))
    optional = ["kind", "row_labels", "column_labels", "payoffs_for", "constant_sum"]
    require_keys(node, "the game", ["payoffs"], [*optional, "denominator"])
    labels = node.get("row_labels"), node.get("column_labels")
    game = nested_game(node["payoffs"], _ADVICE, *labels)
    if "denominator" in node:  # as in the `game` of a large certificate
        if type(game) is not MatrixGame or (below := to_rational(node["denominator"])) <= 0:
            raise InputError("denominator is a positive number, and goes with one table of payoffs")
        game = MatrixGame([[Fraction(a, below) for a in row] for row in game.payoffs], *labels)
    if "constant_sum" in node:  # as in the `game` of a certificate
        if type(game) is not MatrixGame:
            raise InputError("constant_sum goes with one table of payoffs, not with pairs")
        total = to_rational(node["constant_sum"])
        rest = [[total - entry for entry in row] for row in game.payoffs]
        game = two_player_game(game.payoffs, rest, *labels)
    return with_maximiser(game, node.get("payoffs_for", "row"), "payoffs_for")
