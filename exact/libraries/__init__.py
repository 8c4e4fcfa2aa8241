"""Other libraries' games and policies. They are known by their classes, so none is imported."""

from collections.abc import Mapping

from exact.base.errors import InputError, quote
from exact.base.game import SIDES, Game, Raw
from exact.claims.containers import plain_data
from exact.families.tree.game import GameTree
from exact.libraries import gambit, openspiel
from exact.libraries.tables import table_game


def _is(thing: Raw, package: str, *names: str) -> bool:
    kinds = type(thing).__mro__
    return any(k.__name__ in names and k.__module__.partition(".")[0] == package for k in kinds)


def foreign_game(source: Raw) -> Game | None:
    """Ours for another library's game, or None for any other object."""
    if isinstance(source, str):
        return openspiel.load(source.partition(":")[2]) if openspiel.is_name(source) else None
    if _is(source, "pyspiel", "Game"):
        return openspiel.convert(source)
    if _is(source, "pygambit", "Game"):
        return gambit.convert(source)
    if _is(source, "quantecon", "NormalFormGame"):
        # Its pure strategies are positions from 0, which must not be read as our labels from 1.
        labels = [list(map(str, range(size))) for size in source.nums_actions]
        cells = source.payoff_profile_array
        return table_game([cells[..., player] for player in range(source.N)], labels)
    if hasattr(source, "payoff_matrices"):  # Nashpy's
        return table_game(source.payoff_matrices, [None, None])
    return None


def _is_profile(raw: Raw) -> bool:
    return _is(raw, "pygambit", "MixedStrategyProfile", "MixedBehaviorProfile")


def own_strategy(game: Game, player: int, raw: Raw) -> Raw:
    """One player's strategy as our readers take it. `raw` may be a policy for all the players."""
    if hasattr(raw, "action_probabilities"):
        return openspiel.read_policy(game, player, raw)
    if _is_profile(raw):
        return gambit.read_profile(game, player, raw)
    if _is(raw, "pygambit", "MixedStrategy", "MixedBehavior"):
        return gambit.read_strategy(game, player, raw)
    raw = plain_data(raw)
    return openspiel.with_names(game, player, raw) if isinstance(raw, Mapping) else raw


def policy_strategies(game: Game, policy: Raw) -> list[Raw]:
    """A strategy for each player that the policy covers."""
    if hasattr(policy, "action_probabilities") or _is_profile(policy):
        policy = [policy] * game.player_count
    elif isinstance(policy, Mapping) and (names := _set_names(game)):
        policy = _by_player(names, policy)
    elif _is(policy, "exact", "Equilibrium", "Solution"):
        policy = policy.strategies if hasattr(policy, "strategies") else policy[:2]
    elif hasattr(policy, "tolist") and not hasattr(policy, "iloc"):
        policy = plain_data(policy)
    if not isinstance(policy, list | tuple):
        advice = "a list with a strategy for each player, an OpenSpiel policy or a pygambit profile"
        if hasattr(policy, "average_policy"):
            advice = "a policy, such as this solver's average_policy()"
        elif hasattr(policy, "equilibria") or hasattr(policy, "__next__"):
            advice = "one equilibrium at a time"
        raise InputError(f"the strategies must be {advice}, not {quote(policy)}")
    return [
        own_strategy(game, k, raw) if k < game.player_count else raw for k, raw in enumerate(policy)
    ]


def own_fields(game: Game, fields: Mapping[str, Raw]) -> dict[str, Raw]:
    """A claim's keys, with its strategies as our readers take them."""
    read = {
        key: raw if key in (*SIDES, "strategies") else plain_data(raw)
        for key, raw in fields.items()
    }
    if "strategies" in fields:
        read["strategies"] = policy_strategies(game, fields["strategies"])
    sides = enumerate(SIDES[: game.player_count])
    return read | {side: own_strategy(game, k, fields[side]) for k, side in sides if side in fields}


def _set_names(game: Game) -> list[set[str]]:
    if origin := openspiel.origin(game):
        return list(map(set, origin))
    return [{each.name for each in own} for own in game.sets] if isinstance(game, GameTree) else []


def _by_player(names: list[set[str]], policy: Mapping[Raw, Raw]) -> list[dict[Raw, Raw]]:
    """Split one dict of all the information sets."""
    strategies: list[dict[Raw, Raw]] = [{} for _ in names]
    for name, mix in policy.items():
        owners = [player for player, own in enumerate(names) if str(name) in own]
        if len(owners) != 1:
            whose = "several players have" if owners else "no player has"
            raise InputError(
                f"{whose} the information set {quote(name)}; "
                "give a list with a strategy for each player"
            )
        strategies[owners[0]][name] = mix
    return strategies
