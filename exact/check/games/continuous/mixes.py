"""Claims about strategies with finitely many atoms, in games on intervals.

Lemma. A mixed reply yields an average of what pure replies yield, so a bound that holds on every
cell holds against every reply, densities included. If both players hold the same bound, it is the
value. The replies that meet the bound exactly are the cells whose coefficients all equal it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from ...core.facts import Facts, Play, Valued
from ...core.game import PLAYERS, SIDES, Conclusion, read_side
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_list, read_object
from ...numbers.algebraic import Field, Real, Root, named, same, words
from ...numbers.scalars import Scalar, sign
from .piecewise import IntervalGame, Mix, Segment


class Span(NamedTuple):
    """An interval, whose `ends` are one of [] [) (] (). A single number is a closed one."""

    low: Real
    high: Real
    ends: str

    def words(self, spell: Callable[[Real], str] = words) -> str:
        """An interval, or its one point, for a reader."""
        if self.low == self.high:
            return spell(self.low)
        return f"{self.ends[0]}{spell(self.low)}, {spell(self.high)}{self.ends[1]}"


Atoms = tuple[tuple[Real, Real], ...]  # each number, with its probability
Spans = tuple[Span, ...]


@dataclass(frozen=True)
class Optimum(Play[Atoms], Valued):
    """Both strategies hold the value. `replies` has each player's best responses."""

    value: Real
    replies: tuple[Spans, ...]  # each player's best replies to the other's strategy


@dataclass(frozen=True)
class Bounds(Play[Atoms]):
    """Each strategy holds one bound on the value."""

    bounds: tuple[Real, ...]  # what each strategy holds


@dataclass(frozen=True)
class Guarantee(Facts):
    """What a strategy secures, and the responses that attain or approach that."""

    player: int
    strategy: Atoms
    payoff: Real
    replies: Spans
    limits: tuple[tuple[str, Real], ...]  # where no reply is best: "below" or "above" a number
    field: Field  # which holds all these numbers


@dataclass(frozen=True)
class Payoff(Play[Atoms]):
    """The expected payoff of two strategies."""

    payoff: Real
    field: Field


def read_strategy(game: IntervalGame, player: int, node: Json, where: str, field: Field) -> Mix:
    """Atoms within the player's range, whose probabilities sum to 1."""
    atoms = []
    for index, entry in enumerate(read_list(node, where)):
        place = f"{where}[{index}]"
        read_object(entry, place, "at probability")
        at, chance = (field.read(entry[key], f"{place}.{key}") for key in ("at", "probability"))
        game.require_inside(player, at, f"{place}.at")
        if sign(chance) <= 0:
            raise Rejected(f"{place}.probability is not positive")
        atoms.append((at, chance))
    if sign(sum(chance for _, chance in atoms) - 1):
        raise Rejected(f"the probabilities of {where} do not sum to 1")
    if game.players > 2 and player == 1 and len(atoms) > 1:
        raise Rejected(f"{where} must be one number, which all the other players use")
    return atoms


def read_breakpoints(node: Json, where: str, read: Callable[[Json, str], Scalar]) -> list[Scalar]:
    """The numbers at which the opponent's interval is cut."""
    return [read(entry, f"{where}[{index}]") for index, entry in enumerate(read_list(node, where))]


def slack_signs(player: int, cell: Segment, bound: Scalar) -> list[int]:
    """For each coefficient: 1 if it is on the safe side of the bound, 0 if on it, else -1."""
    direction = 1 if player == 0 else -1
    return [direction * sign(coefficient - bound) for coefficient in cell.coefficients]


def best_replies(
    game: IntervalGame, player: int, strategy: Mix, bound: Scalar, node: Json, field: Field
) -> tuple[Spans, tuple[tuple[str, Real], ...]]:
    """Check a bound. Return the replies that meet it or, if none does, the limits that do."""
    breakpoints = read_breakpoints(
        node, f"the breakpoints against the {SIDES[player]} player", field.read
    )
    spans: list[Span] = []
    limits = []
    joined = False
    for cell in game.profile(player, strategy, breakpoints):
        span = Span(named(cell.low), named(cell.high), "[]" if cell.low is cell.high else "()")
        signs = slack_signs(player, cell, bound)
        if -1 in signs:
            raise Rejected(
                f"the {SIDES[player]} player's strategy is not shown to hold "
                f"{words(named(bound))} against {game.names[1 - player]} at {span.words()}"
            )
        limits += ([("above", span.low)] if not signs[0] else []) + (
            [("below", span.high)] if not signs[-1] else []
        )
        if not any(signs):
            first = spans.pop() if joined else span
            spans.append(Span(first.low, span.high, first.ends[0] + span.ends[1]))
        joined = not any(signs)
    return tuple(spans), () if spans else tuple(limits)


def as_atoms(strategy: Mix) -> Atoms:
    """The strategy in real numbers that need no field."""
    return tuple((named(at), named(chance)) for at, chance in strategy)


def strategy_words(strategy: Mix) -> str:
    """The strategy, for a reader."""
    if len(strategy) == 1:
        return words(named(strategy[0][0]))
    atoms = (f"{words(at)} with probability {words(chance)}" for at, chance in as_atoms(strategy))
    return f"the mix ({', '.join(atoms)})"


def _plainly(number: Real) -> Real:
    """A root may be rational. Its denominator then divides the leading coefficient."""
    if not isinstance(number, Root):
        return number
    leading = abs(number.polynomial[-1])
    near = number.narrowed(ceil((number.high - number.low) * leading).bit_length())
    candidate = Fraction(floor(near.high * leading), leading)
    return candidate if same(number, candidate) else number


def _check_both(
    game: IntervalGame, claim: Json, proof: Json, keys: list[str]
) -> tuple[Bounds, tuple[Spans, ...]]:
    """Each player's strategy holds the bound under its key of the claim."""
    read_object(claim, "claim", " ".join(keys))
    read_object(proof, "proof", "row column breakpoints", optional="field")
    breakpoints = read_object(proof["breakpoints"], "proof.breakpoints", "row column")
    field, strategies, bounds, replies = Field(proof, "proof"), [], [], []
    for player, (side, key) in enumerate(zip(SIDES, keys, strict=True)):
        bound = field.read(claim[key], f"claim.{key}")
        strategy = read_strategy(game, player, proof[side], f"proof.{side}", field)
        replies.append(best_replies(game, player, strategy, bound, breakpoints[side], field)[0])
        strategies.append(as_atoms(strategy))
        bounds.append(_plainly(named(bound)))
    return Bounds(tuple(strategies), tuple(bounds)), tuple(replies[::-1])


def check_value(game: IntervalGame, claim: Json, proof: Json) -> Conclusion:
    """Both strategies hold the claimed value against every response."""
    held, replies = _check_both(game, claim, proof, ["value", "value"])
    statement = (
        f"The value of {game.describe()} is {words(held.bounds[0])}: the row player can secure at "
        "least that against every reply, and the column player can concede at most that."
    )
    for player in PLAYERS[::-1]:
        first, *others = replies[player]
        if not others and first.low == first.high:
            statement += f" The {SIDES[player]} player's only optimal strategy is {first.words()}."
    return statement, Optimum(held.strategies, held.bounds[0], replies)


def check_bounds(game: IntervalGame, claim: Json, proof: Json) -> Conclusion:
    """The row strategy secures the lower bound, and the column's concedes at most the upper."""
    held, _ = _check_both(game, claim, proof, ["lower", "upper"])
    return (
        f"In {game.describe()}, the row player can secure at least {words(held.bounds[0])}, and "
        f"the column player can concede at most {words(held.bounds[1])}.",
        held,
    )


def check_guarantee(game: IntervalGame, claim: Json, proof: Json) -> Conclusion:
    """The strategy secures the claimed payoff, and responses attain or approach it."""
    player = read_side(claim, "strategy guarantee")
    field = Field(read_object(proof, "proof", "breakpoints", optional="field"), "proof")
    strategy = read_strategy(game, player, claim["strategy"], "claim.strategy", field)
    bound = field.read(claim["guarantee"], "claim.guarantee")
    spans, limits = best_replies(game, player, strategy, bound, proof["breakpoints"], field)
    if spans:
        how = f"the set of best replies is {' and '.join(span.words() for span in spans)}"
    elif limits:
        how = f"no reply attains that, but those just {limits[0][0]} {words(limits[0][1])} near it"
    else:
        raise Rejected("no reply attains or approaches claim.guarantee")
    return (
        f"In {game.describe()}, the {SIDES[player]} player's strategy {strategy_words(strategy)} "
        f"guarantees a payoff of at {'most' if player else 'least'} {words(named(bound))}; {how}.",
        Guarantee(player, as_atoms(strategy), named(bound), spans, limits, field),
    )


def check_payoff(game: IntervalGame, claim: Json, proof: Json) -> Conclusion:
    """Two strategies have the claimed expected payoff."""
    read_object(claim, "claim", "row column payoff")
    field = Field(read_object(proof, "proof", "", optional="field"), "proof")
    row, column = (
        read_strategy(game, k, claim[s], f"claim.{s}", field) for k, s in enumerate(SIDES)
    )
    payoff = field.read(claim["payoff"], "claim.payoff")
    if sign(sum(p * q * game.payoff(x, y) for x, p in row for y, q in column) - payoff):
        raise Rejected("claim.payoff is not the payoff of these strategies")
    return (
        f"In {game.describe()}, the row player's {strategy_words(row)} against "
        f"{strategy_words(column)} pays {words(named(payoff))}.",
        Payoff((as_atoms(row), as_atoms(column)), named(payoff), field),
    )
