"""Two players' complementary plans by cases (Audet, Hansen, Jaumard and Savard, 2001).

Each action is unused, or is best where it is played. Each player has an LP for the plans that a
case allows, and a split changes one bound in one of them. An empty LP gives the weights that rule
its case out. Floats only steer: a case that they cannot settle is split on, and at last listed.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np

from exact.base.errors import Undecided
from exact.base.game import PLAYERS, SIDES, Document
from exact.base.progress import report
from exact.engine.dense.basis import Floats, Integers
from exact.engine.plans import Choices, Plans, Tableaux
from exact.engine.vertices import Flags, to_bits

MAX_CASES = 1_000_000
MAX_WORK = 10**9  # cases times pairs of actions
MAX_ACTIONS = 1_000  # of both players
MAX_LISTS = 5_000  # cases that may hold equilibria
_SMALL = 1e-9
_BATCH = 300_000  # cases solved at once, times pairs of actions
_FEW_VERTICES = 500  # as a thrift: so few are listed sooner than cases are gone through
_RETRIES = (20, 10), (200, 1)  # after so many lists beyond the usual share, the root at this thrift
_CASES_A_LIST = 40

T = TypeVar("T")


class TooMany(Undecided):
    """No other method would help."""


class Player(NamedTuple):
    """Action 0 stands for "no action yet"."""

    choices: Choices
    action_payoffs: Integers  # of each action, against each of the opponent's


class Case(NamedTuple):
    """Bit sets of actions, by player."""

    unused: tuple[int, ...] = (0, 0)
    best: tuple[int, ...] = (0, 0)


def list_equilibria(
    players: Callable[[], Sequence[Player]],
    within: Callable[[Case, int], tuple[Iterable[T], object]],
    limit: int,
    patience: int,
) -> tuple[set[T], list[Document]]:
    """Every extreme equilibrium, and the steps of the proof.

    `within` lists a case's by their vertices, with its limits divided by a thrift, and gives a
    witness. Cases pay where equilibria are rare among many vertices; elsewhere one list is faster,
    so that is tried first, for a time in proportion to `patience`.
    """

    def add(found: set[T], case: Case, thrift: int) -> Document:
        equilibria, witness = within(case, thrift)
        for each in equilibria:
            found.add(each)
            if len(found) > limit:
                raise TooMany(f"there are more than {limit:,} extreme equilibria, the limit")
        return {"list": witness}

    def at_once(thrift: int) -> tuple[set[T], list[Document]] | None:
        whole: set[T] = set()
        try:
            return whole, [add(whole, Case(), thrift)]
        except TooMany:
            raise
        except Undecided:
            return None

    thrift = _FEW_VERTICES // patience
    retries = [retry for retry in _RETRIES if retry[1] < thrift]
    if whole := at_once(thrift):
        return whole
    both = players()
    if (
        not all(player.choices for player in both)
        or sum(both[0].action_payoffs.shape) > MAX_ACTIONS
    ):
        found = set[T]()
        return found, [add(found, Case(), 1)]
    tree, found = _CaseTree(both), set()
    try:
        for lists, (number, case) in enumerate(tree.open_cases()):
            is_due = retries and lists > retries[0][0] + len(tree.steps) // _CASES_A_LIST
            if is_due and (whole := at_once(retries.pop(0)[1])):
                return whole
            if lists == MAX_LISTS:
                raise Undecided(f"the search passed the limit of {MAX_LISTS:,} cases to list")
            tree.steps[number] = add(found, case, 1)
    except Undecided as error:
        if isinstance(error, TooMany) or not retries or not (whole := at_once(1)):
            raise
        return whole
    return found, list(tree.preorder())


class _Batch(NamedTuple):
    """Cases, with their parents' tableaux. Flags are for one player's actions, then the other's."""

    numbers: Integers
    unused: Flags
    best: Flags
    tableaux: list[Tableaux]

    def only(self, cases: Any) -> "_Batch":
        tableaux = [own.only(cases) for own in self.tableaux]
        return _Batch(self.numbers[cases], self.unused[cases], self.best[cases], tableaux)


class _CaseTree:
    """Cases are numbered as they arise. `steps` says what became of each."""

    def __init__(self, players: Sequence[Player]) -> None:
        self.programmes = [Plans(players[k].choices, *players[1 - k]) for k in PLAYERS]
        first, second = players[0].action_payoffs.shape
        self.parts, self.pairs = (slice(first), slice(first, None)), first * second
        self.places = [(SIDES[k], a - 1) for k in PLAYERS for a in range((first, second)[k])]
        self.paths = np.eye(first + second, dtype=bool)  # each action, and those that lead to it
        for player, start in zip(players, (0, first), strict=True):
            for before, actions in player.choices:
                self.paths[np.add(actions, start)] |= self.paths[start + before] & (before > 0)
        self.steps: dict[int, Document] = {}
        self.children: dict[int, int] = {}  # the first of two

    def open_cases(self) -> Iterator[tuple[int, Case]]:
        """Those that may hold equilibria, whose steps are left to the caller."""
        most, width = min(MAX_CASES, MAX_WORK // self.pairs), 1 + _BATCH // self.pairs
        nothing = np.zeros((1, len(self.paths)), bool)
        pending = [_Batch(np.zeros(1, int), nothing, nothing, [p.start() for p in self.programmes])]
        while pending:
            report(f"listing equilibria: {len(self.steps):,} cases so far")
            if len(self.steps) >= most:
                raise Undecided(f"the search passed the limit of {most:,} cases")
            batch = pending.pop()
            with np.errstate(all="ignore"):  # a tableau that floats have ruined proves nothing
                is_open, actions = self._examine(batch)
            settled = np.flatnonzero(is_open & (actions < 0))
            bits = [to_bits(flags[settled, part]) for flags in batch[1:3] for part in self.parts]
            for number, *sets in zip(batch.numbers[settled].tolist(), *bits, strict=True):
                yield number, Case(tuple(sets[:2]), tuple(sets[2:]))
            cases = np.flatnonzero(is_open & (actions >= 0))
            for start in range(0, len(cases), width):
                some = cases[start : start + width]
                pending.append(self._split(batch.only(some.repeat(2)), actions[some]))

    def _examine(self, batch: _Batch) -> tuple[Flags, Integers]:
        """Close what can be closed. Which cases are left, and on what is each to be split?"""
        is_open, plans, regrets = np.ones(len(batch.numbers), bool), [], list[Floats]()
        for k, programme in enumerate(self.programmes):
            unused, best = batch.unused[:, self.parts[k]], batch.best[:, self.parts[1 - k]]
            plan, opposing, weights = programme.solve(batch.tableaux[k], unused, best)
            plans.append(plan)
            regrets.insert(0, opposing)
            for case, line in weights.items():
                self.steps[int(batch.numbers[case])] = {"side": SIDES[1 - k], "weights": line}
            is_open[list(weights)] = False
        reached = np.hstack([self.programmes[k].reached(plans[k]) for k in (1, 0)])
        undecided = ~(batch.unused | batch.best)
        undecided[:, [0, self.parts[1].start]] = False
        return is_open, _branches(
            np.hstack(plans) * undecided, np.hstack(regrets) * undecided, reached
        )

    def _split(self, twice: _Batch, actions: Integers) -> _Batch:
        """Each case becomes one with its action unused, and one with it best."""
        first = 1 + 2 * len(self.children)
        for number, action in zip(twice.numbers[::2].tolist(), actions.tolist(), strict=True):
            side, position = self.places[action]
            self.steps[number] = {"side": side, "split": position}
            self.children[number] = 1 + 2 * len(self.children)
        twice.unused[::2] |= self.paths.T[actions]
        twice.best[1::2] |= self.paths[actions]
        return twice._replace(numbers=first + np.arange(len(twice.numbers)))

    def preorder(self) -> Iterator[Document]:
        pending = [0]
        while pending:
            number = pending.pop()
            yield self.steps[number]
            if first := self.children.get(number):
                pending += first + 1, first


def _branches(plans: Floats, regrets: Floats, reached: Flags) -> Integers:
    """The action that is furthest from complementary. Failing that, one whose split leaves the
    points on one side only, or else -1: a split on a tie, or where play never leads, would list the
    same equilibria twice.
    """
    clashes = plans**2 * regrets
    sizes = regrets + 1e-6 * plans * reached  # most actions with regrets end up unused
    return np.where(
        clashes.max(axis=1) > _SMALL / 1000,
        clashes.argmax(axis=1),
        np.where(sizes.max(axis=1) > _SMALL, sizes.argmax(axis=1), -1),
    )
