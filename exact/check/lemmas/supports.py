"""The equilibria of two players, by cases: each action is unused, or is best where it is played.

A plan gives each action the product of its player's probabilities up to it. A table is the special
case of one choice each. Action 0 stands for "no action yet", and sets of actions are bit sets.

Lemma (Audet, Hansen, Jaumard and Savard, 2001). An action in use is best at its choice, and so are
those that lead to it. Weight a player's actions so that those of each choice add up to the weight
of the action before, from 0 at the start, and only best ones negatively. The weighted payoffs are
then the weighted regrets, negated, and so at most 0. If they are above 0 against every pure plan
that the case leaves the opponent, the case holds no equilibrium.
"""

from collections.abc import Iterable, Sequence
from operator import mul
from typing import NamedTuple

from ..core.game import read_player
from ..core.outcomes import Rejected
from ..core.shapes import Json, read_integer, read_list, read_object
from ..core.work import spend
from .cases import require_all_closed


class Player(NamedTuple):
    """A player in sequence form."""

    choices: Sequence[tuple[int, range]]  # the action before each, and its own; early ones first
    action_payoffs: Sequence[Sequence[int]]  # of each action, against each of the opponent's


class Case(NamedTuple):
    """By player."""

    unused: tuple[int, ...] = (0, 0)
    best: tuple[int, ...] = (0, 0)


def cases_to_list(players: Sequence[Player], steps: Json) -> list[tuple[Case, Json, str]]:
    """The cases that the steps leave to be listed, each with its witness and its place."""
    left = []
    longest = max(abs(x) for player in players for line in player.action_payoffs for x in line)

    def examine(case: Case, step: Json, where: str) -> Iterable[Case]:
        keys = step if type(step) is dict else {}
        if "list" in keys:
            left.append((case, read_object(step, where, "list")["list"], f"{where}.list"))
            return []
        read_object(step, where, "side split" if "split" in keys else "side weights")
        k = read_player(step["side"], f"{where}.side")
        actions = len(players[k].action_payoffs) - 1
        if "split" in keys:
            action = 1 + read_integer(step["split"], f"{where}.split", 0, actions - 1)
            return _split(players[k], case, k, action)
        weights = [0, *read_list(step["weights"], f"{where}.weights", actions)]
        if set(map(type, weights)) != {int}:
            raise Rejected(f"{where}.weights must be integers")
        words = (1 + longest.bit_length() // 64) * (1 + max(weights).bit_length() // 64)
        spend(100 * words * len(weights) * len(players[1 - k].action_payoffs))
        _require_empty(players, case, k, weights, where)
        return []

    require_all_closed(Case(), steps, examine)
    return left


def _split(player: Player, case: Case, k: int, action: int) -> list[Case]:
    """The action is best, with those that lead to it; or it is unused, with all that follow."""
    spend(500 * len(player.choices))
    unused, best = list(case.unused), list(case.best)
    unused[k] |= 1 << action
    for before, actions in player.choices:
        if unused[k] >> before & 1:
            unused[k] |= (1 << actions.stop) - (1 << actions.start)
    for before, actions in reversed(player.choices):
        if action in actions:
            best[k] |= 1 << action
            action = before
    return [Case(case.unused, tuple(best)), Case(tuple(unused), case.best)]


def _require_empty(
    players: Sequence[Player], case: Case, k: int, weights: list[int], where: str
) -> None:
    for before, actions in players[k].choices:
        if sum(weights[actions.start : actions.stop]) != weights[before]:
            raise Rejected(f"{where} has weights that do not add up at some choice")
    if any(weight < 0 and not case.best[k] >> a & 1 for a, weight in enumerate(weights)):
        raise Rejected(f"{where} has a negative weight on an action that may not be best")
    # The least weighted payoffs from each opposing action on; None if no plan goes on from it.
    unused = case.unused[1 - k]
    least: list[int | None] = [
        None if unused >> action & 1 else sum(map(mul, weights, column))
        for action, column in enumerate(zip(*players[k].action_payoffs, strict=True))
    ]
    for before, actions in reversed(players[1 - k].choices):
        options = [x for x in least[actions.start : actions.stop] if x is not None]
        so_far = least[before]
        least[before] = so_far + min(options) if options and so_far is not None else None
    if least[0] is not None and least[0] <= 0:
        raise Rejected(f"{where} does not rule out its case")
