"""What a rational strategy for each player pays, and the best reply to the others'."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from operator import mul

from exact.base.errors import InputError, located
from exact.base.game import Document, Raw
from exact.base.proving import Proposal, Proved, Prover
from exact.base.rationals import Rational, text
from exact.base.tables import move_names
from exact.check.core.numerals import as_integers
from exact.claims.strategies import Numbers, PrintedStrategy, read_distribution, require_legal
from exact.families.strategic.game import Simultaneous, StrategicGame, SymmetricGame

Profile = Sequence[Sequence[Fraction]]


def earnings(game: Simultaneous, player: int, profile: Profile) -> Numbers:
    """What each of the player's pure strategies earns against the others."""
    others, scale = [], 1
    for strategy in (*profile[:player], *profile[player + 1 :]):
        weights, total = as_integers(strategy)
        others.append(weights)
        scale *= total
    if isinstance(game, SymmetricGame):
        return [Fraction(total, scale) for total in _against_crowds(game, others)]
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


def _against_crowds(game: SymmetricGame, others: list[list[int]]) -> Sequence[Rational]:
    """A multiset is a number whose digits count the strategies, so that joining it is a sum."""
    digits = [game.seats**move for move in range(game.shape[0])]
    chances = {0: 1}
    for weights in others:
        before, chances = chances, defaultdict(int)
        for digit, weight in zip(digits, weights, strict=True):
            for crowd, chance in before.items() if weight else ():
                chances[crowd + digit] += chance * weight
    terms = [chances[sum(map(digits.__getitem__, crowd))] for crowd in game.crowds()]
    starts = range(0, len(game.table), len(terms))
    return [sum(map(mul, game.table[i : i + len(terms)], terms)) for i in starts]


def profile_claim(game: Simultaneous, profile: Profile) -> Document:
    earned: list[Numbers] = []
    for k, own in enumerate(profile):
        twin = profile.index(own) if isinstance(game, SymmetricGame) else k
        earned.append(earnings(game, k, profile) if twin == k else earned[twin])
    payoffs = [sum(map(mul, *pair)) for pair in zip(profile, earned, strict=True)]
    return {
        "kind": "profile",
        "profile": [list(map(text, own)) for own in profile],
        "payoffs": list(map(text, payoffs)),
        "gains": [text(max(own) - paid) for own, paid in zip(earned, payoffs, strict=True)],
    }


def prove_profile(prover: Prover[Simultaneous], profile: Profile) -> Proved:
    return prover.prove(Proposal(profile_claim(prover.game, profile), {}))


def read_strategy(
    game: Simultaneous, player: int, raw: Raw, partial: bool = False
) -> PrintedStrategy:
    with located(f"player {player + 1}", InputError):
        return read_distribution(raw, move_names(game.labels[player], game.shape[player]), partial)


def read_exactly(game: Simultaneous, player: int, raw: Raw) -> Numbers:
    printed = read_strategy(game, player, raw)
    with located(f"player {player + 1}", InputError):
        return require_legal(printed)


def prove_best_reply(prover: Prover[Simultaneous], replier: int, given: Sequence[Raw]) -> Proved:
    game = prover.game
    if any(raw is None for k, raw in enumerate(given) if k != replier):
        raise InputError("give the strategies of all the players but the one who replies")
    profile = [[] if k == replier else read_exactly(game, k, raw) for k, raw in enumerate(given)]
    best = (earned := earnings(game, replier, profile)).index(max(earned))
    profile[replier] = [Fraction(move == best) for move in range(len(earned))]
    claim = profile_claim(game, profile) | {"kind": "best-reply", "replier": replier}
    return prover.prove(Proposal(claim, {}))
