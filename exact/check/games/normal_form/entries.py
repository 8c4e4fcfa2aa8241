"""Claims that a table's entries settle by inspection: dominance, and the entries themselves."""

from dataclasses import dataclass
from fractions import Fraction

from ...core.facts import Facts
from ...core.game import SIDES, Conclusion, read_side
from ...core.numerals import Vector, brief, read_rational
from ...core.shapes import Json, read_list, read_object, read_rationals, require_equal
from ...lemmas.strategies import listed, read_moves
from .matrix import Matrix


@dataclass(frozen=True)
class Advantage(Facts):
    """The least by which the strategy beats any listed rival, against any listed reply."""

    player: int
    strategy: Vector
    rivals: list[int]
    replies: list[int]
    advantage: Fraction


@dataclass(frozen=True)
class Entries(Facts):
    """Payoffs that the table is confirmed to have."""

    payoffs: list[Vector]


def check_advantage(game: Matrix, claim: Json, proof: Json) -> Conclusion:
    """The least by which a strategy beats some rivals, against some responses."""
    player = read_side(claim, "strategy rivals replies advantage")
    read_object(proof, "proof", "")
    strategy = game.read_strategy(player, claim["strategy"], "claim.strategy")
    rivals = read_moves(claim["rivals"], "claim.rivals", game.table.shape[player])
    replies = read_moves(claim["replies"], "claim.replies", game.table.shape[1 - player])
    payoffs, denominator = game.reply_payoffs(player, strategy)
    lines, scale = game.table.lines(player), denominator // game.table.denominator
    gaps = (payoffs[j] - scale * lines[i][j] for i in rivals for j in replies)
    least = Fraction(min(game.sign(player) * gap for gap in gaps), denominator)
    claimed = read_rational(claim["advantage"], "claim.advantage")
    require_equal(claimed, least, "the least advantage")
    return (
        f"In {game.describe()}, the least advantage of {game.strategy_words(player, strategy)} "
        "over "
        f"{listed(game, player, rivals)}, against {listed(game, 1 - player, replies)}, "
        f"is {brief(least)}.",
        Advantage(player, strategy, rivals, replies, least),
    )


def check_entries(game: Matrix, claim: Json, proof: Json) -> Conclusion:
    """The stated rows and columns have the stated payoffs."""
    read_object(claim, "claim", "rows columns payoffs")
    read_object(proof, "proof", "")
    rows, columns = (
        read_moves(claim[f"{side}s"], f"claim.{side}s", size)
        for side, size in zip(SIDES, game.table.shape, strict=True)
    )
    lines = read_list(claim["payoffs"], "claim.payoffs", len(rows))
    payoffs = [read_rationals(line, "each of claim.payoffs", len(columns)) for line in lines]
    for i, line in zip(rows, payoffs, strict=True):
        for j, entry in zip(columns, line, strict=True):
            require_equal(entry, game.table.entry(i, j), f"row {i + 1}, column {j + 1}")
    words = f"The stated {len(rows)}x{len(columns)} payoffs are those of {game.describe()}."
    return words, Entries(payoffs)
