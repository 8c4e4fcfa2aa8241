"""Each action's range over the optimal plans, where the vertices are too many to list."""

from fractions import Fraction

from exact.base.detail import most
from exact.base.game import PLAYERS
from exact.base.rationals import brief, with_decimal
from exact.check import Theorem
from exact.check.core.numerals import Vector
from exact.check.games.tree.game import Tree
from exact.check.games.tree.optimal_ranges import OptimalRanges
from exact.families.tree import view
from exact.families.tree.general_sum.view import game_fact
from exact.render.blocks import MAX_ROWS, Block, Fact, Listing, count, shortened
from exact.render.views import Fields

BySet = dict[str, dict[str, Vector]]


class RangeFields(Fields, total=False):
    """The further JSON key of the ranges."""

    ranges: list[BySet]  # by player


def _by_set(theorem: Theorem, player: int) -> BySet:
    ranges = iter(theorem.facts_as(OptimalRanges).ranges[player])
    sets = theorem.game_as(Tree).players[player].sets
    return {name: dict(zip(actions, ranges, strict=False)) for name, actions in sets.items()}


def fields(theorem: Theorem) -> RangeFields:
    """The value and the ranges, by JSON key."""
    ranges = [_by_set(theorem, player) for player in PLAYERS]
    return {"complete": False, "value": theorem.facts_as(OptimalRanges).value, "ranges": ranges}


def summary(theorem: Theorem) -> list[Block]:
    """The value and each set's ranges, for a reader."""
    game, facts = theorem.game_as(Tree), theorem.facts_as(OptimalRanges)
    blocks: list[Block] = [game_fact(game), Fact("Value", with_decimal(facts.value))]
    for player in PLAYERS:
        sets = _by_set(theorem, player)
        varying = {name for name, own in sets.items() if any(a < b for a, b in own.values())}
        # Ranges that end inside (0, 1) say the most, so their sets come first.
        partial = {
            name for name, own in sets.items() if any(x % 1 for r in own.values() for x in r)
        }
        order = sorted(
            sets, key=lambda x: (x not in partial, x not in varying, view.natural_order(x))
        )
        rows = [
            (name, ", ".join(f"{a}={_range(*ends)}" for a, ends in sets[name].items() if ends[1]))
            for name in order[: most(MAX_ROWS)]
        ]
        what = f"optimal plans differ at {count(len(varying), 'information set')}"
        title = f"{view.player_title(game, player)}: {what if varying else 'one optimal strategy'}"
        blocks += shortened(Listing(title, ("information set", "weights"), rows), len(sets))
    return [
        *blocks,
        "Some optimal plan attains each end. Not every plan within the ranges need be optimal.",
    ]


def _range(low: Fraction, high: Fraction) -> str:
    return brief(low) if low == high else f"{brief(low)} to {brief(high)}"
