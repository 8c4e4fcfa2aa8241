"""The keys that claims about every family share: strategies, payoffs and the concept."""

from collections.abc import Collection, Mapping

from exact.base.errors import InputError, quote
from exact.base.game import SIDES, Raw
from exact.claims.labels import by_name, split_list, unbracketed
from exact.claims.printed import Printed, read_printed
from exact.formats.json_text import require_keys

Fields = Mapping[str, Raw]

# The solution concepts, each with the games that have it.
CONCEPTS = {
    "nash": "every game",
    "pure": "tables and game trees",
    "perfect": "two-player tables",
    "ess": "symmetric two-player tables",
    "subgame-perfect": "game trees, state graphs and repeated games",
    "sequential": "game trees",
    "correlated": "tables",
    "commitment": "two-player tables",
}


def player_key(player: int, players: int) -> str:
    """The key under which a player's strategy is given, for a message."""
    return SIDES[player] if players == 2 else f"player {player + 1}"


def player_title(player: int, players: int) -> str:
    """The player, for a reader."""
    return f"the {SIDES[player]} player" if players == 2 else f"player {player + 1}"


def require_claim_keys(fields: Fields, claim: str, keys: Collection[str]) -> None:
    """Refuse any other key. Two may have been given as flags, and are refused as such."""
    if "partial" in fields and "partial" not in keys:
        raise InputError(f"{claim} takes no --partial here; leave it out, and give any mix whole")
    if "concept" in fields and "concept" not in keys:
        raise InputError(f"{claim} takes no --concept here; leave it out")
    require_keys(fields, claim, [], keys)


def given_strategies(fields: Fields, players: int) -> dict[int, Raw]:
    """By player, from `row` and `column` or from the list `strategies`."""
    sides = {k: fields[side] for k, side in enumerate(SIDES) if side in fields}
    listed = fields.get("strategies", ())
    if not isinstance(listed, list | tuple) or len(listed) > players or (listed and sides):
        raise InputError(
            f"give 'strategies', a list with one for each of the {players} players"
            + ("; or row and column" if players == 2 else "")
        )
    if sides and (players > 2 or max(sides) >= players):
        raise InputError("row and column are for two players; give --strategy for each player")
    return sides or {k: raw for k, raw in enumerate(listed) if raw is not None}


def claimed_payoffs(fields: Fields) -> Raw:
    """Whichever of `value` and `payoffs` the claim has, as it stands; or None."""
    if "value" in fields and "payoffs" in fields:
        raise InputError("give 'value' or 'payoffs', not both")
    return fields.get("value", fields.get("payoffs"))


def given_payoffs(fields: Fields, players: int, may_be_first: bool = False) -> list[Printed]:
    """One for each player, from `payoffs` or `value`; or none; or just the first player's."""
    return list(map(read_printed, listed_payoffs(fields, players, may_be_first)))


def listed_payoffs(fields: Fields, players: int, may_be_first: bool = False) -> list[Raw]:
    """The same, still unread."""
    if (raw := claimed_payoffs(fields)) is None:
        return []
    return split_payoffs(raw, players, may_be_first)


def read_payoffs(raw: Raw, players: int, may_be_first: bool = False) -> list[Printed]:
    """Printed payoffs, from one text or from a list."""
    return list(map(read_printed, split_payoffs(raw, players, may_be_first)))


def split_payoffs(raw: Raw, players: int, may_be_first: bool = False) -> list[Raw]:
    """Each player's payoff, still unread."""
    items = raw
    if isinstance(raw, Mapping):
        items = by_name(raw, [player_key(k, players) for k in range(players)])
    elif not isinstance(raw, list | tuple):
        items = split_list(unbracketed(raw)) if isinstance(raw, str) else [raw]
    is_complete = len(items) == players or (may_be_first and len(items) == 1)
    if not is_complete or any(item is None for item in items):
        wanted = f"a payoff for each of the {players} players"
        if players == 2:
            wanted += ", the row player's and the column player's, as in 3,1"
        raise InputError(f"give {wanted}, not {quote(raw)}")
    return list(items)


def given_concept(fields: Fields) -> str:
    """The concept that a claim names. Beliefs imply a sequential equilibrium."""
    concept = fields.get("concept", "sequential" if "beliefs" in fields else "nash")
    if not isinstance(concept, str) or concept not in CONCEPTS:
        raise InputError(f"the concept is one of {', '.join(CONCEPTS)}, not {quote(concept)}")
    if "beliefs" in fields and concept != "sequential":
        raise InputError(f"beliefs belong to the concept 'sequential', not {concept!r}")
    return concept


def dynamic_concept(fields: Fields) -> str:
    """For play on states: Nash's, from the start; or subgame-perfect, from every state."""
    if (concept := given_concept(fields)) not in ("nash", "subgame-perfect"):
        raise wrong_concept(concept)
    return concept


def wrong_concept(concept: str) -> InputError:
    """The error that says which games a concept is for."""
    return InputError(f"the concept {concept!r} is for {CONCEPTS[concept]}")
