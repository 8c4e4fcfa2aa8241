"""The verdict on printed strategies of a game on intervals, and on their payoffs.

Lemma. The claim is about every value of the symbols, so one counterexample refutes it, if it serves
for all that the decimals may stand for. In a zero-sum game a strategy may be claimed alone: it is
optimal if it is part of an equilibrium, and then it is one with any optimal strategy of the
opponent. Rounding never reverses order, so a number has any digits that both its bounds have.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from ..core.game import Game
from ..core.outcomes import Rejected
from ..core.shapes import Json, read_list, read_object
from ..games.continuous.general.decimals import Reading, as_read, read_decimals, with_decimals
from ..games.continuous.general.equilibria import Case, Equilibrium, Payoffs, read_payoffs
from ..games.continuous.general.expressions import substituted, words
from ..games.continuous.general.game import GeneralGame, Profile, Strategy, ZeroSum, as_general
from ..games.continuous.general.integrals import Lottery
from ..games.continuous.general.mirrored import Mirrored
from ..games.continuous.general.refutations import (
    NoStrategy,
    OtherPayoff,
    Refutation,
    refutation_words,
)
from ..games.continuous.general.strategies import read_strategy, strategy_words
from ..numbers.digits import Digits, read_decimal, worst
from ..numbers.enclosures import Enclosure
from .rulings import Ruling, Steps, every, settle


@dataclass(frozen=True)
class Printed:
    """None stands for what is not claimed."""

    strategies: tuple[Strategy | None, ...]
    payoffs: Payoffs
    decimals: dict[str, Digits]

    def has(self, profile: Profile) -> bool:
        """Does the profile have each strategy that was printed?"""
        return all(
            own in (None, found) for own, found in zip(self.strategies, profile, strict=True)
        )

    def fit(self, case: Case, reading: Reading) -> str:
        """The verdict on one reading of the decimals, if that reading is this case."""
        if reading.values.keys() != self.decimals.keys():
            return "undecided"
        for own, found in zip(self.strategies, case.strategies, strict=True):
            if own is not None and as_read(own, reading.values) != found:
                return "undecided"
        for claimed, paid in zip(self.payoffs, case.payoffs, strict=True):
            if claimed is not None and substituted(claimed, reading.values) != paid:
                return "undecided"
        return worst(d.verdict(Enclosure(*reading.ranges[x])) for x, d in self.decimals.items())

    def is_within(self, facts: Refutation) -> bool:
        """Do the counterexample's ranges hold all that the decimals may stand for?"""
        return all(
            name in self.decimals
            and low <= self.decimals[name].reach[0]
            and self.decimals[name].reach[1] <= high
            for name, (low, high) in facts.decimals.items()
        )

    def words(self, game: GeneralGame) -> str:
        """The claim, for a reader."""
        pairs = zip(game.players, self.strategies, strict=True)
        shown = "; ".join(strategy_words(player, own) for player, own in pairs if own is not None)
        role = "an optimal strategy" if None in self.strategies else "an equilibrium"
        parts = [f"{role} is printed as ({shown})"]
        parts += [
            f"paying player {k} {words(x)}" for k, x in enumerate(self.payoffs, 1) if x is not None
        ]
        return ", ".join(parts + [f"{name} as {digits}" for name, digits in self.decimals.items()])


def _read(game: GeneralGame, node: Json) -> Printed:
    read_object(node, "claim.printed", "strategies payoffs decimals")
    entries = read_decimals(node["decimals"], "claim.printed.decimals").items()
    decimals = {name: read_decimal(digits, "each decimal") for name, digits in entries}
    named = with_decimals(game, decimals)
    nodes = read_list(node["strategies"], "claim.printed.strategies", len(game.players))
    if nodes.count(None) > (1 if isinstance(game, ZeroSum) else 0):
        raise Rejected("claim.printed.strategies lacks a strategy")
    strategies = tuple(
        None if entry is None else read_strategy(entry, "each printed strategy", named, index)
        for index, entry in enumerate(nodes)
    )
    return Printed(strategies, read_payoffs(node["payoffs"], named), decimals)


def audit_nash(played: Game, node: Json, steps: Steps) -> Ruling:
    """For some reading of the decimals, the strategies are an equilibrium with these payoffs."""
    game = as_general(played)
    printed = _read(game, node)
    cases = [case for facts in every(steps, Equilibrium) for case in facts.cases if not case.when]

    def is_optimal(profile: Profile, player: int) -> bool:
        """Is the strategy that was not printed optimal, if the printed one is?"""
        is_copy = isinstance(profile[0], Lottery) and profile[0] == profile[1]
        if is_copy and every(steps, Mirrored):
            return True
        return any(case.strategies[player] == profile[player] for case in cases)

    def refutations() -> Iterator[str]:
        for facts in filter(printed.is_within, every(steps, Refutation)):
            player, profile = facts.player, facts.strategies
            if isinstance(facts, NoStrategy):
                applies = printed.strategies[player] == profile[player]
            elif isinstance(facts, OtherPayoff):
                applies = printed.has(profile) and printed.payoffs[player] == facts.payoff
            else:
                missing = (k for k, own in enumerate(printed.strategies) if own is None)
                applies = printed.has(profile) and all(is_optimal(profile, k) for k in missing)
            if applies:
                yield refutation_words(facts)

    readings = [Reading({}, {}), *every(steps, Reading)]
    witnesses = ((printed.fit(case, each), case.words(game)) for case in cases for each in readings)
    return settle(printed.words(game), witnesses, refutations())


RULES = {"nash": audit_nash}
