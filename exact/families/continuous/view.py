"""The solution of a continuous game."""

from collections.abc import Sequence

from exact.base.game import SIDES
from exact.check import Theorem
from exact.check.games.continuous.mixes import Optimum
from exact.check.games.continuous.piecewise import IntervalGame
from exact.check.games.continuous.redraw import Redraw
from exact.check.numbers.algebraic import Real, Root
from exact.families.continuous.game import Atom
from exact.render.algebraic import show, show_briefly, show_fully
from exact.render.blocks import Block, Fact, Listing
from exact.render.views import Fields, View

Atoms = Sequence[tuple[Real, Real]]


def atoms(strategy: Atoms) -> tuple[Atom, ...]:
    """A strategy as results give it."""
    return tuple(map(Atom._make, strategy))


def strategy_text(strategy: Atoms) -> str:
    """In the spelling of `--row`."""
    if len(strategy) == 1:
        return show_briefly(strategy[0][0])
    return ", ".join(f"{show_briefly(at)}={show_briefly(chance)}" for at, chance in strategy)


def fields(theorem: Theorem) -> Fields:
    """The value and the strategies, by JSON key."""
    facts = theorem.facts_as(Optimum)
    row, column = map(atoms, facts.strategies)
    return {"value": facts.value, "row": row, "column": column}


def summary(theorem: Theorem) -> list[Block]:
    """The game, its value and the strategies, for a reader."""
    game, facts = theorem.game_as(IntervalGame), theorem.facts_as(Optimum)
    if isinstance(game, Redraw):
        return [
            Fact("Game", f"redraw, {game.players} players; the payoff is the chance of winning"),
            Fact("Value", show(facts.value)),
            *(Fact("Cutoff", show_fully(at)) for at, _ in facts.strategies[0]),
        ]
    row, column = (
        f"{name} in [{', '.join(map(show_briefly, ends))}]"
        for name, ends in zip(game.variables, game.ranges, strict=True)
    )
    blocks: list[Block] = [
        Fact("Game", f"continuous, zero-sum; {row} maximises and {column} minimises"),
        Fact("Value", show_fully(facts.value)),
    ]
    for side, name, strategy in zip(SIDES, game.variables, facts.strategies, strict=True):
        rows = [(show(at), show(chance)) for at, chance in strategy]
        blocks.append(Listing(f"{side.title()} player", (name, "probability"), rows))
    numbers = dict.fromkeys(number for mix in facts.strategies for atom in mix for number in atom)
    roots = [number for number in numbers if isinstance(number, Root) and number != facts.value]
    return blocks + [Fact("Exactly", show_fully(root)) for root in roots]


VALUE = View(fields, summary)
