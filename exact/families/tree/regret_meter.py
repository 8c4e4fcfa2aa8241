"""Measuring behaviour strategies, and finding the information set where most is lost."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from exact.base.errors import InputError, located, quote
from exact.base.game import PLAYERS, SIDES, Raw
from exact.base.proving import Proved, Prover
from exact.check.lemmas.profiles import Gains
from exact.claims.labels import ZERO, read_chance
from exact.claims.noise import Repaired, repair
from exact.claims.within import GainsMeter, RegretMeter
from exact.families.tree.game import GameTree
from exact.families.tree.model import TreeModel
from exact.families.tree.profiles import action_payoffs, prove_profile
from exact.families.tree.reading import action_groups, are_zeros, by_set
from exact.families.tree.solve import Behaviour, realisation_plan
from exact.families.zero_sum.model import Weights
from exact.families.zero_sum.regret_meter import ZeroSumMeter


class Regret(NamedTuple):
    """What a player gains at one information set, by taking its best action."""

    size: Fraction
    place: int
    name: str
    action: str

    def __str__(self) -> str:
        return f"{self.action!r} at the information set {self.name!r}"


def tree_meter(prover: Prover[GameTree]) -> RegretMeter:
    """The meter of the prover's game."""
    return TreeMeter(prover) if prover.game.constant_sum is None else ZeroSumTreeMeter(prover)


class _Behaviours(RegretMeter):
    def __init__(self, prover: Prover[GameTree]) -> None:
        self.prover, self.game = prover, prover.game

    def read(self, player: int, raw: Raw, folder: Path) -> Repaired:
        """A set may be left out where no choice matters; it then takes its first action."""
        sets, mixes, is_reached = self.game.sets[player], [], [True]
        parts = by_set(raw, sets, player, folder)
        for each, part, before in zip(sets, parts, self.game.sequences[player].before, strict=True):
            with located(f"the information set {quote(each.name)}", InputError):
                given = [None if entry is None else read_chance(entry) for entry in part]
                if not any(given) or (not is_reached[before] and are_zeros(given)):
                    if is_reached[before] and len(each.actions) > 1:
                        raise InputError("it needs probabilities")
                    given = [read_chance(int(k == 0)) for k in range(len(given))]
                mixes.append(repair(each.actions, [entry or ZERO for entry in given]))
            is_reached += [is_reached[before] and bool(chance) for chance in mixes[-1].numbers]
        numbers = [chance for mix in mixes for chance in mix.numbers]
        moved = max((mix.moved for mix in mixes if mix.moved), default=Fraction(0))
        return Repaired([mix.printed for mix in mixes], numbers, moved)

    def prove_gains(self, profile: Sequence[Repaired]) -> tuple[Sequence[Fraction], list[Proved]]:
        proved = prove_profile(self.prover, self._behaviours(profile))
        return proved.theorem.facts_as(Gains).gains, [proved]

    def _behaviours(self, profile: Sequence[Repaired]) -> list[Behaviour]:
        return [
            [strategy.numbers[group.start : group.stop] for group in action_groups(self.game, k)]
            for k, strategy in enumerate(profile)
        ]

    def greatest_regret(self, player: int, profile: Sequence[Behaviour]) -> Regret:
        """A player's gain is a sum over its information sets. This is the largest term."""
        game, found = self.game, Regret(Fraction(0), 0, "", "")
        plans = [realisation_plan(game, k, own) for k, own in enumerate(profile)]
        values = game.sequences[player].continuation_values(action_payoffs(game, player, plans))
        for place, actions in enumerate(game.sequences[player].actions):
            best, each = max(actions, key=values.__getitem__), game.sets[player][place]
            size = sum((plans[player][a] * (values[best] - values[a]) for a in actions), Fraction())
            if size > found.size:
                found = Regret(size, place, each.name, each.actions[best - actions.start])
        return found


class TreeMeter(_Behaviours, GainsMeter):
    """Measures each player's gain by deviating."""

    def deviation(self, player: int, profile: Sequence[Repaired]) -> tuple[object, str]:
        regret = self.greatest_regret(player, self._behaviours(profile))
        return {regret.name: regret.action}, f"by deviating, chiefly with {regret}"


class ZeroSumTreeMeter(_Behaviours, ZeroSumMeter):
    """Measures how far a guarantee is from the value."""

    model: TreeModel

    def __init__(self, prover: Prover[GameTree]) -> None:
        _Behaviours.__init__(self, prover)
        ZeroSumMeter.__init__(self, prover.once(TreeModel))

    def weakness(self, player: int, strategy: Weights, reply: str, evidence: Proved) -> str:
        """Against an optimal opponent, the two players' gains add up to the strategy's loss."""
        other = 1 - player
        opposing = self.model.decode(other, evidence.certificate["proof"][SIDES[other]])
        pair = {player: strategy, other: opposing}
        profile = [self.model.behaviour(k, pair[k]) for k in PLAYERS]
        own, attack = (self.greatest_regret(k, profile) for k in (player, other))
        if own.size >= attack.size:
            return f"chiefly by not playing {own}"
        actions = self.game.sets[other][attack.place].actions
        profile[other][attack.place] = [Fraction(action == attack.action) for action in actions]
        answer = self.greatest_regret(player, profile)
        words = f"chiefly to the {SIDES[other]} player's {attack}"
        return words + (f", which is best met by {answer}" if answer.size else "")
