"""Claims about two automata. The checker's rule gives each verdict."""

from exact.base.errors import InputError
from exact.base.game import PLAYERS, SIDES, Document
from exact.claims.context import ClaimKind, Context, Finding
from exact.claims.fields import dynamic_concept, listed_payoffs
from exact.families.repeated import view
from exact.families.repeated.automata import read_automaton
from exact.families.repeated.game import RepeatedGame
from exact.families.repeated.requests import prove_where
from exact.families.symbolic.game import formulas_document


def audit_equilibrium(context: Context[RepeatedGame]) -> Finding:
    """As Nash, or as subgame-perfect."""
    return _audit(context, dynamic_concept(context.fields))


def audit_payoffs(context: Context[RepeatedGame]) -> Finding:
    """What the automata are paid, whether or not they are an equilibrium."""
    if not context.fields.keys() & {"value", "payoffs"}:
        raise InputError("this kind of claim needs 'payoffs'")
    return _audit(context, "any")


def _audit(context: Context[RepeatedGame], concept: str) -> Finding:
    game, assumptions = context.game, context.game.stage.assumptions
    if len(context.players(required=False)) < 2:
        raise InputError("a claim about a repeated game needs both 'row' and 'column'")
    automata = [read_automaton(game, k, context.fields[SIDES[k]]) for k in PLAYERS]
    claim: Document = {"concept": concept, "strategies": automata}
    digits: Document = {}
    given = listed_payoffs(context.fields, 2) if assumptions.names else []
    if given:
        claim["formulas"] = formulas_document(list(map(assumptions.symbols.read_claimed, given)))
    elif printed := context.payoffs():
        digits["payoffs"] = [number.json_form for number in printed]
    proved = prove_where(context.prover, claim)
    theorem, stated = context.keep(proved), {"kind": "automata", **claim, **digits}
    verdict = context.prover.verdict(stated, [proved])[0]
    finding = view.described(theorem, verdict, concept)
    finding.stated = stated
    finding.doubt_decimals(given)
    return finding


_KEYS = "row column value payoffs"
_EQUILIBRIUM = ClaimKind(audit_equilibrium, f"{_KEYS} concept")
KINDS: dict[str, ClaimKind[RepeatedGame]] = {
    **dict.fromkeys(["optimal", "equilibrium", "value"], _EQUILIBRIUM),
    "payoff": ClaimKind(audit_payoffs, _KEYS),
}
