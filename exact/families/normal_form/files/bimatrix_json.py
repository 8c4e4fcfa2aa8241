"""A general-sum game in JSON: a table for each player, or one table of pairs."""

from exact.base.game import Document, Game
from exact.families.normal_form.bimatrix.game import two_player_game
from exact.families.normal_form.files.nested import pairs_game
from exact.formats.json_text import require_keys


def from_json(node: Document) -> Game:
    """The game of a JSON object of the kind "bimatrix"."""
    tables = ["payoffs"] if "payoffs" in node else ["row_payoffs", "column_payoffs"]
    require_keys(node, "the game", tables, ["kind", "row_labels", "column_labels"])
    labels = node.get("row_labels"), node.get("column_labels")
    if "payoffs" in node:
        return pairs_game(node["payoffs"], *labels)
    return two_player_game(node["row_payoffs"], node["column_payoffs"], *labels)
