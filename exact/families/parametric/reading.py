"""What `--parameter` does to a game as it is loaded."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from typing import Any

from exact.base.errors import InputError, Undecided, located, quote
from exact.base.game import Game, Raw
from exact.base.rationals import Rational, brief, to_rational
from exact.base.symbols import HoldsSymbol, Unread, holding, reading_symbols, terms_of
from exact.base.unread import UnreadGame
from exact.families.normal_form.matrix.game import MatrixGame
from exact.families.normal_form.unread import UnreadTable
from exact.families.parametric import formulas
from exact.families.parametric.formulas import SYMBOL, Poly, constant, rational
from exact.families.parametric.game import ParametricGame
from exact.families.parametric.roots import Interval, between_roots
from exact.families.symbolic.substitution import as_unread, places, substituted, tree_frame
from exact.families.tree.game import GameTree
from exact.families.tree.nodes import Draw, Move
from exact.families.tree.unread import UnreadTree
from exact.formats.parameter import read_parameters
from exact.numbers.algebraic import Number, real_roots, to_fmpq
from exact.numbers.encoding import to_real
from exact.numbers.formulas import Pole
from exact.numbers.rational_functions import Function
from exact.numbers.spelling import names_in, symbol_name
from exact.render.algebraic import show_briefly

MAX_MOVES = 1000  # of each player
MAX_ENTRIES = 100_000
_SUPPORTED = "over a range, only tables and trees are solved"


class _Ranging(HoldsSymbol, Undecided):
    """A formula, met by a reader. Those of tables and trees keep it."""


class _NotZeroSum(Exception):
    """Only a zero-sum table or tree of two players has a value in pieces."""


class Parameter:
    """The numbers and the one range that `--parameter` gives, and the reading of formulas."""

    def __init__(self, setting: str) -> None:
        self.setting, (ranges, numbers) = setting, read_parameters(setting)
        if any(len(own) > 1 for own in numbers.values()):
            raise InputError("--parameter takes a list of numbers only in `exact sweep`")
        self.meanings = {name: constant(own[0]) for name, own in numbers.items()}
        self.meanings |= dict.fromkeys(ranges, SYMBOL)
        self.name, ends = next(iter(ranges.items()), ("", (None, None)))
        self.range = Interval(*(None if end is None else Number.of(end) for end in ends))
        self.symbols = formulas.symbols_of(self.meanings)
        self._read, self._formula = cache(self._with_divisors), cache(self._without_poles)

    def load(self, find: Callable[[], Game], in_general: Callable[[Game], Game]) -> Game:
        """The game that `find` reads: an ordinary one, unless a symbol ranges.

        One that is not zero-sum is then left to `in_general`, as is one with its own assumptions.
        """
        with self._reporting_poles(), reading_symbols(self._number, self.meanings):
            game = find()
            if isinstance(game, UnreadGame) and game.reads_parameter:
                return game.with_parameter(self)
            if game.reads_assumptions or (isinstance(game, UnreadGame) and game.assumed):
                return in_general(game)
            if isinstance(game, UnreadGame) and not self.name:
                return substituted(game)
        with self._reporting_poles(), suppress(_NotZeroSum):
            return self._over_range(game, partial(in_general, game)) if self.name else game
        return in_general(game)

    @contextmanager
    def _reporting_poles(self) -> Iterator[None]:
        try:
            yield
        except Pole as error:
            raise InputError(f"{error}, with {self.setting}") from None

    def _number(self, given: Raw, cause: str) -> Rational:
        words = [word for _, term in terms_of(given) for word in names_in(term)]
        if not words or (isinstance(given, str) and not any(map(self.symbols.as_product, words))):
            raise InputError(cause + f", nor a formula in {' and '.join(self.meanings)}")
        with located(quote(given), Pole):
            formula, divisors = self._read(Unread(terms_of(given)))
        number = rational(formula)
        if number is None or divisors:
            raise holding(_Ranging(f"{quote(given)} is a formula; {self._limit()}"), given)
        return to_rational(number)

    def _limit(self) -> str:
        return f"{_SUPPORTED}, but a number, as in {self.name}=1/2, suits any game"

    def _with_divisors(self, entry: Unread) -> tuple[Function, list[Poly]]:
        divisors: list[Poly] = []
        return formulas.read_formula(entry, self.meanings, divisors), divisors

    def formula(self, entry: Raw) -> Function:
        """An entry, with the numbers substituted. It has no pole in the range."""
        return self._formula(entry)

    def _without_poles(self, entry: Raw) -> Function:
        formula, divisors = (
            self._read(entry) if isinstance(entry, Unread) else (constant(entry), [])
        )
        for root in (root for divisor in divisors for root in real_roots(divisor)):
            if self.range.reaches(root):
                where = f"{self.name} = {show_briefly(to_real(root))}"
                raise InputError(f"{quote(entry)} has a pole at {where}, within the range")
        return formula

    def _over_range(self, game: Game, assumed: Callable[[], Game]) -> Game:
        if isinstance(game, ParametricGame):
            raise InputError("this game was loaded with its parameter already")
        if isinstance(game, MatrixGame):
            _limit_size(game.shape, game.shape[0] * game.shape[1])
            labels = game.row_labels, game.column_labels
            game = UnreadTable([list(map(list, game.payoffs))], labels, game.payoffs_for)
        elif isinstance(game, GameTree):
            game = as_unread(game)
        if not isinstance(game, UnreadTable | UnreadTree):
            raise _NotZeroSum
        frame, entries = self._table(game) if isinstance(game, UnreadTable) else self._tree(game)
        givens = (given for entry in game.formulas() for _, given in entry.terms)
        symbols = (s for given in givens for s in getattr(given, "free_symbols", ()))
        symbol = next((s for s in symbols if self.symbols.find(symbol_name(s)) == self.name), None)
        return ParametricGame(self.name, self.range, frame, entries, self.meanings, assumed, symbol)

    def _table(self, game: UnreadTable) -> tuple[MatrixGame, list[list[Function]]]:
        height, width = len(game.tables[0]), len(game.tables[0][0])
        _limit_size((height, width), height * width)
        cells = []
        for i, j in (divmod(k, width) for k in range(height * width)):
            with located(f"row {i + 1}, column {j + 1} of the payoffs"):
                cells.append([self._formula(table[i][j]) for table in game.tables])
        if len(game.tables) == 2:
            self._require_constant_sum(cells)
        entries = [[cell[0] for cell in cells[i * width : (i + 1) * width]] for i in range(height)]
        zeros = [[0] * width] * height
        return MatrixGame(zeros, *game.labels, payoffs_for=game.payoffs_for), entries

    def _tree(self, game: UnreadTree) -> tuple[GameTree, list[list[Function]]]:
        if len(game.flat.sets) != 2:
            raise _NotZeroSum
        moves = [sum(len(each.actions) for each in own) for own in game.flat.sets]
        _limit_size(moves, len(game.flat.nodes))
        entries, ends = [], []
        for node, place in places(game.flat):
            if isinstance(node, Move):
                continue
            with located(place):
                own = list(map(self._formula, node[-1]))
                if isinstance(node, Draw):
                    self._require_distribution(node.chances, own)
                else:
                    ends.append(own)
            entries.append(own if isinstance(node, Draw) else own[:1])
        self._require_constant_sum(ends)
        return tree_frame(game), entries

    def _require_constant_sum(self, pairs: list[list[Function]]) -> None:
        total = pairs[0][0] + pairs[0][1]
        if any(first + second != total for first, second in pairs):
            raise _NotZeroSum

    def _require_distribution(self, written: tuple[Any, ...], chances: list[Function]) -> None:
        if sum(chances, constant(-1)):
            shown = quote(", ".join(map(str, written)))
            raise InputError(f"the probabilities {shown} do not sum to 1 for every {self.name}")
        for entry, chance in zip(written, chances, strict=True):
            for part in between_roots(chance.top, self.range):
                at = part.sample()
                if (chance.top * chance.bottom)(to_fmpq(at)) < 0:
                    low, high = (
                        infinite if end is None else show_briefly(to_real(end))
                        for end, infinite in zip(part, ("-inf", "inf"), strict=True)
                    )
                    raise InputError(
                        f"the probability {quote(entry)} is negative for {self.name} between "
                        f"{low} and {high}, as at {brief(at)}"
                    )


def _limit_size(moves: Any, entries: int) -> None:
    if max(moves) > MAX_MOVES or entries > MAX_ENTRIES:
        raise Undecided(
            f"over a range, a game is limited to {MAX_MOVES:,} moves for each player, "
            f"and to {MAX_ENTRIES:,} cells or nodes"
        )
