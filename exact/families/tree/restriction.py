"""Optimal plans of a constant-sum tree, from small parts of its sequence form if they suffice.

Hold one player to a few sequences and leave the opponent free. The opponent's sequences that those
never meet drop out, and the small programme's optimum is still a guarantee in the whole game. If
the two players' guarantees are equal, both plans are optimal. Floats only choose the sequences.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product

import numpy as np

from exact.base.game import PLAYERS
from exact.base.progress import report
from exact.engine.dense.basis import Floats
from exact.families.polytope.game import PolytopeGame
from exact.families.polytope.solve import saddle, sign_of
from exact.families.tree.game import GameTree, add_weighted_payoffs
from exact.families.tree.layout import Mask
from exact.families.tree.regrets import Learner

Plan = list[Fraction]

_FEWEST_SEQUENCES = 3000  # below this the whole programme is quick
_SEQUENCES_A_LEVEL = 100  # the learners take one level at a time, which must be worth it
_ROUNDS = [16 * 2**k for k in range(8)]  # of play, between one attempt and the next
_RARE = 0.15  # an action is left out if it is played in fewer of those rounds than this
_SMALL = 1 / 3  # of all sequences, in a part that is worth solving
_MOST_FOR_SIMPLEX = 50_000  # nodes
_PATIENCE = 2  # attempts that may find no small part


def optimal_plans(game: GameTree) -> tuple[Fraction, list[Plan]]:
    """The value and both plans, by the LP of Koller, Megiddo and von Stengel (1994)."""
    if found := from_small_parts(game):
        return found
    whole = saddle(game.sequence_form(), interior=is_large(game), vertex=not is_large(game))
    return whole.value, [whole.strategy, whole.reply]


def is_large(game: GameTree) -> bool:
    """Is the interior-point method the faster way to solve the whole programme?"""
    return len(game.nodes) > _MOST_FOR_SIMPLEX


def from_small_parts(game: GameTree) -> tuple[Fraction, list[Plan]] | None:
    """The same from restricted games, if the two players' guarantees meet."""
    guarantees: dict[int, tuple[Fraction, Plan]] = {}
    for player, kept in _small_parts(game):
        found = _safest(game, player, kept)
        if player not in guarantees or sign_of(player) * (found[0] - guarantees[player][0]) > 0:
            guarantees[player] = found
        if len(guarantees) == 2 and guarantees[0][0] == guarantees[1][0]:
            return guarantees[0][0], [guarantees[k][1] for k in PLAYERS]
    return None


def _small_parts(game: GameTree) -> Iterator[tuple[int, list[Mask]]]:
    """A player, and by player the sequences to keep, from ever better play."""
    size = sum(own.size for own in game.sequences)
    depth = max(max(own.depths()) for own in game.sequences)
    if size < max(_FEWEST_SEQUENCES, _SEQUENCES_A_LEVEL * depth):
        return
    learners, last = list(map(Learner, game.sequences)), game.layout.last
    amounts, which = game.layout.weighted_payoffs(0)
    largest = max(max(amounts), -min(amounts)) or 1
    weighted_payoffs = np.array([float(amount / largest) for amount in amounts])[which]
    places = [learners[k].position[last[k]] for k in PLAYERS]
    tried: list[list[Mask]] = [[], []]

    def play(rounds: int) -> list[Floats]:
        played = [np.zeros(own.size) for own in game.sequences]
        for _, k in product(range(rounds), PLAYERS):
            met = weighted_payoffs * learners[1 - k].plan[places[1 - k]]
            gains = np.bincount(places[k], met, len(played[k])).astype(np.float64, copy=False)
            learners[k].learn(sign_of(k) * gains)
            played[k] += learners[k].plan
        return played

    play(_ROUNDS[0])  # the first rounds try everything
    for attempt, rounds in enumerate(_ROUNDS, 1):
        report(f"looking for the actions worth playing, attempt {attempt}")
        played = play(rounds)
        for k, learner in enumerate(learners):
            own = learner.used(played[k], _RARE / rounds)
            opposing = learners[1 - k].leading_to(last[1 - k][own[last[k]]])
            if own.sum() + opposing.sum() > _SMALL * size:
                if attempt > _PATIENCE:
                    return
            elif all((own & ~earlier).any() for earlier in tried[k]):
                tried[k].append(own)
                yield k, [own, opposing][:: sign_of(k)]


def _safest(game: GameTree, player: int, kept: list[Mask]) -> tuple[Fraction, Plan]:
    """The best guarantee of a plan on the player's kept sequences, and that plan."""
    layout, numbers = game.layout, [np.flatnonzero(mask).tolist() for mask in kept]
    ends, (amounts, which) = kept[player][layout.last[player]], layout.weighted_payoffs(0)
    last = [(np.cumsum(kept[k], dtype=np.int32) - 1)[layout.last[k][ends]] for k in PLAYERS]
    (B, b), (C, c) = (game.sequences[k].only(numbers[k]).equations() for k in PLAYERS)
    part = PolytopeGame(add_weighted_payoffs(amounts, which[ends], last), B, b, C, c)
    found = saddle(part, player, vertex=False)
    plan = [Fraction(0)] * len(kept[player])
    for number, weight in zip(numbers[player], found.strategy, strict=True):
        plan[number] = weight
    return found.value, plan
