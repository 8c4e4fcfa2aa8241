"""Each fallback on its own, since the first proposal usually hides the rest."""

import pytest

from exact.engine import highs, interior
from exact.engine.basis import Basis, integer_array, solve_basis, unit_floats
from exact.engine.minimax import minimax
from exact.engine.simplex import exact_basis, precise_basis
from exact.games.matrix import MatrixGame
from exact.solvers.matrix import clear_denominators
from tests import hard_games


def positive(family, size):
    matrix, _ = clear_denominators(MatrixGame(hard_games.make(family, size)).payoffs)
    return matrix - int(matrix.min()) + 1


@pytest.mark.parametrize("family", hard_games.FAMILIES)
def test_both_simplex_methods_reach_the_optimum(family):
    matrix = positive(family, 8)[:, :30]
    value = minimax(matrix).value
    assert solve_basis(matrix, exact_basis(matrix)).value == value
    for start in (Basis([], []), Basis([0, 1, 2], [2, 3, 4])):
        assert solve_basis(matrix, precise_basis(matrix, start, 8192)).value == value


@pytest.mark.parametrize("shape", [(30, 30), (30, 7), (7, 30)])
def test_float_proposals_are_right_on_generic_games(shape):
    matrix = positive(hard_games.dense, 30)[: shape[0], : shape[1]]
    optimum = solve_basis(matrix, exact_basis(matrix))
    assert solve_basis(matrix, next(interior.propose_bases(unit_floats(matrix)))) == optimum
    assert solve_basis(matrix, highs.propose_basis(unit_floats(matrix))) == optimum


@pytest.mark.parametrize(
    "basis",
    [Basis([0], [0]), Basis([1], [0]), Basis([0, 1], [0, 2]), Basis([0, 1], [0]), Basis([], [])],
)
def test_a_wrong_basis_is_refused(basis):
    assert solve_basis(integer_array([[6, 2, 6], [1, 4, 1]]), basis) is None
