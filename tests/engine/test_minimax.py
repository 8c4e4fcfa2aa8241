"""Each fallback on its own, since the first proposal usually hides the rest."""

from fractions import Fraction
from random import Random

import numpy as np
import pytest
from flint import fmpz, fmpz_mat
from threadpoolctl import threadpool_info, threadpool_limits

from exact.base import progress
from exact.engine.dense import minimax as ladder
from exact.engine.dense.basis import Basis, integer_array, solve_basis
from exact.engine.dense.continued_fractions import nearest_denominator
from exact.engine.dense.interior import rough_basis
from exact.engine.dense.lifting import solve_both_ways
from exact.engine.dense.minimax import minimax
from exact.engine.dense.scaling import scale
from exact.engine.dense.simplex import exact_basis, float_basis, precise_basis
from exact.families.normal_form.matrix.game import MatrixGame
from exact.families.normal_form.matrix.solve import clear_denominators
from tests import hard_games

STARTS = [Basis([], []), Basis([0, 1, 2], [2, 3, 4])]
BEYOND_FLOATS = ("alternating_hilbert", "huge_range", "near_ties", "tiny_probability")


def positive(family, size, seed=0):
    matrix, _ = clear_denominators(MatrixGame(hard_games.make(family, size, seed)).payoffs)
    return matrix - int(matrix.min()) + 1


@pytest.mark.parametrize("family", hard_games.FAMILIES)
def test_exact_and_precise_simplex_reach_the_optimum(family):
    matrix = positive(family, 8)[:, :30]
    value = minimax(matrix).value
    assert solve_basis(matrix, exact_basis(matrix)).value == value
    for start in STARTS:
        assert solve_basis(matrix, precise_basis(matrix, start, 8192)).value == value


@pytest.mark.parametrize(
    "family", [f for f in hard_games.FAMILIES if f.__name__ not in BEYOND_FLOATS]
)
def test_double_precision_is_enough_for_degenerate_and_badly_scaled_games(family):
    matrix = positive(family, 60)[:, :200]
    for game in (matrix, int(matrix.max()) + 1 - matrix.T, matrix.astype(object) + 10**40):
        for start in STARTS:
            assert solve_basis(game, float_basis(scale(game), start))


@pytest.mark.parametrize("shape", [(30, 30), (30, 7), (7, 30)])
def test_the_interior_point_method_finds_generic_supports(shape):
    matrix = positive(hard_games.dense, 30)[: shape[0], : shape[1]]
    optimum = solve_basis(matrix, exact_basis(matrix))
    assert solve_basis(matrix, rough_basis(scale(matrix).payoffs, 1e-10)) == optimum


@pytest.mark.parametrize("shape", [(9, 9), (3, 40), (40, 3)])
@pytest.mark.parametrize("broken", [["float_basis"], ["float_basis", "precise_basis"]])
def test_useless_proposals_do_not_change_the_answer(monkeypatch, shape, broken):
    matrix = positive(hard_games.dense, 40)[: shape[0], : shape[1]]
    expected = solve_basis(matrix, exact_basis(matrix))
    for name in ("rough_basis", *broken):
        monkeypatch.setattr(ladder, name, lambda *_: Basis([], []))
    assert minimax(matrix) == expected


@pytest.mark.parametrize("factor", [1, 10**4000], ids=["short", "long"])
@pytest.mark.parametrize(
    "basis",
    [Basis([0], [0]), Basis([1], [0]), Basis([0, 1], [0, 2]), Basis([0, 1], [0]), Basis([], [])],
)
def test_a_wrong_basis_is_refused(basis, factor):
    matrix = integer_array([[factor * entry for entry in row] for row in [[6, 2, 6], [1, 4, 1]]])
    assert solve_basis(matrix, basis) is None
    assert solve_basis(matrix, Basis([0, 1], [0, 1])).value * 7 == 22 * factor


@pytest.mark.parametrize("rows", [[[2**60], [2**60 + 1]], [[2**60, 2**60 - 1]]])
def test_a_reply_that_is_better_by_less_than_a_rounding_error_is_seen(rows):
    assert solve_basis(integer_array(rows), Basis([0], [0])) is None


@pytest.mark.parametrize("largest", [2, 1000, 10**7, 2**31, 2**60, 10**23, 10**40])
@pytest.mark.parametrize("seed", range(2))
def test_lifting_solves_exactly(largest, seed):
    random = Random(seed)
    dense = integer_array(hard_games.table(45, 45, lambda i, j: random.randint(1, largest)))
    # In a diagonal system each unknown brings a denominator of its own.
    squares = [dense, np.diag(dense[0] + largest)]
    # Rows with a common factor, shifted, as clearing denominators leaves them.
    factors = np.array([random.randint(10**12, 2 * 10**12) for _ in dense], dtype=object)
    for square in (*squares, dense * factors[:, None] + 1):
        for side, (weights, level) in zip((square, square.T), solve_both_ways(square), strict=True):
            assert level > 0
            assert (fmpz_mat(side.tolist()) * fmpz_mat(45, 1, weights)).entries() == [level] * 45


@pytest.mark.parametrize(
    "square",
    [
        np.ones((5, 5), dtype=np.int64),
        positive(hard_games.rank_three, 20),
        positive(hard_games.alternating_hilbert, 14),
        np.array([[2**60, 2**60], [2**60, 2**60 + 1]]),
    ],
)
def test_lifting_declines_what_floats_cannot_resolve(square):
    assert solve_both_ways(square) is None


@pytest.mark.parametrize("bits", [3, 100, 500, 3000])
def test_a_fraction_is_recovered_from_its_leading_bits(bits):
    random, unit = Random(bits), 2 ** (2 * bits + 2)
    for _ in range(20):
        below = random.randint(1, 2 ** random.randint(bits // 2, bits))
        number = Fraction(random.randrange(below), below)
        found = nearest_denominator(fmpz(int(number * unit)), fmpz(unit), fmpz(2**bits))
        assert found == number.denominator


def test_small_games_use_one_blas_thread_and_restore_the_callers_setting():
    def threads():
        return max(pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas")

    seen = {}
    with (
        threadpool_limits(2),
        progress.listening(lambda step: seen.setdefault(step[:8], threads())),
    ):
        minimax(positive(hard_games.dense, 30))
        assert (seen["interior"], seen["simplex "], threads()) == (1, 1, 2)
