"""General-sum games given by a table for each player. Their lemma is in lemmas/profiles.py."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import mul

from ...core.game import PLAYERS, SIDES, Conclusion, Labels, label_difference, read_labels
from ...core.numerals import Vector, as_integers, brief
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_distribution, read_object, read_rationals
from ...lemmas.profiles import Gains, ProfileGame
from .table import Table, move_name, read_table


@dataclass(frozen=True)
class Bimatrix(ProfileGame[Vector]):
    """A two-player game in normal form."""

    family = "bimatrix"
    tables: tuple[Table, ...]  # by the player who receives the payoffs
    labels: Labels

    @property
    def shape(self) -> tuple[int, int]:
        """Each player's number of pure strategies."""
        return self.tables[0].shape

    @property
    def choices(self) -> list[list[int]]:
        return [[size] for size in self.shape]

    def spread(self, player: int) -> Fraction:
        return self.tables[player].spread()

    def lines(self, player: int) -> tuple[Sequence[Sequence[int]], int]:
        """Each of the player's moves against each of the other's; and a denominator."""
        return self.tables[player].lines(player), self.tables[player].denominator

    def describe(self) -> str:
        return (
            f"the {self.shape[0]}x{self.shape[1]} game of the row player's table "
            f"{self.tables[0].name} and the column player's {self.tables[1].name}"
        )

    def difference(self, expected: "Bimatrix") -> str | None:
        for side, table, wanted in zip(SIDES, self.tables, expected.tables, strict=True):
            if difference := table.difference(wanted):
                return f"in the {side} player's payoffs, {difference}"
        return label_difference(self.labels, expected.labels)

    def read_profile(self, node: Json, where: str) -> Gains[Vector]:
        read_object(node, where, "row column")
        pair = tuple(
            read_distribution(node[side], f"{where}.{side}", size)
            for side, size in zip(SIDES, self.shape, strict=True)
        )
        payoffs, gains, moves = zip(*(self._regret(k, pair) for k in PLAYERS), strict=True)
        names = [move_name(self.labels, k, move) for k, move in enumerate(moves)]
        return Gains(pair, payoffs, gains, deviations=names)

    def _regret(self, player: int, pair: tuple[Vector, ...]) -> tuple[Fraction, Fraction, int]:
        payoffs, denominator = self.tables[player].against(1 - player, pair[1 - player])
        weights, total = as_integers(pair[player])
        payoff, best = Fraction(sum(map(mul, weights, payoffs)), total * denominator), max(payoffs)
        return payoff, Fraction(best, denominator) - payoff, payoffs.index(best)


def read_bimatrix(node: Json) -> Bimatrix:
    """Two tables of one shape."""
    read_object(node, "game", "kind row_payoffs column_payoffs", "row_labels column_labels")
    tables = tuple(read_table(node[f"{side}_payoffs"], f"game.{side}_payoffs") for side in SIDES)
    if tables[0].shape != tables[1].shape:
        raise Rejected("game.row_payoffs and game.column_payoffs differ in shape")
    return Bimatrix(tables, read_labels(node, tables[0].shape))


def check_equilibrium(game: Bimatrix, claim: Json, proof: Json) -> Conclusion:
    """The strategies are a Nash equilibrium with the claimed payoffs."""
    claimed = read_rationals(read_object(claim, "claim", "payoffs")["payoffs"], "claim.payoffs", 2)
    found = game.read_equilibrium(proof, "proof")
    first, second = map(brief, found.payoffs)
    if found.payoffs != claimed:
        raise Rejected(f"the equilibrium pays {first} and {second}, not claim.payoffs")
    return (
        f"In {game.describe()}, an equilibrium pays the row player {first} and the column player "
        f"{second}: neither can gain by deviating alone.",
        found,
    )
