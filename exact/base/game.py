"""What all games share."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

SIDES = ("row", "column")
OTHER = {"row": "column", "column": "row"}


class Game(ABC):
    """`family` names the modules of exact.solvers and exact.render that handle the game."""

    family: ClassVar[str]

    @abstractmethod
    def document(self) -> dict[str, Any]:
        """The `game` field of a certificate."""

    def certificate(self, claim: dict[str, Any], proof: dict[str, Any]) -> dict[str, Any]:
        """A certificate about this game, not yet checked."""
        return {"format": "exact/1", "game": self.document(), "claim": claim, "proof": proof}
