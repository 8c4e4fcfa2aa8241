"""The solution of a polytope game."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from exact.base.game import SIDES
from exact.base.rationals import with_decimal
from exact.check import Theorem
from exact.families.table.view import label_fields
from exact.render.blocks import Block, Fact, Listing, probability_listing


def fields(theorem: Theorem) -> dict[str, Any]:
    result = {key: theorem.facts[key] for key in ("value", *SIDES)}
    return {**result, **label_fields(theorem.game.labels)}


def summary(theorem: Theorem) -> list[Block]:
    game = theorem.game
    shape = f"{game.sizes['row']:,}×{game.sizes['column']:,}"
    equations = " and ".join(f"{len(game.totals[side]):,}" for side in SIDES)
    return [
        Fact("Game", f"polytope, {shape} with {equations} equations; the row player maximises"),
        Fact("Value", with_decimal(theorem.value)),
        *(_point_listing(game, side, theorem.facts[side]) for side in SIDES),
    ]


def variable_names(game: Any, side: str) -> Sequence[str]:
    """The labels in a checked game, or else x[0], x[1], ... and y[0], y[1], ..."""
    letter = "x" if side == "row" else "y"
    return game.labels.get(side) or [f"{letter}[{index}]" for index in range(game.sizes[side])]


def _point_listing(game: Any, side: str, point: Sequence[Fraction]) -> Listing:
    title = f"{side.title()} player ({sum(map(bool, point)):,} of {len(point):,} variables used)"
    listing = probability_listing(title, "", zip(variable_names(game, side), point, strict=True))
    return replace(listing, headings=("variable", "weight", "decimal"))
