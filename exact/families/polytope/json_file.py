"""A polytope game in JSON."""

import re
from typing import Any

from exact.base.errors import InputError, quote
from exact.base.game import Document
from exact.families.polytope.game import PolytopeGame
from exact.formats.json_text import require_keys

_INDEX = re.compile(r"([0-9]{1,18})(?:\.0*)?")  # an array of triples has float indices


def from_json(node: Document) -> PolytopeGame:
    """The game of a JSON object with the keys A, B, b, C and c."""
    require_keys(node, "the game", list("ABbCc"), ["kind", "row_labels", "column_labels"])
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
        place = entry[:-1] if isinstance(entry, list) else []
        indices = [_INDEX.fullmatch(str(index)) for index in place]
        if len(indices) != 2 or not all(indices):
            raise InputError(
                f"{name}: the entry {quote(entry)} is not [row, column, number], "
                "with the row and column counted from 0"
            )
        i, j = (int(index[1]) for index in indices if index)
        if (i, j) in matrix:
            raise InputError(f"{name}: row {i}, column {j} is given twice")
        matrix[i, j] = entry[2]
    return matrix
