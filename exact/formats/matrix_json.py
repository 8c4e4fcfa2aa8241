"""A matrix game in JSON."""

from typing import Any

from exact.formats.json_text import require_keys
from exact.games.matrix import MatrixGame


def from_json(node: dict[str, Any]) -> MatrixGame:
    if "data" in node:  # as pandas writes it with orient="split"
        require_keys(node, "the game", ["data"], ["index", "columns"])
        return MatrixGame(node["data"], node.get("index"), node.get("columns"))
    optional = ["kind", "row_labels", "column_labels", "payoffs_for"]
    require_keys(node, "the game", ["payoffs"], optional)
    return MatrixGame(
        node["payoffs"],
        node.get("row_labels"),
        node.get("column_labels"),
        payoffs_for=node.get("payoffs_for", "row"),
    )
