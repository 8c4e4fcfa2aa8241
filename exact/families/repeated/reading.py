"""What `--repeated` does to a game as it is loaded."""

from collections.abc import Callable
from dataclasses import replace

from exact.base.errors import InputError, located, quote
from exact.base.game import Game, Raw
from exact.base.rationals import to_rational
from exact.check.numbers.multivariate import Ratio
from exact.families.repeated.game import RepeatedGame
from exact.families.symbolic.game import SymbolicGame
from exact.families.symbolic.reading import in_symbols
from exact.formats.assumptions import read_assumptions
from exact.formats.options import ReadOptions
from exact.numbers.formulas import names_in

_TABLES = ("matrix", "bimatrix", "symbolic")


def repeated_game(
    source: Raw, options: ReadOptions, load_game: Callable[[Raw, ReadOptions], Game]
) -> RepeatedGame:
    """A discount that holds a symbol is assumed to lie strictly between 0 and 1."""
    raw, assume = options.repeated, options.assume
    if isinstance(source, RepeatedGame):
        raise InputError("this game is repeated already")
    if is_formula := bool(names_in(raw)):
        bounds = f"0 < {raw} < 1" if isinstance(raw, str) else (raw > 0, raw < 1)
        assume = (bounds, assume, () if isinstance(raw, str) else tuple(raw.free_symbols))
    elif options.parameter is not None:
        assume = (assume,)  # so that a single range stays a free symbol
    stage = load_game(source, replace(options, repeated=None, assume=assume))
    if stage.family not in _TABLES or len(getattr(stage, "shape", ())) != 2:
        raise InputError("--repeated takes a table of two players")
    if not isinstance(stage, SymbolicGame):
        stage = in_symbols(stage, read_assumptions(assume, options.parameter))
    with located("--repeated"):
        discount = stage.assumptions.symbols.read(raw) if is_formula else Ratio.of(to_rational(raw))
    if not discount.symbols and not 0 <= discount.at({}) < 1:
        raise InputError(f"--repeated: the discount is at least 0 and below 1, not {quote(raw)}")
    return RepeatedGame(stage, discount)
