"""The value as a formula on each piece of the range, and where it is greatest and least.

Lemma. Cut a piece into open cells. If throughout a cell two plans are legal and each guarantees
the formula, that is the value there. The value is continuous in the entries, so a formula without
a pole at the cell's ends gives it there too. The plans' probabilities are bounded quotients of
polynomials; they have limits at the ends, and those limits are optimal.

Between points where its derivative keeps its sign, a formula is monotone. So the extremes are
among the values at those points, and the limits at infinite ends.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import Any, NamedTuple

from ...core.facts import Facts
from ...core.game import PLAYERS, SIDES, Conclusion
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_list, read_object
from ...numbers.algebraic import Root, read_real
from ...numbers.polynomials import Polynomial, read_polynomial
from ...numbers.signs import End, OpenInterval, combine, cross, sign_at
from .game import OverRange, Parametric, Plan, Quotient, end_words, read_quotient, whole

_EXTREMES = {"greatest": 1, "least": -1}
_PIECES_SAID = 4

# From a game, a cell, its proof, the claimed value and the proof's name: optimal strategies there.
CellCheck = Callable[[Any, OpenInterval, Json, Quotient, str], list[Any]]


class Piece(NamedTuple):
    """One formula for the value, and the interval on which it holds."""

    span: OpenInterval
    value: Quotient
    cells: list[tuple[OpenInterval, list[Any]]]  # with an optimal strategy for each player


class Extreme(NamedTuple):
    """The value's greatest or least, and where it is reached or approached."""

    value: End
    places: list[tuple[End, End]]  # every closed interval where it is reached, or approached


@dataclass(frozen=True)
class ValueFormulas(Facts):
    """The value throughout the range."""

    pieces: list[Piece]
    extremes: dict[str, Extreme]


def _read_plan(game: Parametric, player: int, node: Json, cell: OpenInterval, where: str) -> Plan:
    own = game.players[player]
    plan = whole([read_polynomial(p, f"each of {where}") for p in read_list(node, where, own.size)])
    if not plan[0] or any(cell.sign(weight, f"a weight of {where}") < 0 for weight in plan):
        raise Rejected(f"{where} has a negative weight, or none")
    for before, actions in zip(own.before, own.numbers, strict=True):
        if combine((plan[action], (1,)) for action in actions) != plan[before]:
            raise Rejected(f"{where}: a set's actions do not share the weight before them")
    return plan


def check_plans(
    game: Parametric, cell: OpenInterval, node: Json, value: Quotient, where: str
) -> list[Plan]:
    """Throughout the cell, both realisation plans hold the value."""
    if any(cell.sign(combine([p]), "a chance probability") < 0 for p in game.chances):
        raise Rejected(f"{where}: a chance probability is negative")
    plans = [_read_plan(game, k, node[s], cell, f"{where}.{s}") for k, s in enumerate(SIDES)]
    for player in PLAYERS:
        if cross(*game.guarantee(player, plans[player], cell), *value):
            raise Rejected(f"{where}.{SIDES[player]} does not guarantee the claimed value")
    return plans


def _check_piece(
    game: OverRange, span: OpenInterval, claim: Json, proof: Json, where: str, check_cell: CellCheck
) -> Piece:
    value = read_quotient(claim["value"], f"claim.{where}.value")
    if not span.is_nonzero(value.bottom):
        raise Rejected(f"claim.{where}.value is not shown to be free of poles in its range")
    where = f"proof.{where}"
    cells = span.split(read_object(proof, where, "cuts cells")["cuts"], f"{where}.cuts")
    nodes, piece = read_list(proof["cells"], f"{where}.cells", len(cells)), Piece(span, value, [])
    for index, (cell, node) in enumerate(zip(cells, nodes, strict=True)):
        place = f"{where}.cells[{index}]"
        read_object(node, place, "row column")
        piece.cells.append((cell, check_cell(game, cell, node, value, place)))
    return piece


def check_pieces(game: OverRange, claim: Json, proof: Json, check_cell: CellCheck) -> list[Piece]:
    """The pieces cover the range, and each formula is the value on its own."""
    nodes = read_list(claim["pieces"], "claim.pieces")
    proofs = read_list(proof["pieces"], "proof.pieces", len(nodes))
    ends = [game.node["range"][0]]
    for node in nodes:
        ends += read_list(read_object(node, "a piece", "range value")["range"], "its range", 2)
    ends.append(game.node["range"][1])
    if ends[::2] != ends[1::2]:
        raise Rejected("claim.pieces must run through the whole range, without a gap")
    spans = game.range.split(ends[2:-2:2], "claim.pieces' ranges")
    return [
        _check_piece(game, s, nodes[k], proofs[k], f"pieces[{k}]", check_cell)
        for k, s in enumerate(spans)
    ]


def _limit(value: Quotient, end: str) -> Fraction | str:
    excess = len(value.top) - len(value.bottom)
    if excess <= 0:
        return Fraction(value.top[-1], value.bottom[-1]) if excess == 0 else Fraction(0)
    is_positive = value.top[-1] * value.bottom[-1] * (-1 if end == "-inf" else 1) ** excess > 0
    return "inf" if is_positive else "-inf"


def _side(value: Quotient, at: End, level: End) -> int:
    """The sign of the formula at a point, or of its limit, less the level."""
    if isinstance(at, str):
        limit = _limit(value, at)
        if isinstance(limit, str):
            return 0 if limit == level else -1 if limit == "-inf" else 1
        value, at = Quotient((limit.numerator,), (limit.denominator,)), Fraction(0)
    if isinstance(level, str):
        return 1 if level == "-inf" else -1
    below = sign_at(value.bottom, at)
    if not isinstance(level, Root):
        return below * sign_at(cross(*value, (level.numerator,), (level.denominator,)), at)
    if _side(value, at, level.low) <= 0:
        return -1
    if _side(value, at, level.high) >= 0:
        return 1
    # Within its bracket, the level's own polynomial tells the side.
    top: Polynomial = level.polynomial[-1:]
    bottom: Polynomial = (1,)
    for c in level.polynomial[-2::-1]:
        bottom = combine([(bottom, value.bottom)])
        top = combine([(top, value.top), (bottom, (c,))])
    power = len(level.polynomial) - 1
    return sign_at(top, at) * (below if power % 2 else 1) * sign_at(level.polynomial, level.high)


def _turning_points(pieces: Sequence[Piece], node: Json) -> Iterator[tuple[End, Quotient]]:
    yield pieces[0].span.low, pieces[0].value
    for piece, turns in zip(pieces, read_list(node, "proof.turns", len(pieces)), strict=True):
        top, bottom = (tuple(k * c for k, c in enumerate(p))[1:] for p in piece.value)
        slope = cross(top, piece.value.top, bottom, piece.value.bottom)
        for cell in piece.span.split(turns, "proof.turns"):
            cell.sign(slope, "the value's slope")
            yield cell.high, piece.value


def _check_extreme(points: Sequence[tuple[End, Quotient]], key: str, node: Json) -> Extreme:
    level = node if node in ("inf", "-inf") else read_real(node, f"claim.{key}")
    sides = [(at, _EXTREMES[key] * _side(value, at, level)) for at, value in points]
    if max(side for _, side in sides) != 0:
        raise Rejected(f"claim.{key} is not the {key} value")
    runs = (list(run) for side, run in groupby(sides, lambda pair: pair[1]) if side == 0)
    return Extreme(level, [(run[0][0], run[-1][0]) for run in runs])


def check_value(
    game: OverRange, claim: Json, proof: Json, check_cell: CellCheck = check_plans
) -> Conclusion:
    """The value in pieces, and its greatest and least if they are claimed."""
    read_object(claim, "claim", "pieces", "greatest least")
    pieces = check_pieces(game, claim, read_object(proof, "proof", "pieces turns"), check_cell)
    asked = [key for key in _EXTREMES if key in claim]
    points = list(_turning_points(pieces, proof["turns"])) if asked else []
    extremes = {key: _check_extreme(points, key, claim[key]) for key in asked}
    said = f"given by the {len(pieces)} stated formulas"
    if len(pieces) <= _PIECES_SAID:
        first = (
            f"{p.value.words(game.symbol)} up to {end_words(p.span.high)}" for p in pieces[:-1]
        )
        said = ", then ".join([*first, pieces[-1].value.words(game.symbol)])
    words = f"For every {game.span()}, the value of {game.describe()} is {said}."
    for key, extreme in extremes.items():
        bound = "supremum" if key == "greatest" else "infimum"
        words += f" Its {bound} is {end_words(extreme.value)}."
    return words, ValueFormulas(pieces, extremes)
