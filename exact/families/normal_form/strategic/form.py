"""Evidence on claimed equilibria of any number of players."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import chain, product
from math import prod
from operator import mul

import numpy as np

from exact.base.errors import Undecided
from exact.base.game import Document
from exact.base.proving import PartlyProved, Proposal
from exact.base.rationals import text, with_decimal
from exact.check.lemmas.lists import SomeEquilibria
from exact.claims.context import Details
from exact.claims.strategies import Numbers
from exact.families.general_sum.form import Checked, Evidence, Profile
from exact.families.general_sum.printed import PrintedProfile
from exact.families.normal_form.form import TableForm
from exact.families.normal_form.strategic import play, region
from exact.families.normal_form.strategic.choices import lines, table_choices
from exact.families.normal_form.strategic.enumeration import list_all
from exact.families.normal_form.strategic.game import Simultaneous, SymmetricGame
from exact.families.normal_form.strategic.solve import solve

_LISTED_AT_ONCE = 81  # cells; past this, a complete list is too slow to be a last resort
_RIVALS_TRIED = 8


class StrategicForm(TableForm[Simultaneous]):
    """A table for each player, or one for all in a symmetric game."""

    def move_payoffs(self, player: int, profile: Profile) -> Numbers:
        return play.move_payoffs(self.game, player, profile)

    def profile_claim(self, profile: Profile) -> Document:
        return play.profile_claim(self.game, profile)

    def entry(self, found: Checked) -> dict[str, object]:
        return {"strategies": found.strategies, "payoffs": found.payoffs}

    def evidence(self, printed: PrintedProfile) -> Iterator[Evidence]:
        for reading in printed.readings():
            yield Evidence(self.prove_profile(reading))
        yield from self._deviations(printed)
        yield from self.payoff_evidence(printed)
        is_small = prod(self.game.shape) <= region.MAX_CELLS
        if is_small and not printed.is_whole and all(own.is_legal for own in printed.strategies):
            yield from self._within(printed, "exact")
        with suppress(Undecided):
            yield from map(self._equilibrium, self._nearby(printed))
        if is_small:
            yield from self._within(printed, "truncated")
        if prod(self.game.shape) <= _LISTED_AT_ONCE:
            yield from self._listed()

    def _equilibrium(self, proposal: Proposal) -> Evidence:
        claim = {**proposal.claim, "kind": "equilibrium"}
        return Evidence(self.prover.prove(Proposal(claim, proposal.proof)))

    def _nearby(self, printed: PrintedProfile) -> Iterator[Proposal]:
        """The equilibrium that Newton's method reaches from the digits; then any one."""
        game, players = self.game, list(range(len(printed.strategies)))
        if isinstance(game, SymmetricGame) and printed.given:
            spellings = [printed.strategies[k].json_form for k in printed.given]
            if spellings.count(spellings[0]) == len(spellings):
                players = [printed.given[0]]
            else:
                game = game.in_full()
        if printed.given:
            start = np.array([p for k in players for p in printed.strategies[k].literal()], float)
            box = list(chain(*map(printed.region().boxes.__getitem__, players)))
            if found := region.nearby(table_choices(game), start, box):
                yield found.proposal
        if not printed.is_whole:
            yield solve(self.game)

    def _within(self, printed: PrintedProfile, fit: str) -> Iterator[Evidence]:
        if fit == "exact" and printed.is_exact:  # the last search is the same
            return
        game = self.game.in_full() if isinstance(self.game, SymmetricGame) else self.game
        search = region.RegionSearch(table_choices(game), printed.region(fit))
        yield from (self._equilibrium(found.proposal) for found in search.candidates())
        if fit == "truncated" and not search.failure:
            yield Evidence(self.prover.prove(search.completeness(printed.region())))

    def _listed(self) -> Iterator[Evidence]:
        try:
            listing = self.prover.once(list_all)
        except PartlyProved as stop:
            listing = stop.proved
        claims, proofs = (listing.certificate[part]["equilibria"] for part in ("claim", "proof"))
        yield from map(self._equilibrium, map(Proposal, claims, proofs))
        count = len(listing.theorem.facts_as(SomeEquilibria).equilibria)
        yield Evidence(listing, [f"The complete list has {count:,}."])

    def _about_bounds(self, lows: Profile, kind: str, player: int, **keys: object) -> Proposal:
        lower_bounds = [list(map(text, own)) for own in lows]
        return Proposal({"kind": kind, "floors": lower_bounds, "player": player, **keys}, {})

    def _deviations(self, printed: PrintedProfile) -> Iterator[Evidence]:
        """A used strategy that another beats wherever the probabilities have these digits."""
        lows = _lower_bounds(printed)
        for k in printed.given:
            payoffs, rows = self.move_payoffs(k, lows), lines(self.game, k)
            spare = 1 - prod(sum(own) for j, own in enumerate(lows) if j != k)
            ranked = sorted(range(len(payoffs)), key=payoffs.__getitem__)
            surely_used = [move for move in ranked if lows[k][move]]
            for used, better in product(surely_used, ranked[::-1][:_RIVALS_TRIED]):
                advantage = payoffs[better] - payoffs[used]
                if (
                    advantage > 0
                    and (advantage := advantage + spare * min(rows[better] - rows[used])) > 0
                ):
                    claim = self._about_bounds(
                        lows, "deviation", k, used=used, better=better, lead=text(advantage)
                    )
                    worse, reply = self.names[k][used], self.names[k][better]
                    note = (
                        f"Whatever the digits stand for, player {k + 1} uses {worse!r}, and "
                        f"{reply!r} earns at least {with_decimal(advantage)} more."
                    )
                    data = Details(
                        player=printed.key(k), reply=reply, gain=advantage * lows[k][used]
                    )
                    yield Evidence(self.prover.prove(claim), [note], data)

    def payoff_evidence(self, printed: PrintedProfile) -> Iterator[Evidence]:
        lows = _lower_bounds(printed)
        spare = 1 - prod(map(sum, lows))
        for k, payoff in enumerate(printed.payoffs if spare >= 0 else ()):
            sure, rows = sum(map(mul, lows[k], self.move_payoffs(k, lows))), lines(self.game, k)
            low, high = Fraction(sure + spare * rows.min()), Fraction(sure + spare * rows.max())
            if not payoff.digits.meets(low, high):
                claim = self._about_bounds(lows, "payoff-range", k, range=[text(low), text(high)])
                paid = f"from {with_decimal(low)} to {with_decimal(high)}"
                note = (
                    f"Player {k + 1} is paid {with_decimal(low) if low == high else paid}, not "
                    f"{payoff}."
                )
                yield Evidence(self.prover.prove(claim), [note])


def _lower_bounds(printed: PrintedProfile) -> Profile:
    return [[low for low, _ in own.box()] for own in printed.strategies]
