"""Small poker games, built from their rules.

An information set is named after the player's card and all that both have seen since, as in
`K check bet`.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from math import factorial
from typing import Any

from exact.base.errors import InputError
from exact.families.tree.game import Chance, Decision, GameTree
from exact.families.tree.nodes import limit_nodes

History = tuple[str, ...]
State = Callable[[], Any] | int  # what happens next, not yet worked out; or the first player's gain


def kuhn(players: int = 2) -> GameTree:
    """Kuhn's poker (1950), with one card more than there are players."""
    if players < 2:
        raise InputError("Kuhn poker needs two or more players")
    limit_nodes(factorial(min(players, 20) + 1) * players * 2 ** min(players, 20))
    deck = _ranks(players + 1)

    def step(state: tuple[History, History]) -> Any:
        hands, moves = state
        if len(hands) < players:
            return _draw(deck, hands, lambda card: ((*hands, card), ()))
        bettor = moves.index("bet") if "bet" in moves else 0
        if len(moves) < bettor + players:
            player = len(moves) % players
            actions = ("fold", "call") if "bet" in moves else ("check", "bet")
            seen = " ".join((hands[player], *moves))
            return Decision(player, seen, {move: (hands, (*moves, move)) for move in actions})
        paid = {turn % players for turn, move in enumerate(moves) if move in ("bet", "call")}
        winner = max(paid or range(players), key=lambda player: deck.index(hands[player]))
        pot = players + len(paid)
        return tuple(pot * (k == winner) - 1 - (k in paid) for k in range(players))

    names = None if players == 2 else [f"Player {k + 1}" for k in range(players)]
    return GameTree.from_rules(((), ()), step, players=names)


def leduc() -> GameTree:
    """Leduc poker (Southey and others, 2005): three ranks in two suits."""
    return _leduc({rank + suit: k for k, rank in enumerate(_ranks(3)) for suit in "sh"}, copies=1)


def leduc_of_ranks(ranks: int) -> GameTree:
    """Leduc poker with two cards of each of so many ranks, and suits ignored."""
    if ranks < 2:
        raise InputError("Leduc poker needs two or more ranks")
    limit_nodes(75 * ranks**3 + 15 * ranks**2 - 74 * ranks + 1)
    return _leduc({rank: k for k, rank in enumerate(_ranks(ranks))}, copies=2)


def _ranks(count: int) -> list[str]:
    """From the lowest up."""
    if count > 13:
        return [str(rank + 1) for rank in range(count)]
    return list("JQK" if count == 3 else "23456789TJQKA"[-count:])


def _draw(deck: Sequence[str], dealt: History, then: Callable[[str], Any]) -> Chance:
    left, size = Counter(deck) - Counter(dealt), len(deck) - len(dealt)
    return Chance({card: (Fraction(count, size), then(card)) for card, count in left.items()})


def _leduc(rank: dict[str, int], copies: int) -> GameTree:
    deck = list(rank) * copies

    def deal(hands: History) -> Any:
        if len(hands) == 2:
            return _betting(hands, (), 1, 2, partial(flop, hands))
        return _draw(deck, hands, lambda card: partial(deal, (*hands, card)))

    def flop(hands: History, history: History, stake: int) -> State:
        return partial(_draw, deck, hands, partial(second_round, hands, history, stake))

    def second_round(hands: History, history: History, stake: int, board: str) -> State:
        mine, yours = ((rank[card] == rank[board], rank[card]) for card in hands)
        sign = (mine > yours) - (mine < yours)
        return partial(_betting, hands, (*history, board), stake, 4, lambda _, final: final * sign)

    return GameTree.from_rules(
        partial(deal, ()), lambda state: state() if callable(state) else state
    )


def _betting(
    hands: History,
    start: History,
    stake: int,
    size: int,
    then: Callable[[History, int], State],
) -> Decision:
    """A round of at most two bets of `size`, which both enter with `stake` in the pot."""

    def turn(moves: History, bets: int) -> Decision:
        player, history = len(moves) % 2, start + moves
        if bets == 0:
            passed = then((*history, "check"), stake) if moves else partial(turn, ("check",), 0)
            actions = {"check": passed, "bet": partial(turn, (*moves, "bet"), 1)}
        else:
            lost = stake + (bets - 1) * size
            actions = {
                "fold": lost if player else -lost,
                "call": then((*history, "call"), lost + size),
            }
            if bets == 1:
                actions["raise"] = partial(turn, (*moves, "raise"), 2)
        return Decision(player, " ".join((hands[player], *history)), actions)

    return turn((), 0)
