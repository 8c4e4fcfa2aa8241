"""Games on a graph of states. A discount counts as a chance of ending."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import chain
from math import prod
from operator import mul
from typing import Any

from ...core.game import Game, fingerprint
from ...core.numerals import as_integers, brief, read_rational
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_choice, read_integer, read_list, read_object, read_text
from ...core.work import limit_work

MAX_PLAYERS = 20

# Each player's payoff, the discounted chances, and which of a state's targets they lead to.
Cell = tuple[Sequence[Any], Sequence[Any], slice]


@dataclass(frozen=True, eq=False)
class Form:
    """What states may share: the moves, and each cell's numbers as integers over `denominator`."""

    moves: tuple[tuple[str, ...], ...]  # by player
    cells: list[Cell]  # the last player's move varies fastest
    denominator: int

    def table(self, scale: int, later: Sequence[Any], payee: int = 0) -> list[Any]:
        """Each cell's payoff with what follows, times the denominator. `later` is times `scale`."""
        return [
            sum(map(mul, chances, later[at]), paid[payee] * scale)
            for paid, chances, at in self.cells
        ]

    @cached_property
    def may_end(self) -> list[bool]:
        """By cell."""
        return [sum(chances) < self.denominator for _, chances, _ in self.cells]


@dataclass(frozen=True)
class Stochastic(Game):
    """Play starts in the first state, and each player maximises."""

    family = "stochastic"
    names: Sequence[str] = field(compare=False)
    forms: Sequence[Form] = field(compare=False)  # by state
    targets: Sequence[list[int]] = field(compare=False)
    node: Json

    @property
    def players(self) -> int:
        """How many there are."""
        return len(self.forms[0].moves)

    @property
    def is_zero_sum(self) -> bool:
        """Does each cell hold only the row player's payoff?"""
        return "players" not in self.node

    @property
    def is_average(self) -> bool:
        """Is the payoff a long-run average, and not a total?"""
        return "objective" in self.node

    @cached_property
    def name(self) -> str:
        """The game's fingerprint."""
        keys = "discount", "forms", "states", "objective"
        return fingerprint([self.node[key] for key in keys if key in self.node])

    def describe(self) -> str:
        size = "1 state" if len(self.names) == 1 else f"{len(self.names):,} states"
        kind = "average-payoff stochastic game" if self.is_average else "stochastic game"
        return f"the {kind} of {size} with fingerprint {self.name}"

    def state(self, node: Json, where: str) -> int:
        """The position of the state with this name."""
        name = read_text(node, where)
        if name not in self.names:
            raise Rejected(f"the game has no state {name!r}")
        return self.names.index(name)

    @cached_property
    def must_end(self) -> bool:
        """In some order of the states, may each cell end play or lead to an earlier one?"""
        limit_work(1000 * sum(map(len, self.targets)))
        unsettled, waiting = [], defaultdict(list)
        for state, (form, targets) in enumerate(zip(self.forms, self.targets, strict=True)):
            unsettled.append({cell for cell, may_end in enumerate(form.may_end) if not may_end})
            for cell in unsettled[state]:
                for target in targets[form.cells[cell][2]]:
                    waiting[target].append((state, cell))
        order = [state for state, cells in enumerate(unsettled) if not cells]
        for target in order:
            for state, cell in waiting[target]:
                if unsettled[state] == {cell}:
                    order.append(state)
                unsettled[state].discard(cell)
        return len(order) == len(self.names)


@lru_cache(maxsize=4096)  # forms repeat their numbers
def _number(spelling: str) -> Fraction:
    return read_rational(spelling, "each payoff and chance in game.forms")


def _numbers(node: Json, where: str, length: int | None = None) -> list[Fraction]:
    return [_number(read_text(entry, where)) for entry in read_list(node, where, length)]


def read_moves(node: Json, where: str, players: int | None) -> tuple[tuple[str, ...], ...]:
    """Of a form. `players` is None in a zero-sum game."""
    read_object(node, where, "moves cells" if players else "rows columns cells")
    lists = read_list(node["moves"], where, players) if players else [node["rows"], node["columns"]]
    moves = tuple(
        tuple(read_text(move, f"each move of {where}") for move in read_list(own, where))
        for own in lists
    )
    if not all(moves):
        raise Rejected(f"{where} needs a move for each player")
    return moves


def _read_form(node: Json, where: str, discount: Fraction, players: int | None) -> Form:
    moves, lines = read_moves(node, where, players), []
    for cell in read_list(node["cells"], f"{where}.cells", prod(map(len, moves))):
        paid, chances = read_list(cell, "each cell", 2)
        payoffs = _numbers(paid if players else [paid], "a cell's payoffs", players)
        lines.append((payoffs, _numbers(chances, "a cell's chances")))
    integers, scale = as_integers([number for line in lines for number in chain(*line)])
    numbers, cells, start = iter(integers), list[Cell](), 0
    for payoffs, chances in lines:
        paid = [next(numbers) * discount.denominator for _ in payoffs]
        weights = [next(numbers) for _ in chances]
        if min(weights, default=1) <= 0:
            raise Rejected(f"{where} has a chance that is not positive")
        if sum(weights) > scale:
            raise Rejected(f"{where} has chances that sum to {brief(sum(chances))}, above 1")
        at, start = slice(start, start + len(weights)), start + len(weights)
        cells.append((paid, [weight * discount.numerator for weight in weights], at))
    return Form(moves, cells, scale * discount.denominator)


def read_states(node: Json, known: Sequence[Form]) -> Stochastic:
    """The game, given its forms. There may be a million states, so they are read by the column."""
    states = read_list(node["states"], "game.states")
    if set(map(type, states)) != {list} or set(map(len, states)) != {3}:
        raise Rejected("game.states must be one or more lists of a name, a form and targets")
    names, indices, targets = ([state[k] for state in states] for k in range(3))
    if set(map(type, names)) != {str} or len(set(names)) < len(names):
        raise Rejected("game.states must have different names, each a string")
    require_positions(indices, len(known), "a state's form")
    sizes = [form.cells[-1][2].stop for form in known]
    if set(map(type, targets)) != {list} or [*map(len, targets)] != [sizes[k] for k in indices]:
        raise Rejected("a state's targets must be a list, with one for each chance of its form")
    require_positions(list(chain.from_iterable(targets)), len(states), "a state's target")
    return Stochastic(names, [known[index] for index in indices], targets, node)


def require_positions(nodes: Sequence[Json], count: int, where: str) -> None:
    """Reject anything but integers from 0 to one less than the count."""
    if nodes and (set(map(type, nodes)) != {int} or min(nodes) < 0 or max(nodes) >= count):
        raise Rejected(f"{where} must be an integer from 0 to {count - 1}")


def read_stochastic(node: Json) -> Stochastic:
    """A stochastic game (Shapley, 1953), whose states share forms."""
    read_object(node, "game", "kind discount forms states", "players objective")
    discount = read_rational(node["discount"], "game.discount")
    if not 0 <= discount <= 1:
        raise Rejected("game.discount must be from 0 to 1")
    players = None
    if "players" in node:
        players = read_integer(node["players"], "game.players", 1, MAX_PLAYERS)
    if "objective" in node:
        read_choice(node["objective"], "game.objective", "average")
        if players or discount != 1:
            raise Rejected("a game of average payoff is zero-sum, and has the discount 1")
    listed = enumerate(read_list(node["forms"], "game.forms"))
    forms = [_read_form(entry, f"game.forms[{k}]", discount, players) for k, entry in listed]
    return read_states(node, forms)
