"""Every extreme equilibrium of a general-sum game.

Lemma (Vorob'ev, Kuhn, Mangasarian). Make the payoffs positive, and give each player the cone of
weights x ≥ 0 and levels t that no opposing move exceeds against x. A pair of points is an
equilibrium when each puts weight only on moves that reach the other's level. That carries over to
the extreme rays of the faces that hold the two points. So the equilibria are the pairs that mix
within sets X and Y of extreme rays, where every pair from X and Y is an equilibrium. No equilibrium
uses a strictly dominated strategy, and removing one makes no new equilibrium.

A case of lemmas/supports.py is a face of each cone, so the cases may be listed one by one.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache

from ...core.game import PLAYERS, Conclusion, read_player
from ...core.numerals import Vector
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_integer, read_list, read_object
from ...lemmas.components import find_components
from ...lemmas.lists import (
    AllEquilibria,
    Equilibrium,
    SomeEquilibria,
    require_distinct,
    require_same,
)
from ...lemmas.rays import Incidence, Ray, extreme_rays, members
from .bimatrix import Bimatrix
from .cells import advantages, read_chances


def check_some(game: Bimatrix, claim: Json, proof: Json) -> Conclusion:
    """The listed profiles are different Nash equilibria."""
    read_object(proof, "proof", "")
    listed = _read_equilibria(game, claim)
    require_distinct(listed, "claim.equilibria")
    return (
        f"In {game.describe()}, the number of equilibria is at least {len(listed):,}.",
        SomeEquilibria(listed),
    )


def check_all(game: Bimatrix, claim: Json, proof: Json) -> Conclusion:
    """The listed profiles are exactly the extreme Nash equilibria."""
    listed = _read_equilibria(game, claim)
    alive = _undominated(game, read_object(proof, "proof", "dominated", "cases")["dominated"])
    action_payoffs = [_action_payoffs(game, k, alive) for k in PLAYERS]
    cones = list(map(_cone, reversed(action_payoffs)))
    found: set[tuple[Vector, ...]] = set()
    strategy = cache(lambda k, weights: _strategy(weights, alive[k], game.shape[k]))
    for case in _cases(action_payoffs, proof["cases"]) if "cases" in proof else [((0, 0), (0, 0))]:
        for pair in _extreme_equilibria(cones, case):
            found.add(tuple(strategy(k, tuple(ray.point[:-1])) for k, ray in enumerate(pair)))
            if len(found) > len(listed):
                raise Rejected("claim.equilibria is incomplete")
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


def _action_payoffs(game: Bimatrix, k: int, alive: list[list[int]]) -> list[list[int]]:
    lines = game.tables[k].lines(k)
    return [[lines[i][j] for j in alive[1 - k]] for i in alive[k]]


def _cases(action_payoffs: list[list[list[int]]], steps: Json) -> Iterator[Sequence[Sequence[int]]]:
    """Each case's unused moves, and its best ones. The moves left are the actions from 1 on."""
    from ...lemmas.supports import Player, cases_to_list

    padded = [[[0] * (1 + len(own[0])), *([0, *line] for line in own)] for own in action_payoffs]
    players = [Player([(0, range(1, len(own)))], own) for own in padded]
    for case, witness, where in cases_to_list(players, steps):
        read_list(witness, where, 0)
        yield case


def _cone(opposing: list[list[int]]) -> list[list[int]]:
    """A constraint for each opposing move, on a player's weights and then its level."""
    shift = 1 - min(map(min, opposing))
    return [[*(-x - shift for x in line), 1] for line in opposing]


def _strategy(point: tuple[int, ...], moves: list[int], size: int) -> Vector:
    weights, total = dict(zip(moves, point, strict=True)), sum(point)
    return tuple(Fraction(weights.get(i, 0), total) for i in range(size))


def _extreme_equilibria(
    cones: list[list[list[int]]], case: Sequence[Sequence[int]]
) -> Iterator[tuple[Ray, Ray]]:
    unused, best = case
    first, second = sorted(PLAYERS, key=lambda player: len(cones[1 - player]))
    m, n = len(cones[second]), len(cones[first])

    def face(k: int, wanted: Callable[[int], bool]) -> tuple[list[Ray], int]:
        """Its rays, and the first bit of the opposing moves in what they are tight on."""
        equations = [cones[k][j] for j in members(best[1 - k] >> 1)]
        size, barred = len(cones[k][0]), unused[k] >> 1
        rays = extreme_rays(
            size, equations + cones[k], lambda x: not x & barred and wanted(x), len(equations)
        )
        return rays, size + len(equations)

    rays, start = face(first, lambda support: True)
    if not rays:
        return
    incidence = Incidence(rays, start + n)

    @cache
    def are_best_replies(support: int) -> bool:
        return incidence.tight_on((support & (1 << n) - 1) << start) != 0

    replies, offset = face(second, are_best_replies)
    for reply in replies:
        used, worse = ~reply.tight & (1 << n) - 1, ~(reply.tight >> offset) & (1 << m) - 1
        for k in members(incidence.tight_on(used << start | worse)) if used else ():
            yield (reply, rays[k]) if first else (rays[k], reply)
