"""A large table, packed as doubles. Each stands for the shortest decimal that rounds to it.

Spelling out a cell is slow, so only those that can matter are spelled out.

Lemma. Scale by a power of two, so that no double is larger than U. Each then moves by at most 1
when cut to an integer, and its decimal is within 1 of it. Scale k probabilities by V and cut them.
A sum of products of these integers is within kU + 2V of the true one, so a reply that is more than
twice that behind another is not a best reply.
"""

import sys
from array import array
from base64 import b64decode
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from hashlib import sha256
from itertools import chain

from ...core.game import Conclusion
from ...core.numerals import Rational
from ...core.outcomes import Rejected, Undecided
from ...core.shapes import Json, read_list, read_text
from ...core.work import MAX_CELLS, MAX_SCALED_BITS
from ...lemmas.bounds import check_bounds
from ...numbers.binary64 import BIAS, FRACTION_BITS, LEADING_ONE, NOT_FINITE, SIGN, shortest_decimal
from .matrix import Matrix
from .table import Table

_U, _V = 2**53, 2**59
_FRACTION = LEADING_ONE - 1


class Doubles(Table):
    """A table whose entries are made exact only where they are needed."""

    def __init__(self, cells: "array[int]", width: int, top: int, name: str) -> None:
        self.cells, self.width = cells, width  # their bits, row after row
        # The exponent that is scaled to whole numbers. Below the least, subnormals would show.
        self.top = max(top, FRACTION_BITS + 1)
        self.part = lru_cache(1)(self._part)  # both players' checks often need the same one
        object.__setattr__(self, "name", name)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.cells) // self.width, self.width

    @cached_property
    def _whole(self) -> Table:
        return self.part(*map(range, self.shape))

    @property
    def rows(self) -> list[tuple[int, ...]]:
        """The exact numerators. Reading them converts the whole table."""
        return self._whole.rows

    @property
    def denominator(self) -> int:
        """That of `rows`."""
        return self._whole.denominator

    @property
    def largest(self) -> int:
        """The greatest size of a numerator."""
        return self._whole.largest

    def entry(self, row: int, column: int) -> Fraction:
        return self._part([row], [column]).entry(0, 0)

    def _line(self, player: int, move: int) -> "array[int]":
        if player:
            return self.cells[move :: self.width]
        return self.cells[move * self.width : (move + 1) * self.width]

    def _part(self, rows: Sequence[int], columns: Sequence[int]) -> Table:
        """These rows and columns, spelled out."""
        lines = [list(map(self._line(0, row).__getitem__, columns)) for row in rows]
        decimals = {cell: shortest_decimal(cell) for cell in set(chain.from_iterable(lines))}
        powers = {0, *(power for _, power in decimals.values())}
        if 4 * (max(powers) - min(powers) + 1) * len(decimals) > MAX_SCALED_BITS:
            raise Undecided("the doubles' common denominator is too long to work with")
        units = {power: 10 ** (power - min(powers)) for power in powers}
        scaled = {cell: digits * units[power] for cell, (digits, power) in decimals.items()}
        table = [tuple(map(scaled.__getitem__, line)) for line in lines]
        return Table(table, units[0], max(map(abs, scaled.values())), self.name)

    def _rough(self, player: int, strategy: Sequence[Rational], sign: int) -> tuple[list[int], int]:
        """The lemma's sum for each reply, times the sign; and how far off any can be."""
        used, top = _support(strategy), self.top
        sums = [0] * self.shape[1 - player]
        for move in used:
            share = sign * (strategy[move].numerator * _V // strategy[move].denominator)
            for reply, cell in enumerate(self._line(player, move)):
                if cell:
                    shift = top - (cell >> FRACTION_BITS & NOT_FINITE)
                    size = (cell & _FRACTION | LEADING_ONE) >> shift
                    sums[reply] += size * share if cell < SIGN else -size * share
        return sums, len(used) * _U + 2 * _V

    def worst(self, player: int, strategy: Sequence[Rational], sign: int) -> tuple[Fraction, int]:
        sums, error = self._rough(player, strategy, sign)
        used, limit = _support(strategy), min(sums) + 2 * error
        replies = tuple(reply for reply, rough in enumerate(sums) if rough <= limit)
        part = self.part(replies, used) if player else self.part(used, replies)
        payoffs, denominator = part.against(player, [strategy[move] for move in used])
        worst = min(payoffs) if sign > 0 else max(payoffs)
        return Fraction(worst, denominator), replies[payoffs.index(worst)]

    def surely_holds(self, player: int, mix: Sequence[Rational], sign: int, end: Fraction) -> bool:
        """Is the worst reply no worse than `end`, whatever the error?"""
        sums, error = self._rough(player, mix, sign)
        return min(sums) - error >= sign * end * Fraction(2) ** (BIAS - self.top) * _V

    def payoff(self, row: Sequence[Rational], column: Sequence[Rational]) -> Fraction:
        part = self.part(_support(row), _support(column))
        return part.payoff([*filter(None, row)], [*filter(None, column)])

    def difference(self, expected: Table) -> str | None:
        is_packed_alike = isinstance(expected, Doubles) and self.cells == expected.cells
        if is_packed_alike and self.shape == expected.shape:
            return None
        return self._whole.difference(expected)


def _support(strategy: Sequence[Rational]) -> tuple[int, ...]:
    return tuple(move for move, chance in enumerate(strategy) if chance)


def read_doubles(node: Json, where: str) -> Doubles:
    """A row is IEEE 754 binary64 numbers, least significant byte first, in Base64."""
    try:
        rows = [b64decode(read_text(row, where), validate=True) for row in read_list(node, where)]
    except ValueError:
        raise Rejected(f"each of {where} must be in Base64") from None
    if len(set(map(len, rows))) != 1 or not rows[0] or len(rows[0]) % 8:
        raise Rejected(f"{where} needs rows with the same whole number of doubles, one or more")
    if len(rows) * (width := len(rows[0]) // 8) > MAX_CELLS:
        raise Undecided(f"{where} has more than {MAX_CELLS:,} cells")
    data = b"".join(rows)
    cells, heads = array("Q", data), array("H", data)[3::4]
    if sys.byteorder == "big":
        cells.byteswap()
        heads.byteswap()
    # A double's last 16 bits are its sign, its exponent, and 4 bits more.
    top = max(head % 2**15 // 2**4 for head in set(heads))
    if top == NOT_FINITE:
        raise Rejected(f"{where} holds a double that is not finite")
    return Doubles(cells, width, top, f"with fingerprint {sha256(data).hexdigest()[:32]}")


def check_table_bounds(game: Matrix, claim: Json, proof: Json) -> Conclusion:
    """Bounds on any table's value. A packed table's seldom need a cell spelled out."""
    quick = game.table.surely_holds if isinstance(game.table, Doubles) else None
    return check_bounds(game, claim, proof, quick)
