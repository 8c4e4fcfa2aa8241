"""Stochastic games built from their rules."""

import re
from fractions import Fraction
from math import comb
from typing import NamedTuple

from exact.base.errors import InputError
from exact.families.stochastic.forms import require_states
from exact.families.stochastic.game import Rule, StochasticGame
from exact.families.tree.steps import Chance, Decision, Pay

_SIXTH = Fraction(1, 6)


class Pig(StochasticGame):
    """A state is who moves (0 or 1), that player's score, the other's, and the turn's total."""

    def named_rule(self, player: int, name: str) -> Rule | None:
        if not (match := re.fullmatch(r"hold at ([1-9][0-9]{0,8})", name.strip().lower())):
            return None
        return lambda state: "hold" if state[3] >= int(match[1]) else "roll"


def pig(goal: int) -> StochasticGame:
    if goal < 1:
        raise InputError("the goal of Pig is at least 1")
    require_states(goal**3)

    def step(state: tuple[int, int, int, int]) -> Decision | int:
        player, own, other, total = state
        if own + total >= goal:
            return 1 - player
        rolls = [(_SIXTH, (player, own, other, total + face)) for face in (2, 3, 4, 5, 6)]
        actions: dict[str, object] = {
            "roll": Chance([(_SIXTH, (1 - player, other, own, 0)), *rolls])
        }
        if total:
            actions["hold"] = 1 - player, other, own + total, 0
        return Decision(player, None, actions)

    return Pig.from_rules((0, 0, 0, 0), step)


class _Round(NamedTuple):
    prize: int  # 0 before the first is shown
    left: tuple[int, ...]
    hands: tuple[tuple[int, ...], ...]

    def __str__(self) -> str:
        if not self.prize:
            return "start"
        left, row, column = (" ".join(map(str, cards)) for cards in (self.left, *self.hands))
        return f"prize {self.prize}; left {left or 'none'}; row {row}; column {column}"


def goofspiel(cards: int) -> StochasticGame:
    if cards < 1:
        raise InputError("Goofspiel needs at least one card")
    few = min(cards, 30)
    require_states(sum(k * comb(few, k) ** 3 for k in range(few + 1)))

    def without(items: tuple[int, ...], card: int) -> tuple[int, ...]:
        return tuple(item for item in items if item != card)

    def show(left: tuple[int, ...], hands: tuple[tuple[int, ...], ...]) -> object:
        share = Fraction(1, len(left) or 1)
        rounds = [(share, _Round(prize, without(left, prize), hands)) for prize in left]
        return Chance(rounds) if rounds else None

    def step(state: _Round | None) -> object:
        if state is None:
            return 0
        prize, left, (row, column) = state
        if not prize:
            return show(left, state.hands)

        def outcome(bid: int, other: int) -> Pay:
            later = show(left, (without(row, bid), without(column, other)))
            return Pay(prize * ((bid > other) - (bid < other)), later)

        replies = ({other: outcome(bid, other) for other in column} for bid in row)
        hidden = (Decision("column", state, actions) for actions in replies)
        return Decision("row", None, dict(zip(row, hidden, strict=True)))

    deck = tuple(range(1, cards + 1))
    return StochasticGame.from_rules(_Round(0, deck, (deck, deck)), step)
