"""A table of two players that is played for ever."""

from collections.abc import Sequence
from dataclasses import dataclass

from exact.base.game import Document, Game
from exact.base.tables import move_names
from exact.check.numbers.multivariate import Ratio
from exact.families.symbolic.game import SymbolicGame
from exact.numbers.conditions.algebra import ratio_document


@dataclass(frozen=True, eq=False, repr=False)
class RepeatedGame(Game):
    """The stage's assumptions, which may have no symbol, hold the discount below 1."""

    family = "repeated"
    stage: SymbolicGame
    discount: Ratio

    def moves(self, player: int) -> Sequence[str]:
        """What claims call them."""
        return move_names(self.stage.labels[player], self.stage.shape[player])

    def document(self) -> Document:
        stage, discount = self.stage.document(), ratio_document(self.discount)
        return {"kind": "repeated", "stage": stage, "discount": discount}

    def __repr__(self) -> str:
        return f"<a {'×'.join(map(str, self.stage.shape))} table, repeated at {self.discount}>"
