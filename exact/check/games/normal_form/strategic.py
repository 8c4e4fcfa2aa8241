"""Games in which any number of players choose at once: by a table, or by a symmetric rule.

Lemma. A mixed deviation pays an average of what pure ones pay. So strategies are an equilibrium
when each pure strategy in use earns the most against the others' strategies. In a symmetric game
the others matter only as a multiset, and if all play one strategy, all face the same payoffs.
"""

from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, combinations_with_replacement, pairwise, product
from math import comb, factorial, prod
from operator import mul

from ...core.game import Labels, fingerprint
from ...core.numerals import Vector, as_integers, read_rational
from ...core.outcomes import Rejected, Undecided
from ...core.shapes import Json, read_distribution, read_integer, read_list, read_object, read_text
from ...core.work import limit_work
from ...lemmas.action_values import ActionValues, Polynomials
from ...lemmas.profiles import Gains, ProfileGame
from ...numbers.polynomials import rational

MAX_PLAYERS = 100
MAX_PAYOFFS = 1_100_000

Scaled = tuple[list[int], int]  # numerators, and their denominator


@dataclass(frozen=True)
class Simultaneous(ProfileGame[Vector]):
    """A game in normal form, of any number of players."""

    shape: tuple[int, ...]  # each player's number of strategies
    tables: tuple[Scaled, ...]
    labels: Labels
    names: tuple[str, ...]  # the players', if they have any
    name: str

    @property
    @abstractmethod
    def action_values(self) -> ActionValues:
        """Each pure strategy's expected payoff, as a polynomial in the probabilities."""

    @property
    @abstractmethod
    def in_full(self) -> "Strategic":
        """The same game, with every cell of every player's table."""

    @abstractmethod
    def lines(self, player: int) -> tuple[Sequence[Sequence[int]], int]:
        """Each of the player's strategies against all that the others may do; and a denominator."""

    @abstractmethod
    def move_payoffs(self, player: int, profile: Sequence[Vector]) -> Vector:
        """What each of the player's pure strategies earns against the others' strategies."""

    @property
    def choices(self) -> list[list[int]]:
        return [[size] for size in self.shape]

    def spread(self, player: int) -> Fraction:
        rows, denominator = self.lines(player)
        return Fraction(max(map(max, rows)) - min(map(min, rows)), denominator)

    def read_profile(self, node: Json, where: str) -> Gains[Vector]:
        nodes = enumerate(read_list(node, where, len(self.shape)))
        profile = tuple(read_distribution(own, f"{where}[{k}]", self.shape[k]) for k, own in nodes)
        move_payoffs: list[Vector] = []
        for k, strategy in enumerate(profile):
            twin = profile.index(strategy) if isinstance(self, Symmetric) else k  # faces the same
            move_payoffs.append(move_payoffs[twin] if twin < k else self.move_payoffs(k, profile))
        pairs = zip(profile, move_payoffs, strict=True)
        payoffs = tuple(sum(map(mul, *pair), Fraction(0)) for pair in pairs)
        gains = tuple(max(own) - payoff for own, payoff in zip(move_payoffs, payoffs, strict=True))
        return Gains(profile, payoffs, gains)

    def difference(self, expected: "Simultaneous") -> str | None:
        if (self.shape, self.tables) != (expected.shape, expected.tables):
            return f"expected {expected.describe()}"
        for player, pair in enumerate(zip(self.labels, expected.labels, strict=True), 1):
            if all(pair) and pair[0] != pair[1]:
                return f"player {player}'s strategies have other labels"
        return None


class Strategic(Simultaneous):
    """A table for each player, flat, with the last player's strategy varying fastest."""

    family = "strategic"

    def describe(self) -> str:
        return f"the {'x'.join(map(str, self.shape))} game with fingerprint {self.name}"

    @cached_property
    def action_values(self) -> ActionValues:
        choices = [range(*ends) for ends in pairwise(accumulate(self.shape, initial=0))]
        tables = []
        for k, (entries, denominator) in enumerate(self.tables):
            rows: list[list[int]] = [[] for _ in choices[k]]
            run = prod(self.shape[k + 1 :])  # cells in a row with the same strategy of this player
            for turn, start in enumerate(range(0, len(entries), run)):
                rows[turn % len(rows)] += entries[start : start + run]
            others = list(product(*choices[:k], *choices[k + 1 :]))
            tables.append(Polynomials(others, rows, denominator))
        return ActionValues(self.shape, tables, range(len(tables)))

    @property
    def in_full(self) -> "Strategic":
        return self

    def lines(self, player: int) -> tuple[Sequence[Sequence[int]], int]:
        return self.action_values.tables[player][1:]

    def move_payoffs(self, player: int, profile: Sequence[Vector]) -> Vector:
        point = [chance for strategy in profile for chance in strategy]
        return tuple(
            Fraction(rational(payoff)) for payoff in self.action_values.tables[player].at(point)
        )


class Symmetric(Simultaneous):
    """A table for each of one's own strategies, with an entry for each multiset of the others'."""

    family = "symmetric"

    def describe(self) -> str:
        return f"the symmetric game of {len(self.shape)} players {self.name}"

    @cached_property
    def _opponent_profiles(self) -> list[tuple[int, ...]]:
        return list(combinations_with_replacement(range(self.shape[0]), len(self.shape) - 1))

    @cached_property
    def _rows(self) -> list[list[int]]:
        entries, length = self.tables[0][0], len(self._opponent_profiles)
        return [entries[start : start + length] for start in range(0, len(entries), length)]

    @cached_property
    def action_values(self) -> ActionValues:
        """Of one strategy that all play. A multiset counts once for each of its orders."""
        orders = [
            factorial(len(opponents)) // prod(map(factorial, map(opponents.count, set(opponents))))
            for opponents in self._opponent_profiles
        ]
        rows = [list(map(mul, row, orders)) for row in self._rows]
        table = Polynomials(self._opponent_profiles, rows, self.tables[0][1])
        return ActionValues(self.shape[:1], [table], [0] * len(self.shape))

    @cached_property
    def in_full(self) -> Strategic:
        _require_size(len(self.shape) * prod(self.shape))
        columns = dict(zip(self._opponent_profiles, zip(*self._rows, strict=True), strict=True))
        cells = list(product(*map(range, self.shape)))
        tables = tuple(
            ([columns[tuple(sorted(c[:k] + c[k + 1 :]))][c[k]] for c in cells], self.tables[0][1])
            for k in range(len(self.shape))
        )
        return Strategic(self.shape, tables, self.labels, self.names, self.name)

    def lines(self, player: int) -> tuple[Sequence[Sequence[int]], int]:
        return self._rows, self.tables[0][1]

    def move_payoffs(self, player: int, profile: Sequence[Vector]) -> Vector:
        chances, denominator = Counter({tuple[int, ...](): 1}), self.tables[0][1]
        for strategy in (*profile[:player], *profile[player + 1 :]):
            weights, scale = as_integers(strategy)
            limit_work(100 * len(profile) * len(chances) * len(weights), denominator, scale)
            before, chances, denominator = chances, Counter(), denominator * scale
            for (opponents, chance), (move, weight) in product(before.items(), enumerate(weights)):
                if weight:
                    chances[tuple(sorted((*opponents, move)))] += chance * weight
        terms = [chances[opponents] for opponents in self._opponent_profiles]
        return tuple(Fraction(sum(map(mul, row, terms)), denominator) for row in self._rows)


def _require_size(payoffs: int) -> None:
    if payoffs > MAX_PAYOFFS:
        raise Undecided(f"the game has more than {MAX_PAYOFFS:,} payoffs")


def _read_table(node: Json, where: str, length: int) -> Scaled:
    """Tables repeat their entries, so each spelling is parsed once."""
    if set(map(type, read_list(node, where, length))) != {str}:
        raise Rejected(f"{where} must hold rationals in strings")
    known = {spelling: read_rational(spelling, f"each of {where}") for spelling in set(node)}
    numerators, denominator = as_integers(known.values())
    return list(map(dict(zip(known, numerators, strict=True)).__getitem__, node)), denominator


def _read_names(node: Json, where: str, length: int) -> tuple[str, ...]:
    listed = () if node is None else read_list(node, where, length)
    return tuple(read_text(name, f"each of {where}") for name in listed)


def read_strategic(node: Json) -> Strategic:
    """A flat table for each player."""
    read_object(node, "game", "kind shape payoffs", "labels players")
    sizes = read_list(node["shape"], "game.shape")
    players = read_integer(len(sizes), "the length of game.shape", 1, MAX_PLAYERS)
    shape = tuple(read_integer(size, "each of game.shape", 1) for size in sizes)
    _require_size(players * prod(shape))
    listed = enumerate(read_list(node["payoffs"], "game.payoffs", players))
    tables = tuple(_read_table(table, f"game.payoffs[{k}]", prod(shape)) for k, table in listed)
    listed = enumerate(read_list(node.get("labels", [None] * players), "game.labels", players))
    labels = tuple(_read_names(own, f"game.labels[{k}]", shape[k]) or None for k, own in listed)
    names = _read_names(node.get("players"), "game.players", players)
    return Strategic(shape, tables, labels, names, fingerprint([shape, node["payoffs"]]))


def read_symmetric(node: Json) -> Symmetric:
    """One table for all: a payoff for each move and each multiset of the others' moves."""
    read_object(node, "game", "kind players strategies payoffs", "labels")
    players = read_integer(node["players"], "game.players", 2, MAX_PLAYERS)
    size = read_integer(node["strategies"], "game.strategies", 1)
    length = size * comb(size + players - 2, players - 1)
    _require_size(length)
    table = _read_table(node["payoffs"], "game.payoffs", length)
    labels = _read_names(node.get("labels"), "game.labels", size) or None
    name = f"with fingerprint {fingerprint([players, size, node['payoffs']])}"
    return Symmetric((size,) * players, (table,), (labels,) * players, (), name)


def read_lowest_bid(node: Json) -> Symmetric:
    """A bid wins 1 if nobody else makes it, and nobody is alone on a lower one."""
    read_object(node, "game", "kind players")
    n = read_integer(node["players"], "game.players", 2, MAX_PLAYERS)
    _require_size(n * comb(2 * n - 2, n - 1))
    opponent_profiles = list(combinations_with_replacement(range(n), n - 1))
    lone = [
        next((bid for bid in opponents if opponents.count(bid) == 1), n)
        for opponents in opponent_profiles
    ]
    pairs = list(zip(opponent_profiles, lone, strict=True))
    wins = [int(bid < low and bid not in opponents) for bid in range(n) for opponents, low in pairs]
    name = f"who bid 1 to {n}, where the lowest unique bid wins 1"
    return Symmetric((n,) * n, ((wins, 1),), (None,) * n, (), name)
