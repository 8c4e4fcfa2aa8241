"""What `--assume` does to a game as it is loaded."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, product
from math import prod

from exact.base.errors import InputError, Undecided, located, quote
from exact.base.game import Game, Raw
from exact.base.rationals import Rational, to_rational
from exact.base.symbols import HoldsSymbol, holding, reading_symbols, terms_of
from exact.base.tables import Labels
from exact.base.unread import UnreadGame
from exact.check.games.symbolic.game import MAX_NODES
from exact.check.lemmas.conditions import Condition
from exact.check.numbers.multivariate import Ratio
from exact.families.normal_form.bimatrix.game import BimatrixGame, both_tables
from exact.families.normal_form.matrix.game import MatrixGame
from exact.families.normal_form.strategic.game import StrategicGame, SymmetricGame
from exact.families.normal_form.unread import UnreadStrategic, UnreadTable
from exact.families.symbolic.game import Formulas, SymbolicGame, table_frame
from exact.families.symbolic.substitution import as_unread, places, substituted, tree_frame
from exact.families.tree.game import GameTree
from exact.families.tree.nodes import Draw, Move
from exact.families.tree.unread import UnreadTree
from exact.formats.assumptions import Assumptions, read_assumptions
from exact.formats.options import ReadOptions
from exact.numbers.conditions.algebra import cancelled
from exact.numbers.formulas import Pole, names_in, poles_as_bad_input

_SUPPORTED = "only tables, trees and state graphs take free symbols; --parameter gives numbers"


class _Free(HoldsSymbol, Undecided):
    """A formula, met by a reader. Those of tables and trees keep it."""


def load(find: Callable[[], Game], options: ReadOptions) -> Game:
    """The game that `find` reads, under the options' assumptions."""
    with _reading(read_assumptions(options.assume, options.parameter)):
        game = find()
    return with_assumptions(game, options)


def with_assumptions(game: Game, options: ReadOptions) -> Game:
    """A game in free symbols; or an ordinary one, if each symbol has a number."""
    if isinstance(game, SymbolicGame) or game.family == "parametric":
        raise InputError("this game was loaded with its assumptions already")
    if game.reads_assumptions:
        return game.with_assumptions(options.assume, options.parameter)
    assume, givens = options.assume, []
    if isinstance(game, UnreadGame):
        if game.reads_parameter:
            raise InputError("this kind of game takes one symbol, with --parameter; not --assume")
        givens = [given for entry in game.formulas() for _, given in entry.terms]
        assume = (game.assumed, assume) if game.assumed else assume
    assumptions = read_assumptions(assume, options.parameter, givens)
    if assumptions.names:
        return in_symbols(game, assumptions)
    with _reading(assumptions, is_last=True):
        return substituted(game) if isinstance(game, UnreadGame) else game


@contextmanager
def _reading(assumptions: Assumptions, is_last: bool = False) -> Iterator[None]:
    def number(given: Raw, cause: str) -> Rational:
        # A SymPy symbol may say enough of itself, which is known only once all are found.
        if is_last or not getattr(given, "free_symbols", None):
            if not any(names_in(term) for _, term in terms_of(given)):
                raise InputError(cause)
            with located(quote(given), Pole):
                formula = assumptions.symbols.read_written(given).with_poles
            if not formula.symbols:
                return to_rational(formula.at({}))
        raise holding(_Free(f"{quote(given)} is a formula; {_SUPPORTED}"), given)

    with poles_as_bad_input(), reading_symbols(number, assumptions.symbols.meanings):
        yield


def in_symbols(game: Game, assumptions: Assumptions) -> SymbolicGame:
    """A table or a tree with its entries as formulas, even if there is no symbol."""
    return _Entries(assumptions).game(game)


def read_formula(assumptions: Assumptions, entry: Raw) -> Ratio:
    """An entry that has a value for all the numbers assumed."""
    return _Entries(assumptions).formula(entry)


class _Entries:
    """Reads formulas that have a value for all the numbers assumed."""

    def __init__(self, assumptions: Assumptions) -> None:
        self.assumptions = assumptions

    def formula(self, entry: Raw) -> Ratio:
        with poles_as_bad_input():
            formula, divisors = self.assumptions.symbols.read_written(entry)
        for divisor in divisors:
            self.assumptions.require(Condition(divisor, "!="), f"{quote(entry)} divides by zero")
        return formula

    def game(self, game: Game) -> SymbolicGame:
        if isinstance(game, GameTree):
            game = as_unread(game)
        if isinstance(game, UnreadTree):
            return self._tree(game)
        if isinstance(game, SymmetricGame):
            _limit(prod(game.shape))
            game = game.in_full()
        if isinstance(game, StrategicGame | UnreadStrategic):
            return self._table(game.shape, game.labels, game.tables)
        side = getattr(game, "payoffs_for", "row")
        if isinstance(game, MatrixGame | BimatrixGame):
            _limit(prod(game.shape))
            tables = [list(map(list, table)) for table in both_tables(game).tables]
            game = UnreadTable(tables, (game.row_labels, game.column_labels), side)
        if not isinstance(game, UnreadTable):
            raise InputError("this game holds no symbol, for --assume or a range to be about")
        shape, flat = (len(game.tables[0]), len(game.tables[0][0])), []
        for table in game.tables:
            flat.append(list(chain.from_iterable(table)))
        if len(flat) == 1:
            flat.insert(side == "row", [-entry for entry in flat[0]])
        return self._table(shape, game.labels, flat, side)

    def _table(
        self,
        shape: tuple[int, ...],
        labels: tuple[Labels, ...],
        tables: Sequence[Sequence[Raw]],
        payoffs_for: str = "row",
    ) -> SymbolicGame:
        _limit(prod(shape))
        cells, positions = [], product(*(range(1, size + 1) for size in shape))
        for at, cell in zip(positions, zip(*tables, strict=True), strict=True):
            is_pair = len(shape) == 2
            with located("row {}, column {}".format(*at) if is_pair else f"the strategies {at}"):
                cells.append(list(map(self.formula, cell)))
        frame = table_frame(shape, labels)
        return SymbolicGame(self.assumptions, frame, cells, shape, labels, payoffs_for)

    def _tree(self, game: UnreadTree) -> SymbolicGame:
        _limit(len(game.flat.nodes))
        entries = []
        for node, place in places(game.flat):
            if not isinstance(node, Move):
                with located(place):
                    own = list(map(self.formula, node[-1]))
                    entries.append(own)
                    if isinstance(node, Draw):
                        self._require_distribution(node.chances, own)
        return SymbolicGame(self.assumptions, tree_frame(game), entries)

    def _require_distribution(self, written: Sequence[Raw], chances: Formulas) -> None:
        shown, excess = quote(", ".join(map(str, written))), cancelled(sum(chances, Ratio.of(-1)))
        fault = f"the probabilities {shown} do not sum to 1"
        if excess.top.constant:
            raise InputError(fault)
        self.assumptions.require(Condition(excess.top, "="), fault)
        for entry, chance in zip(written, chances, strict=True):
            fault = f"the probability {quote(entry)} is negative"
            self.assumptions.require(Condition(chance.top * chance.bottom, ">="), fault)


def _limit(size: int) -> None:
    if size > MAX_NODES:
        raise Undecided(f"under assumptions, a game is limited to {MAX_NODES:,} cells or nodes")
