"""The verdict on a printed value, on its numerator, or on one player's share of it."""

from fractions import Fraction

from ..core.facts import S, Valued
from ..core.game import Game, read_player
from ..core.shapes import Json, read_object
from ..lemmas.zero_sum import Optimum, ZeroSumGame
from ..numbers.digits import read_digits, sized
from .rulings import Ruling, Steps, find


def audit_value(game: Game, printed: Json, steps: Steps) -> Ruling:
    node = read_object(printed, "claim.printed", "value")["value"]
    digits, value = read_digits(node, "claim.printed.value"), find(steps, Valued, "the value").value
    return digits.verdict(value), f"the value is printed as {digits} and is {sized(value)}"


def audit_numerator(game: Game, printed: Json, steps: Steps) -> Ruling:
    node = read_object(printed, "claim.printed", "numerator")["numerator"]
    digits = read_digits(node, "claim.printed.numerator")
    value = find(steps, Optimum, "the value").value
    reason = f"the value's numerator is printed as {digits}, and the value is {sized(value)}"
    return digits.verdict(Fraction(value.numerator)), reason


def audit_share(game: ZeroSumGame[S], printed: Json, steps: Steps) -> Ruling:
    read_object(printed, "claim.printed", "side value")
    player = read_player(printed["side"], "claim.printed.side")
    digits = read_digits(printed["value"], "claim.printed.value")
    value = find(steps, Optimum, "the value").value
    share = value if game.sign(player) > 0 else getattr(game, "constant_sum", 0) - value
    reason = f"{game.title(player)}'s payoff is printed as {digits} and is {sized(share)}"
    return digits.verdict(share), reason


RULES = {"value": audit_value, "numerator": audit_numerator, "share": audit_share}
