"""Iterated elimination of dominated strategies, and one strategy's dominance over others.

A mix dominates a move strictly if it pays more against every remaining profile of the others; and
weakly if it pays no less against each, and more against one.

Lemma. A best reply to some weighting of those profiles is not strictly dominated, since the mix
would beat it there. If every profile has a positive weight, it is not weakly dominated either.
"""

from dataclasses import dataclass
from itertools import product
from operator import mul
from typing import NamedTuple

from ...core.facts import Facts
from ...core.game import Conclusion, Game
from ...core.numerals import as_integers
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_choice, read_integer, read_list, read_object
from ...core.work import spend_steps
from ...numbers.words import listing
from .cells import Weights, advantages, cells_of, read_chances, read_weights


class Removal(NamedTuple):
    """A strategy that goes, and the mix that dominates it."""

    round: int  # from 1
    player: int
    strategy: int
    by: Weights


@dataclass(frozen=True)
class Elimination(Facts):
    """What iterated dominance removes, in order, and what it leaves."""

    is_weak: bool
    removals: list[Removal]
    remaining: list[list[int]]


def _faced(shape: tuple[int, ...], alive: list[set[int]], player: int) -> set[int]:
    """The others' remaining profiles, as positions in the player's lines."""
    places = {0}
    for other, size in enumerate(shape):
        if other != player:
            places = {place * size + move for place, move in product(places, alive[other])}
    spend_steps(len(places))
    return places


def _require_remaining(positions: Weights | set[int], remaining: set[int], what: str) -> None:
    if not remaining.issuperset(positions):
        raise Rejected(f"{what} uses a strategy that was already removed")


def _require_dominated(
    lines: list[tuple[int, ...]], removal: Removal, faced: set[int], is_weak: bool
) -> None:
    gaps = advantages(lines, removal.strategy, removal.by, faced)
    if not (min(gaps) >= 0 and max(gaps) > 0 if is_weak else min(gaps) > 0):
        name = f"player {removal.player + 1}'s strategy {removal.strategy + 1}"
        raise Rejected(f"in round {removal.round}, {name} is not dominated by the stated mix")


def _require_undominated(
    lines: list[tuple[int, ...]], alive: set[int], faced: set[int], node: Json, is_weak: bool
) -> None:
    """For weak dominance, 1 is added to the weight of every remaining profile."""
    base = {move: sum(lines[move][k] for k in faced) * is_weak for move in alive}
    beliefs = read_list(node, "each of proof.beliefs", len(alive))
    for move, entry in zip(sorted(alive), beliefs, strict=True):
        belief = read_weights(entry, "each belief", len(lines[0]))
        _require_remaining(belief, faced, "a belief")
        if not (belief or is_weak):
            raise Rejected("a belief is empty")
        weights, scale = as_integers(belief.values())
        spend_steps(len(weights) * len(alive), scale.bit_length())
        action_values = {
            m: scale * base[m] + sum(map(mul, weights, map(lines[m].__getitem__, belief)))
            for m in alive
        }
        if action_values[move] < max(action_values.values()):
            raise Rejected(f"the remaining strategy {move + 1} is no best reply to its belief")


def check_elimination(game: Game, claim: Json, proof: Json) -> Conclusion:
    """Each removal is dominated when it goes, and no survivor is."""
    cells = cells_of(game)
    read_object(claim, "claim", "how remaining")
    read_object(proof, "proof", "rounds beliefs")
    how, shape = read_choice(claim["how"], "claim.how", "strictly", "weakly"), cells.shape
    is_weak, players = how == "weakly", range(len(shape))
    lines, alive = list(map(cells.lines, players)), [set(range(size)) for size in shape]
    removals = []
    for number, entries in enumerate(read_list(proof["rounds"], "proof.rounds"), 1):
        before, faced = list(map(set, alive)), [_faced(shape, alive, k) for k in players]
        for entry in read_list(entries, "each of proof.rounds"):
            k, move, mix = read_list(entry, "each removal", 3)
            size = shape[read_integer(k, "a removal's player", 0, players[-1])]
            read_integer(move, "a removal's strategy", 0, size - 1)
            removal = Removal(number, k, move, read_chances(mix, "a mix", size))
            removals.append(removal)
            _require_remaining({move}, alive[k], "a removal")
            _require_remaining(removal.by, before[k], "a mix")
            _require_dominated(lines[k], removal, faced[k], is_weak)
            alive[k].remove(move)
    remaining = list(map(sorted, alive))
    claimed = read_list(claim["remaining"], "claim.remaining")
    for own in claimed:
        for move in read_list(own, "each of claim.remaining"):
            read_integer(move, "each position in claim.remaining", 0)
    if claimed != remaining:
        raise Rejected("claim.remaining is not what the removals leave")
    for k, beliefs in enumerate(read_list(proof["beliefs"], "proof.beliefs", len(shape))):
        _require_undominated(lines[k], alive[k], _faced(shape, alive, k), beliefs, is_weak)
    left = " x ".join(listing([str(move + 1) for move in own[:12]]) for own in remaining)
    if any(own[12:] for own in remaining):
        left = f"the {'x'.join(str(len(own)) for own in remaining)} listed"
    return (
        f"In {game.describe()}, removing {how} dominated strategies in the stated order leaves "
        f"the strategies {left}, and among those survivors no mix dominates any {how}.",
        Elimination(is_weak, removals, remaining),
    )
