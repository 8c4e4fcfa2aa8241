"""The one door to a result. Solvers propose a claim and a proof; the game is supplied here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar, cast

from exact.base.errors import Rejected, Undecided
from exact.base.game import Document, Game
from exact.base.progress import report
from exact.check import Theorem
from exact.check.certificate import FORMAT, check_claim, read_game
from exact.check.core.game import Game as CheckedGame
from exact.check.verdicts.audit import check_verdict, verdict_on

G = TypeVar("G", bound=Game)
T = TypeVar("T")


class Proposal(NamedTuple):
    """What a solver returns. Nobody believes it yet."""

    claim: Document
    proof: Document

    def certificate(self, game: Document) -> Document:
        """The whole certificate, about this game."""
        return {"format": FORMAT, "game": game, "claim": self.claim, "proof": self.proof}


@dataclass(frozen=True, eq=False)
class Proved:
    """A certificate, and the theorem that the checker found it to prove."""

    game: Game
    certificate: Document
    theorem: Theorem


class PartlyProved(Undecided):
    """The question stays open, but something weaker was proved."""

    def __init__(self, reason: str, proved: Proved) -> None:
        super().__init__(reason)
        self.proved, self.certificate = proved, proved.certificate

    def __reduce__(self) -> tuple[type[Undecided], tuple[object, ...]]:
        return Undecided, self.args  # a theorem does not leave the process that checked it


class Prover(Generic[G]):
    """Proves claims about one game, which the checker parses once."""

    def __init__(self, game: G) -> None:
        self.game = game
        self._known: dict[object, object] = {}

    @cached_property
    def _document(self) -> Document:
        return self.game.document()

    @cached_property
    def _checked(self) -> CheckedGame:
        return read_game(self._document)

    @property
    def description(self) -> str:
        """The game, in the checker's words."""
        return self._checked.describe()

    def prove(self, proposal: Proposal, **asked: object) -> Proved:
        """`asked` are the keys of the claim that the question fixes, its kind among them."""
        require_asked(proposal.claim, asked)
        report("checking the certificate")
        theorem = check_claim(self._checked, *proposal)
        return Proved(self.game, proposal.certificate(self._document), theorem)

    def verdict(self, printed: Document, steps: Sequence[Proved]) -> tuple[str, str]:
        """The verdict that the checker draws from these steps, perhaps "undecided"; and why."""
        return verdict_on(self._checked, printed, [step.theorem for step in steps])

    def prove_verdict(self, printed: Document, verdict: str, steps: Sequence[Proved]) -> Proved:
        """One certificate for an audited claim, from steps that need no second check."""
        claim = {"printed": printed, "verdict": verdict}
        theorem = check_verdict(self._checked, claim, [step.theorem for step in steps])
        parts = [{key: step.certificate[key] for key in ("claim", "proof")} for step in steps]
        for part, step in zip(parts, steps, strict=True):
            if step.theorem.game is not self._checked:
                part["game"] = step.certificate["game"]
        proposal = Proposal({"kind": "audit", **claim}, {"steps": parts})
        return Proved(self.game, proposal.certificate(self._document), theorem)

    def once(self, work: Callable[["Prover[G]"], T]) -> T:
        """The result of work that many claims share. A failure is remembered too: it is slow."""
        if work not in self._known:
            try:
                self._known[work] = work(self)
            except Undecided as stop:
                self._known[work] = stop
        known = self._known[work]
        if isinstance(known, Undecided):
            raise known
        return cast(T, known)


def require_asked(claim: Document, asked: Document) -> None:
    """Reject a claim that does not have the keys that the question fixes."""
    for key, wanted in asked.items():
        if {"kind": "value", **claim}.get(key) != wanted:
            raise Rejected(f"claim.{key} answers another question than the one asked")
