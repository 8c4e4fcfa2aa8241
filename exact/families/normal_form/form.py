"""What general-sum tables share, whatever their number of players."""

from abc import abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any

from exact.base.game import Raw
from exact.base.mixes import pure_mix
from exact.base.proving import G, Proved, Prover
from exact.base.tables import move_names
from exact.check.lemmas.profiles import Gains
from exact.claims.labels import read_entries
from exact.claims.noise import Repaired, repair
from exact.claims.strategies import Numbers, PrintedStrategy, read_distribution
from exact.claims.within import GainsMeter
from exact.families.general_sum.form import Form, Profile
from exact.families.general_sum.play import form_of


class TableForm(Form[G]):
    """Each player makes one choice."""

    @cached_property
    def names(self) -> list[Sequence[str]]:
        """Each player's strategies, by label or number."""
        game: Any = self.game
        return list(map(move_names, game.labels, game.shape))

    @abstractmethod
    def move_payoffs(self, player: int, profile: Profile) -> Numbers:
        """The expected payoff of each of the player's moves against the others."""

    def read(
        self, player: int, raw: Raw, folder: Path, partial: bool, concept: str
    ) -> PrintedStrategy:
        return read_distribution(raw, self.names[player], partial)

    def best_reply(self, player: int, profile: Profile) -> Numbers:
        payoffs = self.move_payoffs(player, profile)
        return pure_mix(payoffs.index(max(payoffs)), len(payoffs))

    def deviation(self, player: int, profile: Profile) -> tuple[object, str]:
        name = self.names[player][self.best_reply(player, profile).index(Fraction(1))]
        return name, f"by switching to {name!r}"


class TableMeter(GainsMeter):
    """Measures a strategy for each player of a table."""

    def __init__(self, prover: Prover[G]) -> None:
        self.form: Any = form_of(prover)

    def read(self, player: int, raw: Raw, folder: Path) -> Repaired:
        return repair(self.form.names[player], read_entries(raw, self.form.names[player]))

    def prove_gains(self, profile: Sequence[Repaired]) -> tuple[Sequence[Fraction], list[Proved]]:
        proved = self.form.prove_profile([strategy.numbers for strategy in profile])
        return proved.theorem.facts_as(Gains).gains, [proved]

    def deviation(self, player: int, profile: Sequence[Repaired]) -> tuple[object, str]:
        reply: tuple[object, str] = self.form.deviation(player, [own.numbers for own in profile])
        return reply
