"""The value and the thresholds as formulas, piece by piece."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any, NamedTuple, cast

from exact.base.detail import most
from exact.base.game import PLAYERS, SIDES
from exact.base.proving import Proved
from exact.check import Theorem
from exact.check.games.poker.ranges import PokerRange
from exact.check.games.poker.steady import as_quotient
from exact.check.numbers.signs import End
from exact.families.parametric import view as formulas
from exact.families.poker import view
from exact.families.poker.shown import Stretches, as_claimed
from exact.families.protocol import named
from exact.render.algebraic import ByName, to_python
from exact.render.blocks import Block, count
from exact.render.views import Fields, View

_PARTS_SHOWN = 6


class Part(NamedTuple):
    """A part of the range in which both strategies keep their formulas."""

    low: End
    high: End
    play: list[Stretches]  # by player
    claimed: list[dict[str, dict[str, str]]]


def parts(theorem: Theorem) -> list[Part]:
    """The strategies from left to right. Neighbouring cells with the same formulas are joined."""
    game, found = theorem.game_as(PokerRange), []

    def spell(number: Any) -> str:
        return formulas.formula_text(as_quotient(number), game.symbol)

    for cell, pair in formulas.cells(theorem):
        play = [view.played(game.betting(cell), player, pair[player]) for player in PLAYERS]
        found.append(Part(cell.low, cell.high, play, [as_claimed(own, spell) for own in play]))
    runs = (list(run) for _, run in groupby(found, lambda part: part.claimed))
    return [run[0]._replace(high=run[-1].high) for run in runs]


def fields(theorem: Theorem) -> Fields:
    """The value, and the strategies of each part, by JSON key."""
    listed = [
        {"range": (part.low, part.high), **dict(zip(SIDES, part.claimed, strict=True))}
        for part in parts(theorem)
    ]
    whole = {} if listed[1:] else {side: listed[0][side] for side in SIDES}
    return cast(Fields, {**formulas.value_fields(theorem), **whole, "strategies": listed})


def summary(theorem: Theorem) -> list[Block]:
    """The value in pieces and the first few parts' strategies, for a reader."""
    game, every = theorem.game_as(PokerRange), parts(theorem)
    blocks = [*view.about(game.node, game.spell), *formulas.value_blocks(theorem)]

    def show(number: Any) -> str:
        return formulas.show_formula(as_quotient(number), game.symbol)

    for low, high, play, _ in every[: most(_PARTS_SHOWN)]:
        span = f"{game.symbol} from {formulas.show_end(low)} to {formulas.show_end(high)}"
        for side, own in zip(SIDES, play, strict=True):
            blocks += view.listing(f"{side.title()} player, for {span}", own, show)
    if left := len(every[most(_PARTS_SHOWN) :]):
        blocks.append(f"--full prints the strategies of {count(left, 'more piece')}.")
    return blocks


def _python_fields(proved: Proved) -> Mapping[str, object]:
    """A strategy that changes its formulas is a tuple, with each part's `range` and `strategy`."""
    shared = named("parametric.sympy_view:python_fields")(proved.theorem, None)
    every, own = parts(proved.theorem), dict[str, object]()
    for player, side in enumerate(SIDES):
        pieces = tuple(
            {"range": to_python((part.low, part.high)), "strategy": part.claimed[player]}
            for part in every
        )
        own[side] = pieces if every[1:] else every[0].claimed[player]
    own["strategies"] = own["row"], own["column"]
    keys = list(shared)
    return ByName(keys, lambda k: own[keys[k]] if keys[k] in own else shared[keys[k]])


VALUE = View(fields, summary, python=_python_fields)
