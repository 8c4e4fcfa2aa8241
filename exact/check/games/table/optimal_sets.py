"""Every optimal strategy of a zero-sum table.

Lemma. Take any one optimal strategy of the opponent. Every optimal strategy of ours uses only best
replies to it, and yields exactly the value against each move that it uses. If those equations fix
the weights of the best replies once the weights of some "free" ones are given, each optimal
strategy is a mix of known directions, weighted as it weights the free moves. The optimal set is
thus a cone in those weights, scaled to sum to 1, and its vertices are the cone's extreme rays.
"""

from fractions import Fraction
from operator import mul
from typing import Any

from ...core.game import OTHER, SIDES, Check, Finding
from ...core.numerals import as_integers, brief
from ...core.outcomes import Rejected
from ...core.shapes import read_integer, read_list, read_object, read_rationals
from ...lemmas.rank import independent
from ...lemmas.rays import Budget, extreme_rays, require_same
from ...lemmas.zero_sum import read_optimal_pair
from .bimatrix import Strategy
from .matrix import Matrix


def check_optimal_sets(game: Matrix, claim: Any, proof: Any) -> Finding:
    read_object(claim, "claim", "value row_vertices column_vertices")
    read_object(proof, "proof", "row column row_span column_span")
    facts = read_optimal_pair(game, claim, proof)
    sizes = []
    for side in SIDES:
        key = f"{side}_vertices"
        listed = facts[key] = tuple(
            game.read_strategy(side, entry, f"claim.{key}[{index}]")
            for index, entry in enumerate(read_list(claim[key], f"claim.{key}"))
        )
        found = _vertices(game, side, facts["value"], facts[OTHER[side]], proof[f"{side}_span"])
        require_same(listed, found, f"claim.{key}", "a vertex of the optimal set")
        sizes.append(
            f"the {side} player has exactly one optimal strategy"
            if len(listed) == 1
            else f"the {side} player's optimal strategies are exactly the mixtures of the "
            f"{len(listed):,} vertices listed"
        )
    value = brief(facts["value"])
    return f"The value of {game.describe()} is {value}; {sizes[0]}, and {sizes[1]}.", facts


def _vertices(
    game: Matrix, side: str, value: Fraction, other: Strategy, span: Any
) -> set[Strategy]:
    table, where, size = game.table, f"proof.{side}_span", game.table.size(side)
    payoffs, denominator = table.against(OTHER[side], other)
    best = [i for i, payoff in enumerate(payoffs) if payoff == value * denominator]
    used = [j for j, probability in enumerate(other) if probability]

    read_object(span, where, "free directions modulus")
    free = [read_integer(i, f"each of {where}.free", 0) for i in read_list(span["free"], where)]
    bound = sorted(set(best) - set(free))
    if len(free) + len(bound) != len(best):
        raise Rejected(f"{where}.free must list best replies to proof.{OTHER[side]}, each once")

    def excess(i: int, j: int) -> int:
        """Our move i against their move j, less the value, scaled to an integer."""
        entry = table.rows[i][j] if side == "row" else table.rows[j][i]
        return entry * value.denominator - value.numerator * table.denominator

    if not independent(excess, bound, used, read_integer(span["modulus"], f"{where}.modulus", 2)):
        raise Rejected(f"{where}: the free moves are not shown to fix the others")

    directions, margins = [], []
    for k, node in enumerate(read_list(span["directions"], f"{where}.directions", len(free))):
        weights = read_rationals(node, f"{where}.directions[{k}]", len(bound))
        moves = dict(zip([free[k], *bound], as_integers([1, *weights])[0], strict=True))
        directions.append([moves.get(i, 0) for i in range(size)])
        yields, scale = table.against(side, list(map(Fraction, directions[k])))
        level = value.numerator * scale * sum(moves.values())
        sign = 1 if game.maximises(side) else -1
        margins.append([sign * (payoff * value.denominator - level) for payoff in yields])
        if any(margins[k][j] for j in used):
            raise Rejected(f"{where}.directions[{k}] does not solve the equations")

    by_move, budget = list(zip(*directions, strict=True)), Budget()
    constraints = [by_move[i] for i in bound] + list(filter(any, zip(*margins, strict=True)))
    vertices = set()
    for ray in extreme_rays(len(free), constraints, budget):
        parts = [(weight, directions[k]) for k, weight in enumerate(ray.point) if weight]
        budget.spend(len(parts) * size, max(ray.point).bit_length())
        weights_used, lines = zip(*parts, strict=True)
        point = [sum(map(mul, weights_used, line)) for line in zip(*lines, strict=True)]
        total = sum(point)
        vertices.add(tuple(Fraction(weight, total) for weight in point))
    return vertices


CLAIMS: dict[tuple[str, str], Check] = {("matrix", "optimal-sets"): check_optimal_sets}
