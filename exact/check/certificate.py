"""The envelope: read a certificate, and pass its game and claim to the module that knows them."""

from collections.abc import Sequence
from fractions import Fraction
from os import PathLike
from typing import Any

from .audits import bimatrix, polytopes, tables, trees, within
from .audits import continuous as intervals
from .audits import search as guesses
from .audits.series import audit_value_formula
from .audits.verdicts import VERDICTS, Audited, AuditedWithValue, Ruling, Unsettled, judge
from .core.game import Game, Rules
from .core.numerals import brief
from .core.outcomes import SEAL, Rejected, Theorem
from .core.shapes import Json, parse_json, read_choice, read_list, read_object
from .core.work import MAX_BYTES, metered
from .games import (
    concepts,
    continuous,
    parametric,
    polytope,
    search,
    stochastic,
    strategic,
    table,
    tree,
)
from .lemmas.algebraic import Real, read_real, same, words

FORMAT = "exact/1"
FAMILIES: dict[str, Rules[Any]] = {
    "matrix": concepts.added_to(table.ZERO_SUM.with_audits(tables.RULES)),
    "bimatrix": concepts.added_to(table.GENERAL_SUM.with_audits(bimatrix.RULES)),
    "strategic": concepts.added_to(strategic.TABLES),
    "symmetric": concepts.added_to(strategic.SYMMETRIC),
    "stochastic": stochastic.RULES,
    "parametric": parametric.RULES,
    "search": search.RULES.with_audits(guesses.RULES),
    "polytope": polytope.RULES.with_audits(polytopes.RULES),
    "tree": tree.RULES.with_audits(trees.RULES),
    "continuous": continuous.RULES.with_audits(intervals.RULES),
}


def read_game(node: Json) -> Game:
    if type(node) is not dict:
        raise Rejected("game must be an object")
    readers = {kind: read for rules in FAMILIES.values() for kind, read in rules.games.items()}
    with metered():
        game: Game = readers[read_choice(node.get("kind"), "game.kind", *readers)](node)
    return game


def check_claim(game: Game, claim: Json, proof: Json, earlier: int = 0) -> Theorem:
    """Check one claim about a game that `read_game` gave, after so much `earlier` work."""
    if type(claim) is not dict:
        raise Rejected("claim must be an object")
    claim, checks = dict(claim), FAMILIES[game.family].claims
    kind = read_choice(claim.pop("kind", "value"), "claim.kind", *checks, "audit")
    if kind == "audit":
        steps = read_list(read_object(proof, "proof", "steps")["steps"], "proof.steps")
        theorems = []
        for step in steps:
            theorems.append(_check_step(game, step, earlier))
            earlier += theorems[-1].work
        return check_verdict(game, claim, theorems)
    with metered(earlier) as meter:
        statement, facts = checks[kind](game, claim, proof)
    return Theorem(statement, kind, game, facts, SEAL, meter.work)


def _check_step(game: Game, step: Json, earlier: int) -> Theorem:
    claim = read_object(step, "each of proof.steps", "claim proof", optional="game")["claim"]
    if type(claim) is dict and claim.get("kind") == "audit":
        raise Rejected("an audit cannot be a step of another")
    return check_claim(
        read_game(step["game"]) if "game" in step else game, claim, step["proof"], earlier
    )


def verdict_on(game: Game, printed: Json, steps: Sequence[Theorem]) -> Ruling:
    """Only a formula for many values uses steps about other games."""
    facts = [step.facts for step in steps if step.game is game]
    with metered(sum(step.work for step in steps)):
        if facts and type(printed) is dict and printed.get("kind") == "value-formula":
            return audit_value_formula(printed, steps)
        rules = {**FAMILIES[game.family].audits, **within.AUDITS}
        return judge(rules, game, printed, facts)


def check_verdict(game: Game, claim: Json, steps: Sequence[Theorem]) -> Theorem:
    """Confirm an audit's verdict from the theorems of its steps."""
    printed = read_object(claim, "claim", "printed verdict")["printed"]
    verdict, reason = verdict_on(game, printed, steps)
    if verdict != read_choice(claim["verdict"], "claim.verdict", *VERDICTS):
        raise Unsettled(f"the verdict is {verdict}, not {claim['verdict']}: {reason}")
    if printed["kind"] != "value-formula" and any(step.game is not game for step in steps):
        raise Rejected("only a formula for many values has a step about another game")
    value = next((s.value for s in steps if s.game is game and s.value is not None), None)
    facts = Audited(printed, verdict, steps=steps)
    if value is not None:
        facts = AuditedWithValue(printed, verdict, value, steps=steps)
    place = "" if printed["kind"] == "value-formula" else f", in {game.describe()}"
    return Theorem(
        f"{verdict}: {reason}{place}.", "audit", game, facts, SEAL, sum(s.work for s in steps)
    )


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
            _require_game(proved, read_game(game))
        theorem = check_claim(proved, node["claim"], node["proof"])
    except RecursionError:  # no check recurses, but comparing or spelling raw JSON does
        raise Rejected("the JSON is nested deeper than any certificate") from None
    if theorem.kind == "table":  # it says nothing of the certificate's game
        raise Rejected("a claim about a state's table serves only as a step of an audit")
    if value is not None:
        _require_value(theorem.value, read_real(value, "the expected value"))
    return theorem


def _require_game(proved: Game, expected: Game) -> None:
    same_family = proved.family == expected.family
    difference = proved.difference(expected) if same_family else f"expected {expected.describe()}"
    if difference is not None:
        raise Rejected(f"the certificate is about another game, {proved.describe()}: {difference}")


def _require_value(proved: Real | None, expected: Real) -> None:
    if proved is None:
        raise Rejected("a value was expected, and this certificate proves none")
    if not same(proved, expected):
        reason = f"the value proved is {words(proved)}, not the expected {words(expected)}"
        if isinstance(proved, Fraction) and isinstance(expected, Fraction):
            reason += f": they differ by {brief(abs(proved - expected))}"
        raise Rejected(reason)
