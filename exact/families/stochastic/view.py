"""What the states of a stochastic game are worth, and how to play in them."""

from fractions import Fraction

from exact.base.detail import most
from exact.base.game import PLAYERS, SIDES
from exact.check import Theorem
from exact.check.games.stochastic.game import Stochastic
from exact.check.games.stochastic.values import StateValues
from exact.check.numbers.algebraic import Real, named
from exact.check.numbers.enclosures import Enclosure
from exact.render.algebraic import ByName, show_briefly, show_fully
from exact.render.blocks import MAX_ROWS, Block, Fact, Listing, count, shortened
from exact.render.views import Fields, View

_LONGEST_FRACTION = 15


def state_value(worth: StateValues, state: int) -> Real | Enclosure:
    low, high = worth.bounds(state)
    if low != high and isinstance(low, Fraction) and isinstance(high, Fraction):
        return Enclosure(low, high)
    return low


def state_mix(theorem: Theorem, player: int, state: int) -> dict[str, Real]:
    moves = theorem.game_as(Stochastic).forms[state].moves[player]
    mix = theorem.facts_as(StateValues).strategies[player][state]
    if isinstance(mix, int):
        return {move: Fraction(k == mix) for k, move in enumerate(moves)}
    return dict(zip(moves, map(named, mix), strict=True))


def _policy(theorem: Theorem, player: int) -> ByName:
    return ByName(theorem.game_as(Stochastic).names, lambda k: state_mix(theorem, player, k))


def fields(theorem: Theorem) -> Fields:
    worth = theorem.facts_as(StateValues)

    def state(k: int) -> dict[str, object]:
        mixes = {side: state_mix(theorem, player, k) for player, side in enumerate(SIDES)}
        return {"value": state_value(worth, k), **mixes}

    shown: Fields = {"value": state_value(worth, 0)}
    if not worth.fixed:
        shown["states"] = ByName(theorem.game_as(Stochastic).names, state)
        shown |= {"row": _policy(theorem, 0), "column": _policy(theorem, 1)}
    elif len(worth.fixed) == 1:
        (replier,) = set(PLAYERS) - worth.fixed.keys()
        shown |= {"player": SIDES[replier], "reply": _policy(theorem, replier)}
    return shown


def summary(theorem: Theorem) -> list[Block]:
    game, worth = theorem.game_as(Stochastic), theorem.facts_as(StateValues)
    rate = "" if (discount := game.node["discount"]) == "1" else f", discount {discount[:40]}"
    start = state_value(worth, 0)
    blocks: list[Block] = [
        Fact(
            "Game", f"stochastic, {count(len(game.names), 'state')}{rate}; the row player maximises"
        ),
        Fact("Payoff" if worth.fixed else "Value", show_fully(start)),
    ]
    if isinstance(start, Enclosure):
        blocks.append(
            Fact(
                "Bounds", " to ".join(Enclosure(x, x).decimal(30) for x in (start.low, start.high))
            )
        )
    free = [player for player in PLAYERS if player not in worth.fixed]
    rows = [
        (name, _number(state_value(worth, k)), *(_mix(theorem, player, k) for player in free))
        for k, name in enumerate(game.names[: most(MAX_ROWS)])
    ]
    headings = "state", "payoff" if worth.fixed else "value", *(f"{SIDES[k]} player" for k in free)
    title = ("States", "Best reply, by state", "States")[len(worth.fixed)]
    return blocks + shortened(Listing(title, headings, rows), len(game.names))


def _number(number: Real | Enclosure) -> str:
    if isinstance(number, Fraction) and len(show_briefly(number)) > most(_LONGEST_FRACTION):
        number = Enclosure(number, number)
    return show_briefly(number)


def _mix(theorem: Theorem, player: int, state: int) -> str:
    if len(mix := state_mix(theorem, player, state)) == 1:
        return ""
    return ", ".join(
        move + ((f" {_number(p)}") if (p != 1) else "") for move, p in mix.items() if p != 0
    )


VALUE = View(fields, summary)
