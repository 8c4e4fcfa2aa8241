"""What two automata are paid, and every deviation that matters.

Lemma. With a discount below 1, the automata are subgame-perfect exactly when, in each pair of
states that some history reaches, nobody gains by changing one move. Against an automaton
some best reply depends on its state alone, and so follows a path into a cycle without repeating a
state. They are a Nash equilibrium exactly when no such path gains.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from ...core.game import PLAYERS
from ...core.outcomes import Undecided
from ...core.work import spend_steps
from ...lemmas.conditions import Condition
from ...numbers.multivariate import Ratio
from ..symbolic.quotients import ONE, ZERO, Quotient
from .game import Automaton, Repeated

MAX_PATHS = 5_000
Pair = tuple[int, int]  # of moves or of states, the row player's first


class Deviation(NamedTuple):
    """After the history, the player plays `moves` and then `cycle` for ever."""

    player: int
    history: Sequence[Pair]
    moves: Sequence[int]
    cycle: Sequence[int]  # then these for ever; with none, the player's automaton resumes
    gain: Quotient  # as of the end of the history


def _for_ever(total: Quotient, weight: Quotient) -> Quotient:
    """The sum of a total's repeats, each `weight` times the last."""
    rest = (ONE - weight).ratio
    return total * Quotient.of(Ratio(rest.bottom, rest.top))


class Play:
    """Two automata, and the discounted totals of their play."""

    def __init__(self, game: Repeated, automata: Sequence[Automaton]) -> None:
        self.game, self.automata, self.rate = game, automata, Quotient.of(game.discount)
        self._totals: dict[tuple[Pair, int], Quotient] = {}

    def moves(self, states: Pair) -> Pair:
        """What the automata play in these states."""
        return self.automata[0][states[0]].play, self.automata[1][states[1]].play

    def after(self, states: Pair, moves: Pair) -> Pair:
        """The automata's next states, once these moves are seen."""
        first, second = self.automata[0][states[0]], self.automata[1][states[1]]
        return first.next[moves[0]][moves[1]], second.next[moves[1]][moves[0]]

    def _paid(self, player: int, moves: Pair) -> Quotient:
        return self.game.paid(player, moves[player], moves[1 - player])

    def total(self, start: Pair, player: int) -> Quotient:
        """What the automata pay a player from these states on."""
        path, states = list[Pair](), start
        while (states, player) not in self._totals and states not in path:
            path.append(states)
            states = self.after(states, self.moves(states))
        if states in path:
            total, weight = ZERO, ONE
            for each in path[path.index(states) :]:
                total, weight = (
                    total + weight * self._paid(player, self.moves(each)),
                    weight * self.rate,
                )
            self._totals[states, player] = _for_ever(total, weight)
        for each in reversed(path):
            if (each, player) not in self._totals:
                self._totals[each, player] = self._yielded(each, self.moves(each), player)
        return self._totals[start, player]

    def _yielded(self, states: Pair, moves: Pair, player: int) -> Quotient:
        return self._paid(player, moves) + self.rate * self.total(self.after(states, moves), player)

    def single_changes(self) -> Iterator[Deviation]:
        """One changed move in each pair of states, after a shortest history that reaches it."""
        histories: dict[Pair, list[Pair]] = {(0, 0): []}
        reached, (rows, columns) = [(0, 0)], self.game.stage.shape
        for states in reached:
            spend_steps(10 * rows * columns)
            for moves in product(range(rows), range(columns)):
                later = self.after(states, moves)
                if later not in histories:
                    histories[later] = [*histories[states], moves]
                    reached.append(later)
                changed = [k for k in PLAYERS if moves[k] != self.moves(states)[k]]
                if len(changed) == 1:
                    (k,) = changed
                    gain = self._yielded(states, moves, k) - self.total(states, k)
                    yield Deviation(k, histories[states], [moves[k]], [], gain)

    def paths(self, player: int) -> Iterator[Deviation]:
        """Each path through the other's automaton that ends where it has been."""
        choices = [self._choices(player, state) for state in range(len(self.automata[1 - player]))]
        # A path has its moves, and its states, each with the total before it and its weight.
        pending, count = [(list[int](), {0: (ZERO, ONE)})], 0
        while pending:
            moves, visited = pending.pop()
            state, (total, weight) = next(reversed(visited.items()))
            for move, paid, later in choices[state]:
                count = count + 1
                if count > MAX_PATHS:
                    raise Undecided(f"an automaton is limited to {MAX_PATHS:,} paths through it")
                played, longer = [*moves, move], total + weight * paid
                if later not in visited:
                    pending.append((played, {**visited, later: (longer, weight * self.rate)}))
                    continue
                start, before = list(visited).index(later), visited[later][0]
                lap = list(visited.values())[len(moves) - start][1] * self.rate
                gain = before + _for_ever(longer - before, lap) - self.total((0, 0), player)
                yield Deviation(player, [], played[:start], played[start:], gain)

    def _choices(self, player: int, place: int) -> list[tuple[int, Quotient, int]]:
        """Moves, with their payoff and next state; but none that another plainly outdoes."""
        state, kept = self.automata[1 - player][place], list[tuple[int, Quotient, int]]()
        for move, later in enumerate(state.next[state.play]):
            paid = self.game.paid(player, move, state.play)
            if not any(to == later and self._is_at_most(paid, other) for _, other, to in kept):
                kept = [x for x in kept if not (x[2] == later and self._is_at_most(x[1], paid))]
                kept.append((move, paid, later))
        return kept

    def _is_at_most(self, first: Quotient, second: Quotient) -> bool:
        """As numbers, or by one of the assumptions."""
        advantage = (second - first).compared(">=").poly
        if advantage.constant is not None:
            return advantage.constant >= 0
        ways = [(advantage, ">"), (advantage, ">="), (-advantage, "<"), (-advantage, "<=")]
        return any(Condition(*way) in self.game.stage.assume for way in ways)
