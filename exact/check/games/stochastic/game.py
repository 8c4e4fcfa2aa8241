"""Zero-sum games on a graph of states, and the proof that their play ends.

Lemma. Rank the states so that every pair of moves either may end the game or may lead to a lower
rank. Then, whatever the players do, the game ends within as many steps as there are states with a
chance that has a positive lower bound; so it ends almost surely, in finite expected time. A
discount counts as a chance of ending.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from operator import mul

from ...core.game import Game, fingerprint
from ...core.numerals import as_integers, brief, read_rational
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_integer, read_list, read_object, read_rationals, read_text
from ...core.work import limit_work
from ...numbers.polynomials import Scalar


@dataclass(frozen=True)
class Form:
    """What states may share: the moves, and each cell's numbers as integers over `denominator`."""

    moves: tuple[tuple[str, ...], ...]  # by player
    # Row by row: the payoff, the discounted chances, and which of a state's targets they lead to.
    cells: list[tuple[int, list[int], slice]]
    denominator: int

    def table(self, scale: int, later: Sequence[Scalar]) -> list[Scalar]:
        """Each cell's payoff with what follows, times the denominator. `later` is times `scale`."""
        return [sum(map(mul, chances, later[at]), paid * scale) for paid, chances, at in self.cells]


@dataclass(frozen=True)
class Stochastic(Game):
    """Play starts in the first state, and the row player maximises."""

    family = "stochastic"
    names: list[str]
    forms: list[Form]  # by state
    targets: list[list[int]]
    node: Json = field(compare=False)

    @cached_property
    def name(self) -> str:
        return fingerprint([self.node[key] for key in ("discount", "forms", "states")])

    def describe(self) -> str:
        size = "1 state" if len(self.names) == 1 else f"{len(self.names):,} states"
        return f"the stochastic game of {size} with fingerprint {self.name}"

    def require_end(self, node: Json) -> None:
        limit_work(1000 * sum(len(form.cells) for form in self.forms))  # states share their forms
        listed = read_list(node, "proof.ranks", len(self.names))
        ranks = [read_integer(rank, "each of proof.ranks", 0) for rank in listed]
        for name, form, targets, rank in zip(
            self.names, self.forms, self.targets, ranks, strict=True
        ):
            later = [ranks[target] for target in targets]
            for _, chances, at in form.cells:
                if sum(chances) == form.denominator and min(later[at]) >= rank:
                    raise Rejected(f"proof.ranks does not show that play leaves the state {name!r}")


def read_form(node: Json, where: str, discount: Fraction) -> Form:
    read_object(node, where, "rows columns cells")
    moves = tuple(
        tuple(read_text(move, f"each of {where}.{key}") for move in read_list(node[key], where))
        for key in ("rows", "columns")
    )
    if not all(moves):
        raise Rejected(f"{where} needs a move for each player")
    lines = []
    for cell in read_list(node["cells"], f"{where}.cells", len(moves[0]) * len(moves[1])):
        payoff, listed = read_list(cell, f"each of {where}.cells", 2)
        chances = read_rationals(listed, f"the chances in {where}")
        if any(chance <= 0 for chance in chances):
            raise Rejected(f"{where} has a chance that is not positive")
        if (total := sum(chances)) > 1:
            raise Rejected(f"{where} has chances that sum to {brief(total)}, which is above 1")
        lines.append(
            [read_rational(payoff, f"a payoff in {where}"), *(discount * p for p in chances)]
        )
    integers, denominator = as_integers([number for line in lines for number in line])
    numbers, cells, start = iter(integers), [], 0
    for line in lines:
        paid, *weights = (next(numbers) for _ in line)
        cells.append((paid, weights, slice(start, start := start + len(weights))))
    return Form(moves, cells, denominator)


def read_stochastic(node: Json) -> Stochastic:
    read_object(node, "game", "kind discount forms states")
    if not 0 <= (discount := read_rational(node["discount"], "game.discount")) <= 1:
        raise Rejected("game.discount must be from 0 to 1")
    listed = enumerate(read_list(node["forms"], "game.forms"))
    known = [read_form(entry, f"game.forms[{k}]", discount) for k, entry in listed]
    states = read_list(node["states"], "game.states")
    names, forms, targets = [], [], []
    for state in states:
        name, index, later = read_list(state, "each of game.states", 3)
        names.append(read_text(name, "a state's name"))
        forms.append(form := known[read_integer(index, "a state's form", 0, len(known) - 1)])
        targets.append(read_list(later, "a state's targets", form.cells[-1][2].stop))
        for target in later:
            read_integer(target, "a state's target", 0, len(states) - 1)
    if not names or len(set(names)) < len(names):
        raise Rejected("game.states must be one or more states with different names")
    return Stochastic(names, forms, targets, node)
