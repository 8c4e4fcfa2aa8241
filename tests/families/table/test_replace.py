"""Tables are dataclasses, so a program may copy one with a field changed."""

from dataclasses import replace

from exact import BimatrixGame, MatrixGame

TABLE, OTHER = [[3, "-1/2"], [-2, 1]], [[1, 0], [0, 1]]


def test_a_zero_sum_table():
    game = MatrixGame(TABLE, ["a", "b"])
    assert replace(game, payoffs_for="column") == MatrixGame(
        TABLE, ["a", "b"], payoffs_for="column"
    )
    assert replace(game, payoffs=OTHER) == MatrixGame(OTHER, ["a", "b"]) != game


def test_a_general_sum_table():
    assert replace(BimatrixGame(TABLE, TABLE), row_payoffs=OTHER) == BimatrixGame(OTHER, TABLE)
