"""Equilibria of a general-sum game, one at a time."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain
from operator import mul

import numpy as np

from exact.base.errors import Undecided
from exact.base.game import Document
from exact.base.mixes import pure_mix
from exact.base.proving import Proposal, Proved, Prover
from exact.base.rationals import text
from exact.check.core.numerals import as_integers
from exact.engine.dense.basis import Integers
from exact.engine.dense.lemke_howson import MAX_WORK, path_ends
from exact.engine.dense.tracing import trace
from exact.families.normal_form.bimatrix.game import BimatrixGame
from exact.families.normal_form.matrix.solve import clear_denominators, profile_document

SAMPLE_SIZE = 100

Profile = Sequence[Sequence[Fraction]]  # a mixed strategy for each player


def integer_payoffs(game: BimatrixGame) -> tuple[Integers, Integers]:
    """Both tables, each scaled to integers."""
    return clear_denominators(game.row_payoffs)[0], clear_denominators(game.column_payoffs)[0]


def solve(game: BimatrixGame) -> Proposal:
    """One Nash equilibrium."""
    return equilibrium_proposal(game, find_equilibrium(game))


def find_equilibrium(game: BimatrixGame) -> Profile:
    """Either method may be by far the faster, so they take ever longer turns."""
    first, second = integer_payoffs(game)
    for work in (MAX_WORK // 1000, MAX_WORK // 100, MAX_WORK // 10):
        with suppress(Undecided):
            return next(_equilibria(first, second, work))
        if profile := trace(first, second, 5 * work):
            return profile
    return next(_equilibria(first, second, MAX_WORK))


def equilibrium_proposal(game: BimatrixGame, profile: Profile) -> Proposal:
    """The claim that a profile is an equilibrium, with its payoffs."""
    payoffs = _payoffs_and_gains(game, profile)["payoffs"]
    return Proposal({"kind": "equilibrium", "payoffs": payoffs}, profile_document(profile))


def profile_claim(game: BimatrixGame, profile: Profile) -> Document:
    """A profile, with its payoffs and regrets."""
    return {"profile": profile_document(profile), **_payoffs_and_gains(game, profile)}


def prove_sample(prover: Prover[BimatrixGame]) -> Proved:
    """The different equilibria that a short search finds, checked."""
    return prover.prove(sample(prover.game), kind="some-equilibria")


def sample(game: BimatrixGame) -> Proposal:
    """The equilibria that a short search finds, with no claim that they are all."""
    found: set[tuple[tuple[Fraction, ...], ...]] = set()
    with suppress(Undecided):
        for profile in _equilibria(*integer_payoffs(game), MAX_WORK // 50):
            found.add(tuple(map(tuple, profile)))
            if len(found) == SAMPLE_SIZE:
                break
    return Proposal({"kind": "some-equilibria", "equilibria": list_document(found)}, {})


def list_document(profiles: Iterable[Profile]) -> list[dict[str, list[str]]]:
    """Small supports come first, and then early strategies."""
    ordered = sorted(profiles, key=lambda pair: (-sum(map(bool, chain(*pair))), pair), reverse=True)
    return list(map(profile_document, ordered))


def pure_equilibria(first: Integers, second: Integers) -> Iterator[Profile]:
    """The cells of two tables that are best for both players, in reading order."""
    m, n = first.shape
    stable = (first == first.max(axis=0)) & (second == second.max(axis=1)[:, None])
    for i, j in np.argwhere(stable):
        yield pure_mix(i, m), pure_mix(j, n)


def _equilibria(first: Integers, second: Integers, work: int) -> Iterator[Profile]:
    yield from pure_equilibria(first, second)
    yield from path_ends(first, second, work)


def move_payoffs(game: BimatrixGame, player: int, profile: Profile) -> list[Fraction]:
    """What each move of a player, 0 or 1, earns against the other's strategy."""
    weights, total = as_integers(profile[1 - player])
    used = [(k, weight) for k, weight in enumerate(weights) if weight]
    lines = game.lines(player)
    return [Fraction(sum(line[k] * weight for k, weight in used), total) for line in lines]


def _payoffs_and_gains(game: BimatrixGame, profile: Profile) -> dict[str, list[str]]:
    payoffs, gains = [], []
    for player, strategy in enumerate(profile):
        expected = move_payoffs(game, player, profile)
        payoffs.append(sum(map(mul, strategy, expected)))
        gains.append(max(expected) - payoffs[-1])
    return {"payoffs": list(map(text, payoffs)), "gains": list(map(text, gains))}
