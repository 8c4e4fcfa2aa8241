"""What every kind of game, and every kind of claim, gives the checker."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar

from .numerals import brief, read_rational
from .outcomes import Rejected

SIDES = ("row", "column")
OTHER = {"row": "column", "column": "row"}

# A finding is a sentence and the checked fields behind it; "value" among them is the game's value.
Finding = tuple[str, dict[str, Any]]
# A claim's check takes the game, the claim without its "kind", and the proof.
Check = Callable[[Any, dict[str, Any], Any], Finding]


class Game(ABC):
    family: ClassVar[str]

    @abstractmethod
    def describe(self) -> str:
        """A noun phrase that tells a reader which game this is."""

    def difference(self, expected: Any) -> str | None:
        """How this game differs from another of its family, if it does."""
        return None if self == expected else f"expected {expected.describe()}"

    def require_value(self, proved: Any, expected: Any) -> None:
        """Reject unless the proved value equals `expected`, spelled as in a certificate."""
        number = read_rational(expected, "the expected value")
        if proved != number:
            raise Rejected(
                f"the value proved is {brief(proved)}, not the expected {brief(number)}: "
                f"they differ by {brief(abs(proved - number))}"
            )
