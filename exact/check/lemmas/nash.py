"""An equilibrium whose probabilities are rational, algebraic, or known to lie in a tiny box.

An action's gain is its value less that of its choice's base: the first used action that does not
move. The box is the centre with each of d moving actions shifted by r·t, for t in [-1, 1], at the
base's expense. So no probability shifts by more than s = d·r, and all must stay in [0, 1].

Lemma. A product of m such probabilities changes by at most m·s, and strays from its tangent by at
most (m·s)²/2. Steps of r along the d axes give that tangent to within as much again. So d gains are
F(t) = F(0) + r·Jt + e, where column j of r·J is F(axis j) - F(0), and |e| <= 2A(m·s)² if no value's
coefficients add up to more than A in size. If |YF(0)|/r + |I - YJ| + |Y||e|/r < 1 in each row, then
Y is invertible and t - YF(t)/r maps the box into itself. By Brouwer's theorem it has a fixed point,
and there all d gains are 0.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import chain
from operator import le, mul

from ..core.game import Conclusion
from ..core.numerals import as_integers, brief, read_rational
from ..core.outcomes import Rejected
from ..core.shapes import (
    Json,
    read_distribution,
    read_integer,
    read_list,
    read_object,
    read_rationals,
)
from ..core.work import limit_work
from ..numbers.algebraic import Field, Root, named
from ..numbers.enclosures import Enclosure
from ..numbers.scalars import rational, sign
from ..numbers.words import Known
from .action_values import ActionValues, Polynomials
from .profiles import Nash


def ends(number: Known) -> tuple[Fraction, Fraction]:
    """Close rational bounds on a number."""
    if isinstance(number, Root):
        number = number.narrowed(48)
    return (number, number) if isinstance(number, Fraction) else (number.low, number.high)


def conclude(game: str, found: Nash) -> Conclusion:
    """The theorem that this equilibrium exists, in the game so described."""
    spelling = {payoff: _rounded(payoff) for payoff in set(found.payoffs)}
    paid = ", ".join(map(spelling.__getitem__, found.payoffs))
    if len(spelling) == 1 < len(found.payoffs) and not isinstance(found.payoffs[0], Enclosure):
        paid = f"each player {spelling[found.payoffs[0]]}"
    is_boxed = any(isinstance(p, Enclosure) for p in chain(*found.strategies))
    where = "lies within the stated intervals" if is_boxed else "has the stated probabilities"
    words = f"In {game}, an equilibrium {where} and pays {paid}"
    return f"{words}: no player can gain by deviating alone.", found


def _rounded(number: Known) -> str:
    if isinstance(number, Fraction):
        return brief(number)
    decimal = number.decimal(12)
    return f"{decimal} (rounded)" if decimal else str(number)


def read_nash(game: ActionValues, claim: Json, proof: Json) -> Nash:
    """Check an equilibrium that is stated exactly, or lies in a box about a centre."""
    read_object(claim, "claim", "strategies payoffs")
    listed = zip(
        read_list(claim["strategies"], "claim.strategies", len(game.sizes)), game.sizes, strict=True
    )
    chances = [p for own, size in listed for p in read_list(own, "each of claim.strategies", size)]
    payoffs = read_list(claim["payoffs"], "claim.payoffs", len(game.payees))
    check = _in_box if type(proof) is dict and "centre" in proof else _exactly
    point, paid, best = check(game, chances, payoffs, proof)
    strategies = tuple(tuple(point[action] for action in choice) for choice in game.choices)
    return Nash(strategies, tuple(paid), frozenset(best))


Checked = tuple[Sequence[Known], Sequence[Known], set[int]]


def _exactly(game: ActionValues, chances: Json, payoffs: Json, proof: Json) -> Checked:
    field = Field(read_object(proof, "proof", "", "field"), "proof")
    point = [field.read(chance, "each probability") for chance in chances]
    used = {action for action, chance in enumerate(point) if chance}
    action_values = [table.among(used).at(point) for table in game.tables]
    tops, best = [own[0] for own in action_values], set()
    for k, choice in enumerate(game.choices):
        if any(sign(point[a]) < 0 for a in choice) or sign(sum(point[a] for a in choice) - 1):
            raise Rejected(f"claim.strategies[{k}] is not a distribution")
        tops[k] = action_values[k][min(used.intersection(choice)) - choice.start]
        for action, value in zip(choice, action_values[k], strict=True):
            gain = sign(value - tops[k])
            if gain == 0:
                best.add(action)
            elif gain > 0 or action in used:
                raise Rejected(f"claim.strategies[{k}] uses an action that is not a best reply")
    paid = [field.read(payoff, "each of claim.payoffs") for payoff in payoffs]
    if any(sign(payoff - tops[k]) for payoff, k in zip(paid, game.payees, strict=True)):
        raise Rejected("the equilibrium does not pay claim.payoffs")
    return list(map(named, point)), list(map(named, paid)), best


def _in_box(game: ActionValues, chances: Json, payoffs: Json, proof: Json) -> Checked:
    read_object(proof, "proof", "centre radius moving tied inverse")
    nodes = zip(
        read_list(proof["centre"], "proof.centre", len(game.sizes)), game.sizes, strict=True
    )
    centre = [p for own, size in nodes for p in read_distribution(own, "proof.centre", size)]
    radius = read_rational(proof["radius"], "proof.radius")
    moving, tied = (read_actions(proof[k], f"proof.{k}", len(centre)) for k in ("moving", "tied"))
    used, shift = {a for a, chance in enumerate(centre) if chance}, len(moving) * radius
    owner = [k for k, choice in enumerate(game.choices) for _ in choice]
    bases = [min(used.intersection(choice) - set(moving), default=-1) for choice in game.choices]
    shifted = {*moving, *(bases[owner[action]] for action in moving)}
    if shift <= 0 or -1 in bases or any(centre[action] <= shift for action in shifted):
        raise Rejected("the box must have a positive radius, and hold only distributions")

    tables = [table.among(used) for table in game.tables]
    error_bounds = [
        _size(table) * table.degree * shift for table in tables
    ]  # bounds a value's change

    def gains(point: Sequence[Fraction]) -> list[Fraction]:
        action_values = [Fraction(rational(w)) for table in tables for w in table.at(point)]
        return [action_values[action] - action_values[bases[k]] for action, k in enumerate(owner)]

    here, slopes = gains(centre), []
    for action in moving:
        point = list(centre)
        point[action] += radius
        point[bases[owner[action]]] -= radius
        there = gains(point)
        slopes.append([(there[a] - here[a]) / radius for a in tied])
    errors = [2 * error_bounds[owner[a]] * tables[owner[a]].degree * shift / radius for a in tied]
    _require_root(proof["inverse"], [here[a] / radius for a in tied], slopes, errors)

    rows, best = [row for table in tables for row in table.rows], {*tied, *bases}
    for action, k in enumerate(owner):
        rivals = [rows[other] for other in game.choices[k] if other in best]
        if rows[action] in rivals:
            best.add(action)
            continue
        is_dominated = any(all(map(le, rows[action], row)) for row in rivals)
        if action in used or not (is_dominated or here[action] + 2 * error_bounds[k] <= 0):
            raise Rejected(f"claim.strategies[{k}] is not shown to be a best reply in the box")

    ranges = [(chance, shift * (action in shifted)) for action, chance in enumerate(centre)]
    tops = {k: max(map(rational, tables[k].at(centre))) for k in set(game.payees)}
    paid = [(Fraction(tops[k]), error_bounds[k]) for k in game.payees]
    return list(map(_enclosing, chances, ranges)), list(map(_enclosing, payoffs, paid)), best


def read_actions(node: Json, where: str, size: int) -> list[int]:
    """A list of positions among all the actions."""
    return [
        read_integer(action, f"each of {where}", 0, size - 1) for action in read_list(node, where)
    ]


def _size(table: Polynomials) -> Fraction:
    return Fraction(max(sum(map(abs, row)) for row in table.rows), table.denominator)


def _require_root(
    node: Json, start: list[Fraction], slopes: list[list[Fraction]], errors: list[Fraction]
) -> None:
    """The lemma's inequality, from F(0)/r, the columns of J, and the bounds on |e|/r."""
    d = len(slopes)
    if d != len(start):
        raise Rejected("proof.tied needs as many actions as proof.moving")
    columns = [as_integers(column) for column in (start, *slopes)]
    for i, entry in enumerate(read_list(node, "proof.inverse", d)):
        row = read_rationals(entry, f"proof.inverse[{i}]", d)
        weights, scale = as_integers(row)
        limit_work(100 * d**3, scale, max(unit for _, unit in columns))
        images = [Fraction(sum(map(mul, weights, c)), scale * unit) for c, unit in columns]
        images[i + 1] -= 1
        if sum(map(abs, images)) + sum(map(mul, map(abs, row), errors)) >= 1:
            raise Rejected("proof.inverse does not show that the box holds a solution")


def _enclosing(node: Json, around: tuple[Fraction, Fraction]) -> Known:
    """A stated rational or interval, which must hold all that is so near to the middle."""
    stated: Known
    if type(node) is dict:
        interval = read_object(node, "a number in a box", "interval")["interval"]
        stated = Enclosure(*read_rationals(interval, "an interval", 2))
    else:
        stated = read_rational(node, "a number in a box")
    (low, high), (middle, reach) = ends(stated), around
    if not low <= middle - reach <= middle + reach <= high:
        raise Rejected("a stated number does not hold all that the box allows")
    return stated
