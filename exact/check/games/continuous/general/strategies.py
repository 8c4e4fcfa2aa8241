"""What makes a strategy one, and a type's distribution one.

Lemma. Atoms and densities that are nowhere negative, lie in the player's range and add up to 1 are
a mixed strategy. A distribution function must also be continuous, so that it hides no atom.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ....core.outcomes import Rejected
from ....core.shapes import Json, read_list, read_object
from .expressions import (
    ONE,
    Comparison,
    Formula,
    between,
    branches,
    minus,
    pieces_words,
    read_ends,
    read_formula,
    read_pieces,
    substituted,
    words,
)
from .game import GeneralGame, Player, Profile, Strategy, interval_words
from .integrals import DRAWN, Lottery, Spread, along, end_values, integral
from .regions import Region


class Demand(NamedTuple):
    """A strategy needs the goal wherever `when` holds, for any type and any number `DRAWN`."""

    when: tuple[Comparison, ...]
    goal: Comparison
    purpose: str
    fault: str  # what is wrong otherwise


def _read_spread(node: Json, where: str, game: GeneralGame, variable: str) -> Spread:
    kind = "cdf" if type(node) is dict and "cdf" in node else "density"
    read_object(node, where, f"{kind} on")
    formula = read_formula(node[kind], where, [*game.symbols, variable])
    low, high = read_ends(node["on"], where, game.symbols)
    return Spread(kind, substituted(formula, {variable: DRAWN}), low, high)


def read_strategy(node: Json, where: str, game: GeneralGame, index: int) -> Strategy:
    """A piecewise function of the player's type; or a lottery, where there is no type."""
    player = game.players[index]
    if type(node) is list:
        return read_pieces(node, where, [*game.symbols, *player.private])
    read_object(node, where, "atoms spreads")
    if player.type or len(game.players) > 2:
        raise Rejected(f"{where} may be mixed only for one of two players, who has no type")
    atoms = []
    for pair in read_list(node["atoms"], where):
        at, chance = (read_formula(x, where, game.symbols) for x in read_list(pair, where, 2))
        atoms.append((at, chance))
    entries = read_list(node["spreads"], where)
    return Lottery(
        tuple(atoms), tuple(_read_spread(e, where, game, player.variable) for e in entries)
    )


def read_profile(node: Json, where: str, game: GeneralGame) -> Profile:
    """A strategy for each player."""
    entries = enumerate(read_list(node, where, len(game.players)))
    return tuple(read_strategy(entry, f"{where}[{k}]", game, k) for k, entry in entries)


def strategy_words(player: Player, strategy: Strategy) -> str:
    """The strategy, for a reader."""
    if not isinstance(strategy, Lottery):
        return f"{player.variable} = {pieces_words(strategy)}"
    parts = [f"{words(at)} with probability {words(chance)}" for at, chance in strategy.atoms]
    for spread in strategy.spreads:
        formula = words(substituted(spread.formula, {DRAWN: player.variable}))
        parts.append(f"{spread.kind} {formula} on {interval_words(spread.ends)}")
    return f"{player.variable} ~ {' and '.join(parts)}"


def own_types(player: Player) -> list[Comparison]:
    """The conditions that keep a player's type within its range."""
    if player.type is None:
        return []
    return between(player.type.variable, player.type.spread.low, player.type.spread.high, ">=")


def informed(region: Region, player: Player) -> Region:
    """With every type of the player."""
    return region.free(player.type.variable).where(own_types(player)) if player.type else region


def read_masses(region: Region, strategy: Strategy, node: Json) -> list[Formula]:
    """The probability in each spread, which the certificate gives with an antiderivative."""
    spreads = strategy.spreads if isinstance(strategy, Lottery) else ()
    masses = []
    for spread, entry in zip(spreads, read_list(node, "masses", len(spreads)), strict=True):
        read_object(
            entry, "each of masses", "mass primitive" if spread.kind == "density" else "mass"
        )
        inside, primitive = along(region, spread.ends, ">"), spread.formula
        if spread.kind == "density":
            primitive = read_formula(entry["primitive"], "an antiderivative", inside.values)
        total = integral(region, inside.value(spread.density), primitive, spread.ends)
        masses.append(read_formula(entry["mass"], "a mass", region.values))
        region.require(total - region.value(masses[-1]), "=", "a density has the stated mass")
    return masses


def demands(player: Player, strategy: Strategy, masses: list[Formula]) -> Iterator[Demand]:
    """All that makes it a strategy, given the probability in each spread."""
    name = player.variable

    def in_range(when: tuple[Comparison, ...], number: Formula) -> Iterator[Demand]:
        for goal in between(number, player.low, player.high, ">="):
            yield Demand(when, goal, f"{name} stays in its range", f"{name} leaves its range")

    if not isinstance(strategy, Lottery):
        for when, value in branches(strategy):
            yield from in_range((*own_types(player), *when), value)
        return
    for at, chance in strategy.atoms:
        yield Demand(
            (), Comparison(chance, ">="), "no probability is negative", "a probability is negative"
        )
        yield from in_range((Comparison(chance, ">"),), at)
    for spread in strategy.spreads:
        inside = tuple(between(DRAWN, spread.low, spread.high, ">"))
        yield Demand(
            inside,
            Comparison(spread.density, ">="),
            "no density is negative",
            "the density is somewhere negative",
        )
        yield from in_range((*inside, Comparison(spread.density, ">")), DRAWN)
    total = "+", *masses, *(chance for _, chance in strategy.atoms)
    if len(total) == 1:
        raise Rejected("a mixed strategy needs an atom or a spread")
    fault = f"the probabilities add up to {words(total)}, not 1"
    yield Demand((), Comparison(minus(total, ONE), "="), "the probabilities add up to 1", fault)


def require_types(region: Region, game: GeneralGame) -> None:
    """Each type's distribution function rises from 0 to 1."""
    for own in dict.fromkeys(player.type for player in game.players if player.type):
        variable, spread = own
        purpose = f"the cdf of {variable} rises from 0 to 1"
        low, high = end_values(region, spread.formula, spread.ends)
        region.require(low, "=", purpose)
        region.require(high - 1, "=", purpose)
        along(region, spread.ends, ">").require_all([Comparison(spread.density, ">=")], purpose)


def require_strategies(region: Region, game: GeneralGame, profile: Profile, node: Json) -> None:
    """Each strategy stays within its player's range, and a lottery's mass is 1."""
    require_types(region, game)
    entries = read_list(node, "masses", len(profile))
    for player, strategy, entry in zip(game.players, profile, entries, strict=True):
        anywhere = region.free(player.type.variable if player.type else DRAWN)
        for when, goal, purpose, _ in demands(
            player, strategy, read_masses(region, strategy, entry)
        ):
            anywhere.where(when).require_all([goal], purpose)
