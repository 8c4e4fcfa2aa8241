"""A printed claim about symbols, and conditions that follow from it.

The claim says that at any numbers assumed, some profile of its concept has the printed entries,
for some numbers with the digits of its decimals. Whatever it leaves open becomes a further symbol.

Lemma. In an equilibrium, an action that is used at a set that play reaches has no regret.

Lemma. With a constant sum equilibria are interchangeable, and pay alike. So a strategy belongs to
some equilibrium exactly when it forms one with the other side of any known equilibrium.

Lemma. A sequential equilibrium is subgame-perfect. At each set that chance allows, it has beliefs
under which no action has a positive regret. They obey Bayes's rule within each subgame, and give 0
to a node that chance rules out.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...core.outcomes import Rejected
from ...core.shapes import Json, read_integer, read_list, read_object
from ...lemmas.conditions import Condition
from ...numbers.digits import Digits, read_decimal
from ...numbers.multivariate import Poly, Ratio
from .cases import Case
from .game import Formulas, Symbolic, read_formulas
from .play import Beliefs, Play, Strategies, read_concept
from .quotients import Quotient, defined, distribution, total, unsettled

_DECIMAL = re.compile("_d[0-9]{1,6}")
Entries = Sequence[Ratio | None]  # None where a number is left open


class Part(NamedTuple):
    """Of a region outside which the claim fails; with the profile, in the further symbols."""

    conditions: list[Condition]
    strategies: Strategies


@dataclass(frozen=True)
class Printed:
    """Formulas as an article prints them. An entry is None where it is left free."""

    concept: str
    replier: int | None
    strategies: Sequence[Sequence[Entries]]
    payoffs: Entries
    beliefs: Beliefs
    decimals: Mapping[str, Digits]  # by the symbol that stands for each


def read_printed(game: Symbolic, node: Json) -> Printed:
    """A printed claim, in which each decimal is a name."""
    read_object(node, "the printed claim", "concept strategies payoffs decimals", "replier beliefs")
    if type(node["decimals"]) is not dict or not all(map(_DECIMAL.fullmatch, node["decimals"])):
        raise Rejected("the decimals must be an object whose keys are _d and a number")
    decimals = {name: read_decimal(text, "a decimal") for name, text in node["decimals"].items()}
    names, (concept, replier) = [*game.symbols, *decimals], read_concept(game, node)

    def entries(listed: Json, size: int) -> Entries:
        given = read_list(listed, "the printed numbers", size)
        return [
            x if x is None else read_formulas([x], "a printed number", 1, names)[0] for x in given
        ]

    strategies = [
        list(map(entries, read_list(own, "a printed strategy", len(sizes)), sizes))
        for own, sizes in zip(
            read_list(node["strategies"], "the printed strategies", len(game.choices)),
            game.choices,
            strict=True,
        )
    ]
    beliefs = {}
    for entry in read_list(node.get("beliefs", []), "the printed beliefs"):
        player, index, shares = read_list(entry, "each of the printed beliefs", 3)
        place = read_integer(player, "a player", 0), read_integer(index, "a set", 0)
        size = len(game.nodes.members.get(place, ()))
        if concept != "sequential" or size < 2 or place in beliefs:
            raise Rejected(
                "beliefs are for a sequential equilibrium, once at a set of several nodes"
            )
        beliefs[place] = read_formulas(shares, "a printed belief", size, names)
    payoffs = entries(node["payoffs"], len(game.choices))
    return Printed(concept, replier, strategies, payoffs, beliefs, decimals)


def equal(printed: Entries, actual: Sequence[Ratio]) -> Iterator[Condition]:
    """That each printed formula has a value, and it is the actual one."""
    for formula, other in zip(printed, actual, strict=True):
        if formula is not None:
            yield from [*defined([formula]), Condition((formula - other).top, "=")]


def has_digits(number: Ratio, digits: Digits) -> Iterator[Condition]:
    """The conditions under which the number is printed with these digits."""
    for end, relation in zip(digits.reach, "><", strict=True):
        is_open = 0 < digits.unit == abs(end - digits.value)
        yield Quotient.of(number - end).compared(relation if is_open else f"{relation}=")


def _completed(entries: Entries, name: str) -> Formulas:
    """Each open probability is a further symbol; but the last takes what the others leave."""
    mix = [Ratio.of(Poly.symbol(f"{name}_{k}")) if x is None else x for k, x in enumerate(entries)]
    if None in entries:
        last = max(k for k, entry in enumerate(entries) if entry is None)
        mix[last] = 1 - total(map(Quotient.of, mix[:last] + mix[last + 1 :])).ratio
    return tuple(mix)


def _no_regret(play: Play, printed: Printed) -> Iterator[Condition]:
    """These follow from the other conditions, and make proofs about open probabilities short."""
    reach = play.reach([0] * play.nodes.size, [])
    for (player, k), members in play.nodes.members.items():
        if None in printed.strategies[player][k]:
            regrets = play.regrets((player, k), [reach[n] for n in members])
            for chance, regret in zip(play.mixes[player][k], regrets, strict=True):
                yield (chance * regret).compared("=")


def _rational(play: Play, beliefs: Beliefs) -> Iterator[Condition]:
    """Beliefs are scaled to add up to chance's share in the set, which may be 0."""
    reach = play.reach(play.nodes.top, [])
    by_chance = play.reach(play.nodes.top, range(len(play.strategies)))
    for place, members in play.nodes.members.items():
        weights, chances = [reach[n] for n in members], [by_chance[n] for n in members]
        reached, allowed, held = total(weights), total(chances), chances
        if place in beliefs:
            yield from distribution(beliefs[place])
            held = [Quotient.of(share) * allowed for share in beliefs[place]]
        elif reached.top.constant:  # Bayes's rule settles the beliefs everywhere
            held = weights
        elif len(members) > 1:
            factors = [Poly.symbol(f"_b{n}") for n in members]
            yield from (Condition(factor, ">=") for factor in factors)
            held = [Quotient(x) * chance for x, chance in zip(factors, chances, strict=True)]
            yield (total(held) - allowed).compared("=")
        for share, weight in zip(held, weights, strict=True) if held is not weights else ():
            yield (share * reached - weight * allowed).compared("=")
        yield from (regret.compared("<=") for regret in play.regrets(place, held))


def necessary(game: Symbolic, printed: Printed, optima: Sequence[Case] | None) -> list[Part]:
    """`optima` are the cases of a constant-sum game's solution, if the proof gives one."""
    strategies = [
        [_completed(mix, f"_p{player}_{k}") for k, mix in enumerate(own)]
        for player, own in enumerate(printed.strategies)
    ]
    found = [
        condition
        for name, digits in printed.decimals.items()
        for condition in has_digits(Ratio.of(Poly.symbol(name)), digits)
    ]
    if optima is not None:
        return [part for case in optima for part in _beside(game, printed, strategies, found, case)]
    play = Play(game, strategies)
    found += [
        *play.conditions(printed.concept, printed.replier),
        *equal(printed.payoffs, play.payoffs),
    ]
    if printed.concept != "any":
        found += _no_regret(play, printed)
    if printed.concept == "sequential":
        found += _rational(play, printed.beliefs)
    return [Part(unsettled(found), strategies)]


def _beside(
    game: Symbolic, printed: Printed, strategies: Strategies, digits: list[Condition], case: Case
) -> list[Part]:
    if printed.concept != "nash":
        raise Rejected("a solution helps only with a claim under Nash's concept")
    found, joined = [*digits, *equal(printed.payoffs, case.payoffs)], list(case.strategies)
    for player, own in enumerate(printed.strategies):
        if any(entry is not None for mix in own for entry in mix):
            pair = list(case.strategies)
            pair[player] = joined[player] = strategies[player]
            found += Play(game, pair).conditions("nash")
    return [Part(unsettled([*part, *found]), joined) for part in case.when]
