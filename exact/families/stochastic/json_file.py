"""A stochastic game in JSON."""

from exact.base.game import Document
from exact.families.stochastic.game import StochasticGame
from exact.formats.json_text import require_keys


def from_json(node: Document) -> StochasticGame:
    require_keys(node, "the game", ["start", "states"], ["kind", "discount"])
    return StochasticGame(node["states"], node["start"], discount=node.get("discount", 1))
