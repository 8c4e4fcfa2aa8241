"""Every extreme equilibrium of a general-sum game.

Lemma (Vorob'ev, Kuhn, Mangasarian). Make the payoffs positive, and give each player the cone of
weights x ≥ 0 and levels t that no opposing move exceeds against x. A pair of points is an
equilibrium when each puts weight only on moves that reach the other's level. That carries over to
the extreme rays of the faces that hold the two points. So the equilibria are the pairs that mix
within sets X and Y of extreme rays, where every pair from X and Y is an equilibrium. No equilibrium
uses a strictly dominated strategy, and removing one makes no new equilibrium.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from ...core.game import OTHER, SIDES, Check, Finding
from ...core.outcomes import Rejected
from ...core.shapes import read_choice, read_integer, read_list, read_object
from ...lemmas.rays import (
    Budget,
    Incidence,
    Ray,
    extreme_rays,
    members,
    require_distinct,
    require_same,
)
from .bimatrix import Bimatrix, Equilibrium, Strategy


class Component(NamedTuple):
    """Positions in the list of extreme equilibria. Any mixture within a convex set is one too."""

    equilibria: tuple[int, ...]
    convex_sets: tuple[tuple[int, ...], ...]


def check_some(game: Bimatrix, claim: Any, proof: Any) -> Finding:
    read_object(proof, "proof", "")
    listed = _read_equilibria(game, claim)
    require_distinct(listed, "claim.equilibria")
    return (
        f"In {game.describe()}, the number of equilibria is at least {len(listed):,}.",
        {"equilibria": listed},
    )


def check_all(game: Bimatrix, claim: Any, proof: Any) -> Finding:
    listed, budget = _read_equilibria(game, claim), Budget()
    alive = _undominated(game, read_object(proof, "proof", "dominated")["dominated"])
    # One more than is listed is enough to reject the list.
    found = set(islice(_extreme_equilibria(game, alive, budget), len(listed) + 1))
    require_same([entry[:2] for entry in listed], found, "claim.equilibria", "extreme")
    components = _components(listed, budget)
    if len(listed) == 1:
        words = "there is exactly one equilibrium"
    elif len(listed) == len(components):
        words = f"there are exactly {len(listed):,} equilibria"
    else:
        words = (
            f"there are infinitely many equilibria, exactly {len(listed):,} of them extreme; "
            f"the number of connected components is {len(components):,}"
        )
    return f"In {game.describe()}, {words}.", {"equilibria": listed, "components": components}


def _read_equilibria(game: Bimatrix, claim: Any) -> tuple[Equilibrium, ...]:
    nodes = read_list(read_object(claim, "claim", "equilibria")["equilibria"], "claim.equilibria")
    return tuple(game.read_equilibrium(n, f"claim.equilibria[{k}]") for k, n in enumerate(nodes))


def _undominated(game: Bimatrix, steps: Any) -> dict[str, list[int]]:
    alive = {side: list(range(game.size(side))) for side in SIDES}
    lines = {side: game.lines(side) for side in SIDES}
    for index, step in enumerate(read_list(steps, "proof.dominated")):
        where = f"proof.dominated[{index}]"
        read_object(step, where, "side strategy by")
        side = read_choice(step["side"], f"{where}.side", *SIDES)
        worse, better = (read_integer(step[k], f"{where}.{k}", 0) for k in ("strategy", "by"))
        if worse not in alive[side] or better not in alive[side]:
            raise Rejected(f"{where} names a strategy that is not left in the game")
        if any(lines[side][worse][j] >= lines[side][better][j] for j in alive[OTHER[side]]):
            raise Rejected(f"{where} is not a strict dominance")
        alive[side].remove(worse)
    return alive


def _extreme_equilibria(
    game: Bimatrix, alive: dict[str, list[int]], budget: Budget
) -> Iterator[tuple[Strategy, ...]]:
    def constraints(side: str) -> list[list[int]]:
        """On the side's weights and then its level."""
        lines, shift = game.lines(OTHER[side]), game.tables[OTHER[side]].largest + 1
        return [[*(-lines[j][i] - shift for i in alive[side]), 1] for j in alive[OTHER[side]]]

    def strategy(side: str, ray: Ray) -> Strategy:
        weights, total = dict(zip(alive[side], ray.point, strict=False)), sum(ray.point[:-1])
        return tuple(Fraction(weights.get(i, 0), total) for i in range(game.size(side)))

    first, second = sorted(SIDES, key=lambda side: len(alive[side]))
    m, n = len(alive[first]), len(alive[second])
    rays = extreme_rays(m + 1, constraints(first), budget)
    incidence = Incidence(rays, m + 1 + n, budget)

    @cache
    def are_best_replies(support: int) -> bool:
        return incidence.tight_on((support & (1 << n) - 1) << m + 1) != 0

    for reply in extreme_rays(n + 1, constraints(second), budget, are_best_replies):
        used, worse = ~reply.tight & (1 << n) - 1, ~(reply.tight >> n + 1) & (1 << m) - 1
        for k in members(incidence.tight_on(used << m + 1 | worse)) if used else ():
            profile = {first: strategy(first, rays[k]), second: strategy(second, reply)}
            yield profile["row"], profile["column"]


def _components(listed: Sequence[Equilibrium], budget: Budget) -> tuple[Component, ...]:
    """Equilibria are edges between strategies; maximal convex sets are the maximal bicliques."""
    number: dict[tuple[str, Strategy], int] = defaultdict(lambda: len(number))
    edges = {(number["row", e.row], number["column", e.column]): k for k, e in enumerate(listed)}
    partners = defaultdict(set)
    for x, y in edges:
        partners[x].add(y)
        partners[y].add(x)
    components, seen = [], set()
    for start, _ in edges:
        if start in seen:
            continue
        seen.add(start)
        rows = [start]
        closed: set[frozenset[int]] = set()  # what some of these rows have as common partners
        for x in rows:
            budget.spend(10 * len(closed) * len(partners[x]))
            closed |= {frozenset(partners[x]), *(ys & partners[x] for ys in closed)}
            reached = set().union(*(partners[y] for y in partners[x])) - seen
            seen |= reached
            rows += reached
        convex = []
        for ys in filter(None, closed):
            xs = set.intersection(*(partners[y] for y in ys))
            budget.spend(20 * len(xs) * len(ys))
            convex.append(tuple(sorted(edges[x, y] for x in xs for y in ys)))
        components.append(Component(tuple(sorted(set().union(*convex))), tuple(sorted(convex))))
    return tuple(components)


CLAIMS: dict[tuple[str, str], Check] = {
    ("bimatrix", "equilibria"): check_all,
    ("bimatrix", "some-equilibria"): check_some,
}
