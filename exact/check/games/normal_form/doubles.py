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
from decimal import Context, Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from hashlib import sha256
from itertools import chain, repeat
from math import floor, gcd

from ...core.game import Conclusion
from ...core.numerals import Rational
from ...core.outcomes import Rejected, Undecided
from ...core.shapes import Json, read_list, read_text
from ...core.work import MAX_CELLS, MAX_SCALED_BITS
from ...lemmas.bounds import check_bounds
from .matrix import Matrix
from .table import Table

_U, _V = 2**53, 2**59
_MAX_EXPONENT = 961
_DIGITS = 17  # no shortest decimal has more


class Doubles(Table):
    def __init__(self, cells: "array[float]", width: int, scale: float, name: str) -> None:
        self.cells, self.width = cells, width  # row after row
        self.scale = scale  # a power of two, which takes no double past U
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
        return self._whole.rows

    @property
    def denominator(self) -> int:
        return self._whole.denominator

    @property
    def largest(self) -> int:
        return self._whole.largest

    def entry(self, row: int, column: int) -> Fraction:
        return Fraction(repr(self.cells[row * self.width + column]))

    def _line(self, player: int, move: int) -> "array[float]":
        if player:
            return self.cells[move :: self.width]
        return self.cells[move * self.width : (move + 1) * self.width]

    def _part(self, rows: Sequence[int], columns: Sequence[int]) -> Table:
        """These rows and columns, spelled out."""
        lines = [list(map(self._line(0, row).__getitem__, columns)) for row in rows]
        doubles = list(set(chain.from_iterable(lines)))
        smallest = min(filter(None, map(abs, doubles)), default=1.0)
        places = max(0, _DIGITS - Decimal(repr(smallest)).adjusted())
        if 4 * places * len(doubles) > MAX_SCALED_BITS:
            raise Undecided("the doubles' common denominator is too long to work with")
        context = Context(prec=_DIGITS, Emin=-1000, Emax=1000, clamp=0)
        decimals = map(Decimal, map(repr, doubles))
        integers = list(map(int, map(context.scaleb, decimals, repeat(Decimal(places)))))
        common = gcd(10**places, *integers)
        scaled = dict(zip(doubles, (integer // common for integer in integers), strict=True))
        table = [tuple(map(scaled.__getitem__, line)) for line in lines]
        return Table(table, 10**places // common, max(map(abs, scaled.values())), self.name)

    def _rough(self, player: int, strategy: Sequence[Rational], sign: int) -> tuple[list[int], int]:
        """The lemma's sum for each reply, times the sign; and how far off any can be."""
        used, scale = _support(strategy), self.scale
        sums = [0] * self.shape[1 - player]
        for move in used:
            share = sign * (strategy[move].numerator * _V // strategy[move].denominator)
            for reply, cell in enumerate(self._line(player, move)):
                if cell:
                    sums[reply] += floor(cell * scale) * share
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
        return min(sums) - error >= sign * end * Fraction(self.scale) * _V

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
    cells, heads = array("d", data), array("H", data)[3::4]
    if sys.byteorder == "big":
        cells.byteswap()
        heads.byteswap()
    # A double's last 16 bits are its sign, its exponent plus 1022, and 4 bits more.
    exponent = max(head % 2**15 // 2**4 for head in set(heads)) - 1022
    if exponent > _MAX_EXPONENT:
        raise Rejected(f"{where} holds a double that is not less than 2^{_MAX_EXPONENT} in size")
    scale = _U * 2.0 ** -max(exponent, -_MAX_EXPONENT)
    return Doubles(cells, width, scale, f"with fingerprint {sha256(data).hexdigest()[:32]}")


def check_table_bounds(game: Matrix, claim: Json, proof: Json) -> Conclusion:
    """Bounds on any table's value. A packed table's seldom need a cell spelled out."""
    quick = game.table.surely_holds if isinstance(game.table, Doubles) else None
    return check_bounds(game, claim, proof, quick)
