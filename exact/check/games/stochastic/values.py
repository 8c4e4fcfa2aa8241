"""Bounds on what each state of a stochastic game is worth.

Lemma. Suppose that in each state the row strategy earns at least `low` against every column, with
`low` as the worth of what follows. Then the payoffs so far, plus `low` of the present state, never
fall on average; as play ends in finite expected time, the strategy earns at least `low` in all.
Likewise the column strategy concedes at most `high`. If the two are equal, they are the values.
A player whose strategy the claim fixes has no other moves to consider.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import mul
from typing import cast

from ...core.facts import Play, Valued
from ...core.game import PLAYERS, SIDES, Conclusion, read_side
from ...core.numerals import as_integers
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_integer, read_list, read_object
from ...numbers.algebraic import Field, Real, named, words
from ...numbers.polynomials import Scalar, rational, sign
from .game import Stochastic

Mix = int | list[Scalar]  # one move's position, or a probability for each
Policy = list[Mix]  # by state


@dataclass(frozen=True)
class StateValues(Play[Policy]):
    """Each state is worth from `low` to `high`, over `scale`, given the `fixed` players."""

    fixed: dict[int, Json]  # their strategies, as the claim spells them
    low: list[Scalar]
    high: list[Scalar]  # the very same list, if the worth is exact
    scale: int

    def bounds(self, state: int) -> tuple[Real, Real]:
        if self.low is self.high:
            return (named(self.low[state]),) * 2
        low, high = (Fraction(rational(side[state]), self.scale) for side in (self.low, self.high))
        return low, high


@dataclass(frozen=True)
class Solved(StateValues, Valued):
    value: Real


def _read_policy(game: Stochastic, player: int, node: Json, where: str, field: Field) -> Policy:
    policy: Policy = []
    for form, entry in zip(game.forms, read_list(node, where, len(game.forms)), strict=True):
        size = len(form.moves[player])
        if type(entry) is not list:
            policy.append(read_integer(entry, f"a move in {where}", 0, size - 1))
            continue
        policy.append(mix := [field.read(p, where) for p in read_list(entry, where, size)])
        if any(sign(chance) < 0 for chance in mix) or sign(sum(mix) - 1):
            raise Rejected(f"{where}[{len(policy) - 1}] is not a distribution")
    return policy


def _mixed(mix: Mix, entries: Sequence[Scalar]) -> Scalar:
    return entries[mix] if isinstance(mix, int) else sum(map(mul, mix, entries))


def _cleared(numbers: list[Scalar]) -> tuple[Sequence[Scalar], int]:
    """The numbers times a common denominator, if they have one: integers are far faster."""
    if set(map(type, numbers)) - {int} == {Fraction}:
        return as_integers(cast(list[Fraction], numbers))
    return numbers, 1


def _require_held(game: Stochastic, worth: StateValues) -> None:
    for state, (form, targets) in enumerate(zip(game.forms, game.targets, strict=True)):
        width = len(form.moves[1])
        for player, bound in enumerate((worth.low, worth.high)):
            if not player or bound is not worth.low:
                (level, *later), common = _cleared([bound[state], *map(bound.__getitem__, targets)])
                table, level = form.table(worth.scale * common, later), level * form.denominator
            own = worth.strategies[player][state]
            if player:
                earned = [_mixed(own, table[i : i + width]) for i in range(0, len(table), width)]
            else:
                earned = [_mixed(own, table[j::width]) for j in range(width)]
            if 1 - player in worth.fixed:
                earned = [_mixed(worth.strategies[1 - player][state], earned)]
            if (1 if player else -1) in [sign(each - level) for each in earned]:
                raise Rejected(
                    f"the {SIDES[player]} strategy does not hold its bound in the state "
                    f"{game.names[state]!r}"
                )


def _read_values(
    game: Stochastic, claim: Json, proof: Json, given: dict[int, str]
) -> tuple[StateValues, str]:
    """`given` has the claim's key for each player whose strategy it fixes."""
    is_exact, free = "value" in claim, " ".join(SIDES[k] for k in PLAYERS if k not in given)
    read_object(claim, "claim", " ".join([*given.values(), "value" if is_exact else "lower upper"]))
    keys = f"ranks {free} {'values' if is_exact else 'scale low high'}"
    field = Field(read_object(proof, "proof", keys, (("field") if (is_exact) else "")), "proof")
    game.require_end(proof["ranks"])

    def numbers(key: str) -> list[Scalar]:
        listed = read_list(proof[key], f"proof.{key}", len(game.names))
        found = (field.read(entry, f"each of proof.{key}") for entry in listed)
        return [x.numerator if isinstance(x, Fraction) and x.denominator == 1 else x for x in found]

    policies = tuple(
        _read_policy(game, k, claim[given[k]], f"claim.{given[k]}", field)
        if k in given
        else _read_policy(game, k, proof[side], f"proof.{side}", field)
        for k, side in enumerate(SIDES)
    )
    fixed = {k: claim[key] for k, key in given.items()}
    if is_exact:
        worth = StateValues(policies, fixed, values := numbers("values"), values, 1)
        stated = [claim["value"]] * 2
    else:
        scale = 10 ** read_integer(proof["scale"], "proof.scale", 0, 10_000)
        worth = StateValues(policies, fixed, numbers("low"), numbers("high"), scale)
        stated = [claim["lower"], claim["upper"]]
    _require_held(game, worth)
    low, high = worth.bounds(0)
    if (low, high) != tuple(named(field.read(each, "the claimed worth")) for each in stated):
        raise Rejected(f"the start is worth from {words(low)} to {words(high)}, not as claimed")
    return worth, spelled(low, high)


def spelled(low: Real, high: Real) -> str:
    return f"between {words(low)} and {words(high)}" if low != high else words(low)


def check_value(game: Stochastic, claim: Json, proof: Json) -> Conclusion:
    worth, shown = _read_values(game, claim, proof, {})
    discount = "" if game.node["discount"] == "1" else " if the discount is a chance of ending"
    return (
        f"The value of {game.describe()} is {shown}: play ends almost surely{discount}, and each "
        "player's stated strategy holds its side of that against every reply, from the start.",
        Solved(**vars(worth), value=worth.bounds(0)[0]) if "value" in claim else worth,
    )


def check_guarantee(game: Stochastic, claim: Json, proof: Json) -> Conclusion:
    player = read_side(claim, "strategy", "value lower upper")
    rest = {key: entry for key, entry in claim.items() if key != "side"}
    worth, shown = _read_values(game, rest, proof, {player: "strategy"})
    whose = f"the {SIDES[player]} player's stated strategy"
    return f"In {game.describe()}, the payoff of {whose} against a best reply is {shown}.", worth


def check_payoff(game: Stochastic, claim: Json, proof: Json) -> Conclusion:
    worth, shown = _read_values(game, claim, proof, dict(enumerate(SIDES)))
    return f"In {game.describe()}, the payoff of the stated strategies is {shown}.", worth
