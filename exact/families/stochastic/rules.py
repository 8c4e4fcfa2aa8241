"""States found by following rules."""

from collections import deque
from collections.abc import Hashable, Sequence
from fractions import Fraction
from itertools import compress
from typing import Any

from exact.base.errors import InputError, Undecided, quote
from exact.base.game import SIDES, Raw
from exact.base.progress import report
from exact.base.rationals import Rational, to_rational
from exact.families.stochastic.forms import Cell, Form, Graph, require_states
from exact.families.tree.chance import read_chances
from exact.families.tree.steps import (
    NODES,
    Chance,
    Decision,
    Movers,
    Pay,
    Step,
    chance_pairs,
    end_payoffs,
    state_key,
    take_step,
)

# What follows a move, without the states' names, so that equal ones are worked out once: None for a
# state; ("end", payoff); ("pay", payoff, shape); or (a distribution's number, a shape for each).
Shape = tuple[Any, ...] | None

_NO_CHOICE = ("1",)


def walk(
    start: Raw, step: Step, discount: Rational, players: Sequence[str] | None
) -> tuple[Graph, list[Hashable]]:
    if len(players or SIDES) != 2:
        raise Undecided("a stochastic game has two players")
    found = _Walk(step, Movers(players))
    found.run(start)
    if len(found.sums) > 1 or (any(found.sums) and discount != 1):
        raise Undecided("the two players' payoffs do not always cancel; this needs a zero sum")
    return found.graph, found.keys


class _Walk:
    def __init__(self, step: Step, movers: Movers) -> None:
        self.step, self.movers, self.graph = step, movers, Graph()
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

    def run(self, start: Raw) -> None:
        self.known[state_key(start)] = self._enter(start, self._node(start))
        while self.waiting:
            if not (position := len(self.graph.states)) % 20_000:
                report(f"following the rules: {len(self.keys):,} states so far")
            try:
                self._follow(self.waiting.popleft())
            except InputError as error:
                raise InputError(
                    f"the state {quote(self.keys[position])}: {error}"
                ) from error.__cause__
            except RecursionError:
                raise InputError("nodes lead back to themselves; only states may recur") from None

    def _node(self, state: Raw) -> Raw:
        if self.peeked and (key := state_key(state)) in self.peeked:
            return self.peeked.pop(key)
        return take_step(self.step, state)

    def _enter(self, state: Hashable, node: Raw) -> int:
        self.keys.append("" if state is node and isinstance(node, Decision) else state)
        require_states(len(self.keys), "; do the rules make new states without end?")
        self.waiting.append(node)
        return len(self.keys) - 1

    def _follow(self, node: Raw) -> None:
        moves, targets = [_NO_CHOICE, _NO_CHOICE], list[int]()
        if not isinstance(node, Decision):
            shapes = [
                self._shape(node, targets) if isinstance(node, Chance | Pay) else self._end(node)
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

    def _information_set(self, node: Decision) -> tuple[int, str]:
        return self.movers.of(node), str(node.information_set)

    def _mover(self, node: Decision) -> int:
        player = self.movers.of(node)
        if node.information_set is not None:
            if (key := self._information_set(node)) in self.sets:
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
            if isinstance(outcome, Chance | Pay) or state_key(outcome) in self.known:
                return []
            reply = self.peeked[state_key(outcome)] = self._node(outcome)
            first = replies[0] if replies else reply
            if not isinstance(reply, Decision) or reply.information_set is None:
                return []
            if self._information_set(reply) != self._information_set(first):
                return []
            replies.append(reply)
        if self.movers.of(replies[0]) == self.movers.of(node):
            return []
        self._mover(replies[0])
        for outcome, reply in zip(outcomes, replies, strict=True):
            self.peeked.pop(state_key(outcome), None)
            if reply.actions.keys() != replies[0].actions.keys():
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
            found = self._find(outcome)
        if not isinstance(found, int):
            return found
        targets.append(found)
        return None

    def _find(self, state: Raw) -> int | Shape:
        if (key := state_key(state)) not in self.known:
            node = self._node(state)
            is_state = isinstance(node, NODES)
            self.known[key] = self._enter(state, node) if is_state else self._end(node)
        return self.known[key]

    def _draw(self, chance: Chance, targets: list[int]) -> Shape:
        try:
            branches: Raw = chance.branches
            pairs = branches if type(branches) is list else branches.values()
            given, outcomes = zip(*pairs, strict=True)
            # Most often they are the very objects of last time, and fractions are slow to hash.
            number = self.latest[1] if given == self.latest[0] else self.numbers.get(given)
        except (AttributeError, TypeError, ValueError):
            read_chances([probability for probability, _ in chance_pairs(chance)])  # names the slip
            raise
        if number is None:
            chances = read_chances(given)
            number = self.numbers[given] = len(self.distributions)
            self.distributions.append(chances)
            self.possible.append(list(map(bool, chances)))
        self.latest = given, number
        return number, *[self._shape(o, targets) for o in compress(outcomes, self.possible[number])]

    def _end(self, node: Raw) -> Shape:
        payoffs = list(map(to_rational, end_payoffs(node, 2)))
        self.sums.add(sum(payoffs) if len(payoffs) == 2 else 0)
        return "end", payoffs[0]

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
