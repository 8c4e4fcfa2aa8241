"""Polytope games: min over y, max over x of xAy, with Bx = b, Cy = c and x, y >= 0.

Lemma (weak duality). If zC <= xA in every place, then xAy >= zCy = zc for every strategy y, because
y >= 0. So z shows that x guarantees at least zc. Likewise, if uB >= Ay in every place, then y
concedes at most ub. When both bounds are v, v is the value and both strategies are optimal.
"""

import json
from dataclasses import dataclass
from fractions import Fraction
from hashlib import sha256
from operator import sub
from typing import Any

from ..core.game import OTHER, SIDES, Check, Finding, Game
from ..core.numerals import as_integers, brief, read_rational
from ..core.outcomes import Rejected
from ..core.shapes import read_integer, read_list, read_object, read_rationals, read_text
from ..core.work import MAX_CELLS, limit_work
from ..lemmas.strategies import read_box, read_side, require_equal
from .table.matrix import Labels, label_difference

Vector = tuple[Fraction, ...]
Sparse = dict[tuple[int, int], Fraction]  # by row and column, counted from 0


def fingerprint(parts: list[Any]) -> str:
    return sha256(json.dumps(parts, separators=(",", ":")).encode()).hexdigest()[:32]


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
    return times(first, {(i, 0): entry for i, entry in enumerate(second)}, 1)[0]


def transposed(matrix: Sparse) -> Sparse:
    return {(j, i): entry for (i, j), entry in matrix.items()}


@dataclass(frozen=True)
class Polytope(Game):
    family = "polytope"
    sizes: dict[str, int]
    payoffs: Sparse  # A
    constraints: dict[str, Sparse]  # B and C
    totals: dict[str, Vector]  # b and c
    labels: Labels
    name: str

    def describe(self) -> str:
        shape = f"{self.sizes['row']}x{self.sizes['column']}"
        return f"the {shape} polytope game with fingerprint {self.name}"

    def difference(self, expected: "Polytope") -> str | None:
        for part in ("sizes", "payoffs", "constraints", "totals"):
            if getattr(self, part) != getattr(expected, part):
                return f"its {part} are not those of {expected.describe()}"
        return label_difference(self.labels, expected.labels)

    def read_strategy(self, side: str, node: Any, where: str) -> Vector:
        point = read_rationals(node, where, self.sizes[side])
        if min(point) < 0:
            raise Rejected(f"{where}[{point.index(min(point))}] is negative")
        sums = times(point, transposed(self.constraints[side]), len(self.totals[side]))
        for index, (actual, total) in enumerate(zip(sums, self.totals[side], strict=True)):
            if actual != total:
                raise Rejected(f"{where}: equation {index} has {brief(actual)}, not {brief(total)}")
        return point

    def against(self, side: str, point: Vector) -> Vector:
        """xA or Ay: the payoff for each unit of each opposing variable."""
        matrix = self.payoffs if side == "row" else transposed(self.payoffs)
        return times(point, matrix, self.sizes[OTHER[side]])

    def dual_bound(self, side: str, point: Vector, node: Any, where: str) -> Fraction:
        """What the dual shows the strategy to guarantee."""
        other = OTHER[side]
        dual = read_rationals(node, where, len(self.totals[other]))
        bounds = times(dual, self.constraints[other], self.sizes[other])
        for j, (bound, payoff) in enumerate(zip(bounds, self.against(side, point), strict=True)):
            if bound > payoff if side == "row" else bound < payoff:
                raise Rejected(f"{where} does not bound the payoff of {other} variable {j}")
        return dot(dual, self.totals[other])


def read_sparse(node: Any, where: str, height: int, width: int) -> Sparse:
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


def read_polytope(node: Any) -> Polytope:
    read_object(node, "game", "kind rows columns A B b C c", optional="row_labels column_labels")
    sizes, constraints, totals, labels = {}, {}, {}, {}
    for side, matrix, vector in (("row", "B", "b"), ("column", "C", "c")):
        size = sizes[side] = read_integer(node[f"{side}s"], f"game.{side}s", 1, MAX_CELLS)
        totals[side] = read_rationals(node[vector], f"game.{vector}")
        constraints[side] = read_sparse(node[matrix], f"game.{matrix}", len(totals[side]), size)
        if (key := f"{side}_labels") in node:
            names = read_list(node[key], f"game.{key}", size)
            labels[side] = tuple(read_text(name, f"each of game.{key}") for name in names)
    payoffs = read_sparse(node["A"], "game.A", sizes["row"], sizes["column"])
    name = fingerprint([node[key] for key in ("rows", "columns", *"ABbCc")])
    return Polytope(sizes, payoffs, constraints, totals, labels, name)


def check_value(game: Polytope, claim: Any, proof: Any) -> Finding:
    value = read_rational(read_object(claim, "claim", "value")["value"], "claim.value")
    read_object(proof, "proof", "row column row_dual column_dual")
    facts = {side: game.read_strategy(side, proof[side], f"proof.{side}") for side in SIDES}
    for side in SIDES:
        bound = game.dual_bound(side, facts[side], proof[f"{side}_dual"], f"proof.{side}_dual")
        require_equal(value, bound, f"the bound from proof.{side}_dual")
    return (
        f"The value of {game.describe()} is {brief(value)}: the row player can secure at least "
        "that against every reply, and the column player can concede at most that.",
        {"value": value, **facts},
    )


def check_guarantee(game: Polytope, claim: Any, proof: Any) -> Finding:
    """The dual bounds the guarantee from one side, and a reply from the other."""
    side = read_side(claim, "strategy guarantee")
    read_object(proof, "proof", "reply dual")
    guarantee = read_rational(claim["guarantee"], "claim.guarantee")
    point = game.read_strategy(side, claim["strategy"], "claim.strategy")
    reply = game.read_strategy(OTHER[side], proof["reply"], "proof.reply")
    bound = game.dual_bound(side, point, proof["dual"], "proof.dual")
    require_equal(guarantee, bound, "the bound from proof.dual")
    payoff = dot(game.against(side, point), reply)
    require_equal(guarantee, payoff, "the payoff against proof.reply")
    return (
        f"In {game.describe()}, the {side} player's stated strategy guarantees exactly "
        f"{brief(guarantee)}.",
        {"side": side, side: point, OTHER[side]: reply, "guarantee": guarantee},
    )


def check_none_within(game: Polytope, claim: Any, proof: Any) -> Finding:
    """Against a reply y, xAy = ub + x(Ay - uB) for any u, and the box bounds each term of that."""
    side = read_side(claim, "value box")
    read_object(proof, "proof", "solution reply dual")
    _, facts = check_value(game, {"value": claim["value"]}, proof["solution"])
    box = read_box(claim["box"], "claim.box", game.sizes[side])
    reply = game.read_strategy(OTHER[side], proof["reply"], "proof.reply")
    dual = read_rationals(proof["dual"], "proof.dual", len(game.totals[side]))
    bounds = times(dual, game.constraints[side], game.sizes[side])
    sign = 1 if side == "row" else -1
    gains = tuple(sign * gain for gain in map(sub, game.against(OTHER[side], reply), bounds))
    corner = tuple(high if gain > 0 else low for gain, (low, high) in zip(gains, box, strict=True))
    if dot(gains, corner) >= sign * (facts["value"] - dot(dual, game.totals[side])):
        raise Rejected("proof.reply does not hold every strategy in the box short of the value")
    return (
        f"The value of {game.describe()} is {brief(facts['value'])}, and no optimal strategy of "
        f"the {side} player lies in the stated box.",
        {**facts, "side": side, "reply": reply},
    )


GAMES = {"polytope": read_polytope}
CLAIMS: dict[tuple[str, str], Check] = {
    ("polytope", "value"): check_value,
    ("polytope", "guarantee"): check_guarantee,
    ("polytope", "none-within"): check_none_within,
}
