"""Why strategies are no equilibrium, at one rational value of each symbol.

Lemma. A player gains by moving probability from a number that is played to one that pays more. A
number under a density counts as played if the density is positive there, and the payoff is one
formula around it: both are then continuous, so the same holds on an interval of positive mass.

Where the strategies have decimals, the same must hold for all numbers in the decimals' ranges.
"""

from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from ....core.facts import Facts
from ....core.game import Conclusion, Game
from ....core.numerals import read_rational, text
from ....core.outcomes import Rejected
from ....core.shapes import Json, read_choice, read_integer, read_list, read_object, read_rationals
from ....numbers.multivariate import Ratio
from .decimals import Ranges, ranges_words, read_decimals, with_decimals
from .equilibria import (
    Case,
    Deviator,
    Level,
    Payoffs,
    profile_words,
    read_payoffs,
    require_equilibrium,
)
from .expressions import Comparison, Formula, between, branches, names_in, read_formula, words
from .game import GeneralGame, Profile, as_general
from .integrals import DRAWN, Lottery
from .regions import Ledger, Region
from .strategies import demands, own_types, read_masses, read_profile, require_types


@dataclass(frozen=True)
class Refutation(Facts):
    """Why the strategies fail, for one player at one value of each symbol."""

    strategies: Profile
    player: int
    at: dict[str, Fraction]
    decimals: Ranges
    reason: str


class NoStrategy(Refutation):
    """The player's strategy is none."""


@dataclass(frozen=True)
class Deviation(Refutation):
    """The player gains by `reply`, in place of a number that is played."""

    played: Formula
    reply: Fraction
    gain: Formula | None  # with decimals it is known only to be positive


@dataclass(frozen=True)
class OtherPayoff(Refutation):
    """The strategies are an equilibrium at this point, and do not pay the player this."""

    true: Formula
    payoff: Formula


def _played(deviator: Deviator, region: Region, node: Json) -> tuple[Formula, list[Level]]:
    """A number that the player's strategy plays, and its payoff."""
    strategy, variable = (
        deviator.profile[deviator.index],
        deviator.game.players[deviator.index].variable,
    )
    read_object(node, "proof.played", "index cases", optional="around")
    purpose = "the number that is given up is played"
    if isinstance(strategy, Lottery) and "around" in node:
        spread = strategy.spreads[
            read_integer(node["index"], "index", 0, len(strategy.spreads) - 1)
        ]
        low, at, high = read_rationals(node["around"], "proof.played.around", 3)
        inside = [*between(at, spread.low, spread.high, ">"), *between(at, low, high, ">")]
        region.require_all(inside, purpose)
        region.let(DRAWN, Ratio.of(at)).require_all([Comparison(spread.density, ">")], purpose)
        near = region.free(variable).where(between(variable, low, high, ">"))
        (level,) = deviator.payoffs(near, read_list(node["cases"], "proof.played.cases", 1))
        return at, [
            Level(region, region.let(variable, Ratio.of(at)).value(level.formula), level.formula)
        ]
    if isinstance(strategy, Lottery):
        options = [((Comparison(chance, ">"),), at) for at, chance in strategy.atoms]
    else:
        options = list(branches(strategy))  # type: ignore[arg-type]
    when, number = options[read_integer(node["index"], "index", 0, len(options) - 1)]
    region.require_all(when, purpose)
    return number, deviator.payoffs_of(region, number, node["cases"])


def _deviation(
    deviator: Deviator, region: Region, reply: Fraction, gain: Formula | None, proof: Json
) -> Formula:
    """The number that the reply beats."""
    player = deviator.game.players[deviator.index]
    region.require_all(between(reply, player.low, player.high, ">="), "the reply is in its range")
    number, played = _played(deviator, region, proof["played"])
    for own, other in product(played, deviator.payoffs_of(region, reply, proof["reply"])):
        both, difference = other.region.assuming(own.region.given), other.value - own.value
        both.require(difference, ">", "the gain is positive")
        if gain is not None:
            both.require(difference - both.value(gain), "=", "the gain is as claimed")
    return number


def _no_strategy(deviator: Deviator, region: Region, typed: Region, proof: Json) -> str:
    read_object(proof, "proof", "masses demand number signs")
    player, strategy = deviator.game.players[deviator.index], deviator.profile[deviator.index]
    listed = list(demands(player, strategy, read_masses(region, strategy, proof["masses"])))
    demand = listed[read_integer(proof["demand"], "proof.demand", 0, len(listed) - 1)]
    point = typed.let(DRAWN, Ratio.of(read_rational(proof["number"], "proof.number")))
    point.require_all([*demand.when, demand.goal.negated()], "the strategy fails at this point")
    return demand.fault


def _other_payoff(
    deviator: Deviator, region: Region, typed: Region, wrong: Formula, proof: Json
) -> Formula:
    read_object(proof, "proof", "payoffs equilibrium signs")
    payoffs: Payoffs = read_payoffs(proof["payoffs"], deviator.game)
    require_equilibrium(
        region, deviator.game, Case((), deviator.profile, payoffs), proof["equilibrium"]
    )
    right, private = payoffs[deviator.index], set(deviator.game.players[deviator.index].private)
    if right is None or names_in(right) & private != names_in(wrong) & private:
        raise Rejected("proof.payoffs must give this player's payoff, by type if the claim does")
    typed.require(typed.value(right) - typed.value(wrong), "!=", "the two payoffs differ")
    return right


def _point(
    game: GeneralGame, index: int, at: dict[str, Fraction], decimals: Ranges, ledger: Ledger
) -> tuple[Region, Region]:
    """The symbols at their values; and that with the player's type too."""
    region = Region(ledger, {name: Ratio.of(at[name]) for name in game.symbols})
    for name, (low, high) in decimals.items():
        if low > high:
            raise Rejected("a decimal's range must increase")
        region = region.free(name).where(between(name, low, high, ">="))
    typed = region
    for name in game.players[index].private:
        typed = typed.let(name, Ratio.of(at[name]))
    typed.require_all(
        [*game.assume, *own_types(game.players[index])], "the point meets the assumptions"
    )
    return region, typed


def list_refutation(game: GeneralGame, claim: Json, proof: Json, ledger: Ledger) -> Refutation:
    """The facts, given the ledger's obligations."""
    own_keys = {"strategy": "", "deviation": "reply gain", "payoff": "payoff"}
    fault = read_choice(claim.get("fault"), "claim.fault", *own_keys)
    read_object(
        claim, "claim", f"strategies player at fault {own_keys[fault]}", optional="decimals"
    )
    entries = read_decimals(claim.get("decimals", {}), "claim.decimals").items()
    decimals = {name: read_rationals(node, "each of claim.decimals", 2) for name, node in entries}
    profile = read_profile(claim["strategies"], "claim.strategies", with_decimals(game, decimals))
    index = read_integer(claim["player"], "claim.player", 0, len(profile) - 1)
    deviator, player = Deviator(game, profile, index), game.players[index]
    names = [*game.symbols, *player.private]
    given = read_object(claim["at"], "claim.at", " ".join(names))
    at = {name: read_rational(given[name], f"claim.at.{name}") for name in names}
    region, typed = _point(game, index, at, decimals, ledger)
    common = profile, index, at, decimals
    if fault == "strategy":
        return NoStrategy(*common, _no_strategy(deviator, region, typed, proof))
    if fault == "payoff":
        wrong = read_formula(claim["payoff"], "claim.payoff", [*names, *decimals])
        right = _other_payoff(deviator, region, typed, wrong, proof)
        is_mean = player.private and not names_in(wrong) & set(player.private)
        what = "the mean payoff over all types" if is_mean else "the payoff"
        reason = f"{what} is {words(right)}, not {words(wrong)}"
        return OtherPayoff(*common, reason, right, wrong)
    read_object(proof, "proof", "played reply signs")
    reply, name = read_rational(claim["reply"], "claim.reply"), player.variable
    gain = None if claim["gain"] is None else read_formula(claim["gain"], "claim.gain", ())
    require_types(region, game)
    number = _deviation(deviator, typed, reply, gain, proof)
    more = "more" if gain is None else f"{words(gain)} more"
    reason = (
        f"{name} = {text(reply)} pays {more} than {name} = {words(number)}, if all are strategies"
    )
    return Deviation(*common, reason, number, reply, gain)


def refutation_words(facts: Refutation) -> str:
    """The refutation, for a reader."""
    parts = [f"for player {facts.player + 1}", facts.reason]
    if facts.at:
        parts.insert(
            0, "at " + ", ".join(f"{x} = {text(number)}" for x, number in facts.at.items())
        )
    if facts.decimals:
        parts.insert(0, f"wherever {ranges_words(facts.decimals)}")
    return ", ".join(parts)


def check_refutation(game: Game, claim: Json, proof: Json) -> Conclusion:
    """At the stated numbers, the strategies are no equilibrium with the stated payoffs."""
    general = as_general(game)
    ledger = Ledger.of(proof)
    facts = list_refutation(general, claim, proof, ledger)
    ledger.require_all_used()
    shown = profile_words(general, facts.strategies)
    return f"In {game.describe()}, with {shown}: {refutation_words(facts)}.", facts
