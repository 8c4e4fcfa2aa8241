"""The envelope: read a certificate, and pass its game and claim to the module that knows them."""

from collections.abc import Callable
from os import PathLike
from typing import Any

from .core.game import Check, Game
from .core.outcomes import SEAL, Rejected, Theorem
from .core.shapes import parse_json, read_choice, read_object
from .core.work import MAX_BYTES
from .games import polytope, search, tree
from .games.continuous import formulas, redraw
from .games.continuous import mixes as continuous
from .games.table import bimatrix, equilibria, matrix, optimal_sets, profiles
from .lemmas import strategies as claims

FORMAT = "exact/1"
GAME_MODULES = (matrix, search, polytope, tree, continuous, redraw, bimatrix)
CLAIM_MODULES = (*GAME_MODULES, claims, formulas, optimal_sets, equilibria, profiles)
GAMES: dict[str, Callable[[Any], Game]] = {
    kind: read for module in GAME_MODULES for kind, read in module.GAMES.items()
}
CLAIMS: dict[tuple[str, str], Check] = {
    key: check for module in CLAIM_MODULES for key, check in module.CLAIMS.items()
}


def read_game(node: Any) -> Game:
    if type(node) is not dict:
        raise Rejected("game must be an object")
    return GAMES[read_choice(node.get("kind"), "game.kind", *GAMES)](node)


def verify(
    certificate: str | PathLike[str] | bytes | dict[str, Any], game: Any = None, value: Any = None
) -> Theorem:
    """Check a certificate, given as a path, as bytes or as parsed JSON, and say what it proves.

    `game` and `value`, spelled as in a certificate, bind it to what the caller expects.
    """
    if isinstance(certificate, str | PathLike):
        with open(certificate, "rb") as file:
            certificate = file.read(MAX_BYTES + 1)
    node = parse_json(certificate) if isinstance(certificate, bytes) else certificate
    read_object(node, "the certificate", "format game claim proof")
    read_choice(node["format"], "format", FORMAT)
    proved = read_game(node["game"])
    if game is not None:
        _require_game(proved, read_game(game))

    if type(node["claim"]) is not dict:
        raise Rejected("claim must be an object")
    claim = dict(node["claim"])
    kinds = [kind for family, kind in CLAIMS if family == proved.family]
    kind = read_choice(claim.pop("kind", "value"), "claim.kind", *kinds)
    statement, facts = CLAIMS[proved.family, kind](proved, claim, node["proof"])

    if value is not None:
        if "value" not in facts:
            raise Rejected("a value was expected, and this certificate proves none")
        proved.require_value(facts["value"], value)
    return Theorem(statement, facts.get("value"), kind, proved, facts, SEAL)


def _require_game(proved: Game, expected: Game) -> None:
    same_family = proved.family == expected.family
    difference = proved.difference(expected) if same_family else f"expected {expected.describe()}"
    if difference is not None:
        raise Rejected(f"the certificate is about another game, {proved.describe()}: {difference}")
