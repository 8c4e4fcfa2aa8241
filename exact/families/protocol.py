"""What the rest of the package asks of a family of games."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Protocol

from exact.base.errors import Undecided
from exact.base.game import Document, Raw
from exact.base.proving import G, Proposal, Proved, Prover
from exact.check import Theorem
from exact.claims.fields import wrong_concept
from exact.render.blocks import Block
from exact.render.views import View

if TYPE_CHECKING:
    from exact.claims.context import ClaimKind
    from exact.claims.within import Gauge
    from exact.render.charts import Pictures


class Family(Protocol[G]):
    """Each method imports what it needs, so that a command loads only that.

    A method that a family leaves alone refuses, with the reason.
    """

    def claims_jointly(self, game: G) -> bool:
        """Do a command line's strategies and value make one claim, or one each?"""
        return False

    def question(self, game: G) -> Document:
        """The keys that a claim must have, to count as this game's solution."""
        return {"kind": "value"}

    @abstractmethod
    def solve(self, game: G) -> Proposal: ...

    def solve_as(self, prover: Prover[G], concept: str, list_all: bool) -> Proved:
        """One solution, or all, under a concept other than Nash's."""
        raise wrong_concept(concept)

    def simpler(self, game: G, plain: Theorem) -> Iterable[Proposal] | None:
        """Solutions that may have shorter fractions. None if the family has no way to look."""
        return None

    def list_all(self, prover: Prover[G]) -> Proved:
        """Every equilibrium."""
        raise Undecided(
            "all equilibria are listed only for payoff tables and trees, and this is a "
            f"{prover.game.family} game; solving it gives one optimal strategy for each player"
        )

    @abstractmethod
    def best_reply(self, prover: Prover[G], replier: int, strategies: Sequence[Raw]) -> Proved:
        """`strategies` has an entry for each player, which is None where none was given."""

    @abstractmethod
    def payoff(self, prover: Prover[G], strategies: Sequence[Raw]) -> Proved: ...

    def gauge(self, prover: Prover[G]) -> "Gauge":
        """What measures strategies for `--within` and `exploitability`."""
        from exact.families.value_gauge import ValueGauge

        return ValueGauge()

    @abstractmethod
    def claim_kinds(self) -> Mapping[str, "ClaimKind[G]"]:
        """By their names in claims files."""

    @abstractmethod
    def view(self, theorem: Theorem) -> View | None:
        """None for a theorem whose statement says it all."""

    def as_read(self, theorem: Theorem) -> list[Block]:
        """The game itself, so that a misread file is noticed."""
        return []

    def pictures(self, theorem: Theorem) -> "Pictures | None":
        """The figures of a report. Matplotlib is needed only once they are drawn."""
        return None

    def lean(self, theorem: Theorem) -> str:
        """One Lean 4 file that proves the theorem again without trusting any Python."""
        raise not_in_lean(theorem)


def not_in_lean(theorem: Theorem) -> Undecided:
    return Undecided(
        "only the value of a matrix game or of the search game can be exported to Lean; "
        f"this certificate makes a claim of kind {theorem.kind!r} about {theorem.game.describe()}"
    )
