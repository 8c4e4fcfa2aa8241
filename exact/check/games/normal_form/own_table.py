"""One player's payoffs in any table, as a zero-sum table for claims of dominance."""

from dataclasses import dataclass

from ...core.facts import Facts
from ...core.game import Conclusion, Game
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_integer, read_object
from .cells import cells_of
from .entries import check_advantage
from .matrix import Matrix
from .table import Table


@dataclass(frozen=True)
class OwnAdvantage(Facts):
    """Facts about the table of one player's payoffs."""

    player: int
    facts: Facts


def own_table(game: Game, node: Json) -> Matrix:
    """The zero-sum game of one player's payoffs. Of more than two players, that one is the row."""
    cells = cells_of(game)
    player = read_integer(node["player"], "the player", 0, len(cells.shape) - 1)
    is_pair, lines = len(cells.shape) == 2, cells.lines(player)
    side = player if is_pair else 0
    largest = max(map(abs, cells.tables[player]))
    rows = list(zip(*lines, strict=True)) if side else lines
    name = f"of player {player + 1}'s payoffs in {game.describe()}"
    labels = cells.labels if is_pair else (cells.labels[player], None)
    return Matrix(Table(rows, cells.denominator, largest, name), labels, side)


def require_own_side(table: Matrix, node: Json) -> None:
    """Reject a claim about the side that stands for all the other players."""
    if type(node) is not dict or node.get("side") != ("row", "column")[table.maximiser]:
        raise Rejected("the claim must be about the side that receives these payoffs")


def check_own_advantage(game: Game, claim: Json, proof: Json) -> Conclusion:
    """As `check_advantage`, in the table of one player's payoffs."""
    table = own_table(game, read_object(claim, "claim", "player claim"))
    require_own_side(table, claim["claim"])
    statement, facts = check_advantage(table, claim["claim"], proof)
    return statement, OwnAdvantage(claim["player"], facts)
