"""What the states of a stochastic game are worth, and how to play in them."""

from fractions import Fraction

from exact.base.detail import most
from exact.base.game import PLAYERS, SIDES
from exact.check import Theorem
from exact.check.games.stochastic.game import Stochastic
from exact.check.games.stochastic.profiles import StatePayoffs
from exact.check.games.stochastic.strategies import known_chances
from exact.check.games.stochastic.values import StateValues
from exact.check.numbers.algebraic import Real
from exact.check.numbers.enclosures import Enclosure
from exact.render.algebraic import ByName, show_briefly, show_fully
from exact.render.blocks import MAX_ROWS, Block, Fact, Listing, count, shortened
from exact.render.chances import with_chance
from exact.render.views import Fields, View

_LONGEST_FRACTION = 15


def state_value(solved: StateValues, state: int) -> Real | Enclosure:
    """Exact, or else an interval."""
    low, high = solved.bounds(state)
    if solved.low is not solved.high and isinstance(low, Fraction) and isinstance(high, Fraction):
        return Enclosure(low, high)
    return low


def state_mix(theorem: Theorem, player: int, state: int) -> dict[str, Real]:
    """A player's probabilities in one state, by move."""
    game, facts = theorem.game_as(Stochastic), theorem.facts
    profile = (
        facts if isinstance(facts, StatePayoffs) else theorem.facts_as(StateValues)
    ).strategies
    chances = known_chances(game, profile[player], player, state)
    return dict(zip(game.forms[state].moves[player], chances, strict=True))


def policy(theorem: Theorem, player: int) -> ByName:
    """A player's mix by state, each built when it is first read."""
    return ByName(theorem.game_as(Stochastic).names, lambda k: state_mix(theorem, player, k))


def game_fact(game: Stochastic, remark: str) -> Fact:
    """The line that names the game, with a remark on its payoffs."""
    discount = game.node["discount"]
    rate = "" if discount == "1" else f", discount {discount[:40]}"
    return Fact("Game", f"stochastic, {count(len(game.names), 'state')}{rate}; {remark}")


def fields(theorem: Theorem) -> Fields:
    """The value, the strategies and the states, by JSON key."""
    solved = theorem.facts_as(StateValues)

    def state(k: int) -> dict[str, object]:
        mixes = {side: state_mix(theorem, player, k) for player, side in enumerate(SIDES)}
        return {"value": state_value(solved, k), **mixes}

    shown: Fields = {"value": state_value(solved, 0)}
    if not solved.fixed:
        shown["states"] = ByName(theorem.game_as(Stochastic).names, state)
        shown |= {"row": policy(theorem, 0), "column": policy(theorem, 1)}
    elif len(solved.fixed) == 1:
        (replier,) = set(PLAYERS) - solved.fixed.keys()
        shown |= {"player": SIDES[replier], "reply": policy(theorem, replier)}
    return shown


def summary(theorem: Theorem) -> list[Block]:
    """The game, its value and the first states, for a reader."""
    game, solved = theorem.game_as(Stochastic), theorem.facts_as(StateValues)
    start, aim = state_value(solved, 0), " the average payoff" if game.is_average else ""
    blocks: list[Block] = [
        game_fact(game, f"the row player maximises{aim}"),
        Fact("Payoff" if solved.fixed else "Value", show_fully(start)),
    ]
    if isinstance(start, Enclosure):
        blocks.append(
            Fact(
                "Bounds", " to ".join(Enclosure(x, x).decimal(30) for x in (start.low, start.high))
            )
        )
    free = [player for player in PLAYERS if player not in solved.fixed]
    rows = [
        (
            name,
            short_number(state_value(solved, k)),
            *(mix_words(theorem, player, k) for player in free),
        )
        for k, name in enumerate(game.names[: most(MAX_ROWS)])
    ]
    headings = "state", "payoff" if solved.fixed else "value", *(f"{SIDES[k]} player" for k in free)
    title = ("States", "Best reply, by state", "States")[len(solved.fixed)]
    return blocks + shortened(Listing(title, headings, rows), len(game.names))


def short_number(number: Real | Enclosure) -> str:
    """A long fraction is shown as a decimal."""
    if isinstance(number, Fraction) and len(show_briefly(number)) > most(_LONGEST_FRACTION):
        number = Enclosure(number, number)
    return show_briefly(number)


def mix_words(theorem: Theorem, player: int, state: int) -> str:
    """The moves in use in a state. A player with no choice there has none shown."""
    mix = state_mix(theorem, player, state)
    if len(mix) == 1:
        return ""
    return ", ".join(
        move if p == 1 else with_chance(move, short_number(p)) for move, p in mix.items() if p != 0
    )


VALUE = View(fields, summary)
