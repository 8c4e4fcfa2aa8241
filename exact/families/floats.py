"""Games whose payoffs went through arithmetic in binary floats."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import chain

from exact.base.errors import InputError
from exact.base.floats import SHORT_DIGITS, denoised
from exact.base.game import Game
from exact.base.rationals import Rational, decimal_text
from exact.base.tables import Memo
from exact.families.normal_form.bimatrix.game import BimatrixGame, ConstantSumGame, two_player_game
from exact.families.normal_form.matrix.game import MatrixGame
from exact.families.normal_form.strategic.game import StrategicGame, flat_game
from exact.families.polytope.game import PolytopeGame
from exact.families.tree.game import GameTree
from exact.families.tree.nodes import End, FlatTree

_ROUNDING = Fraction(1, 2**21)  # of a sum of single floats, relative to its terms
_LONG_DENOMINATOR = 10**6

Table = Iterable[Iterable[Rational]]


def without_noise(game: Game) -> Game:
    """The game with each long decimal as the short number that it stood for, if there is one."""
    if type(game) is MatrixGame:
        return MatrixGame(_denoised(game.payoffs), *game.labels, payoffs_for=game.payoffs_for)
    if isinstance(game, ConstantSumGame):
        second = [[game.constant_sum - a for a in row] for row in game.payoffs]  # as it was read
        return two_player_game(_denoised(game.payoffs), _denoised(second), *game.labels)
    if isinstance(game, BimatrixGame):
        return two_player_game(*map(_denoised, game.tables), *game.labels)
    if isinstance(game, StrategicGame):
        return flat_game(game.shape, _denoised(game.tables), game.labels, game.players)
    if isinstance(game, GameTree):
        meant = _meaning(node.payoffs for node in game.nodes if isinstance(node, End))
        nodes = [End(tuple(map(meant, n.payoffs))) if isinstance(n, End) else n for n in game.nodes]
        tree = FlatTree(nodes, list(map(list, game.sets)))
        return game if tuple(nodes) == game.nodes else GameTree(tree, players=game.players)
    if isinstance(game, PolytopeGame):
        meant = _meaning(matrix.values() for matrix in (game.A, game.B, game.C))
        A, B, C = ({key: meant(m[key]) for key in m} for m in (game.A, game.B, game.C))
        b, c = _denoised([game.b, game.c])
        return PolytopeGame(A, B, b, C, c, game.row_labels, game.column_labels)
    raise InputError("--floats is for a table, a tree or a polytope game that you supply")


def _denoised(table: Table) -> list[list[Rational]]:
    meant = _meaning(table)
    return [list(map(meant, row)) for row in table]


def _meaning(table: Table) -> Callable[[Rational], Rational]:
    scale = float(min(max((max(n, -n) for row in table for n in row), default=0), 10**300))

    def meant(number: Rational) -> Rational:
        is_decimal = not 10**300 % number.denominator
        length = max(abs(number.numerator), number.denominator)
        if number.denominator == 1 or not is_decimal or not 10**SHORT_DIGITS < length < 10**300:
            return number
        short = denoised(float(number), scale)
        return number if short is None else short

    return Memo(meant).__getitem__


def rounded_sum(game: Game) -> Fraction | None:
    """The total, if each cell's payoffs have it only to within rounding, as with `B = 1 - A`."""
    if not isinstance(game, BimatrixGame):
        return None
    own, other = chain.from_iterable(game.row_payoffs), chain.from_iterable(game.column_payoffs)
    total = Fraction(decimal_text(game.row_payoffs[0][0] + game.column_payoffs[0][0], 6))
    total, has_long_decimals = total if abs(total) > _ROUNDING else Fraction(0), False
    for a, b in zip(own, other, strict=True):
        if abs(Fraction(a + b - total)) > _ROUNDING * (max(a, -a) + max(b, -b)):
            return None
        has_long_decimals |= max(a.denominator, b.denominator) >= _LONG_DENOMINATOR
    return total if has_long_decimals else None


def with_constant_sum(game: BimatrixGame, total: Fraction) -> Game:
    """The row player's table, with the column player's replaced by what is left of the total."""
    second = [[total - a for a in row] for row in game.row_payoffs]
    return two_player_game(game.row_payoffs, second, *game.labels)
