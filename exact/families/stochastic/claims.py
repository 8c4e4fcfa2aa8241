"""The kinds of claim about a stochastic game. The checker's rules give each verdict."""

from collections.abc import Callable
from fractions import Fraction
from typing import cast

from exact.base.errors import InputError, located
from exact.base.game import SIDES, Document, Raw
from exact.base.proving import Proposal, Proved, Prover
from exact.base.rationals import text
from exact.check.games.stochastic.values import StateValues
from exact.check.numbers.enclosures import Enclosure
from exact.check.numbers.words import Known
from exact.claims.context import ClaimKind, Context, Finding, combine
from exact.claims.fields import require_claim_keys
from exact.claims.strategies import PrintedStrategy, read_distribution
from exact.families import family, solve
from exact.families.normal_form.matrix.game import MatrixGame
from exact.families.stochastic.forms import by_cell
from exact.families.stochastic.game import StochasticGame
from exact.families.stochastic.graph import ranking, sure_cells
from exact.families.stochastic.policies import (
    at_face_value,
    find_state,
    prove_values,
    read_policy,
    read_printed_policy,
)
from exact.families.stochastic.profile_claims import (
    audit_equilibrium,
    audit_profile,
    audit_reach,
    doubting_decimals,
    ruled,
)
from exact.families.stochastic.restriction import Policy
from exact.families.stochastic.solve import DIGITS, propose_values
from exact.families.stochastic.view import state_mix, state_value
from exact.render.algebraic import show

_MAX_DIGITS = 1000
_MAX_TABLES = 300  # states whose tables are audited for one strategy


def _bounds(prover: Prover[StochasticGame], digits: int) -> Proved:
    width = Fraction(1, 10**digits)
    return prover.prove(propose_values(prover.game, prover.game.graph, width), kind="value")


def _audit_value(
    context: Context[StochasticGame],
    stated: Document,
    state: int,
    proved: Proved,
    tighten: Callable[[int], Proved],
) -> Finding:
    """Where the bounds are too wide for the digits, they are proved again, narrower."""
    printed = context.number("value")
    stated = stated | {"value": printed.json_form}
    digits = max(len(text(printed.unit.denominator)), DIGITS) + 10
    if context.prover.verdict(stated, [proved])[0] == "undecided" and digits <= _MAX_DIGITS:
        proved = tighten(digits)
    finding = ruled(context, stated, proved)
    finding.data["exact"] = state_values = state_value(proved.theorem.facts_as(StateValues), state)
    finding.printed, finding.exactly = str(printed), show(state_values)
    if finding.verdict == "undecided":
        finding.notes = [f"The proved bounds, {finding.exactly}, do not settle {printed}."]
    return finding


def _state(context: Context[StochasticGame]) -> int:
    return find_state(context.game, context.fields["state"]) if "state" in context.fields else 0


def audit_value(context: Context[StochasticGame]) -> Finding:
    """A state's value has the printed digits."""
    prover, state = context.prover, _state(context)
    context.number("value")
    stated = {"kind": "value", "state": context.game.names[state]}
    return _audit_value(context, stated, state, prover.once(solve), lambda n: _bounds(prover, n))


def _audit_play(context: Context[StochasticGame], players: list[int]) -> Finding:
    game, fields, prover = context.game, context.fields, context.prover
    context.number("value")
    given = {k: read_policy(game, k, fields[SIDES[k]], context.folder) for k in players}
    stated = {"kind": "payoff", **{SIDES[k]: policy.document() for k, policy in given.items()}}
    proved = prove_values(prover, given)
    finding = _audit_value(context, stated, 0, proved, lambda n: prove_values(prover, given, n))
    if len(given) == 1:
        finding.data["guarantee"] = finding.data["exact"]
    return doubting_decimals(finding, list(given.values()))


def audit_payoff(context: Context[StochasticGame]) -> Finding:
    """What two strategies pay has the printed digits."""
    context.require_pair()
    return _audit_play(context, context.players())


def audit_optimal(context: Context[StochasticGame]) -> Finding:
    """Whole strategies, or those in one state."""
    audit = _audit_mix if "state" in context.fields else _audit_policy
    parts = {SIDES[player]: audit(context, player) for player in context.players()}
    return combine(parts | ({"value": audit_value(context)} if "value" in context.fields else {}))


def _audit_policy(context: Context[StochasticGame], player: int) -> Finding:
    if context.flag("partial"):
        raise InputError("a whole strategy cannot be partial; name a 'state' in a claims file")
    game = context.game
    printed = read_printed_policy(game, player, context.fields[SIDES[player]], context.folder)
    if all(mix.is_exact for mix in printed):
        return _audit_exact_policy(context, player, at_face_value(game, player, printed))
    kept = len(context.proofs)
    literal = _audit_exact_policy(
        context, player, Policy([tuple(m.literal()) for m in printed], True)
    )
    if literal.verdict == "proved" and all(mix.is_legal for mix in printed):
        return literal
    del context.proofs[kept:]
    finding = _audit_policy_digits(context, player, printed)
    finding.data["guarantee"] = guarantee = literal.data["guarantee"]
    finding.notes.append(f"As printed, it guarantees {show(cast(Known, guarantee))}.")
    return finding


def _audit_policy_digits(
    context: Context[StochasticGame], player: int, printed: list[PrintedStrategy]
) -> Finding:
    """Try the solution's own strategy; then mend it, or refute the digits, state by state."""
    side, prover = SIDES[player], context.prover
    stated = {"kind": "policy-digits", "side": side, "strategy": [mix.json_form for mix in printed]}
    solved = prover.once(solve)
    steps = [solved]
    state_values = solved.theorem.facts_as(StateValues)
    if prover.verdict(stated, steps)[0] != "undecided" or state_values.low is not state_values.high:
        return ruled(context, stated, *steps)
    if "field" in solved.certificate["proof"]:
        return ruled(context, stated, solved, _bounds(prover, DIGITS))
    mixes, audited = [], 0
    for state, mix in enumerate(printed):
        numbers: Raw = list(state_mix(solved.theorem, player, state).values())
        if not mix.fits(numbers) and (audited := audited + 1) <= _MAX_TABLES:
            inner = Context(prover, {side: list(mix.entries)}, context.folder)
            finding = _audit_in_table(inner, state, side, state_values)
            numbers = (
                mix.literal()
                if finding.verdict == "refuted"
                else finding.data.get("exact", numbers)
            )
            if finding.verdict == "refuted":
                steps += inner.proofs
        mixes.append(tuple(numbers))
    if prover.verdict(stated, steps)[0] == "undecided":
        steps = [solved, prove_values(prover, {player: Policy(mixes, False)})]
    return ruled(context, stated, *steps)


def _audit_exact_policy(context: Context[StochasticGame], player: int, policy: Policy) -> Finding:
    stated = {"kind": "policy", "side": SIDES[player], "strategy": policy.document()}
    held = prove_values(context.prover, {player: policy})
    finding = ruled(context, stated, context.prover.once(solve), held)
    finding.data["guarantee"] = guarantee = state_value(held.theorem.facts_as(StateValues), 0)
    if finding.verdict == "undecided":
        finding.notes = [f"It guarantees {show(guarantee)}, as near to the value as is proved."]
    return finding


def _must_end(prover: Prover[StochasticGame]) -> bool:
    return not ranking(sure_cells(prover.game.graph, prover.game.discount)).traps


def _audit_mix(context: Context[StochasticGame], player: int) -> Finding:
    game, state, side = context.game, _state(context), SIDES[player]
    with located(side, InputError):
        moves, is_partial = game.form(state).moves[player], context.flag("partial")
        printed = read_distribution(context.fields[side], moves, is_partial)
    proved = context.prover.once(solve)
    state_values = proved.theorem.facts_as(StateValues)
    stated: Document = {"kind": "optimal", "state": game.names[state], "side": side}
    stated |= {"strategy": printed.json_form}
    is_open = context.prover.verdict(stated, [proved])[0] == "undecided"
    is_rational = (
        state_values.low is state_values.high and "field" not in proved.certificate["proof"]
    )
    if game.objective == "total" and is_rational and (is_open or context.prover.once(_must_end)):
        context.keep(proved)
        return _audit_in_table(context, state, side, state_values)
    if is_open and not isinstance(state_value(state_values, 0), Enclosure):
        proved = _bounds(context.prover, DIGITS)
    finding = ruled(context, stated, proved)
    finding.printed = str(printed)
    if finding.verdict == "undecided":
        finding.notes = ["No reply beats it by more than the bounds on the values can tell apart."]
    return finding


def _audit_in_table(
    context: Context[StochasticGame], state: int, side: str, state_values: StateValues
) -> Finding:
    """With exact values for what follows, a state is a table, and is audited as one."""
    game, form = context.game, context.game.form(state)
    values: Raw = [state_value(state_values, target) for target in game.graph.targets[state]]
    entries = [
        cell.payoffs[0]
        + game.discount * sum(p * values[k] for p, k in zip(cell.chances, at, strict=True))
        for cell, at in zip(form.cells, by_cell(form, range(len(values))), strict=True)
    ]
    width = len(form.moves[1])
    rows = [entries[i : i + width] for i in range(0, len(entries), width)]
    fields = {key: context.fields[key] for key in (side, "partial") if key in context.fields}
    inner = Context(Prover(MatrixGame(rows, *form.moves)), fields, context.folder)
    finding = family("matrix").claim_kinds()["optimal"].audit(inner)
    finding.notes.insert(
        0, f"Play is taken from the state {game.names[state]!r}, and is optimal afterwards."
    )
    if finding.stated and finding.verdict != "undecided":
        audit = inner.prover.prove_verdict(
            finding.stated, finding.verdict, inner.proofs
        ).certificate
        payoffs = [list(map(text, row)) for row in rows]
        claim = {"kind": "table", "payoffs": payoffs, "claim": audit["claim"]}
        context.prove(Proposal(claim, audit["proof"]))
        finding.stated = {"kind": "in-table", "state": game.names[state], "printed": finding.stated}
    return finding


Audit = Callable[[Context[StochasticGame]], Finding]
_PROFILE = "row column strategies value payoffs"


def _either(
    zero_sum: tuple[Audit, str], general: tuple[Audit, str] | None
) -> ClaimKind[StochasticGame]:
    """A kind of claim, with its audit and its keys in each kind of game."""

    def audit(context: Context[StochasticGame]) -> Finding:
        if not (own := zero_sum if context.game.is_zero_sum else general):
            raise InputError("this kind of claim is for zero-sum games")
        require_claim_keys(context.fields, "this claim", own[1].split())
        return own[0](context)

    keys = dict.fromkeys(f"{zero_sum[1]} {general[1] if general else ''}".split())
    return ClaimKind(audit, " ".join(keys))


_OPTIMAL = _either(
    (audit_optimal, "row column value state partial"), (audit_equilibrium, f"{_PROFILE} concept")
)
KINDS: dict[str, ClaimKind[StochasticGame]] = {
    "value": _either((audit_value, "value state"), (audit_equilibrium, "value payoffs concept")),
    "optimal": _OPTIMAL,
    "equilibrium": _OPTIMAL,
    "guarantee": _either((lambda c: _audit_play(c, [c.player()]), "row column value"), None),
    "payoff": _either((audit_payoff, "row column value"), (audit_profile, _PROFILE)),
    "reach": ClaimKind(audit_reach, "row column strategies state value"),
}
