"""A betting tree in sequence form. Its amounts are rationals, or formulas in one symbol."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from exact.base.game import Document
from exact.check.core.shapes import Json
from exact.families.poker.betting import MAX_MOVES, Move, too_many_moves
from exact.families.tree.sequences import Sequences

Amount = Any  # a Fraction, or a rational function


class Action(NamedTuple):
    """A move, with its size if it is a bet or a raise."""

    verb: str
    size: Amount  # None for a move without one
    name: str  # as the user wrote it


class End(NamedTuple):
    """An end of the betting: each player's last move, and the first player's gain."""

    last: tuple[int, ...]  # each player's last move
    wins: Amount  # the row player's gain with the higher hand
    loses: Amount  # and with the lower


class History(NamedTuple):
    """One at which a player moves."""

    path: tuple[Action, ...]
    actions: list[Action]

    @property
    def name(self) -> str:
        """Its moves joined by commas, or `start`."""
        return ", ".join(action.name for action in self.path) or "start"


@dataclass
class Tree:
    """Each player's histories and sequences, and the ends of the betting."""

    antes: tuple[Amount, ...]
    players: list[Sequences] = field(default_factory=lambda: [Sequences([], []) for _ in "rc"])
    histories: list[list[History]] = field(default_factory=lambda: [[], []])
    ends: list[End] = field(default_factory=list)
    preorder: list[list[Action]] = field(default_factory=list)  # the answers to each history

    @property
    def sizes(self) -> list[Amount]:
        """Those of all the bets and raises."""
        return [a.size for actions in self.preorder for a in actions if a.size is not None]

    def document(self, spell: Callable[[Amount], Json]) -> Document:
        """The antes and the betting, as a certificate spells them."""
        betting = [
            [[a.verb] if a.size is None else [a.verb, spell(a.size)] for a in actions]
            for actions in self.preorder
        ]
        return {"antes": list(map(spell, self.antes)), "betting": betting}

    def at(self, number: Callable[[Amount], Amount]) -> "Tree":
        """With a number for each formula."""
        tree = self.mapped(number)
        tree.antes = tuple(map(number, self.antes))
        tree.preorder = [
            [a if a.size is None else a._replace(size=number(a.size)) for a in actions]
            for actions in self.preorder
        ]
        return tree

    def mapped(self, change: Callable[[Amount], Amount]) -> "Tree":
        """The same moves, with each payoff changed."""
        ends = [End(last, change(wins), change(loses)) for last, wins, loses in self.ends]
        return Tree(self.antes, self.players, self.histories, ends, self.preorder)


def build(
    moves: Sequence[Move],
    antes: tuple[Amount, ...],
    behind: int | None,
    size_of: Callable[[Move], Amount],
) -> Tree:
    """`behind` is the player with the smaller ante, if the two differ."""
    tree = Tree(antes)

    def visit(
        moves: Sequence[Move],
        path: tuple[Action, ...],
        last: tuple[int, ...],
        stakes: tuple[Amount, ...],
        behind: int | None,
    ) -> None:
        mover = len(path) % 2
        distinct = _distinct(moves, size_of)
        own, actions = tree.players[mover], [action for _, action in distinct]
        if sum(map(len, tree.preorder)) + len(actions) > MAX_MOVES:
            raise too_many_moves()
        numbers = range(own.size, own.size + len(actions))
        own.actions.append(numbers)
        own.before.append(last[mover])
        tree.histories[mover].append(History(path, actions))
        tree.preorder.append(actions)
        for number, (move, action) in zip(numbers, distinct, strict=True):
            _require_possible(move, behind == mover)
            later = (number, last[1]) if mover == 0 else (last[0], number)
            paid, owing = _paid(action, mover, stakes, behind)
            if answers := _answers(move, owing):
                visit(answers, (*path, action), later, paid, owing)
                continue
            tree.preorder.append([])
            if move.verb == "fold":
                gain = stakes[1] if mover else stakes[0] * -1
                tree.ends.append(End(later, gain, gain))
            else:
                tree.ends.append(End(later, paid[0], paid[0] * -1))

    visit(moves, (), (0, 0), antes, behind)
    return tree


def _paid(
    action: Action, mover: int, stakes: tuple[Amount, ...], behind: int | None
) -> tuple[tuple[Amount, ...], int | None]:
    """What each player has put in after the move, and who then owes."""
    paid = list(stakes)
    if behind == mover:
        paid[mover], behind = stakes[1 - mover], None
    if action.size is not None:
        paid[mover], behind = paid[mover] + action.size, 1 - mover
    return tuple(paid), behind


def _answers(move: Move, owing: int | None) -> Sequence[Move]:
    if move.answers or move.verb == "fold" or owing is None:
        return move.answers
    return [Move(verb, "", (), move.place) for verb in ("fold", "call")]


def _require_possible(move: Move, owes: bool) -> None:
    if move.verb == "call" and not owes:
        raise move.error("nothing is owed here, so there is nothing to call; write check")
    if move.verb == "check" and owes:
        raise move.error("this player owes, and cannot check; write fold, call or raise")
    if move.verb == "fold" and move.answers:
        raise move.error("a fold ends the hand, so nothing answers it")


def _distinct(
    moves: Sequence[Move], size_of: Callable[[Move], Amount]
) -> list[tuple[Move, Action]]:
    """Two sizes may meet at some number for the symbol. They are then one move, if alike."""
    kept: list[tuple[Move, Action]] = []
    for move in moves:
        size = size_of(move) if move.size else None
        action = Action(move.verb, size, f"{move.verb} {move.size}".strip())
        twin = next((other for other, a in kept if is_same(a, action)), None)
        if twin is None:
            kept.append((move, action))
        elif twin.size == move.size or _outline(twin) != _outline(move):
            raise move.error("this move is already in the list")
    return kept


def is_same(first: Action, second: Action) -> bool:
    """`bet` and `raise` mean the same."""
    if first.size is None or second.size is None:
        return first.verb == second.verb
    return bool(first.size == second.size)


def _outline(move: Move) -> list[object]:
    return [(answer.verb, answer.size, _outline(answer)) for answer in move.answers]
