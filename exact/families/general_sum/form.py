"""What the shared code asks of a table or a tree."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, Generic, NamedTuple

from exact.base.errors import InputError
from exact.base.game import Document, Raw
from exact.base.proving import G, Proposal, Proved, Prover
from exact.claims.context import Context, Details, Finding
from exact.claims.fields import wrong_concept
from exact.claims.printed import Printed
from exact.claims.strategies import Numbers, PrintedStrategy
from exact.families.general_sum.printed import Place, PrintedProfile

Profile = Sequence[Sequence[Fraction]]  # by player: the probabilities of one choice after another
Checked = Any  # the checker's facts about one profile, with `strategies` and `payoffs`


class Evidence(NamedTuple):
    """A theorem that may settle a claim, with what to tell the reader if it does."""

    step: Proved
    notes: Sequence[str] = ()
    data: Details | None = None


class Form(ABC, Generic[G]):
    """A game in normal or extensive form. The claims on one game share one of these."""

    concept_names = {"nash": "equilibrium", "any": "profile"}  # noqa: RUF012 (never changed)
    has_value = False  # whether the first player's payoff may stand for all

    def __init__(self, prover: Prover[G]) -> None:
        self.prover, self.game = prover, prover.game

    @abstractmethod
    def read(
        self, player: int, raw: Raw, folder: Path, partial: bool, concept: str
    ) -> PrintedStrategy:
        """One player's printed strategy. If `partial`, what it leaves out is free."""

    def read_payoffs(self, context: Context[G]) -> list[Printed]:
        """Those that a claim gives, from the first player's on."""
        return context.payoffs(self.has_value)

    def read_beliefs(self, raw: Raw) -> dict[Place, PrintedStrategy]:
        """The beliefs of a sequential equilibrium, by information set."""
        raise InputError("beliefs are for game trees")

    @abstractmethod
    def profile_claim(self, profile: Profile) -> Document:
        """The strategies with their payoffs and gains, as a certificate's claim has them."""

    @abstractmethod
    def best_reply(self, player: int, profile: Profile) -> Numbers:
        """A pure one. The player's own strategy in the profile is ignored."""

    @abstractmethod
    def deviation(self, player: int, profile: Profile) -> tuple[object, str]:
        """A best reply: for JSON, and in words that start with "by"."""

    @abstractmethod
    def evidence(self, printed: PrintedProfile) -> Iterator[Evidence]:
        """Theorems for or against a claimed equilibrium: the cheapest and closest fits first."""

    def payoff_evidence(self, printed: PrintedProfile) -> Iterator[Evidence]:
        """Theorems that bound what any strategies with the digits pay."""
        return iter(())

    @abstractmethod
    def entry(self, found: Checked) -> dict[str, object]:
        """A checked profile, for JSON."""

    def advise(self, context: Context[G], printed: PrintedProfile, finding: Finding) -> None:
        """Add what is true to a refutation, where that is cheap."""
        return

    def prove_profile(self, profile: Profile) -> Proved:
        """What the strategies pay, and what each player gains by deviating."""
        return self.prover.prove(Proposal({**self.profile_claim(profile), "kind": "profile"}, {}))

    def require_concept(self, concept: str) -> None:
        """Refuse a concept that is not for this kind of game."""
        if concept not in self.concept_names:
            raise wrong_concept(concept)
