"""Evidence on claimed equilibria of a tree."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import chain
from pathlib import Path

from exact.base.errors import Rejected, Undecided
from exact.base.game import Document, Raw
from exact.base.proving import Proposal, Proved
from exact.base.rationals import with_decimal, with_size
from exact.check.lemmas.printed import CONCEPTS, NoneFits
from exact.claims.context import Details
from exact.claims.strategies import Numbers, PrintedStrategy
from exact.families import solve
from exact.families.general_sum.form import Checked, Evidence, Form, Profile
from exact.families.general_sum.printed import Place, PrintedProfile, probabilities
from exact.families.tree.game import GameTree
from exact.families.tree.general_sum import play, pure
from exact.families.tree.general_sum.layout import Layout
from exact.families.tree.general_sum.narrowing import Exclusion
from exact.families.tree.general_sum.printed import PrintedBySet, read_beliefs
from exact.families.tree.general_sum.search import Search
from exact.families.tree.general_sum.view import subgame_name
from exact.families.tree.profiles import profile_claim
from exact.families.tree.reading import read_behaviour
from exact.render.blocks import count

_BY_PLANS = "any", "nash", "pure"  # to these, play where a player's own moves never lead is nothing


class TreeForm(Form[GameTree]):
    """Each player chooses at each information set."""

    concept_names = {c: CONCEPTS[c] for c in (*_BY_PLANS, "subgame-perfect", "sequential")}  # noqa: RUF012

    @cached_property
    def has_value(self) -> bool:  # type: ignore[override]
        """Are there two players whose payoffs have a constant sum?"""
        return self.game.constant_sum is not None

    @cached_property
    def layout(self) -> Layout:
        """The tree node by node, with its subgames."""
        return Layout(self.game)

    def read(
        self, player: int, raw: Raw, folder: Path, partial: bool, concept: str
    ) -> PrintedStrategy:
        return read_behaviour(self.game, player, raw, folder, partial, concept in _BY_PLANS)

    def read_beliefs(self, raw: Raw) -> dict[Place, PrintedStrategy]:
        return dict(read_beliefs(self.layout, raw))

    def _by_set(self, profile: Profile) -> play.Profile:
        return [play.by_set(self.game, k, own) for k, own in enumerate(profile)]

    def profile_claim(self, profile: Profile) -> Document:
        return profile_claim(self.game, self._by_set(profile))

    def best_reply(self, player: int, profile: Profile) -> Numbers:
        return list(chain(*play.best_reply(self.game, player, self._by_set(profile))))

    def deviation(self, player: int, profile: Profile) -> tuple[object, str]:
        reply = play.best_reply(self.game, player, self._by_set(profile))
        sets = zip(self.game.sets[player], reply, strict=True)
        moves = {each.name: each.actions[mix.index(Fraction(1))] for each, mix in sets}
        return moves, "in the whole game by deviating"

    def entry(self, found: Checked) -> dict[str, object]:
        chances = iter(probabilities(found))
        strategies = [
            {each.name: dict(zip(each.actions, chances, strict=False)) for each in own}
            for own in self.game.sets
        ]
        return {"strategies": strategies, "payoffs": found.payoffs}

    def evidence(self, printed: PrintedProfile) -> Iterator[Evidence]:
        if printed.concept == "pure":
            proved = pure.evidence(self.prover, PrintedBySet(self.layout, printed))
            yield _with_reason(proved) if proved.theorem.kind != "pure" else Evidence(proved)
            return
        search = Search(self.prover, PrintedBySet(self.layout, printed))
        search.run()
        if search.witness and (search.fit == 0 or self.game.player_count < 3 or printed.is_whole):
            yield Evidence(search.witness)
        if search.refutation and search.ends_in_exclusion:
            yield self._exclusion(printed, search.refutation, search.narrowing.steps)
        if search.refutation:
            yield _with_reason(search.refutation)
        from exact.families.tree.general_sum.agents import among_agents

        yield from among_agents(self.prover, search, "exact")
        yield from [Evidence(search.witness)] if search.witness else []
        if self.game.player_count > 2 and printed.concept == "nash":
            with suppress(Rejected, Undecided):
                yield Evidence(self.prover.once(solve))
        yield from among_agents(self.prover, search, "truncated")
        if search.obstacle:
            raise Undecided(search.obstacle)

    def payoff_evidence(self, printed: PrintedProfile) -> Iterator[Evidence]:
        with suppress(Rejected):
            claim = {"kind": "none-fits", **printed.document}
            yield _with_reason(self.prover.prove(Proposal(claim, {"unused": []})))

    def _exclusion(
        self, printed: PrintedProfile, proved: Proved, steps: list[Exclusion]
    ) -> Evidence:
        """The last exclusion, in the game's own words."""
        ((player, place), action), top, deviation, gain = steps[-1]
        name, actions = self.game.sets[player][place]
        mix = [(other, p) for other, p in zip(actions, deviation[place], strict=True) if p]
        better = " and ".join(f"{a!r} with {with_size(p)}" if p < 1 else repr(a) for a, p in mix)
        if len(deviation) > 1:
            better += ", best followed up,"
        amount, notes = with_decimal(gain), []
        is_exact = printed.is_whole and all(own.is_exact for own in printed.strategies)
        if not is_exact or printed.concept == "sequential":
            amount = f"at least {amount}"
        if len(steps) > 1:
            notes.append(f"First, the proof rules out {count(len(steps) - 1, 'action')}.")
        notes.append(
            f"In {subgame_name(proved.theorem, top)}, {self.game.title(player)} gains {amount} at "
            f"the information set {name!r} by playing {better} instead of {actions[action]!r}."
        )
        data = Details(player=printed.key(player), gain=gain, reply={name: mix[0][0]})
        return Evidence(proved, notes, data)


def _with_reason(proved: Proved) -> Evidence:
    reason = proved.theorem.facts_as(NoneFits).reason
    return Evidence(proved, [f"{reason[:1].upper()}{reason[1:]}."])
