"""Stochastic games built from their rules."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from itertools import product
from math import comb, prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from exact.base.errors import InputError
from exact.families.stochastic.forms import (
    NO_CHOICE,
    Cell,
    Form,
    Graph,
    require_states,
    without_collecting,
)
from exact.families.stochastic.game import Rule, StochasticGame

Array = NDArray[Any]


def _in_order_met(numbers: Array) -> Array:
    distinct, firsts = np.unique(numbers, return_index=True)
    return distinct[np.argsort(firsts)]


class _Walk:
    """The states that the start leads to, in the order that following rules would give.

    A state is a number below `count`. `step` gives a row of targets for each of an array of
    states, with -1 for none.
    """

    def __init__(self, start: int, count: int, step: Callable[[Array], Array]) -> None:
        places, layers, self.targets = np.full(count, -1), [np.array([start])], list[list[int]]()
        # One object for each position, as lists of targets would otherwise each hold their own.
        places[start], positions = 0, np.zeros(1, object)
        while len(layers[-1]):
            rows = step(layers[-1])
            targets = rows[rows >= 0]
            layers.append(_in_order_met(targets[places[targets] < 0]))
            places[layers[-1]] = new = len(positions) + np.arange(len(layers[-1]))
            positions = np.concatenate([positions, new.astype(object)])
            flat, ends = positions[places[targets]].tolist(), np.cumsum((rows >= 0).sum(1)).tolist()
            self.targets += map(flat.__getitem__, map(slice, [0, *ends], ends))
        self.states = np.concatenate(layers)

    def graph(self, kinds: Array, form: Callable[[int], Form], depths: Array) -> Graph:
        """States of equal `kinds` share a form, which `form` gives for a position."""
        _, firsts, inverse = np.unique(kinds, return_index=True, return_inverse=True)
        forms = list(map(form, np.sort(firsts).tolist()))
        indices = np.argsort(np.argsort(firsts))[inverse].tolist()
        return Graph(forms, indices, self.targets, depths=depths.tolist())


class Pig(StochasticGame):
    """A state is who moves (0 or 1), that player's score, the other's, and the turn's total."""

    def named_rule(self, player: int, name: str) -> Rule | None:
        if not (match := re.fullmatch(r"hold at ([1-9][0-9]{0,8})", name.strip().lower())):
            return None
        return lambda state: "hold" if state[3] >= int(match[1]) else "roll"


@without_collecting()
def pig(goal: int) -> StochasticGame:
    """The dice game Pig: the first to bank the goal wins."""
    if goal < 1:
        raise InputError("the goal of Pig is at least 1")
    require_states(goal**3)

    shape, faces = (2, goal, goal, goal), np.arange(2, 7)

    def step(states: Array) -> Array:
        player, own, other, total = np.array(np.unravel_index(states, shape))
        passed = np.ravel_multi_index((1 - player, other, own, 0 * total), shape)
        rolled = np.where((own + total)[:, None] + faces < goal, states[:, None] + faces, -1)
        return np.column_stack([passed, rolled, np.where(total > 0, passed + total * goal, -1)])

    walk = _Walk(0, 2 * goal**3, step)
    player, own, other, total = parts = np.unravel_index(walk.states, shape)
    wins = (own + total + 7 - goal).clip(0, 5)  # how many faces reach the goal

    def form(k: int) -> Form:
        paid = Fraction(0 if player[k] else int(wins[k]), 6)
        cells = Cell((paid, -paid), (Fraction(1, 6),) * (6 - wins[k])), Cell((0, 0), (1,))
        moves = ("roll", "hold")[: 1 + bool(total[k])]
        return Form((NO_CHOICE, moves) if player[k] else (moves, NO_CHOICE), cells[: len(moves)])

    graph = walk.graph(4 * wins + 2 * player + (total > 0), form, -(own + other))
    keys = list(zip(*(part.tolist() for part in parts), strict=True))
    return Pig._of(graph, keys, names=list(map("(%d, %d, %d, %d)".__mod__, keys)))


class _Round(NamedTuple):
    prize: int  # 0 before the first is shown
    left: tuple[int, ...]
    hands: tuple[tuple[int, ...], ...]


@without_collecting()
def goofspiel(cards: int) -> StochasticGame:
    """A state is the prize on show, those left and the two hands. Sets of cards are bit masks."""
    if cards < 1:
        raise InputError("Goofspiel needs at least one card")
    few = min(cards, 30)
    require_states(sum(k * comb(few, k) ** 3 for k in range(few + 1)))
    shape, deck = (cards + 1, 2**cards, 2**cards, 2**cards), 2**cards - 1
    sets = [tuple(k + 1 for k in range(cards) if mask >> k & 1) for mask in range(deck + 1)]
    members = np.array([own + (1,) * (cards - len(own)) for own in sets])

    def step(states: Array) -> Array:
        # NumPy 2.4 unravels a long array wrongly if it has further axes, so they come afterwards.
        prize, left, row, column = np.array(np.unravel_index(states, shape))[..., None, None, None]
        shown = members[left[..., 0], : len(sets[left.flat[0]])]
        if prize.flat[0]:
            size = len(sets[row.flat[0]])
            row = row - (1 << members[row[..., 0], :size] - 1).swapaxes(1, 3)
            column = column - (1 << members[column[..., 0], :size] - 1).swapaxes(2, 3)
        later = np.ravel_multi_index((shown, left - (1 << shown - 1), row, column), shape)
        return later.reshape(len(states), -1)

    walk = _Walk(int(np.ravel_multi_index((0, deck, deck, deck), shape)), prod(shape), step)
    prizes, lefts, rows, columns = parts = np.unravel_index(walk.states, shape)

    @cache
    def cell(paid: int, count: int) -> Cell:
        return Cell((paid, -paid), (Fraction(1, count or 1),) * count)

    def form(k: int) -> Form:
        prize, count, hands = int(prizes[k]), len(sets[lefts[k]]), (sets[rows[k]], sets[columns[k]])
        if not prize:
            return Form((NO_CHOICE, NO_CHOICE), (cell(0, count),))
        cells = (cell(prize * ((a > b) - (a < b)), count) for a, b in product(*hands))
        return Form(tuple(tuple(map(str, hand)) for hand in hands), tuple(cells))

    is_draw = (rows == columns) & (lefts == 0)  # the last prize goes to nobody, whichever it is
    kinds = np.ravel_multi_index((np.where(is_draw, 1, prizes), 0 * lefts, rows, columns), shape)
    graph = walk.graph(kinds, form, np.bitwise_count(lefts))
    words = [" ".join(map(str, own)) or "none" for own in sets]
    states = list(zip(*(part.tolist() for part in parts), strict=True))
    keys = [_Round(prize, sets[left], (sets[a], sets[b])) for prize, left, a, b in states]
    names = [
        f"prize {prize}; left {words[left]}; row {words[a]}; column {words[b]}"
        if prize
        else "start"
        for prize, left, a, b in states
    ]
    return StochasticGame._of(graph, keys, names=names)
