"""A game that waited for its symbols, once each stands for a number."""

from collections.abc import Iterator
from fractions import Fraction

from exact.base.errors import located, quote
from exact.base.game import Game, Raw
from exact.base.rationals import to_rational
from exact.families.normal_form.bimatrix.game import two_player_game
from exact.families.normal_form.matrix.game import MatrixGame
from exact.families.normal_form.strategic.game import flat_game
from exact.families.normal_form.unread import UnreadStrategic, UnreadTable
from exact.families.tree.chance import read_chances
from exact.families.tree.game import GameTree
from exact.families.tree.nodes import Draw, End, FlatTree, Move, Node
from exact.families.tree.unread import UnreadTree


def places(flat: FlatTree) -> Iterator[tuple[Node, str]]:
    """Each node, with the last few moves that lead to it."""
    pending: list[tuple[str, ...]] = [()]
    for node in flat.nodes:
        path = pending.pop()
        yield node, f"after {', '.join(map(quote, path))}" if path else "at the root"
        names = node.names if isinstance(node, Draw) else ()
        if isinstance(node, Move):
            names = flat.sets[node.player][node.place].actions
        pending += [(*path[-5:], name) for name in reversed(names)]


def as_unread(game: GameTree) -> UnreadTree:
    """A tree in numbers, in the form that the readers of formulas take."""
    return UnreadTree(FlatTree(list(game.nodes), list(map(list, game.sets))), game.players)


def tree_frame(game: UnreadTree) -> GameTree:
    """A tree with the same moves, whose numbers mean nothing."""

    def blank(node: Node) -> Node:
        if isinstance(node, Draw):
            return Draw(node.names, (Fraction(1, len(node.chances)),) * len(node.chances))
        return End((0,) * len(node.payoffs)) if isinstance(node, End) else node

    return GameTree(
        FlatTree(list(map(blank, game.flat.nodes)), game.flat.sets), players=game.players
    )


def substituted(game: Raw) -> Game:
    """Within `reading_symbols`, the ordinary readers take formulas for numbers."""
    if isinstance(game, UnreadStrategic):
        tables = [list(map(to_rational, table)) for table in game.tables]
        return flat_game(game.shape, tables, game.labels, game.players)
    if isinstance(game, UnreadTable) and len(game.tables) == 2:
        return two_player_game(game.tables[0], game.tables[1], *game.labels)
    if isinstance(game, UnreadTable):
        return MatrixGame(game.tables[0], *game.labels, payoffs_for=game.payoffs_for)
    flat = FlatTree([], game.flat.sets)
    for node, place in places(game.flat):
        with located(place):
            if isinstance(node, Draw):
                node = Draw(node.names, read_chances(node.chances))
            flat.add(End(tuple(map(to_rational, node.payoffs))) if isinstance(node, End) else node)
    return GameTree(flat, players=game.players)
