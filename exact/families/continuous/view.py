"""The solution of a continuous game."""

from collections.abc import Sequence
from typing import Any

from exact.base.game import SIDES
from exact.check import Theorem
from exact.check.games.continuous.redraw import Redraw
from exact.check.lemmas.algebraic import Real, Root
from exact.families.continuous.game import Atom
from exact.render.algebraic import show, show_briefly, show_fully, to_python
from exact.render.blocks import Block, Fact, Listing

Atoms = Sequence[tuple[Real, Real]]


def atoms(strategy: Atoms) -> tuple[Atom, ...]:
    return tuple(Atom(to_python(at), to_python(chance)) for at, chance in strategy)


def strategy_text(strategy: Atoms) -> str:
    """In the spelling of `--row`."""
    if len(strategy) == 1:
        return show_briefly(strategy[0][0])
    return ", ".join(f"{show_briefly(at)}={show_briefly(chance)}" for at, chance in strategy)


def fields(theorem: Theorem) -> dict[str, Any]:
    strategies = {side: atoms(theorem.facts[side]) for side in SIDES}
    return {"value": to_python(theorem.value), **strategies}


def summary(theorem: Theorem) -> list[Block]:
    game, facts = theorem.game, theorem.facts
    if isinstance(game, Redraw):
        return [
            Fact("Game", f"redraw, {game.players} players; the payoff is the chance of winning"),
            Fact("Value", show(theorem.value)),
            *(Fact("Cutoff", show_fully(at)) for at, _ in facts["row"]),
        ]
    row, column = (
        f"{game.variables[side]} in [{', '.join(map(show_briefly, game.ranges[side]))}]"
        for side in SIDES
    )
    blocks: list[Block] = [
        Fact("Game", f"continuous, zero-sum; {row} maximises and {column} minimises"),
        Fact("Value", show_fully(theorem.value)),
    ]
    for side in SIDES:
        rows = [(show(at), show(chance)) for at, chance in facts[side]]
        blocks.append(
            Listing(f"{side.title()} player", (game.variables[side], "probability"), rows)
        )
    numbers = dict.fromkeys(number for side in SIDES for atom in facts[side] for number in atom)
    roots = [number for number in numbers if isinstance(number, Root) and number != theorem.value]
    return blocks + [Fact("Exactly", show_fully(root)) for root in roots]
