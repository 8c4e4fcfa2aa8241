"""Polytope games: min over y, max over x of xAy, with Bx = b, Cy = c and x, y >= 0.

Lemma (weak duality). If zC <= xA in every place, then xAy >= zCy = zc for every strategy y, because
y >= 0. So z shows that x guarantees at least zc. Likewise, if uB >= Ay in every place, then y
concedes at most ub. When both bounds are v, v is the value and both strategies are optimal.
"""

from dataclasses import dataclass
from fractions import Fraction
from operator import sub

from ..core.facts import Facts
from ..core.game import (
    SIDES,
    Conclusion,
    Labels,
    fingerprint,
    label_difference,
    read_labels,
    read_side,
)
from ..core.numerals import Vector, as_integers, brief, read_rational
from ..core.outcomes import Rejected
from ..core.shapes import (
    Json,
    read_choice,
    read_integer,
    read_list,
    read_object,
    read_rationals,
    require_equal,
)
from ..core.work import MAX_CELLS, limit_work
from ..lemmas.bounds import conclude_bounds
from ..lemmas.boxes import read_box
from ..lemmas.guarantees import conclude_guarantee
from ..lemmas.strategies import conclude_none_within
from ..lemmas.zero_sum import Optimum, ZeroSumGame, conclude_value

Sparse = dict[tuple[int, int], Fraction]  # by row and column, counted from 0


def times(vector: Vector, matrix: Sparse, width: int) -> Vector:
    """The vector times the matrix."""
    weights, scale = as_integers(vector)
    entries, denominator = as_integers(matrix.values())
    largest = [max(map(abs, numbers), default=0) for numbers in (weights, entries)]
    limit_work(100 * (len(matrix) + width), max(largest[0], scale), max(largest[1], denominator))
    sums = [0] * width
    for (i, j), entry in zip(matrix, entries, strict=True):
        sums[j] += weights[i] * entry
    return tuple(Fraction(total, scale * denominator) for total in sums)


def dot(first: Vector, second: Vector) -> Fraction:
    """The inner product."""
    return times(first, {(i, 0): entry for i, entry in enumerate(second)}, 1)[0]


def transposed(matrix: Sparse) -> Sparse:
    """With rows and columns swapped."""
    return {(j, i): entry for (i, j), entry in matrix.items()}


@dataclass(frozen=True)
class Polytope(ZeroSumGame[Vector]):
    """A bilinear zero-sum game on two polytopes."""

    family = "polytope"
    sizes: tuple[int, ...]
    payoffs: Sparse  # A
    constraints: list[Sparse]  # B and C
    totals: list[Vector]  # b and c
    labels: Labels
    name: str

    def describe(self) -> str:
        shape = f"{self.sizes[0]}x{self.sizes[1]}"
        return f"the {shape} polytope game with fingerprint {self.name}"

    def difference(self, expected: "Polytope") -> str | None:
        for part in ("sizes", "payoffs", "constraints", "totals"):
            if getattr(self, part) != getattr(expected, part):
                return f"its {part} are not those of {expected.describe()}"
        return label_difference(self.labels, expected.labels)

    def read_strategy(self, player: int, node: Json, where: str) -> Vector:
        point = read_rationals(node, where, self.sizes[player])
        if min(point) < 0:
            raise Rejected(f"{where}[{point.index(min(point))}] is negative")
        sums = times(point, transposed(self.constraints[player]), len(self.totals[player]))
        for index, (actual, total) in enumerate(zip(sums, self.totals[player], strict=True)):
            if actual != total:
                raise Rejected(f"{where}: equation {index} has {brief(actual)}, not {brief(total)}")
        return point

    def against(self, player: int, point: Vector) -> Vector:
        """xA or Ay: the payoff for each unit of each opposing variable."""
        matrix = transposed(self.payoffs) if player else self.payoffs
        return times(point, matrix, self.sizes[1 - player])

    def payoff(self, row: Vector, column: Vector) -> Fraction:
        return dot(self.against(0, row), column)

    def dual_bound(self, player: int, point: Vector, node: Json, where: str) -> Fraction:
        """What the dual shows the strategy to guarantee."""
        other = 1 - player
        dual = read_rationals(node, where, len(self.totals[other]))
        bounds = times(dual, self.constraints[other], self.sizes[other])
        for j, (bound, payoff) in enumerate(zip(bounds, self.against(player, point), strict=True)):
            if bound < payoff if player else bound > payoff:
                raise Rejected(f"{where} does not bound the payoff of {SIDES[other]} variable {j}")
        return dot(dual, self.totals[other])


def read_sparse(node: Json, where: str, height: int, width: int) -> Sparse:
    """A matrix, from triples of a row, a column and an entry."""
    matrix: Sparse = {}
    for index, entry in enumerate(read_list(node, where)):
        place = f"{where}[{index}]"
        i, j, number = read_list(entry, place, 3)
        read_integer(i, f"{place}[0]", 0, height - 1)
        read_integer(j, f"{place}[1]", 0, width - 1)
        if number == "0" or (matrix and (i, j) <= next(reversed(matrix))):
            raise Rejected(f"{place} is zero, repeated or out of order")
        matrix[i, j] = read_rational(number, f"{place}[2]")
    return matrix


def read_polytope(node: Json) -> Polytope:
    """The matrices A, B and C, and the right sides b and c."""
    read_object(node, "game", "kind rows columns A B b C c", optional="row_labels column_labels")
    sizes = tuple(read_integer(node[f"{side}s"], f"game.{side}s", 1, MAX_CELLS) for side in SIDES)
    totals = [read_rationals(node[key], f"game.{key}") for key in "bc"]
    constraints = [
        read_sparse(node[key], f"game.{key}", len(total), size)
        for key, total, size in zip("BC", totals, sizes, strict=True)
    ]
    payoffs = read_sparse(node["A"], "game.A", *sizes)
    name = fingerprint([node[key] for key in ("rows", "columns", *"ABbCc")])
    return Polytope(sizes, payoffs, constraints, totals, read_labels(node, sizes), name)


def _read_guarantees(game: Polytope, proof: Json) -> tuple[tuple[Vector, ...], list[Fraction]]:
    """Both strategies, and what their duals show them to guarantee."""
    pair = game.read_pair(read_object(proof, "proof", "row column row_dual column_dual"), "proof")
    return pair, [
        game.dual_bound(player, pair[player], proof[f"{side}_dual"], f"proof.{side}_dual")
        for player, side in enumerate(SIDES)
    ]


def _read_optimum(game: Polytope, claim: Json, proof: Json) -> Optimum[Vector]:
    value = read_rational(claim["value"], "claim.value")
    pair, guarantees = _read_guarantees(game, proof)
    for side, bound in zip(SIDES, guarantees, strict=True):
        require_equal(value, bound, f"the bound from proof.{side}_dual")
    return Optimum(pair, value)


def check_bounds(game: Polytope, claim: Json, proof: Json) -> Conclusion:
    """Each point's multipliers prove one bound on the value."""
    return conclude_bounds(game, claim, *_read_guarantees(game, proof))


def check_value(game: Polytope, claim: Json, proof: Json) -> Conclusion:
    """Both points hold the claimed value, by weak duality."""
    return conclude_value(game, _read_optimum(game, read_object(claim, "claim", "value"), proof))


def check_guarantee(game: Polytope, claim: Json, proof: Json) -> Conclusion:
    """A point secures the claimed payoff, and a response holds it to that."""
    player = read_side(claim, "strategy guarantee")
    read_object(proof, "proof", "reply dual")
    guarantee = read_rational(claim["guarantee"], "claim.guarantee")
    point = game.read_strategy(player, claim["strategy"], "claim.strategy")
    bound = game.dual_bound(player, point, proof["dual"], "proof.dual")
    require_equal(guarantee, bound, "the bound from proof.dual")
    return conclude_guarantee(game, player, point, guarantee, proof)


def check_none_within(game: Polytope, claim: Json, proof: Json) -> Conclusion:
    """Against a reply y, xAy = ub + x(Ay - uB) for any u, and the box bounds each term of that."""
    player = read_side(claim, "value box", optional="ends")
    is_open = read_choice(claim.get("ends", "[]"), "claim.ends", "[]", "[)") == "[)"
    read_object(proof, "proof", "solution reply dual")
    optimum, sign = _read_optimum(game, claim, proof["solution"]), game.sign(player)
    box = read_box(claim["box"], "claim.box", game.sizes[player])
    reply = game.read_strategy(1 - player, proof["reply"], "proof.reply")
    dual = read_rationals(proof["dual"], "proof.dual", len(game.totals[player]))
    bounds = times(dual, game.constraints[player], game.sizes[player])
    gains = tuple(sign * gain for gain in map(sub, game.against(1 - player, reply), bounds))
    corner = tuple(high if gain > 0 else low for gain, (low, high) in zip(gains, box, strict=True))
    surplus = dot(gains, corner) - sign * (optimum.value - dot(dual, game.totals[player]))
    is_reached = not is_open or corner == tuple(low for low, _ in box)
    if surplus > 0 or (surplus == 0 and is_reached):
        raise Rejected("proof.reply does not hold every strategy in the box short of the value")
    return conclude_none_within(game, optimum, player, box, ")" if is_open else "]")


@dataclass(frozen=True)
class Weight(Facts):
    """A bound on the sum of the coordinates of any of the player's points."""

    player: int
    bound: Fraction  # on the sum of the variables


def check_weight(game: Polytope, claim: Json, proof: Json) -> Conclusion:
    """If zC >= 1 in every place, then the sum of y is at most zCy = zc."""
    player, node = read_side(claim, "bound"), read_object(proof, "proof", "dual")["dual"]
    dual = read_rationals(node, "proof.dual", len(game.totals[player]))
    matrix, size = game.constraints[player], game.sizes[player]
    if len(matrix) < size or min(times(dual, matrix, size)) < 1:
        raise Rejected("proof.dual does not bound every variable")
    bound = read_rational(claim["bound"], "claim.bound")
    require_equal(bound, dot(dual, game.totals[player]), "the bound from proof.dual")
    words = f"{game.title(player)}'s variables sum to at most {brief(bound)}"
    return f"In {game.describe()}, {words}.", Weight(player, bound)
