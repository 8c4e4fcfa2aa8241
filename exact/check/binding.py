"""A certificate is about the game, and proves the value, that the caller expects."""

from fractions import Fraction

from .core.game import Game
from .core.numerals import brief
from .core.outcomes import Rejected
from .core.shapes import Json
from .numbers.algebraic import Real, read_real, same, words


def require_game(proved: Game, expected: Game) -> None:
    """Reject a certificate about any other game, and say where the two differ."""
    same_family = proved.family == expected.family
    difference = proved.difference(expected) if same_family else f"expected {expected.describe()}"
    if difference is not None:
        raise Rejected(f"the certificate is about another game, {proved.describe()}: {difference}")


def require_value(proved: Real | None, node: Json) -> None:
    """Reject a certificate that proves no value, or another one."""
    expected = read_real(node, "the expected value")
    if proved is None:
        raise Rejected("a value was expected, and this certificate proves none")
    if not same(proved, expected):
        reason = f"the value proved is {words(proved)}, not the expected {words(expected)}"
        if isinstance(proved, Fraction) and isinstance(expected, Fraction):
            reason += f": they differ by {brief(abs(proved - expected))}"
        raise Rejected(reason)
