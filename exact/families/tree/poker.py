"""Small poker games, built from their rules.

An information set is named after the player's card and all that both have seen since, as in
`K check bet`.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from exact.families.tree.game import Chance, Decision, GameTree

RANKS = "JQK"

History = tuple[str, ...]
Continuation = Callable[[History, int], Any]  # from the history and each player's stake


def kuhn() -> GameTree:
    def play(hands: History) -> Any:
        return _betting(hands, (), 1, 1, 1, lambda _, stake: stake * _showdown(hands, ""))

    return GameTree(_deal_hands(list(RANKS), play))


def leduc() -> GameTree:
    deck = [rank + suit for rank in RANKS for suit in "sh"]

    def play(hands: History) -> Any:
        def second_round(history: History, stake: int, board: str) -> Any:
            sign = _showdown(hands, board)
            return _betting(hands, (*history, board), stake, 4, 2, lambda _, final: final * sign)

        def flop(history: History, stake: int) -> Chance:
            return _draw(deck, hands, lambda board: second_round(history, stake, board))

        return _betting(hands, (), 1, 2, 2, flop)

    return GameTree(_deal_hands(deck, play))


def _draw(deck: list[str], dealt: History, then: Callable[[str], Any]) -> Chance:
    left = [card for card in deck if card not in dealt]
    return Chance({card: (Fraction(1, len(left)), then(card)) for card in left})


def _deal_hands(deck: list[str], play: Callable[[History], Any]) -> Chance:
    return _draw(deck, (), lambda mine: _draw(deck, (mine,), lambda yours: play((mine, yours))))


def _showdown(hands: History, board: str) -> int:
    """1 if the row player wins, -1 if the column player does, and 0 for a split pot."""
    mine, yours = ((card[0] == board[:1], RANKS.index(card[0])) for card in hands)
    return (mine > yours) - (mine < yours)


def _betting(
    hands: History, start: History, stake: int, size: int, most: int, then: Continuation
) -> Decision:
    """A round of at most `most` bets of `size`, which both enter with `stake` in the pot."""

    def turn(moves: History, bets: int) -> Decision:
        player, history = len(moves) % 2, (*start, *moves)
        if bets == 0:
            passed = then((*history, "check"), stake) if moves else turn(("check",), 0)
            actions = {"check": passed, "bet": turn((*moves, "bet"), 1)}
        else:
            lost = stake + (bets - 1) * size
            actions = {
                "fold": lost if player else -lost,
                "call": then((*history, "call"), lost + size),
            }
            if bets < most:
                actions["raise"] = turn((*moves, "raise"), bets + 1)
        return Decision(player, " ".join((hands[player], *history)), actions)

    return turn((), 0)
