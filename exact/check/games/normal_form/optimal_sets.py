"""Every optimal strategy of a zero-sum table.

Lemma. Take any one optimal strategy of the opponent. Every optimal strategy of ours uses only best
replies to it, and yields exactly the value against each move that it uses. If those equations fix
the weights of the best replies once the weights of some "free" ones are given, each optimal
strategy is a mix of known directions, weighted as it weights the free moves. The optimal set is
thus a cone in those weights, scaled to sum to 1, and its vertices are the cone's extreme rays.
"""

from fractions import Fraction
from operator import mul

from ...core.game import SIDES, Conclusion
from ...core.numerals import Vector, as_integers
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_integer, read_list, read_object, read_rationals
from ...core.work import spend_steps
from ...lemmas.lists import require_same
from ...lemmas.rank import independent
from ...lemmas.rays import extreme_rays
from ...lemmas.zero_sum import OptimalSets, Optimum, valued
from .matrix import Matrix


def check_optimal_sets(game: Matrix, claim: Json, proof: Json) -> Conclusion:
    """The listed strategies are exactly the vertices of the two optimal sets."""
    read_object(claim, "claim", "value row_vertices column_vertices")
    read_object(proof, "proof", "row column row_span column_span")
    optimum, vertices, sizes = game.read_optimum(claim, proof), [], []
    for player, side in enumerate(SIDES):
        key = f"{side}_vertices"
        listed = tuple(
            game.read_strategy(player, entry, f"claim.{key}[{index}]")
            for index, entry in enumerate(read_list(claim[key], f"claim.{key}"))
        )
        found = _vertices(game, player, optimum, proof[f"{side}_span"])
        require_same(listed, found, f"claim.{key}", "a vertex of the optimal set")
        vertices.append(listed)
        sizes.append(
            f"the {side} player has exactly one optimal strategy"
            if len(listed) == 1
            else f"the {side} player's optimal strategies are exactly the mixtures of the "
            f"{len(listed):,} vertices listed"
        )
    facts = OptimalSets(optimum.strategies, optimum.value, tuple(vertices))
    return f"{valued(game, optimum.value)}; {sizes[0]}, and {sizes[1]}.", facts


def _vertices(game: Matrix, player: int, optimum: Optimum[Vector], span: Json) -> set[Vector]:
    table, where, size = game.table, f"proof.{SIDES[player]}_span", game.table.shape[player]
    value, other = optimum.value, optimum.strategies[1 - player]
    payoffs, denominator = table.against(1 - player, other)
    best = [i for i, payoff in enumerate(payoffs) if payoff == value * denominator]
    used = [j for j, probability in enumerate(other) if probability]

    read_object(span, where, "free directions modulus")
    free = [read_integer(i, f"each of {where}.free", 0) for i in read_list(span["free"], where)]
    bound = sorted(set(best) - set(free))
    if len(free) + len(bound) != len(best):
        raise Rejected(
            f"{where}.free must list best replies to proof.{SIDES[1 - player]}, each once"
        )

    def excess(i: int, j: int) -> int:
        """Our move i against their move j, less the value, scaled to an integer."""
        entry = table.rows[j][i] if player else table.rows[i][j]
        return entry * value.denominator - value.numerator * table.denominator

    if not independent(excess, bound, used, read_integer(span["modulus"], f"{where}.modulus", 2)):
        raise Rejected(f"{where}: the free moves are not shown to fix the others")

    directions, margins = [], []
    for k, node in enumerate(read_list(span["directions"], f"{where}.directions", len(free))):
        weights = read_rationals(node, f"{where}.directions[{k}]", len(bound))
        moves = dict(zip([free[k], *bound], as_integers([1, *weights])[0], strict=True))
        directions.append([moves.get(i, 0) for i in range(size)])
        action_payoffs, scale = table.against(player, directions[k])
        level = value.numerator * scale * sum(moves.values())
        sign = game.sign(player)
        margins.append([sign * (payoff * value.denominator - level) for payoff in action_payoffs])
        if any(margins[k][j] for j in used):
            raise Rejected(f"{where}.directions[{k}] does not solve the equations")

    by_move = list(zip(*directions, strict=True))
    constraints = [by_move[i] for i in bound] + list(filter(any, zip(*margins, strict=True)))
    vertices = set()
    for ray in extreme_rays(len(free), constraints):
        parts = [(weight, directions[k]) for k, weight in enumerate(ray.point) if weight]
        spend_steps(len(parts) * size, max(ray.point).bit_length())
        weights_used, lines = zip(*parts, strict=True)
        point = [sum(map(mul, weights_used, line)) for line in zip(*lines, strict=True)]
        total = sum(point)
        vertices.add(tuple(Fraction(weight, total) for weight in point))
    return vertices
