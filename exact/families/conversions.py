"""One game in another's form. Each conversion keeps the value, or gives None if there is none."""

from itertools import product
from math import prod
from typing import Any

from exact.base.errors import Undecided
from exact.base.game import Game
from exact.base.rationals import Rational
from exact.families.normal_form.bimatrix.game import BimatrixGame, both_tables, two_player_game
from exact.families.normal_form.matrix.game import MatrixGame
from exact.families.polytope.game import PolytopeGame
from exact.families.search.game import SearchGame
from exact.families.search.interval_graph import interval_graph
from exact.families.tree.game import Decision, GameTree
from exact.families.tree.general_sum.sequence_form import count_plans, plain_form
from exact.families.tree.nodes import distinct_names, limit_nodes
from exact.families.tree.sequences import Sequences

MAX_STRATEGIC_FORM = 100_000  # cells
MAX_SEARCH_TREE = 10  # numbers


def as_pair(game: Game) -> BimatrixGame | None:
    """Both players' tables."""
    table = as_table(game)
    return None if table is None else both_tables(table)


def has_table(game: Game) -> bool:
    """Is it of a kind that `as_table` takes?"""
    is_kind = isinstance(game, MatrixGame | BimatrixGame | GameTree | SearchGame)
    return is_kind and game.player_count <= 2


def as_table(game: Game) -> MatrixGame | BimatrixGame | None:
    """The normal form. That of a tree is reduced."""
    if isinstance(game, MatrixGame | BimatrixGame):
        return game
    tree = as_tree(game)
    return None if tree is None else _strategic_form(tree)


def as_tree(game: Game) -> GameTree | None:
    """The extensive form."""
    if isinstance(game, SearchGame):
        return _search_tree(game.n)
    if isinstance(game, MatrixGame | BimatrixGame) and (pair := as_pair(game)):
        return _simultaneous_tree(pair)
    return game if isinstance(game, GameTree) else None


def as_polytope(game: Game) -> PolytopeGame | None:
    """The maximiser becomes the row player."""
    if isinstance(game, MatrixGame):
        table = (
            game.payoffs if game.payoffs_for == "row" else tuple(zip(*game.payoffs, strict=True))
        )
        return PolytopeGame(table, [[1] * len(table)], [1], [[1] * len(table[0])], [1])
    if isinstance(game, SearchGame):
        return interval_graph(game.n)
    if isinstance(game, GameTree):
        return game.sequence_form()
    return game if isinstance(game, PolytopeGame) else None


def _simultaneous_tree(game: BimatrixGame) -> GameTree:
    """The row player moves, and the column player moves without seeing how."""
    limit_nodes(prod(game.shape))
    labels = zip((game.row_labels, game.column_labels), game.shape, strict=True)
    rows, columns = (distinct_names(names or [""] * size) for names, size in labels)
    replies = {
        row: Decision("column", "1", dict(zip(columns, zip(*payoffs, strict=True), strict=True)))
        for row, *payoffs in zip(rows, game.row_payoffs, game.column_payoffs, strict=True)
    }
    return GameTree(Decision("row", "1", replies))


def _search_tree(n: int) -> GameTree:
    """The guesser's information sets are named by the answers so far, as in `>2 <5`."""
    if n > MAX_SEARCH_TREE:
        raise Undecided(f"the search game is written out in full up to {MAX_SEARCH_TREE} numbers")

    def turn(hidden: int, low: int, high: int, heard: tuple[str, ...]) -> Decision:
        actions: dict[int, Any] = {}
        for guess in range(low, high + 1):
            if guess < hidden:
                actions[guess] = turn(hidden, guess + 1, high, (*heard, f">{guess}"))
            elif guess > hidden:
                actions[guess] = turn(hidden, low, guess - 1, (*heard, f"<{guess}"))
            else:
                actions[guess] = len(heard) + 1
        return Decision("column", " ".join(heard) or "start", actions)

    hidings = {hidden: turn(hidden, 1, n, ()) for hidden in range(1, n + 1)}
    return GameTree(Decision("row", "start", hidings), players=("Hider", "Guesser"))


def _strategic_form(game: GameTree) -> MatrixGame | BimatrixGame:
    """A strategy names an action for each information set that its own moves do not rule out."""
    if game.player_count > 2:
        raise Undecided("a tree of three or more players has no two-player table; export it to efg")
    form = plain_form(game)
    if (
        prod(count_plans(sequences, MAX_STRATEGIC_FORM) for sequences in form.sequences)
        > MAX_STRATEGIC_FORM
    ):
        raise Undecided(
            f"this game's table would have more than {MAX_STRATEGIC_FORM:,} cells; "
            f"export it to efg{'' if game.constant_sum is None else ' or mps'}"
        )
    rows, columns = plans = list(map(_plans, form.sequences))
    tables: list[list[list[Rational]]] = [[], []]
    for (table, weighted_payoffs), row in product(
        zip(tables, form.weighted_payoffs, strict=True), map(set, rows)
    ):
        against: list[Rational] = [0] * form.sequences[1].size
        for (own, opposing), weighted_payoff in weighted_payoffs.items():
            if own in row:
                against[opposing] += weighted_payoff
        table.append([sum(against[action] for action in column) for column in columns])
    labels = []
    for sets, strategies in zip((*game.sets, ()), plans, strict=False):
        names = ["", *(action for each in sets for action in each.actions)]
        labels.append([", ".join(names[a] for a in plan[1:]) or "no move" for plan in strategies])
    return two_player_game(tables[0], tables[1], *labels)


def _plans(sequences: Sequences) -> list[tuple[int, ...]]:
    """The actions of each reduced pure strategy, from 0."""
    plans: list[list[tuple[int, ...]]] = [[(action,)] for action in range(sequences.size)]
    for actions, before in sequences.backwards():
        ways = [plan for action in actions for plan in plans[action]]
        plans[before] = [earlier + later for later in ways for earlier in plans[before]]
        for action in actions:
            plans[action] = []
    return sorted(tuple(sorted(plan)) for plan in plans[0])
