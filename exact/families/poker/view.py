"""Hands and moves in words."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from exact.base.detail import most
from exact.base.game import PLAYERS, SIDES
from exact.base.rationals import decimal_text, text
from exact.check import Theorem
from exact.check.core.facts import Play
from exact.check.games.poker.betting import Betting, betting_text
from exact.check.games.poker.game import Poker, spell_size
from exact.check.games.poker.hands import sample
from exact.families.poker.shown import Names, Stretches, as_claimed, in_words, stretches
from exact.families.zero_sum.view import solved, value_facts
from exact.render.blocks import MAX_ROWS, Block, Fact, Listing, Math, shortened
from exact.render.chances import is_readable
from exact.render.views import Fields, View


def played(betting: Betting, player: int, strategy: Any) -> Stretches:
    """The hands that take each move, in a strategy that the checker has read."""
    own = betting.players[player]
    return stretches(Names(own.sets, own.before), strategy, sample)


def play_of(theorem: Theorem, player: int) -> Stretches:
    """The hands that take each move, in the theorem's strategy."""
    strategy = theorem.facts_as(Play).strategies[player]
    return played(theorem.game_as(Poker).betting, player, strategy)


def about(node: Any, spell: Callable[[Any, str], str]) -> list[Block]:
    """The lines that name the game and its betting."""
    antes = " and ".join(spell(ante, "") for ante in node["antes"])
    return [
        Fact("Game", f"poker with hands from [0, 1] and antes {antes}; the row player moves first"),
        Fact("Betting", betting_text(node, spell)),
    ]


def listing(
    title: str, found: Stretches, show: Callable[[Any], str], rounded: bool = False
) -> list[Block]:
    """A line for each history and range of hands."""
    rows = []
    for history, own in found.items():
        for k, (low, high, chances) in enumerate(own):
            shares = (Math.joined([move, show(p)], " with chance ") for move, p in chances.items())
            moves = Math.joined(shares, ", or ") if len(chances) > 1 else next(iter(chances))
            rows.append(("" if k else history, Math.joined([show(low), show(high)], " to "), moves))
    table = Listing(title, ("history", "hands", "move"), rows[: most(2 * MAX_ROWS)], rounded)
    return shortened(table, len(rows)) if rows else [f"{title} never moves."]


def _numbers(found: Stretches) -> list[Fraction]:
    return [n for own in found.values() for s in own for n in (s.low, s.high, *s.chances.values())]


def _fraction(number: Fraction) -> Math:
    top, bottom = (text(part) for part in Fraction(number).as_integer_ratio())
    return Math(text(number), top if bottom == "1" else rf"$\frac{{{top}}}{{{bottom}}}$")


def _listing(title: str, found: Stretches) -> list[Block]:
    if all(map(is_readable, _numbers(found))):
        return listing(title, found, _fraction)
    return listing(f"{title}, rounded", found, lambda number: decimal_text(number, 8), True)


def fields(theorem: Theorem) -> Fields:
    """The value and the strategies, by JSON key."""
    row, column = (as_claimed(play_of(theorem, player), text) for player in PLAYERS)
    return {"value": solved(theorem).value, "row": row, "column": column}


def summary(theorem: Theorem) -> list[Block]:
    """The game, its value and the strategies, for a reader."""
    blocks = [*about(theorem.game_as(Poker).node, spell_size), *value_facts(theorem)]
    for player in PLAYERS:
        blocks += _listing(f"{SIDES[player].title()} player", play_of(theorem, player))
    return blocks


def show_reply(theorem: Theorem, replier: int) -> tuple[object, str]:
    """A best response as a claim would give it, and in words."""
    claimed = as_claimed(play_of(theorem, replier), text)
    return claimed, in_words(claimed)


def complexity(theorem: Theorem) -> list[int]:
    """The mixed ranges and the thresholds of both players."""
    strategies = theorem.facts_as(Play).strategies
    mixed = sum(1 not in mix for own in strategies for choice in own for mix in choice.chances)
    return [mixed, sum(len({cut for choice in own for cut in choice.cuts}) for own in strategies)]


def drawn(theorem: Theorem, player: int, draw: Callable[[Any, Any], int]) -> object:
    """A pure strategy. `draw` picks one of some outcomes, with the given chances."""
    strategy = []
    for choice in theorem.facts_as(Play).strategies[player]:
        moves = [draw(range(len(mix)), mix) for mix in choice.chances]
        pure = [[int(k == move) for k in range(len(choice.chances[0]))] for move in moves]
        strategy.append(choice._replace(chances=pure))
    return as_claimed(played(theorem.game_as(Poker).betting, player, strategy), text)


VALUE = View(fields, summary)
