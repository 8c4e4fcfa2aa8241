"""General-sum games given by a table for each player.

Lemma. A mixed deviation pays an average of what pure ones pay. So two strategies are an equilibrium
when neither player has a pure strategy that pays more against the other's.
"""

from dataclasses import dataclass
from fractions import Fraction
from operator import mul
from typing import Any, NamedTuple

from ...core.game import OTHER, SIDES, Check, Finding, Game
from ...core.numerals import as_integers, brief
from ...core.outcomes import Rejected
from ...core.shapes import read_distribution, read_object, read_rationals
from .matrix import Labels, Table, label_difference, move_name, read_labels, read_table

Strategy = tuple[Fraction, ...]


class Equilibrium(NamedTuple):
    row: Strategy
    column: Strategy
    payoffs: tuple[Fraction, ...]  # the row player's, then the column player's


@dataclass(frozen=True)
class Bimatrix(Game):
    family = "bimatrix"
    tables: dict[str, Table]  # by the side that receives the payoffs
    labels: Labels

    def size(self, side: str) -> int:
        return self.tables["row"].size(side)

    def lines(self, side: str) -> list[tuple[int, ...]]:
        """The side's payoffs, times their denominator, with a line for each of its strategies."""
        rows = self.tables[side].rows
        return rows if side == "row" else list(zip(*rows, strict=True))

    def describe(self) -> str:
        return (
            f"the {self.size('row')}x{self.size('column')} game of the row player's table "
            f"{self.tables['row'].name} and the column player's {self.tables['column'].name}"
        )

    def difference(self, expected: "Bimatrix") -> str | None:
        for side in SIDES:
            if difference := self.tables[side].difference(expected.tables[side]):
                return f"in the {side} player's payoffs, {difference}"
        return label_difference(self.labels, expected.labels)

    def read_profile(self, node: Any, where: str) -> dict[str, Strategy]:
        read_object(node, where, "row column")
        return {s: read_distribution(node[s], f"{where}.{s}", self.size(s)) for s in SIDES}

    def regret(self, side: str, profile: dict[str, Strategy]) -> tuple[Fraction, Fraction, int]:
        """The side's payoff, what its best deviation would add, and that deviation."""
        payoffs, denominator = self.tables[side].against(OTHER[side], profile[OTHER[side]])
        weights, total = as_integers(profile[side])
        payoff, best = Fraction(sum(map(mul, weights, payoffs)), total * denominator), max(payoffs)
        return payoff, Fraction(best, denominator) - payoff, payoffs.index(best)

    def read_equilibrium(self, node: Any, where: str) -> Equilibrium:
        profile, payoffs = self.read_profile(node, where), []
        for side in SIDES:
            payoff, gain, move = self.regret(side, profile)
            if gain:
                raise Rejected(
                    f"{where} is not an equilibrium: the {side} player gains {brief(gain)} "
                    f"by switching to {move_name(self.labels, side, move)}"
                )
            payoffs.append(payoff)
        return Equilibrium(profile["row"], profile["column"], tuple(payoffs))


def read_bimatrix(node: Any) -> Bimatrix:
    read_object(node, "game", "kind row_payoffs column_payoffs", "row_labels column_labels")
    tables = {side: read_table(node[f"{side}_payoffs"], f"game.{side}_payoffs") for side in SIDES}
    if any(tables["row"].size(side) != tables["column"].size(side) for side in SIDES):
        raise Rejected("game.row_payoffs and game.column_payoffs differ in shape")
    return Bimatrix(tables, read_labels(node, tables["row"]))


def check_equilibrium(game: Bimatrix, claim: Any, proof: Any) -> Finding:
    claimed = read_rationals(read_object(claim, "claim", "payoffs")["payoffs"], "claim.payoffs", 2)
    found = game.read_equilibrium(proof, "proof")
    first, second = map(brief, found.payoffs)
    if found.payoffs != claimed:
        raise Rejected(f"the equilibrium pays {first} and {second}, not claim.payoffs")
    return (
        f"In {game.describe()}, an equilibrium pays the row player {first} and the column player "
        f"{second}: neither can gain by deviating alone.",
        found._asdict(),
    )


GAMES = {"bimatrix": read_bimatrix}
CLAIMS: dict[tuple[str, str], Check] = {("bimatrix", "equilibrium"): check_equilibrium}
