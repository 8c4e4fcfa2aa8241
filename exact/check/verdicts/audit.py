"""The claim that an audit's verdict is right. Its proof is a list of steps, each a theorem.

The lemma is in rulings.py.
"""

from collections.abc import Sequence

from ..certificate import check_claim, named, read_game
from ..core.game import Game
from ..core.outcomes import SEAL, Rejected, Theorem
from ..core.shapes import Json, read_choice, read_list, read_object
from ..core.work import metered
from ..numbers.digits import worst
from .rulings import VERDICTS, Audited, AuditedWithValue, Ruling, Steps, Unsettled


def check_audit(game: Game, claim: Json, proof: Json) -> Theorem:
    """Check every step, and then the verdict."""
    theorems, work = [], 0
    for step in read_list(read_object(proof, "proof", "steps")["steps"], "proof.steps"):
        own = read_object(step, "each of proof.steps", "claim proof", optional="game")["claim"]
        if type(own) is dict and own.get("kind") == "audit":
            raise Rejected("an audit cannot be a step of another")
        about = read_game(step["game"]) if "game" in step else game
        theorems.append(check_claim(about, own, step["proof"], work))
        work += theorems[-1].work
    return check_verdict(game, claim, theorems)


def check_verdict(game: Game, claim: Json, steps: Sequence[Theorem]) -> Theorem:
    """Confirm an audit's verdict from the theorems of its steps."""
    printed = read_object(claim, "claim", "printed verdict")["printed"]
    verdict, reason = verdict_on(game, printed, steps)
    if verdict != read_choice(claim["verdict"], "claim.verdict", *VERDICTS):
        raise Unsettled(f"the verdict is {verdict}, not {claim['verdict']}: {reason}")
    if printed["kind"] != "value-formula":
        if any(step.game is not game for step in steps):
            raise Rejected("only a formula for many values has a step about another game")
        reason += f", in {game.describe()}"
    values = [step.value for step in steps if step.game is game and step.value is not None]
    facts = Audited(printed, verdict, reason, steps=steps)
    if values:
        facts = AuditedWithValue(printed, verdict, reason, values[0], steps=steps)
    work = sum(step.work for step in steps)
    return Theorem(f"{verdict}: {reason}.", "audit", game, facts, SEAL, work)


def verdict_on(game: Game, printed: Json, steps: Sequence[Theorem]) -> Ruling:
    """The verdict that these steps give, perhaps "undecided", and the reason."""
    facts = [step.facts for step in steps if step.game is game]
    kind = printed.get("kind") if type(printed) is dict else None
    with metered(sum(step.work for step in steps)):
        if facts and kind == "value-formula":  # it alone uses steps about other games
            ruling: Ruling = named("verdicts.series:audit_value_formula")(printed, steps)
            return ruling
        if kind != "all":
            return _apply_rule(game, printed, facts)
        parts = read_object(printed, "claim.printed", "kind parts")["parts"]
        if not read_list(parts, "claim.printed.parts"):
            raise Rejected("claim.printed.parts is empty")
        rulings = [_apply_rule(game, part, facts) for part in parts]
    reasons = (f"({k}) {verdict}: {reason}" for k, (verdict, reason) in enumerate(rulings, 1))
    return worst(verdict for verdict, _ in rulings), "; ".join(reasons)


def _apply_rule(game: Game, printed: Json, steps: Steps) -> Ruling:
    if type(printed) is not dict:
        raise Rejected("claim.printed must be an object, as must each of its parts")
    keys, modules = dict(printed), named(f"kinds.{game.family}:VERDICTS")
    kind = read_choice(keys.pop("kind", None), "claim.printed.kind", *modules)
    ruling: Ruling = named(f"{modules[kind]}:RULES")[kind](game, keys, steps)
    return ruling
