"""pygambit's games and profiles. Games come through Gambit's files, which keep numbers exact."""

from exact.base.errors import InputError, located
from exact.base.game import Game, Raw
from exact.families.table.files.nfg import read_nfg
from exact.families.tree.efg import read_efg
from exact.families.tree.game import GameTree


def convert(source: Raw) -> Game:
    with located("the pygambit game"):
        return read_efg(source.to_efg()) if source.is_tree else read_nfg(source.to_nfg())


def read_profile(game: Game, player: int, profile: Raw) -> Raw:
    players = list(profile.game.players)
    if len(players) != game.seats:
        raise InputError(f"the profile has {len(players)} players, and the game {game.seats}")
    if not isinstance(game, GameTree):
        mixed = profile.as_strategy() if hasattr(profile, "as_strategy") else profile
        return [mixed[strategy] for strategy in players[player].strategies]
    if not profile.game.is_tree:
        raise InputError("the profile is of a table, and the game is a tree")
    behaviour = profile.as_behavior() if hasattr(profile, "as_behavior") else profile
    sets = _sets_in_preorder(profile.game, players[player])
    return [[behaviour[action] for action in each.actions] for each in sets]


def read_strategy(game: Game, player: int, strategy: Raw) -> Raw:
    if (owner := list(strategy.profile.game.players).index(strategy.player)) != player:
        raise InputError(f"player {owner + 1}'s strategy is given for player {player + 1}")
    return read_profile(game, player, strategy.profile)


def _sets_in_preorder(source: Raw, player: Raw) -> list[Raw]:
    found: dict[Raw, None] = {}
    pending = [source.root]
    while pending:
        if not (node := pending.pop()).is_terminal:
            if node.player == player:
                found[node.infoset] = None
            pending += reversed(list(node.children))
    return list(found)
