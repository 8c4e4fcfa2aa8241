"""Bounds on what each state of a zero-sum game is worth.

Lemma. If the row strategy earns at least `low` against each reply, and the column's concedes at
most `high`, the value lies between them. A player whose strategy the claim fixes has no other
moves to consider.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from ...core.facts import Play, Valued
from ...core.game import PLAYERS, SIDES, Conclusion, read_side
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_integer, read_list, read_object, read_rationals
from ...core.work import limit_work
from ...numbers.algebraic import Field, Real, named, words
from ...numbers.scalars import Scalar, rational
from .averages import require_average
from .game import Stochastic
from .lemma import Estimate, require_bound
from .strategies import Policy, read_numbers, read_policy, read_ranks


@dataclass(frozen=True)
class StateValues(Play[Policy]):
    """Each state is worth from `low` to `high`, over `scale`, given the `fixed` players."""

    fixed: dict[int, Json]  # their strategies, as the claim spells them
    low: Sequence[Scalar]
    high: Sequence[Scalar]  # the very same list, if the value is exact
    scale: int

    def bounds(self, state: int) -> tuple[Real, Real]:
        """A lower and an upper bound on what the state is worth."""
        if self.low is self.high:
            return (named(self.low[state]),) * 2
        low, high = (Fraction(rational(side[state]), self.scale) for side in (self.low, self.high))
        return low, high


@dataclass(frozen=True)
class Solved(StateValues, Valued):
    """The value from the start is known exactly."""

    value: Real


def _require_held(game: Stochastic, solved: StateValues, proof: Json) -> None:
    ranks = read_ranks(game, proof, 2)
    for player, bound in enumerate((solved.low, solved.high)):
        side, free = (-1, 1)[player], None if 1 - player in solved.fixed else 1 - player
        fault = f"the {SIDES[player]} strategy does not hold its bound"
        if game.is_average:
            limit_work(10_000 * sum(len(f.cells) * sum(map(len, f.moves)) for f in game.forms))
            listed = read_list(proof["biases"], "proof.biases", 2)[player]
            biases = read_rationals(listed, "proof.biases", len(game.names))
            gains = [Fraction(rational(gain), solved.scale) for gain in bound]
            require_average(game, gains, biases, side, solved.strategies, free, fault)
        else:
            w = Estimate(bound, 0, solved.scale)
            require_bound(game, w, side, solved.strategies, free, ranks[player], fault)


def _read_values(
    game: Stochastic, claim: Json, proof: Json, given: dict[int, str]
) -> tuple[StateValues, str]:
    """`given` has the claim's key for each player whose strategy it fixes."""
    if not game.is_zero_sum:
        raise Rejected("this kind of claim is about zero-sum games")
    is_exact, free = "value" in claim, " ".join(SIDES[k] for k in PLAYERS if k not in given)
    read_object(claim, "claim", " ".join([*given.values(), "value" if is_exact else "lower upper"]))
    keys = f"{free} {'values' if is_exact else 'scale low high'}"
    if game.is_average:
        read_object(proof, "proof", f"{keys} biases")
    else:
        read_object(proof, "proof", keys, "ranks field" if is_exact else "ranks")
    field = Field(proof, "proof")

    def numbers(key: str) -> Sequence[Scalar]:
        return read_numbers(game, proof[key], f"proof.{key}", field)

    policies = tuple(
        read_policy(game, k, claim[given[k]], f"claim.{given[k]}", field)
        if k in given
        else read_policy(game, k, proof[side], f"proof.{side}", field)
        for k, side in enumerate(SIDES)
    )
    fixed = {k: claim[key] for k, key in given.items()}
    if is_exact:
        values = numbers("values")
        solved = StateValues(policies, fixed, values, values, 1)
        stated = [claim["value"]] * 2
    else:
        scale = 10 ** read_integer(proof["scale"], "proof.scale", 0, 10_000)
        solved = StateValues(policies, fixed, numbers("low"), numbers("high"), scale)
        stated = [claim["lower"], claim["upper"]]
    _require_held(game, solved, proof)
    low, high = solved.bounds(0)
    if (low, high) != tuple(named(field.read(each, "the claimed value")) for each in stated):
        raise Rejected(f"the start is worth from {words(low)} to {words(high)}, not as claimed")
    return solved, bounds_words(low, high)


def bounds_words(low: Real, high: Real) -> str:
    """One number or two bounds, for a reader."""
    return f"between {words(low)} and {words(high)}" if low != high else words(low)


def check_value(game: Stochastic, claim: Json, proof: Json) -> Conclusion:
    """Each player's strategy holds its side of the value, or of the bounds on it."""
    solved, shown = _read_values(game, claim, proof, {})
    return (
        f"The value of {game.describe()} is {shown}: each player's stated strategy holds its side "
        "of that against every reply, from the start.",
        Solved(**vars(solved), value=solved.bounds(0)[0]) if "value" in claim else solved,
    )


def check_guarantee(game: Stochastic, claim: Json, proof: Json) -> Conclusion:
    """What one player's strategy is paid against a best response."""
    player = read_side(claim, "strategy", "value lower upper")
    rest = {key: entry for key, entry in claim.items() if key != "side"}
    solved, shown = _read_values(game, rest, proof, {player: "strategy"})
    whose = f"the {SIDES[player]} player's stated strategy"
    return f"In {game.describe()}, the payoff of {whose} against a best reply is {shown}.", solved


def check_payoff(game: Stochastic, claim: Json, proof: Json) -> Conclusion:
    """What two strategies pay from the start."""
    solved, shown = _read_values(game, claim, proof, dict(enumerate(SIDES)))
    return f"In {game.describe()}, the payoff of the stated strategies is {shown}.", solved
