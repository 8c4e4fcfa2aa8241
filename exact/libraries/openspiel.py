"""OpenSpiel's games and policies, found by walking the states so that their own names are kept."""

import difflib
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from importlib import import_module
from numbers import Integral
from typing import NamedTuple

from exact.base.errors import InputError, Undecided, located, quote
from exact.base.game import Game, Raw
from exact.families.normal_form.strategic.game import require_shape
from exact.families.tree.game import Chance, Decision, GameTree
from exact.families.tree.nodes import distinct_names
from exact.libraries.openspiel_size import after, require_few_nodes
from exact.libraries.tables import table_game


class InformationState(NamedTuple):
    """One state of an information set, its string, and its actions' names by number."""

    state: Raw  # one of its states, to ask a policy about
    key: str  # OpenSpiel's name, which several histories may share where nothing is hidden
    actions: dict[int, str]  # names, by OpenSpiel's number


Origin = list[dict[str, InformationState]]  # by player and name, in order of first appearance


def is_name(source: str) -> bool:
    """Is this `openspiel:NAME`?"""
    return source.lower().startswith("openspiel:")


def load(name: str) -> Game:
    """The game that OpenSpiel registers under this name."""
    try:
        import pyspiel
    except ImportError:
        raise InputError(
            "openspiel:NAME needs OpenSpiel; install the openspiel extra, or pip install open_spiel"
        ) from None
    if name.strip().startswith("python_"):
        with suppress(ImportError):  # the message below then says that there is no such game
            import_module("open_spiel.python.games")  # which registers them
    # OpenSpiel's own complaint about an unknown name prints every game that it has.
    if (stem := name.partition("(")[0].strip()) not in (known := pyspiel.registered_names()):
        close = difflib.get_close_matches(stem[:100], known, n=1, cutoff=0.5)
        advice = f"did you mean {close[0]}?" if close else "write one such as openspiel:kuhn_poker"
        raise InputError(f"OpenSpiel has no game {quote(stem)}; {advice}")
    try:
        source = pyspiel.load_game(name.strip())
    except (RuntimeError, ValueError, IndexError) as error:
        raise InputError(f"OpenSpiel cannot load {quote(name)}: {_first_line(error)}") from None
    return convert(source)


def convert(source: Raw) -> Game:
    """A table for a game of one simultaneous move, and else a tree."""
    kind, walk = source.get_type(), _Walk(source)
    with located(f"OpenSpiel's {kind.short_name}"):
        if kind.dynamics.name == "MEAN_FIELD" or kind.chance_mode.name == "SAMPLED_STOCHASTIC":
            raise Undecided("it does not list its players' and chance's moves, so it has no tree")
        if not kind.provides_information_state_string and not walk.is_perfect:
            raise Undecided("it hides information, and does not name its information states")
        try:
            start = source.new_initial_state()
            is_table = kind.information.name == "ONE_SHOT" and start.is_simultaneous_node()
            game = walk.table(start) if is_table else walk.tree(start)
        except RuntimeError as error:
            raise InputError(_first_line(error)) from None
    game._set(_openspiel=walk.origin)
    return game


def origin(game: Game) -> Origin | None:
    """The information states that a game was built from, if it is OpenSpiel's."""
    return getattr(game, "_openspiel", None)


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0][:200]


@lru_cache(1000)
def _whole(*returns: float) -> Raw:
    """Whole payoffs as integers, which are read far faster; in a zero-sum game, only the first."""
    if not all(payoff.is_integer() and abs(payoff) < 2**53 for payoff in map(float, returns)):
        return returns
    is_zero_sum = len(returns) == 2 and returns[0] == -returns[1]
    return int(returns[0]) if is_zero_sum else tuple(map(int, returns))


class _Walk:
    """A position is a state, with the actions chosen so far if the players move at once."""

    def __init__(self, source: Raw) -> None:
        kind = source.get_type()
        self.player_count = source.num_players()
        self.origin: Origin = [{} for _ in range(self.player_count)]
        self.is_perfect = kind.information.name == "PERFECT_INFORMATION"
        self.has_names = kind.provides_information_state_string

    def tree(self, start: Raw) -> GameTree:
        require_few_nodes(start)
        players = (
            None if self.player_count == 2 else [f"Player {k}" for k in range(self.player_count)]
        )
        return GameTree.from_rules([start, ()], self._step, players=players)

    def table(self, start: Raw) -> Game:
        import numpy as np

        moves = [self._enter(start, player)[1] for player in range(self.player_count)]
        shape, numbers = tuple(map(len, moves)), list(map(list, moves))
        require_shape(shape)
        payoffs = np.empty((self.player_count, *shape), object)
        for cell in np.ndindex(shape):
            end = after(start, [own[k] for own, k in zip(numbers, cell, strict=True)])
            payoffs[:, *cell] = end.returns()
        return table_game(payoffs.tolist(), [list(names.values()) for names in moves])

    def _step(self, position: Raw) -> Raw:
        state, chosen = position
        if len(chosen) == self.player_count:
            state, chosen = after(state, list(chosen)), ()
        if state.is_terminal():
            return _whole(*state.returns())
        if state.is_chance_node():
            outcomes = state.chance_outcomes()
            names = distinct_names([state.action_to_string(action) for action, _ in outcomes])
            branches = ((p, [state.child(action), ()]) for action, p in outcomes)
            return Chance(dict(zip(names, branches, strict=True)))
        if not state.is_simultaneous_node():
            player = state.current_player()
            name, actions = self._enter(state, player)
            return Decision(player, name, {n: [state.child(a), ()] for a, n in actions.items()})
        player = len(chosen)
        if not state.legal_actions(player):  # this player sits the turn out
            return self._step([state, (*chosen, 0)])
        name, actions = self._enter(state, player)
        return Decision(player, name, {n: [state, (*chosen, a)] for a, n in actions.items()})

    def _enter(self, state: Raw, player: int) -> tuple[str, dict[int, str]]:
        key = state.information_state_string(player) if self.has_names else state.history_str()
        name, legal, known = key, state.legal_actions(player), self.origin[player]
        if self.is_perfect and key in known and known[key].state.history() != state.history():
            name = f"{key} (after {state.history_str()})"
        if name not in known:
            names = distinct_names([state.action_to_string(player, action) for action in legal])
            known[name] = InformationState(state, key, dict(zip(legal, names, strict=True)))
        if legal != list(known[name].actions):
            raise InputError(f"the states of the information state {quote(name)} differ in actions")
        return name, known[name].actions


def read_policy(game: Game, player: int, policy: Raw) -> Raw:
    """One player's strategy in a policy."""
    if (states := origin(game)) is None:
        raise InputError(
            "an OpenSpiel policy needs OpenSpiel's own game: pass the pyspiel game, "
            "or a name such as openspiel:kuhn_poker"
        )
    mixes = []
    source = getattr(policy, "game", None)
    if source and source.num_players() != game.player_count:
        raise InputError(f"the policy is for another game, of {source.num_players()} players")
    for name, (state, _, actions) in states[player].items():
        with located(f"the information state {quote(name)}"):
            chances = _ask(policy, state, player)
            mixes.append(list(_by_name(actions, chances).values()))
    return mixes if isinstance(game, GameTree) else mixes[0]


def _ask(policy: Raw, state: Raw, player: int) -> Mapping[int, Raw]:
    """Where all move at once, a policy in C++ is asked in another way than one in Python."""
    chances = None
    with suppress(LookupError, RuntimeError):
        if not state.is_simultaneous_node():
            chances = policy.action_probabilities(state)
        elif type(policy).__name__ == "TabularPolicy" and hasattr(policy, "policy_table"):
            chances = policy.get_state_policy(state.information_state_string(player))
        elif hasattr(policy, "get_state_policy"):
            chances = policy.get_state_policy(state, player)
        else:
            chances = policy.action_probabilities(state, player)
    if not chances:
        raise InputError("the policy gives no probabilities here; is it for another game?")
    return dict(chances)


def _by_name(actions: dict[int, str], chances: Mapping[int, Raw]) -> dict[str, Raw]:
    for action, chance in chances.items():
        if chance and action not in actions:
            raise InputError(f"the action {action} is not legal, and has probability {chance}")
    return {name: chances.get(action, 0) for action, name in actions.items()}


def with_names(game: Game, player: int, strategy: Mapping[Raw, Raw]) -> Raw:
    """A dict by information state, whose actions may be OpenSpiel's numbers, by our names."""
    if (states := origin(game)) is None:
        return strategy
    own, read = states[player], {}
    is_tree = isinstance(game, GameTree)
    names = [each.name for each in game.sets[player]] if isinstance(game, GameTree) else own
    renamed = dict(zip(own, names, strict=True))  # an empty name has become a number
    if not is_tree and not strategy.keys() & own.keys():
        strategy = dict.fromkeys(own, strategy)
    for name, mix in strategy.items():
        if name not in own and any(name in others for others in states):
            continue  # the dict holds every player's strategy
        if isinstance(mix, list | tuple) and all(isinstance(pair, list | tuple) for pair in mix):
            mix = {pair[0]: pair[1] for pair in mix} if {*map(len, mix)} == {2} else mix
        if name in own and isinstance(mix, Mapping) and all(isinstance(a, Integral) for a in mix):
            with located(f"the information state {quote(name)}"):
                mix = _by_name(own[name].actions, mix)
        read[renamed.get(name, name)] = mix
    for name, each in own.items():
        if name not in strategy and each.key in strategy:
            read[renamed[name]] = read[renamed[each.key]]
    return read if is_tree else read[next(iter(own))]
