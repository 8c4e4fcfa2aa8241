"""Continuous games in TOML."""

from exact.base.errors import InputError, quote
from exact.base.game import SIDES, Game, Raw
from exact.families.continuous.game import ContinuousGame
from exact.formats.json_text import require_keys
from exact.formats.options import ReadOptions
from exact.formats.toml_text import parse_toml

_FOR_SYMBOLS = "a game with symbols needs a [[player]] with a payoff for each player"


def from_toml(text: str, options: ReadOptions = ReadOptions()) -> Game:  # noqa: B008 (it is frozen)
    """A zero-sum game, or one with a `[[player]]` for each player."""
    node = parse_toml(text)
    if "claim" in node:
        raise InputError("this is a claims file, not a game; check it with `exact audit`")
    if node.get("kind", "continuous") != "continuous":
        raise InputError(f'the kind of a game in TOML is "continuous", not {quote(node["kind"])}')
    if "player" in node:
        from exact.families.continuous.general.game import GeneralContinuousGame

        require_keys(node, "the game", ["kind", "player"], ["assume"])
        assume = node.get("assume"), options.assume
        return GeneralContinuousGame(node["player"], assume, options.parameter)
    if "assume" in node:
        raise InputError(_FOR_SYMBOLS)
    require_keys(node, "the game", ["kind", *SIDES, "payoff"], [])
    entries = node["payoff"] if isinstance(node["payoff"], list) else [node["payoff"]]
    pieces = [_piece(entry, f"payoff {number}") for number, entry in enumerate(entries, 1)]
    axes = [_player(node[side], side) for side in SIDES]
    try:
        return ContinuousGame(pieces, *axes)
    except InputError as error:
        if options.assume is None and options.parameter is None:
            raise
        raise InputError(f"{error}; {_FOR_SYMBOLS}") from None


def _formula(node: Raw, place: str) -> Raw:
    if type(node) not in (str, int):
        raise InputError(f"{place} must be a string or a number")
    return node


def _player(node: Raw, side: str) -> tuple[Raw, ...]:
    require_keys(node, side, ["variable", "range"], [])
    if not isinstance(node["variable"], str):
        raise InputError(f"{side}.variable must be a string")
    if not isinstance(node["range"], list) or len(node["range"]) != 2:
        raise InputError(f'{side}.range must be two numbers, such as ["0", "1"]')
    return node["variable"], *(_formula(end, f"each end of {side}.range") for end in node["range"])


def _piece(node: Raw, place: str) -> tuple[Raw, Raw]:
    if isinstance(node, str | int):
        node = {"value": node}
    require_keys(node, place, ["value"], ["when"])
    when = _formula(node["when"], f"{place}: when") if "when" in node else True
    return _formula(node["value"], f"{place}: value"), when
