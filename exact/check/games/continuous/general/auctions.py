"""Sealed-bid auctions. Values are independent and uniform on [0, 1], and ties are shared.

Lemma. Break ties by giving each bidder a uniform number. With the number w, a bid beats one rival
with the chance P(lower) + w P(equal), independently of the others. So its chance to win is the
integral over w of the product of those. At w = 0 the product is the chance to win without a tie.

The second price is the highest rival bid. Suppose that m rivals use one bid function, which never
decreases unless m is 1, and no other rival ever bids more than they. Then the highest bid is that
function of the highest of m values, whose distribution function is u^m.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import prod

from ....core.outcomes import Rejected
from ....core.shapes import Json, read_choice, read_integer, read_object
from ....numbers.multivariate import Ratio
from .expressions import ONE, ZERO, Comparison, Piece, Pieces, between, branches, minus
from .game import MAX_PLAYERS, PAYOFF, GeneralGame, Player, Profile, Type
from .integrals import DRAWN, Draw, Lottery, Spread
from .regions import Region

RULES = ("first-price", "second-price", "all-pay")
VALUE, BID, RIVAL, TIE = "v", "b", "_rival", "_w"
_LOWER, _EQUAL = ((Comparison(minus(RIVAL, BID), relation),) for relation in "<=")
_BEATEN = Piece(_LOWER, ONE), Piece(_EQUAL, TIE), Piece((), ZERO)
_PRICE = Piece(_LOWER, RIVAL), Piece((), ZERO)


def rivals(player: int, profile: Profile) -> Counter[Pieces]:
    """How many use each bid function. A player with a type has no lottery."""
    others = (*profile[:player], *profile[player + 1 :])
    return Counter(bids for bids in others if not isinstance(bids, Lottery))


def _likely_highest(bids: Pieces) -> tuple[Fraction, bool]:
    """Only a guess, which `prepared` confirms: a bid that varies ranks just under a bid of 1."""
    value = bids[-1].value
    return (value, True) if isinstance(value, Fraction) and not bids[1:] else (ONE, False)


def _highest_of(count: int, bids: Pieces, outcome: Pieces) -> Draw:
    values = Lottery((), (Spread("cdf", ("^", DRAWN, count), ZERO, ONE),))
    return Draw(VALUE, values, ((RIVAL, bids), (PAYOFF, outcome)))


def _require_at_most(region: Region, lower: Pieces, higher: Pieces) -> None:
    """The first function at the value `_s` bids no more than the second at `_t`."""
    for first, second in product(branches(lower), branches(higher)):
        one = region.let(VALUE, region.value("_s")).where(first.when)
        both = one.let(VALUE, region.value("_t")).where(second.when)
        difference = both.value(second.value) - one.value(first.value)
        both.require(difference, ">=", "the highest rival bid comes from one increasing function")


@dataclass(frozen=True)
class Auction(GeneralGame):
    """Its players' payoffs follow from the rule, and are not spelled out."""

    rule: str

    def deviators(self, claims: Sequence[object]) -> list[int]:
        return [player for player, claim in enumerate(claims) if claims.index(claim) == player]

    def draws(self, player: int, profile: Profile) -> list[Draw]:
        counts = rivals(player, profile)
        draws = [_highest_of(1, bids, _BEATEN) for bids in counts]
        if self.rule == "second-price":
            top = max(counts, key=_likely_highest)
            draws.append(_highest_of(counts[top], top, _PRICE))
        return draws

    def prepared(self, region: Region, player: int, profile: Profile) -> Region:
        if self.rule == "second-price":
            counts = rivals(player, profile)
            top = max(counts, key=_likely_highest)
            square = [*between("_s", ZERO, ONE, ">="), *between("_t", ZERO, ONE, ">=")]
            values = region.free("_s").free("_t").where(square)
            for bids in counts:
                if bids != top:
                    _require_at_most(values, bids, top)
            if counts[top] > 1:
                _require_at_most(values.where(between("_t", "_s", None, ">")), top, top)
        return region.free(TIE)

    def payoff(self, region: Region, player: int, profile: Profile, means: list[Ratio]) -> Ratio:
        counts = rivals(player, profile).values()
        beaten = prod(
            (m**count for m, count in zip(means, counts, strict=False)), start=Ratio.of(1)
        )
        if TIE in region.ledger.functions.within(
            beaten.bottom.symbols | beaten.top.symbols - {TIE}
        ):
            raise Rejected("the chance to win must be a polynomial in the number that breaks ties")
        powers = [Ratio(c, beaten.bottom) for c in beaten.top.coefficients(TIE)] or [Ratio.of(0)]
        wins = sum((c * Fraction(1, k + 1) for k, c in enumerate(powers)), Ratio.of(0))
        value, bid = region.value(VALUE), region.value(BID)
        if self.rule == "first-price":
            return (value - bid) * wins
        if self.rule == "all-pay":
            return value * wins - bid
        return value * wins - means[-1] - bid * (wins - powers[0])

    def describe(self) -> str:
        return f"the {self.rule} auction of {len(self.players)} bidders with uniform values v"


def read_auction(node: Json) -> Auction:
    """A built-in auction, from its rule and its number of bidders."""
    read_object(node, "game", "kind rule bidders")
    bidder = Player(BID, ZERO, None, (), Type(VALUE, Spread("cdf", DRAWN, ZERO, ONE)))
    bidders = read_integer(node["bidders"], "game.bidders", 2, MAX_PLAYERS)
    return Auction((), (), (bidder,) * bidders, read_choice(node["rule"], "game.rule", *RULES))
