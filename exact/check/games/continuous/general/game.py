"""The rules: each player picks a number, perhaps knowing a private type. Types are independent."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ....core.game import Game, fingerprint
from ....core.outcomes import Rejected
from ....core.shapes import Json, read_list, read_object, read_text
from ....numbers.multivariate import Ratio
from ..piecewise import Piecewise, Terms
from .expressions import (
    NAME,
    ONE,
    Comparison,
    Formula,
    Piece,
    Pieces,
    conditions_words,
    pieces_words,
    read_comparisons,
    read_ends,
    read_formula,
    read_pieces,
    substituted,
    words,
)
from .integrals import CERTAIN, DRAWN, Draw, Ends, Lottery, Spread
from .regions import Region

MAX_PLAYERS = 24
PAYOFF = "_payoff"


class Type(NamedTuple):
    """A player's private number, and its distribution."""

    variable: str
    spread: Spread


class Player(NamedTuple):
    """A player's variable, its range, the payoff, and any private type."""

    variable: str
    low: Formula | None
    high: Formula | None
    payoff: Pieces
    type: Type | None = None

    @property
    def private(self) -> list[str]:
        """The name of the player's type, if there is one."""
        return [self.type.variable] if self.type else []


Strategy = Pieces | Lottery  # a formula in the symbols and the player's type, or a mix
Profile = tuple[Strategy, ...]


def interval_words(ends: Ends) -> str:
    """A closed interval, for a reader. None is an infinite end."""
    low, high = ends
    left = "(-inf" if low is None else f"[{words(low)}"
    return f"{left}, inf)" if high is None else f"{left}, {words(high)}]"


@dataclass(frozen=True)
class GeneralGame(Game):
    """Each player maximises their own payoff, at any values of the symbols that meet `assume`."""

    family = "intervals"
    symbols: tuple[str, ...]
    assume: tuple[Comparison, ...]
    players: tuple[Player, ...]

    def deviators(self, claims: Sequence[object]) -> list[int]:
        """The players to check, given what is claimed of each. The others are like them."""
        return list(range(len(self.players)))

    def draws(self, player: int, profile: Profile) -> list[Draw]:
        """What a player's expected payoff is made from. At most one rival's number is random."""
        variable, lottery, stages = "_unused", CERTAIN, []
        for index, (rival, strategy) in enumerate(zip(self.players, profile, strict=True)):
            if index == player:
                continue
            if isinstance(strategy, Lottery):
                variable, lottery = rival.variable, strategy
                continue
            stages.append((rival.variable, strategy))
            if rival.type:
                variable, lottery = rival.type.variable, Lottery((), (rival.type.spread,))
        return [Draw(variable, lottery, (*stages, (PAYOFF, self.players[player].payoff)))]

    def prepared(self, region: Region, player: int, profile: Profile) -> Region:
        """The region, with whatever else the draws need."""
        return region

    def payoff(self, region: Region, player: int, profile: Profile, means: list[Ratio]) -> Ratio:
        """The player's expected payoff, from the means of the draws."""
        return means[0]

    def describe(self) -> str:
        parts = []
        for variable, low, high, payoff, own in self.players:
            part = f"{variable} in {interval_words((low, high))} gets {pieces_words(payoff)}"
            if own:
                cdf = words(substituted(own.spread.formula, {DRAWN: own.variable}))
                part += f", knowing {own.variable} in {interval_words(own.spread.ends)}, cdf {cdf}"
            parts.append(part)
        rules = "; ".join(parts)
        if len(rules) > 300:
            rules = f"{len(parts)} players, fingerprint {fingerprint(rules)}"
        assumed = f" where {conditions_words(self.assume)}" if self.assume else ""
        return f"the continuous game ({rules}){assumed}"


def _read_names(nodes: Sequence[Json]) -> list[str]:
    names = [read_text(node, "each name in the game") for node in nodes]
    if len({x for x in names if NAME.fullmatch(x) and not x.startswith("_")}) != len(names):
        raise Rejected(
            "the game's symbols and variables must be different names, without a first _"
        )
    return names


def _read_type(node: Json, symbols: Sequence[str]) -> Type:
    cdf = read_formula(node["cdf"], "a type's cdf", [*symbols, node["variable"]])
    low, high = read_ends(node["range"], "a type's range", symbols)
    return Type(
        node["variable"], Spread("cdf", substituted(cdf, {node["variable"]: DRAWN}), low, high)
    )


def read_general(node: Json) -> GeneralGame:
    """A game on intervals with a payoff for each player."""
    read_object(node, "game", "kind symbols assume players")
    symbols = tuple(read_list(node["symbols"], "game.symbols"))
    entries = [
        read_object(entry, "each of game.players", "variable range payoff", optional="type")
        for entry in read_list(node["players"], "game.players")
    ]
    types = [read_object(e["type"], "a type", "variable range cdf") for e in entries if "type" in e]
    if not 2 <= len(entries) <= (2 if types else MAX_PLAYERS):
        raise Rejected(f"a game has from 2 to {MAX_PLAYERS} players, and 2 if there are types")
    names = _read_names([*symbols, *(entry["variable"] for entry in [*entries, *types])])
    players = []
    for entry in entries:
        low, high = read_ends(entry["range"], "a player's range", symbols)
        payoff = read_pieces(entry["payoff"], "a player's payoff", names)
        own = _read_type(entry["type"], symbols) if "type" in entry else None
        players.append(Player(entry["variable"], low, high, payoff, own))
    assume = read_comparisons(node["assume"], "game.assume", symbols)
    return GeneralGame(symbols, assume, tuple(players))


class ZeroSum(GeneralGame):
    """The column player's payoff is minus the row player's."""


def as_general(game: Game) -> GeneralGame:
    """The same game with a payoff for each player, if it was given as zero-sum."""
    if isinstance(game, GeneralGame):
        return game
    if not isinstance(game, Piecewise):
        raise Rejected("this kind of claim needs a game whose payoff is spelled out")
    x, y = _read_names(game.variables)

    def formula(terms: Terms) -> Formula:
        return "+", 0 * ONE, *(("*", c, ("^", x, i), ("^", y, j)) for c, i, j in terms)

    won = tuple(
        Piece(tuple(Comparison(formula(p), relation) for p, relation in when), formula(value))
        for when, value in game.pieces
    )
    lost = tuple(Piece(when, ("*", -ONE, value)) for when, value in won)
    (a, b), (c, d) = game.ranges
    return ZeroSum((), (), (Player(x, a, b, won), Player(y, c, d, lost)))
