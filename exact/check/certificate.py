"""The envelope: read a certificate, and pass its game and claim to the module that knows them.

Modules are named in `kinds/` and loaded on demand, so a proof needs only those that it uses.
"""

from importlib import import_module
from os import PathLike
from typing import Any

from .core.game import Game
from .core.outcomes import SEAL, Rejected, Theorem
from .core.shapes import Json, parse_json, read_choice, read_object
from .core.work import MAX_BYTES, metered
from .kinds import GAMES

FORMAT = "exact/1"


def named(path: str) -> Any:
    """What `module:name` stands for, within the checker."""
    module, _, name = path.partition(":")
    return getattr(import_module(f".{module}", __package__), name)


def read_game(node: Json) -> Game:
    """The game that a certificate spells out."""
    if type(node) is not dict:
        raise Rejected("game must be an object")
    with metered():
        game: Game = named(GAMES[read_choice(node.get("kind"), "game.kind", *GAMES)])(node)
    return game


def check_claim(game: Game, claim: Json, proof: Json, earlier: int = 0) -> Theorem:
    """Check one claim about a game that `read_game` gave, after so much `earlier` work."""
    if type(claim) is not dict:
        raise Rejected("claim must be an object")
    claim, checks = dict(claim), named(f"kinds.{game.family}:CLAIMS")
    kind = read_choice(claim.pop("kind", "value"), "claim.kind", *checks, "audit")
    if kind == "audit":
        audit: Theorem = named("verdicts.audit:check_audit")(game, claim, proof)
        return audit
    with metered(earlier) as meter:
        statement, facts = named(checks[kind])(game, claim, proof)
    return Theorem(statement, kind, game, facts, SEAL, meter.work)


def verify(
    certificate: str | PathLike[str] | bytes | dict[str, Json],
    game: Json = None,
    value: Json = None,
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
    try:
        proved = read_game(node["game"])
        if game is not None:
            named("binding:require_game")(proved, read_game(game))
        theorem = check_claim(proved, node["claim"], node["proof"])
    except RecursionError:  # no check recurses, but comparing or spelling raw JSON does
        raise Rejected("the JSON is nested deeper than any certificate") from None
    if theorem.kind == "table":  # it says nothing of the certificate's game
        raise Rejected("a claim about a state's table serves only as a step of an audit")
    if value is not None:
        named("binding:require_value")(theorem.value, value)
    return theorem
