"""One equilibrium of a general-sum game."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from exact.base.game import SIDES
from exact.base.rationals import brief, with_decimal
from exact.check import Theorem
from exact.families.table.view import label_facts, label_fields, strategy_listing, strategy_names
from exact.render.blocks import MAX_ROWS, Block, Fact, Listing


def fields(theorem: Theorem) -> dict[str, Any]:
    result = {key: theorem.facts[key] for key in ("payoffs", *SIDES)}
    return {**result, **label_fields(theorem.game.labels)}


def summary(theorem: Theorem) -> list[Block]:
    game = theorem.game
    row, column = map(with_decimal, theorem.facts["payoffs"])
    return [
        *game_facts(game),
        Fact("Payoffs", f"{row} to the row player, {column} to the column player"),
        *(strategy_listing(game.labels, side, theorem.facts[side]) for side in SIDES),
        "This is one equilibrium. There may be others, with other payoffs: --all lists them.",
    ]


def game_facts(game: Any) -> list[Block]:
    shape = f"{game.size('row')}×{game.size('column')}"
    return [Fact("Game", f"{shape}, general-sum; both players maximise"), *label_facts(game.labels)]


def mix_text(labels: dict[str, tuple[str, ...]], side: str, strategy: Sequence[Fraction]) -> str:
    """A strategy on one line, as `exact audit --row` takes it."""
    named = zip(strategy_names(labels, side, len(strategy)), strategy, strict=True)
    used = [f"{name}={brief(chance)}" for name, chance in named if chance]
    more = [f"and {len(used) - MAX_ROWS:,} more (see --json)"] if len(used) > MAX_ROWS else []
    return ", ".join(used[:MAX_ROWS] + more)


def shortened(listing: Listing, total: int) -> list[Block]:
    """A listing of the first rows, and a line that owns up to the rest."""
    hidden = total - len(listing.rows)
    return [listing, f"{hidden:,} more are not shown here (see --json)."] if hidden else [listing]
