import json
from fractions import Fraction
from random import Random

import numpy as np
import pytest

import exact
from exact import InputError, PolytopeGame, Undecided
from exact.families.conversions import as_polytope
from exact.families.search.interval_graph import interval_graph

PARTS = {"A": [[3, -1], [-2, 1]], "B": [[1, 1]], "b": [1], "C": [[1, 1]], "c": [1]}


@pytest.mark.parametrize("n", range(1, 21))
def test_the_interval_graph_agrees_with_the_search_solver(n):
    assert exact.solve(interval_graph(n)).value == exact.solve(f"search:{n}").value


@pytest.mark.parametrize("exponents", [[0], [0, 0, -20, 400]])
def test_games_on_simplices_agree_with_the_matrix_solver(exponents):
    random = Random(5)
    for _ in range(25):
        table = [
            [random.randint(-2, 2) * Fraction(10) ** random.choice(exponents) for _ in range(5)]
            for _ in range(random.randint(1, 6))
        ]
        game = exact.MatrixGame(table, payoffs_for=random.choice(["row", "column"]))
        assert exact.solve(as_polytope(game)).value == exact.solve(game).value


def test_redundant_and_rational_equations():
    game = PolytopeGame(**{**PARTS, "B": [["1/2", 0.5], [1, 1], [0, 0]], "b": [1, 2, 0]})
    solution = exact.solve(game)
    assert (solution.value, solution.row) == (Fraction(2, 7), (Fraction(6, 7), Fraction(8, 7)))


def test_every_spelling_of_a_matrix_gives_one_game(tmp_path):
    game = PolytopeGame(**PARTS)
    sparse = {(1, 1): 1, (0, 0): "3", (0, 1): -1.0, (np.int64(1), 0): Fraction(-2)}
    assert PolytopeGame(sparse, {(0, 0): 1, (0, 1): 1}, (1,), np.ones((1, 2)), np.ones(1)) == game
    node = {"kind": "polytope", **PARTS, "C": {"entries": [[0, 1, "1"], [0.0, 0.0, 1.0]]}}
    (tmp_path / "g.json").write_text(json.dumps(node))
    assert exact.load(tmp_path / "g.json") == game


def test_scipy_matrices():
    sparse = pytest.importorskip("scipy.sparse")
    repeats = sparse.coo_array(([0.1, 0.2, 0.7, 1], ([0, 0, 0, 0], [0, 0, 0, 1])))
    assert PolytopeGame(**{**PARTS, "B": repeats}) == PolytopeGame(**PARTS)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"b": [-1]}, "row player's strategy set is empty"),
        ({"C": [[1, 1], [1, 1]], "c": [1, 2]}, "column player's strategy set is empty"),
        ({"B": [[1, -1]]}, "row player's strategy set is unbounded"),
        ({"A": [[0, 0], [0, 0]], "C": [[1, 0]]}, r"unbounded: no equation .* involves y\[1\]"),
        ({"b": [1, 1]}, "B has 1 rows, and the length of b is 2"),
        ({"C": [[1, 1, 1]]}, "A has 2 columns, and the width of C is 3"),
        ({"B": {"entries": [[0, 2, 1]]}}, "B has an entry in column 2"),
        ({"B": {"entries": [[0, 0, 1], [0, 0, 1]]}}, "given twice"),
        ({"B": {"entries": [[0, -1, 1]]}}, "counted from 0"),
        ({"B": {"entries": [[0, True, 1]]}}, r"not \[row, column, number\]"),
        ({"B": {"entries": 3}}, "must be a list"),
        ({"A": [[1, "x"], [1, 1]]}, "A: row 1, column 2: 'x' is not a number"),
        ({"c": 1}, "c must be a list"),
        ({"c": [None]}, r"c\[0\]"),
        ({"D": 1}, "unknown key 'D'"),
        ({"row_labels": ["one"]}, "1 row labels for 2 rows"),
    ],
)
def test_faulty_games(tmp_path, changes, reason):
    (tmp_path / "g.json").write_text(json.dumps({"kind": "polytope", **PARTS, **changes}))
    with pytest.raises(InputError, match=reason):
        exact.solve(tmp_path / "g.json")


def test_a_huge_index_is_refused_quickly():
    with pytest.raises(Undecided, match="limited to"):
        PolytopeGame({}, {(0, 10**12): 1}, [1], [[1]], [1])
