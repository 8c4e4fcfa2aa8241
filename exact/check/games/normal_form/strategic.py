"""Games in which any number of players choose at once.

Lemma. A mixed deviation pays an average of what pure ones pay. So strategies are an equilibrium
when each pure strategy in use earns the most against the others' strategies. In a symmetric game,
players with the same strategy face the same payoffs.
"""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise, product
from math import prod
from operator import mul
from typing import ClassVar

from ...core.game import Labels, fingerprint
from ...core.numerals import Vector, as_integers, read_rational
from ...core.outcomes import Rejected, Undecided
from ...core.shapes import Json, read_distribution, read_integer, read_list, read_object, read_text
from ...lemmas.action_values import ActionValues, Polynomials
from ...lemmas.profiles import Gains, ProfileGame
from ...numbers.scalars import rational

MAX_PLAYERS = 100
MAX_PAYOFFS = 1_100_000

Scaled = tuple[list[int], int]  # numerators, and their denominator


@dataclass(frozen=True)
class Simultaneous(ProfileGame[Vector]):
    """A game in normal form, of any number of players."""

    is_symmetric: ClassVar[bool] = False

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
            twin = profile.index(strategy) if self.is_symmetric else k  # faces the same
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


def require_size(payoffs: int) -> None:
    """Refuse a game with too many payoffs."""
    if payoffs > MAX_PAYOFFS:
        raise Undecided(f"the game has more than {MAX_PAYOFFS:,} payoffs")


def read_payoffs(node: Json, where: str, length: int) -> Scaled:
    """Tables repeat their entries, so each spelling is parsed once."""
    if set(map(type, read_list(node, where, length))) != {str}:
        raise Rejected(f"{where} must hold rationals in strings")
    known = {spelling: read_rational(spelling, f"each of {where}") for spelling in set(node)}
    numerators, denominator = as_integers(known.values())
    return list(map(dict(zip(known, numerators, strict=True)).__getitem__, node)), denominator


def read_names(node: Json, where: str, length: int) -> tuple[str, ...]:
    """So many names, or none."""
    listed = () if node is None else read_list(node, where, length)
    return tuple(read_text(name, f"each of {where}") for name in listed)


def read_strategic(node: Json) -> Strategic:
    """A flat table for each player."""
    read_object(node, "game", "kind shape payoffs", "labels players")
    sizes = read_list(node["shape"], "game.shape")
    players = read_integer(len(sizes), "the length of game.shape", 1, MAX_PLAYERS)
    shape = tuple(read_integer(size, "each of game.shape", 1) for size in sizes)
    require_size(players * prod(shape))
    listed = enumerate(read_list(node["payoffs"], "game.payoffs", players))
    tables = tuple(read_payoffs(table, f"game.payoffs[{k}]", prod(shape)) for k, table in listed)
    listed = enumerate(read_list(node.get("labels", [None] * players), "game.labels", players))
    labels = tuple(read_names(own, f"game.labels[{k}]", shape[k]) or None for k, own in listed)
    names = read_names(node.get("players"), "game.players", players)
    return Strategic(shape, tables, labels, names, fingerprint([shape, node["payoffs"]]))
