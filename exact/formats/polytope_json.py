"""A polytope game in JSON."""

from typing import Any

from exact.errors import InputError, quote
from exact.formats.json_text import require_keys
from exact.games.polytope import PolytopeGame


def from_json(node: dict[str, Any]) -> PolytopeGame:
    require_keys(node, "the game", ["kind", *"ABbCc"], ["row_labels", "column_labels"])
    A, B, C = (_matrix(node[name], name) for name in "ABC")
    labels = node.get("row_labels"), node.get("column_labels")
    return PolytopeGame(A, B, node["b"], C, node["c"], *labels)


def _matrix(node: Any, name: str) -> Any:
    """A list of rows, or {"entries": [[row, column, number], ...]}."""
    if not isinstance(node, dict):
        return node
    require_keys(node, name, ["entries"], [])
    if not isinstance(node["entries"], list):
        raise InputError(f"{name}: the entries must be a list")
    matrix = {}
    for entry in node["entries"]:
        if not isinstance(entry, list) or list(map(type, entry[:-1])) != [int, int]:
            raise InputError(f"{name}: the entry {quote(entry)} is not [row, column, number]")
        i, j, number = entry
        if (i, j) in matrix:
            raise InputError(f"{name}: row {i}, column {j} is given twice")
        matrix[i, j] = number
    return matrix
