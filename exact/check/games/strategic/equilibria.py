"""Equilibria of a table or of a symmetric game: one, several, or all."""

from dataclasses import dataclass, replace
from itertools import chain, combinations

from ...core.facts import Facts
from ...core.game import Conclusion
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_list, read_object
from ...core.work import limit_work
from ...lemmas.nash import Nash, conclude, ends, read_nash
from .cover import Cover
from .game import Simultaneous


@dataclass(frozen=True)
class SomeEquilibria(Facts):
    equilibria: tuple[Nash, ...]  # all different


class AllEquilibria(SomeEquilibria):
    """There are no others."""


def check_equilibrium(game: Simultaneous, claim: Json, proof: Json) -> Conclusion:
    """In a symmetric game, one strategy may stand for all the players'."""
    given = read_object(claim, "claim", "strategies payoffs")["strategies"]
    if len(read_list(given, "claim.strategies")) != 1:
        return conclude(game.describe(), read_nash(game.in_full.worths, claim, proof))
    found = read_nash(game.worths, claim, proof)
    return conclude(game.describe(), replace(found, strategies=found.strategies * len(game.shape)))


def _read_listed(game: Simultaneous, claim: Json, proofs: Json) -> tuple[Nash, ...]:
    claims = read_list(read_object(claim, "claim", "equilibria")["equilibria"], "claim.equilibria")
    parts = zip(claims, read_list(proofs, "proof.equilibria", len(claims)), strict=True)
    listed = tuple(read_nash(game.in_full.worths, *part) for part in parts)
    limit_work(1000 * len(listed) ** 2 * sum(game.shape))
    boxes = [list(map(ends, chain(*found.strategies))) for found in listed]
    for pair in combinations(boxes, 2):
        if all(a[0] <= b[1] and b[0] <= a[1] for a, b in zip(*pair, strict=True)):
            raise Rejected("two of claim.equilibria are not shown to differ")
    return listed


def check_some(game: Simultaneous, claim: Json, proof: Json) -> Conclusion:
    listed = _read_listed(game, claim, read_object(proof, "proof", "equilibria")["equilibria"])
    words = f"the {len(listed):,} listed are different equilibria; there may be others"
    return f"In {game.describe()}, {words}.", SomeEquilibria(listed)


def check_all(game: Simultaneous, claim: Json, proof: Json) -> Conclusion:
    read_object(proof, "proof", "equilibria neighbourhoods cases")
    listed = _read_listed(game, claim, proof["equilibria"])
    Cover(game.in_full, listed).require_complete(proof["neighbourhoods"], proof["cases"])
    words = (
        "is exactly 1 equilibrium"
        if len(listed) == 1
        else f"are exactly {len(listed):,} equilibria"
    )
    return f"In {game.describe()}, there {words}, as listed.", AllEquilibria(listed)
