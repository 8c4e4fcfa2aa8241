"""The verdict on a printed value."""

from collections.abc import Sequence

from ..core.facts import Facts, Valued
from ..core.game import Game
from ..core.shapes import Json, read_object
from ..lemmas.algebraic import words
from ..lemmas.digits import read_digits
from .verdicts import find


def audit_value(game: Game, printed: Json, steps: Sequence[Facts]) -> tuple[str, str]:
    node = read_object(printed, "claim.printed", "value")["value"]
    digits, value = read_digits(node, "claim.printed.value"), find(steps, Valued, "the value").value
    return digits.verdict(value), f"the value is printed as {digits.text} and is {words(value)}"
