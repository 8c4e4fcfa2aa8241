"""What a rational strategy for each player pays."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from operator import mul

from exact.base.game import Document
from exact.base.rationals import Rational, text
from exact.check.core.numerals import as_integers
from exact.claims.strategies import Numbers
from exact.families.normal_form.strategic.game import Simultaneous, StrategicGame, SymmetricGame

Profile = Sequence[Sequence[Fraction]]


def move_payoffs(game: Simultaneous, player: int, profile: Profile) -> Numbers:
    """What each of the player's pure strategies earns against the others."""
    others, scale = [], 1
    for strategy in (*profile[:player], *profile[player + 1 :]):
        weights, total = as_integers(strategy)
        others.append(weights)
        scale *= total
    if isinstance(game, SymmetricGame):
        return [Fraction(total, scale) for total in _against_opponents(game, others)]
    return [Fraction(total, scale) for total in _against_table(game, player, others)]


def _against_table(game: StrategicGame, player: int, others: list[list[int]]) -> Sequence[Rational]:
    table: Sequence[Rational] = game.tables[player]
    for weights in others[:player]:
        step = len(table) // len(weights)
        table = [sum(map(mul, table[i::step], weights)) for i in range(step)]
    for weights in others[player:][::-1]:
        step = len(weights)
        table = [sum(map(mul, table[i : i + step], weights)) for i in range(0, len(table), step)]
    return table


def _against_opponents(game: SymmetricGame, others: list[list[int]]) -> Sequence[Rational]:
    """A multiset is a number whose digits count the strategies, so that joining it is a sum."""
    digits = [game.player_count**move for move in range(game.shape[0])]
    chances = {0: 1}
    for weights in others:
        before, chances = chances, defaultdict(int)
        for digit, weight in zip(digits, weights, strict=True):
            for opponents, chance in before.items() if weight else ():
                chances[opponents + digit] += chance * weight
    terms = [
        chances[sum(map(digits.__getitem__, opponents))] for opponents in game.opponent_profiles()
    ]
    starts = range(0, len(game.table), len(terms))
    return [sum(map(mul, game.table[i : i + len(terms)], terms)) for i in starts]


def profile_claim(game: Simultaneous, profile: Profile) -> Document:
    """A profile, with its payoffs and regrets."""
    expected: list[Numbers] = []
    for k, own in enumerate(profile):
        twin = profile.index(own) if isinstance(game, SymmetricGame) else k
        expected.append(move_payoffs(game, k, profile) if twin == k else expected[twin])
    payoffs = [sum(map(mul, *pair)) for pair in zip(profile, expected, strict=True)]
    return {
        "kind": "profile",
        "profile": [list(map(text, own)) for own in profile],
        "payoffs": list(map(text, payoffs)),
        "gains": [text(max(own) - paid) for own, paid in zip(expected, payoffs, strict=True)],
    }
