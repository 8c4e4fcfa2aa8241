"""Games whose payoffs went through binary floats."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import chain
from weakref import WeakValueDictionary

from exact.base.errors import InputError
from exact.base.game import Game
from exact.base.rationals import Rational, decimal_text
from exact.base.tables import Memo
from exact.families.polytope.game import PolytopeGame
from exact.families.strategic.game import StrategicGame, flat_game
from exact.families.table.game import MatrixGame
from exact.families.table.general_sum.game import BimatrixGame, ConstantSumGame, two_player_game
from exact.families.tree.game import GameTree
from exact.families.tree.nodes import End, FlatTree
from exact.formats.doubles import as_meant
from exact.formats.notices import warn

_ROUNDING = Fraction(1, 2**22)  # of a sum of single floats, relative to its terms
_WARNED = WeakValueDictionary[int, Game]()  # one command loads its game more than once


def with_floats_undone(game: Game) -> Game:
    """The game with each long decimal as the fraction that it stood for."""
    meant = Memo(as_meant).__getitem__

    def undone(table: Iterable[Iterable[Rational]]) -> list[list[Rational]]:
        return [list(map(meant, row)) for row in table]

    if type(game) is MatrixGame:
        return MatrixGame(undone(game.payoffs), *game.labels, payoffs_for=game.payoffs_for)
    if isinstance(game, ConstantSumGame):
        second = [[game.constant_sum - a for a in row] for row in game.payoffs]  # as it was read
        return two_player_game(undone(game.payoffs), undone(second), *game.labels)
    if isinstance(game, BimatrixGame):
        return two_player_game(undone(game.row_payoffs), undone(game.column_payoffs), *game.labels)
    if isinstance(game, StrategicGame):
        return flat_game(game.shape, undone(game.tables), game.labels, game.players)
    if isinstance(game, GameTree):
        nodes = [End(tuple(map(meant, n.payoffs))) if isinstance(n, End) else n for n in game.nodes]
        tree = FlatTree(nodes, list(map(list, game.sets)))
        return game if tuple(nodes) == game.nodes else GameTree(tree, players=game.players)
    if isinstance(game, PolytopeGame):
        A, B, C = ({key: meant(m[key]) for key in m} for m in (game.A, game.B, game.C))
        b, c = undone([game.b, game.c])
        return PolytopeGame(A, B, b, C, c, game.row_labels, game.column_labels)
    raise InputError("--floats is for a table, a tree or a polytope game that you supply")


def warn_of_rounded_sum(game: Game) -> None:
    """As `B = 1 - A` does in floats, where 1 - 0.7 is 0.30000000000000004."""
    if not isinstance(game, BimatrixGame) or id(game) in _WARNED:
        return
    first, second = game.row_payoffs[0][0], game.column_payoffs[0][0]
    own, other = chain.from_iterable(game.row_payoffs), chain.from_iterable(game.column_payoffs)
    total, scale, has_fractions = first + second, max(first, -first, second, -second), False
    for a, b in zip(own, other, strict=True):
        slack = _ROUNDING * 2 * (scale + max(a, -a, b, -b))
        if not -slack <= a + b - total <= slack:
            return
        has_fractions = has_fractions or a.denominator * b.denominator > 1
    if has_fractions:
        _WARNED[id(game)] = game
        warn(
            f"each cell's payoffs add up to {decimal_text(total, 6)} only to within a float's "
            "rounding, so the game was read as general-sum; if it is constant-sum, give the row "
            "player's table alone, or compute the other in fractions"
        )
