"""A game as the checker reads it, once its types' distributions are known to be distributions."""

from typing import Any

from exact.base.errors import InputError
from exact.base.proving import Prover
from exact.check.certificate import read_game
from exact.check.games.continuous.general.game import GeneralGame, as_general
from exact.check.games.continuous.general.strategies import require_types
from exact.families.continuous.general.proofs import Unproved, assumed, signs


def rules_of(prover: Prover[Any]) -> GeneralGame:
    """Refuses a type whose distribution function is not shown to be one."""
    game = as_general(read_game(prover.game.document()))
    region = assumed(game).region
    require_types(region, game)
    try:
        signs(region.ledger)
    except Unproved as error:
        if error.is_real:
            raise InputError(f"a type has no distribution: {error}") from None
        raise
    return game
