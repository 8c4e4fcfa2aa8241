"""A stochastic game in JSON."""

from exact.base.game import Document
from exact.families.stochastic.game import StochasticGame
from exact.families.stochastic.tables import read_states
from exact.formats.json_text import require_keys


def from_json(node: Document, floats: bool | None = None) -> StochasticGame:
    require_keys(node, "the game", ["start", "states"], ["kind", "discount"])
    return StochasticGame._of(
        *read_states(node["states"], node["start"], floats), node.get("discount", 1)
    )
