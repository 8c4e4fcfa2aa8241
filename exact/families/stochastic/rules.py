"""States found by following rules."""

from collections import deque
from collections.abc import Hashable, Sequence
from fractions import Fraction
from itertools import compress
from operator import add
from typing import Any

import numpy as np

from exact.base.errors import InputError, Undecided, quote
from exact.base.game import SIDES, Raw
from exact.base.progress import report
from exact.base.rationals import Rational, to_rational
from exact.base.symbols import HoldsSymbol
from exact.families.stochastic.forms import (
    NO_CHOICE,
    Cell,
    Form,
    Formula,
    Graph,
    require_players,
    require_states,
)
from exact.families.stochastic.graph import ranking, sure_cells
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
# state; ("end", payoffs); ("pay", payoffs, shape); or (a distribution's number, a shape for each).
Shape = tuple[Any, ...] | None


def walk(
    start: Raw,
    step: Step,
    is_plain: bool,
    players: Sequence[str] | None,
    formula: Formula | None = None,
) -> tuple[Graph, list[Hashable]]:
    """`is_plain` says that payoffs are simply added up, with no discount."""
    require_players(len(players or SIDES))
    found = _Walk(step, Movers(players), formula)
    found.run(start)
    graph, is_constant = found.graph, len(found.end_sums) == 1 and not any(found.pay_sums)
    may_have_value = is_plain and found.movers.count == 2 and is_constant and any(found.end_sums)
    if may_have_value and not ranking(sure_cells(graph, 1)).traps:
        graph.forms = list(map(_as_zero_sum, graph.forms))
    return graph, found.keys


def _as_zero_sum(form: Form) -> Form:
    """Where every play pays the same sum, the row player's payoffs say it all."""
    cells = (Cell((paid, -paid), chances) for (paid, _), chances in form.cells)
    return Form(form.moves, tuple(cells))


class _Walk:
    def __init__(self, step: Step, movers: Movers, formula: Formula | None) -> None:
        self.step, self.movers, self.formula, self.graph = step, movers, formula, Graph()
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
        self.end_sums: set[Rational] = set()
        self.pay_sums: set[Rational] = set()
        self.cells: dict[Shape, Cell] = {None: Cell((0,) * movers.count, (1,))}

    def run(self, start: Raw) -> None:
        self.known[state_key(start)] = self._enter(start, self._node(start))
        while self.waiting:
            position = len(self.graph.states)
            if not position % 20_000:
                report(f"following the rules: {len(self.keys):,} states so far")
            try:
                self._follow(self.waiting.popleft())
            except HoldsSymbol:
                raise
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
        moves, targets = [NO_CHOICE] * self.movers.count, list[int]()
        if isinstance(node, Decision):
            shapes = [self._shape(outcome, targets) for outcome in self._outcomes(node, moves)]
        else:
            shapes = [self._shape(node, targets) if isinstance(node, NODES) else self._end(node)]
        if (form := self.forms.get(key := (*moves, *shapes))) is None:
            names = tuple(tuple(map(str, own)) for own in moves)
            if any(len(set(own)) < len(own) for own in names):
                raise InputError("two actions have the same name")
            form = self.forms[key] = len(self.forms)
            self.graph.forms.append(Form(names, tuple(map(self._cell, shapes))))
        self.graph.add(form, targets)

    def _outcomes(self, node: Decision, moves: list[tuple[Raw, ...]]) -> list[Raw]:
        """What follows each cell. The moves of all who choose at once are filled in."""
        order, outcomes = [self._mover(node)], list(node.actions.values())
        moves[order[0]] = tuple(node.actions)
        while replies := self._hidden_replies(order, outcomes):
            order.append(self._mover(replies[0]))
            own = moves[order[-1]] = tuple(replies[0].actions)
            outcomes = [reply.actions[move] for reply in replies for move in own]
        if len(order) == 1:
            return outcomes
        places = np.arange(len(outcomes)).reshape([len(moves[player]) for player in order])
        return [outcomes[k] for k in places.transpose(np.argsort(order)).ravel().tolist()]

    def _information_set(self, node: Decision) -> tuple[int, str]:
        return self.movers.of(node), str(node.information_set)

    def _mover(self, node: Decision) -> int:
        player = self.movers.of(node)
        if node.information_set is not None:
            if (key := self._information_set(node)) in self.sets:
                raise Undecided(
                    f"the information set {quote(key[1])} spans several states, and here all "
                    "players know the state: give None, or for moves at the same time a name that "
                    "only this state uses; a game with secrets needs a GameTree"
                )
            self.sets.add(key)
        return player

    def _hidden_replies(self, movers: list[int], outcomes: list[Raw]) -> list[Decision]:
        """Another player's decisions, if they form one set: then all move at the same time."""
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
        if self.movers.of(replies[0]) in movers:
            return []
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
            paid = self._payoffs(outcome.amount, self.pay_sums)
            return "pay", paid, self._shape(outcome.then, targets)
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
            chances = self._chances(given)
            number = self.numbers[given] = len(self.distributions)
            self.distributions.append(chances)
            self.possible.append(list(map(bool, chances)))
        self.latest = given, number
        return number, *[self._shape(o, targets) for o in compress(outcomes, self.possible[number])]

    def _chances(self, given: Sequence[Raw]) -> tuple[Fraction, ...]:
        if self.formula is None:
            return read_chances(given)
        chances: Raw = tuple(map(self.formula, given))
        if sum(chances) - 1:
            raise InputError(
                f"the probabilities {quote(', '.join(map(str, given)))} do not sum to 1"
            )
        return tuple(chances)

    def _end(self, node: Raw) -> Shape:
        return "end", self._payoffs(node, self.end_sums)

    def _payoffs(self, given: Raw, sums: set[Rational]) -> tuple[Rational, ...]:
        payoffs = tuple(map(self.formula or to_rational, end_payoffs(given, self.movers.count)))
        if len(payoffs) < self.movers.count:
            payoffs = payoffs[0], -payoffs[0]
        sums.add(sum(payoffs))
        return payoffs

    def _cell(self, shape: Raw) -> Cell:
        if (cell := self.cells.get(shape)) is None:
            cell = self.cells[shape] = self._new_cell(shape)
        return cell

    def _new_cell(self, shape: Raw) -> Cell:
        if shape[0] == "end":
            return Cell(shape[1], ())
        if shape[0] == "pay":
            later = self._cell(shape[2])
            return Cell(tuple(map(add, later.payoffs, shape[1])), later.chances)
        chances = filter(None, self.distributions[shape[0]])
        parts = list(zip(chances, map(self._cell, shape[1:]), strict=True))
        payoffs = (
            sum(p * cell.payoffs[k] for p, cell in parts if cell.payoffs[k])
            for k in range(self.movers.count)
        )
        return Cell(tuple(payoffs), tuple(p * q for p, cell in parts for q in cell.chances))
