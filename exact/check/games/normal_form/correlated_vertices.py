"""Every vertex of the polytope of correlated equilibria, by the enumeration of lemmas/rays.py."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations

from ...core.facts import Facts
from ...core.game import Conclusion, Game
from ...core.outcomes import Undecided
from ...core.shapes import Json, read_list, read_object
from ...lemmas.lists import require_same
from ...lemmas.rays import extreme_rays
from .cells import cells_of, read_chances
from .correlated import Correlated

MAX_VERTEX_CELLS = 128


@dataclass(frozen=True)
class Vertices(Facts):
    """All the vertices of the polytope of correlated equilibria."""

    vertices: list[Correlated]


def check_vertices(game: Game, claim: Json, proof: Json) -> Conclusion:
    """Obedience defines a cone, whose extreme rays, scaled to sum to 1, are the vertices."""
    read_object(proof, "proof", "")
    cells = cells_of(game)
    if len(cells) > MAX_VERTEX_CELLS:
        raise Undecided(f"vertices are checked for at most {MAX_VERTEX_CELLS} cells")
    nodes = read_list(read_object(claim, "claim", "vertices")["vertices"], "claim.vertices")
    listed = [read_chances(node, "each of claim.vertices", len(cells)) for node in nodes]
    losses = []
    for player, table in enumerate(cells.tables):
        for told, other in permutations(range(cells.shape[player]), 2):
            pairs = zip(cells.playing(player, told), cells.playing(player, other), strict=True)
            loss = {cell: table[cell] - table[swapped] for cell, swapped in pairs}
            losses.append([loss.get(cell, 0) for cell in range(len(cells))])
    found = {
        frozenset((cell, Fraction(x, sum(ray.point))) for cell, x in enumerate(ray.point) if x)
        for ray in extreme_rays(len(cells), losses)
    }
    require_same([frozenset(v.items()) for v in listed], found, "claim.vertices", "a vertex")
    vertices = "one vertex" if len(listed) == 1 else f"{len(listed):,} vertices"
    return (
        f"In {game.describe()}, the correlated equilibria are a polytope with exactly the "
        f"{vertices} listed.",
        Vertices([Correlated(chances, cells.payoffs(chances)) for chances in listed]),
    )
