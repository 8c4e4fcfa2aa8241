"""Poker in TOML."""

from exact.base.errors import InputError, quote
from exact.base.game import Game
from exact.families.poker.game import PokerGame
from exact.formats.json_text import require_keys
from exact.formats.toml_text import parse_toml


def from_toml(text: str) -> Game:
    """The game of a file whose kind is "poker"."""
    node = parse_toml(text)
    require_keys(node, "the game", ["kind", "betting"], ["antes"])
    if node["kind"] != "poker":
        raise InputError(f'the kind of a game with betting is "poker", not {quote(node["kind"])}')
    return PokerGame(node["betting"], node.get("antes", (1, 1)))
