"""A table of two players that is played for ever, with every move seen."""

from dataclasses import dataclass
from typing import NamedTuple

from ...core.game import Game
from ...core.outcomes import Rejected, Undecided
from ...core.shapes import Json, read_choice, read_integer, read_list, read_object, read_text
from ...lemmas.conditions import Condition
from ...numbers.multivariate import Ratio
from ..symbolic.game import Symbolic, read_formulas, read_table
from ..symbolic.quotients import ONE, Quotient, defined, unsettled

MAX_STATES = 100  # of an automaton


class State(NamedTuple):
    """Of an automaton, which starts in its first."""

    name: str
    play: int
    next: list[list[int]]  # by the player's own move, and then the other's


Automaton = list[State]


@dataclass(frozen=True, eq=False)
class Repeated(Game):
    """The k-th later round counts times the discount to the k."""

    family = "repeated"
    stage: Symbolic
    discount: Ratio

    def describe(self) -> str:
        stage = self.stage
        words = f"the {stage.shape[0]}x{stage.shape[1]} table with fingerprint {stage.name}"
        assumed = f", assuming {' and '.join(map(str, stage.assume))}" if stage.assume else ""
        return f"{words}, repeated with the discount {self.discount}{assumed}"

    def difference(self, expected: "Repeated") -> str | None:
        if self.discount != expected.discount or self.stage.difference(expected.stage):
            return f"expected {expected.describe()}"
        return None

    def label(self, player: int, move: int) -> str:
        """A move's label, or its number."""
        labels = self.stage.labels[player]
        return labels[move] if labels else str(move + 1)

    def paid(self, player: int, own: int, other: int) -> Quotient:
        """One round's payoff."""
        row, column = (other, own) if player else (own, other)
        return Quotient.of(self.stage.cells[row * self.stage.shape[1] + column][player])

    @property
    def requirements(self) -> list[Condition]:
        """Every payoff has a value, and the discount is at least 0 and below 1."""
        rate = Quotient.of(self.discount)
        needs = [*self.stage.requirements, *defined([self.discount])]
        return unsettled([*needs, rate.compared(">="), (ONE - rate).compared(">")])

    def read_automaton(self, player: int, node: Json) -> Automaton:
        """States, each with its move and a next state for each pair of moves."""
        own, other = self.stage.shape[player], self.stage.shape[1 - player]
        if not (count := len(read_list(node, "an automaton"))):
            raise Rejected("an automaton needs a state")
        if count > MAX_STATES:
            raise Undecided(f"an automaton is limited to {MAX_STATES} states")
        states = []
        for entry in node:
            read_object(entry, "an automaton's state", "name play next")
            later = [
                [
                    read_integer(k, "a next state", 0, count - 1)
                    for k in read_list(row, "next", other)
                ]
                for row in read_list(entry["next"], "next", own)
            ]
            play = read_integer(entry["play"], "a state's move", 0, own - 1)
            states.append(State(read_text(entry["name"], "a state's name"), play, later))
        return states


def read_repeated(node: Json) -> Repeated:
    """A stage game of two players, and a discount."""
    stage = read_table(read_object(node, "game", "kind stage discount")["stage"])
    read_choice(node["stage"]["kind"], "game.stage.kind", "symbolic-table")
    if len(stage.shape) != 2:
        raise Rejected("a repeated game has two players")
    (discount,) = read_formulas([node["discount"]], "game.discount", 1, stage.symbols)
    return Repeated(stage, discount)
