"""The public functions. Each that takes a game also takes the reading options of `load`."""

from typing import TYPE_CHECKING, Unpack

from exact import check, families
from exact.base.errors import InputError, quote
from exact.base.files import PathLike, read_bytes, require_writable, write_text
from exact.base.game import SIDES, Document, Game, Raw
from exact.base.proving import PartlyProved, Prover
from exact.formats.options import Reading, ReadOptions
from exact.loading import load_game
from exact.numbers.expressions import number_document
from exact.results import BestReply, Equilibria, Incomplete, Payoff, Result, Solution

if TYPE_CHECKING:
    from exact.claims.report import Audit


def load(source: Raw, **reading: Unpack[Reading]) -> Game:
    """A game from a file, a built-in's name, nested lists, an array or a DataFrame.

    The options settle an ambiguous table, as the command line's flags of the same names do.
    """
    return load_game(source, ReadOptions(**reading))


def solve(game: Raw, **reading: Unpack[Reading]) -> Solution:
    """Solve anything that `load` takes. The answer has passed the checker."""
    return Solution(families.solve(Prover(load(game, **reading))))


def equilibria(game: Raw, **reading: Unpack[Reading]) -> Equilibria:
    """Every extreme equilibrium. The list has passed the checker."""
    prover = Prover(load(game, **reading))
    try:
        return Equilibria(families.family(prover.game.family).list_all(prover))
    except PartlyProved as stop:
        incomplete = Incomplete(str(stop))
        incomplete.partial = Result(stop.proved)
        raise incomplete from None
    except KeyboardInterrupt:
        raise KeyboardInterrupt("the list of equilibria is incomplete, so none is shown") from None


def payoff(game: Raw, row: Raw, column: Raw, **reading: Unpack[Reading]) -> Payoff:
    """The exact expected payoff of two strategies. Decimals count exactly as written."""
    prover = Prover(load(game, **reading))
    for side, strategy in zip(SIDES, (row, column), strict=True):
        if strategy is None:
            raise InputError(f"the {side} strategy is missing")
    return Payoff(families.family(prover.game.family).payoff(prover, (row, column)))


def best_reply(
    game: Raw,
    *,
    row: Raw = None,
    column: Raw = None,
    player: str | None = None,
    **reading: Unpack[Reading],
) -> BestReply:
    """The opponent's best reply to the `row` or the `column` strategy.

    With neither, in a continuous game: the best reply of `player`, by default the row player, as a
    formula in the opponent's number.
    """
    prover, strategies = Prover(load(game, **reading)), (row, column)
    if row is not None and column is not None:
        raise InputError("give the row or the column strategy to reply to, not both")
    if player not in (None, *SIDES):
        raise InputError(f"the player is 'row' or 'column', not {quote(player)}")
    replier = SIDES.index(player) if player else int(row is not None)
    if strategies[replier] is not None:
        raise InputError(f"the {player} player replies to a {SIDES[1 - replier]} strategy")
    return BestReply(families.family(prover.game.family).best_reply(prover, replier, strategies))


def verify(
    certificate: PathLike | bytes | Document,
    *,
    game: Raw = None,
    value: Raw = None,
    **reading: Unpack[Reading],
) -> check.Theorem:
    """Say what a certificate proves, or raise `Rejected`.

    With `game` or `value`, reject a certificate about another game or with another value.
    """
    ReadOptions(**reading)  # a misspelt option is an error even where there is no game to read
    return check.verify(
        certificate if isinstance(certificate, bytes | dict) else read_bytes(certificate),
        None if game is None else load(game, **reading).document(),
        None if value is None else number_document(value),
    )


def audit(
    source: Raw,
    *,
    row: Raw = None,
    column: Raw = None,
    value: Raw = None,
    **reading: Unpack[Reading],
) -> "Audit":
    """Judge the claims in a `*.claims.toml` file, or strategies and a value claimed for a game.

    Give printed decimals as strings, so that trailing zeros count as digits.
    """
    from exact.auditing import audit_source

    given = {"row": row, "column": column, "value": value}
    claimed = {key: raw for key, raw in given.items() if raw is not None}
    return audit_source(source, claimed, ReadOptions(**reading))


def export(
    source: Raw, path: PathLike, *, to: str | None = None, **reading: Unpack[Reading]
) -> None:
    """Write a certificate or solution as Lean or HTML, or a game as csv, nfg, efg, mps or latex.

    Without `to`, the file's ending gives the format.
    """
    from exact.exporting import choose_format, exported

    to = choose_format(to, path)
    require_writable(path, source)
    write_text(path, exported(source, to, ReadOptions(**reading)))
