"""States found by following rules."""

from collections import deque
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import compress
from typing import Any

from exact.base.errors import InputError, Undecided, quote
from exact.base.game import Raw
from exact.base.progress import report
from exact.base.rationals import Rational, to_rational
from exact.families.stochastic.forms import Cell, Form, Graph, require_states
from exact.families.tree.builder import Chance, Decision
from exact.families.tree.chance import read_chances, warn_of_rounding

# What follows a move, without the states' names, so that equal ones are worked out once: None for a
# state; ("end", payoff); ("pay", payoff, shape); or (a distribution's number, a shape for each).
Shape = tuple[Any, ...] | None

_PLAYERS = {"row": 0, "column": 1, 0: 0, 1: 1}
_NO_CHOICE = ("1",)


@dataclass(frozen=True, eq=False, repr=False)
class Pay:
    """The row player receives `amount` from the column player, and play goes on with `then`."""

    amount: Raw
    then: Raw


_NODES = Decision, Chance, Pay


def walk(
    start: Raw, step: Callable[[Raw], Raw], discount: Rational
) -> tuple[Graph, list[Hashable]]:
    found = _Walk(step)
    found.run(start)
    if len(found.sums) > 1 or (any(found.sums) and discount != 1):
        raise Undecided("the two players' payoffs do not always cancel; this needs a zero sum")
    warn_of_rounding(found.roundings)
    return found.graph, found.keys


class _Walk:
    def __init__(self, step: Callable[[Raw], Raw]) -> None:
        self.step, self.graph = step, Graph()
        self.keys: list[Hashable] = []
        self.known: dict[Hashable, int | Shape] = {}  # a state's position, or an end's shape
        self.waiting: deque[Raw] = deque()  # the nodes of the states not yet followed
        self.peeked: dict[Hashable, Raw] = {}
        self.sets: set[tuple[int, Hashable]] = set()
        self.forms: dict[Hashable, int] = {}
        self.numbers: dict[tuple[Raw, ...], int] = {}  # of distributions, by how they were given
        self.distributions: list[tuple[Fraction, ...]] = []
        self.latest: tuple[object, int] = None, 0
        self.possible: list[list[bool]] = []
        self.sums: set[Rational] = set()
        self.roundings: list[str] = []

    def run(self, start: Raw) -> None:
        self.known[_hashable(start)] = self._enter(start, self._node(start))
        while self.waiting:
            if not (position := len(self.graph.states)) % 20_000:
                report(f"following the rules: {len(self.keys):,} states so far")
            try:
                self._follow(self.waiting.popleft())
            except InputError as error:
                raise InputError(f"the state {quote(self.keys[position])}: {error}") from None
            except RecursionError:
                raise InputError("nodes lead back to themselves; only states may recur") from None

    def _node(self, state: Raw) -> Raw:
        if isinstance(state, _NODES):
            return state
        return self.peeked.pop(state) if state in self.peeked else self.step(state)

    def _enter(self, state: Hashable, node: Raw) -> int:
        self.keys.append("" if state is node and isinstance(node, Decision) else state)
        require_states(len(self.keys), "; do the rules make new states without end?")
        self.waiting.append(node)
        return len(self.keys) - 1

    def _follow(self, node: Raw) -> None:
        moves, targets = [_NO_CHOICE, _NO_CHOICE], list[int]()
        if not isinstance(node, Decision):
            shapes = [
                self._shape(node, targets) if type(node) in (Chance, Pay) else self._end(node)
            ]
        else:
            player = self._mover(node)
            moves[player], outcomes = tuple(node.actions), list(node.actions.values())
            if replies := self._hidden_replies(node, outcomes):
                moves[1 - player] = tuple(replies[0].actions)
                lines = [[reply.actions[move] for move in moves[1 - player]] for reply in replies]
                outcomes = [
                    o for line in (zip(*lines, strict=True) if player else lines) for o in line
                ]
            shapes = [self._shape(outcome, targets) for outcome in outcomes]
        if (form := self.forms.get(key := (*moves, *shapes))) is None:
            names = tuple(tuple(map(str, own)) for own in moves)
            if any(len(set(own)) < len(own) for own in names):
                raise InputError("two actions have the same name")
            form = self.forms[key] = len(self.forms)
            self.graph.forms.append(Form(names, tuple(map(self._cell, shapes))))
        self.graph.add(form, targets)

    def _mover(self, node: Decision) -> int:
        if not isinstance(node.player, str | int) or node.player not in _PLAYERS:
            raise InputError(
                f"the player must be 'row', 'column', 0 or 1, not {quote(node.player)}"
            )
        if not isinstance(node.actions, Mapping) or not node.actions:
            raise InputError("a Decision needs a dict of one or more actions")
        player = _PLAYERS[node.player]
        if node.information_set is not None:
            if (key := (player, str(node.information_set))) in self.sets:
                raise Undecided(
                    f"the information set {quote(key[1])} spans several states, and here both "
                    "players know the state: give None, or for moves at the same time a name that "
                    "only this state uses; a game with secrets needs a GameTree"
                )
            self.sets.add(key)
        return player

    def _hidden_replies(self, node: Decision, outcomes: list[Raw]) -> list[Decision]:
        """The opponent's decisions, if they form one set: then the two move at the same time."""
        replies: list[Decision] = []
        for outcome in outcomes:
            if isinstance(outcome, Chance | Pay) or _hashable(outcome) in self.known:
                return []
            reply = self.peeked[outcome] = self._node(outcome)
            first = replies[0] if replies else reply
            if not isinstance(reply, Decision) or reply.information_set is None:
                return []
            if (reply.player, reply.information_set) != (first.player, first.information_set):
                return []
            replies.append(reply)
        if _PLAYERS.get(replies[0].player) == _PLAYERS[node.player]:
            return []
        self._mover(replies[0])
        for outcome, reply in zip(outcomes, replies, strict=True):
            self.peeked.pop(outcome, None)
            if (
                not isinstance(reply.actions, Mapping)
                or reply.actions.keys() != replies[0].actions.keys()
            ):
                raise InputError(
                    f"the information set {quote(reply.information_set)} varies in its actions"
                )
        return replies

    def _shape(self, outcome: Raw, targets: list[int]) -> Shape:
        if type(outcome) is Chance:
            return self._draw(outcome, targets)
        if type(outcome) is Pay:
            return "pay", to_rational(outcome.amount), self._shape(outcome.then, targets)
        try:
            found = self.known[outcome]
        except (KeyError, TypeError):
            node = self._node(_hashable(outcome))
            is_state = isinstance(node, _NODES)
            found = self.known[outcome] = (
                self._enter(outcome, node) if is_state else self._end(node)
            )
        if not isinstance(found, int):
            return found
        targets.append(found)
        return None

    def _draw(self, chance: Chance, targets: list[int]) -> Shape:
        branches: Raw = chance.branches
        try:
            given, outcomes = zip(
                *(branches if type(branches) is list else branches.values()), strict=True
            )
            # Most often they are the very objects of last time, and fractions are slow to hash.
            number = self.latest[1] if given == self.latest[0] else self.numbers.get(given)
        except (AttributeError, TypeError, ValueError):
            raise InputError(
                "a Chance needs one or more pairs of a probability and what follows"
            ) from None
        if number is None:
            chances, rounding = read_chances(given)
            self.roundings += [rounding] * bool(rounding)
            number = self.numbers[given] = len(self.distributions)
            self.distributions.append(chances)
            self.possible.append(list(map(bool, chances)))
        self.latest = given, number
        return number, *[self._shape(o, targets) for o in compress(outcomes, self.possible[number])]

    def _end(self, node: Raw) -> Shape:
        is_pair = isinstance(node, tuple | list) and len(node) == 2
        if not is_pair and (node is None or isinstance(node, Mapping | list | tuple)):
            raise InputError(
                f"{quote(node)} is not a Decision, a Chance, a payoff or a pair of them"
            )
        payoff = to_rational(node[0] if is_pair else node)
        self.sums.add(payoff + to_rational(node[1]) if is_pair else 0)
        return "end", payoff

    def _cell(self, shape: Shape) -> Cell:
        if shape is None:
            return Cell(0, (1,))
        if shape[0] == "end":
            return Cell(shape[1], ())
        if shape[0] == "pay":
            later = self._cell(shape[2])
            return later._replace(payoff=later.payoff + shape[1])
        chances = filter(None, self.distributions[shape[0]])
        parts = list(zip(chances, map(self._cell, shape[1:]), strict=True))
        payoff = sum(p * cell.payoff for p, cell in parts)
        return Cell(payoff, tuple(p * q for p, cell in parts for q in cell.chances))


def _hashable(state: Hashable) -> Hashable:
    try:
        hash(state)
    except TypeError:
        raise InputError(
            f"the state {quote(state)} cannot be compared quickly; use tuples in place of lists"
        ) from None
    return state
