"""The solution of a game tree."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from exact.base.game import SIDES
from exact.base.rationals import brief, decimal_text, text, with_decimal
from exact.check import Theorem
from exact.render.blocks import MAX_ROWS, Block, Fact, Listing, count

_LONGEST_FRACTION = 15


def fields(theorem: Theorem) -> dict[str, Any]:
    game, value = theorem.game, theorem.value
    strategies = {side: by_name(game, side, theorem.facts[side]) for side in SIDES}
    return {"value": value, **strategies, "payoffs": (value, game.constant_sum - value)}


def by_name(
    game: Any, side: str, strategy: Sequence[Sequence[Fraction]]
) -> dict[str, dict[str, Fraction]]:
    """Each action's probability, by information set. `game` is the checker's."""
    sets = zip(game.players[side].sets.items(), strategy, strict=True)
    return {name: dict(zip(actions, chances, strict=True)) for (name, actions), chances in sets}


def player_title(game: Any, side: str) -> str:
    return f"{side.title()} player" + (f", {game.names[side]}" if game.names.get(side) else "")


def information_sets(
    game: Any, side: str, strategy: Sequence[Sequence[Fraction]]
) -> list[tuple[str, dict[str, Fraction], bool]]:
    """Each set's name and probabilities, and whether the player's own moves can lead there."""
    plan, _ = game.plan(side, strategy)
    sets = zip(by_name(game, side, strategy).items(), game.players[side].before, strict=True)
    return [(name, chances, bool(plan[before])) for (name, chances), before in sets]


def summary(theorem: Theorem) -> list[Block]:
    game, total = theorem.game, theorem.game.constant_sum
    sums = f"constant-sum (the payoffs add up to {brief(total)})" if total else "zero-sum"
    shape = f"a tree of {count(len(game.nodes), 'node')}"
    return [
        Fact("Game", f"{shape}, {sums}; the value is the row (first) player's"),
        Fact("Value", with_decimal(theorem.value)),
        *(_behaviour_listing(game, side, theorem.facts[side]) for side in SIDES),
    ]


def _behaviour_listing(game: Any, side: str, strategy: Sequence[Sequence[Fraction]]) -> Block:
    player = player_title(game, side)
    if not strategy:
        return Fact(player, "never moves")
    rows = [
        (name, _mix(chances), "" if is_reached else "ruled out by an earlier move")
        for name, chances, is_reached in information_sets(game, side, strategy)[:MAX_ROWS]
    ]
    if len(strategy) > MAX_ROWS:
        rows.append((f"and {len(strategy) - MAX_ROWS:,} more (see --json)", "", ""))
    title = f"{player} ({count(len(strategy), 'information set')})"
    return Listing(title, ("information set", "actions", ""), rows)


def _mix(chances: dict[str, Fraction]) -> str:
    def shown(chance: Fraction) -> str:
        if chance == 1:
            return ""
        is_short = len(exactly := text(chance)) <= _LONGEST_FRACTION
        return f" {exactly}" if is_short else f" ≈{decimal_text(chance, 6)}"

    return ", ".join(action + shown(chance) for action, chance in chances.items() if chance)
