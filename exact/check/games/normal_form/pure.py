"""Pure equilibria of any table.

Lemma. A mixed deviation pays an average of what pure ones pay. So a cell is an equilibrium exactly
when it pays each player the most of the cells that differ from it in that player's move alone.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

from ...core.game import Conclusion, Game
from ...core.numerals import Vector
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_integer, read_list, read_object
from ...core.work import spend_steps
from ...lemmas.lists import isolated, require_same
from ...lemmas.profiles import Gains, in_words
from ...lemmas.refinements import AllRefined, conclude_list
from .cells import Cells, cells_of
from .scope import forced_moves, read_scope

Moves = tuple[int, ...]  # by player


class Pure(Gains[Vector]):
    """A Nash equilibrium in pure strategies."""

    refinements = ("pure",)


def _read_moves(cells: Cells, node: Json, where: str) -> Moves:
    pairs = zip(read_list(node, where, len(cells.shape)), cells.shape, strict=True)
    return tuple(read_integer(move, f"each move of {where}", 0, size - 1) for move, size in pairs)


def _equilibria(cells: Cells, choices: Sequence[Sequence[int]]) -> list[tuple[Moves, int]]:
    """Among the profiles of these moves, each with its cell."""
    strides = [prod(cells.shape[k + 1 :]) for k in range(len(cells.shape))]

    @cache
    def most(player: int, first: int) -> int:
        stride = strides[player]
        return max(cells.tables[player][first : first + stride * cells.shape[player] : stride])

    spend_steps(len(cells.shape) * len(cells))
    offsets = [
        [move * stride for move in own] for own, stride in zip(choices, strides, strict=True)
    ]
    found = []
    for moves, cell in zip(product(*choices), map(sum, product(*offsets)), strict=True):
        for player, move in enumerate(moves):
            if cells.tables[player][cell] < most(player, cell - move * strides[player]):
                break
        else:
            found.append((moves, cell))
    return found


def _facts(cells: Cells, found: Sequence[tuple[Moves, int]]) -> list[Pure]:
    zero, one = Fraction(0), Fraction(1)

    @cache
    def strategy(move: int, size: int) -> Vector:
        return (zero,) * move + (one,) + (zero,) * (size - move - 1)

    spend_steps(len(found) * (10 + sum(cells.shape)))
    return [
        Pure(
            tuple(map(strategy, moves, cells.shape)),
            tuple(Fraction(table[cell], cells.denominator) for table in cells.tables),
            (zero,) * len(moves),
        )
        for moves, cell in found
    ]


def check_one(game: Game, claim: Json, proof: Json) -> Conclusion:
    """The stated moves are a Nash equilibrium."""
    read_object(proof, "proof", "")
    cells, node = cells_of(game), read_object(claim, "claim", "equilibrium")["equilibrium"]
    moves = _read_moves(cells, node, "claim.equilibrium")
    if not (found := _equilibria(cells, [[move] for move in moves])):
        raise Rejected("claim.equilibrium is not an equilibrium")
    (facts,) = _facts(cells, found)
    named = ", ".join(str(move + 1) for move in moves)
    words = f"the strategies ({named}) are a pure equilibrium, which pays {in_words(facts.payoffs)}"
    return f"In {game.describe()}, {words}.", facts


def check_all(game: Game, claim: Json, proof: Json) -> Conclusion:
    """The listed profiles are pure equilibria, and no other is, or none within the ranges."""
    read_object(claim, "claim", "equilibria", "within")
    read_object(proof, "proof", "")
    cells = cells_of(game)
    region, choices = read_scope(claim, cells.shape), []
    for player, size in enumerate(cells.shape):
        used, allowed = forced_moves(region, player, size)
        choices.append([move for move in sorted(allowed) if used <= {move}])
    nodes = read_list(claim["equilibria"], "claim.equilibria")
    listed = [_read_moves(cells, node, "each of claim.equilibria") for node in nodes]
    found = dict(_equilibria(cells, choices))
    require_same(listed, set(found), "claim.equilibria", "a pure equilibrium that was asked for")
    facts = _facts(cells, [(moves, found[moves]) for moves in listed])
    return conclude_list(game, AllRefined("pure", facts, isolated(len(facts)), region))
