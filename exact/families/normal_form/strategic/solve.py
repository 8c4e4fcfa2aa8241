"""One equilibrium of a game of any number of players."""

from math import prod

import numpy as np

from exact.base.errors import Undecided
from exact.base.mixes import pure_mix
from exact.base.progress import report
from exact.base.proving import Proposal
from exact.base.rationals import text
from exact.engine.dense.basis import Floats
from exact.engine.threads import one_blas_thread
from exact.families.normal_form.strategic.choices import Choices, Clipped, table_choices
from exact.families.normal_form.strategic.exactly import Found, pin_down, rounded
from exact.families.normal_form.strategic.game import Simultaneous, StrategicGame, SymmetricGame
from exact.families.normal_form.strategic.logit import follow, settle

PATHS = 12
_FAILURES_A_PATH = 3


def solve(game: Simultaneous) -> Proposal:
    """A pure equilibrium if one is at hand, and else a mixed one."""
    pure = _pure_equilibrium(game) if isinstance(game, StrategicGame) else _common_move(game)
    try:
        claim, proof = pure or first_equilibrium(table_choices(game)).proposal
    except Undecided:
        # A common mix may need probabilities too small for floats, as in a long lowest-bid game.
        if not isinstance(game, SymmetricGame) or not (pure := _pure_equilibrium(game.in_full())):
            raise
        claim, proof = pure
    return Proposal({"kind": "equilibrium", **claim}, proof)


def _pure_equilibrium(game: StrategicGame) -> Proposal | None:
    is_stable = np.ones(prod(game.shape), bool)
    for k, table in enumerate(game.tables):
        cells = np.array(table, object).reshape(prod(game.shape[:k]), game.shape[k], -1)
        is_stable &= (cells == cells.max(axis=1, keepdims=True)).ravel()
    if not is_stable.any():
        return None
    cell = int(is_stable.argmax())
    moves = [cell // prod(game.shape[k + 1 :]) % size for k, size in enumerate(game.shape)]
    pairs = zip(moves, game.shape, strict=True)
    strategies = [list(map(text, pure_mix(move, size))) for move, size in pairs]
    return Proposal({"strategies": strategies, "payoffs": [text(t[cell]) for t in game.tables]}, {})


def _common_move(game: SymmetricGame) -> Proposal | None:
    """A pure strategy that is a best reply when all the others play it."""
    opponent_profiles = game.opponent_profiles()
    for place, opponents in enumerate(opponent_profiles):
        paid = game.table[place :: len(opponent_profiles)] if opponents[0] == opponents[-1] else ()
        if paid and paid[opponents[0]] == max(paid):
            strategy = list(map(text, pure_mix(opponents[0], game.shape[0])))
            claim = {"strategies": [strategy], "payoffs": [text(max(paid))] * game.player_count}
            return Proposal(claim, {})
    return None


def first_equilibrium(game: Choices) -> Found:
    """The end of a path of logit responses (McKelvey and Palfrey, 1995; Turocy, 2005)."""
    generator = np.random.default_rng(0)
    forms = game, game, Clipped(game.sizes, game.blocks, game.payees)
    with one_blas_thread():
        for number in range(PATHS):
            report(f"following path {number + 1} of logit responses")
            prior = np.exp(generator.normal(0, min(0.1 + number, 3), game.size))
            if found := _along_path(forms[number % len(forms)], prior):
                return found
    raise Undecided(
        f"none of {PATHS} paths led to an equilibrium that could be proved; the game may be "
        "degenerate, or its payoffs may differ too much in size"
    )


def _along_path(game: Choices, prior: Floats) -> Found | None:
    failures = 0
    for point in follow(game, prior):
        if (settled := settle(game, point, {})) is None:
            found = rounded(game, point, 1e-5)
        else:
            found, failures = pin_down(game, settled), failures + 1
        if found or failures == _FAILURES_A_PATH:
            return found
    return None
