"""The solution of a matrix game."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from exact.base.game import SIDES
from exact.base.rationals import with_decimal
from exact.check import Theorem
from exact.render.blocks import Block, Fact, Listing, probability_listing

_LABELS_SHOWN = 8


def fields(theorem: Theorem) -> dict[str, Any]:
    game = theorem.game
    result = {key: theorem.facts[key] for key in ("value", *SIDES)}
    result.update(payoffs=payoffs(theorem), payoffs_for=game.maximiser)
    return {**result, **label_fields(game.labels)}


def payoffs(theorem: Theorem) -> tuple[Fraction, Fraction]:
    """The row player's payoff, then the column player's."""
    pair = theorem.value, theorem.game.constant_sum - theorem.value
    return pair if theorem.game.maximiser == "row" else pair[::-1]


def label_fields(labels: dict[str, tuple[str, ...]]) -> dict[str, Any]:
    return {f"{side}_labels": labels.get(side) for side in SIDES}


def summary(theorem: Theorem) -> list[Block]:
    game = theorem.game
    return [
        *game_facts(game),
        *value_facts(theorem),
        *(strategy_listing(game.labels, side, theorem.facts[side]) for side in SIDES),
    ]


def value_facts(theorem: Theorem) -> list[Block]:
    facts: list[Block] = [Fact("Value", with_decimal(theorem.value))]
    if theorem.game.constant_sum:
        row, column = map(with_decimal, payoffs(theorem))
        facts.append(Fact("Payoffs", f"{row} to the row player, {column} to the column player"))
    return facts


def game_facts(game: Any) -> list[Block]:
    """The shape, the labels, and who maximises: enough to notice a misread file."""
    name = "" if game.numfield is None else f"Numfield with K = {game.numfield}, "
    shape = f"{game.table.size('row')}×{game.table.size('column')}"
    total = f"constant sum {with_decimal(game.constant_sum)}" if game.constant_sum else "zero-sum"
    return [
        Fact("Game", f"{name}{shape}, {total}; the {game.maximiser} player maximises"),
        *label_facts(game.labels),
    ]


def label_facts(labels: dict[str, tuple[str, ...]]) -> list[Block]:
    if not labels:
        return [Fact("Labels", "none; strategies are numbered from 1")]
    facts: list[Block] = []
    for side, names in labels.items():
        shown = names if len(names) <= _LABELS_SHOWN else (*names[:3], "...", names[-1])
        facts.append(Fact(f"{side.title()} labels", ", ".join(shown)))
    return facts


def strategy_names(labels: dict[str, tuple[str, ...]], side: str, size: int) -> list[str]:
    """Labels, with the position added where one is empty or repeated."""
    if side not in labels:
        return [str(number) for number in range(1, size + 1)]
    names = labels[side]
    if all(names) and len(set(names)) == size:
        return list(names)
    return [f"{name} (#{number})".lstrip() for number, name in enumerate(names, 1)]


def strategy_listing(
    labels: dict[str, tuple[str, ...]], side: str, strategy: Sequence[Fraction]
) -> Listing:
    size = len(strategy)
    title = f"{side.title()} player ({sum(map(bool, strategy)):,} of {size:,} strategies used)"
    entries = zip(strategy_names(labels, side, size), strategy, strict=True)
    return probability_listing(title, "strategy", entries)
