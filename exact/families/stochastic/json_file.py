"""A stochastic game in JSON."""

from functools import partial

from exact.base.game import Document, Game
from exact.families.stochastic.game import StochasticGame
from exact.families.stochastic.tables import read_states
from exact.formats.json_text import require_keys


def from_json(node: Document, floats: bool | None = None) -> Game:
    """The game of a JSON object with `start` and `states`."""
    require_keys(node, "the game", ["start", "states"], ["kind", "discount", "objective"])
    read = partial(read_states, node["states"], node["start"], floats)
    return StochasticGame._read(read, node.get("discount", 1), node.get("objective", "total"))
