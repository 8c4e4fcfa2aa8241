"""The verdict on a printed value, on its numerator, or on one player's share of it.

What digits stand for is in numbers/digits.py.
"""

from fractions import Fraction

from ..core.facts import S, Valued
from ..core.game import Game
from ..core.shapes import Json, read_object
from ..lemmas.bounds import Bounded
from ..lemmas.zero_sum import Optimum, ZeroSumGame
from ..numbers.digits import read_digits
from ..numbers.enclosures import Enclosure
from ..numbers.words import Known, sized
from .rulings import Ruling, Steps, every, find, printed_side


def known_value(steps: Steps) -> Known:
    """The value, or failing that the first bounds on it."""
    if every(steps, Bounded) and not every(steps, Valued):
        return find(steps, Bounded, "bounds").value
    return find(steps, Valued, "the value").value


def audit_value(game: Game, printed: Json, steps: Steps) -> Ruling:
    """The value has the printed digits."""
    node = read_object(printed, "claim.printed", "value")["value"]
    digits, value = read_digits(node, "claim.printed.value"), known_value(steps)
    verdict = digits.verdict(value)
    if isinstance(value, Enclosure) and value.low <= digits.value <= value.high:
        verdict = "undecided"  # the digits may be the value itself
    return verdict, f"the value is printed as {digits} and is {sized(value)}"


def audit_numerator(game: Game, printed: Json, steps: Steps) -> Ruling:
    """The value's numerator, in lowest terms, has the printed digits."""
    node = read_object(printed, "claim.printed", "numerator")["numerator"]
    digits = read_digits(node, "claim.printed.numerator")
    value = find(steps, Optimum, "the value").value
    reason = f"the value's numerator is printed as {digits}, and the value is {sized(value)}"
    return digits.verdict(Fraction(value.numerator)), reason


def audit_share(game: ZeroSumGame[S], printed: Json, steps: Steps) -> Ruling:
    """What one player gets under optimal play has the printed digits."""
    player = printed_side(printed, "value")
    digits = read_digits(printed["value"], "claim.printed.value")
    value = find(steps, Optimum, "the value").value
    share = value if game.sign(player) > 0 else getattr(game, "constant_sum", 0) - value
    reason = f"{game.title(player)}'s payoff is printed as {digits} and is {sized(share)}"
    return digits.verdict(share), reason


RULES = {"value": audit_value, "numerator": audit_numerator, "share": audit_share}
