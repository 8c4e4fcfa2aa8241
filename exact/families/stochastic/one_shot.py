"""An equilibrium of one state's table, given what the later states pay."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import chain
from math import prod

from exact.base.proving import Prover
from exact.base.rationals import as_fraction
from exact.check.numbers.algebraic import Root
from exact.check.numbers.words import Known
from exact.families.normal_form.bimatrix import solve as two_players
from exact.families.normal_form.bimatrix.game import BimatrixGame
from exact.families.normal_form.strategic import solve as many_players
from exact.families.normal_form.strategic.game import flat_game
from exact.families.normal_form.strategic.view import EQUILIBRIUM
from exact.families.stochastic.stages import Stage, StateValues

Tables = Mapping[int, Sequence[StateValues]]  # by player; those who have no choice need none


def pure_cell(stage: Stage, tables: Tables, present: int, slack: float = 0) -> int | None:
    """A cell from which nobody gains more than the slack; the present one, if it is such."""
    if len(stage.movers) == 1:
        table = tables[stage.movers[0]]
        best = max(table)
        return present if table[present] + slack >= best else table.index(best)

    def is_best(player: int, cell: int) -> bool:
        size, step = stage.shape[player], prod(stage.shape[player + 1 :])
        first, table = cell - cell // step % size * step, tables[player]
        return bool(table[cell] + slack >= max(table[first : first + size * step : step]))

    cells = chain([present], range(len(stage.cells)))
    return next((cell for cell in cells if all(is_best(k, cell) for k in stage.movers)), None)


def table_equilibrium(stage: Stage, tables: Tables) -> list[list[Fraction | float]]:
    """Each player's probabilities, by the solvers of tables. Irrational ones are floats."""
    shape = [stage.shape[player] for player in stage.movers]
    flat = [list(map(as_fraction, tables[player])) for player in stage.movers]
    if len(shape) == 2:
        rows = ([own[k : k + shape[1]] for k in range(0, len(own), shape[1])] for own in flat)
        proof = two_players.solve(BimatrixGame(*rows)).proof
        found: list[list[Fraction | float]] = [list(map(Fraction, mix)) for mix in proof.values()]
    else:
        game = flat_game(shape, flat, None, None)
        theorem = Prover(game).prove(many_players.solve(game)).theorem
        mixes: Sequence[StateValues] = EQUILIBRIUM.fields(theorem)["strategies"]
        found = [list(map(_near, mix)) for mix in mixes]
    by_player = dict(zip(stage.movers, found, strict=True))
    return [by_player.get(player, [Fraction(1)]) for player in range(len(stage.shape))]


def _near(number: Known) -> Fraction | float:
    if isinstance(number, Fraction):
        return number
    return float(number.decimal() if isinstance(number, Root) else number.low)
