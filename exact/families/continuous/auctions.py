"""The built-in auctions. Their rules are the checker's."""

from dataclasses import dataclass

from exact.base.errors import InputError, Undecided
from exact.base.game import Document, Game, Raw
from exact.formats.parameter import read_parameters

MAX_BIDDERS = 24


@dataclass(frozen=True)
class AuctionGame(Game):
    """Each bidder knows their own value v, uniform on [0, 1], and bids b. Ties are shared."""

    family = "intervals"
    reads_assumptions = True
    rule: str
    bidders: int

    def __post_init__(self) -> None:
        if self.bidders < 2:
            raise InputError("an auction needs at least two bidders")
        if self.bidders > MAX_BIDDERS:
            raise Undecided(f"an auction is limited to {MAX_BIDDERS} bidders")

    def with_assumptions(self, assume: Raw, parameter: str | None) -> Game:
        if assume is not None or (parameter is not None and read_parameters(parameter).ranges):
            raise InputError(
                "a built-in auction holds no symbol, for --assume or a range to be about"
            )
        return self

    @property
    def player_count(self) -> int:
        return self.bidders

    def document(self) -> Document:
        return {"kind": "auction", "rule": self.rule, "bidders": self.bidders}
