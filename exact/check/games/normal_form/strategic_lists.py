"""Equilibria of a table or of a symmetric game: several, all, or all within a region.

The lemma of lemmas/nash.py gives each of them, and those of cases.py and cover.py exclude others.
"""

from collections.abc import Sequence
from itertools import chain, combinations
from typing import Any

from ...core.game import Conclusion, Game
from ...core.numerals import FREE
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_list, read_object
from ...core.work import limit_work
from ...lemmas.boxes import read_box, read_range
from ...lemmas.lists import AllEquilibria, EquilibriaWithin, Region, SomeEquilibria, isolated
from ...lemmas.nash import ends, read_nash
from ...lemmas.profiles import Nash, ProfileGame
from .cover import Cover
from .strategic import Simultaneous


def _read_listed(game: Simultaneous, claim: Json, proofs: Json) -> tuple[Nash, ...]:
    claims = read_list(read_object(claim, "claim", "equilibria")["equilibria"], "claim.equilibria")
    parts = zip(claims, read_list(proofs, "proof.equilibria", len(claims)), strict=True)
    listed = tuple(read_nash(game.in_full.action_values, *part) for part in parts)
    limit_work(1000 * len(listed) ** 2 * sum(game.shape))
    boxes = [list(map(ends, chain(*found.strategies))) for found in listed]
    for pair in combinations(boxes, 2):
        if all(a[0] <= b[1] and b[0] <= a[1] for a, b in zip(*pair, strict=True)):
            raise Rejected("two of claim.equilibria are not shown to differ")
    return listed


def check_some(game: Simultaneous, claim: Json, proof: Json) -> Conclusion:
    """The listed profiles are different Nash equilibria."""
    listed = _read_listed(game, claim, read_object(proof, "proof", "equilibria")["equilibria"])
    words = f"the {len(listed):,} listed are different equilibria; there may be others"
    return f"In {game.describe()}, {words}.", SomeEquilibria(listed)


def check_all(game: Simultaneous, claim: Json, proof: Json) -> Conclusion:
    """The listed profiles are all the Nash equilibria."""
    read_object(proof, "proof", "equilibria neighbourhoods cases")
    listed = _read_listed(game, claim, proof["equilibria"])
    anywhere = Region([[FREE] * size for size in game.shape], [()] * len(game.shape))
    Cover(game.in_full, anywhere, listed).require_complete(proof["neighbourhoods"], proof["cases"])
    words = (
        "is exactly 1 equilibrium"
        if len(listed) == 1
        else f"are exactly {len(listed):,} equilibria"
    )
    components = isolated(len(listed))
    return f"In {game.describe()}, there {words}, as listed.", AllEquilibria(listed, components)


def read_region(game: ProfileGame[Any], claim: Json) -> Region:
    """A range for each action of each player, and for each payoff."""
    read_object(claim, "claim", "boxes payoffs equilibria")
    sizes = list(map(sum, game.choices))
    boxes = zip(read_list(claim["boxes"], "claim.boxes", len(sizes)), sizes, strict=True)
    payoffs = read_list(claim["payoffs"], "claim.payoffs", len(sizes))
    return Region(
        [read_box(node, "each of claim.boxes", size) for node, size in boxes],
        [read_range(node, "each of claim.payoffs") for node in payoffs],
    )


def listed_within(game: Simultaneous, region: Region, claim: Json, proof: Json) -> tuple[Nash, ...]:
    """claim.equilibria, checked to include every equilibrium in the region."""
    read_object(proof, "proof", "equilibria neighbourhoods cases")
    listed = _read_listed(game, {"equilibria": claim["equilibria"]}, proof["equilibria"])
    Cover(game.in_full, region, listed).require_complete(proof["neighbourhoods"], proof["cases"])
    return listed


def conclude_within(game: Game, region: Region, listed: Sequence[Nash]) -> Conclusion:
    """The theorem that the region holds no equilibrium but those listed."""
    others = f" but perhaps the {len(listed):,} listed" if listed else ""
    words = f"In {game.describe()}, no equilibrium{others} lies within the stated ranges."
    return words, EquilibriaWithin(region, listed, "none has those digits")


def check_within(game: Simultaneous, claim: Json, proof: Json) -> Conclusion:
    """No Nash equilibrium lies in the stated ranges, but perhaps those listed."""
    region = read_region(game, claim)
    return conclude_within(game, region, listed_within(game, region, claim, proof))
