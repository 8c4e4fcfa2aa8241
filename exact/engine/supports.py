"""Two players' complementary plans by cases (Audet, Hansen, Jaumard and Savard, 2001).

Each action is unused, or is best where it is played. Each player has an LP for the plans that a
case allows, and a split changes one bound in one of them. An empty LP gives the weights that rule
its case out. Floats only steer: a case that they cannot settle is split on, and at last listed.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from exact.base.errors import Undecided
from exact.base.game import PLAYERS, SIDES, Document
from exact.base.progress import report
from exact.engine.dense.basis import Integers

if TYPE_CHECKING:
    from exact.engine.plans import Plans, Point

MAX_CASES = 1_000_000
MAX_WORK = 10**9  # cases times pairs of actions
MAX_LISTS = 5_000  # cases that may hold equilibria
_SMALL = 1e-9
_FEW_VERTICES = 100  # as a thrift: they are listed before the LP solver has loaded
_RETRIES = (20, 10), (200, 1)  # after so many lists beyond the usual share, the root at this thrift
_CASES_A_LIST = 40

T = TypeVar("T")


class TooMany(Undecided):
    """No other method would help."""


class Player(NamedTuple):
    """Action 0 stands for "no action yet"."""

    choices: Sequence[tuple[int, range]]  # the action before each, and its own; early ones first
    earnings: Integers  # of each action, against each of the opponent's


class Case(NamedTuple):
    """Bit sets of actions, by player."""

    unused: tuple[int, ...] = (0, 0)
    best: tuple[int, ...] = (0, 0)


def list_equilibria(
    players: Callable[[], Sequence[Player]],
    within: Callable[[Case, int], tuple[Iterable[T], object]],
    limit: int,
) -> tuple[set[T], list[Document]]:
    """Every extreme equilibrium, and the steps of the proof.

    `within` lists a case's by their vertices, with its limits divided by a thrift, and gives a
    witness. Cases pay where equilibria are rare among many vertices; elsewhere one list is faster.
    """

    def add(found: set[T], steps: list[Document], case: Case, thrift: int) -> None:
        equilibria, witness = within(case, thrift)
        steps.append({"list": witness})
        for each in equilibria:
            found.add(each)
            if len(found) > limit:
                raise TooMany(f"there are more than {limit:,} extreme equilibria, the limit")

    def at_once(thrift: int) -> tuple[set[T], list[Document]] | None:
        whole: tuple[set[T], list[Document]] = set(), []
        try:
            add(*whole, Case(), thrift)
        except TooMany:
            raise
        except Undecided:
            return None
        return whole

    if whole := at_once(_FEW_VERTICES):
        return whole
    found: set[T] = set()
    steps: list[Document] = []
    retries = list(_RETRIES)
    for lists, case in enumerate(_open_cases(players(), steps)):
        is_dense = retries and lists > retries[0][0] + len(steps) // _CASES_A_LIST
        if is_dense and (whole := at_once(retries.pop(0)[1])):
            return whole
        if lists == MAX_LISTS:
            raise Undecided(f"the search passed the limit of {MAX_LISTS:,} cases with equilibria")
        add(found, steps, case, 1)
    return found, steps


def _open_cases(players: Sequence[Player], steps: list[Document]) -> Iterator[Case]:
    """The cases that may hold equilibria. The caller adds a step for each, and this the rest."""
    from exact.engine.plans import Plans

    programmes = [Plans(players[k].choices, *players[1 - k]) for k in PLAYERS]
    before = [{a: up for up, actions in own.choices for a in actions} for own in players]
    most = min(MAX_CASES, MAX_WORK // players[0].earnings.size)
    start = [programme.solve(0, 0)[0] for programme in programmes]
    pending = [(Case(), start, 0)]  # a case, the points of the one above, and the LP that differs
    while pending:
        if not len(steps) % 1000:
            report(f"listing equilibria: {len(steps):,} cases so far")
        if len(steps) >= most:
            raise Undecided(f"the search passed the limit of {most:,} cases")
        case, points, changed = pending.pop()
        found, weights = programmes[changed].solve(case.unused[changed], case.best[1 - changed])
        if weights:
            steps.append({"side": SIDES[1 - changed], "weights": weights})
            continue
        points = [points[0], found] if changed else [found, points[1]]
        if not (choice := _branch(case, points, programmes)):
            yield case
            continue
        k, action = choice
        steps.append({"side": SIDES[k], "split": action - 1})
        unused, best = list(case.unused), list(case.best)
        unused[k] |= 1 << action
        for up, actions in players[k].choices:
            unused[k] |= (unused[k] >> up & 1) * sum(1 << a for a in actions)
        while action:
            best[k] |= 1 << action
            action = before[k][action]
        pending.append((Case(case.unused, tuple(best)), points, 1 - k))
        pending.append((Case(tuple(unused), case.best), points, k))


def _branch(
    case: Case, points: Sequence["Point"], programmes: Sequence["Plans"]
) -> tuple[int, int] | None:
    """The action that is furthest from complementary. Failing that, one whose split leaves the
    points on one side only: a split on a tie, or where play never leads, would list the same
    equilibria twice.
    """
    clashes = [points[k].plan * points[1 - k].regrets for k in PLAYERS]
    most, k, action = max((clashes[k].max(), k, int(clashes[k].argmax())) for k in PLAYERS)
    if most > _SMALL and action and not (case.unused[k] | case.best[k]) >> action & 1:
        return k, action
    for k in PLAYERS:  # actions with regrets come first: most of them end up unused
        plan, regrets = points[1 - k]
        clashes[k] = regrets + 1e-6 * points[k].plan * programmes[1 - k].reached(plan)
    sizes = (
        (size, k, action)
        for k in PLAYERS
        for action, size in enumerate(clashes[k].tolist())
        if action and size > _SMALL and not (case.unused[k] | case.best[k]) >> action & 1
    )
    chosen = max(sizes, default=None)
    return chosen[1:] if chosen else None
