"""Every extreme equilibrium of a general-sum game.

Lemma (Vorob'ev, Kuhn, Mangasarian). Make the payoffs positive, and give each player the cone of
weights x ≥ 0 and levels t that no opposing move exceeds against x. A pair of points is an
equilibrium when each puts weight only on moves that reach the other's level. That carries over to
the extreme rays of the faces that hold the two points. So the equilibria are the pairs that mix
within sets X and Y of extreme rays, where every pair from X and Y is an equilibrium. No equilibrium
uses a strictly dominated strategy, and removing one makes no new equilibrium.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import islice

from ...core.game import PLAYERS, Conclusion, read_player
from ...core.numerals import Vector
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_integer, read_list, read_object
from ...lemmas.components import find_components
from ...lemmas.lists import AllEquilibria, Equilibrium, SomeEquilibria
from ...lemmas.rays import Incidence, Ray, extreme_rays, members, require_distinct, require_same
from .bimatrix import Bimatrix
from .cells import advantages, read_chances


def check_some(game: Bimatrix, claim: Json, proof: Json) -> Conclusion:
    read_object(proof, "proof", "")
    listed = _read_equilibria(game, claim)
    require_distinct(listed, "claim.equilibria")
    return (
        f"In {game.describe()}, the number of equilibria is at least {len(listed):,}.",
        SomeEquilibria(listed),
    )


def check_all(game: Bimatrix, claim: Json, proof: Json) -> Conclusion:
    listed = _read_equilibria(game, claim)
    alive = _undominated(game, read_object(proof, "proof", "dominated")["dominated"])
    # One more than is listed is enough to reject the list.
    found = set(islice(_extreme_equilibria(game, alive), len(listed) + 1))
    require_same([entry[:2] for entry in listed], found, "claim.equilibria", "extreme")
    components = find_components(listed)
    if len(listed) == 1:
        words = "there is exactly one equilibrium"
    elif len(listed) == len(components):
        words = f"there are exactly {len(listed):,} equilibria"
    else:
        words = (
            f"there are infinitely many equilibria, exactly {len(listed):,} of them extreme; "
            f"the number of connected components is {len(components):,}"
        )
    return f"In {game.describe()}, {words}.", AllEquilibria(listed, components)


def _read_equilibria(game: Bimatrix, claim: Json) -> tuple[Equilibrium, ...]:
    nodes = read_list(read_object(claim, "claim", "equilibria")["equilibria"], "claim.equilibria")
    found = (game.read_equilibrium(n, f"claim.equilibria[{k}]") for k, n in enumerate(nodes))
    return tuple(
        Equilibrium(each.strategies[0], each.strategies[1], each.payoffs) for each in found
    )


def _undominated(game: Bimatrix, steps: Json) -> list[list[int]]:
    alive = [list(range(size)) for size in game.shape]
    lines = [game.tables[player].lines(player) for player in PLAYERS]
    for index, step in enumerate(read_list(steps, "proof.dominated")):
        where = f"proof.dominated[{index}]"
        read_object(step, where, "side strategy by")
        player = read_player(step["side"], f"{where}.side")
        worse = read_integer(step["strategy"], f"{where}.strategy", 0)
        by = step["by"] if type(step["by"]) is list else [[step["by"], "1"]]
        mix = read_chances(by, f"{where}.by", game.shape[player])
        if not {worse, *mix} <= set(alive[player]):
            raise Rejected(f"{where} names a strategy that is not left in the game")
        if min(advantages(lines[player], worse, mix, alive[1 - player])) <= 0:
            raise Rejected(f"{where} is not a strict dominance")
        alive[player].remove(worse)
    return alive


def _extreme_equilibria(game: Bimatrix, alive: list[list[int]]) -> Iterator[tuple[Vector, ...]]:
    def constraints(player: int) -> list[list[int]]:
        """On the player's weights and then its level."""
        table = game.tables[1 - player]
        lines, shift = table.lines(1 - player), table.largest + 1
        return [[*(-lines[j][i] - shift for i in alive[player]), 1] for j in alive[1 - player]]

    def strategy(player: int, ray: Ray) -> Vector:
        weights, total = dict(zip(alive[player], ray.point, strict=False)), sum(ray.point[:-1])
        return tuple(Fraction(weights.get(i, 0), total) for i in range(game.shape[player]))

    first, second = sorted(PLAYERS, key=lambda player: len(alive[player]))
    m, n = len(alive[first]), len(alive[second])
    rays = extreme_rays(m + 1, constraints(first))
    incidence = Incidence(rays, m + 1 + n)

    @cache
    def are_best_replies(support: int) -> bool:
        return incidence.tight_on((support & (1 << n) - 1) << m + 1) != 0

    for reply in extreme_rays(n + 1, constraints(second), are_best_replies):
        used, worse = ~reply.tight & (1 << n) - 1, ~(reply.tight >> n + 1) & (1 << m) - 1
        for k in members(incidence.tight_on(used << m + 1 | worse)) if used else ():
            profile = {first: strategy(first, rays[k]), second: strategy(second, reply)}
            yield profile[0], profile[1]
