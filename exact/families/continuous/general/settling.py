"""A proof that exact strategies are an equilibrium, or a counterexample."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from exact.base.errors import Undecided
from exact.base.proving import Proposal
from exact.check.games.continuous.general.equilibria import Case, Payoffs
from exact.check.games.continuous.general.game import GeneralGame, Profile
from exact.families.continuous.general import counterexamples, searching
from exact.families.continuous.general.payoffs import Deviator
from exact.families.continuous.general.proofs import (
    Unproved,
    assumed,
    equilibrium_proposal,
    true_payoff,
)


def settle(game: GeneralGame, profile: Profile, payoffs: Payoffs) -> Proposal:
    """That the strategies are an equilibrium with these payoffs, or why not."""
    for index in game.deviators(profile):
        if found := counterexamples.no_strategy(Deviator(game, profile, index)):
            return found
    known, deviators = assumed(game), [Deviator(game, profile, k) for k in range(len(profile))]
    points = counterexamples.sample_points(known)
    first = list(islice(points, 1))
    if found := searching.search(game, profile, first, searching.LIKELY_GAIN):
        return found
    try:
        alike = [
            profile.index(own) if hasattr(game, "rule") else k for k, own in enumerate(profile)
        ]
        unclaimed = {k for k, own in zip(alike, payoffs, strict=True) if own is None}
        true = {k: true_payoff(deviators[k], known) for k in unclaimed}
        paid = tuple(true[k] if own is None else own for k, own in zip(alike, payoffs, strict=True))
        return equilibrium_proposal(game, [Case((), profile, paid)])
    except Undecided as error:
        failure, hint = error, error.point if isinstance(error, Unproved) else None

    def others() -> Iterator[Proposal | None]:
        for deviator, payoff in zip(deviators, payoffs, strict=True):
            with suppress(Undecided):
                yield (
                    None if payoff is None else counterexamples.other_payoff(deviator, payoff, hint)
                )
        yield searching.search(game, profile, islice(points, 5), searching.LIKELY_GAIN)
        with suppress(Undecided):
            yield None if hint is None else searching.from_hint(game, profile, hint)
        yield searching.search(game, profile, first, 0)

    if found := next(filter(None, others()), None):
        return found
    raise failure
