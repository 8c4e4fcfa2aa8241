"""The two-by-two games that every course starts with."""

from exact.families.normal_form.bimatrix.game import BimatrixGame, ConstantSumGame
from exact.families.normal_form.matrix.game import MatrixGame


def _symmetric(table: list[list[int]], moves: list[str]) -> BimatrixGame:
    return BimatrixGame(table, list(map(list, zip(*table, strict=True))), moves, moves)


def prisoners_dilemma() -> BimatrixGame:
    """Defecting dominates, though both would rather cooperate."""
    return _symmetric([[3, 0], [5, 1]], ["C", "D"])


def chicken() -> BimatrixGame:
    """Each would rather the other swerved, and a crash is worst."""
    return _symmetric([[0, -1], [1, -10]], ["swerve", "straight"])


def stag_hunt() -> BimatrixGame:
    """Hunting the stag pays more, and the hare is safer."""
    return _symmetric([[4, 0], [3, 3]], ["stag", "hare"])


def battle_of_the_sexes() -> BimatrixGame:
    """Both want to meet, each in a different place."""
    places = ["opera", "football"]
    return BimatrixGame([[2, 0], [0, 1]], [[1, 0], [0, 2]], places, places)


def matching_pennies() -> MatrixGame:
    """The row player wins on a match."""
    sides = ["heads", "tails"]
    # Both tables, so that --symmetric cannot take the first for another game.
    return ConstantSumGame(BimatrixGame([[1, -1], [-1, 1]], [[-1, 1], [1, -1]], sides, sides), 0)
