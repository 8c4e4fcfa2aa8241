"""Has any equilibrium of the claimed concept the printed digits? The cheapest tries come first."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice

from exact.base.errors import Rejected, Undecided
from exact.base.game import Document
from exact.base.proving import Proposal, Proved, Prover
from exact.check.lemmas.profiles import Gains
from exact.families import solve
from exact.families.general_sum.counts import list_all
from exact.families.general_sum.printed import FITS
from exact.families.tree.game import GameTree
from exact.families.tree.general_sum.narrowing import Narrowing
from exact.families.tree.general_sum.play import (
    Profile,
    equilibrium_proposal,
    plans_of,
    trembling_reply,
)
from exact.families.tree.general_sum.printed import PrintedBySet
from exact.families.tree.general_sum.solve import quasi_perfect, sensible
from exact.families.tree.general_sum.trembles import Assessment, sequential_proposal

_CYCLES_TRIED = 20
_REPLY_ROUNDS = 3


def _sensible(prover: Prover[GameTree]) -> Assessment:
    return quasi_perfect(prover.game)


class Search:
    """After `run`, a `witness` may fit the claim, or a `refutation` show that nothing does."""

    def __init__(self, prover: Prover[GameTree], printed: PrintedBySet) -> None:
        self.prover, self.game, self.printed = prover, prover.game, printed
        self.narrowing = Narrowing(printed)
        self.witness: Proved | None = None
        self.fit = len(FITS)  # the witness's, as a position in FITS
        self.refutation: Proved | None = None
        self.ends_in_exclusion = False
        self.obstacle = ""

    def run(self) -> None:
        """Try each way in turn, until one settles the claim. An obstacle is kept as the reason."""
        readings = self.printed.readings()
        if self._try(readings):
            return
        if not self.witness:
            self.ends_in_exclusion = self.narrowing.refutes()
            if self._refute({}) or any(map(self._refute, self._on_beliefs(readings[-1]))):
                return
        if self._try(self._completions(readings)) or self._try(self._solved()):
            return
        if self.game.player_count > 2:
            return
        if self.printed.claim.is_whole:
            supports = [list(map(bool, plan)) for plan in plans_of(self.game, readings[0])]
            if self._try(self._within([*supports, [True]])):
                return
        try:
            self._go_through(self.prover.once(list_all))
        except Undecided as error:
            self.obstacle = str(error)

    def _try(self, profiles: Iterable[Profile]) -> bool:
        """Keep the best witness among these. Is the search over?"""
        for profile in profiles:
            pairs = zip(self.printed.strategies, profile, strict=True)
            if all(own.fits([*chain(*mixes)]) for own, mixes in pairs):
                with suppress(Rejected):
                    proved = self.prove(profile)
                    fit = self.printed.fit(proved.theorem.facts_as(Gains))
                    if fit and FITS.index(fit) < self.fit:
                        self.witness, self.fit = proved, FITS.index(fit)
            # Whole strategies have one reading at face value, and that was tried first.
            if self.witness and (self.fit == 0 or self.printed.claim.is_whole):
                return True
        return False

    def prove(self, profile: Profile) -> Proved:
        """The profile meets the claimed concept, checked."""
        concept, layout = self.printed.concept, self.printed.layout
        if concept != "sequential":
            kind = "equilibrium" if concept == "nash" else concept
            return self.prover.prove(equilibrium_proposal(self.game, profile, kind), kind=kind)
        from exact.families.tree.general_sum.consistency import justify

        self.prover.prove(equilibrium_proposal(self.game, profile))  # most tries fail this, quickly
        with suppress(Rejected):
            found = justify(layout, Assessment(profile, {}), self.printed.beliefs)
            return self.prover.prove(sequential_proposal(layout, found), kind=concept)
        trembles = self._sensible.trembles if self._sensible else {}
        found = justify(layout, Assessment(profile, trembles), self.printed.beliefs)
        return self.prover.prove(sequential_proposal(layout, found), kind=concept)

    def _refute(self, more: Document) -> bool:
        claim = {"kind": "none-fits", **self.printed.claim.document}
        proof = {"unused": [step.document() for step in self.narrowing.steps], **more}
        with suppress(Rejected):
            self.refutation = self.prover.prove(Proposal(claim, proof), **claim)
        return self.refutation is not None

    def _on_beliefs(self, profile: Profile) -> Iterator[Document]:
        if beliefs := {move: held.literal() for move, held in self.printed.beliefs.items()}:
            from exact.families.tree.general_sum.consistency import contradictions

            cycles = islice(contradictions(self.printed.layout, profile, beliefs), _CYCLES_TRIED)
            yield from ({"beliefs": list(map(list, pairs))} for pairs in cycles)

    @cached_property
    def _sensible(self) -> Assessment | None:
        with suppress(Undecided):
            return self.prover.once(_sensible if self.printed.concept == "nash" else sensible)
        return None

    def _solved(self) -> Iterator[Profile]:
        """The answer of `solve`, which the claim may be a rounding of."""
        if self._sensible:
            yield self._sensible.profile
        else:
            with suppress(Undecided, Rejected):
                found = self.prover.once(solve).theorem.facts_as(Gains)
                yield [list(map(list, own)) for own in found.strategies]

    def _completions(
        self, profiles: Iterable[Profile], keep_played: bool = False
    ) -> Iterator[Profile]:
        """With the sets that the claim leaves free played as `solve` would, or as best replies."""
        free = [m for m in self.printed.layout.members if not any(self.printed.entries(m))]
        for given in profiles if free else ():
            plans, sets = plans_of(self.game, given), self.game.sequences
            moves = [
                m
                for m in free
                if not (keep_played and plans[m.player][sets[m.player].before[m.place]])
            ]
            profile = list(map(list, given))
            if sensible := self._sensible:
                for player, place in moves:
                    profile[player][place] = sensible.profile[player][place]
            for _ in range(_REPLY_ROUNDS):
                yield list(map(list, profile))
                for player in reversed(range(self.game.player_count)):
                    reply = trembling_reply(self.game, player, profile)
                    for place in (move.place for move in moves if move.player == player):
                        profile[player][place] = reply[place]

    def _within(self, supports: Sequence[Sequence[bool]]) -> Iterator[Profile]:
        from exact.families.tree.general_sum.faces import within

        for fit in FITS[: self.fit]:
            if found := within(self.printed, self.narrowing.boxes, supports, fit):
                yield found
                if self.printed.concept != "nash":
                    yield from self._completions([found], keep_played=True)

    def _go_through(self, listing: Proved) -> None:
        from exact.families.tree.general_sum.faces import faces_of, separation

        weights = []
        for face in faces_of(self.game, listing.theorem):
            weights.append(separation(self.printed, self.narrowing.boxes, face))
            supports = [list(map(any, zip(*(x for x, _ in side), strict=True))) for side in face]
            if weights[-1] is None and self._try(self._within(supports)):
                return
        if all(weights):
            claim = {k: v for k, v in listing.certificate["claim"].items() if k != "kind"}
            self._refute(
                {
                    "listed": {
                        "claim": claim,
                        "proof": listing.certificate["proof"],
                        "weights": weights,
                    }
                }
            )
