"""pygambit's games and profiles, in versions 16 and 17.

Games come through Gambit's files, which keep numbers exact.
"""

from contextlib import suppress

from exact.base.errors import InputError, located
from exact.base.game import Game, Raw
from exact.families.normal_form.files.nfg import read_nfg
from exact.families.tree.efg import read_efg
from exact.families.tree.game import GameTree
from exact.formats.doubles import NoisyDigits


def convert(source: Raw) -> Game:
    """By way of Gambit's own file formats, which keep every digit."""
    # Gambit keeps a float as its shortest decimal, and noise in an object is never refused.
    read, text = (read_efg, source.to_efg()) if _is_tree(source) else (read_nfg, source.to_nfg())
    with located("the pygambit game"):
        with suppress(NoisyDigits):
            return read(text)
        return read(text, floats=False)


def _is_tree(source: Raw) -> bool:
    return bool(getattr(source, "is_tree", hasattr(source, "get_infosets")))


def read_profile(game: Game, player: int, profile: Raw) -> Raw:
    """One player's strategy in a mixed or a behaviour profile."""
    players = list(profile.game.players)
    if len(players) != game.player_count:
        raise InputError(
            f"the profile has {len(players)} players, and the game {game.player_count}"
        )
    if not isinstance(game, GameTree):
        mixed = profile.as_strategy() if hasattr(profile, "as_strategy") else profile
        return [chance for _, chance in mixed[players[player]]]
    if not _is_tree(profile.game):
        raise InputError("the profile is of a table, and the game is a tree")
    if not hasattr(profile, "as_behavior"):
        return _mixes(profile, players[player])
    # Gambit leaves zeros at the sets that the strategy avoids, or that chance rules out.
    mixes, is_reached = list[Raw](), [True]
    given = _mixes(profile.as_behavior(), players[player])
    for mix, before in zip(given, game.sequences[player].before, strict=False):
        if not any(mix) and is_reached[before]:
            mix = [1, *mix[1:]]
        mixes.append(mix if any(mix) else None)
        is_reached += [is_reached[before] and chance > 0 for chance in mix]
    return mixes + given[len(mixes) :]


def read_strategy(game: Game, player: int, strategy: Raw) -> Raw:
    """One player's part of a profile. From version 17, a part does not know its profile."""
    if not hasattr(strategy, "profile"):
        if isinstance(game, GameTree) == (type(strategy).__name__ == "MixedStrategy"):
            raise InputError(
                "this part of a profile is of another form of the game; give all of it"
            )
        is_tree = isinstance(game, GameTree)
        return [[p for _, p in part] if is_tree else part for _, part in strategy]
    if (owner := list(strategy.profile.game.players).index(strategy.player)) != player:
        raise InputError(f"player {owner + 1}'s strategy is given for player {player + 1}")
    return read_profile(game, player, strategy.profile)


def _mixes(behaviour: Raw, player: Raw) -> list[list[Raw]]:
    """The probabilities at each of the player's sets, in preorder."""
    if not hasattr(behaviour.game, "root"):  # from version 17, that is Gambit's own order
        return [[chance for _, chance in mix] for _, mix in behaviour[player]]
    found: dict[Raw, None] = {}
    pending = [behaviour.game.root]
    while pending:
        node = pending.pop()
        if not node.is_terminal:
            if node.player == player:
                found[node.infoset] = None
            pending += reversed(list(node.children))
    return [[behaviour[action] for action in each.actions] for each in found]
